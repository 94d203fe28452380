//! Each of the nine rooms gets its own fair draw.

use std::collections::BTreeSet;

use corrige_reference::luces::{Board, ROOMS, Room};

use super::lab::Lab;
use super::lines::{self, about_the_draws};
use super::starts::{BOARDS, Survey, Switch};
use super::study::Study;
use super::wiring::index;
use super::{infer, modes};
use crate::check::proof::Proof;
use crate::check::ruling::Ruling;
use crate::messages::list;
use crate::messages::tidy;
use crate::play::{Effort, HIGH, Halt, LOW, Record, Spread};
use crate::runtime::{Place, Range};

/// A fair start may still miss this many boards: those that the program redraws or that look alike.
const UNSEEN_BOARDS: usize = 10;
/// The draws that did nothing and are tried again.
const MOST_IDLE: usize = 30;
/// In percent.
const FAIR: f64 = 50.0;
/// From this many values up, one more on a side is within any tolerance.
const FEW_VALUES: u64 = 25;

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Ruling, Halt> {
    let (lang, survey) = (lab.lang, &study.fit.survey);
    // With a menu, the game may have been reached by another mode, since the random one is won at once.
    if lab.setup.rolls().is_empty()
        && let Some(random) = modes::first_option(lab)?.filter(|it| !it.last().rolls.is_empty() && !it.last().asks())
    {
        return Ok(always_dark(lab, &random));
    }
    let boards_known = study.lit_gauge().is_some() && !study.has_slips();
    if survey.is_one_draw_a_room() || !boards_known || lab.setup.rolls().is_empty() || fixed_seed(lab).is_some() {
        return judge_draws(lab, survey, Some(study));
    }
    // The boards were worked out one by one. A room that the count leaves out cannot be seen, and is taken as fair.
    let boards: BTreeSet<Board> = study.fit.starts.iter().map(|start| start.board).chain([Board::DARK]).collect();
    let started = || study.fit.starts.iter().map(|start| start.board);
    let states = |room: Room| started().map(move |board| board.has(room));
    let seen = |room: &Room| study.fit.wiring.weights[index(*room)] != 0;
    let fixed: Vec<Room> = ROOMS.filter(seen).filter(|&room| states(room).collect::<BTreeSet<_>>().len() < 2).collect();
    let copies = |room: Room| {
        (1..room).any(|other| states(room).eq(states(other)) || states(room).eq(states(other).map(|lit| !lit)))
    };
    let tied: Vec<Room> = ROOMS.filter(seen).filter(|&room| !fixed.contains(&room) && copies(room)).collect();
    let possible = 1usize << ROOMS.filter(seen).count();
    if fixed.is_empty() && tied.is_empty() && boards.len() + UNSEEN_BOARDS >= possible {
        return Ok(Ruling::holds(say!(lang, "random-start-pass")));
    }
    // A room that never varied may be decided by a draw that was left alone, and a sample misses boards by chance.
    let shows_in_a_sample = survey.switches.len() == 1 && !(fixed.is_empty() && tied.is_empty());
    if !infer::tries_every_start(survey) && !shows_in_a_sample {
        return Ok(Ruling::undecided(about_the_draws(lab, &lab.setup.opening, say!(lang, "random-start-unreadable"))));
    }
    let about = |id: &str, rooms: &[Room]| {
        (!rooms.is_empty()).then(|| say!(lang, id, count = rooms.len(), rooms = list(lang, rooms)))
    };
    let sentences: Vec<String> =
        about("random-start-fixed", &fixed).into_iter().chain(about("random-start-tied", &tied)).collect();
    let few_draws = lab.setup.rolls().len() == 1 && fixed.is_empty() && fixed.len() + tied.len() >= 8;
    let message = match () {
        () if few_draws => say!(lang, "random-start-one-draw"),
        () if study.fit.starts.iter().all(|it| it.board == Board::ALL_LIT) => say!(lang, "random-start-always-lit"),
        () if sentences.is_empty() => say!(lang, "random-start-few-boards"),
        () => sentences.join(" "),
    };
    let fair = if few_draws || sentences.is_empty() { 0 } else { 9 - fixed.len() - tied.len() };
    let line = lines::of_fixed_room(lab, Some(study))?;
    Ok(Ruling::costing(9 - fair, 9, about_the_draws(lab, &lab.setup.opening, message).at(line.as_ref())).of("rooms"))
}

pub fn always_dark(lab: &Lab, opening: &Record) -> Ruling {
    let (proof, first) =
        (about_the_draws(lab, opening, say!(lab.lang, "random-start-always-dark")), opening.last().rolls.first());
    let site = first.map(|roll| roll.key.site);
    Ruling::fails(proof.found_by(move |trail| site.map_or(trail.first_change(), |site| trail.draw_at(site))))
}

/// Judges by the opening screen alone.
pub fn judge_draws(lab: &mut Lab, survey: &Survey, study: Option<&Study>) -> Result<Ruling, Halt> {
    let (lang, opening) = (lab.lang, &lab.setup.opening);
    if let Some(line) = fixed_seed(lab) {
        return Ok(Ruling::fails(about_the_draws(lab, opening, say!(lang, "random-start-seeded")).at(Some(&line))));
    }
    if !survey.is_one_draw_a_room() {
        let own = survey.switches.iter().filter(|switch| switch.rooms == 1).count();
        let may_pick_a_board = |switch: &Switch| {
            let is_wide = !matches!(switch.roll.range, Range::Integers { count: ..BOARDS, .. });
            is_wide && (survey.lit_gauge.is_none() || switch.rooms > 1)
        };
        if own >= 9 || survey.switches.iter().any(may_pick_a_board) {
            return Ok(Ruling::undecided(about_the_draws(lab, opening, say!(lang, "random-start-unreadable"))));
        }
        let proof = about_the_draws(lab, opening, say!(lang, "random-start-too-few", count = own));
        return Ok(Ruling::costing(9 - own, 9, proof.at(lines::of_fixed_room(lab, study)?.as_ref())).of("rooms"));
    }
    let mut ruling = Ruling::in_parts(9, say!(lang, "random-start-pass")).of("rooms");
    for switch in &survey.switches {
        ruling.charge(unfair_draw(lab, survey, switch)?);
    }
    ruling.charge(second_draw(lab, survey)?);
    Ok(ruling)
}

/// A draw that did nothing in the survey may still overrule a room's own, as in `a == 1 or b == 1`.
fn second_draw(lab: &mut Lab, survey: &Survey) -> Result<Option<Proof>, Halt> {
    let (lang, setup) = (lab.lang, lab.setup);
    let Some(lit_gauge) = &survey.lit_gauge else { return Ok(None) };
    let idle =
        setup.rolls().iter().take(MOST_IDLE).filter(|roll| survey.switches.iter().all(|it| it.roll.key != roll.key));
    for (roll, half) in idle.flat_map(|roll| [(roll, 0), (roll, 1)]) {
        let dice = survey.dice(&setup.dialect.dice, |at| at % 2 == half);
        let (low, high) = (lab.play(&dice.with(roll.key, LOW), &[])?, lab.play(&dice.with(roll.key, HIGH), &[])?);
        if lit_gauge
            .lit(&low.last().screen)
            .zip(lit_gauge.lit(&high.last().screen))
            .is_some_and(|(low, high)| low != high)
        {
            let (message, site) = (say!(lang, "random-start-two-draws"), roll.key.site);
            return Ok(Some(about_the_draws(lab, &high, message).found_by(move |trail| trail.draw_at(site))));
        }
    }
    Ok(None)
}

fn unfair_draw(lab: &mut Lab, survey: &Survey, switch: &Switch) -> Result<Option<Proof>, Halt> {
    let (lang, base, tolerance) = (lab.lang, &lab.setup.dialect.dice, lab.game.tolerance);
    let with = |share: f64| base.with(switch.roll.key, share);
    let lit_play = lab.play_once(&with(switch.lit), &[])?;
    let percent = match (&survey.lit_gauge, switch.roll.range) {
        (Some(lit_gauge), range) => {
            let lit = lit_gauge.lit(&lit_play.last().screen);
            let mut measure = |effort| -> Result<f64, Halt> {
                let spread = Spread::measure(range, effort, |share| {
                    Ok(lit_gauge.lit(&lab.play_once(&with(share), &[])?.last().screen) == lit)
                })?;
                Ok(spread.percent(|&lit| lit))
            };
            let quick = measure(Effort::Quick)?;
            if (quick - FAIR).abs() <= tolerance { quick } else { measure(Effort::Thorough)? }
        }
        // With no count on the opening screen, all that shows is whether the values can be halved.
        (None, Range::Integers { count: count @ ..FEW_VALUES, .. }) => 100.0 * (count / 2) as f64 / count.max(1) as f64,
        (None, _) => FAIR,
    };
    Ok(((percent - FAIR).abs() > tolerance).then(|| {
        let line = lit_play
            .play
            .exchanges
            .iter()
            .flat_map(|exchange| &exchange.draws)
            .nth(switch.roll.index)
            .map_or(0, |it| it.draw.line);
        let seen = say!(lang, "random-start-unfair-seen", line = line, percent = tidy(percent.round()));
        let message = say!(lang, "random-start-unfair", percent = tidy(percent.round()));
        let site = switch.roll.key.site;
        Proof::at_turn(&lit_play, 0, message, say!(lang, "random-start-expected"), seen)
            .found_by(move |trail| trail.draw_at(site))
    }))
}

fn fixed_seed(lab: &Lab) -> Option<Place> {
    lab.setup.opening.play.exchanges.iter().find_map(|exchange| exchange.fixed_seed.clone())
}
