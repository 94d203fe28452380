//! Deciding draws by where they are made, never by their order.

use std::collections::BTreeMap;

use crate::runtime::{Range, Site};

/// Shares near the ends of a range and in its middle. The very ends are left out, since rounding makes them odd.
pub const LOW: f64 = 0.03;
pub const MIDDLE: f64 = 0.5;
pub const HIGH: f64 = 0.97;

/// A site drawn more often than this in one turn is probably drawing until it likes the value.
const PATIENCE: u32 = 12;

/// A draw's call stack, and how many times that stack has already drawn in this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DrawKey {
    pub site: Site,
    pub occurrence: u32,
}

/// One draw of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub key: DrawKey,
    pub range: Range,
    /// The moves made before it.
    pub turn: usize,
    /// The draws made before it in this turn.
    pub index: usize,
}

pub trait Roller {
    /// The share of its range that a draw gets.
    fn share(&self, roll: &Roll) -> f64;
}

/// The same shares on every turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    /// The shares of the draws that are not set: for those in even places, and in odd places.
    usual: [f64; 2],
    set: BTreeMap<DrawKey, f64>,
    /// The shares of a turn's first draws, where they are not set.
    in_order: Vec<f64>,
}

impl Dice {
    pub fn all(share: f64) -> Self {
        Self::alternating(share, share)
    }

    pub fn alternating(first: f64, second: f64) -> Self {
        Self { usual: [first, second], set: BTreeMap::new(), in_order: Vec::new() }
    }

    #[must_use]
    pub fn with(&self, key: DrawKey, share: f64) -> Self {
        self.with_all([(key, share)])
    }

    #[must_use]
    pub fn with_all(&self, shares: impl IntoIterator<Item = (DrawKey, f64)>) -> Self {
        let mut dice = self.clone();
        dice.set.extend(shares);
        dice
    }

    /// These dice, also giving what they gave `rolls` to a copy of that code elsewhere in the program.
    #[must_use]
    pub fn also_for_copies_of(&self, rolls: &[Roll]) -> Self {
        Self { in_order: rolls.iter().map(|roll| self.share(roll)).collect(), ..self.clone() }
    }

    /// The draws that have a share of their own.
    pub fn settings(&self) -> impl ExactSizeIterator<Item = (DrawKey, f64)> + '_ {
        self.set.iter().map(|(&key, &share)| (key, share))
    }

    /// The same for equal dice and for no others, in a form that can be ordered.
    pub(crate) fn identity(&self) -> Vec<u64> {
        let set = self.settings().flat_map(|(key, share)| [key.site.0, key.occurrence.into(), share.to_bits()]);
        let others = self.usual.iter().chain(&self.in_order).map(|share| share.to_bits());
        [self.set.len() as u64].into_iter().chain(set).chain(others).collect()
    }

    /// These dice with no draw set.
    #[must_use]
    pub fn plain(&self) -> Self {
        Self::alternating(self.usual[0], self.usual[1])
    }
}

impl Roller for Dice {
    fn share(&self, roll: &Roll) -> f64 {
        match self.set.get(&roll.key) {
            Some(&share) => share,
            None if roll.key.occurrence >= PATIENCE => scattered(roll.index),
            None => *self.in_order.get(roll.index).unwrap_or(&self.usual[roll.index % 2]),
        }
    }
}

/// The golden-ratio sequence: evenly spread shares with no short period.
pub fn scattered(nth: usize) -> f64 {
    (nth as f64 * 0.618_033_988_749_895).fract()
}
