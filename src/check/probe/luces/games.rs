//! Plans games on the program's own wiring, and plays several in one run.

use std::collections::VecDeque;

use corrige_reference::luces::{Board, Room};

use super::fit::{Bench, Fit, Start};
use super::lab::Lab;
use super::study::{Study, Walk};
use crate::play::{Answers, Asks, Dialogue, Dice, Halt, Role, State, Turn};

/// The shortest way to each lit board from any start.
pub fn routes_to_every_board(fit: &Fit, bench: &Bench) -> Vec<(Board, Start, Vec<Room>)> {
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
fn plan_win(fit: &Fit, bench: &Bench, moves: usize, variant: usize) -> Option<(Start, Vec<Room>)> {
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
    let open: Vec<&Start> =
        fit.starts.iter().filter(|start| first[usize::from(start.board.bits())].is_some()).collect();
    let start = open.get((open.len() / 3 + variant * 37) % open.len().max(1))?;
    let mut board = start.board;
    let presses = winning.iter().rev().map(|by_board| {
        let room = by_board[usize::from(board.bits())]?;
        board = fit.wiring.press(board, room);
        Some(room)
    });
    Some(((*start).clone(), presses.collect::<Option<_>>()?))
}

pub fn can_be_won(lab: &mut Lab, fit: &Fit, bench: &Bench) -> Result<bool, Halt> {
    for (start, presses) in (1..=9).filter_map(|moves| plan_win(fit, bench, moves, 0)).take(3) {
        let record = lab.play(&start.dice, &presses)?;
        if record.moves() == presses.len() && !record.last().asks() {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Study {
    /// A game that was seen to stop on its last move, of `moves` moves or as few more as the starts allow.
    pub fn won_game(&self, lab: &mut Lab, moves: usize) -> Result<Option<Walk>, Halt> {
        let steady = Bench { usable: self.steady.clone(), gauges: Vec::new() };
        for (moves, variant) in (moves..moves + 8).flat_map(|moves| (0..4).map(move |variant| (moves, variant))) {
            let Some((start, presses)) =
                plan_win(&self.fit, if variant < 2 { &steady } else { &self.bench }, moves, variant)
            else {
                continue;
            };
            let walk = self.walk(lab, &start, &presses)?;
            if walk.record.moves() == moves && (lab.ended(walk.record.last()) || !walk.record.last().asks()) {
                return Ok(Some(walk));
            }
        }
        let seen = self.walks.iter().filter(|walk| walk.record.moves() >= moves && lab.ended(walk.record.last()));
        let shortest = seen.min_by_key(|walk| walk.record.moves());
        Ok(shortest.map(|walk| Walk { presses: walk.presses[..walk.record.moves()].to_vec(), ..walk.clone() }))
    }

    /// Won games of rising lengths, each at least as long as asked. Fewer, if no more can be found.
    pub fn won_games(&self, lab: &mut Lab, lengths: &[usize]) -> Result<Vec<Walk>, Halt> {
        let mut games: Vec<Walk> = Vec::new();
        for &length in lengths {
            let longer = games.last().map_or(0, |last| last.presses.len() + 1);
            games.extend(self.won_game(lab, length.max(longer))?);
        }
        Ok(games)
    }

    /// The numbers that a game's last screen has beyond those of an ordinary move.
    pub fn closing_numbers(&self, turn: &Turn) -> Vec<f64> {
        let closing = self.unusual_lines(turn);
        let numbers =
            turn.screen.numbers().iter().filter(|number| closing.iter().any(|(line, _)| *line == number.line));
        numbers.map(|number| number.value).collect()
    }
}

/// The answer that starts another game after `won`, if there is one.
pub fn answer_for_another_game(lab: &mut Lab, won: &Walk) -> Result<Option<String>, Halt> {
    let State::Question(site) = won.record.last().state else { return Ok(None) };
    let question = Answers::to(won.record.play.last_output(), lab.words);
    let mut answers = [question.yes(), question.no(), question.own_words()].concat();
    if let Some(Role::Opening(answer)) = lab.setup.dialect.role(site) {
        answers.insert(0, answer.clone());
    }
    let draws = !lab.setup.rolls().is_empty();
    let mut second_best = None;
    for answer in answers {
        let mut dialogue = lab.open(&won.start.dice)?;
        dialogue.make_moves(&won.presses)?;
        let turn = dialogue.restart(&answer)?.clone();
        let asks_for_a_room = dialogue.waiting().is_some_and(|site| dialogue.dialect.role(site) == Some(&Role::Move));
        if asks_for_a_room {
            return Ok(Some(answer));
        }
        // A new game that is over at once, or that crashes, was still asked for.
        let won_again = turn.state == State::Question(site) && turn.screen.numbers().len() > 2;
        if second_best.is_none() && (turn.broken().is_some() || (draws && !turn.rolls.is_empty()) || won_again) {
            second_best = Some(answer);
        }
    }
    Ok(second_best)
}

/// The answer that declines another game after `won`: one that neither starts it nor is asked again.
pub fn answer_for_leaving(lab: &mut Lab, won: &Walk) -> Result<String, Halt> {
    let question = Answers::to(won.record.play.last_output(), lab.words);
    let answers = [question.no(), question.yes(), question.own_words()].concat();
    let quit = &lab.words.quit;
    for answer in &answers {
        let mut dialogue = lab.open(&won.start.dice)?;
        let asked = dialogue.make_moves(&won.presses)?.state.clone();
        let state = dialogue.send(answer)?.state.clone();
        let next = dialogue.answers();
        let confirms = dialogue.waiting().is_some() && next.confirms_leaving();
        let asked_again = state == asked || (dialogue.waiting().is_some() && next.asks() == Asks::YesOrNo && !confirms);
        // A menu after the answer may be the next game's, or the program's own with a way out.
        let next_game = matches!(state, State::Question(_)) && next.option(quit).is_none() && !confirms;
        if state != State::Asking && !asked_again && !next_game {
            return Ok(answer.clone());
        }
    }
    Ok(answers.into_iter().next().unwrap_or_default())
}

/// Starts another game on the board of `game`.
pub fn start_another(dialogue: &mut Dialogue<Dice>, again: &str, game: &Walk) -> Result<(), Halt> {
    dialogue.roller = game.start.dice.also_for_copies_of(&game.record.turns[0].rolls);
    dialogue.restart(again).map(drop)
}
