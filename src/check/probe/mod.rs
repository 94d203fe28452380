//! Adaptive experiments: those of luces, with expected values from the reference crate, and the way into the engine.

pub(crate) mod knowledge;
mod luces;
mod reference;

pub(crate) use self::knowledge::Knowledge;
pub(crate) use self::reference::{has_own_rules, reference_game};
pub use crate::released::check::Prober;
