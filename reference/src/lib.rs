//! Both games, as pure rules and as playable programs, and a Lights Out solver. This crate knows nothing of grading.

pub mod camellos;
pub mod console;
mod invalid;
pub mod luces;
pub mod solver;

pub use invalid::InvalidRules;
