//! The numbers that a player may type.

/// The valid values of one typed number, as the game begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Valid {
    pub least: f64,
    /// Low, so that a stock which it is taken from lasts some turns.
    pub usual: f64,
    pub greatest: f64,
}

/// The usual value lies one part in this many of the way up.
const USUAL_PART: f64 = 5.0;

impl Valid {
    pub fn between(least: f64, greatest: f64) -> Self {
        Self { least, usual: (least + (greatest - least) / USUAL_PART).ceil().min(greatest), greatest }
    }
}
