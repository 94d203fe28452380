//! What is decided before a play: for each turn, the move and the share of each draw.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use crate::play::{DrawKey, scattered};

/// The ends of a range. The very ends come up too seldom to be a program's behaviour.
pub const LOWEST: f64 = 1e-7;
pub const HIGHEST: f64 = 1.0 - LOWEST;
/// A site drawn more often than this in one turn is probably drawing until it likes the value.
const PATIENCE: u32 = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dice {
    pub set: BTreeMap<DrawKey, f64>,
    /// For a draw that is not set, by its place in the turn: a copy of some code goes like the original.
    pub in_order: Vec<f64>,
    /// For the rest: one share, or with a seed, shares that look random.
    pub usual: f64,
    pub seed: Option<u64>,
}

impl Dice {
    pub fn all(usual: f64) -> Self {
        Self { usual, ..Self::default() }
    }

    pub fn seeded(seed: u64) -> Self {
        Self { seed: Some(seed), ..Self::default() }
    }

    #[must_use]
    pub fn with(&self, key: DrawKey, share: f64) -> Self {
        let mut dice = self.clone();
        dice.set.insert(key, share);
        dice
    }

    /// `index` counts the draws made earlier in the turn.
    pub fn share(&self, key: DrawKey, index: usize) -> f64 {
        let first_at_site = || self.set.get(&DrawKey { occurrence: 0, ..key });
        match (self.set.get(&key), self.seed) {
            (Some(&share), _) => share,
            (None, Some(seed)) => fastrand::Rng::with_seed(seed << 16 | index as u64).f64(),
            (None, None) if key.occurrence >= PATIENCE => scattered(index),
            (None, None) => *first_at_site().or(self.in_order.get(index)).unwrap_or(&self.usual),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Orders {
    /// An index into the manner's actions.
    pub action: usize,
    pub numbers: Vec<f64>,
    pub dice: Dice,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Plan {
    /// The opening's orders, and then each turn's.
    pub orders: Vec<Orders>,
}

impl Hash for Orders {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Dice { set, in_order, usual, seed } = &self.dice;
        (self.action, seed, set.len(), in_order.len()).hash(state);
        set.keys().for_each(|key| key.hash(state));
        let numbers = self.numbers.iter().chain(set.values()).chain(in_order).chain([usual]);
        numbers.for_each(|number| number.to_bits().hash(state));
    }
}

impl Plan {
    pub fn new(opening: Dice, turns: impl IntoIterator<Item = Orders>) -> Self {
        Self { orders: std::iter::once(Orders { dice: opening, ..Orders::default() }).chain(turns).collect() }
    }

    /// For a program whose turns are not known yet: the whole play is one step.
    pub fn uncut(dice: &Dice) -> Self {
        Self::new(dice.clone(), [])
    }

    pub fn turns(&self) -> usize {
        self.orders.len() - 1
    }

    /// Past the end, the last orders stand.
    pub fn at(&self, step: usize) -> &Orders {
        &self.orders[step.min(self.turns())]
    }

    #[must_use]
    pub fn up_to(&self, step: usize) -> Self {
        Self { orders: (0..=step).map(|step| self.at(step).clone()).collect() }
    }

    /// This plan with other dice for its last step.
    #[must_use]
    pub fn ending_with(&self, dice: Dice) -> Self {
        let mut plan = self.clone();
        plan.orders[self.turns()].dice = dice;
        plan
    }
}
