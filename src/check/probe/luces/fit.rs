//! Finds the model of a program that explains what it prints.

use std::collections::{BTreeMap, BTreeSet};

use corrige_reference::luces::{Board, ROOMS, Room};

use super::gauge::{Gauge, LitGauge};
use super::lab::Lab;
use super::starts::Survey;
use super::wiring::{Responses, Wiring, index};
use crate::play::{Dice, Halt, Record};
use crate::screen::Screen;

/// Orders in which to press every room, so that no count can pass for the room or the turn.
pub const TOURS: [[Room; 9]; 3] =
    [[1, 2, 3, 4, 5, 6, 7, 8, 9], [6, 1, 8, 3, 7, 2, 9, 5, 4], [9, 4, 2, 7, 1, 8, 5, 3, 6]];
/// A model is tried on one board in this many. A prime keeps the sample from following any room.
const SAMPLE_STEP: usize = 29;
/// It holds if no more walks than this go wrong, and many more go right than wrong.
const MOST_WRONG: usize = 2;
const RIGHT_FOR_EACH_WRONG: usize = 4;
/// The longer games that must end by the rules, where no count can be read.
const SOLUTIONS: usize = 24;

#[derive(Clone, Debug)]
pub struct StartingBoard {
    pub dice: Dice,
    pub board: Board,
}

/// What the model rests on.
#[derive(Clone, Debug)]
pub enum Grounds {
    /// The counts after each move.
    Counts(LitGauge),
    /// The counts are missing or wrong, but the game ends exactly where the rules say.
    Endings,
    /// The counts pile up or come a move late; allowing for that, they follow the rules.
    Drift,
    /// The counts wander outside what is possible, and hide what the presses do.
    Garbled,
    /// Nothing that it prints shows what a press does.
    Nothing,
}

impl Grounds {
    /// Whether the program's own board is known, so that its ending can be judged.
    pub fn shows_the_ending(&self) -> bool {
        matches!(self, Self::Counts(_) | Self::Endings)
    }
}

#[derive(Clone, Debug)]
pub struct Fit {
    pub survey: Survey,
    pub starts: Vec<StartingBoard>,
    pub wiring: Wiring,
    pub grounds: Grounds,
}

/// What is needed before any model is tried.
pub struct Bench {
    /// The rooms that can be pressed without a crash, a hang or a refusal.
    pub usable: Vec<Room>,
    /// The counts shown after a move.
    pub gauges: Vec<Gauge>,
}

impl Bench {
    pub fn tour(&self, nth: usize) -> Vec<Room> {
        TOURS[nth % TOURS.len()].into_iter().filter(|room| self.usable.contains(room)).collect()
    }

    /// Finds the numbers that depend on more than the room pressed or the number of the move.
    pub fn find_gauges(&mut self, lab: &mut Lab, survey: &Survey) -> Result<(), Halt> {
        let base = &lab.setup.dialect.dice;
        let mut plays = Vec::new();
        for nth in 0..2 * TOURS.len() {
            let dice = if nth < TOURS.len() { base.clone() } else { survey.dice(base, |at| at % nth != 1) };
            plays.push((self.tour(nth), lab.play(&dice, &self.tour(nth))?));
        }
        let mut samples: Vec<(usize, Room, &Screen)> = Vec::new();
        for (presses, record) in &plays {
            let turns = record.turns.iter().enumerate().skip(1).filter(|(_, turn)| turn.asks());
            samples.extend(turns.map(|(at, turn)| (at, presses[at - 1], &turn.screen)));
        }
        let screens: Vec<&Screen> = samples.iter().map(|sample| sample.2).collect();
        let varies_within = |values: &[Option<i64>], group: fn(&(usize, Room, &Screen)) -> usize| {
            let mut seen: BTreeMap<usize, BTreeSet<i64>> = BTreeMap::new();
            samples
                .iter()
                .zip(values)
                .for_each(|(sample, value)| seen.entry(group(sample)).or_default().extend(*value));
            seen.values().any(|values| values.len() > 1)
        };
        self.gauges = Gauge::discover(&screens, lab.words, |values| {
            let is_count = values.iter().flatten().collect::<BTreeSet<_>>().len() > 2;
            is_count && varies_within(values, |sample| sample.0) && varies_within(values, |sample| sample.1.into())
        });
        Ok(())
    }
}

/// For a program with a draw for each room. `None` if its counts cannot be had from chosen boards.
pub fn one_draw_a_room(lab: &mut Lab, bench: &Bench, survey: &Survey) -> Result<Option<Fit>, Halt> {
    let base = &lab.setup.dialect.dice;
    // Nearly lit boards, since a faulty program may end early on nearly dark ones.
    let mut plays: BTreeMap<(Room, Option<usize>), Record> = BTreeMap::new();
    let darks = std::iter::once(None).chain((0..9).map(Some));
    let boards: Vec<_> = darks.map(|dark| (dark, survey.dice(base, |at| Some(at) != dark))).collect();
    lab.rehearse(bench.usable.chunks(1).flat_map(|press| boards.iter().map(move |(_, dice)| (dice, press))))?;
    for &room in &bench.usable {
        for &(dark, ref dice) in &boards {
            let record = lab.play(dice, &[room])?;
            if lab.redrew(&record) || !record.turns[0].asks() {
                return Ok(None);
            }
            plays.insert((room, dark), record);
        }
    }
    let reference = Wiring::of(lab.rules);
    let fit = |rooms: [Room; 9], wiring: &Wiring, grounds: Grounds| {
        let start = |board: Board| StartingBoard { dice: survey.dice(base, |at| board.has(rooms[at])), board };
        Fit { survey: survey.clone(), starts: Board::all().map(start).collect(), wiring: wiring.clone(), grounds }
    };
    let mut learnt: Vec<(LitGauge, Wiring, [Room; 9])> = Vec::new();
    for lit_gauge in LitGauge::candidates(&bench.gauges) {
        let count = |press: usize, dark| lit_gauge.lit(&plays.get(&(press as Room + 1, dark))?.turns.get(1)?.screen);
        let responses: Responses = std::array::from_fn(|press| {
            std::array::from_fn(|draw| Some(count(press, Some(draw))? - count(press, None)?))
        });
        let (wiring, rooms) =
            Wiring::from_responses(lab.rules, &responses, &std::array::from_fn(|press| count(press, None)));
        learnt.push((lit_gauge, wiring, rooms));
    }
    learnt.sort_by_key(|(_, wiring, _)| faults(wiring, &reference));

    let mut faulty = None;
    for (lit_gauge, wiring, rooms) in learnt.iter().filter(|(_, wiring, _)| faults(wiring, &reference) <= MOST_FAULTS) {
        let candidate = fit(*rooms, wiring, Grounds::Counts(lit_gauge.clone()));
        if explains(lab, bench, &candidate, |record, at| lit_gauge.lit(&record.turns.get(at)?.screen))? {
            if *wiring == reference {
                return Ok(Some(candidate));
            }
            faulty.get_or_insert(candidate);
        }
    }
    // Wrong counts look like wrong presses. The ending tells them apart.
    let mut orders = vec![TOURS[0], std::array::from_fn(|at| 9 - at as Room)];
    orders.extend(learnt.first().map(|(.., rooms)| *rooms));
    let miscounts = faulty.as_ref().is_some_and(|fit| fit.wiring.effects == reference.effects);
    for &rooms in orders.iter().filter(|_| !miscounts) {
        let candidate = fit(rooms, &reference, Grounds::Endings);
        if ends_by_the_rules(lab, bench, &candidate)? {
            return Ok(Some(candidate));
        }
    }
    if faulty.is_some() {
        return Ok(faulty);
    }
    for (&rooms, lit_gauge) in
        orders.iter().flat_map(|rooms| learnt.iter().map(move |(lit_gauge, ..)| (rooms, lit_gauge)))
    {
        let candidate = fit(rooms, &reference, Grounds::Drift);
        let shown = |record: &Record, at: usize| lit_gauge.gauge.read(&record.turns.get(at)?.screen);
        let piled_up = |record: &Record, at: usize| {
            Some(lit_gauge.counts.count(shown(record, at)? - shown(record, at - 1).filter(|_| at > 1)?))
        };
        let late = |record: &Record, at: usize| Some(lit_gauge.counts.count(shown(record, at + 1)?));
        if explains(lab, bench, &candidate, piled_up)? || explains(lab, bench, &candidate, late)? {
            return Ok(Some(candidate));
        }
    }
    // No simple fault explains it: the walks will show where it leaves the rules.
    Ok(Some(match learnt.first().filter(|(_, wiring, _)| faults(wiring, &reference) <= MOST_FAULTS) {
        Some((lit_gauge, _, rooms)) => fit(*rooms, &reference, Grounds::Counts(lit_gauge.clone())),
        None => fit(orders[0], &reference, Grounds::Nothing),
    }))
}

/// A count that never changes reads as 33 faults, and says nothing about the presses.
const MOST_FAULTS: u32 = 32;

fn faults(wiring: &Wiring, reference: &Wiring) -> u32 {
    let wrong =
        |room: Room| wiring.effects[index(room)].inverts.inverting(reference.effects[index(room)].inverts).lit();
    ROOMS.map(wrong).sum::<u32>() + wiring.weights.iter().filter(|&&weight| weight != 1).count() as u32
}

/// Whether `lit(record, move)` follows the model on a sample of walks. A slip on a board or two is left for the
/// full walk to pin down.
fn explains(
    lab: &mut Lab,
    bench: &Bench,
    fit: &Fit,
    lit: impl Fn(&Record, usize) -> Option<i64>,
) -> Result<bool, Halt> {
    let (mut right, mut wrong) = (0, 0);
    for (nth, start) in fit.starts.iter().rev().step_by(SAMPLE_STEP).filter(|start| start.board.lit() > 1).enumerate() {
        let presses = bench.tour(nth);
        let record = lab.play_once(&start.dice, &presses)?;
        let boards = fit.wiring.boards(start.board, &presses);
        let verdicts: Vec<bool> =
            (1..=record.moves()).filter_map(|at| Some(lit(&record, at)? == fit.wiring.count(boards[at]))).collect();
        if verdicts.contains(&false) {
            wrong += 1;
        } else {
            right += usize::from(!verdicts.is_empty());
        }
        if wrong > MOST_WRONG {
            return Ok(false);
        }
    }
    Ok(right > RIGHT_FOR_EACH_WRONG * wrong.max(1))
}

/// Whether the game ends exactly on the last press of each of a spread of solutions.
fn ends_by_the_rules(lab: &mut Lab, bench: &Bench, fit: &Fit) -> Result<bool, Halt> {
    let singles = bench.usable.iter().map(|&room| vec![room]);
    let longer = (0..SOLUTIONS).map(|nth| bench.tour(nth).into_iter().skip(nth % 4).take(2 + nth % 7).collect());
    for presses in singles.chain(longer).filter(|presses: &Vec<Room>| !presses.is_empty()) {
        let board = presses.iter().fold(Board::DARK, |board, &room| fit.wiring.press(board, room));
        let record = lab.play(&fit.starts[usize::from(board.bits())].dice, &presses)?;
        if record.moves() != presses.len() || !lab.ended(record.last()) {
            return Ok(false);
        }
    }
    Ok(!bench.usable.is_empty())
}
