//! The final total is the number of valid moves, in every game of a run.

use super::games::{answer_for_another_game, start_another};
use super::lab::{Lab, hints_due, typed, typed_by};
use super::lines;
use super::lines::LAST_TURN;
use super::study::{Study, Walk};
use super::validation::{control_game, is_turned_down};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::messages::tidy;
use crate::play::{Halt, Record, Trail, Turn};
use crate::screen::Slot;

/// Two games that are won in this many moves tell the total from other numbers.
pub const TWO_LENGTHS: [usize; 2] = [4, 7];
/// A counter that is right on fewer moves than this may be some other number.
const FEWEST_COUNTED: usize = 5;

/// Where a game's total is shown.
pub struct Total {
    pub slots: Vec<Slot>,
    /// It is in the closing message, and not only the counter of each move.
    closing: bool,
}

impl Total {
    /// The numbers of the last screen that differ between two games of different lengths.
    pub fn find(lab: &Lab, study: &Study, games: &[Walk]) -> Option<Self> {
        let [first, second, ..] = games else { return None };
        let (short, long) = (first.record.last(), second.record.last());
        let extra_moves = second.record.moves() as f64 - first.record.moves() as f64;
        let unusual = study.unusual_lines(short);
        let mut candidates = Vec::new();
        for number in short.screen.numbers() {
            let closing = unusual.iter().any(|(line, _)| *line == number.line);
            let named = lab.words.turns.found_in(&short.screen.lines()[number.line]);
            let Some(later) = number.slots.iter().find_map(|&slot| long.screen.read(slot)) else { continue };
            let keeps_pace = later - number.value == extra_moves;
            let right = number.value == first.record.moves() as f64;
            if (closing && (keeps_pace || named)) || (keeps_pace && named) {
                candidates.push(((closing && later != number.value, keeps_pace, right, closing), number));
            }
        }
        // A closing total that never moves is still the total, whatever each move's counter says.
        let stuck = |number: &&crate::screen::Number| number.value <= 1.0;
        let frozen = candidates.iter().filter(|(rank, _)| rank.3).map(|(_, number)| *number).find(stuck);
        let (rank, best) = candidates.iter().rev().max_by_key(|(rank, _)| *rank)?;
        let best = frozen.filter(|_| !rank.3).unwrap_or(best);
        Some(Self { slots: best.slots.to_vec(), closing: rank.3 || frozen.is_some() })
    }

    pub fn read(&self, turn: &Turn) -> Option<f64> {
        self.slots.iter().find_map(|&slot| turn.screen.read(slot))
    }

    /// A closing message may change with the result, so the total may stand anywhere in it.
    fn shows(&self, study: &Study, turn: &Turn, moves: usize) -> bool {
        let reworded = self.closing && turn.screen.read(self.slots[0]).is_none();
        self.read(turn) == Some(moves as f64) || (reworded && study.closing_numbers(turn).contains(&(moves as f64)))
    }
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let lang = lab.lang;
    let mut games = study.won_games(lab, &[TWO_LENGTHS[0], TWO_LENGTHS[1], hints_due(lab.rules) + 2])?;
    if games.len() < 2 {
        games = study.won_games(lab, &[2, 3])?;
    }
    let Some(first) = games.first().filter(|_| games.len() >= 2) else { return Ok(never_ends(lab, study)) };
    let total = Total::find(lab, study, &games);
    let wrong = |record: &Record, moves: usize, id: &str| -> Option<Proof> {
        let expected = say!(lang, "attempts-expected", moves = moves);
        let shown = match &total {
            Some(total) if total.shows(study, record.last(), moves) => return None,
            None if games
                .iter()
                .all(|game| study.closing_numbers(game.record.last()).contains(&(game.presses.len() as f64))) =>
            {
                return None;
            }
            total => total.as_ref().and_then(|total| total.read(record.last())),
        };
        Some(match shown.map(tidy) {
            Some(shown) => {
                let (message, seen) =
                    (say!(lang, id, moves = moves, shown = shown.clone()), say!(lang, "attempts-seen", shown = shown));
                let slots = total.as_ref().map_or(&[][..], |total| &total.slots);
                Proof::at_turn(record, record.moves(), message, expected, seen)
                    .about_number(&record.last().screen, slots)
            }
            None => Proof::in_state(record, record.moves(), say!(lang, "attempts-missing"), expected, lang),
        })
    };
    // The line that first sets the total once `typed` lines have been typed.
    let first_set = |record: &Record, typed: usize| {
        let shown = total.as_ref().and_then(|total| lines::shown(&record.last().screen, &total.slots));
        move |trail: &Trail| {
            let (value, line) = shown.as_ref()?;
            trail.first_set(*value, line, typed).or_else(|| trail.origin_of(*value, line))
        }
    };
    if let Some(proof) = games.iter().find_map(|game| wrong(&game.record, game.presses.len(), "attempts-wrong")) {
        return Ok(Ruling::fails(proof));
    }
    // A total that crashes the program is no total, even if each move showed its number.
    if let (Some(_), false) = (first.record.last().broken(), total.as_ref().is_some_and(|total| total.closing)) {
        let expected = say!(lang, "attempts-expected", moves = first.presses.len());
        return Ok(Ruling::fails(Proof::in_state(
            &first.record,
            LAST_TURN,
            say!(lang, "attempts-missing"),
            expected,
            lang,
        )));
    }

    // An input that the program wrongly accepts is charged to `validation`.
    let control = control_game(lab, study)?;
    for input in &lab.game.invalid_inputs {
        if is_turned_down(lab, study, &control, input)? {
            let lines = [vec![input.clone()], typed(&control.presses)].concat();
            let mut dialogue = lab.open_expecting(&control.start.dice, &lines)?;
            for line in &lines {
                dialogue.send(line)?;
            }
            let record = dialogue.finish();
            if let Some(proof) = wrong(&record, control.presses.len(), "attempts-counts-invalid") {
                return Ok(Ruling::fails(proof.found_by(first_set(&record, typed_by(&record, 1)))));
            }
        }
    }
    if let Some(again) = answer_for_another_game(lab, study, first)? {
        let (second, mut dialogue) = (&games[1], lab.open(&first.start.dice)?);
        dialogue.make_moves(&first.presses)?;
        start_another(&mut dialogue, &again, second)?;
        let before = dialogue.moves();
        let ended = dialogue.make_moves(&second.presses)?.is_over();
        // A second game that goes wrong in some other way is charged to `statistics`.
        if ended && dialogue.moves() - before == second.presses.len() {
            let record = dialogue.finish();
            if let Some(proof) = wrong(&record, second.presses.len(), "attempts-second-game") {
                return Ok(Ruling::fails(proof.found_by(first_set(&record, 0))));
            }
        }
    }
    Ok(Ruling::holds(say!(lang, "attempts-pass")))
}

/// No total can be seen. `victory` charges for that, so a counter that is right on every move is enough.
fn never_ends(lab: &Lab, study: &Study) -> Ruling {
    let counts_moves = |walk: &Walk| {
        let turns = &walk.record.turns;
        let named = |slot: &Slot| turns[1].screen.line_of(*slot).is_some_and(|line| lab.words.turns.found_in(line));
        let in_step = |slot: &Slot| (1..turns.len()).all(|at| turns[at].screen.read(*slot) == Some(at as f64));
        turns[1].screen.number_slots().any(|slot| named(&slot) && in_step(&slot))
    };
    match study.walks.iter().find(|walk| walk.record.moves() >= FEWEST_COUNTED) {
        Some(walk) if counts_moves(walk) => Ruling::holds(say!(lab.lang, "attempts-pass-running")),
        walk => {
            let (message, expected) = (say!(lab.lang, "attempts-unreadable"), say!(lab.lang, "victory-expect-end"));
            let record = walk.map_or(&lab.setup.opening, |walk| &walk.record);
            Ruling::undecided(Proof::in_state(record, LAST_TURN, message, expected, lab.lang))
        }
    }
}
