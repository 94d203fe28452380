//! The rules of both games as pure models. This crate knows nothing of grading.

pub mod camellos;
pub mod console;
pub mod luces;
