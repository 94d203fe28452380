//! The program's draws that decide the model's: reading the luck of a turn, and making dice for a wanted luck.

use std::rc::Rc;

use crate::check::game::lab::{Dice, Run, Step};
use crate::check::game::rules::{Terms, close};
use crate::play::DrawKey;
use crate::rubric::game::Model;

/// A range offers at most this many values to steer with.
const MOST_CHOICES: usize = 6;

#[derive(Clone)]
pub struct Notch {
    pub share: f64,
    /// The part of the draw's range that goes like this share.
    pub weight: f64,
    /// `None` where the model's draw has no effect.
    pub value: Option<f64>,
    pub run: Rc<Run>,
}

/// What one draw of the program does to one draw of the model, in one situation.
#[derive(Clone)]
pub struct Lever {
    pub draw: usize,
    pub chosen: usize,
    pub terms: Terms,
    /// `None` if no draw of the program decides it: it is stuck at the value of its one notch.
    pub key: Option<DrawKey>,
    /// By rising share.
    pub notches: Vec<Notch>,
    /// The play from which it was varied.
    pub base: Rc<Run>,
    /// Levers from one survey act together.
    pub survey: usize,
    /// How far a value may be from the truth, for having been worked out from its effect.
    pub error: f64,
    /// The sweep fitted only with a fault, so it may be some other draw.
    pub is_doubtful: bool,
    /// Otherwise it shows only in words, or later.
    pub moves_state: bool,
    /// It is drawn before the turn that uses it.
    pub is_early: bool,
}

impl Lever {
    /// An early draw comes from one place for the first turn, and from another for the rest.
    pub fn serves(&self, step: &Step) -> bool {
        !self.is_early || self.key.is_none_or(|key| step.share(key).is_some())
    }

    pub fn dice(&self) -> &Dice {
        &self.base.plan.at(usize::MAX).dice
    }

    /// `None` if the share lies between two values.
    pub fn value_at(&self, share: f64) -> Option<f64> {
        let next = self.notches.partition_point(|notch| notch.share < share);
        let above = self.notches.get(next).or(self.notches.last())?;
        let below = &self.notches[next.saturating_sub(1)];
        above.value.filter(|_| above.share == share || below.value == above.value)
    }

    pub fn values(&self) -> Vec<f64> {
        let mut values: Vec<f64> = self.notches.iter().filter_map(|notch| notch.value).collect();
        values.sort_by(f64::total_cmp);
        values.dedup_by(|a, b| close(*a, *b));
        values
    }
}

#[derive(Clone, Default)]
pub struct Levers {
    pub all: Vec<Lever>,
    /// For each move, the dice of its plainest turn.
    pub plain: Vec<Option<Dice>>,
    /// For each draw, whether its terms change with the state, and not only with the move and earlier draws.
    follows_state: Vec<bool>,
}

impl Levers {
    pub fn new(model: &Model) -> Self {
        let assigned: Vec<usize> =
            model.entries.iter().flat_map(|entry| entry.statements()).map(|it| it.slot).collect();
        let follows_state = model.draws.iter().map(|draw| draw.odds.slots().iter().any(|slot| assigned.contains(slot)));
        Self { all: Vec::new(), plain: vec![None; model.moves.len().max(1)], follows_state: follows_state.collect() }
    }

    pub fn follows_state(&self, draw: usize) -> bool {
        self.follows_state[draw]
    }

    pub fn of(&self, draw: usize) -> impl Iterator<Item = &Lever> + Clone {
        self.all.iter().filter(move |lever| lever.draw == draw)
    }

    pub fn on(&self, key: DrawKey) -> impl Iterator<Item = &Lever> {
        self.all.iter().filter(move |lever| lever.key == Some(key))
    }

    pub fn exactly(&self, draw: usize, terms: &Terms, chosen: usize) -> impl Iterator<Item = &Lever> + Clone {
        self.of(draw).filter(move |lever| lever.chosen == chosen && lever.terms == *terms)
    }

    pub fn can_vary(&self, draw: usize) -> bool {
        self.of(draw).any(|lever| lever.key.is_some())
    }

    /// Whether a draw of the rule was seen to move the state, so that the rule is not missing.
    pub fn show_an_attempt(&self, model: &Model, rule: usize) -> bool {
        self.all.iter().any(|it| it.moves_state && model.rule_of_draw(it.draw) == rule)
    }

    /// Those found under this move, or failing that under another.
    fn applying(&self, draw: usize, terms: &Terms, chosen: usize) -> impl Iterator<Item = &Lever> + Clone {
        let fitting = self.of(draw).filter(move |lever| self.follows_state[draw] || lever.terms == *terms);
        let has_own = fitting.clone().any(|lever| lever.chosen == chosen);
        fitting.filter(move |lever| !has_own || lever.chosen == chosen)
    }

    /// The values that a draw of the model may have had in a step. NaN stands for any.
    pub fn read(&self, draw: usize, terms: &Terms, chosen: usize, step: &Step) -> Vec<f64> {
        let (mut values, mut is_open, mut is_known) = (Vec::new(), false, false);
        for lever in self.applying(draw, terms, chosen) {
            let value = match lever.key.map(|key| step.share(key)) {
                Some(Some(share)) => lever.value_at(share),
                Some(None) => continue,
                None => lever.notches[0].value,
            };
            is_known |= lever.terms == *terms || lever.key.is_none();
            is_open |= value.is_none();
            values.extend(value.filter(|value| !values.contains(value)));
        }
        if is_open || !is_known {
            terms.add_others(&mut values);
        }
        values
    }

    /// The values that can be had, with the stale draws as `fixed` has them.
    pub fn choices(&self, draw: usize, terms: &Terms, chosen: usize, fixed: &Dice) -> Vec<f64> {
        let applying = self.applying(draw, terms, chosen);
        let levers = applying.clone().filter(|lever| lever.terms == *terms || lever.key.is_none());
        let values_of = |lever: &Lever| match lever.key.and_then(|key| fixed.set.get(&key)) {
            Some(&share) => lever.value_at(share).into_iter().collect(),
            None => lever.values(),
        };
        let mut values: Vec<f64> = levers.flat_map(values_of).collect();
        values.sort_by(f64::total_cmp);
        values.dedup_by(|a, b| close(*a, *b));
        match (values.len(), terms) {
            (0, _) => terms.corners(),
            (count, Terms::Range(..)) if count > MOST_CHOICES => [0, count / 2, count - 1].map(|at| values[at]).into(),
            _ => values,
        }
    }

    /// Dice that give each draw its value, or the nearest that can be had.
    pub fn dice(&self, base: &Dice, chosen: usize, luck: &[(usize, Terms, f64)]) -> Dice {
        let mut dice = base.clone();
        let mut claims: Vec<(&Lever, f64)> = Vec::new();
        for (draw, terms, value) in luck {
            let error = |notch: &Notch| notch.value.map_or(f64::INFINITY, |own| (own - value).abs());
            let least_error = |lever: &Lever| lever.notches.iter().map(error).fold(f64::INFINITY, f64::min);
            let rank = |lever: &&Lever| (lever.terms != *terms, least_error(lever));
            let levers = self.applying(*draw, terms, chosen).filter(|lever| lever.key.is_some());
            let Some(best) =
                levers.clone().min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
            else {
                continue;
            };
            // Its companions stay as they were while it was varied. Copies of it in other places follow it.
            for lever in levers.filter(|lever| lever.key != best.key).chain([best]) {
                let Some(key) = lever.key else { continue };
                let usual = lever.dice().share(key, 0);
                if lever.survey == best.survey && lever.key != best.key {
                    dice.set.insert(key, best.dice().set.get(&key).copied().unwrap_or(usual));
                    continue;
                }
                let upsets = |notch: &Notch| {
                    let same_key = claims.iter().filter(|(other, _)| other.key == lever.key);
                    same_key
                        .filter(|(other, wanted)| other.value_at(notch.share).is_some_and(|it| it != *wanted))
                        .count()
                };
                let is_usual = lever.value_at(usual) == Some(*value);
                let rank = |notch: &&Notch| {
                    let from_an_end = notch.share.min(1.0 - notch.share);
                    (
                        if is_usual { upsets(notch) } else { 0 },
                        error(notch),
                        upsets(notch),
                        notch.share != usual,
                        from_an_end,
                    )
                };
                let notch = lever
                    .notches
                    .iter()
                    .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
                dice.set.extend(notch.map(|notch| (key, notch.share)));
            }
            claims.push((best, *value));
        }
        dice
    }
}
