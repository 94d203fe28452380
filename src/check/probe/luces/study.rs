//! Everything that the level 1 checks share: the model, and walks over every board.

use std::collections::BTreeSet;

use corrige_reference::luces::{Board, ROOMS, Room};

use super::fit::{self, Bench, Fit, Grounds, StartingBoard};
use super::gauge::{LitGauge, ROOM_COUNT};
use super::lab::{Lab, NO_ROOM, REHEARSED};
use super::memo::Memo;
use super::starts::Survey;
use super::wiring::Wiring;
use super::{infer, plans};
use crate::play::{Halt, Record, Turn};
use crate::screen::wording;

/// After this many walks that hang, more would only repeat the finding.
const MOST_BROKEN_WALKS: usize = 12;
/// The slips that are played on to a win, to tell a wrong count from a wrong press.
const SOLVED_SLIPS: usize = 6;
/// The wording of an ordinary move is taken from this many first walks, and from one in every so many.
const WORDING_SAMPLE: usize = 8;
/// A reply that more rooms than this get is the usual one, and no refusal.
const MOST_REFUSED: usize = 2;

#[derive(Clone, Debug)]
pub struct Walk {
    pub start: StartingBoard,
    pub presses: Vec<Room>,
    /// The model's board at each turn.
    pub boards: Vec<Board>,
    pub record: Record,
    /// The first move after which the count is not the model's.
    pub slip: Option<usize>,
}

impl Walk {
    /// The turns at which the model still knows the board.
    pub fn known_turns(&self) -> impl Iterator<Item = (usize, &Turn)> {
        self.record.turns.iter().enumerate().take(self.slip.unwrap_or(usize::MAX))
    }
}

/// Why a room cannot be pressed.
pub enum Unusable {
    Breaks(Record),
    /// It is answered as an invalid input is.
    Refused(Record),
}

pub struct Study {
    pub fit: Fit,
    pub bench: Bench,
    pub unusable: Vec<(Room, Unusable)>,
    /// The rooms whose presses always did what the model says.
    pub steady: Vec<Room>,
    pub walks: Vec<Walk>,
    /// The wording of every line that an ordinary move prints.
    pub ordinary: BTreeSet<String>,
    /// Where the count leaves the model, the board is still right: solving it ends the game.
    pub slips_are_miscounts: bool,
    /// By the least number of moves.
    pub won: Memo<usize, Option<Walk>>,
    /// The answer that starts another game, by the board and the presses of the one that was won.
    pub again: Memo<(Board, Vec<Room>), Option<String>>,
    /// Whether each invalid input is turned down as it should be.
    pub turned_down: Memo<String, bool>,
}

impl Study {
    pub fn make(lab: &mut Lab) -> Result<Self, Halt> {
        let mut survey = Survey::make(lab)?;
        let unusable = unusable_rooms(lab)?;
        let usable = ROOMS.filter(|room| unusable.iter().all(|(other, _)| other != room)).collect();
        let mut bench = Bench { usable, gauges: Vec::new() };
        bench.find_gauges(lab, &survey)?;
        if survey.lit_gauge.is_none() && !bench.gauges.is_empty() {
            survey.drop_idle_switches(lab, &bench.tour(1))?;
        }
        let fit = choose_fit(lab, &bench, &survey)?;
        let mut study = Self {
            fit,
            bench,
            unusable,
            steady: Vec::new(),
            walks: Vec::new(),
            ordinary: BTreeSet::new(),
            slips_are_miscounts: false,
            won: Memo::default(),
            again: Memo::default(),
            turned_down: Memo::default(),
        };
        study.walk_everywhere(lab)?;
        let slipped =
            |room: &Room| study.walks.iter().any(|walk| walk.slip.is_some_and(|at| walk.presses[at - 1] == *room));
        study.steady = study.bench.usable.iter().copied().filter(|room| !slipped(room)).collect();
        if study.count_is_impossible() {
            study.fit.wiring = Wiring::of(lab.rules);
            study.fit.grounds = Grounds::Garbled;
            for walk in &mut study.walks {
                (walk.boards, walk.slip) = (study.fit.wiring.boards(walk.start.board, &walk.presses), None);
            }
        }
        let moves = study
            .walks
            .iter()
            .step_by(WORDING_SAMPLE)
            .chain(study.walks.iter().take(WORDING_SAMPLE))
            .flat_map(|walk| &walk.record.turns[1..]);
        let lines = moves.filter(|turn| !lab.ended(turn) && turn.asks()).flat_map(|turn| turn.screen.lines());
        study.ordinary = lines.map(|line| wording(line)).collect();
        study.slips_are_miscounts = study.is_won_after_slips(lab)?;
        Ok(study)
    }

    pub fn has_slips(&self) -> bool {
        self.walks.iter().any(|walk| walk.slip.is_some())
    }

    /// Goes on from a sample of the slips with a solution of the model's board.
    fn is_won_after_slips(&self, lab: &mut Lab) -> Result<bool, Halt> {
        let slips: Vec<(&Walk, usize)> = self.walks.iter().filter_map(|walk| Some((walk, walk.slip?))).collect();
        let mut is_won = false;
        for &(walk, slip) in slips.iter().step_by(slips.len().div_ceil(SOLVED_SLIPS).max(1)) {
            let Some(solution) = lab.rules.solve(walk.boards[slip]).filter(|solution| !solution.is_empty()) else {
                continue;
            };
            let presses = [&walk.presses[..slip], &solution].concat();
            let record = lab.play(&walk.start.dice, &presses)?;
            if record.moves() < presses.len() || !lab.ended(record.last()) {
                return Ok(false);
            }
            is_won = true;
        }
        Ok(is_won)
    }

    pub fn lit_gauge(&self) -> Option<&LitGauge> {
        if let Grounds::Counts(lit_gauge) = &self.fit.grounds { Some(lit_gauge) } else { None }
    }

    /// Whether some room is left out of every count, so that its state at the start is only a guess.
    pub fn has_unseen_room(&self) -> bool {
        self.fit.wiring.weights.contains(&0) && !self.fit.survey.is_one_draw_a_room()
    }

    /// Whether the count drifts to more rooms than there are, or fewer than none. No fault of inversion does that.
    fn count_is_impossible(&self) -> bool {
        let most: i64 = self.fit.wiring.weights.iter().sum();
        let screens = self.walks.iter().filter(|walk| walk.slip.is_some()).flat_map(|walk| &walk.record.turns[1..]);
        let mut counts = screens.filter(|turn| turn.asks()).filter_map(|turn| self.lit_gauge()?.lit(&turn.screen));
        counts.any(|lit| !(0..=most.max(ROOM_COUNT)).contains(&lit))
    }

    pub fn start_of(&self, board: Board) -> Option<&StartingBoard> {
        self.fit.starts.iter().find(|start| start.board == board)
    }

    /// The lines of a turn that no ordinary move prints.
    pub fn unusual_lines<'a>(&self, turn: &'a Turn) -> Vec<(usize, &'a str)> {
        let lines = turn.screen.lines().iter().map(String::as_str).enumerate();
        lines.filter(|(_, line)| !self.ordinary.contains(&wording(line))).collect()
    }

    pub fn walk(&self, lab: &mut Lab, start: &StartingBoard, presses: &[Room]) -> Result<Walk, Halt> {
        let record = lab.play(&start.dice, presses)?;
        let boards = self.fit.wiring.boards(start.board, presses);
        let slips = |lit_gauge: &LitGauge, at: usize| {
            let expected = self.fit.wiring.count(boards[at]);
            let turn = &record.turns[at];
            // A last screen may go on to another game, or say its count in other words.
            !lab.ended(turn) && lit_gauge.lit_expecting(&turn.screen, expected).is_some_and(|lit| lit != expected)
        };
        let slip = self.lit_gauge().and_then(|lit_gauge| (1..=record.moves()).find(|&at| slips(lit_gauge, at)));
        Ok(Walk { start: start.clone(), presses: presses.to_vec(), boards, record, slip })
    }

    /// The move at `turn` of `walk` as a game's first move, if that shows the same; otherwise the walk as it is.
    pub fn shortest(
        &self,
        lab: &mut Lab,
        walk: &Walk,
        turn: usize,
        shows: impl Fn(&Turn) -> bool,
    ) -> Result<(Walk, usize), Halt> {
        if let Some(start) = turn.checked_sub(1).and_then(|before| self.start_of(walk.boards[before])) {
            let short = self.walk(lab, start, &walk.presses[turn - 1..turn])?;
            if short.record.moves() == 1 && shows(short.record.last()) {
                return Ok((short, 1));
            }
        }
        Ok((walk.clone(), turn))
    }

    /// Makes every press on every lit board that can be reached, in games short enough to meet no limit or hint.
    fn walk_everywhere(&mut self, lab: &mut Lab) -> Result<(), Halt> {
        let mut tour = self.bench.tour(1);
        // One more press shows a last move that has the right count on the wrong rooms.
        tour.extend(self.bench.tour(2).first());
        let starts: Vec<StartingBoard> =
            self.fit.starts.iter().filter(|start| start.board != Board::DARK).cloned().collect();
        let mut tried = vec![Board::DARK; Board::all().count()];
        let mut broken = 0;
        let mut take = |study: &mut Self,
                        lab: &mut Lab,
                        start: &StartingBoard,
                        presses: &[Room],
                        tried: &mut [Board]|
         -> Result<(), Halt> {
            if broken < MOST_BROKEN_WALKS {
                let walk = study.walk(lab, start, presses)?;
                broken += usize::from(
                    walk.record.last().broken().is_some() && walk.boards[walk.record.moves()] != Board::DARK,
                );
                for (board, &room) in walk.boards.iter().zip(presses).take(walk.record.moves()) {
                    let done = &mut tried[usize::from(board.bits())];
                    *done = Board::of(done.rooms().chain([room]));
                }
                study.walks.extend((!lab.redrew(&walk.record)).then_some(walk));
            }
            Ok(())
        };
        // The same tour from every start meets each pair of a board and a press exactly once.
        for starts in starts.chunks(REHEARSED) {
            lab.rehearse(starts.iter().map(|start| (&start.dice, &*tour)))?;
            for start in starts {
                take(self, lab, start, &tour, &mut tried)?;
            }
        }
        if matches!(self.fit.grounds, Grounds::Nothing) {
            return Ok(());
        }
        // Then what the tours missed by winning, or by having few starts.
        for routes in plans::routes_to_every_board(&self.fit, &self.bench).chunks(REHEARSED / 2) {
            let likely: Vec<_> =
                routes.iter().map(|route| (&route.1.dice, self.missed(route, &tour, &tried))).collect();
            lab.rehearse(likely.iter().flat_map(|(dice, games)| games.iter().map(move |game| (*dice, &**game))))?;
            for route in routes {
                for presses in self.missed(route, &tour, &tried) {
                    take(self, lab, &route.1, &presses, &mut tried)?;
                }
            }
        }
        Ok(())
    }

    /// The games that follow `route` and then make a press not yet `tried` there: all from a start, and one otherwise.
    fn missed(&self, route: &(Board, StartingBoard, Vec<Room>), tour: &[Room], tried: &[Board]) -> Vec<Vec<Room>> {
        let &(board, _, ref presses) = route;
        let place = usize::from(board.bits());
        let missed = tour.iter().copied().filter(|&room| !tried[place].has(room));
        let wins = |room: &Room| self.fit.wiring.press(board, *room) == Board::DARK;
        let wanted: BTreeSet<Room> = match presses.is_empty() {
            true => missed.collect(),
            false => missed.clone().find(wins).or(missed.clone().nth(place % ROOMS.count())).into_iter().collect(),
        };
        wanted.into_iter().map(|room| [presses, &[room][..]].concat()).collect()
    }
}

/// The words say which count is the lit one, unless the game is only won the other way round.
fn choose_fit(lab: &mut Lab, bench: &Bench, survey: &Survey) -> Result<Fit, Halt> {
    let flipped = survey.flipped();
    let mut first = None;
    if survey.is_one_draw_a_room() {
        for survey in [survey, &flipped] {
            let Some(fit) = fit::one_draw_a_room(lab, bench, survey)? else { continue };
            if plans::can_be_won(lab, &fit, bench)? {
                return Ok(fit);
            }
            let as_named =
                matches!(&fit.grounds, Grounds::Counts(lit_gauge) if lit_gauge.gauge.name == Some(lit_gauge.counts));
            if first.is_none() || (survey.lit_gauge.is_none() && as_named) {
                first = Some(fit);
            }
        }
    }
    if let Some(fit) = first {
        return Ok(fit);
    }
    let fit = infer::fit(lab, bench, survey)?;
    if survey.lit_gauge.is_none() || plans::can_be_won(lab, &fit, bench)? {
        return Ok(fit);
    }
    let other = infer::fit(lab, bench, &flipped)?;
    Ok(if plans::can_be_won(lab, &other, bench)? { other } else { fit })
}

fn unusable_rooms(lab: &mut Lab) -> Result<Vec<(Room, Unusable)>, Halt> {
    let dice = &lab.setup.dialect.dice;
    let words =
        |record: &Record| -> Vec<String> { record.last().screen.lines().iter().map(|line| wording(line)).collect() };
    let plays = ROOMS.map(|room| Ok((room, lab.play(dice, &[room])?))).collect::<Result<Vec<_>, Halt>>()?;
    let mut unusable = Vec::new();
    for (room, record) in &plays {
        let rare = plays.iter().filter(|(_, other)| words(other) == words(record)).count() <= MOST_REFUSED;
        if record.last().broken().is_some() {
            unusable.push((*room, Unusable::Breaks(record.clone())));
        } else if rare && words(&lab.play(dice, &[NO_ROOM])?) == words(record) {
            unusable.push((*room, Unusable::Refused(record.clone())));
        }
    }
    Ok(unusable)
}
