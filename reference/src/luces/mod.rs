//! Luces del Laboratorio: Lights Out on nine rooms that the player cannot see.

mod game;
mod history;
mod rules;

pub use game::{LEVELS, play};
pub use rules::{Board, ROOMS, Room, Rules};
