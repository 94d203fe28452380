//! Level 4: the program presses 1 to 9 over and over, until the board is dark or it gives up.

use std::collections::{BTreeMap, BTreeSet};

use corrige_reference::luces::{Board, Room};

use super::fit::StartingBoard;
use super::lab::Lab;
use super::lines::LAST_TURN;
use super::modes::{menu, without_menu};
use super::study::Study;
use super::wiring::Wiring;
use super::{lines, optional};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::play::{Answers, Asks, Halt, Record, Role, State, Trail};
use crate::rubric::Probe;
use crate::runtime::Site;
use crate::screen::{Screen, wording};

const OPTION: &str = "4";
/// The questions that are answered on the way through a demonstration.
const MOST_PAUSES: usize = 100;
/// With more numbers than this on the screen, the demonstration has begun.
const NUMBERS_OF_A_MENU: usize = 20;
/// How many numbers may come before the first move.
const NUMBERS_BEFORE: usize = 12;
/// A higher limit is not played to.
const LONGEST: u32 = 500;
/// Two rounds of the nine rooms bring every board back.
const CYCLE: usize = 18;
/// One press of each room. Longer demonstrations tell their own board.
const ROUND: usize = 9;
/// One board is solved in the first round, and one in the second.
const SOLVED_IN: [usize; 2] = [4, 13];
/// Fewer numbers that count up are no moves at all.
const FEWEST_MOVES: usize = 3;
/// These many show a demonstration that the menu does not name.
const CONVINCING_MOVES: usize = 6;

/// One demonstration, cut into its moves.
struct Demo {
    record: Record,
    screen: Screen,
    /// Which of the screen's numbers is the room of each move.
    moves: Vec<usize>,
}

fn presses() -> impl Iterator<Item = Room> {
    (1..=9).cycle()
}

/// The move on which a demonstration darkens `board`, if it does.
fn solved_at(wiring: &Wiring, board: Board, limit: usize) -> Option<usize> {
    wiring.boards(board, &presses().take(limit).collect::<Vec<_>>()).iter().position(|&board| wiring.count(board) == 0)
}

impl Demo {
    fn run(lab: &mut Lab, menu: Site, start: &StartingBoard) -> Result<Self, Halt> {
        let dialect = lab.setup.dialect.with(menu, Role::Opening(OPTION.into()));
        let dice = start.dice.also_for_copies_of(lab.setup.rolls());
        let mut dialogue = lab.open_in(&dialect, &dice)?;
        // It may ask how to start, or wait between moves.
        for _ in 0..MOST_PAUSES {
            let Some(site) = dialogue.waiting().filter(|&site| dialect.role(site).is_none()) else { break };
            let answers = dialogue.answers();
            let begun = dialogue.turn().screen.numbers().len() > NUMBERS_OF_A_MENU;
            if answers.asks() == Asks::YesOrNo || (begun && dialogue.turn().state == State::Question(site)) {
                break;
            }
            dialogue.send("1")?;
        }
        let record = dialogue.finish();
        let after_menu = record.play.exchanges.iter().skip_while(|exchange| exchange.read != Some(menu)).skip(1);
        // The menu may come back, and its options count 1, 2, 3 too.
        let asked = record.play.exchanges.iter().find(|exchange| exchange.read == Some(menu));
        let is_menu = |line: &&str| asked.is_some_and(|asked| asked.output.lines().any(|other| other == *line));
        let lines = after_menu.flat_map(|exchange| exchange.output.lines()).filter(|line| !is_menu(line));
        let screen = Screen::new(lines.collect::<Vec<_>>().join("\n"));
        // The rooms are the numbers in one place of their line, or after one word, that go 1, 2, 3...
        let mut columns: BTreeMap<_, Vec<(f64, usize)>> = BTreeMap::new();
        for (at, number) in screen.numbers().iter().enumerate() {
            let nth = screen.numbers()[..at].iter().rev().take_while(|other| other.line == number.line).count();
            for key in [(Some(nth), wording(screen.around(number).0)), (None, screen.word_before(number).to_owned())] {
                columns.entry(key).or_default().push((number.value, at));
            }
        }
        let in_order = |column: &Vec<(f64, usize)>| -> Vec<usize> {
            let rooms = column.iter().zip(presses()).take_while(|((value, _), room)| *value == f64::from(*room));
            rooms.map(|((_, at), _)| *at).collect()
        };
        // With no words at all, they are every second, third or fourth number.
        let numbers = || screen.numbers().iter().enumerate().map(|(at, number)| (number.value, at));
        let strides = (2..=4)
            .flat_map(|stride| (0..NUMBERS_BEFORE).map(move |first| numbers().skip(first).step_by(stride).collect()));
        let strides: Vec<Vec<(f64, usize)>> = strides.collect();
        let moves = strides.iter().chain(columns.values()).map(in_order).max_by_key(Vec::len).unwrap_or_default();
        Ok(Self { record, screen, moves })
    }

    /// Whether the lit count of each move stands beside it, for a game from `board`.
    fn shows_counts(&self, wiring: &Wiring, board: Board) -> bool {
        let boards = wiring.boards(board, &presses().take(self.moves.len()).collect::<Vec<_>>());
        let has = |from: usize, to: usize, count: i64| {
            count == 0 || self.screen.numbers()[from..to].iter().any(|number| number.value == count as f64)
        };
        let next = |at: usize| self.moves.get(at + 1).copied().unwrap_or(self.screen.numbers().len());
        let after_previous = |at: usize| at.checked_sub(1).map_or(0, |at| self.moves[at] + 1);
        let counts = || boards[1..].iter().map(|&board| wiring.count(board)).enumerate();
        // The move on which it gives up may go without its count.
        counts().all(|(at, count)| has(self.moves[at] + 1, next(at), count) || at + 1 == self.moves.len() && at > ROUND)
            || counts().all(|(at, count)| has(after_previous(at), self.moves[at], count))
    }

    fn closing_words(&self) -> BTreeSet<String> {
        let last_move = self.moves.last().map_or(0, |&at| self.screen.numbers()[at].line);
        self.screen.lines().iter().skip(last_move).map(|line| wording(line)).collect()
    }
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let (lang, limit) = (lab.lang, lab.rules.demo_limit.min(LONGEST) as usize);
    let Some(menu) = menu(lab)? else { return Ok(without_menu(lab, Probe::Demo, say!(lang, "demo-absent"))) };
    let asking = lab.setup.opening.play.exchanges.iter().find(|exchange| exchange.read == Some(menu));
    let offered =
        Answers::to(asking.map_or("", |exchange| &exchange.output), lab.words).option(&lab.words.demo).is_some();
    // The demonstration may have presses of its own, right where the game's are wrong.
    let wirings = [study.fit.wiring.clone(), Wiring::of(lab.rules)];
    let lit_starts = || study.fit.starts.iter().filter(|start| start.board.lit() > 1);
    let never_near_dark = |start: &&StartingBoard| {
        wirings.iter().all(|it| {
            it.boards(start.board, &presses().take(CYCLE).collect::<Vec<_>>()).iter().all(|&board| it.count(board) > 1)
        })
    };
    let hopeless = lit_starts().find(never_near_dark).or(study.fit.starts.first());
    let solvable = |moves: usize| lit_starts().find(|start| solved_at(&wirings[0], start.board, limit) == Some(moves));

    let mut endings: [Option<Demo>; 2] = [None, None];
    for start in [hopeless, solvable(SOLVED_IN[0]), solvable(SOLVED_IN[1])].into_iter().flatten() {
        let demo = Demo::run(lab, menu, start)?;
        let proof = |message: String, expected: String| {
            Proof::in_state(&demo.record, LAST_TURN, message, expected, lang).found_by(Trail::busiest_loop)
        };
        let fail = |message, expected| Ok(Ruling::fails(proof(message, expected)));
        let played_by_hand = demo.record.last().asks() && demo.moves.len() < FEWEST_MOVES;
        if !offered && (demo.moves.len() < CONVINCING_MOVES && endings.iter().all(Option::is_none) || played_by_hand) {
            return Ok(optional::unmet(
                lab,
                Probe::Demo,
                proof(say!(lang, "demo-absent"), say!(lang, "demo-expect-moves")),
            ));
        }
        if demo.record.last().broken().is_some() {
            return fail(say!(lang, "demo-breaks"), say!(lang, "demo-expect-stop", limit = limit));
        }
        let fits =
            |board: Board| wirings.iter().find(|wiring| demo.shows_counts(wiring, board)).map(|wiring| (wiring, board));
        // It may start from a board of its own, whatever the draws.
        let other_board = || Board::all().filter(|_| demo.moves.len() > ROUND).find_map(fits);
        let own_end = |(wiring, board): &(&Wiring, Board)| solved_at(wiring, *board, limit) == Some(demo.moves.len());
        let short_own_board =
            || Board::all().filter_map(fits).find(own_end).filter(|_| demo.moves.len() >= FEWEST_MOVES);
        let Some((wiring, board)) =
            fits(start.board).filter(|_| !demo.moves.is_empty()).or_else(other_board).or_else(short_own_board)
        else {
            let is_stuck = matches!(demo.record.last().state, State::Question(site) if site != menu)
                && Answers::to(demo.record.play.last_output(), lab.words).asks() != Asks::YesOrNo;
            if demo.moves.is_empty() && is_stuck {
                return Ok(Ruling::undecided(proof(
                    say!(lang, "modes-unreached", option = OPTION),
                    say!(lang, "demo-expect-moves"),
                )));
            }
            // With no draw to choose it by, its board may have been dark.
            if (demo.moves.is_empty() && lab.setup.rolls().is_empty())
                || study.lit_gauge().is_none()
                || study.has_slips()
            {
                return Ok(Ruling::undecided(proof(say!(lang, "demo-unreadable"), say!(lang, "demo-expect-moves"))));
            }
            return fail(say!(lang, "demo-wrong-moves"), say!(lang, "demo-expect-moves"));
        };
        let (moves, solved) = (demo.moves.len(), solved_at(wiring, board, limit));
        let expected = match solved {
            Some(at) if at != moves => say!(lang, "demo-expect-solved", moves = at),
            None if !(limit..=limit + 1).contains(&moves) => say!(lang, "demo-expect-stop", limit = limit),
            _ => {
                endings[usize::from(solved.is_some())] = Some(demo);
                continue;
            }
        };
        let seen = say!(lang, "demo-seen-moves", moves = moves);
        let proof =
            Proof::at_turn(&demo.record, LAST_TURN, say!(lang, "demo-wrong-end", moves = moves), expected, seen);
        return Ok(Ruling::fails(
            proof.found_by(move |trail| lines::of_limit(trail, moves).or_else(|| trail.busiest_loop())),
        ));
    }
    if let [Some(given_up), Some(solved)] = &endings
        && given_up.closing_words().is_subset(&solved.closing_words())
    {
        let (expected, seen) = (say!(lang, "demo-expect-stop", limit = limit), say!(lang, "demo-seen-same-message"));
        return Ok(Ruling::fails(Proof::at_turn(
            &given_up.record,
            LAST_TURN,
            say!(lang, "demo-no-message"),
            expected,
            seen,
        )));
    }
    Ok(Ruling::holds(say!(lang, "demo-pass")))
}
