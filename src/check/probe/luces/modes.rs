//! Level 3: a menu before each game chooses a random, a fully lit or a typed board.

use corrige_reference::luces::{Board, ROOMS};

use super::adjacency::lit_rooms;
use super::games::answer_for_another_game;
use super::lab::Lab;
use super::study::Study;
use crate::check::probe::tally::{Flaw, Tally};
use crate::model::{Outcome, Verdict};
use crate::play::{Answers, Asks, Dialogue, Dice, Halt, Role};
use crate::runtime::Site;

/// The opening prompt that lists the modes, or failing that one whose second option changes the draws.
pub fn menu(lab: &mut Lab) -> Result<Option<Site>, Halt> {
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

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let Some(menu) = menu(lab)? else { return Ok(Outcome::new(Verdict::Absent, say!(lang, "modes-absent"))) };
    let mut tally = Tally::of(3);
    if lab.setup.dialect.role(menu) != Some(&Role::Opening("1".into())) || lab.setup.rolls().is_empty() {
        let (message, expected) = (say!(lang, "modes-not-random"), say!(lang, "random-start-expected"));
        tally.add([Flaw::at(
            &lab.setup.opening,
            0,
            message,
            expected,
            say!(lang, "random-start-draws-seen", count = 0),
        )]);
    }
    tally.add(try_mode(lab, study, menu, "2", Board::ALL_LIT)?);
    for board in [Board::of([1, 2, 6, 7]), Board::of([3, 4, 5, 8, 9]), Board::of([1, 4, 6, 8, 9, 2])] {
        if let Some(flaw) = try_mode(lab, study, menu, "3", board)? {
            tally.add([flaw]);
            break;
        }
    }
    if tally.is_clean() {
        tally.add(menu_only_once(lab, study, menu)?);
    }
    Ok(tally.outcome(say!(lang, "modes-pass")))
}

fn try_mode(lab: &mut Lab, study: &Study, menu: Site, option: &str, board: Board) -> Result<Option<Flaw>, Halt> {
    let (lang, setup, wiring) = (lab.lang, lab.setup, &study.fit.wiring);
    let dialect = setup.dialect.with(menu, Role::Opening(option.into()));
    let presses = match study.meter() {
        Some(_) => study.bench.tour(1),
        None => lab.rules.solve(board).unwrap_or_default(),
    };
    let letters: Vec<&str> = ROOMS.map(|room| if board.has(room) { "E" } else { "A" }).collect();
    // Room by room, row by row or all at once, in either case and with any separator.
    let lines_of =
        |size: usize, separator: &str| letters.chunks(size).map(|line| line.join(separator)).collect::<Vec<_>>();
    let mut ways = vec![lines_of(1, ""), letters.iter().map(|letter| letter.to_lowercase()).collect()];
    ways.extend([3, 9].into_iter().flat_map(|size| ["", " ", ","].map(|separator| lines_of(size, separator))));
    let mut first_flaw = None;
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
            .meter
            .as_ref()
            .and_then(|meter| meter.lit_expecting(&record.turns[started].screen, board.lit().into()));
        let differs = |&at: &usize| match study.meter() {
            Some(meter) => {
                let (turn, lit) = (&record.turns[started + at], wiring.count(boards[at]));
                if turn.asks() {
                    meter.lit_expecting(&turn.screen, lit).is_some_and(|shown| shown != lit)
                } else {
                    lit > 1
                }
            }
            None => at == presses.len() && record.last().asks() && study.fit.basis.shows_the_ending(),
        };
        // Presses that are erratic in every mode are charged to `adjacency`, and then the first count decides.
        let erratic = study.walks.iter().any(|walk| walk.slip.is_some());
        let wrong_start = opening_count.is_some_and(|lit| lit != i64::from(board.lit()) && lit != wiring.count(board));
        let wrong_at = (1..=record.moves() - started).find(differs).filter(|_| !erratic || wrong_start);
        let expected = say!(lang, "modes-expected", rooms = lit_rooms(board, lang), lit = board.lit());
        let message = say!(lang, if option == "3" { "modes-custom-wrong" } else { "modes-hard-wrong" });
        let flaw = match (ready, wrong_at) {
            (true, None) => return Ok(None),
            (true, Some(at)) => Flaw::at(
                &record,
                started + if wrong_start { 0 } else { at },
                message,
                expected,
                say!(lang, "modes-seen-other-board"),
            ),
            (false, _) => Flaw::in_state(&record, started, message, expected, lang),
        };
        first_flaw.get_or_insert(flaw);
    }
    Ok(first_flaw)
}

/// Each mode may have a game loop of its own, so a prompt that learning never met counts if it is worded alike.
fn asks_for_a_room(dialogue: &Dialogue<Dice>) -> bool {
    dialogue.waiting().is_some_and(|site| dialogue.dialect.is_move_prompt(site, &dialogue.answers()))
}

fn menu_only_once(lab: &mut Lab, study: &Study, menu: Site) -> Result<Option<Flaw>, Halt> {
    let lang = lab.lang;
    let Some(won) = study.won_game(lab, 1)? else { return Ok(None) };
    let Some(again) = answer_for_another_game(lab, &won)? else { return Ok(None) };
    let mut dialogue = lab.open(&won.start.dice)?;
    dialogue.make_moves(&won.presses)?;
    let started = dialogue.restart(&again)?.asks();
    let record = dialogue.finish();
    let lists_modes = |output: &str| Answers::to(output, lab.words).option(&lab.words.modes).is_some();
    let menus = record.play.exchanges.iter().filter(|it| it.read == Some(menu) || lists_modes(&it.output)).count();
    let expected = say!(lang, "modes-expect-menu");
    Ok((started && menus < 2)
        .then(|| Flaw::in_state(&record, record.moves(), say!(lang, "modes-menu-once"), expected, lang)))
}
