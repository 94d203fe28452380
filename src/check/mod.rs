//! The four kinds of check.

pub mod delivery;
pub mod probe;
pub mod script;
pub mod source;
