//! A whole class's fingerprints: how rare each run is, and which files are worth comparing.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use super::fingerprint::Fingerprint;

/// However small the class, this many students sharing a run do not make it common.
const A_FEW: usize = 4;
/// A file is looked up by this many of its rarest shared runs,
const LOOKUPS: usize = 96;
/// each of which votes for this many of the files that come first, and as many just before it,
const VOTES: usize = 4;
/// and it is compared in full with this many.
const CANDIDATES: usize = 8;

const ENOUGH_RUNS: usize = 50;
const ENOUGH_SHARE: f64 = 0.5;

/// The runs of one file that count, sorted by hash, each with its weight.
pub struct Profile(Vec<(u32, u32)>);

pub struct ClassIndex {
    students: usize,
    /// Pairs of a run's hash and a file that has it, sorted.
    index: Vec<(u32, u32)>,
}

impl ClassIndex {
    pub fn new(students: usize, files: &[&Fingerprint]) -> Self {
        let postings =
            files.iter().zip(0..).flat_map(|(print, file)| print.telling.iter().map(move |&run| (run, file)));
        let mut index: Vec<_> = postings.collect();
        index.sort_unstable();
        Self { students, index }
    }

    fn holders(&self, run: u32) -> &[(u32, u32)] {
        let rest = &self.index[self.index.partition_point(|posting| posting.0 < run)..];
        &rest[..rest.partition_point(|posting| posting.0 == run)]
    }

    /// What most of the class has weighs nothing. Of the rest, the rarer weighs more.
    pub fn profile(&self, print: &Fingerprint) -> Profile {
        let weigh = |&run: &u32| {
            let holders = self.holders(run).len();
            let is_common = holders > A_FEW && holders * 2 > self.students;
            (!is_common).then(|| (run, 1 + (self.students / holders.max(2)).max(1).ilog2()))
        };
        Profile(print.telling.iter().filter_map(weigh).collect())
    }

    /// A few earlier files that share the rarest runs of `file`, among those that `is_other` accepts.
    pub fn candidates(&self, file: usize, profile: &Profile, is_other: impl Fn(usize) -> bool) -> Vec<usize> {
        let lists = profile.0.iter().map(|&(run, _)| self.holders(run));
        let mut lists: Vec<_> =
            lists.filter(|list| list.first().is_some_and(|first| (first.1 as usize) < file)).collect();
        lists.sort_by_key(|list| list.len());
        let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
        for list in lists.into_iter().take(LOOKUPS) {
            let earlier = &list[..list.partition_point(|posting| (posting.1 as usize) < file)];
            let (first, rest) = earlier.split_at(earlier.len().min(VOTES));
            for &(_, other) in first.iter().chain(rest.iter().rev().take(VOTES)) {
                *votes.entry(other as usize).or_default() += 1;
            }
        }
        let mut ranked: Vec<_> = votes.into_iter().filter(|&(other, _)| is_other(other)).collect();
        ranked.sort_by_key(|&(_, votes)| Reverse(votes));
        ranked.into_iter().take(CANDIDATES).map(|(other, _)| other).collect()
    }
}

impl Profile {
    /// With nothing discounted for being common.
    pub fn flat(print: &Fingerprint) -> Self {
        Self(print.telling.iter().map(|&run| (run, 1)).collect())
    }

    pub fn has(&self, run: u32) -> bool {
        self.0.binary_search_by_key(&run, |&(run, _)| run).is_ok()
    }

    /// The share of the smaller file that both have, when it is enough to point out.
    pub fn likeness(&self, other: &Self) -> Option<f64> {
        let (mut mine, mut theirs, mut runs, mut shared) = (0, 0, 0, 0);
        while let (Some(a), Some(b)) = (self.0.get(mine), other.0.get(theirs)) {
            let order = a.0.cmp(&b.0);
            if order == Ordering::Equal {
                runs += 1;
                shared += a.1;
            }
            mine += usize::from(order.is_le());
            theirs += usize::from(order.is_ge());
        }
        let weight = |profile: &Self| profile.0.iter().map(|&(_, weight)| weight).sum::<u32>();
        let share = f64::from(shared) / f64::from(weight(self).min(weight(other)).max(1));
        (runs >= ENOUGH_RUNS && share >= ENOUGH_SHARE).then(|| (share * 100.0).floor() / 100.0)
    }
}
