use std::ops::RangeInclusive;

use super::{Equation, Error, Grid, Pattern, System, fewest};

pub const STATES: RangeInclusive<u8> = 2..=100;

/// A board to take to a target. A press adds 1, modulo the number of states, to each cell under the pattern.
#[derive(Clone, Debug)]
pub struct Puzzle {
    board: Grid,
    target: Grid,
    states: u8,
    pattern: Pattern,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved(Solution),
    Unsolvable(Invariant),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// How many times to press each cell, in any order.
    pub presses: Grid,
    pub count: u32,
    /// No solution has fewer presses. `false` when there were too many to try.
    pub minimal: bool,
}

/// The proof that there is no solution: a weighted sum of the cells that no press changes, modulo the number of
/// states, and that differs between the board and the target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invariant {
    pub weights: Grid,
    pub on_board: u8,
    pub on_target: u8,
}

impl Puzzle {
    /// With no `target`, every cell must reach 0. What a target has on the board's obstacles is ignored.
    pub fn new(board: Grid, states: u8, pattern: Pattern, target: Option<Grid>) -> Result<Self, Error> {
        if !STATES.contains(&states) {
            return Err(Error::States);
        }
        let target = target.unwrap_or_else(|| board.filled(|_| 0));
        if target.size() != board.size() {
            return Err(Error::TargetSize { board: board.size(), target: target.size() });
        }
        for (index, cells) in board.cells().iter().zip(target.cells()).enumerate() {
            let (row, column) = board.place(index);
            let beyond = |grid, found| Err(Error::State { grid, row, column, found, states });
            match cells {
                (Some(_), None) => return Err(Error::TargetObstacle { row, column }),
                (&Some(found), _) if found >= states => return beyond("board", found),
                (Some(_), &Some(found)) if found >= states => return beyond("target", found),
                _ => {}
            }
        }
        Ok(Self { target: board.filled(|index| target.value(index)), board, states, pattern })
    }

    pub fn board(&self) -> &Grid {
        &self.board
    }

    pub fn target(&self) -> &Grid {
        &self.target
    }

    pub fn states(&self) -> u8 {
        self.states
    }

    pub fn solve(&self) -> Answer {
        let system = self.system(self.pattern.turned(), |cell| self.lacking(cell, self.board.value(cell)));
        let Some((presses, proven)) = fewest(&system) else { return Answer::Unsolvable(self.invariant()) };
        let count = presses.iter().map(|&times| u32::from(times)).sum();
        let minimal = proven || count <= self.lower_bound();
        Answer::Solved(Solution { presses: self.board.filled(|cell| presses[cell]), count, minimal })
    }

    /// No solution is shorter than this, as a press adds only so much to the whole board.
    pub fn lower_bound(&self) -> u32 {
        let lacking: u32 = self.open_cells().map(|cell| u32::from(self.lacking(cell, self.board.value(cell)))).sum();
        lacking.div_ceil(self.pattern.0.iter().map(|&changed| u32::from(changed)).sum::<u32>().max(1))
    }

    /// The board after the presses of the first row, then after those of the second too, and so on.
    /// `presses` has the board's size.
    pub fn row_by_row(&self, presses: &Grid) -> impl Iterator<Item = Grid> {
        let (rows, columns) = self.board.size();
        let mut values = self.values();
        (0..rows).map(move |row| {
            for cell in row * columns..(row + 1) * columns {
                self.press(&mut values, cell, presses.value(cell));
            }
            self.board.filled(|cell| values[cell])
        })
    }

    /// The presses of the method by hand: none in the first row, and then in each row those that set the row
    /// above right. `None` when a press changes anything in the row above but the cell straight over it.
    pub fn chase(&self) -> Option<Grid> {
        (self.pattern.0[..3] == [false, true, false]).then(|| {
            let mut values = self.values();
            self.board.filled(|cell| {
                let above = cell.checked_sub(self.board.size().1);
                let times = above.map_or(0, |above| self.lacking(above, values[above]));
                self.press(&mut values, cell, times);
                times
            })
        })
    }

    fn values(&self) -> Vec<u8> {
        self.board.cells().iter().map(|cell| cell.unwrap_or(0)).collect()
    }

    fn press(&self, values: &mut [u8], cell: usize, times: u8) {
        for changed in self.board.around(cell, self.pattern) {
            values[changed] = (values[changed] + times % self.states) % self.states;
        }
    }

    /// What must be added to a cell that holds `value`.
    fn lacking(&self, cell: usize, value: u8) -> u8 {
        (self.target.value(cell) + self.states - value) % self.states
    }

    fn open_cells(&self) -> impl Iterator<Item = usize> {
        self.board.cells().iter().enumerate().filter_map(|(index, cell)| cell.map(|_| index))
    }

    /// An unknown and an equation for each cell: the unknowns under `pattern` add up to `total(cell)`.
    fn system(&self, pattern: Pattern, total: impl Fn(usize) -> u8) -> System {
        let equation = |cell| Equation { unknowns: self.board.around(cell, pattern).collect(), total: total(cell) };
        System::new(self.states, self.board.cells().iter().map(Option::is_some), self.open_cells().map(equation))
    }

    fn invariant(&self) -> Invariant {
        /// Among this many proofs, the one with the fewest cells is the easiest to follow.
        const COMPARED: usize = 16;
        let weigh = |grid: &Grid, weights: &[(u32, u8)]| {
            let terms = weights.iter().map(|&(cell, weight)| u32::from(weight) * u32::from(grid.value(cell as usize)));
            (terms.sum::<u32>() % u32::from(self.states)) as u8
        };
        let unchanged = self.system(self.pattern, |_| 0);
        let sums = unchanged.freedoms().map(|(freedom, _)| freedom.terms);
        let proofs = sums.filter(|terms| weigh(&self.board, terms) != weigh(&self.target, terms));
        // Modulo any number, a system without a solution has such a sum.
        let terms = proofs.take(COMPARED).min_by_key(Vec::len).unwrap_or_default();
        let mut weights = vec![0; self.board.cells().len()];
        terms.iter().for_each(|&(cell, weight)| weights[cell as usize] = weight);
        Invariant {
            weights: self.board.filled(|cell| weights[cell]),
            on_board: weigh(&self.board, &terms),
            on_target: weigh(&self.target, &terms),
        }
    }
}
