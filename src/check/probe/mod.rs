//! Adaptive experiments, one folder for each game. Expected values come from the reference crate.

mod tally;

use super::Context;
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Stage};
use crate::rubric::Probe;

/// Judges one program, keeping what it learns for the next probe.
pub struct Prober<'a> {
    context: Context<'a>,
}

impl<'a> Prober<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context }
    }

    pub fn judge(&mut self, _probe: Probe, _stage: &mut Stage) -> Result<Outcome, Halt> {
        Ok(Outcome::new(Verdict::Unsure, say!(self.context.lang, "grade-no-program")))
    }
}
