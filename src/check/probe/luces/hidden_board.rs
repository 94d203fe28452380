//! The floor's state is never shown: two boards with the same counts must give the same screen.

use std::collections::BTreeMap;

use super::adjacency::lit_rooms;
use super::fit::Grounds;
use super::lab::Lab;
use super::study::{Study, Walk};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::play::Trail;
use crate::screen::timeless;

/// With fewer starting boards, first screens alone cannot show that the board is hidden.
const FEW_STARTS: usize = 16;

pub fn judge(lab: &Lab, study: &Study) -> Ruling {
    let lang = lab.lang;
    // Later screens may rightly recall earlier counts, so they are compared only when the starts are too few.
    let last_turn = match study.fit.grounds {
        Grounds::Nothing => 0,
        Grounds::Counts(_) if study.fit.starts.len() < FEW_STARTS => usize::MAX,
        _ => 1,
    };
    let mut first_seen: BTreeMap<_, &Walk> = BTreeMap::new();
    for walk in &study.walks {
        for (at, turn) in walk.known_turns().filter(|(at, turn)| *at <= last_turn && turn.asks() && !lab.ended(turn)) {
            let gauges = if at == 0 { &study.fit.survey.gauges } else { &study.bench.gauges };
            // What the counts say is for `counts` to judge, even where they are wrong.
            let shown: Vec<Option<i64>> = gauges.iter().take(2).map(|gauge| gauge.read(&turn.screen)).collect();
            let counts = |at: usize| (walk.boards[at].lit(), study.fit.wiring.count(walk.boards[at]));
            let before = at.checked_sub(1).map(|before| (walk.presses[before], counts(before)));
            let twin = *first_seen.entry((at, before, counts(at), shown)).or_insert(walk);
            let raw = |walk: &'_ Walk| timeless(walk.record.turns[at].screen.raw()).into_owned();
            if twin.boards[at] != walk.boards[at] && raw(twin) != raw(walk) {
                let proof = |walk: &Walk| {
                    let seen = say!(lang, "hidden-board-seen", rooms = lit_rooms(walk.boards[at], lang));
                    Proof::at_turn(
                        &walk.record,
                        at,
                        say!(lang, "hidden-board-shown"),
                        say!(lang, "hidden-board-expected"),
                        seen,
                    )
                };
                let (own, other) = (twin.record.turns[at].screen.lines(), turn.screen.lines());
                let telling = own.iter().find(|line| !other.contains(line)).cloned();
                let found =
                    move |trail: &Trail| telling.as_ref().map_or(trail.drawing(), |line| trail.printing_text(line));
                return Ruling::fails(proof(twin).against(&proof(walk)).found_by(found));
            }
        }
    }
    Ruling::holds(say!(lang, "hidden-board-pass"))
}
