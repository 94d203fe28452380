//! Rules about names, places and times.

pub(crate) mod deadline;
pub(crate) mod rules;

pub(crate) use self::deadline::rejection_if_late;
pub(crate) use self::rules::{outcome, with_lateness};
pub use crate::released::check::{judge_delivery as judge, lateness};
