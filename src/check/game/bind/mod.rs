//! Matches the model's state to the program's variables, and its moves to the program's menus.

mod confirm;
mod explore;
mod likeness;
mod links;
mod moves;
mod search;

pub use confirm::confirm;
pub use explore::{
    Exploration, STEADY_TURNS, explore, explore_rare_luck, least_numbers, telling_numbers, typed_numbers,
};
pub use moves::match_moves;
pub use search::{RatedLinks, candidates, with_habits};

pub use self::links::{Binding, Bindings, Link, Warrant};
