//! What stops a class from being collected.

use std::path::Path;

use crate::model::printable;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// Paths and git's messages may hold a student's text, so the line is made safe here.
    pub(super) fn new(message: impl AsRef<str>) -> Self {
        Self(printable(message.as_ref()).replace('\n', " "))
    }

    pub(super) fn reading(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::new(format!("cannot read {}: {cause}", path.display()))
    }
}
