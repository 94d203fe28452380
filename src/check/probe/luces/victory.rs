//! The game ends, with a message, exactly when nothing is lit on the program's own board.

use corrige_reference::luces::Board;

use super::adjacency::picture;
use super::lab::Lab;
use super::lines;
use super::study::{Study, Walk};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::play::{Halt, Turn};
use crate::runtime::End;

/// It does not end early, it ends with a message, and it ends on a board that starts dark.
const PARTS: usize = 3;

struct Checkpoint<'a> {
    walk: &'a Walk,
    at: usize,
    /// The lit rooms on the program's board.
    lit: i64,
    /// What its own count makes of them.
    counted: i64,
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let lang = lab.lang;
    let irregular = study.has_slips() && !study.slips_are_miscounts;
    let mut moments = Vec::new();
    for walk in &study.walks {
        for (at, turn) in walk.record.turns.iter().enumerate() {
            let modelled = (i64::from(walk.boards[at].lit()), study.fit.wiring.count(walk.boards[at]));
            // Where some press is erratic, only the count tells what is lit.
            let shown = || study.lit_gauge().and_then(|lit_gauge| lit_gauge.lit(&turn.screen)).map(|lit| (lit, lit));
            let unshown_win = (lab.ended(turn) && walk.slip.is_none() && modelled.0 == 0).then_some(modelled);
            let known = if irregular && at > 0 { unshown_win.or_else(shown) } else { Some(modelled) };
            moments.extend(known.map(|(lit, counted)| Checkpoint { walk, at, lit, counted }));
        }
    }
    moments.sort_by_key(|moment| moment.at);
    let stops = |turn: &Turn| lab.ended(turn) || crashes_after_a_message(study, turn);
    // A fault of the count is charged to `counts`, so ending when the count says 0 is right too.
    let early = moments.iter().find(|it| it.lit > 0 && it.counted > 0 && lab.ended(&it.walk.record.turns[it.at]));
    let dark: Vec<&Checkpoint> = moments.iter().filter(|it| it.lit == 0).collect();
    // Where a room never shows in any count, a board that seems dark may not be, so one win is enough.
    let dark: Vec<&Checkpoint> = match dark.iter().find(|it| stops(&it.walk.record.turns[it.at])) {
        Some(&won) if study.has_unseen_room() => vec![won],
        _ => dark,
    };
    let missed = dark.iter().find(|it| !stops(&it.walk.record.turns[it.at]));
    let silent = dark.iter().find(|it| study.unusual_lines(&it.walk.record.turns[it.at]).is_empty());

    if !study.fit.grounds.shows_the_ending() {
        let record = missed.map_or(&lab.setup.opening, |moment| &moment.walk.record);
        let proof = Proof::in_state(
            record,
            missed.map_or(0, |it| it.at),
            say!(lang, "victory-unreadable"),
            say!(lang, "victory-expect-end"),
            lang,
        );
        return Ok(Ruling::undecided(proof));
    }
    let mut ruling = Ruling::in_parts(PARTS, say!(lang, "victory-pass"));
    if let Some(moment) = early {
        let message = say!(lang, "victory-early", lit = moment.lit);
        ruling.charge([proof(lab, study, moment, message, say!(lang, "victory-expect-more"))?]);
    }
    if let Some(moment) = missed {
        let proof = proof(lab, study, moment, say!(lang, "victory-missed"), say!(lang, "victory-expect-end"))?;
        // It costs two parts: a game that never ends earns nothing for not ending early.
        ruling.charge([proof.clone(), proof]);
    } else if let Some(moment) = silent {
        ruling.charge([proof(lab, study, moment, say!(lang, "victory-silent"), say!(lang, "victory-expect-end"))?]);
    }
    let dark_start = dark_start(lab, study)?;
    if ruling.is_clean() && dark.is_empty() && dark_start.is_none() {
        let (message, expected) = (say!(lang, "victory-unreachable"), say!(lang, "victory-expect-end"));
        return Ok(Ruling::undecided(Proof::in_state(&lab.setup.opening, 0, message, expected, lang)));
    }
    ruling.charge(dark_start.flatten());
    Ok(ruling)
}

/// The message was given, and what broke was the total after it, which `attempts` charges.
fn crashes_after_a_message(study: &Study, turn: &Turn) -> bool {
    matches!(turn.broken(), Some(End::Crashed { .. })) && !study.unusual_lines(turn).is_empty()
}

/// `None` if the program cannot start dark; otherwise what is wrong with that start, if anything.
fn dark_start(lab: &mut Lab, study: &Study) -> Result<Option<Option<Proof>>, Halt> {
    let lang = lab.lang;
    let Some(start) = study.start_of(Board::DARK).filter(|_| !study.has_unseen_room()) else { return Ok(None) };
    let record = lab.play(&start.dice, &[])?;
    let turn = record.last();
    let lit_after_all = study
        .fit
        .survey
        .lit_gauge
        .as_ref()
        .and_then(|lit_gauge| lit_gauge.lit(&turn.screen))
        .is_some_and(|lit| lit > 0);
    let opening = lab.setup.opening.last().screen.lines();
    let says_something = turn
        .screen
        .lines()
        .iter()
        .any(|line| opening.iter().all(|it| crate::screen::wording(it) != crate::screen::wording(line)));
    let total_breaks = matches!(turn.broken(), Some(End::Crashed { .. }))
        && study.walks.iter().any(|walk| walk.record.last().broken() == turn.broken());
    if (turn.asks() && (lab.redrew(&record) || lit_after_all)) || ((turn.is_over() || total_breaks) && says_something) {
        return Ok(Some(None));
    }
    let proof =
        Proof::in_state(&record, 0, say!(lang, "victory-dark-start"), say!(lang, "victory-expect-dark-start"), lang);
    let count =
        study.fit.survey.lit_gauge.as_ref().and_then(|lit_gauge| lines::shown(&turn.screen, &lit_gauge.gauge.slots));
    let proof = proof.found_by(move |trail| lines::of_ending(trail, count.as_ref()));
    Ok(Some(Some(proof.pictured(picture(Board::DARK, None, Board::DARK, Some(Board::DARK), None)))))
}

fn proof(lab: &mut Lab, study: &Study, moment: &Checkpoint, message: String, expected: String) -> Result<Proof, Halt> {
    let state = &moment.walk.record.turns[moment.at].state;
    let (walk, at) = study.shortest(lab, moment.walk, moment.at, |turn| turn.state == *state)?;
    let count =
        study.lit_gauge().and_then(|lit_gauge| lines::shown(&walk.record.turns[at].screen, &lit_gauge.gauge.slots));
    let proof = Proof::in_state(&walk.record, at, message, expected, lab.lang)
        .found_by(move |trail| lines::of_ending(trail, count.as_ref()));
    let (before, board) = (at.checked_sub(1), walk.boards[at]);
    let drawing =
        picture(walk.boards[before.unwrap_or(0)], before.map(|before| walk.presses[before]), board, Some(board), None);
    Ok(if i64::from(board.lit()) == moment.lit { proof.pictured(drawing) } else { proof })
}
