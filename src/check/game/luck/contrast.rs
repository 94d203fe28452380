//! Two plays that differ in one draw.

use crate::check::game::lab::{Orders, Plan};

/// Two plays that differ in one draw of their last step.
#[derive(Clone)]
pub struct Contrast {
    pub plans: [Plan; 2],
    /// A plain turn to go on with.
    pub later: Orders,
    /// The state that differs after them.
    pub changed: u64,
    /// The state that the draw is meant to change: any, if it is not known what the draw is.
    pub concerns: u64,
    pub key: crate::play::DrawKey,
    /// No rule explains what the draw does to the state.
    pub is_stray: bool,
}
