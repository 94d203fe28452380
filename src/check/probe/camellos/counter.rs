//! Finds the running count of turns, which shows when turns are lost.

use std::collections::BTreeSet;

use super::lab::Lab;
use super::survey::Trial;
use super::witness::{Witness, is_called};
use crate::screen::Slot;

/// The number that grows by one in most races, on every hole.
pub fn find(lab: &Lab, trials: &[Trial], witness: Option<&Witness>) -> Option<Slot> {
    let slots: BTreeSet<Slot> =
        trials.iter().flat_map(Trial::slots).filter(|slot| matches!(slot, Slot::Number(_))).collect();
    let is_position = |slot: &Slot| witness.and_then(Witness::shown).is_some_and(|shown| shown.slots.contains(slot));
    let score = |&slot: &Slot| {
        let steady: Vec<&Trial> = trials.iter().filter(|trial| trial.slope(slot) == Some(1.0)).collect();
        let screen = &steady.first()?.record.turns[1].screen;
        let named = is_called(screen, slot, &lab.words.turns);
        let share = steady.len() as f64 / trials.len() as f64;
        let on_most_holes =
            steady.iter().map(|trial| trial.throw.hole).collect::<BTreeSet<_>>().len() * 2 > lab.holes().len();
        let rivals = !named && screen.line_of(slot).is_some_and(|line| lab.words.computer.found_in(line));
        let rests = trials.iter().any(|trial| trial.slope(slot) == Some(0.0));
        (!rivals && ((named && !rests) || (on_most_holes && share >= 0.6 && (named || !rests))))
            .then_some((share + f64::from(u8::from(named)), slot))
    };
    slots
        .iter()
        .filter(|slot| !is_position(slot))
        .filter_map(score)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, slot)| slot)
}

/// The usual dice hit the easiest hole and miss the hardest.
pub fn jumps_on_a_miss(lab: &Lab, trials: &[Trial], counter: Slot) -> bool {
    let mut slopes =
        trials.iter().filter(|trial| trial.throw.dice == lab.setup.dialect.dice).map(|trial| trial.slope(counter));
    slopes.next().flatten().zip(slopes.next_back().flatten()).is_some_and(|(easiest, hardest)| hardest > easiest)
}
