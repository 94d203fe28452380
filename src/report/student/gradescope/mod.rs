//! Gradescope's `results.json`.

pub(crate) mod results;

pub(crate) use self::results::not_graded;
pub use self::results::{Later, document};
pub use crate::released::report::gradescope_failure as failure;
