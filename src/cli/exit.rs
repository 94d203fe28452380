//! How a command ends.

use std::fmt::Display;

/// The exit codes, which are part of the contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// For `grade`, whatever the marks.
    Done = 0,
    /// `check` or `ci` found required work failing, `rubric test` a wrong verdict, or `solve` an unsolvable board.
    Failing = 1,
    /// Bad arguments, rubric or environment.
    BadInput = 2,
    /// The grader itself failed on some submission.
    GraderFailed = 3,
}

/// Why a command could not do its job: the cause and the fix. It exits with [`Exit::BadInput`].
#[derive(Debug)]
pub struct Refusal(pub String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub type Ending = Result<Exit, Refusal>;

pub fn refuse<T>(reason: impl Display) -> Result<T, Refusal> {
    Err(Refusal(reason.to_string()))
}
