//! Finds each student's own files in whatever the instructor has, and the programs among them.

use std::path::PathBuf;

use jiff::Timestamp;

use crate::model::{Identity, Lang, Language, Limits, Note, Source};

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

#[derive(Debug)]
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

pub fn collect(_request: &Request) -> Result<Class, Error> {
    Err(Error("no inputs yet".into()))
}

impl Submission {
    /// The programs in the given languages, the likeliest first.
    pub fn programs(&self, _languages: &[Language]) -> Vec<Candidate> {
        Vec::new()
    }

    /// The time that counts against a deadline, where one is known.
    pub fn handed_in(&self) -> Option<Timestamp> {
        None
    }
}
