//! Short races in which every turn has the same dice, so that whatever accumulates grows in a straight line.

use std::collections::{BTreeMap, BTreeSet};

use super::lab::{Lab, Throw, draws_of};
use crate::play::{HIGH, Halt, LOW, Record};
use crate::screen::{Slot, wording};

pub const THROWS: usize = 4;
/// The draws of one hole that are varied. A program that makes more is drawing in a loop.
pub const MOST_DRAWS: usize = 9;

#[derive(Clone, Debug)]
pub struct Trial {
    pub throw: Throw,
    pub record: Record,
}

impl Trial {
    pub fn play(lab: &mut Lab, throw: Throw) -> Result<Self, Halt> {
        Ok(Self { record: lab.play(&throw.times(THROWS), &BTreeSet::new())?, throw })
    }

    /// By how much a slot grows with each throw.
    pub fn slope(&self, slot: Slot) -> Option<f64> {
        let values: Vec<Option<f64>> = self.record.turns.iter().map(|turn| turn.screen.read(slot)).collect();
        slope(&values, matches!(slot, Slot::Column(_)))
    }

    /// The value of a slot that is the same after every throw.
    pub fn steady(&self, slot: Slot) -> Option<f64> {
        // The first screen after a throw may still speak of the start.
        let turns = &self.record.turns[self.record.moves().clamp(1, 2).min(self.record.turns.len())..];
        let first = turns.first()?.screen.read(slot)?;
        turns.iter().all(|turn| turn.screen.read(slot).is_none_or(|value| value == first)).then_some(first)
    }

    /// The wording of the screen after the first throw.
    pub fn first_words(&self) -> Vec<String> {
        self.record
            .turns
            .iter()
            .skip(1)
            .take(1)
            .flat_map(|turn| turn.screen.lines())
            .map(|line| wording(line))
            .collect()
    }

    /// Every number after a throw, and every figure that moved.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        let turns = &self.record.turns;
        let shown = turns.len().min(THROWS).saturating_sub(1);
        let columns = shown.checked_sub(1).map(|before| turns[shown].screen.moving_columns(&turns[before].screen));
        turns[shown].screen.number_slots().take(400).chain(columns.into_iter().flatten())
    }
}

pub fn same(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

/// The commonest step between the values after each throw. A drawing may be coarser than the squares, so its
/// steps may differ by one, and then their mean counts.
fn slope(values: &[Option<f64>], coarse: bool) -> Option<f64> {
    let steps_from = |first: usize| -> Vec<f64> {
        values.get(first..).unwrap_or_default().windows(2).filter_map(|pair| Some(pair[1]? - pair[0]?)).collect()
    };
    let steps =
        Some(steps_from(1)).filter(|steps| !steps.is_empty() || values.len() > 3).unwrap_or_else(|| steps_from(0));
    let count = |step: f64| steps.iter().filter(|&&other| same(step, other)).count();
    let commonest = steps.iter().copied().max_by_key(|&step| count(step))?;
    let (least, most) =
        steps.iter().fold((f64::MAX, f64::MIN), |(least, most), &step| (least.min(step), most.max(step)));
    // Only a dip in the middle shows a coarse scale: an odd first or last step is a start or a finish.
    let uneven =
        coarse && steps.len() == 3 && same(most - least, 1.0) && (!same(steps[1], commonest) || same(commonest, 0.0));
    match () {
        () if uneven => Some(steps.iter().sum::<f64>() / 3.0),
        () if count(commonest) * 2 > steps.len() => Some((commonest * 1e6).round() / 1e6),
        () => None,
    }
}

/// For each hole: the usual dice, both extremes, and each draw alone at each extreme.
pub fn make(lab: &mut Lab) -> Result<Vec<Trial>, Halt> {
    let mut trials = Vec::new();
    for hole in lab.holes() {
        let usual = Throw { hole, dice: lab.setup.dialect.dice.clone() };
        trials.extend(around(lab, usual, &[LOW, HIGH])?);
    }
    Ok(trials)
}

/// Races for outcomes that hardly any value brings, as a test written `n == 60` does.
pub fn rare_outcomes(lab: &mut Lab, trials: &[Trial]) -> Result<Vec<Trial>, Halt> {
    let mut found = Vec::new();
    let dice = &lab.setup.dialect.dice;
    for usual in trials.iter().filter(|trial| trial.throw.dice == *dice) {
        let draws = draws_of(&usual.record);
        for roll in draws.iter().filter(|_| draws.len() <= 4) {
            let mut by_screen: BTreeMap<String, Vec<Throw>> = BTreeMap::new();
            for percent in 0..100 {
                let throw = usual.throw.with(roll.key, (f64::from(percent) + 0.3) / 100.0);
                let record = lab.play(&throw.times(1), &BTreeSet::new())?;
                by_screen.entry(record.last().screen.raw().to_owned()).or_default().push(throw);
            }
            for throws in by_screen.values().filter(|throws| throws.len() < 5 && by_screen.len() <= 4) {
                found.push(Trial::play(lab, throws[0].clone())?);
            }
        }
    }
    Ok(found)
}

/// `base`, and `base` with one draw changed. A draw that only some change brings about is varied on top of it.
pub fn around(lab: &mut Lab, base: Throw, shares: &[f64]) -> Result<Vec<Trial>, Halt> {
    let mut varied: BTreeSet<_> = base.dice.settings().map(|(key, _)| key).collect();
    let mut trials = vec![Trial::play(lab, base)?];
    let mut next = 0;
    while let Some(parent) = trials.get(next).cloned() {
        // The repeats of a lost turn are the same draws again.
        let is_new = |roll: &crate::play::Roll| next == 0 || roll.key.occurrence == 0;
        for roll in draws_of(&parent.record).into_iter().filter(is_new) {
            if varied.len() < MOST_DRAWS && varied.insert(roll.key) {
                for &share in shares {
                    trials.push(Trial::play(lab, parent.throw.with(roll.key, share))?);
                }
            }
        }
        next += 1;
    }
    Ok(trials)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_survives_an_odd_turn_and_a_coarse_scale() {
        let of = |values: [f64; 5], coarse| slope(&values.map(Some), coarse);
        assert_eq!(of([0.0, 0.0, 0.0, 4.0, 8.0], false), Some(4.0));
        assert_eq!(of([0.0, 6.0, 12.0, 0.0, 6.0], false), Some(6.0));
        assert_eq!(of([0.0, 1.0, 3.0, 6.0, 10.0], false), None);
        assert_eq!(of([5.0, 5.0, 6.0, 6.0, 7.0], true), Some(2.0 / 3.0));
    }
}
