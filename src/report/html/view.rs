//! What every page reads.

use std::borrow::Cow;

use super::catalogue::Catalogue;
use crate::model::{CheckInfo, Findings, Results, ResultsFile, Subject, SubmissionResult};
use crate::report::mark;
use crate::report::page_names::page_names;

/// What the report has only while `corrige review` serves it.
#[derive(Default)]
pub struct Live {
    /// Where the results are, for the commands that a page offers.
    pub folder: String,
    /// Counts the changes, so that a page can ask for those that it lacks.
    pub version: u64,
    /// Those given so far, each with what it was for, the latest first.
    pub reasons: Vec<(Subject, String)>,
}

/// The results, as every page and part of a page reads them.
pub struct View<'a> {
    pub(super) t: Catalogue,
    pub file: &'a ResultsFile,
    pub results: &'a Results,
    pub(super) checks: Cow<'a, [CheckInfo]>,
    /// The name of each submission's page in `feedback/`.
    pub feedback_files: Vec<String>,
    pub(super) live: Option<&'a Live>,
}

impl<'a> View<'a> {
    pub fn new(file: &'a ResultsFile, live: Option<&'a Live>) -> Self {
        let results = &file.results;
        let (checks, feedback_files) = (mark::checks(results), page_names(results));
        Self { t: Catalogue(results.language), file, results, checks, feedback_files, live }
    }

    pub(super) fn found(&self, submission: &SubmissionResult) -> Option<&'a Findings> {
        self.file.basis.found.get(&submission.id)
    }

    /// Results of the first release keep too little for a decision to be applied to them.
    pub(super) fn takes_decisions(&self) -> bool {
        self.live.is_some() && !self.file.basis.scoring.is_empty()
    }
}
