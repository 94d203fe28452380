//! Whether the screen shows what it must: a number, a figure's place, or which of several cases it is.

mod cases;
mod numbers;
mod place;
mod sample;

use std::rc::Rc;

pub use cases::{Confusion, confusion};
pub use numbers::{View, unshown};
pub use place::misplaced;

pub use self::sample::{Sample, varied};
use super::bind::Link;
use super::lab::Run;
/// A figure that is in its place this often follows the state.
const MOSTLY: f64 = 0.9;

/// Whether some number or figure follows a variable, and if so what the program adds to it when it shows it.
pub fn follows<'a>(link: Link, runs: impl Iterator<Item = &'a Rc<Run>>) -> Option<f64> {
    let sample = |run: &'a Rc<Run>, at: usize| {
        let (value, before) = (link.after(&run.steps[at]), link.after(&run.steps[at - 1]));
        Sample { run, at, value, before, also: f64::NAN, others: Vec::new() }
    };
    let samples = varied(runs.flat_map(|run| (1..run.steps.len()).map(move |at| sample(run, at))).collect());
    let by_number = numbers::followed(&samples, &View::all(1, Some(link)));
    by_number.or_else(|| {
        misplaced(&samples).filter(|wrong| (wrong.len() as f64) < (1.0 - MOSTLY) * samples.len() as f64).map(|_| 0.0)
    })
}
