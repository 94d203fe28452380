//! Carrera de camellos: throw a ball at a hole to move a camel down a track.

mod game;
mod rules;
mod track;

pub use game::play;
pub use rules::{Hole, Race, Rules, Stumble, Throw, Winner};
