//! Why a run cannot start or go on.

use crate::runtime::{Fault, SetupError};
use crate::submission::{self};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the rubric's deadline: {0}")]
    Deadline(#[from] submission::Error),
    #[error(transparent)]
    Reference(Fault),
    #[error("{0}")]
    Overrides(String),
    #[error("{0}")]
    Shards(String),
}
