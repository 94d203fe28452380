//! Whether the screen shows what it must: a number, a figure's place, or which of several cases it is.

mod cases;
mod numbers;
mod place;

use std::rc::Rc;

pub use cases::{Confusion, confusion};
pub use numbers::{View, unshown};
pub use place::misplaced;

use super::bind::Link;
use super::lab::{Run, Step};

/// More screens than this add nothing.
const MOST_SAMPLES: usize = 160;
/// A figure that is in its place this often follows the state.
const MOSTLY: f64 = 0.9;

/// One screen, and the value that it should show.
#[derive(Clone)]
pub struct Sample<'a> {
    pub run: &'a Rc<Run>,
    pub at: usize,
    pub value: f64,
    /// Its value before the step, for a program that shows the state and then moves. NaN if that need not be shown.
    pub before: f64,
    /// Another value that will do.
    pub also: f64,
    /// The rest of the state, which may be drawn over it.
    pub others: Vec<f64>,
}

impl Sample<'_> {
    fn step(&self) -> &Step {
        &self.run.steps[self.at]
    }

    pub fn is_last(&self) -> bool {
        self.step().ending.is_some()
    }

    /// What has not changed need not be shown again, and a game may end without showing its last turn.
    fn may_be_left_out(&self) -> bool {
        self.is_last() || self.value == self.before
    }
}

/// The shortest plays first, and no two alike.
pub fn varied(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_by_key(|sample| sample.at);
    let mut met = std::collections::HashSet::new();
    samples.retain(|it| {
        !it.value.is_nan()
            && met.insert((
                it.value.to_bits(),
                it.before.to_bits(),
                it.is_last(),
                super::lab::digest(&it.step().wording()),
            ))
    });
    let stride = samples.len().div_ceil(MOST_SAMPLES).max(1);
    samples.into_iter().enumerate().filter(|(nth, it)| nth % stride == 0 || it.is_last()).map(|(_, it)| it).collect()
}

/// Whether some number or figure follows a variable, and if so what the program adds to it when it shows it.
pub fn follows<'a>(link: Link, runs: impl Iterator<Item = &'a Rc<Run>>) -> Option<f64> {
    let sample = |run: &'a Rc<Run>, at: usize| {
        let (value, before) = (link.after(&run.steps[at]), link.after(&run.steps[at - 1]));
        Sample { run, at, value, before, also: f64::NAN, others: Vec::new() }
    };
    let samples = varied(runs.flat_map(|run| (1..run.steps.len()).map(move |at| sample(run, at))).collect());
    let by_number = numbers::followed(&samples, &View::all(1, Some(link)));
    by_number.or_else(|| {
        misplaced(&samples).filter(|wrong| (wrong.len() as f64) < (1.0 - MOSTLY) * samples.len() as f64).map(|_| 0.0)
    })
}
