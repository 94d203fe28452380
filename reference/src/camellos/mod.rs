//! Carrera de camellos: throw a ball at a hole to move a camel down a track.

mod rules;

pub use rules::{Hole, Race, Rules, Stumble, Throw, Winner};
