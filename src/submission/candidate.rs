//! A submission's files, and the programs among them.

use super::decode::Text;
use crate::model::{Language, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative to the submission (or its repository), with `/` between folders and composed accents.
    pub path: String,
    /// Kept only for files that hold code.
    pub text: Option<Text>,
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
    /// The code was inside Markdown or a notebook.
    Markdown,
    /// The language's own tools would reject the file's encoding.
    Encoding { encoding: String },
}
