//! The successors of the released types with these names.

pub use super::builtin::race;
pub use super::check::{Check, Kind, base_level};
pub use super::document::Rubric;
pub use super::filled::FilledScript;
pub use super::load::{Loaded, inspect, load, load_with};
pub use super::script::{Script, ScriptStep, is_false};
