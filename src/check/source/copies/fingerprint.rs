//! A file as the hashes of its overlapping runs of tokens.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::tokens::{Word, tokens};
use crate::model::Source;

/// Tokens in a run: two or three statements.
const RUN: usize = 12;
/// A shape that recurs this often in one file spells out one of the handout's tables, room by room or hole by hole.
const TABLE: usize = 4;
const MOST_RANGES: usize = 24;

#[derive(Clone, Copy)]
struct TokenRun {
    hash: u32,
    first_line: u32,
    last_line: u32,
}

#[derive(Default)]
pub struct Fingerprint {
    /// In source order.
    runs: Vec<TokenRun>,
    /// The hashes of the runs that can tell one author from another, sorted and distinct.
    pub telling: Vec<u32>,
    /// A hash of the whole stream.
    pub whole: u64,
}

impl Fingerprint {
    pub fn of(source: &Source) -> Self {
        let tokens = tokens(source);
        // For each token: its shape, its exact value, and how far back the same name was last used.
        let codes: Vec<(u64, u64, usize)> = (0..tokens.len())
            .map(|at| match tokens[at].word {
                Word::Fixed(text) => (hash((source.language, text)), 0, 0),
                Word::Number(value) => (1, value.to_bits(), 0),
                name => (2, 0, (1..RUN.min(at + 1)).find(|back| tokens[at - back].word == name).unwrap_or(0)),
            })
            .collect();

        let mut runs = Vec::with_capacity(tokens.len());
        let mut shapes = Vec::with_capacity(tokens.len());
        for (codes, tokens) in codes.windows(RUN).zip(tokens.windows(RUN)) {
            let (mut shape, mut exact) = (0, 0);
            for (offset, &(kind, value, back)) in codes.iter().enumerate() {
                shape = mix(shape, kind);
                // Where names recur within the run matters; how they are spelt does not.
                exact = mix(mix(exact, kind ^ value), if back <= offset { back as u64 } else { 0 });
            }
            let hash = (exact >> 32) as u32;
            runs.push(TokenRun { hash, first_line: tokens[0].line, last_line: tokens[RUN - 1].line });
            shapes.push((shape, hash));
        }
        shapes.sort_unstable();
        let rare = shapes.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() < TABLE);
        let mut telling: Vec<_> = rare.flatten().map(|&(_, hash)| hash).collect();
        telling.sort_unstable();
        telling.dedup();
        Self { whole: runs.iter().fold(0, |whole, run| mix(whole, run.hash.into())), runs, telling }
    }

    /// The longest stretches of lines that `other` has too and that hold something for which `counts` is true.
    pub fn lines_shared_with(&self, other: &Self, counts: impl Fn(u32) -> bool) -> Vec<(u32, u32)> {
        let mut theirs: Vec<_> = other.runs.iter().map(|run| run.hash).collect();
        theirs.sort_unstable();
        let mut stretches: Vec<(u32, u32, bool)> = Vec::new();
        let mut previous = 0;
        for (at, run) in self.runs.iter().enumerate().filter(|(_, run)| theirs.binary_search(&run.hash).is_ok()) {
            match stretches.last_mut() {
                Some((_, last, telling)) if at <= previous + RUN || run.first_line <= *last + 1 => {
                    *last = run.last_line.max(*last);
                    *telling = *telling || counts(run.hash);
                }
                _ => stretches.push((run.first_line, run.last_line, counts(run.hash))),
            }
            previous = at;
        }
        let mut ranges: Vec<_> =
            stretches.into_iter().filter(|it| it.2).map(|(first, last, _)| (first, last)).collect();
        ranges.sort_by_key(|&(first, last)| std::cmp::Reverse(last.saturating_sub(first)));
        ranges.truncate(MOST_RANGES);
        ranges.sort_unstable();
        ranges
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn mix(state: u64, value: u64) -> u64 {
    (state.rotate_left(29) ^ value ^ (value >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
