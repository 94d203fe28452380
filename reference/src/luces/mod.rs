//! Luces del Laboratorio: Lights Out on nine rooms that the player cannot see.

mod rules;

pub use rules::{Board, ROOMS, Room, Rules};
