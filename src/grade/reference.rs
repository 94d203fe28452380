//! Under rules of an instructor's own, a probe takes points only if the reference game passes it.
//!
//! Other neighbours or limits can spoil a planned game of luces, and that must not look like a student's fault.

use std::collections::BTreeSet;

use super::Grader;
use super::examine::{self, Examined};
use crate::model::{Outcome, Verdict};
use crate::rubric::Probe;
use crate::rubric::current::Rubric;
use crate::runtime::Fault;
use crate::submission::{Candidate, Folder};

/// Finer than this, in percentage points, a tolerance is below what can be measured.
const SAFE_TOLERANCE: f64 = 1.0;

impl Grader {
    pub(super) fn examine(&self, program: &Candidate, folder: &Folder) -> Result<Examined, Fault> {
        let mut examined = examine::candidate(self.context(), program, folder)?;
        let lost = examined
            .outcomes
            .iter_mut()
            .filter(|(_, it)| matches!(it.verdict, Verdict::Partial | Verdict::Fail | Verdict::Absent));
        for (_, outcome) in lost.filter(|(id, _)| self.unproven().contains(*id)) {
            let message = say!(self.lang, "probe-unproven", finding = outcome.message.clone());
            *outcome = Outcome { verdict: Verdict::Unsure, message, ..outcome.clone() };
        }
        Ok(examined)
    }

    /// The checks that the reference game does not pass.
    fn unproven(&self) -> &BTreeSet<String> {
        self.unproven.get_or_init(|| {
            let grader = self.binary.as_deref().filter(|_| has_own_rules(&self.rubric));
            let checks =
                grader.and_then(|grader| self.grade_reference(grader)).into_iter().flat_map(|result| result.checks);
            let is_a_game =
                |id: &str| self.rubric.checks.iter().any(|it| it.id == id && it.probe != Some(Probe::Builds));
            checks
                .filter(|check| check.verdict != Verdict::Pass && is_a_game(&check.id))
                .map(|check| check.id)
                .collect()
        })
    }
}

/// The test suite proves the built-in rules.
fn has_own_rules(rubric: &Rubric) -> bool {
    rubric.luces.as_ref().is_some_and(|game| game.rules != Default::default() || game.tolerance < SAFE_TOLERANCE)
}
