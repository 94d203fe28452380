//! Which of a program's draws decides which of the model's, found by varying one at a time.
//!
//! A `sweep` plays one turn with every share of one draw. `label` says which values of which draw of the model those
//! shares stand for. A `survey` does both for a whole turn, and leaves `levers`, with which any luck can be had.

mod contrast;
mod departure;
mod label;
mod levers;
mod measure;
mod survey;
mod sweep;

pub use departure::Departure;
pub use levers::{Lever, Levers};
pub use measure::{Measure, Measured, is_shuffled, measure};
pub use survey::{Footing, SurveyOptions, Surveyor};
pub use sweep::hangs;

pub use self::contrast::Contrast;
