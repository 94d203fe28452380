use corrige_reference::solver::{Grid, Puzzle};
use serde_json::{Value, json};

use super::judged::Judged;

pub fn render(puzzle: &Puzzle, judged: &Judged, steps: bool) -> String {
    let document = match judged {
        Judged::Solved(solution) => {
            let (presses, count, minimal) = (numbers(&solution.presses), solution.count, solution.minimal);
            let mut document = json!({"solvable": true, "presses": presses, "count": count, "minimal": minimal});
            if steps {
                document["steps"] = puzzle.row_by_row(&solution.presses).map(|board| board.to_string()).collect();
            }
            document
        }
        Judged::OverLimit { best, limit, proven } => json!({
            "solvable": proven.then_some(false),
            "reason": "max_presses",
            "max_presses": limit,
            "presses": numbers(&best.presses),
            "count": best.count,
            "minimal": best.minimal,
        }),
        Judged::Unsolvable(proof) => json!({
            "solvable": false,
            "reason": "invariant",
            "invariant": {"weights": numbers(&proof.weights), "board": proof.on_board, "target": proof.on_target},
        }),
    };
    format!("{document}\n")
}

/// An obstacle is 0: it is never pressed and has no weight.
fn numbers(grid: &Grid) -> Value {
    grid.rows().map(|row| row.iter().map(|cell| cell.unwrap_or(0)).collect::<Value>()).collect()
}
