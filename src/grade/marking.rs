//! From one student's work to their result.

use super::choice::{self, Tried};
use super::digest::fingerprint;
use super::examine::Examined;
use super::grader::Grader;
use super::overrides::Decisions;
use super::score::Scorer;
use crate::check::delivery;
use crate::model::{
    Basis, Findings, Note, NoteKind, Outcome, Presence, ResultsFile, SubmissionResult, Verdict, printable,
};
use crate::rubric::Probe;
use crate::rubric::current::Check;
use crate::runtime::{Fault, SetupError};
use crate::submission::Candidate;
use crate::submission::current::Submission;

impl Grader {
    /// The results of one submission, for its author. Fails only if this computer lacks the runtime.
    pub(crate) fn grade_one(&self, submission: &Submission) -> Result<ResultsFile, SetupError> {
        let (result, Basis { runtimes, waiting, .. }) = self.mark(submission)?;
        let mut results = self.results(vec![result]);
        results.notices = self.other_versions(&runtimes);
        Ok(ResultsFile { results, basis: Basis { runtimes, waiting, ..Basis::default() } })
    }

    /// A failure of the grader is a result with status `error`.
    pub(crate) fn mark(&self, whole: &Submission) -> Result<(SubmissionResult, Basis), SetupError> {
        let (languages, lang) = (&self.rubric.runtimes, self.lang);
        let wanted = self.recogniser.as_ref().filter(|_| !whole.is_narrowed);
        let narrowed = wanted.and_then(|wanted| whole.narrowed(wanted, languages));
        let is_recognised = wanted.is_none() || narrowed.is_some();
        let submission = narrowed.as_ref().unwrap_or(whole);

        let programs = submission.programs(languages);
        let (mut tried, mut basis) = (Vec::new(), Basis::default());
        for program in programs.iter().take(choice::MOST_TRIED) {
            let version = self.runtimes.version(program.language)?;
            let mut found = self.found(
                submission,
                Some(self.examined(submission, program, &self.runtimes.installed(program.language)?)),
            );
            // With no override, so that one never changes which program it is about.
            let result = self.scorer(Decisions::default()).score(&mut found, SubmissionResult::default());
            tried.push(Tried { program, found, result });
            basis.runtimes.entry(program.language).or_default().insert(version);
        }
        let mut work = Self::unscored(submission, fingerprint(&programs));
        let found = match choice::best(&self.rubric, &self.scoring, tried) {
            Some((best, likeness)) if likeness.is_enough(submission, is_recognised, languages) => {
                let Tried { program, mut found, .. } = best;
                work.sources = program.units.iter().map(|unit| unit.source.clone()).collect();
                found.notes.extend(choice::note(&self.rubric, submission, &programs, program, likeness, lang));
                let unnamed = Note { message: say!(lang, "grade-by-behaviour"), review: true, ..Note::default() };
                found.notes.extend((!is_recognised).then_some(unnamed));
                found
            }
            passed_over => {
                let mut found = self.found(submission, None);
                found.notes.extend(submission.unread(languages, lang));
                found.notes.extend(passed_over.map(|(best, _)| {
                    let file = printable(&best.program.units[0].source.path);
                    let message = match is_recognised {
                        true => say!(lang, "grade-only-a-stub", file = file),
                        false => say!(lang, "grade-other-exercises", count = programs.len(), file = file),
                    };
                    Note { message, review: true, kind: Some(NoteKind::Unread), ..Note::default() }
                }));
                found
            }
        };
        Ok((self.settle(found, work, &mut basis), basis))
    }

    fn examined(&self, submission: &Submission, program: &Candidate, version: &str) -> Result<Examined, Fault> {
        let folder = submission.folder_of(program);
        let examine = || self.examine(program, &folder);
        match &self.cache {
            Some(cache) => cache.get_or_insert(program, &folder, version, examine),
            None => examine(),
        }
    }

    pub(super) fn unscored(submission: &Submission, fingerprint: String) -> SubmissionResult {
        let (id, student, handed_in) = (submission.id.clone(), submission.student.clone(), submission.handed_in());
        SubmissionResult { id, student, handed_in, fingerprint, ..SubmissionResult::default() }
    }

    /// `findings` is `None` for a submission with no program.
    pub(super) fn found(&self, submission: &Submission, examined: Option<Result<Examined, Fault>>) -> Findings {
        let lang = self.lang;
        let failed = |why: &str| Outcome::new(Verdict::Unsure, say!(lang, "grade-our-fault", reason = printable(why)));
        let outcome = |check: &Check| match (&check.delivery, &examined) {
            (Some(rule), _) => delivery::outcome(rule, submission, self.deadline.is_some(), lang),
            (_, Some(Ok(examined))) => examined.outcomes.get(&check.id).cloned().unwrap_or_else(|| failed(&check.id)),
            (_, Some(Err(Fault(reason)))) => failed(reason),
            (_, None) => {
                let verdict = if check.probe == Some(Probe::Builds) { Verdict::Absent } else { Verdict::Skipped };
                Outcome::new(verdict, say!(lang, "grade-no-program"))
            }
        };
        Findings {
            program: match &examined {
                Some(Ok(_)) => Presence::Examined,
                Some(Err(_)) => Presence::Failed,
                None => Presence::Missing,
            },
            outcomes: self.rubric.checks.iter().map(|check| (check.id.clone(), outcome(check))).collect(),
            notes: submission.notes.clone(),
            times: self.deadline.map(|_| submission.times.clone()),
            obstacle: examined.iter().flatten().find_map(|examined| examined.obstacle.clone()),
            pick: submission.pick.clone(),
            ..Findings::default()
        }
    }

    /// Scores with the overrides, and records in `basis` what it would take to score again.
    pub(super) fn settle(&self, mut found: Findings, work: SubmissionResult, basis: &mut Basis) -> SubmissionResult {
        let decisions = self.overrides.for_submission(&work, found.pick.as_ref(), self.deadline, self.lang);
        let result = self.scorer(decisions).score(&mut found, work);
        basis.record(found, &result, &self.scoring);
        result
    }

    fn scorer(&self, decisions: Decisions) -> Scorer<'_> {
        Scorer { scoring: &self.scoring, lang: self.lang, deadline: self.deadline, decisions }
    }
}
