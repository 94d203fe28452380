//! What is wrong with a rubric, shown on its own line of its own file.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::model::printable;

/// Why a rubric cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n\n"))]
pub struct Error(pub(super) Vec<Problem>);

impl Error {
    /// At least one.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub message: String,
    pub help: Option<String>,
    /// None when the rubric's file could not be read at all.
    pub location: Option<Box<Location>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The characters to underline.
    pub length: usize,
    /// The whole line.
    pub text: String,
}

impl Problem {
    /// The same picture as an error's, headed "warning".
    pub fn as_warning(&self) -> String {
        self.render(Level::WARNING, "warning")
    }

    fn render(&self, level: Level, heading: &str) -> String {
        let message = printable(&self.message);
        let Some(at) = &self.location else {
            return format!(
                "{heading}: {message}{}",
                self.help.as_ref().map_or(String::new(), |help| format!("; {help}"))
            );
        };
        let offset = |characters| at.text.char_indices().nth(characters).map_or(at.text.len(), |(offset, _)| offset);
        let underline = offset(at.column - 1)..offset(at.column - 1 + at.length.max(1));
        let snippet = Snippet::source(&at.text).line_start(at.line).path(&at.file);
        let mut group = Group::with_title(level.primary_title(message))
            .element(snippet.annotation(AnnotationKind::Primary.span(underline)));
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        Renderer::plain().render(&[group])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(Level::ERROR, "error"))
    }
}
