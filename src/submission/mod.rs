//! Finds each student's own files in whatever the instructor has, and the programs among them.

mod archive;
mod checkout;
mod class;
mod decode;
mod folder;
mod forks;
pub mod git;
mod intake;
mod layout;
mod names;
mod nesting;
mod own;
mod place;
mod platform;
mod programs;
mod pulls;
mod server;
mod time;
mod unread;

use std::path::{Path, PathBuf};

use jiff::Timestamp;

pub use self::class::collect;
pub use self::decode::{Encoding, Text};
pub use self::own::{own_work, work_at};
pub use self::place::{Place, folder_of};
pub use self::pulls::pull_request;
pub use self::time::parse_time;
use crate::model::{Identity, Lang, Language, Limits, Note, NoteKind, Source, printable};

/// What to collect.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Folders, files, archives or git URLs.
    pub paths: Vec<PathBuf>,
    pub pull_requests: bool,
    /// The repository that the forks came from: a path or a URL.
    pub upstream: Option<PathBuf>,
    /// The JSON that `gh pr list --json` prints.
    pub server_times: Option<PathBuf>,
    /// Take each student's last commit up to this time, where there is one.
    pub as_of: Option<Timestamp>,
    /// The folder under which students hand in, from the rubric's delivery rule.
    pub delivery_folder: Option<String>,
    /// The folder that results are written to, which is never a submission.
    pub output: Option<PathBuf>,
    pub limits: Limits,
    pub lang: Lang,
}

impl Request {
    /// Folders are recognised by the usual name even when the rubric has no rule about it.
    fn under(&self) -> &str {
        self.delivery_folder.as_deref().map_or("entregas", |folder| folder.trim_start_matches("./").trim_matches('/'))
    }

    fn source_bytes(&self) -> u64 {
        self.limits.source_kib.saturating_mul(1024)
    }

    fn archive_bytes(&self) -> u64 {
        self.limits.archive_mib.saturating_mul(1 << 20)
    }
}

#[derive(Debug, Default)]
pub struct Class {
    /// Sorted by id; ids are unique.
    pub submissions: Vec<Submission>,
    /// One line for each path, saying what it was recognised as.
    pub recognised: Vec<String>,
    /// What the instructor should know, such as two pull requests from one student.
    pub notices: Vec<String>,
}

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative to the submission (or its repository), with `/` between folders and composed accents.
    pub path: String,
    /// Kept only for files that hold code.
    pub text: Option<Text>,
}

/// What the input tells of when the work was handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Times {
    /// When the server saw the pull request opened or the work uploaded.
    pub server: Option<Timestamp>,
    /// The commits that changed the student's own files, ancestors first.
    pub commits: Vec<Commit>,
    /// Canvas marked the upload as late.
    pub marked_late: bool,
    /// Some files are not as they were last committed.
    pub uncommitted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commit {
    pub id: String,
    pub time: Timestamp,
    /// The work held more than a README by then.
    pub has_code: bool,
}

impl Times {
    pub fn last_commit(&self) -> Option<&Commit> {
        self.commits.iter().max_by_key(|commit| commit.time)
    }
}

/// One program that a submission holds, ready to compile.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Candidate {
    pub language: Language,
    /// The file with the entry point first.
    pub units: Vec<Unit>,
    /// In Java, the binary name of the class with `main`; in Python, the first unit's name.
    pub entry: String,
    /// What had to be mended before it could run.
    pub repairs: Vec<Repair>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Unit {
    /// The relative path to compile or import it under, such as `Carrera.java` or `util.py`.
    pub name: String,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Repair {
    pub file: String,
    pub kind: RepairKind,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub enum RepairKind {
    /// The file lacks its `.py` or `.java` ending.
    Extension { name: String },
    /// A Java file is not named after its public class.
    ClassName { name: String },
    /// The code was inside Markdown.
    Markdown,
    /// The language's own tools would reject the file's encoding.
    Encoding { encoding: String },
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// Paths and git's messages may hold a student's text, so the line is made safe here.
    fn new(message: impl AsRef<str>) -> Self {
        Self(printable(message.as_ref()).replace('\n', " "))
    }

    fn reading(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::new(format!("cannot read {}: {cause}", path.display()))
    }
}

impl Submission {
    fn named(id: &str) -> Self {
        Self { id: names::clean(id), ..Self::default() }
    }

    /// For work that is filed under its student's name.
    fn of(name: &str) -> Self {
        let mut submission = Self::named(name);
        submission.known_as(name);
        submission
    }

    /// The programs in the given languages, the likeliest first.
    pub fn programs(&self, languages: &[Language]) -> Vec<Candidate> {
        programs::find(&self.files, languages)
    }

    /// The time that counts against a deadline, where one is known.
    pub fn handed_in(&self) -> Option<Timestamp> {
        self.times.server.max(self.times.last_commit().map(|commit| commit.time))
    }

    fn has_code(&self) -> bool {
        self.files.iter().any(|file| file.text.is_some())
    }

    /// Adds a note that sends the submission to a person.
    fn flag(&mut self, message: String) {
        self.notes.push(Note { message: printable(&message), review: true, ..Note::default() });
    }

    /// The same, for something that may be the work itself.
    fn flag_unread(&mut self, message: String) {
        let kind = Some(NoteKind::Unread);
        self.notes.push(Note { message: printable(&message), review: true, kind, ..Note::default() });
    }

    fn remark(&mut self, message: String) {
        self.notes.push(Note { message: printable(&message), ..Note::default() });
    }

    fn known_as(&mut self, name: &str) {
        let name = names::clean(name.trim());
        if !name.is_empty() && !self.student.names.contains(&name) {
            self.student.names.push(name);
        }
    }
}
