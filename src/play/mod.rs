//! One dialogue with a program.
//!
//! A [`Session`] goes read by read and records a [`Play`]. A [`Dialogue`] goes move by move, answering the
//! questions that are not moves as the program's [`Dialect`] says.

mod answers;
mod chance;
mod dialect;
mod dialogue;
mod dice;
mod halt;
mod reads;
mod session;
mod trail;
mod transcript;

pub use answers::{Answers, Asks};
pub use chance::{Effort, Spread, coarse_shares};
pub use dialect::{Dialect, Role};
pub use dialogue::{Dialogue, Record, State, Turn};
pub(crate) use dice::scattered;
pub use dice::{Dice, DrawKey, HIGH, LOW, MIDDLE, Roll, Roller};
pub use halt::Halt;
pub(crate) use session::BETWEEN_CALLS;
pub use session::{Session, Stage};
pub(crate) use trail::Trail;
pub use transcript::{Drawn, Exchange, Play, describe_end};
pub(crate) use transcript::{KEPT_DRAWS, LONGEST_ERROR, OMITTED};
