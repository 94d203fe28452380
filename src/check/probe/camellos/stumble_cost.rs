//! What one stumble costs, in squares and in turns.

use super::lab::{Lab, Throw, draws_of};
use super::rival::{Rival, Sight};
use super::study::{Hole, Study};
use super::stumble::Trip;
use super::survey::{Trial, same};
use super::turn_count::{FinalCount, closing};
use super::turn_limit::long_races;
use crate::check::probe::tally::{Flaw, tidy};
use crate::play::{DrawKey, Halt, Record};
use crate::screen::wording;

/// The hits before a stumble: more than it may rightly cost, so that a trip back to the start stands out.
const BEFORE: usize = 3;
/// The calm throws after a stumble: enough for any lost turns to go by.
const AFTER: usize = 4;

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
pub fn consequences(
    lab: &mut Lab,
    study: &Study,
    rival: &Rival,
    hole: &Hole,
    trip: Trip,
) -> Result<Option<Vec<Flaw>>, Halt> {
    let (lang, wanted, hit) = (lab.lang, f64::from(lab.rules.stumble.turns_lost), &through_lost_turns(&hole.hit));
    // Another fault may end the race within a few throws.
    let after = study.play(lab, &hit.times(BEFORE + 2 + AFTER))?.moves().saturating_sub(BEFORE + 2).max(1);
    let tripping =
        |throw: &Throw| [hit.times(BEFORE), vec![throw.with(trip.roll.key, trip.share)], hit.times(after)].concat();
    let (calm, unharmed) = study.position_after(lab, &hit.times(BEFORE + 1 + after))?;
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
    let words = |record: &Record| {
        record
            .turns
            .get(BEFORE)
            .into_iter()
            .flat_map(|turn| turn.screen.lines())
            .map(|line| wording(line))
            .collect::<Vec<_>>()
    };
    let before_the_prompt =
        study.early.contains(&trip.roll.key.site) && lost_throws(0.0) && words(&record) != words(&calm);
    // Lost turns may still be asked for a hole, and ignore it.
    let ignored = if lost_throws(1.0 + wanted) && !lost_throws(1.0) { wanted } else { 0.0 };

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
            BEFORE + 3,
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
