//! What a program makes of a draw.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::runtime::{Range, Site};

/// A share of 1 would fall outside the range.
pub const HIGHEST_SHARE: f64 = 1.0 - 1e-12;

/// A draw at share `s` becomes `floor(start + s * size)`. A program that rounds starts at a half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UsedRange {
    pub start: f64,
    pub size: f64,
}

impl UsedRange {
    pub fn over(range: &RangeInclusive<i64>) -> Self {
        Self::between(*range.start() as f64, *range.end() as f64)
    }

    pub fn between(low: f64, high: f64) -> Self {
        Self { start: low, size: high - low + 1.0 }
    }

    /// The draw used as it comes.
    pub fn literal(drawn: Range) -> Option<Self> {
        let Range::Integers { low, count } = drawn else { return None };
        Some(Self { start: low as f64, size: count as f64 })
    }

    /// Until more is known, its lowest outcome stands for the lowest wanted. `None` if it is too far from their size.
    pub fn assumed(drawn: Range, wanted: &RangeInclusive<i64>) -> Option<Self> {
        let wanted = Self::over(wanted);
        let size = Self::literal(drawn).unwrap_or(wanted).size;
        (size * 2.0 > wanted.size && size <= wanted.size * 2.0).then_some(Self { size, ..wanted })
    }

    pub fn values(self) -> RangeInclusive<i64> {
        self.start.floor() as i64..=(self.start + self.size - 0.25).floor() as i64
    }

    /// The share that gives `value`, or the nearest value that there is.
    pub fn share_for(self, value: i64) -> f64 {
        ((value as f64 + 0.5 - self.start) / self.size).clamp(0.0, HIGHEST_SHARE)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Belief {
    pub used: UsedRange,
    pub ground: Ground,
}

/// Why a range is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Only its size is known, if the draw is of whole numbers.
    Assumed,
    /// Something in the program has that range, but it may go on to become another.
    Likely,
    /// The program was seen to act on it.
    Proven,
}

#[derive(Clone, Default)]
pub struct UsedRanges {
    /// By the draw's site and the ends of the range that a script wants of it.
    known: BTreeMap<(Site, i64, i64), Belief>,
    /// Draws that look like the script's and serve something else.
    pub idle: BTreeSet<Site>,
}

impl UsedRanges {
    pub fn get(&self, site: Site, wanted: &RangeInclusive<i64>) -> Option<Belief> {
        self.known.get(&(site, *wanted.start(), *wanted.end())).copied()
    }

    pub fn set(&mut self, site: Site, wanted: &RangeInclusive<i64>, belief: Belief) {
        self.known.insert((site, *wanted.start(), *wanted.end()), belief);
    }
}
