//! The screens that are compared with what they should show.

use std::rc::Rc;

use crate::check::game::lab::{Run, Step};

/// More screens than this add nothing.
const MOST_SAMPLES: usize = 160;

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
    pub(super) fn step(&self) -> &Step {
        &self.run.steps[self.at]
    }

    pub fn is_last(&self) -> bool {
        self.step().ending.is_some()
    }

    /// What has not changed need not be shown again, and a game may end without showing its last turn.
    pub(super) fn may_be_left_out(&self) -> bool {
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
                crate::check::game::lab::digest(&it.step().wording()),
            ))
    });
    let stride = samples.len().div_ceil(MOST_SAMPLES).max(1);
    samples.into_iter().enumerate().filter(|(nth, it)| nth % stride == 0 || it.is_last()).map(|(_, it)| it).collect()
}
