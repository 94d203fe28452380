//! Plans games on the program's own wiring.

use std::collections::VecDeque;

use corrige_reference::luces::{Board, Room};

use super::fit::{Bench, Fit, StartingBoard};
use super::lab::Lab;
use crate::play::Halt;

/// Keeps the starting boards of two variants far apart.
const STRIDE: usize = 37;
const TRIED_WINS: usize = 3;

/// The shortest way to each lit board from any start.
pub fn routes_to_every_board(fit: &Fit, bench: &Bench) -> Vec<(Board, StartingBoard, Vec<Room>)> {
    let mut reached = [false; 512];
    reached[0] = true;
    let mut queue: VecDeque<_> = fit.starts.iter().map(|start| (start.board, start, Vec::new())).collect();
    let mut routes = Vec::new();
    while let Some((board, start, presses)) = queue.pop_front() {
        if !std::mem::replace(&mut reached[usize::from(board.bits())], true) {
            let onward = |&room: &Room| (fit.wiring.press(board, room), start, [presses.as_slice(), &[room]].concat());
            queue.extend(bench.usable.iter().map(onward));
            routes.push((board, start.clone(), presses));
        }
    }
    routes
}

/// A game that goes dark on move `moves` and keeps clear of nearly dark boards until then. `variant` picks one.
pub fn plan_win(fit: &Fit, bench: &Bench, moves: usize, variant: usize) -> Option<(StartingBoard, Vec<Room>)> {
    // For each number of moves left and each board, a press that still wins in time.
    let mut winning: Vec<Vec<Option<Room>>> = Vec::new();
    for left in 0..moves {
        let mut rooms = bench.tour(variant);
        rooms.rotate_left((left * 2 + variant) % bench.usable.len().max(1));
        let in_time = |board: Board| match winning.last() {
            None => board == Board::DARK,
            Some(next) => next[usize::from(board.bits())].is_some(),
        };
        let press = |board: Board| {
            rooms.iter().copied().find(|&room| fit.wiring.count(board) > 1 && in_time(fit.wiring.press(board, room)))
        };
        winning.push(Board::all().map(press).collect());
    }
    let first = winning.last()?;
    let open: Vec<&StartingBoard> =
        fit.starts.iter().filter(|start| first[usize::from(start.board.bits())].is_some()).collect();
    let start = open.get((open.len() / 3 + variant * STRIDE) % open.len().max(1))?;
    let mut board = start.board;
    let presses = winning.iter().rev().map(|by_board| {
        let room = by_board[usize::from(board.bits())]?;
        board = fit.wiring.press(board, room);
        Some(room)
    });
    Some(((*start).clone(), presses.collect::<Option<_>>()?))
}

pub fn can_be_won(lab: &mut Lab, fit: &Fit, bench: &Bench) -> Result<bool, Halt> {
    for (start, presses) in (1..=9).filter_map(|moves| plan_win(fit, bench, moves, 0)).take(TRIED_WINS) {
        let record = lab.play(&start.dice, &presses)?;
        if record.moves() == presses.len() && !record.last().asks() {
            return Ok(true);
        }
    }
    Ok(false)
}
