//! Which of a program's draws decides which of the model's, found by varying one at a time.
//!
//! A `sweep` plays one turn with every share of one draw. `label` says which values of which draw of the model those
//! shares stand for. A `survey` does both for a whole turn, and leaves `levers`, with which any luck can be had.

mod departure;
mod label;
mod levers;
mod measure;
mod survey;
mod sweep;

pub use departure::Departure;
pub use levers::{Lever, Levers};
pub use measure::{Measure, Measured, is_shuffled, measure};
pub use survey::{Footing, Hints, Surveyor};
pub use sweep::hangs;

use super::lab::{Orders, Plan};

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
