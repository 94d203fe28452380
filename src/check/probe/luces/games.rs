//! Wins games, and plays several in one run.

use super::fit::Bench;
use super::lab::Lab;
use super::plans::plan_win;
use super::study::{Study, Walk};
use crate::play::{Answers, Asks, Dialogue, Dice, Halt, Role, State, Turn};

/// How much longer than asked a won game may be.
const SPARE_MOVES: usize = 8;
/// The plans tried for each length. The first half keep to the rooms that never slipped.
const VARIANTS: usize = 4;

impl Study {
    /// A game that was seen to stop on its last move, of `moves` moves or as few more as the starts allow.
    pub fn won_game(&self, lab: &mut Lab, moves: usize) -> Result<Option<Walk>, Halt> {
        self.won.get_or_try(moves, || self.win(lab, moves))
    }

    fn win(&self, lab: &mut Lab, moves: usize) -> Result<Option<Walk>, Halt> {
        let steady = Bench { usable: self.steady.clone(), gauges: Vec::new() };
        for (moves, variant) in
            (moves..moves + SPARE_MOVES).flat_map(|moves| (0..VARIANTS).map(move |variant| (moves, variant)))
        {
            let Some((start, presses)) =
                plan_win(&self.fit, if variant < VARIANTS / 2 { &steady } else { &self.bench }, moves, variant)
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
pub fn answer_for_another_game(lab: &mut Lab, study: &Study, won: &Walk) -> Result<Option<String>, Halt> {
    study.again.get_or_try((won.start.board, won.presses.clone()), || try_answers(lab, won))
}

fn try_answers(lab: &mut Lab, won: &Walk) -> Result<Option<String>, Halt> {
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
