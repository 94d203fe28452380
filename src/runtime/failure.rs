//! What comes of building a program, and how the machinery can fail.

use super::event::Place;
use super::program::Program;

/// Something that this computer lacks, in one line that names the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);

/// A failure of the grader's own machinery. It never costs a student a point.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

#[allow(clippy::large_enum_variant, reason = "one is made for each submission, and taken apart at once")]
pub enum Build {
    Ready(Program),
    /// The compiler's errors, in order.
    Broken(Vec<CompileError>),
}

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
