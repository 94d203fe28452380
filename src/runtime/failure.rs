//! How a program can fail to build, and how the machinery can fail.

use super::event::Place;

/// Something that this computer lacks, in one line that names the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);

/// A failure of the grader's own machinery. It never costs a student a point.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    pub place: Option<Place>,
    pub message: String,
}

impl From<SetupError> for Fault {
    fn from(error: SetupError) -> Self {
        Self(error.0)
    }
}
