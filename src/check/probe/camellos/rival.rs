//! Finds the computer's camel: what shows it, and the dice for each of its steps.

use std::collections::{BTreeMap, BTreeSet};

use super::lab::{Lab, Throw, draws_of};
use super::study::Study;
use super::survey::{MOST_DRAWS, Trial, same};
use crate::play::{DrawKey, Halt, Record, Roll, coarse_shares};
use crate::screen::Slot;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    /// Its square, or its column at so many columns a square.
    Position(Slot, f64),
    /// Only the step of each turn.
    Step(Slot),
}

impl Sight {
    pub fn slot(self) -> Slot {
        match self {
            Self::Position(slot, _) | Self::Step(slot) => slot,
        }
    }

    pub fn step(self, trial: &Trial) -> Option<i64> {
        let squares = match self {
            Self::Position(slot, scale) => trial.slope(slot)? / scale,
            Self::Step(slot) => trial.steady(slot)?,
        };
        Some(squares.round() as i64)
    }
}

pub struct Rival {
    /// A calm race on the slowest hole.
    pub base: Trial,
    /// That race with each draw set all along its range, stumbles included.
    pub variations: Vec<(Roll, Trial)>,
    pub sight: Option<Sight>,
    /// A race for each step that was seen.
    pub steps: BTreeMap<i64, Trial>,
}

impl Rival {
    pub fn find(lab: &mut Lab, study: &Study) -> Result<Self, Halt> {
        let base = match study.slowest() {
            Some(hole) => hole.hit.clone(),
            None => Trial::play(lab, Throw { hole: 0, dice: lab.setup.dialect.dice.clone() })?,
        };
        let decides_hit = study.slowest().and_then(|hole| hole.misses.first()).map(|(roll, _)| roll.key);
        let mut rival = Self { variations: Vec::new(), sight: None, steps: BTreeMap::new(), base: base.clone() };
        let (mut parents, mut varied) = (vec![base.clone()], BTreeSet::new());
        while let Some(parent) = parents.pop() {
            for roll in draws_of(&parent.record) {
                if varied.len() >= MOST_DRAWS || !varied.insert(roll.key) {
                    continue;
                }
                // The hit's draw was measured already; a few values show whether the computer shares it.
                let shares = if Some(roll.key) == decides_hit { vec![0.15, 0.85] } else { coarse_shares(roll.range) };
                for share in shares {
                    let trial = Trial::play(lab, parent.throw.with(roll.key, share))?;
                    if !study.stumbles(lab, &trial.record, &base.record)
                        && draws_of(&trial.record).iter().any(|it| !varied.contains(&it.key))
                    {
                        parents.push(trial.clone());
                    }
                    rival.variations.push((roll, trial));
                }
            }
        }
        let calm: Vec<&Trial> = rival
            .variations
            .iter()
            .map(|(_, trial)| trial)
            .filter(|it| !study.stumbles(lab, &it.record, &base.record))
            .collect();
        let calm: Vec<&Trial> = std::iter::once(&base).chain(calm).collect();
        let sight = sight(lab, study, &calm);
        let mut steps = BTreeMap::new();
        for &trial in &calm {
            let mut step = sight.and_then(|sight| sight.step(trial));
            // On a shared lane the player's camel may cover the other, but not when it stays behind.
            if let (None, Some(sight), Some(miss)) = (step, sight, study.miss(base.throw.hole)) {
                let dice = trial.throw.dice.with_all(miss.dice.settings());
                step = sight.step(&Trial::play(lab, Throw { hole: miss.hole, dice })?);
            }
            if let Some(step) = step {
                // Best of all is a step that leaves the player's throw as it was.
                let keeps_hit = |trial: &Trial| same(study.speed(lab, trial), study.speed(lab, &base));
                let known: &mut Trial = steps.entry(step).or_insert_with(|| trial.clone());
                if keeps_hit(trial) && !keeps_hit(known) {
                    *known = trial.clone();
                }
            }
        }
        Ok(Self { sight, steps, ..rival })
    }

    /// The draws that set the computer's step apart from the base race's.
    pub fn settings(&self, step: i64) -> Vec<(DrawKey, f64)> {
        let base: Vec<_> = self.base.throw.dice.settings().collect();
        self.steps
            .get(&step)
            .map(|trial| trial.throw.dice.settings().filter(|setting| !base.contains(setting)).collect())
            .unwrap_or_default()
    }

    pub fn stepping(&self, throw: &Throw, step: i64) -> Throw {
        Throw { hole: throw.hole, dice: throw.dice.with_all(self.settings(step)) }
    }

    /// The throw with the computer as slow as it goes, without touching the throw's own draws.
    pub fn slowed(&self, throw: &Throw) -> Throw {
        let slowest = self.steps.keys().next().map(|&step| self.settings(step)).unwrap_or_default();
        Throw { hole: throw.hole, dice: throw.dice.with_all(slowest).with_all(throw.dice.settings()) }
    }

    /// Whether the computer's camel may be what ended this race.
    pub fn has_arrived(&self, lab: &Lab, record: &Record) -> bool {
        let longest = self.steps.keys().next_back().map_or(0.0, |&step| step as f64);
        let values = |slot: Slot| record.turns.iter().filter_map(move |turn| turn.screen.read(slot));
        let covered = match self.sight {
            Some(Sight::Position(slot, scale)) => {
                values(slot).next().zip(values(slot).next_back()).map_or(0.0, |(first, last)| (last - first) / scale)
            }
            Some(Sight::Step(slot)) => values(slot).sum(),
            // An unseen computer may be there all the same, if the rules give it only one step.
            None => match lab.rules.computer_steps[..] {
                [step] => f64::from(step) * record.moves() as f64,
                _ => return false,
            },
        };
        covered + 2.0 * longest >= lab.goal()
    }
}

/// The slot that keeps growing whether the player hits or not, by a step that some draw decides.
fn sight(lab: &Lab, study: &Study, calm: &[&Trial]) -> Option<Sight> {
    let wanted: BTreeSet<i64> = lab.rules.computer_steps.iter().map(|&step| step.into()).collect();
    let slots: BTreeSet<Slot> = calm.iter().flat_map(|trial| trial.slots()).collect();
    let player = study.shown();
    let base = calm[0];
    let missing = study.slowest().and_then(|hole| hole.misses.first()).map(|(_, trial)| trial);
    let is_the_count =
        |slot: Slot| study.counter.is_some_and(|counter| calm.iter().all(|it| it.slope(slot) == it.slope(counter)));
    let mut candidates = Vec::new();
    for slot in
        slots.into_iter().filter(|&slot| !is_the_count(slot) && player.is_none_or(|it| !it.slots.contains(&slot)))
    {
        let named = base
            .record
            .turns
            .get(1)
            .and_then(|turn| turn.screen.line_of(slot))
            .is_some_and(|line| lab.words.computer.found_in(line));
        let slopes = || calm.iter().filter_map(|trial| trial.slope(slot)).filter(|&slope| !same(slope, 0.0));
        let smallest = slopes().min_by(|a, b| a.abs().total_cmp(&b.abs()));
        let scales = match slot {
            Slot::Number(_) => vec![1.0],
            Slot::Column(_) => {
                [player.filter(|it| it.is_drawn()).map(|it| it.scale), smallest.map(f64::signum), smallest]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        };
        let sights = scales
            .into_iter()
            .map(|scale| Sight::Position(slot, scale))
            .chain(matches!(slot, Slot::Number(_)).then_some(Sight::Step(slot)));
        for (nth, sight) in sights.enumerate() {
            let steps: BTreeSet<i64> = calm.iter().filter_map(|trial| sight.step(trial)).collect();
            let moves = |trial: &Trial| sight.step(trial).is_some_and(|step| step > 0);
            let is_position = matches!(sight, Sight::Position(..));
            let right = steps.intersection(&wanted).count();
            let plausible = if is_position {
                steps.iter().filter(|&&step| step > 0 || named).count() > 1 && missing.is_none_or(moves)
            } else {
                (named && right > 1) || steps == wanted
            };
            let follows_player = calm.iter().all(|trial| moves(trial) == (study.speed(lab, trial) > 0.0))
                && calm.iter().any(|trial| !moves(trial));
            if moves(base) && plausible && !follows_player {
                let coverage = calm.iter().filter(|trial| sight.step(trial).is_some()).count();
                let wrong = steps.len() - right;
                candidates.push((
                    (
                        is_position && right > 1,
                        right.saturating_sub(wrong),
                        named,
                        matches!(slot, Slot::Number(_)),
                        coverage,
                        std::cmp::Reverse(nth),
                    ),
                    sight,
                ));
            }
        }
    }
    candidates.into_iter().max_by_key(|(rank, _)| *rank).map(|(_, sight)| sight)
}
