//! Running a game's model: `simulate` plays one turn of it, as a `variant` changes it. No program is involved.

mod simulate;
mod terms;
mod typed;
mod variant;

pub use simulate::{ENDING, Given, Met, Readings, Simulated, Simulator, bit, has, has_draws_of_its_own};
pub use terms::{Terms, close};
pub use typed::Valid;
pub use variant::{Fix, Variant};

#[cfg(test)]
pub mod tests;
