//! Marks for a gradebook: plain CSV, Moodle's worksheet and Canvas's gradebook.

mod assign;
mod canvas;
mod export;
mod matching;
mod moodle;
mod names;
mod notices;
mod plain;
mod roster;
mod sheet;
mod value;

pub(crate) use canvas::is_gradebook;
pub use canvas::{Assignment, canvas};
pub use moodle::moodle;
pub use plain::{Dialect, plain};
pub use roster::Roster;
pub use value::Unit;

pub use self::export::{Export, Options};
