//! One piece of delivered code.

use regex::Regex;

use crate::model::{Language, Source};
use crate::submission::{Encoding, Repair, RepairKind, names};

/// Each candidate has a copy of its helpers and is compiled and played, so their number is bounded.
pub const MOST_PROGRAMS: usize = 32;

/// The code of one file, or of one Markdown block with every other line blanked.
pub(super) struct Code<'a> {
    pub(super) path: &'a str,
    pub(super) language: Language,
    pub(super) text: String,
    pub(super) encoding: Encoding,
    pub(super) in_document: bool,
}

/// How surely a candidate is the student's program. Only the surest kind that a submission has is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sureness {
    Program,
    /// Found in a document or among build output.
    Stray,
    /// Code that nothing starts, kept so that the compiler can say what it lacks.
    Fragment,
}

pub(super) fn is_document(path: &str) -> bool {
    matches!(names::ending(path).as_str(), "md" | "markdown")
}

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is fixed")
}

impl Code<'_> {
    pub(super) fn sureness(&self, starts: bool) -> Sureness {
        if !starts {
            Sureness::Fragment
        } else if is_document(self.path) || names::is_build_output(self.path) {
            Sureness::Stray
        } else {
            Sureness::Program
        }
    }

    pub(super) fn source(&self) -> Source {
        Source { path: self.path.to_owned(), language: self.language, text: self.text.clone() }
    }

    /// Taking code out of a document gives it a new name too, so `renaming` is then no further repair.
    pub(super) fn repairs(
        &self,
        renaming: Option<RepairKind>,
        encoding_is_rejected: bool,
    ) -> impl Iterator<Item = Repair> {
        let name = if self.in_document { Some(RepairKind::Markdown) } else { renaming };
        let encoding = encoding_is_rejected.then(|| RepairKind::Encoding { encoding: self.encoding.name().to_owned() });
        name.into_iter().chain(encoding).map(|kind| Repair { file: self.path.to_owned(), kind })
    }
}
