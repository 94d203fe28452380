//! A second camel moves by one of the rules' steps on every turn, and its arrival ends the race.

use std::collections::{BTreeMap, BTreeSet};

use super::lab::{Lab, Throw};
use super::rival::{Rival, Sight};
use super::study::Study;
use super::survey::Trial;
use super::turn_limit::dawdling;
use crate::check::probe::tally::{Flaw, Tally};
use crate::messages::list;
use crate::model::{Outcome, Verdict};
use crate::play::{DrawKey, Halt};
use crate::screen::wording;

pub fn judge(lab: &mut Lab, study: &Study, rival: &Rival) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let wanted: BTreeSet<i64> = lab.rules.computer_steps.iter().map(|&step| step.into()).collect();
    let expected = say!(lang, "computer-expect-steps", steps = list(lang, &wanted));
    let Some(sight) = rival.sight else { return unseen(lab, study, rival, expected) };
    let draws: Vec<_> = rival.steps.keys().flat_map(|&step| rival.settings(step)).map(|(key, _)| key).collect();
    if draws.iter().any(|&key| !rival.steps.values().any(|trial| Study::is_redrawn(trial, key))) {
        return Ok(Flaw::at(
            &rival.base.record,
            2,
            say!(lang, "computer-drawn-once"),
            expected,
            say!(lang, "odds-seen-once"),
        )
        .fail());
    }
    let mut tally = Tally::of(2);
    // Each hole may have its own copy of the computer's move.
    let words = |trial: &Trial| Some(wording(trial.record.turns.get(1)?.screen.line_of(sight.slot())?));
    let calm =
        |trial: &&Trial| words(trial) == words(&rival.base) && !study.stumbles(lab, &trial.record, &rival.base.record);
    let elsewhere =
        study.trials.iter().filter(calm).filter_map(|trial| Some((sight.step(trial).filter(|&step| step > 0)?, trial)));
    let examples: BTreeMap<i64, &Trial> =
        elsewhere.chain(rival.steps.iter().map(|(&step, trial)| (step, trial))).collect();
    let steps: BTreeSet<i64> = examples.keys().copied().collect();
    if steps != wanted {
        let example = steps.difference(&wanted).next().or(steps.last()).map_or(&rival.base, |step| examples[step]);
        let seen = say!(lang, "computer-seen-steps", steps = list(lang, &steps));
        let message = say!(lang, "computer-wrong-steps", steps = list(lang, &steps), wanted = list(lang, &wanted));
        tally.add([Flaw::at(&example.record, 2, message, expected.clone(), seen)]);
    } else {
        tally.add(rests(lab, study, sight, expected)?);
    }
    tally.add(wrong_ending(lab, study, rival, &draws)?);
    Ok(tally.outcome(say!(lang, "computer-pass", steps = list(lang, &wanted))))
}

/// Nothing on the screen moves as a second camel would. It may still run unseen, and end the race.
fn unseen(lab: &mut Lab, study: &Study, rival: &Rival, expected: String) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let mentioned = rival
        .base
        .record
        .turns
        .iter()
        .skip(1)
        .flat_map(|turn| turn.screen.lines())
        .any(|line| lab.words.computer.found_in(line));
    let idle = rival.variations.iter().filter(|(_, trial)| {
        trial.record.turns.iter().map(|it| it.screen.raw()).eq(rival.base.record.turns.iter().map(|it| it.screen.raw()))
    });
    let longest = lab.rules.computer_steps.iter().max().map_or(1.0, |&step| f64::from(step.max(1)));
    let soonest = (lab.goal() / longest).ceil() as usize;
    let mut lengths = BTreeSet::new();
    let idle: Vec<_> = idle.collect();
    for group in idle.chunk_by(|a, b| a.0.key == b.0.key).filter(|group| group.len() > 2) {
        for (_, trial) in [group[0], group[group.len() / 2], group[group.len() - 1]] {
            lengths.insert(study.play(lab, &trial.throw.times(soonest * 2))?.moves());
        }
    }
    Ok(match () {
        () if lengths.len() >= lab.rules.computer_steps.len().min(3) && lengths.first() == Some(&soonest) => {
            Outcome::new(Verdict::Pass, say!(lang, "computer-pass-unseen"))
        }
        // With a single step to take, the computer cannot be told from any other count.
        () if mentioned && lab.rules.computer_steps.len() < 2 => {
            Outcome::new(Verdict::Unsure, say!(lang, "computer-unreadable"))
        }
        () if mentioned || lengths.len() > 1 => Flaw::at(
            &rival.base.record,
            3,
            say!(lang, "computer-does-not-race"),
            expected,
            say!(lang, "computer-seen-still"),
        )
        .fail(),
        () => Outcome::new(Verdict::Absent, say!(lang, "computer-absent")),
    })
}

/// A hole, hit or missed, on which the computer does not move.
fn rests(lab: &mut Lab, study: &Study, sight: Sight, expected: String) -> Result<Option<Flaw>, Halt> {
    let missed = study.working().filter_map(|hole| hole.misses.first().map(|(_, trial)| trial));
    let still = |trial: &&Trial| sight.step(trial) == Some(0) && trial.record.moves() > 2;
    Ok(study.working().map(|hole| &hole.hit).chain(missed).find(still).map(|trial| {
        let message = say!(lab.lang, "computer-rests", hole = trial.throw.hole + 1);
        Flaw::at(&trial.record, 3, message, expected, say!(lab.lang, "computer-seen-still"))
    }))
}

/// Races the computer onto the goal, and to just short of it and then past it, while the player dawdles.
fn wrong_ending(lab: &mut Lab, study: &Study, rival: &Rival, draws: &[DrawKey]) -> Result<Option<Flaw>, Halt> {
    let (lang, goal) = (lab.lang, i64::from(lab.rules.goal));
    let moving: Vec<i64> = rival.steps.keys().copied().filter(|&step| step > 0).collect();
    let Some(&longest) = moving.last() else { return Ok(None) };
    let one_short = moving.iter().rev().nth(1).copied().unwrap_or(longest);
    // A camel that moves before the prompt may end the race without waiting for that turn's throw.
    let moves_first = draws.iter().any(|key| study.early.contains(&key.site));
    let mut leads = Vec::new();
    for odd_step in [longest, one_short] {
        let step_of = |turn: usize| if turn == 3 { odd_step } else { longest };
        let due = (0..)
            .scan(0, |square, turn| {
                *square += step_of(turn);
                Some(*square)
            })
            .take_while(|&square| square < goal)
            .count()
            + 1;
        let square: i64 = (0..due).map(step_of).sum();
        let plan: Vec<Throw> = dawdling(study, rival, due + 1)
            .iter()
            .enumerate()
            .map(|(turn, throw)| rival.stepping(throw, step_of(turn)))
            .collect();
        let record = study.play(lab, &plan)?;
        let lead = due as i64 - record.moves() as i64;
        leads.push(lead);
        let on_time = lead == 0 || (moves_first && lead == 1);
        if due + 1 >= lab.turn_limit() && record.last().is_over() {
            continue;
        }
        if !record.last().is_over() || !on_time || leads[0] != lead {
            let id = match () {
                () if lead > 0 && record.last().is_over() && leads[0] <= lead && !on_time => "computer-ends-early",
                () if square == goal || leads[0] != lead && on_time => "computer-exact",
                () => "computer-past",
            };
            let expected = say!(lang, "computer-expect-end", square = square, throws = due);
            return Ok(Some(Flaw::in_state(&record, due, say!(lang, id, goal = goal), expected, lang)));
        }
    }
    Ok(None)
}
