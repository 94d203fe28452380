//! What each oddity costs an account, counted in faults: one wrong number is about 1.

/// A value of the state that no luck explains. It is more than a wrong range, which would explain it.
pub(super) const UNEXPLAINED_STATE: f64 = 1.2;
/// A draw that moves the state and is none of the model's.
pub(super) const STRAY_DRAW: f64 = 2.0;
pub(super) const STRAY_WORDS: f64 = 0.6;
/// A draw of an optional rule that the program lacks.
pub(super) const MISSING_EXTRA: f64 = 1.0;
/// A required draw is more often wrong than missing, and is not likely to be left out for an optional one.
pub(super) const MISSING_DRAW: f64 = 2.5;
/// A second draw of the program for one of the model's.
pub(super) const SECOND_DRAW: f64 = 0.5;
/// A rare optional event in the step that was varied, where it would hide what the required draws do.
pub(super) const BEGINS_RARELY: f64 = 1.2;
/// An unlikely event that no draw decides, and that happens.
pub(super) const ALWAYS_HAPPENS: f64 = 1.1;
/// An effect that goes the other way than the draw's value should send it.
pub(super) const WRONG_WAY: f64 = 0.7;
/// A fit that costs this much has a fault in it.
pub(super) const DOUBTFUL: f64 = 0.5;
/// An account that costs less ends the search.
pub(super) const PERFECT: f64 = 0.05;
/// A play nearer than this to what the model does is explained by it.
pub(super) const EXACT: f64 = 0.2;
/// What is left of an error in a last turn, which may have been cut short.
pub(super) const CUT_SHORT: f64 = 0.04;
/// In percent.
pub(super) const UNLIKELY: f64 = 50.0;
/// A gain smaller than this is rounding.
pub(super) const BETTER: f64 = 1e-6;
/// Only to break ties: a reading that leaves out a draw which came out true.
pub(super) const UNUSED_DRAW: f64 = 1e-3;
/// The most that the size of an error adds to its cost: in a varied play, and in the play that was varied.
pub(super) const LARGE_ERROR: f64 = 0.5;
pub(super) const LARGE_RESIDUE: f64 = 0.01;
/// An error of this size adds half of that.
const MIDDLING_ERROR: f64 = 10.0;

/// From 0 to just under 1.
pub(super) fn largeness(error: f64) -> f64 {
    error / (error + MIDDLING_ERROR)
}
