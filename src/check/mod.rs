//! The five kinds of check, and whether the program builds.

pub mod builds;
pub(crate) mod current;
pub mod delivery;
pub(crate) mod game;
pub(crate) mod obstacle;
pub mod probe;
mod proof;
mod ruling;
pub mod script;
pub mod source;

pub use crate::released::check::Context;
