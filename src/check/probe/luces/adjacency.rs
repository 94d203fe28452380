//! Each press inverts exactly the room and its neighbours, from every board.

use std::collections::BTreeSet;

use corrige_reference::luces::{Board, ROOMS, Room};

use super::fit::Grounds;
use super::gauge::LitGauge;
use super::lab::Lab;
use super::lines;
use super::study::{Study, Unusable, Walk};
use super::wiring::index;
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::messages::list;
use crate::model::{Lang, Picture};
use crate::play::{Halt, Record};

/// The earliest slips that are tried as the example of a press that is only sometimes wrong.
const TRIED_SLIPS: usize = 4;

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let lang = lab.lang;
    let made = study.walks.iter().flat_map(|walk| walk.boards.iter().zip(&walk.presses).take(walk.record.moves()));
    let passed = match study.fit.grounds {
        Grounds::Counts(_) => say!(lang, "adjacency-pass", pairs = made.collect::<BTreeSet<_>>().len()),
        _ => say!(lang, "adjacency-pass-indirect"),
    };
    let mut ruling = Ruling::in_parts(ROOMS.count(), passed).of("presses");
    let breaks = |room: Room, record: &Record, turn| {
        Proof::in_state(
            record,
            turn,
            say!(lang, "adjacency-breaks", room = room),
            say!(lang, "luces-expect-move"),
            lang,
        )
    };
    for (room, unusable) in &study.unusable {
        if let Unusable::Breaks(record) = unusable {
            ruling.charge([breaks(*room, record, 1)]);
        }
    }
    let slips_are_presses = !study.slips_are_miscounts;
    for &room in &study.bench.usable {
        let breaks_here = |walk: &&Walk| {
            let last = walk.record.moves();
            let on_a_lit_board = last > 0 && walk.slip.is_none() && study.fit.wiring.count(walk.boards[last]) > 0;
            on_a_lit_board && walk.presses[last - 1] == room && walk.record.last().broken().is_some()
        };
        if let Some(walk) = study.walks.iter().find(breaks_here) {
            let (walk, turn) = study.shortest(lab, walk, walk.record.moves(), |turn| turn.broken().is_some())?;
            ruling.charge([breaks(room, &walk.record, turn)]);
        } else if let Some(lit_gauge) = study.lit_gauge() {
            match miswired(lab, study, lit_gauge, room)? {
                None if slips_are_presses => ruling.charge(slip_on_some_board(lab, study, lit_gauge, Some(room))?),
                proof => ruling.charge(proof),
            }
        }
    }
    if let (true, Some(lit_gauge)) = (ruling.is_clean() && slips_are_presses, study.lit_gauge()) {
        ruling.charge(slip_on_some_board(lab, study, lit_gauge, None)?);
    }
    if let (true, Grounds::Nothing | Grounds::Garbled, Some(walk)) =
        (ruling.is_clean(), &study.fit.grounds, study.walks.first())
    {
        let unreadable = say!(lang, "adjacency-unreadable");
        return Ok(Ruling::undecided(Proof::in_state(
            &walk.record,
            2,
            unreadable,
            say!(lang, "luces-expect-move"),
            lang,
        )));
    }
    Ok(ruling)
}

/// A press that does the wrong thing on every board.
fn miswired(lab: &mut Lab, study: &Study, lit_gauge: &LitGauge, room: Room) -> Result<Option<Proof>, Halt> {
    let (lang, wiring, wanted) = (lab.lang, &study.fit.wiring, lab.rules.inverted_by(room));
    let effect = wiring.effects[index(room)];
    let only_in = |a: Board, b: Board| Board::from_bits(a.bits() & !b.bits());
    let forced = Board::from_bits(effect.lights.bits() | effect.darkens.bits());
    let faults = [
        ("adjacency-missing", only_in(only_in(wanted, effect.inverts), forced)),
        ("adjacency-extra", only_in(effect.inverts, wanted)),
        ("adjacency-stays-lit", effect.lights),
        ("adjacency-stays-dark", effect.darkens),
    ];
    let sentence = |(id, rooms): &(&str, Board)| {
        say!(lang, id, room = room, count = rooms.lit(), rooms = list(lang, rooms.rooms()))
    };
    let sentences: Vec<String> = faults.iter().filter(|(_, rooms)| *rooms != Board::DARK).map(sentence).collect();
    let shows_it = |walk: &Walk, at: usize| {
        let right = wiring.count(lab.rules.press(walk.boards[at - 1], room));
        walk.presses[at - 1] == room && lit_gauge.lit(&walk.record.turns[at].screen).is_some_and(|lit| lit != right)
    };
    if sentences.is_empty() {
        return Ok(None);
    }
    let moves = study.walks.iter().flat_map(|walk| walk.known_turns().skip(1).map(move |(at, _)| (walk, at)));
    // A board with a few rooms lit is the easiest to follow.
    let clearest =
        moves.filter(|&(walk, at)| shows_it(walk, at)).min_by_key(|&(walk, at)| (walk.boards[at - 1].lit().max(2), at));
    let Some((walk, at)) = clearest else { return Ok(None) };
    let shown = lit_gauge.lit(&walk.record.turns[at].screen);
    let (walk, at) = study.shortest(lab, walk, at, |turn| lit_gauge.lit(&turn.screen) == shown)?;
    let line = lines::of_press(lab, study, &walk, at, wanted.inverting(effect.inverts))?;
    Ok(Some(proof(lab, &walk, at, sentences.join(" "), Some(walk.boards[at]), shown).at(line.as_ref())))
}

/// A press that is wrong on some boards only. With a `room`, only that room as a game's first move is looked at.
fn slip_on_some_board(
    lab: &mut Lab,
    study: &Study,
    lit_gauge: &LitGauge,
    room: Option<Room>,
) -> Result<Option<Proof>, Halt> {
    let slips = study.walks.iter().filter_map(|walk| Some((walk, walk.slip?)));
    let mut slips: Vec<_> = slips.filter(|(walk, at)| room.is_none_or(|room| walk.presses[at - 1] == room)).collect();
    slips.sort_by_key(|&(_, at)| at);
    for (walk, at) in slips.into_iter().take(TRIED_SLIPS) {
        let shown = lit_gauge.lit(&walk.record.turns[at].screen);
        let (walk, at) = study.shortest(lab, walk, at, |turn| lit_gauge.lit(&turn.screen) == shown)?;
        let (lang, before) = (lab.lang, lit_rooms(walk.boards[at - 1], lab.lang));
        let message = match (at, room) {
            (1, _) => say!(lang, "adjacency-on-one-board", room = walk.presses[0], board = before),
            (_, None) => say!(lang, "adjacency-after-moves", presses = list(lang, &walk.presses[..at])),
            (_, Some(_)) => continue,
        };
        let line = lines::of_press(lab, study, &walk, at, Board::DARK)?;
        return Ok(Some(proof(lab, &walk, at, message, None, shown).at(line.as_ref())));
    }
    Ok(None)
}

fn proof(lab: &Lab, walk: &Walk, at: usize, message: String, own_board: Option<Board>, shown: Option<i64>) -> Proof {
    let (lang, before, room) = (lab.lang, walk.boards[at - 1], walk.presses[at - 1]);
    let right = lab.rules.press(before, room);
    let expected = say!(
        lang,
        "adjacency-expected",
        before = lit_rooms(before, lang),
        room = room,
        after = lit_rooms(right, lang),
        lit = right.lit()
    );
    let seen = say!(lang, "luces-seen-count", state = "lit", count = shown.unwrap_or_default());
    Proof::at_turn(&walk.record, at, message, expected, seen).pictured(picture(
        before,
        Some(room),
        right,
        own_board,
        shown,
    ))
}

pub fn lit_rooms(board: Board, lang: Lang) -> String {
    if board == Board::DARK { say!(lang, "luces-no-room") } else { list(lang, board.rooms()) }
}

pub fn picture(
    before: Board,
    press: Option<Room>,
    expected: Board,
    seen: Option<Board>,
    seen_lit: Option<i64>,
) -> Picture {
    let rooms = |board: Board| board.rooms().collect();
    Picture::Board { before: rooms(before), press, expected: rooms(expected), seen: seen.map(rooms), seen_lit }
}
