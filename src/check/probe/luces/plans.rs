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
            let wins = rooms.iter().copied().find(|&room| in_time(fit.wiring.press(board, room)));
            wins.filter(|_| fit.wiring.count(board) > 1)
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

#[cfg(test)]
mod tests {
    use corrige_reference::luces::{ROOMS, Rules};

    use super::super::fit::Grounds;
    use super::super::starts::Survey;
    use super::super::wiring::Wiring;
    use super::*;
    use crate::play::{Dice, LOW};

    /// A right program that can start from these boards, and whose `usable` rooms can be pressed.
    fn program(starts: impl IntoIterator<Item = Board>, usable: impl IntoIterator<Item = Room>) -> (Fit, Bench) {
        let fit = Fit {
            survey: Survey { gauges: Vec::new(), lit_gauge: None, switches: Vec::new() },
            starts: starts.into_iter().map(|board| StartingBoard { dice: Dice::all(LOW), board }).collect(),
            wiring: Wiring::of(&Rules::default()),
            grounds: Grounds::Endings,
        };
        (fit, Bench { usable: usable.into_iter().collect(), gauges: Vec::new() })
    }

    #[test]
    fn a_planned_game_is_won_on_its_last_move_and_never_comes_near_before() {
        let (fit, bench) = program(Board::all(), ROOMS);
        for (moves, variant) in (1..=20).flat_map(|moves| [(moves, 0), (moves, 1)]) {
            let (start, presses) = plan_win(&fit, &bench, moves, variant).unwrap();
            let boards = fit.wiring.boards(start.board, &presses);
            assert_eq!((presses.len(), boards[moves]), (moves, Board::DARK));
            assert!(boards[..moves].iter().all(|board| board.lit() > 1), "{boards:?}");
        }
    }

    #[test]
    fn a_plan_keeps_to_the_starts_and_the_rooms_that_work() {
        let (fit, bench) = program([Board::ALL_LIT], [1, 3, 5, 7, 9]);
        let (_, mut presses) = plan_win(&fit, &bench, 5, 0).unwrap();
        presses.sort_unstable();
        assert_eq!(presses, [1, 3, 5, 7, 9]);
        assert!(plan_win(&fit, &bench, 4, 0).is_none());
        let (fit, bench) = program([Board::ALL_LIT], [1, 3, 7, 9]);
        assert!((1..=9).all(|moves| plan_win(&fit, &bench, moves, 0).is_none()));
    }

    #[test]
    fn one_start_leads_to_every_lit_board_without_a_win_on_the_way() {
        let (fit, bench) = program([Board::ALL_LIT], ROOMS);
        let routes = routes_to_every_board(&fit, &bench);
        assert_eq!(routes.len(), 511);
        for (board, start, presses) in routes {
            let boards = fit.wiring.boards(start.board, &presses);
            assert!(boards.last() == Some(&board) && !boards.contains(&Board::DARK), "{boards:?}");
        }
    }
}
