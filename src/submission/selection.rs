//! Which of a whole course's work is this assignment's.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use jiff::Timestamp;

use super::candidate::File;
use super::current::Submission;
use super::{names, programs};
use crate::model::Language;
use crate::rubric::Recogniser;

/// By default, everything.
#[derive(Default)]
pub struct Selection<'a> {
    pub assignment: Option<(&'a Recogniser, &'a [Language])>,
    /// Any, if empty.
    pub pull_requests: &'a [RangeInclusive<u64>],
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
}

impl Selection<'_> {
    pub(super) fn has_number(&self, submission: &Submission) -> bool {
        let is_listed = |number| self.pull_requests.iter().any(|range| range.contains(&number));
        self.pull_requests.is_empty() || submission.student.pull_request.is_none_or(is_listed)
    }

    /// Work of no known time is never left out.
    pub(super) fn has_time(&self, submission: &Submission) -> bool {
        submission.handed_in().is_none_or(|time| Some(time) >= self.since && self.until.is_none_or(|end| time <= end))
    }
}

impl Submission {
    /// Without the code of other exercises, nor the commits that changed only those. `None` if no file is `wanted`.
    pub fn narrowed(&self, wanted: &Recogniser, languages: &[Language]) -> Option<Self> {
        let fits = |file: &&File| match &file.text {
            Some(text) => wanted.fits(&file.path, &text.content),
            None => may_be_unread_code(&file.path) && wanted.fits(&file.path, ""),
        };
        let fitting: HashSet<&str> = self.files.iter().filter(fits).map(|file| file.path.as_str()).collect();
        if fitting.is_empty() && !self.set_aside.iter().any(|file| fits(&file)) {
            return None;
        }
        let needed = programs::paths_with(&self.files, languages, &|path| fitting.contains(path));
        let is_kept = |path: &str| fitting.contains(path) || needed.contains(path);
        let mut own = Self { is_narrowed: true, set_aside: Vec::new(), ..self.clone() };
        own.files.retain(|file| file.text.is_none() || is_kept(&file.path));
        // A file inside an archive is committed under the archive's path.
        let holds_work = |path: &String| is_kept(path) || fitting.iter().any(|it| names::inside(path, it).is_some());
        own.times.commits.retain(|commit| self.touched.get(&commit.id).is_none_or(|it| it.iter().any(holds_work)));
        Some(own)
    }
}

fn may_be_unread_code(path: &str) -> bool {
    names::language(path).is_some()
        || names::is_notebook(path)
        || names::is_other_archive(path)
        || names::is_other_language(path)
        || ["doc", "docx", "odt", "pdf", "rtf"].contains(&names::ending(path).as_str())
}
