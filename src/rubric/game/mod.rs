//! The `game` section: as it is `written`, and `compile`d to the `model` that the engine runs.

mod compile;
mod expression;
mod model;
mod names;
mod parse;
mod race;
mod written;

pub use compile::compile;
pub use expression::{Expr, Statement, Watcher};
pub use model::{Case, Derived, Entry, Model, Odds, Phase, Show, Shown};
pub use race::with_race;
pub use written::{Game, Moment, NumberKind};
