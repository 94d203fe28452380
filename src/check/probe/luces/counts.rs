//! Both counts appear at the start and after each move, and match the program's own board.

use std::collections::BTreeSet;

use super::adjacency::{lit_rooms, picture};
use super::fit::Grounds;
use super::gauge::{Gauge, Light, ROOM_COUNT};
use super::lab::Lab;
use super::study::{Study, Walk};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::screen::wording;

/// Each count at the start, and each after a move.
const PARTS: usize = 4;
/// Fewer counts than this may each have a wording of their own by accident.
const FEWEST_SPELT_OUT: usize = 6;

/// A screen that should show the counts of a board with `lit` rooms lit.
#[derive(Clone, Copy)]
struct Sample<'a> {
    walk: &'a Walk,
    turn: usize,
    lit: i64,
}

impl Sample<'_> {
    fn shown(&self, gauge: &Gauge, light: Light) -> Option<i64> {
        gauge.read_expecting(&self.walk.record.turns[self.turn].screen, light.count(self.lit))
    }
}

pub fn judge(lab: &Lab, study: &Study) -> Ruling {
    let lang = lab.lang;
    let mut samples = Vec::new();
    for walk in &study.walks {
        // The winning move may say only that the game is won.
        for (turn, shown) in walk.record.turns.iter().enumerate().filter(|(_, turn)| turn.asks() && !lab.ended(turn)) {
            let known = study.slips_are_miscounts || walk.slip.is_none_or(|slip| turn < slip);
            // Past a wrong press the board is unknown, but the counts must still be possible and add up.
            let own = || {
                study
                    .lit_gauge()
                    .and_then(|lit_gauge| lit_gauge.lit(&shown.screen))
                    .map_or(ROOM_COUNT / 2, |lit| lit.clamp(0, ROOM_COUNT))
            };
            samples.push(Sample { walk, turn, lit: if known { walk.boards[turn].lit().into() } else { own() } });
        }
    }
    let (opening, moves): (Vec<Sample>, Vec<Sample>) = samples.into_iter().partition(|sample| sample.turn == 0);
    // With a single start nothing varies on the opening screen, so any of its numbers may be a count.
    let first_screens: Vec<_> = opening.iter().map(|sample| &sample.walk.record.turns[0].screen).take(1).collect();
    let mut opening_gauges = study.fit.survey.gauges.clone();
    if opening_gauges.is_empty() && study.fit.starts.len() <= 2 {
        opening_gauges = Gauge::discover(&first_screens, lab.words, |_| true);
    }

    let mut ruling = Ruling::in_parts(PARTS, say!(lang, "counts-pass"));
    let unknown_board = matches!(study.fit.grounds, Grounds::Nothing);
    for (gauges, samples) in [(&opening_gauges, &opening), (&study.bench.gauges, &moves)] {
        let Some(first) = samples.first().filter(|first| !unknown_board || gauges.is_empty() || first.turn == 0) else {
            continue;
        };
        let follows =
            |gauge: &Gauge, light: Light| samples.iter().all(|it| it.shown(gauge, light) == Some(light.count(it.lit)));
        let named_backwards =
            |light: Light| gauges.iter().any(|gauge| gauge.name == Some(light.opposite()) && follows(gauge, light));
        let swapped = gauges.len() == 2 && named_backwards(Light::Lit) && named_backwards(Light::Unlit);
        for light in [Light::Lit, Light::Unlit] {
            if !swapped && gauges.iter().any(|gauge| follows(gauge, light))
                || gauges.is_empty() && is_spelt_out(lab, samples, light)
            {
                continue;
            }
            let spare = |gauge: &&Gauge| gauge.name.is_none() && !follows(gauge, light.opposite());
            let gauge = gauges.iter().find(|gauge| gauge.name == Some(light)).or_else(|| gauges.iter().find(spare));
            let wrong = |sample: &&Sample| {
                gauge.is_none_or(|gauge| sample.shown(gauge, light) != Some(light.count(sample.lit)))
            };
            let sample = samples.iter().filter(wrong).min_by_key(|sample| sample.turn).unwrap_or(first);
            let proof = proof(lab, study, sample, gauge, light, swapped);
            if gauges.is_empty() && samples.iter().any(|other| said(lab, other, light) != said(lab, first, light)) {
                ruling.doubt([proof.explained(say!(lang, "counts-not-in-digits"), true)]);
            } else {
                ruling.charge([proof]);
            }
        }
    }
    if ruling.is_clean() && (unknown_board || moves.is_empty()) {
        let (record, turn) =
            moves.first().map_or((&lab.setup.opening, 0), |sample| (&sample.walk.record, sample.turn + 1));
        let proof =
            Proof::in_state(record, turn, say!(lang, "counts-unreadable"), say!(lang, "luces-expect-move"), lang);
        return Ruling::undecided(proof);
    }
    ruling
}

/// The wording of the lines that name a state.
fn said(lab: &Lab, sample: &Sample, light: Light) -> Vec<String> {
    let words = if light == Light::Lit { &lab.words.lit } else { &lab.words.unlit };
    let lines = sample.walk.record.turns[sample.turn].screen.lines();
    lines.iter().filter(|line| words.found_in(line)).map(|line| wording(line)).collect()
}

/// Whether the lines that name a state have one wording for each count, as "cinco encendidas" has.
fn is_spelt_out(lab: &Lab, samples: &[Sample], light: Light) -> bool {
    let pairs: BTreeSet<(i64, Vec<String>)> =
        samples.iter().map(|sample| (sample.lit, said(lab, sample, light))).collect();
    let counts: BTreeSet<_> = pairs.iter().map(|(lit, _)| lit).collect();
    let wordings: BTreeSet<_> = pairs.iter().map(|(_, wording)| wording).collect();
    pairs.len() >= FEWEST_SPELT_OUT && counts.len() == pairs.len() && wordings.len() == pairs.len()
}

fn proof(lab: &Lab, study: &Study, sample: &Sample, gauge: Option<&Gauge>, light: Light, swapped: bool) -> Proof {
    let (lang, state, Sample { walk, turn, lit }) = (lab.lang, light.word(), *sample);
    let when = if turn == 0 { "start" } else { "move" };
    let shown = gauge.and_then(|gauge| sample.shown(gauge, light));
    let uncounted =
        (1..=9).find(|&room| study.fit.wiring.weights[usize::from(room) - 1] == 0 && walk.boards[turn].has(room));
    let message = match (shown, uncounted) {
        (None, _) => say!(lang, "counts-missing", when = when, state = state),
        _ if swapped => say!(lang, "counts-swapped"),
        (_, Some(room)) => say!(lang, "counts-room-left-out", room = room),
        (Some(shown), None) => {
            say!(lang, "counts-wrong", when = when, state = state, shown = shown, right = light.count(lit))
        }
    };
    let expected =
        say!(lang, "counts-expected", rooms = lit_rooms(walk.boards[turn], lang), lit = lit, unlit = ROOM_COUNT - lit);
    let seen = match shown {
        Some(count) => say!(lang, "luces-seen-count", state = state, count = count),
        None => say!(lang, "counts-seen-none"),
    };
    let (before, press) =
        turn.checked_sub(1).map_or((walk.boards[0], None), |at| (walk.boards[at], Some(walk.presses[at])));
    let seen_lit = shown.filter(|_| light == Light::Lit);
    let slots = gauge.map_or(&[][..], |gauge| &gauge.slots);
    Proof::at_turn(&walk.record, turn, message, expected, seen)
        .about_number(&walk.record.turns[turn].screen, slots)
        .pictured(picture(before, press, walk.boards[turn], None, seen_lit))
}
