//! `corrige solve`: the fewest presses for a Lights Out board.

mod json;
mod judged;
mod text;

use std::io::Read;
use std::path::Path;

use corrige_reference::solver::{self, Answer, Grid, Pattern, Puzzle};

use self::judged::Judged;
use super::exit::{Ending, Exit, Refusal, refuse};
use super::terminal;

/// More than the largest board takes, however it is spelt.
const LARGEST_FILE: u64 = 1 << 20;

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("start").required(true).args(["board", "size"]))]
#[command(after_help = "Examples:
  corrige solve 110/011/101
  corrige solve --size 5x5 --steps
  corrige solve '12#/021' --states 3 --pattern 111/101/111")]
pub struct Args {
    /// Rows separated by /, a file with a row to a line, or - for standard input. A cell is a digit, E (1), A (0)
    /// or # (an obstacle)
    board: Option<String>,
    /// Solve an all-lit board of this size
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// The states of a cell; a press adds 1 modulo N
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=100))]
    states: u8,
    /// The 3x3 cells that a press changes
    #[arg(long, value_name = "MASK", default_value = "010/111/010")]
    pattern: Pattern,
    /// The board to reach [default: all 0]
    #[arg(long, value_name = "BOARD")]
    target: Option<String>,
    /// Accept only a solution of at most this many presses
    #[arg(long, value_name = "N")]
    max_presses: Option<u32>,
    /// Show the row-by-row method step by step
    #[arg(long)]
    steps: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: Args) -> Ending {
    let board = match args.size {
        Some((rows, columns)) => Grid::all_lit(rows, columns).map_err(|error| Refusal(format!("--size: {error}")))?,
        None => read_grid("the board", args.board.as_deref().unwrap_or_default())?,
    };
    let target = args.target.as_deref().map(|target| read_grid("the target", target)).transpose()?;
    let puzzle = Puzzle::new(board, args.states, args.pattern, target).map_err(|error| match error {
        solver::Error::State { .. } => Refusal(format!("{error}; change the cell or --states")),
        _ => error.into(),
    })?;
    let judged = match (puzzle.solve(), args.max_presses) {
        (Answer::Solved(best), Some(limit)) if best.count > limit => {
            Judged::OverLimit { proven: best.minimal || puzzle.lower_bound() > limit, best, limit }
        }
        (Answer::Solved(solution), _) => Judged::Solved(solution),
        (Answer::Unsolvable(invariant), _) => Judged::Unsolvable(invariant),
    };
    terminal::print(&match args.format {
        Format::Text => text::render(&puzzle, &judged, args.steps),
        Format::Json => json::render(&puzzle, &judged, args.steps),
    });
    Ok(if matches!(judged, Judged::Solved(_)) { Exit::Done } else { Exit::Failing })
}

fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| match side.trim().parse::<usize>() {
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Some(usize::MAX),
        parsed => parsed.ok().filter(|&side| side > 0),
    };
    side(rows).zip(side(columns)).ok_or_else(|| "write rows and columns from 1 up, such as 5x5".to_owned())
}

fn read_grid(what: &str, argument: &str) -> Result<Grid, Refusal> {
    let path = Path::new(argument);
    let source: std::io::Result<Box<dyn Read>> = match argument.parse() {
        _ if argument == "-" => Ok(Box::new(std::io::stdin())),
        Ok(grid) if !path.is_file() => return Ok(grid),
        // `/` alone is a board with no cells before it is a folder.
        _ if path.exists() && !path.is_dir() => std::fs::File::open(path).map(|file| Box::new(file) as _),
        Err(solver::Error::Cell { .. }) if path.extension().is_some() || path.is_dir() => {
            return refuse(format!("{what}: {argument} is not a file; give a file, or rows such as 110/011/101"));
        }
        parsed => return parsed.map_err(|error| Refusal(format!("{what}: {error}"))),
    };
    let mut bytes = Vec::new();
    let read = source.and_then(|source| source.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| Refusal(format!("cannot read {argument}: {error}")))?;
    let grid = match length as u64 {
        0..=LARGEST_FILE => encoding_rs::UTF_8.decode(&bytes).0.parse(),
        _ => Err(solver::Error::Oversized),
    };
    grid.map_err(|error| Refusal(format!("{what} in {argument}: {error}")))
}
