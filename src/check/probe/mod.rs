//! Adaptive experiments: those of luces, with expected values from the reference crate, and the way into the engine.

mod knowledge;
mod luces;

pub(crate) use self::knowledge::Knowledge;
pub use crate::released::check::Prober;
