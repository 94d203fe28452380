//! What `corrige solve` found.

use corrige_reference::solver::{self, Solution};

/// The answer, held against `--max-presses`.
pub(super) enum Judged {
    Solved(Solution),
    /// The best solution found is over the limit. `proven` says that every other one is too.
    OverLimit {
        best: Solution,
        limit: u32,
        proven: bool,
    },
    Unsolvable(solver::Invariant),
}
