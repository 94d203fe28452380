//! Grading the reference game. Under rules of an instructor's own, a probe takes points only if that game passes it.

use std::collections::BTreeSet;
use std::path::Path;

use super::examine::{self, Circumstances, Examined};
use super::grader::Grader;
use crate::check::probe;
use crate::model::{Basis, Outcome, Status, SubmissionResult, Verdict};
use crate::rubric::Probe;
use crate::runtime::{Build, Fault};
use crate::submission::current::Submission;
use crate::submission::{Candidate, Folder};

impl Grader {
    /// Plays the reference game, through the `corrige` binary at `grader`. Only the checks that play are in the
    /// result. `None` for a rubric with no built-in game.
    pub fn grade_reference(&self, grader: &Path) -> Option<SubmissionResult> {
        let game = probe::reference_game(&self.rubric)?;
        let build = || self.runtimes.reference(grader, game.clone()).map(Build::Ready);
        let examined = examine::program(self.context(), &Circumstances::default(), &build);
        let submission = Submission { id: "reference".into(), ..Submission::default() };
        let (found, work) = (self.found(&submission, Some(examined)), Self::unscored(&submission, String::new()));
        let mut result = self.settle(found, work, &mut Basis::default());
        let plays = |id: &str| {
            self.rubric.checks.iter().any(|check| check.id == id && (check.probe.is_some() || check.uses_game()))
        };
        result.checks.retain(|check| plays(&check.id));
        result.max = result.checks.iter().map(|check| check.max).sum();
        result.score = result.checks.iter().map(|check| check.points).sum();
        result.highest = result.score;
        result.rejections.clear();
        result.status = if result.status == Status::Error { Status::Error } else { Status::Graded };
        Some(result)
    }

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
            let grader = self.binary.as_deref().filter(|_| probe::has_own_rules(&self.rubric));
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
