//! A submission without the data files that its programs read.

use std::path::Path;

use jiff::Timestamp;

use crate::model::times::Times;
use crate::model::{Identity, Lang, Language, Note};
use crate::submission::candidate::{Candidate, File};
use crate::submission::current;
use crate::submission::error::Error;
use crate::submission::place::Place;
use crate::submission::request::Request;

#[derive(Debug, Default)]
pub struct Class {
    /// Sorted by id; ids are unique.
    pub submissions: Vec<Submission>,
    /// One line for each path, saying what it was recognised as.
    pub recognised: Vec<String>,
    /// What the instructor should know, such as two pull requests from one student.
    pub notices: Vec<String>,
}

/// It has only the names of its data files, so the mark of a program that needs one waits for a person.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub id: String,
    pub student: Identity,
    /// What was left out and why, such as a file over the size limit.
    pub notes: Vec<Note>,
    /// The student's own files, sorted by path.
    pub files: Vec<File>,
    /// Where the work lies in its repository; none if it came without one.
    pub place: Option<Place>,
    pub times: Times,
}

impl Submission {
    /// The programs in the given languages, the likeliest first.
    pub fn programs(&self, languages: &[Language]) -> Vec<Candidate> {
        self.current().programs(languages)
    }

    /// The time that counts against a deadline, where one is known.
    pub fn handed_in(&self) -> Option<Timestamp> {
        self.current().handed_in()
    }

    /// A note for each file that might have been the program, given that there is none in `languages`.
    pub fn why_no_program(&self, languages: &[Language], lang: Lang) -> Vec<Note> {
        self.current().unread(languages, lang)
    }

    pub(crate) fn current(&self) -> current::Submission {
        let Self { id, student, notes, files, place, times } = self.clone();
        current::Submission { id, student, notes, files, place, times, ..Default::default() }
    }
}

impl From<current::Submission> for Submission {
    fn from(current::Submission { id, student, notes, files, place, times, .. }: current::Submission) -> Self {
        Self { id, student, notes, files, place, times }
    }
}

impl Class {
    pub(crate) fn current(&self) -> current::Class {
        let submissions = self.submissions.iter().map(Submission::current).collect();
        current::Class {
            submissions,
            recognised: self.recognised.clone(),
            notices: self.notices.clone(),
            ..Default::default()
        }
    }
}

/// Finds each student's work under the request's paths.
pub fn collect(request: &Request) -> Result<Class, Error> {
    let current::Class { submissions, recognised, notices, .. } = current::collect(request)?;
    Ok(Class { submissions: submissions.into_iter().map(Submission::from).collect(), recognised, notices })
}

/// The work at `path`: a file, the student's folder, or anywhere in their fork, with uncommitted changes.
pub fn own_work(path: &Path, request: &Request) -> Result<Submission, Error> {
    current::own_work(path, request).map(Submission::from)
}

/// [`own_work`], or the delivery that `path` is.
pub fn work_at(path: &Path, is_named: bool, request: &Request) -> Result<Submission, Error> {
    current::work_at(path, is_named, request).map(Submission::from)
}

/// What `head` adds to `base`. Its id is the student's folder; `place` has every path that it changes.
pub fn pull_request(
    repository: &Path,
    base: &str,
    head: &str,
    server_time: Option<Timestamp>,
    request: &Request,
) -> Result<Submission, Error> {
    current::pull_request(repository, base, head, (server_time, None), request).map(Submission::from)
}
