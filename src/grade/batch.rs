//! Grades a class in parallel.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::digest;
use super::error::Error;
use super::grader::Grader;
use super::rescore::notices_again;
use super::shard::ShardSpec;
use crate::check::source::copies;
use crate::model::{Basis, ResultsFile, SubmissionResult};
use crate::runtime::{Fault, SetupError};
use crate::submission::current::{Class, Submission};

/// Syntax trees and regular expressions of any allowed size fit in this.
pub const STACK_BYTES: usize = 32 << 20;

impl Grader {
    /// Grades the class, or one shard of it. `done` hears of each result as it comes, from any thread.
    pub(crate) fn grade_each(
        &self,
        class: &Class,
        shard: Option<ShardSpec>,
        jobs: NonZeroUsize,
        done: &(dyn Fn(&SubmissionResult) + Sync),
    ) -> Result<ResultsFile, Error> {
        let fingerprint = |submission: &Submission| digest::fingerprint(&submission.programs(&self.rubric.runtimes));
        let members = class.submissions.iter().map(|it| (it.id.as_str(), it.pick.as_ref()));
        let unknown_ids = self.overrides.check_against_class(members, &|at| fingerprint(&class.submissions[at]))?;
        let chosen = class.submissions.iter().enumerate().filter(|(at, _)| shard.is_none_or(|shard| shard.holds(*at)));
        let chosen: Vec<&Submission> = chosen.map(|(_, submission)| submission).collect();
        let (graded, basis) = self.grade_all(&chosen, jobs, done)?;
        let mut results = self.results(graded);
        results.shard = shard.map(|shard| {
            let work: Vec<_> = class.submissions.iter().map(|it| (&it.id, fingerprint(it), it.handed_in())).collect();
            shard.of(&(work, self.overrides.digest()))
        });
        results.copies = copies(&results.submissions, &self.rubric.sample_sources);
        let untimed =
            class.submissions.iter().filter(|it| it.handed_in().is_none() && it.student.canvas_id.is_none()).count();
        let untimed =
            (self.deadline.is_some() && untimed > 0).then(|| say!(self.lang, "grade-untimed", count = untimed));
        results.notices = class.notices.iter().cloned().chain(untimed).collect();
        results.notices.extend(self.other_versions(&basis.runtimes));
        let mut file = ResultsFile { results, basis: Basis { unknown_ids, scoring: self.scoring.clone(), ..basis } };
        notices_again(&mut file, |_| {});
        super::rescore::dismiss_copies(&mut file, &self.overrides);
        Ok(file)
    }

    /// A bug of ours in finding or scoring one submission's programs must not take the batch down.
    fn grade_guarded(&self, submission: &Submission) -> Result<(SubmissionResult, Basis), SetupError> {
        catch_unwind(AssertUnwindSafe(|| self.mark(submission))).unwrap_or_else(|_| {
            let fault = Fault("an internal error in corrige".into());
            let (found, mut basis) = (self.found(submission, Some(Err(fault))), Basis::default());
            Ok((self.settle(found, Self::unscored(submission, String::new()), &mut basis), basis))
        })
    }

    pub(crate) fn grade_all(
        &self,
        submissions: &[&Submission],
        jobs: NonZeroUsize,
        done: &(dyn Fn(&SubmissionResult) + Sync),
    ) -> Result<(Vec<SubmissionResult>, Basis), SetupError> {
        let next = AtomicUsize::new(0);
        let work = || -> Result<Vec<(SubmissionResult, Basis)>, SetupError> {
            let mut graded = Vec::new();
            while let Some(submission) = submissions.get(next.fetch_add(1, Ordering::Relaxed)) {
                let result =
                    self.grade_guarded(submission).inspect_err(|_| next.store(submissions.len(), Ordering::Relaxed))?;
                done(&result.0);
                graded.push(result);
            }
            Ok(graded)
        };
        let graded = std::thread::scope(|scope| {
            let start = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
            let workers: Vec<_> = (0..jobs.get().min(submissions.len())).filter_map(start).collect();
            let join = |worker: std::thread::ScopedJoinHandle<_>| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            // Whatever is left if no thread could be started is graded here.
            workers.into_iter().map(join).chain(std::iter::once_with(work)).collect::<Result<Vec<_>, _>>()
        })?;
        let (mut results, mut whole) = (Vec::new(), Basis::default());
        for (result, basis) in graded.into_iter().flatten() {
            results.push(result);
            whole.absorb(basis);
        }
        results.sort_by(|a, b| a.id.cmp(&b.id));
        Ok((results, whole))
    }
}
