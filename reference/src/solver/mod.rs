//! Lights Out of any size, with any number of states, any 3x3 pattern, obstacles and a target.
//!
//! ```
//! use corrige_reference::solver::{Answer, Grid, Pattern, Puzzle};
//!
//! let puzzle = Puzzle::new(Grid::all_lit(5, 5)?, 2, Pattern::CROSS, None)?;
//! let Answer::Solved(solution) = puzzle.solve() else { panic!("all-lit boards have a solution") };
//! assert_eq!((solution.count, solution.minimal), (15, true));
//! # Ok::<(), corrige_reference::solver::Error>(())
//! ```

mod fewest;
mod grid;
mod notation;
mod puzzle;
mod system;

pub(crate) use fewest::fewest;
pub use grid::{Grid, LONGEST_SIDE, Pattern};
pub use puzzle::{Answer, Invariant, Puzzle, STATES, Solution};
pub(crate) use system::{Equation, System};

/// Why some text or some options are not a puzzle. Rows and columns are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it has no cells; write rows separated by /, such as 110/011/101")]
    Empty,
    #[error("row {row} has {found} cells but row 1 has {expected}; make all the rows as long")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("it is too large; the most is {LONGEST_SIDE}x{LONGEST_SIDE}")]
    Oversized,
    #[error("row {row}, column {column} is {found:?}; a cell is a digit, E, A or #, and rows are separated by /")]
    Cell { row: usize, column: usize, found: String },
    #[error("a pattern is three rows of three 0s and 1s, such as 010/111/010")]
    Pattern,
    #[error("the number of states must be from {} to {}", STATES.start(), STATES.end())]
    States,
    #[error("row {row}, column {column} of the {grid} is {found}, but {states} states go from 0 to {}", states - 1)]
    State { grid: &'static str, row: usize, column: usize, found: u8, states: u8 },
    #[error("the target is {}x{} but the board is {}x{}; give both one size", target.0, target.1, board.0, board.1)]
    TargetSize { board: (usize, usize), target: (usize, usize) },
    #[error("row {row}, column {column} is an obstacle in the target but not on the board")]
    TargetObstacle { row: usize, column: usize },
}
