//! The public types and functions that have a crate-private successor, as thin adapters.
//!
//! A released struct cannot gain a field, nor an enum a variant. So the crate works on successors with the same names,
//! in each module's `current`, and the old paths re-export what is here. The crate itself does not use them,
//! though a `Grader` keeps the rubric that it lends out.

pub mod check;
pub mod grade;
pub mod report;
pub mod rubric;
pub mod script;
pub mod submission;
