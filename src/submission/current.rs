//! The successors of the released types and functions with these names.

pub use super::class::{collect, select};
pub use super::own::{own_work, work_at};
pub use super::pulls::pull_request;
pub use super::work::{Class, Submission};
