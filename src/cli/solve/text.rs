use std::ops::Range;

use anstyle::{AnsiColor, Style};
use corrige_reference::solver::{Grid, Invariant, Puzzle, Solution};

use super::judged::Judged;
use crate::cli::terminal;

const MARK: Style = AnsiColor::Yellow.on_default().bold();
const GAP: &str = "    ";
/// On a taller board, a step shows only the rows that it can change.
const TALLEST_STEP: usize = 12;

pub fn render(puzzle: &Puzzle, judged: &Judged, steps: bool) -> String {
    let all = 0..puzzle.board().size().0;
    let beside_board = |title, marks| {
        let mut panels = vec![Panel::board("Board", puzzle.board())];
        if puzzle.target().cells().iter().flatten().any(|&value| value != 0) {
            panels.push(Panel::board("Target", puzzle.target()));
        }
        panels.push(Panel::marks(title, marks, puzzle));
        draw(&panels, all.clone())
    };
    let (solution, picture, verdict) = match judged {
        Judged::Solved(solution) => (Some(solution), beside_board("Presses", &solution.presses), solved(solution)),
        Judged::OverLimit { best, limit, proven } => {
            let (limit, count) = (presses(*limit), best.count);
            let verdict = match (proven, best.minimal) {
                (_, true) => format!("No solution within {limit}: the fewest possible is {count}."),
                (true, _) => format!("No solution within {limit}: the fewest found is {count}."),
                _ => format!("Found no solution within {limit}, only one of {count}.\n{UNPROVEN}"),
            };
            (Some(best), beside_board("Presses", &best.presses), verdict)
        }
        Judged::Unsolvable(proof) => (None, beside_board("Proof", &proof.weights), unsolvable(puzzle, proof)),
    };
    let method = if steps { method(puzzle, solution) } else { String::new() };
    format!("{method}{picture}\n{verdict}\n")
}

const UNPROVEN: &str = "It is not proven minimal: this board has too many solutions to try them all.";

fn presses(count: u32) -> String {
    format!("{count} {}", if count == 1 { "press" } else { "presses" })
}

fn solved(solution: &Solution) -> String {
    match solution {
        Solution { count: 0, .. } => "Already solved: 0 presses.".to_owned(),
        Solution { count, minimal: true, .. } => format!("Solved in {}, the fewest possible.", presses(*count)),
        Solution { count, .. } => format!("Solved in {}.\n{UNPROVEN}", presses(*count)),
    }
}

fn unsolvable(puzzle: &Puzzle, proof: &Invariant) -> String {
    let Invariant { on_board, on_target, .. } = *proof;
    let reason = match puzzle.states() {
        2 => {
            let [now, wanted] = [on_board, on_target].map(|sum| if sum == 0 { "even" } else { "odd" });
            format!(
                "Every press changes an even number of the marked cells.\n\
                 So the number of them that are lit stays {now}, and in the target it is {wanted}."
            )
        }
        states => format!(
            "Multiply each cell by its number in the proof and add up, modulo {states}.\n\
             No press changes that sum. It is {on_board} on the board and {on_target} in the target."
        ),
    };
    format!("No solution. {reason}")
}

/// The chase by hand, and then the solution, which differs from it in how it starts.
fn method(puzzle: &Puzzle, solution: Option<&Solution>) -> String {
    let mut text = String::new();
    let chase = puzzle.chase();
    match &chase {
        Some(chase) => {
            text += "Chase the lights down: in each row, press under the cells of the row above that are wrong.\n\n";
            text += &walk(puzzle, chase, 1);
        }
        None => text += "With this pattern, a press cannot mend just the cell above it, so there is no chase.\n\n",
    }
    if let Some(solution) = solution.filter(|solution| chase.as_ref() != Some(&solution.presses)) {
        text += match chase {
            Some(_) => "Now from the start again, with the first presses that make the chase end best.\n\n",
            None => "These are the solution's presses, row by row.\n\n",
        };
        text += &walk(puzzle, &solution.presses, 0);
    }
    text
}

fn walk(puzzle: &Puzzle, presses: &Grid, first_row: usize) -> String {
    let height = presses.size().0;
    let mut before = puzzle.board().clone();
    let mut text = String::new();
    for (row, (pressed, after)) in presses.rows().zip(puzzle.row_by_row(presses)).enumerate().skip(first_row) {
        let pressed = (1..).zip(pressed).filter_map(|(column, times)| match times.unwrap_or(0) {
            0 => None,
            1 => Some(format!("{column}")),
            times => Some(format!("{column} ({times} times)")),
        });
        let pressed: Vec<String> = pressed.collect();
        if pressed.is_empty() {
            text += &format!("Row {}: nothing to press.\n\n", row + 1);
            continue;
        }
        let columns = presses.size().1;
        let these = presses.filled(|cell| if cell / columns == row { presses.cells()[cell].unwrap_or(0) } else { 0 });
        let shown = if height > TALLEST_STEP { row.saturating_sub(1)..height.min(row + 2) } else { 0..height };
        let panels =
            [Panel::board("Before", &before), Panel::marks("Press", &these, puzzle), Panel::board("After", &after)];
        let noun = if pressed.len() == 1 { "column" } else { "columns" };
        text += &format!("Row {}: press {noun} {}.\n{}\n", row + 1, pressed.join(", "), draw(&panels, shown));
        before = after;
    }
    let wrong = before.cells().iter().zip(puzzle.target().cells()).filter(|(cell, wanted)| cell != wanted).count();
    text + &match wrong {
        0 => "That reaches the target.\n\n".to_owned(),
        1 => "That leaves 1 cell wrong.\n\n".to_owned(),
        _ => format!("That leaves {wrong} cells wrong.\n\n"),
    }
}

struct Panel<'a> {
    title: &'static str,
    grid: &'a Grid,
    /// How 0 and 1 are drawn.
    symbols: [&'static str; 2],
}

impl<'a> Panel<'a> {
    fn board(title: &'static str, grid: &'a Grid) -> Self {
        Self { title, grid, symbols: ["0", "1"] }
    }

    fn marks(title: &'static str, grid: &'a Grid, puzzle: &Puzzle) -> Self {
        Self { title, grid, symbols: [".", if puzzle.states() == 2 { "X" } else { "1" }] }
    }

    /// The title and the rows, each with the columns that it takes.
    fn lines(&self, rows: Range<usize>) -> Vec<(String, usize)> {
        let shown = || self.grid.rows().take(rows.end).skip(rows.start);
        let width = if shown().flatten().flatten().any(|&value| value > 9) { 2 } else { 1 };
        let cell = |cell: &Option<u8>| match *cell {
            None => format!("{:>width$}", "#"),
            Some(0) => format!("{:>width$}", self.symbols[0]),
            Some(1) => format!("{MARK}{:>width$}{MARK:#}", self.symbols[1]),
            Some(value) => format!("{MARK}{value:>width$}{MARK:#}"),
        };
        let line = |row: &[_]| (row.iter().map(cell).collect::<Vec<_>>().join(" "), row.len() * (width + 1) - 1);
        std::iter::once((self.title.to_owned(), self.title.len())).chain(shown().map(line)).collect()
    }
}

/// Side by side where they fit, and otherwise one under another.
fn draw(panels: &[Panel], rows: Range<usize>) -> String {
    let panels: Vec<_> = panels.iter().map(|panel| panel.lines(rows.clone())).collect();
    let widest = panels.iter().flatten().map(|&(_, width)| width).max().unwrap_or(0);
    if (widest + GAP.len()) * panels.len() > terminal::width() {
        let stacked = |lines: &Vec<(String, usize)>| lines.iter().map(|(line, _)| format!("{line}\n")).collect();
        return panels.iter().map(stacked).collect::<Vec<String>>().join("\n");
    }
    let across = |index: usize| {
        let padded =
            |lines: &Vec<(String, usize)>| format!("{}{}", lines[index].0, " ".repeat(widest - lines[index].1));
        format!("{}\n", panels.iter().map(padded).collect::<Vec<_>>().join(GAP).trim_end())
    };
    (0..=rows.len()).map(across).collect()
}
