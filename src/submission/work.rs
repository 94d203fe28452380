//! One student's work, and a class of them.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::candidate::{Candidate, File};
use super::decode::{Encoding, Text};
use super::place::Place;
use super::{names, programs};
use crate::model::times::Times;
use crate::model::{Identity, Language, Note, NoteKind, Pick, Source, printable};

#[derive(Debug, Default)]
pub struct Class {
    /// Sorted by id; ids are unique.
    pub submissions: Vec<Submission>,
    /// One line for each path, saying what it was recognised as.
    pub recognised: Vec<String>,
    /// What the instructor should know, such as two pull requests from one student.
    pub notices: Vec<String>,
    /// The ids of the pull requests that hold nothing of the assignment.
    pub other_exercises: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub id: String,
    pub student: Identity,
    /// What was left out and why, such as a file over the size limit.
    pub notes: Vec<Note>,
    /// The student's own files, sorted by path.
    pub files: Vec<File>,
    /// The content of the other files that its programs name, by path.
    pub data: BTreeMap<String, Vec<u8>>,
    /// Where the work lies in its repository; none if it came without one.
    pub place: Option<Place>,
    pub times: Times,
    /// The student's own paths that each commit changed.
    pub touched: BTreeMap<String, Vec<String>>,
    /// Files that came with the work, in a folder that may be a classmate's.
    pub set_aside: Vec<File>,
    /// Other exercises have been taken out of it, or it never had any.
    pub is_narrowed: bool,
    /// Set where time chose this work among the student's.
    pub pick: Option<Pick>,
}

impl Submission {
    pub(super) fn named(id: &str) -> Self {
        Self { id: names::clean(id), ..Self::default() }
    }

    /// For work that is filed under its student's name.
    pub(super) fn of(name: &str) -> Self {
        let mut submission = Self::named(name);
        submission.known_as(name);
        submission
    }

    /// A program that a rubric names, as if a student had handed it in.
    pub fn with_sources(id: &str, sources: &[Source]) -> Self {
        let file = |source: &Source| File {
            path: source.path.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect::<Vec<_>>().join("/"),
            text: Some(Text { content: source.text.clone(), encoding: Encoding::Utf8 }),
        };
        let mut files: Vec<File> = sources.iter().map(file).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { id: id.to_owned(), files, is_narrowed: true, ..Self::default() }
    }

    /// The programs in the given languages, the likeliest first.
    pub fn programs(&self, languages: &[Language]) -> Vec<Candidate> {
        programs::find(&self.files, languages)
    }

    /// The time that counts against a deadline, where one is known.
    pub fn handed_in(&self) -> Option<Timestamp> {
        self.times.handed_in()
    }

    /// The paths of GitHub's configuration that it adds or changes. A workflow can say anything of its own pull request.
    pub fn changed_workflows(&self) -> Vec<String> {
        let changed = self.place.iter().flat_map(|place| &place.changed);
        changed.filter(|path| *path == ".github" || path.starts_with(".github/")).cloned().collect()
    }

    pub(super) fn has_code(&self) -> bool {
        self.files.iter().any(|file| file.text.is_some())
    }

    /// Adds a note that sends the submission to a person.
    pub(super) fn flag(&mut self, message: String) {
        self.notes.push(Note { message: printable(&message), review: true, ..Note::default() });
    }

    /// The same, for something that may be the work itself.
    pub(super) fn flag_unread(&mut self, message: String) {
        let kind = Some(NoteKind::Unread);
        self.notes.push(Note { message: printable(&message), review: true, kind, ..Note::default() });
    }

    pub(super) fn remark(&mut self, message: String) {
        self.notes.push(Note { message: printable(&message), ..Note::default() });
    }

    pub(super) fn known_as(&mut self, name: &str) {
        let name = names::clean(name.trim());
        if !name.is_empty() && !self.student.names.contains(&name) {
            self.student.names.push(name);
        }
    }
}
