//! Level 3: a menu before each game chooses a random, a fully lit or a typed board.

use corrige_reference::luces::{Board, ROOMS};

use super::adjacency::lit_rooms;
use super::games::answer_for_another_game;
use super::lab::Lab;
use super::lines::about_the_draws;
use super::optional;
use super::study::Study;
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::play::{Answers, Asks, Dialogue, Dice, Halt, Record, Role, State, Trail};
use crate::rubric::Probe;
use crate::runtime::{Place, Site};

/// One for each mode.
const PARTS: usize = 3;

/// The opening prompt that lists the modes, or failing that one whose second option changes the draws.
pub fn menu(lab: &mut Lab) -> Result<Option<Site>, Halt> {
    lab.setup.menu.get_or_try((), || find_menu(lab))
}

fn find_menu(lab: &mut Lab) -> Result<Option<Site>, Halt> {
    let setup = lab.setup;
    let mut menus = Vec::new();
    for site in setup.dialect.opening() {
        let asking = setup.opening.play.exchanges.iter().find(|exchange| exchange.read == Some(site));
        let answers = Answers::to(asking.map_or("", |exchange| &exchange.output), lab.words);
        let numbered = setup
            .dialect
            .role(site)
            .is_some_and(|role| matches!(role, Role::Opening(answer) if answer.parse::<u8>().is_ok()));
        if numbered && answers.option(&lab.words.modes).is_some() {
            return Ok(Some(site));
        }
        menus.extend(numbered.then_some(site));
    }
    for site in menus {
        let dialect = setup.dialect.with(site, Role::Opening("2".into()));
        let dialogue = lab.open_in(&dialect, &setup.dialect.dice)?;
        if dialogue.turn().asks() && dialogue.turn().rolls.len() != setup.rolls().len() {
            return Ok(Some(site));
        }
    }
    Ok(None)
}

/// The opening with the menu's first option, if there is a menu.
pub fn first_option(lab: &mut Lab) -> Result<Option<Record>, Halt> {
    let Some(menu) = menu(lab)? else { return Ok(None) };
    let dialect = lab.setup.dialect.with(menu, Role::Opening("1".into()));
    Ok(Some(lab.open_in(&dialect, &dialect.dice)?.finish()))
}

/// For a program with no menu that could be used.
pub fn without_menu(lab: &Lab, probe: Probe, message: String) -> Ruling {
    let (lang, opening) = (lab.lang, &lab.setup.opening);
    let proof = Proof::in_state(opening, 0, message, say!(lang, "modes-expect-menu"), lang);
    let names = if probe == Probe::Modes { &lab.words.modes } else { &lab.words.demo };
    let questions = opening.play.exchanges.iter().filter(|exchange| exchange.input.is_some());
    let mut questions = questions.map(|exchange| Answers::to(&exchange.output, lab.words));
    match questions.any(|it| !matches!(it.asks(), Asks::Pause | Asks::Name) && names.found_in(&it.prompt.context())) {
        true => Ruling::undecided(proof.explained(say!(lang, "luces-unreached-part"), true)),
        false => optional::unmet(lab, probe, proof),
    }
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let lang = lab.lang;
    let Some(menu) = menu(lab)? else { return Ok(without_menu(lab, Probe::Modes, say!(lang, "modes-absent"))) };
    let mut ruling = Ruling::in_parts(PARTS, say!(lang, "modes-pass"));
    // What the draws then give is for `random_start` to judge.
    let setup = lab.setup;
    let is_drawn = |first: &Record| !first.last().rolls.is_empty() && (first.last().asks() || setup.rolls().is_empty());
    if let Some(first) = first_option(lab)?.filter(|first| !is_drawn(first)) {
        ruling.charge([about_the_draws(lab, &first, say!(lang, "modes-not-random")).found_by(Trail::last_test)]);
    }
    let typed = [Board::of([1, 2, 6, 7]), Board::of([3, 4, 5, 8, 9]), Board::of([1, 4, 6, 8, 9, 2])];
    for (option, boards) in [("2", &[Board::ALL_LIT][..]), ("3", &typed)] {
        for &board in boards {
            match try_mode(lab, study, menu, option, board)? {
                Mode::Works => continue,
                Mode::Wrong(proof) => ruling.charge([proof]),
                Mode::Unreached(proof) => {
                    ruling.doubt([proof.explained(say!(lang, "modes-unreached", option = option), true)])
                }
            }
            break;
        }
    }
    if ruling.is_clean() {
        ruling.charge(menu_only_once(lab, study, menu)?);
    }
    Ok(ruling)
}

enum Mode {
    Works,
    Wrong(Proof),
    /// It stays at a question that no way of typing the board gets past.
    Unreached(Proof),
}

fn try_mode(lab: &mut Lab, study: &Study, menu: Site, option: &str, board: Board) -> Result<Mode, Halt> {
    let (lang, setup, wiring) = (lab.lang, lab.setup, &study.fit.wiring);
    let dialect = setup.dialect.with(menu, Role::Opening(option.into()));
    let presses = match study.lit_gauge() {
        Some(_) => study.bench.tour(1),
        None => lab.rules.solve(board).unwrap_or_default(),
    };
    let letters: Vec<&str> = ROOMS.map(|room| if board.has(room) { "E" } else { "A" }).collect();
    // Room by room, row by row or all at once, in either case and with any separator.
    let lines_of =
        |size: usize, separator: &str| letters.chunks(size).map(|line| line.join(separator)).collect::<Vec<_>>();
    let mut ways = vec![lines_of(1, ""), letters.iter().map(|letter| letter.to_lowercase()).collect()];
    ways.extend([3, 9].into_iter().flat_map(|size| ["", " ", ","].map(|separator| lines_of(size, separator))));
    let mut first = Mode::Works;
    for way in ways.iter().take(if option == "3" { ways.len() } else { 1 }) {
        let mut dialogue = lab.open_in(&dialect, &setup.dialect.dice)?;
        let mut lines = way.iter().filter(|_| option == "3");
        while let (false, Some(line)) = (asks_for_a_room(&dialogue), lines.next()) {
            dialogue.restart(line)?;
        }
        if !asks_for_a_room(&dialogue) && dialogue.answers().asks() == Asks::YesOrNo && dialogue.moves() > 0 {
            dialogue.restart(&dialogue.answers().yes()[0])?;
        }
        let (started, ready) =
            (dialogue.moves(), asks_for_a_room(&dialogue) && (option != "3" || dialogue.moves() > 0));
        if ready {
            dialogue.make_moves(&presses)?;
        }
        let (record, boards) = (dialogue.finish(), wiring.boards(board, &presses));
        let opening_count = study
            .fit
            .survey
            .lit_gauge
            .as_ref()
            .and_then(|lit_gauge| lit_gauge.lit_expecting(&record.turns[started].screen, board.lit().into()));
        let differs = |&at: &usize| match study.lit_gauge() {
            Some(lit_gauge) => {
                let (turn, lit) = (&record.turns[started + at], wiring.count(boards[at]));
                if turn.asks() {
                    lit_gauge.lit_expecting(&turn.screen, lit).is_some_and(|shown| shown != lit)
                } else {
                    lit > 1
                }
            }
            None => at == presses.len() && record.last().asks() && study.fit.grounds.shows_the_ending(),
        };
        // Presses that are erratic in every mode are charged to `adjacency`, and then the first count decides.
        let erratic = study.has_slips();
        let wrong_start = opening_count.is_some_and(|lit| lit != i64::from(board.lit()) && lit != wiring.count(board));
        let wrong_at = (1..=record.moves() - started).find(differs).filter(|_| !erratic || wrong_start);
        let expected = say!(lang, "modes-expected", rooms = lit_rooms(board, lang), lit = board.lit());
        let message = say!(lang, if option == "3" { "modes-custom-wrong" } else { "modes-hard-wrong" });
        let proof = match (ready, wrong_at) {
            (true, None) => return Ok(Mode::Works),
            (true, Some(at)) => Proof::at_turn(
                &record,
                started + if wrong_start { 0 } else { at },
                message,
                expected,
                say!(lang, "modes-seen-other-board"),
            ),
            (false, _) => Proof::in_state(&record, started, message, expected, lang),
        };
        if matches!(first, Mode::Works) {
            first = match record.last().state {
                State::Question(site) if !ready && site != menu && !has_come_back(&record, menu) => {
                    Mode::Unreached(proof)
                }
                _ => Mode::Wrong(proof.at(own_block(lab, &record, started)?.as_ref())),
            };
        }
    }
    Ok(first)
}

fn has_come_back(record: &Record, menu: Site) -> bool {
    record.play.exchanges.iter().filter(|exchange| exchange.read == Some(menu)).count() > 1
}

/// The test that leads to what only this mode does on the way to its first move.
fn own_block(lab: &mut Lab, record: &Record, started: usize) -> Result<Option<Place>, Halt> {
    let (usual, own) = (lab.trail(&lab.setup.opening, 0)?, lab.trail(record, started)?);
    Ok(own.zip(usual).and_then(|(own, usual)| own.entire().branch([&usual])).map(|(_, place)| place))
}

/// Each mode may have a game loop of its own, so a prompt that learning never met counts if it is worded alike.
fn asks_for_a_room(dialogue: &Dialogue<Dice>) -> bool {
    dialogue.waiting().is_some_and(|site| dialogue.dialect.is_move_prompt(site, &dialogue.answers()))
}

fn menu_only_once(lab: &mut Lab, study: &Study, menu: Site) -> Result<Option<Proof>, Halt> {
    let lang = lab.lang;
    let Some(won) = study.won_game(lab, 1)? else { return Ok(None) };
    let Some(again) = answer_for_another_game(lab, study, &won)? else { return Ok(None) };
    let mut dialogue = lab.open(&won.start.dice)?;
    dialogue.make_moves(&won.presses)?;
    let started = dialogue.restart(&again)?.asks();
    let record = dialogue.finish();
    let lists_modes = |output: &str| Answers::to(output, lab.words).option(&lab.words.modes).is_some();
    let menus = record.play.exchanges.iter().filter(|it| it.read == Some(menu) || lists_modes(&it.output)).count();
    let expected = say!(lang, "modes-expect-menu");
    Ok((started && menus < 2).then(|| {
        Proof::in_state(&record, record.moves(), say!(lang, "modes-menu-once"), expected, lang)
            .found_by(move |trail| trail.guard_of(&trail.beats().first()?.place))
    }))
}
