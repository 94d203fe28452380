//! A count is shown, each turn or at the end, and grows by one a throw.

use std::collections::BTreeSet;

use super::finish::hits_adding_up_to;
use super::lab::{Lab, Throw};
use super::rival::Rival;
use super::study::Study;
use super::witness::is_called;
use crate::check::probe::tally::{Flaw, tidy};
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Record};
use crate::screen::{Screen, Slot, wording};

/// Hits and misses on every hole, with a streak of misses, and the computer fast so that it cannot pass for the count.
fn mixed_race(lab: &Lab, study: &Study, rival: &Rival) -> Vec<Throw> {
    let base = &rival.base.throw;
    let hit = |hole: usize| study.holes[hole].as_ref().map_or(base, |known| &known.hit.throw);
    let miss = |hole: usize| study.miss(hole).unwrap_or(base);
    let mut plan: Vec<&Throw> = lab.holes().rev().flat_map(|hole| [hit(hole), miss(hole)]).collect();
    plan.extend([base, miss(base.hole), miss(base.hole), miss(base.hole), base, base]);
    let fastest = rival.steps.keys().next_back().copied().unwrap_or(0);
    plan.into_iter()
        .map(|throw| Throw {
            hole: throw.hole,
            dice: rival.stepping(throw, fastest).dice.with_all(throw.dice.settings()),
        })
        .collect()
}

/// The values of a slot after each throw but a last one that ends the race.
fn series(record: &Record, slot: Slot) -> Vec<(usize, f64)> {
    let turns = record.turns.iter().enumerate().skip(1).filter(|(_, turn)| turn.asks());
    turns.filter_map(|(throws, turn)| Some((throws, turn.screen.read(slot)?))).collect()
}

fn slots_of(record: &Record) -> BTreeSet<Slot> {
    record.turns.iter().skip(1).take(4).flat_map(|turn| turn.screen.number_slots().take(400)).collect()
}

pub fn judge(lab: &mut Lab, study: &Study, rival: &Rival) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let mut record = study.play(lab, &mixed_race(lab, study, rival))?;
    let stumble = record.turns.iter().skip(4).position(|turn| study.stumbles_unasked(lab, turn));
    record.turns.truncate(stumble.map_or(usize::MAX, |at| at + 4));
    let asked = record.turns.iter().skip(1).filter(|turn| turn.asks()).count();
    let is_named = |slot: Slot| record.turns.iter().skip(1).any(|turn| is_called(&turn.screen, slot, &lab.words.turns));
    let in_step = |slot: Slot, direction: f64| {
        let values = series(&record, slot);
        let &(throws, first) = values.first().filter(|_| values.len() >= 2 && values.len() * 3 >= asked)?;
        let at_zero = first - direction * throws as f64;
        values.iter().all(|&(throws, value)| value == at_zero + direction * throws as f64).then_some(at_zero)
    };
    let slots = slots_of(&record);
    // It may start at 0 or 1, and be shown before it is raised or after.
    let is_the_square = |slot: Slot| {
        let named =
            |screen: &Screen| screen.number(slot).is_some_and(|it| lab.words.position.found_in(screen.word_before(it)));
        !is_named(slot) && record.turns.iter().skip(1).any(|turn| named(&turn.screen))
    };
    if slots.iter().any(|&slot| !is_the_square(slot) && in_step(slot, 1.0).is_some_and(|at_zero| at_zero.abs() <= 1.0))
    {
        return Ok(Outcome::new(Verdict::Pass, say!(lang, "count-pass")));
    }
    let total = FinalCount::find(lab, study, rival)?;
    if total.as_ref().is_some_and(|total| total.wrong.is_none()) {
        return Ok(Outcome::new(Verdict::Pass, say!(lang, "count-pass-at-end")));
    }
    let expected = say!(lang, "count-expected");
    if record.moves() == 1
        && record
            .last()
            .screen
            .number_slots()
            .any(|slot| is_named(slot) && record.last().screen.read(slot) == Some(1.0))
    {
        return Ok(Flaw::in_state(&record, 1, say!(lang, "count-one-throw"), expected, lang).verdict(Verdict::Unsure));
    }
    if slots.iter().any(|&slot| is_named(slot) && in_step(slot, -1.0).is_some()) && total.is_none() {
        return Ok(Flaw::at(&record, 2, say!(lang, "count-only-down"), expected, say!(lang, "count-seen-down"))
            .verdict(Verdict::Unsure));
    }
    let grows = |slot: Slot| series(&record, slot).windows(2).filter(|pair| pair[1].1 != pair[0].1).count();
    let named = slots.iter().copied().filter(|&slot| is_named(slot) && series(&record, slot).len() >= 2);
    let suspect = named
        .max_by_key(|&slot| (grows(slot).min(1), series(&record, slot).len()))
        .filter(|&slot| grows(slot) > 0 || total.is_none());
    if let Some(slot) = suspect {
        let values = series(&record, slot);
        let slip = values
            .windows(2)
            .find(|pair| pair[1].1 - pair[0].1 != (pair[1].0 - pair[0].0) as f64)
            .map_or(values[0], |pair| pair[1]);
        let (throws, shown) = (slip.0, tidy(slip.1));
        let message = say!(lang, "count-wrong", throws = throws, shown = shown.clone());
        return Ok(Flaw::at(&record, throws, message, expected, say!(lang, "count-seen", shown = shown)).fail());
    }
    Ok(match total.and_then(|total| total.wrong) {
        Some(flaw) => flaw.fail(),
        None => Flaw::at(&record, 2, say!(lang, "count-absent"), expected, say!(lang, "count-seen-none"))
            .verdict(Verdict::Absent),
    })
}

/// A count that only the closing message shows.
pub struct FinalCount {
    pub slot: Slot,
    pub wrong: Option<Flaw>,
}

impl FinalCount {
    pub fn find(lab: &mut Lab, study: &Study, rival: &Rival) -> Result<Option<Self>, Halt> {
        let Some(best) = study.fastest() else { return Ok(None) };
        let direct = [hits_adding_up_to(study, lab.goal()), best.hit.throw.times(40)].concat();
        let misses = lab.holes().filter_map(|hole| study.miss(hole)).flat_map(|miss| [&best.hit.throw, miss]);
        let slower = rival.base.throw.times(3).into_iter();
        let detour: Vec<Throw> = std::iter::once(best.hit.throw.clone())
            .chain(misses.cloned())
            .chain(slower)
            .chain(direct.clone())
            .collect();
        let mut endings = Vec::new();
        for plan in [direct, detour] {
            let plan: Vec<Throw> = plan.iter().map(|throw| rival.slowed(throw)).collect();
            endings.push(closing(lab, study, &plan)?);
        }
        let [Some((first, short, short_throws)), Some((second, long, long_throws))] = &endings[..] else {
            return Ok(None);
        };
        let error =
            |slot: Slot| Some([short.read(slot)? - *short_throws as f64, long.read(slot)? - *long_throws as f64]);
        let ordinary = || first.turns[1..*short_throws.max(&1)].iter().flat_map(|turn| turn.screen.lines());
        let is_closing = |line: &str| ordinary().all(|other| wording(other) != wording(line));
        let slots: Vec<Slot> =
            short.number_slots().filter(|&slot| short.line_of(slot).is_some_and(is_closing)).collect();
        let is_right = |slot: &&Slot| error(**slot).is_some_and(|[a, b]| a == b && (0.0..=1.0).contains(&a));
        let named = |slot: &&Slot| is_called(short, **slot, &lab.words.turns);
        // A computer at its slowest keeps pace with the turns, so a number on its line needs a name.
        let rivals = |slot: &&Slot| short.line_of(**slot).is_some_and(|line| lab.words.computer.found_in(line));
        let distinct = short_throws != long_throws;
        if let Some(&slot) = slots.iter().filter(is_right).find(|slot| named(slot) || (distinct && !rivals(slot))) {
            return Ok(Some(Self { slot, wrong: None }));
        }
        let varies = |slot: &&Slot| error(**slot).is_some() && short.read(**slot) != long.read(**slot);
        Ok(slots.iter().filter(named).find(varies).map(|&slot| {
            let (record, screen, throws) = if error(slot).is_some_and(|[a, _]| a == 0.0) {
                (second, long, long_throws)
            } else {
                (first, short, short_throws)
            };
            let shown = tidy(screen.read(slot).unwrap_or_default());
            let message = say!(lab.lang, "count-wrong", throws = throws, shown = shown.clone());
            let flaw = Flaw::at(
                record,
                usize::MAX,
                message,
                say!(lab.lang, "count-expected"),
                say!(lab.lang, "count-seen", shown = shown),
            );
            Self { slot, wrong: Some(flaw) }
        }))
    }
}

/// A finished race, all that it printed from its last throw on, and its number of throws.
pub fn closing(lab: &mut Lab, study: &Study, plan: &[Throw]) -> Result<Option<(Record, Screen, usize)>, Halt> {
    let record = lab.farewell(plan, &study.early)?;
    let Some(throws) = record.turns.iter().position(|turn| turn.is_over()) else { return Ok(None) };
    let text = record.turns[throws..].iter().map(|turn| turn.screen.raw()).collect::<Vec<_>>().join("\n");
    Ok(Some((record, Screen::new(text), throws)))
}

/// The last value that the count showed in a race that ran out of turns.
pub fn last_count_shown(lab: &mut Lab, study: &Study, rival: &Rival, record: &Record) -> Result<Option<f64>, Halt> {
    let running = study.counter.and_then(|slot| record.turns.iter().rev().find_map(|turn| turn.screen.read(slot)));
    if running.is_some() {
        return Ok(running);
    }
    let total = FinalCount::find(lab, study, rival)?;
    Ok(total.and_then(|total| record.last().screen.read(total.slot)))
}
