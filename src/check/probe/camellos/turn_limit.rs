//! The race ends after the rules' number of turns.

use super::lab::{Lab, Throw};
use super::rival::Rival;
use super::study::Study;
use super::turn_count::last_count_shown;
use crate::check::probe::tally::{Flaw, tidy};
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Record};

/// Throws that take the player nowhere near the goal and never make a streak of misses.
pub fn dawdling(study: &Study, rival: &Rival, throws: usize) -> Vec<Throw> {
    let hit = &rival.base.throw;
    let miss = study.miss(hit.hole).unwrap_or(hit);
    // A program that draws once a game keeps the first throw's dice, and misses for ever.
    let pattern = if study.can_mix() { [hit, miss] } else { [miss, miss] };
    pattern.into_iter().cycle().take(throws).cloned().collect()
}

/// Long races with a slow computer: dawdling, then only hits, then only misses.
pub fn long_races(lab: &Lab, study: &Study, rival: &Rival) -> [Vec<Throw>; 3] {
    let throws = lab.turn_limit() + 12;
    let hit = &rival.base.throw;
    let plans = [dawdling(study, rival, throws), hit.times(throws), study.miss(hit.hole).unwrap_or(hit).times(throws)];
    plans.map(|plan| plan.iter().map(|throw| rival.slowed(throw)).collect())
}

pub fn judge(lab: &mut Lab, study: &Study, rival: &Rival) -> Result<Outcome, Halt> {
    let (lang, limit) = (lab.lang, lab.turn_limit());
    let expected = say!(lang, "limit-expected", limit = limit);
    let mut races: Vec<(Record, bool)> = Vec::new();
    let mut on_time = false;
    for plan in long_races(lab, study, rival) {
        // Dawdling and hitting are both tried, as the limit may be tested in one branch only.
        if on_time && races.len() == 2 {
            break;
        }
        let record = study.play(lab, &plan)?;
        let (throws, over) = (record.moves(), record.last().is_over());
        let counter_says_so =
            throws.abs_diff(limit) == 1 && last_count_shown(lab, study, rival, &record)? == Some(limit as f64);
        // A stumble that no draw decides cannot be kept out, and it may carry the count past the limit.
        let slack = 0.0..=f64::from(lab.rules.stumble.turns_lost);
        let after_stumbles = throws < limit
            && record.turns[..throws].iter().any(|turn| study.stumbles_unasked(lab, turn))
            && last_count_shown(lab, study, rival, &record)?
                .is_some_and(|count| slack.contains(&(count - limit as f64)));
        on_time |= over && (throws == limit || counter_says_so || after_stumbles);
        let player_arrived = (throws.saturating_sub(2)..=throws)
            .filter_map(|at| study.position(lab, &record, &plan, at))
            .any(|square| square + 2.0 * study.speed(lab, &rival.base) >= lab.goal());
        let explained = over && (player_arrived || rival.has_arrived(lab, &record));
        races.push((record, explained));
    }
    // A race may outlast the limit where some throws are not counted, which `turn_count` charges.
    let overruns = |(record, _): &&(Record, bool)| {
        let count = || study.counter.and_then(|slot| record.turns[limit].screen.read(slot));
        record.moves() > limit + 1 && count().is_none_or(|count| count >= limit as f64 - 2.0)
    };
    if on_time {
        let message = say!(lang, "limit-sometimes", limit = limit);
        let flaw =
            races.iter().find(overruns).map(|(record, _)| Flaw::in_state(record, limit + 1, message, expected, lang));
        return Ok(
            flaw.map_or_else(|| Outcome::new(Verdict::Pass, say!(lang, "limit-pass", limit = limit)), Flaw::fail)
        );
    }
    let Some((record, explained)) = races
        .iter()
        .max_by_key(|(record, explained)| (record.moves().min(limit + 2), !explained, record.last().is_over()))
    else {
        return Ok(Outcome::new(Verdict::Absent, say!(lang, "limit-absent", limit = limit)));
    };
    let throws = record.moves();
    let ends_by_itself = record.last().is_over() && !explained;
    let same_in_all = races.iter().all(|(other, explained)| *explained || other.moves() == throws);
    Ok(match () {
        () if throws < limit && *explained => {
            Flaw::in_state(record, throws, say!(lang, "limit-unreachable"), expected, lang).verdict(Verdict::Unsure)
        }
        () if record.last().broken().is_some() => {
            Flaw::in_state(record, throws, say!(lang, "limit-breaks", throws = throws), expected, lang).fail()
        }
        () if ends_by_itself && throws > 1 && (same_in_all || throws.abs_diff(limit) == 1) => {
            let message = match last_count_shown(lab, study, rival, record)? {
                Some(count) => {
                    say!(lang, "limit-wrong-with-count", throws = throws, limit = limit, count = tidy(count))
                }
                None => say!(lang, "limit-wrong", throws = throws, limit = limit),
            };
            Flaw::at(record, throws, message, expected, say!(lang, "limit-seen", throws = throws)).fail()
        }
        () => Flaw::in_state(record, limit + 1, say!(lang, "limit-absent", limit = limit), expected, lang)
            .verdict(Verdict::Absent),
    })
}
