//! On about one turn in ten the camel stumbles: it does not advance, and turns are lost.

use super::lab::{Lab, Throw, draws_of};
use super::rival::{Rival, Sight};
use super::study::{Hole, Study};
use super::survey::{MOST_DRAWS, Trial, same};
use super::turn_count::{FinalCount, closing};
use super::turn_limit::long_races;
use crate::check::probe::tally::{Flaw, Tally, tidy};
use crate::model::{Outcome, Verdict};
use crate::play::{DrawKey, Effort, HIGH, Halt, LOW, Record, Roll, Spread, coarse_shares};

use crate::screen::wording;

/// The calm throws after a stumble: enough for any lost turns to go by.
const AFTER: usize = 4;

/// A draw, and a share of it that makes the camel stumble.
#[derive(Clone, Copy)]
struct Trip {
    roll: Roll,
    share: f64,
}

pub fn judge(lab: &mut Lab, study: &Study, rival: &Rival) -> Result<Outcome, Halt> {
    let (lang, wanted) = (lab.lang, lab.rules.stumble.chance);
    let expected = say!(lang, "stumble-expected", chance = tidy(wanted), turns = lab.rules.stumble.turns_lost);
    let mut trips: Vec<(&Hole, Option<Trip>)> = Vec::new();
    for hole in study.working() {
        let known: Vec<Trip> = trips.iter().filter_map(|(_, trip)| *trip).collect();
        trips.push((hole, find_trip(lab, study, rival, hole, &known)?));
    }
    let Some((first, trip)) = trips.iter().find_map(|(hole, trip)| Some((*hole, (*trip)?))) else {
        return only_on_misses(lab, study, expected);
    };
    if let Some((hole, _)) = trips.iter().find(|(_, trip)| trip.is_none()) {
        let (record, _) = study.position_after(lab, &hole.hit.throw.with(trip.roll.key, trip.share).times(1))?;
        let message = say!(lang, "stumble-not-on-hole", hole = hole.hit.throw.hole + 1);
        return Ok(Flaw::at(&record, usize::MAX, message, expected, say!(lang, "stumble-seen-none")).fail());
    }
    if !Study::is_redrawn(&first.hit, trip.roll.key) {
        return Ok(Flaw::at(
            &first.hit.record,
            2,
            say!(lang, "stumble-drawn-once"),
            expected,
            say!(lang, "odds-seen-once"),
        )
        .fail());
    }

    let mut readable = false;
    let (mut odds, mut effects, mut measured, mut percent) = (None, Vec::new(), Vec::new(), wanted);
    for (hole, trip) in trips.iter().filter_map(|(hole, trip)| Some((*hole, (*trip)?))) {
        if !measured.contains(&trip.roll.key) && odds.is_none() {
            measured.push(trip.roll.key);
            percent = chance(lab, study, hole, trip)?;
            if (percent - wanted).abs() > lab.game.stumble_tolerance + 1e-9 {
                let record = study.play(lab, &hole.hit.throw.with(trip.roll.key, trip.share).times(1))?;
                let message =
                    say!(lang, "stumble-wrong-chance", percent = tidy(percent.round()), wanted = tidy(wanted));
                odds = Some(Flaw::at(
                    &record,
                    usize::MAX,
                    message,
                    expected.clone(),
                    say!(lang, "stumble-seen-chance", percent = tidy(percent.round())),
                ));
            }
        }
        if effects.is_empty() {
            let found = consequences(lab, study, rival, hole, trip)?;
            readable |= found.is_some();
            effects = found.unwrap_or_default();
        }
    }
    if !readable && odds.is_none() {
        return Ok(Outcome::new(Verdict::Unsure, say!(lang, "stumble-unreadable")));
    }
    let mut tally = Tally::of(3);
    tally.add(odds.into_iter().chain(effects));
    Ok(tally.outcome(say!(
        lang,
        "stumble-pass",
        percent = tidy((percent * 10.0).round() / 10.0),
        turns = lab.rules.stumble.turns_lost
    )))
}

/// Whether changing `roll` harmed a steady race in a way that is no plain miss.
fn is_mishap(lab: &Lab, study: &Study, hole: &Hole, roll: Roll, trial: &Trial) -> bool {
    let decides_hit = hole.misses.first().is_some_and(|(hit, _)| hit.key == roll.key);
    let slower = study.speed(lab, trial) < study.speed(lab, &hole.hit) * 0.75;
    let first_throw_only =
        !Study::is_redrawn(&hole.hit, roll.key) && !study.stumbles(lab, &trial.record, &hole.hit.record);
    study.stumbles(lab, &trial.record, &hole.hit.record) || (slower && !decides_hit && !first_throw_only)
}

fn find_trip(lab: &mut Lab, study: &Study, rival: &Rival, hole: &Hole, known: &[Trip]) -> Result<Option<Trip>, Halt> {
    let share_of = |roll: Roll, trial: &Trial| {
        trial.throw.dice.settings().find(|(key, _)| *key == roll.key).map(|(_, share)| Trip { roll, share })
    };
    if rival.base.throw == hole.hit.throw {
        let mishaps = rival.variations.iter().filter(|(roll, trial)| is_mishap(lab, study, hole, *roll, trial));
        let found = mishaps
            .max_by_key(|(roll, _)| Study::is_redrawn(&hole.hit, roll.key))
            .and_then(|(roll, trial)| share_of(*roll, trial));
        if found.is_some() {
            return Ok(found);
        }
    }
    let mut rolls: Vec<Roll> = draws_of(&hole.hit.record).into_iter().take(MOST_DRAWS).collect();
    rolls.sort_by_key(|roll| {
        (!Study::is_redrawn(&hole.hit, roll.key), known.iter().all(|trip| trip.roll.key != roll.key))
    });
    // Copies of one turn's code use the same values, so those of another hole come first.
    let mut shares: Vec<f64> = known.iter().map(|trip| trip.share).chain([LOW, HIGH]).collect();
    shares.dedup();
    let quick = shares.iter().flat_map(|&share| rolls.iter().map(move |&roll| Trip { roll, share }));
    let wide = rolls
        .iter()
        .filter(|_| !known.is_empty())
        .flat_map(|&roll| coarse_shares(roll.range).into_iter().map(move |share| Trip { roll, share }));
    for trip in quick.chain(wide) {
        let throw = hole.hit.throw.with(trip.roll.key, trip.share);
        let trial = study
            .trials
            .iter()
            .find(|trial| trial.throw == throw)
            .cloned()
            .map_or_else(|| Trial::play(lab, throw), Ok)?;
        if is_mishap(lab, study, hole, trip.roll, &trial) {
            return Ok(Some(trip));
        }
    }
    Ok(None)
}

/// No hit can be spoilt. A stumble that only follows a miss is an attempt, though a wrong one.
fn only_on_misses(lab: &mut Lab, study: &Study, expected: String) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let calm = study.trials.iter().filter(|trial| trial.record.moves() > 0).min_by_key(|trial| {
        trial.record.last().screen.lines().iter().filter(|line| lab.words.stumble.found_in(line)).count()
    });
    let seen = calm.and_then(|calm| {
        study.trials.iter().find(|trial| trial.record.moves() > 0 && study.stumbles(lab, &trial.record, &calm.record))
    });
    Ok(match seen {
        Some(trial) if study.working().next().is_none() => {
            Flaw::at(&trial.record, 2, say!(lang, "stumble-unreadable"), expected, say!(lang, "camellos-never-moves"))
                .verdict(Verdict::Unsure)
        }
        Some(trial) => Flaw::at(
            &trial.record,
            2,
            say!(lang, "stumble-only-on-misses"),
            expected,
            say!(lang, "stumble-only-on-misses"),
        )
        .fail(),
        None => Outcome::new(Verdict::Absent, say!(lang, "stumble-absent")),
    })
}

fn chance(lab: &mut Lab, study: &Study, hole: &Hole, trip: Trip) -> Result<f64, Halt> {
    let mut percent = 0.0;
    for effort in [Effort::Quick, Effort::Thorough] {
        let spread = Spread::measure(trip.roll.range, effort, |share| {
            let trial = Trial::play(lab, hole.hit.throw.with(trip.roll.key, share))?;
            Ok(is_mishap(lab, study, hole, trip.roll, &trial))
        })?;
        percent = spread.percent(|&stumbles| stumbles);
        if (percent - lab.rules.stumble.chance).abs() <= lab.game.stumble_tolerance + 1e-9 {
            break;
        }
    }
    Ok(percent)
}

/// The throw with its dice set again for each repeat of the turn: after lost turns, those decide the next throw.
fn through_lost_turns(hit: &Trial) -> Throw {
    let rolls = draws_of(&hit.record);
    let repeats = hit.throw.dice.settings().flat_map(|(key, share)| {
        let each_turn = rolls.iter().filter(|roll| roll.key.site == key.site).count().max(1) as u32;
        (1..=AFTER as u32).map(move |turn| (DrawKey { occurrence: key.occurrence + turn * each_turn, ..key }, share))
    });
    Throw { hole: hit.throw.hole, dice: hit.throw.dice.with_all(repeats) }
}

/// What is wrong with one stumble amid hits. `None` if nothing tells whether turns are lost.
fn consequences(
    lab: &mut Lab,
    study: &Study,
    rival: &Rival,
    hole: &Hole,
    trip: Trip,
) -> Result<Option<Vec<Flaw>>, Halt> {
    let (lang, wanted, hit) = (lab.lang, f64::from(lab.rules.stumble.turns_lost), &through_lost_turns(&hole.hit));
    // Another fault may end the race within a few throws.
    let after = study.play(lab, &hit.times(4 + AFTER))?.moves().saturating_sub(4).max(1);
    let tripping =
        |throw: &Throw| [hit.times(2), vec![throw.with(trip.roll.key, trip.share)], hit.times(after)].concat();
    let (calm, unharmed) = study.position_after(lab, &hit.times(3 + after))?;
    let (record, reached) = study.position_after(lab, &tripping(hit))?;
    let Some(unharmed) = unharmed else { return Ok(None) };
    let Some(reached) = reached.or_else(|| record.last().asks().then_some(f64::NAN)) else {
        return Ok(Some(vec![Flaw::in_state(
            &record,
            usize::MAX,
            say!(lang, "stumble-ends-race"),
            say!(lang, "stumble-expect-more"),
            lang,
        )]));
    };
    let throws_lost = (unharmed - reached) / hole.advance;
    let lost_throws = |count: f64| study.near(throws_lost * hole.advance, count * hole.advance);
    // A stumble that comes before the prompt takes the place of a throw, and the next one is a normal hit.
    let words = |record: &Record| record.turns[2].screen.lines().iter().map(|line| wording(line)).collect::<Vec<_>>();
    let before_the_prompt =
        study.early.contains(&trip.roll.key.site) && lost_throws(0.0) && words(&record) != words(&calm);
    // Lost turns may still be asked for a hole, and ignore it.
    let ignored = if lost_throws(1.0 + wanted) { wanted } else { 0.0 };

    let mut flaws = Vec::new();
    if !before_the_prompt && !lost_throws(1.0 + ignored) {
        let id = if throws_lost < 1.0 { "stumble-advances" } else { "stumble-goes-back" };
        flaws.push(Study::misplaced(
            lab,
            &record,
            say!(lang, id),
            unharmed - hole.advance,
            Some(reached).filter(|it| !it.is_nan()),
        ));
    } else if let Some(miss) =
        study.miss(hit.hole).filter(|_| hole.misses.first().is_some_and(|(roll, _)| roll.key != trip.roll.key))
    {
        let (record, reached) = study.position_after(lab, &tripping(miss))?;
        let due = unharmed - hole.advance;
        let is_right = |seen: f64| study.near(seen, due) || study.near(seen, due - ignored * hole.advance);
        flaws.extend(
            reached
                .filter(|&seen| !is_right(seen))
                .map(|seen| Study::misplaced(lab, &record, say!(lang, "stumble-moves-on-a-miss"), due, Some(seen))),
        );
    }
    let Some(skipped) = turns_skipped(lab, study, rival, trip, (&record, &calm))?.or((ignored > 0.0).then_some(0.0))
    else {
        return Ok(Some(flaws).filter(|flaws| !flaws.is_empty()));
    };
    let lost = skipped + ignored;
    if !(same(lost, wanted) || (before_the_prompt && same(lost, wanted + 1.0))) {
        let (expected, seen) = (
            say!(lang, "stumble-expect-turns", turns = tidy(wanted)),
            say!(lang, "stumble-seen-turns", turns = tidy(lost)),
        );
        flaws.push(Flaw::at(
            &record,
            5,
            say!(lang, "stumble-wrong-turns", lost = tidy(lost), wanted = tidy(wanted)),
            expected,
            seen,
        ));
    }
    Ok(Some(flaws))
}

/// The turns that go by with no throw: by the counter, the closing count, the turn limit or the computer's lead.
fn turns_skipped(
    lab: &mut Lab,
    study: &Study,
    rival: &Rival,
    trip: Trip,
    (record, calm): (&Record, &Record),
) -> Result<Option<f64>, Halt> {
    let gap = |slot| {
        let last = record.moves().min(calm.moves());
        (last.saturating_sub(1)..=last)
            .rev()
            .find_map(|at| Some(record.turns[at].screen.read(slot)? - calm.turns[at].screen.read(slot)?))
    };
    let by_counter = study.counter.and_then(gap);
    if by_counter.is_some_and(|turns| turns != 0.0) {
        return Ok(by_counter);
    }
    let tripped = |plan: &[Throw]| -> Vec<Throw> {
        plan.iter()
            .enumerate()
            .map(|(nth, it)| if nth == 2 { it.with(trip.roll.key, trip.share) } else { it.clone() })
            .collect()
    };
    let mut by_total = None;
    if let (None, Some(best), Some(total)) =
        (by_counter, study.fastest(), FinalCount::find(lab, study, rival)?.filter(|total| total.wrong.is_none()))
    {
        let plan = [best.hit.throw.times(1), rival.base.throw.times(6), best.hit.throw.times(40)].concat();
        let plan: Vec<Throw> = plan.iter().map(|throw| rival.slowed(throw)).collect();
        let mut surplus = |plan: &[Throw]| -> Result<Option<f64>, Halt> {
            Ok(closing(lab, study, plan)?
                .and_then(|(_, screen, throws)| Some(screen.read(total.slot)? - throws as f64)))
        };
        by_total = surplus(&tripped(&plan))?.zip(surplus(&plan)?).map(|(with, without)| with - without);
        if by_total.is_some_and(|turns| turns != 0.0) {
            return Ok(by_total);
        }
    }
    // The counter may count throws alone while the limit comes nearer.
    let [plan, ..] = long_races(lab, study, rival);
    let (with, without) = (study.play(lab, &tripped(&plan))?, study.play(lab, &plan)?);
    let by_limit = (without.last().is_over() && without.moves().abs_diff(lab.turn_limit()) <= 1)
        .then(|| without.moves() as f64 - with.moves() as f64);
    let by_rival = match rival.sight {
        Some(sight @ Sight::Position(slot, scale)) => gap(slot)
            .zip(sight.step(&rival.base))
            .map(|(lead, step)| lead / scale / step as f64)
            .filter(|&turns| turns > 0.0),
        _ => None,
    };
    Ok(by_limit.filter(|&turns| turns != 0.0).or(by_rival).or(by_counter).or(by_total).or(by_limit))
}
