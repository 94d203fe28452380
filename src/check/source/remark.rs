//! What a rule has to say about the source.

use super::syntax::File;
use crate::model::{Evidence, Note, Outcome, Verdict, printable};

/// The note reaches a person even when the check has no points to leave pending.
pub(super) fn undecided(message: String) -> Outcome {
    let note = Note { message: message.clone(), review: true, ..Note::default() };
    Outcome { notes: vec![note], ..Outcome::new(Verdict::Unsure, message) }
}

/// Something to say about one line.
#[derive(Clone)]
pub(super) struct Remark {
    pub file: String,
    pub line: u32,
    pub message: String,
}

impl Remark {
    pub fn new(file: &File, row: usize, message: String) -> Self {
        Self { file: file.path.clone(), line: row as u32 + 1, message }
    }

    pub fn evidence(self) -> Evidence {
        Evidence::Source { file: self.file, line: self.line, message: self.message }
    }

    pub fn note(self, review: bool) -> Note {
        Note { message: self.message, file: Some(self.file), line: Some(self.line), review, ..Note::default() }
    }
}

/// A student's code, short and safe enough for a sentence.
pub(super) fn excerpt(code: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown: String = code.chars().take(LONGEST).take_while(|&c| c != '\n').collect();
    if shown.len() < code.len() {
        shown.push('…');
    }
    printable(&shown)
}
