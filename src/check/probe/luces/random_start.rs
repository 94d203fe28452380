//! Each of the nine rooms gets its own fair draw.

use std::collections::BTreeSet;

use corrige_reference::luces::{Board, ROOMS, Room};

use super::lab::Lab;
use super::starts::{Survey, Switch};
use super::study::Study;
use super::wiring::index;
use crate::check::probe::tally::{Flaw, Tally, tidy};
use crate::messages::list;
use crate::model::{Evidence, Outcome, Verdict};
use crate::play::{Effort, HIGH, Halt, LOW, Spread};
use crate::runtime::Range;

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Outcome, Halt> {
    let (lang, survey) = (lab.lang, &study.fit.survey);
    let boards_known = study.meter().is_some() && study.walks.iter().all(|walk| walk.slip.is_none());
    if survey.is_one_draw_a_room() || !boards_known || lab.setup.rolls().is_empty() || fixed_seed(lab).is_some() {
        return judge_draws(lab, survey);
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
    if fixed.is_empty() && tied.is_empty() && boards.len() + 10 >= possible {
        return Ok(Outcome::new(Verdict::Pass, say!(lang, "random-start-pass")));
    }
    let about = |id: &str, rooms: &[Room]| {
        (!rooms.is_empty()).then(|| say!(lang, id, count = rooms.len(), rooms = list(lang, rooms)))
    };
    let sentences: Vec<String> =
        about("random-start-fixed", &fixed).into_iter().chain(about("random-start-tied", &tied)).collect();
    let few_draws = lab.setup.rolls().len() == 1 && fixed.len() + tied.len() >= 8;
    let message = match () {
        () if few_draws => say!(lang, "random-start-one-draw"),
        () if sentences.is_empty() => say!(lang, "random-start-few-boards"),
        () => sentences.join(" "),
    };
    let fair = if few_draws || sentences.is_empty() { 0 } else { 9 - fixed.len() - tied.len() };
    Ok(Outcome::earning(fair as f64 / 9.0, message).with(opening_evidence(lab)))
}

/// Judges by the opening screen alone.
pub fn judge_draws(lab: &mut Lab, survey: &Survey) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    if let Some(line) = fixed_seed(lab) {
        return Ok(Outcome::new(Verdict::Fail, say!(lang, "random-start-seeded")).with([line]));
    }
    if !survey.is_one_draw_a_room() {
        let own = survey.switches.iter().filter(|switch| switch.rooms == 1).count();
        let outcome = match own {
            9.. => Outcome::new(Verdict::Unsure, say!(lang, "random-start-unreadable")),
            _ => Outcome::earning(own as f64 / 9.0, say!(lang, "random-start-too-few", count = own)),
        };
        return Ok(outcome.with(opening_evidence(lab)));
    }
    let mut tally = Tally::of(9);
    for switch in &survey.switches {
        tally.add(unfair_draw(lab, survey, switch)?);
    }
    tally.add(second_draw(lab, survey)?);
    Ok(tally.outcome(say!(lang, "random-start-pass")))
}

/// A draw that did nothing in the survey may still overrule a room's own, as in `a == 1 or b == 1`.
fn second_draw(lab: &mut Lab, survey: &Survey) -> Result<Option<Flaw>, Halt> {
    let (lang, setup) = (lab.lang, lab.setup);
    let Some(meter) = &survey.meter else { return Ok(None) };
    let idle = setup.rolls().iter().take(30).filter(|roll| survey.switches.iter().all(|it| it.roll.key != roll.key));
    for (roll, half) in idle.flat_map(|roll| [(roll, 0), (roll, 1)]) {
        let dice = survey.dice(&setup.dialect.dice, |at| at % 2 == half);
        let (low, high) = (lab.play(&dice.with(roll.key, LOW), &[])?, lab.play(&dice.with(roll.key, HIGH), &[])?);
        if meter.lit(&low.last().screen).zip(meter.lit(&high.last().screen)).is_some_and(|(low, high)| low != high) {
            let seen = say!(lang, "random-start-draws-seen", count = setup.rolls().len());
            return Ok(Some(Flaw::at(
                &high,
                0,
                say!(lang, "random-start-two-draws"),
                say!(lang, "random-start-expected"),
                seen,
            )));
        }
    }
    Ok(None)
}

fn unfair_draw(lab: &mut Lab, survey: &Survey, switch: &Switch) -> Result<Option<Flaw>, Halt> {
    let (lang, base, tolerance) = (lab.lang, &lab.setup.dialect.dice, lab.game.tolerance);
    let with = |share: f64| base.with(switch.roll.key, share);
    let lit_play = lab.play(&with(switch.lit), &[])?;
    let percent = match (&survey.meter, switch.roll.range) {
        (Some(meter), range) => {
            let lit = meter.lit(&lit_play.last().screen);
            let mut measure = |effort| -> Result<f64, Halt> {
                let spread = Spread::measure(range, effort, |share| {
                    Ok(meter.lit(&lab.play(&with(share), &[])?.last().screen) == lit)
                })?;
                Ok(spread.percent(|&lit| lit))
            };
            let quick = measure(Effort::Quick)?;
            if (quick - 50.0).abs() <= tolerance { quick } else { measure(Effort::Thorough)? }
        }
        // With no count on the opening screen, all that shows is whether the values can be halved.
        (None, Range::Integers { count: count @ ..25, .. }) => 100.0 * (count / 2) as f64 / count.max(1) as f64,
        (None, _) => 50.0,
    };
    Ok(((percent - 50.0).abs() > tolerance).then(|| {
        let line = lit_play
            .play
            .exchanges
            .iter()
            .flat_map(|exchange| &exchange.draws)
            .nth(switch.roll.index)
            .map_or(0, |it| it.draw.line);
        let seen = say!(lang, "random-start-unfair-seen", line = line, percent = tidy(percent.round()));
        let message = say!(lang, "random-start-unfair", percent = tidy(percent.round()));
        Flaw::at(&lit_play, 0, message, say!(lang, "random-start-expected"), seen)
    }))
}

fn fixed_seed(lab: &Lab) -> Option<Evidence> {
    let place = lab.setup.opening.play.exchanges.iter().find_map(|exchange| exchange.fixed_seed.clone())?;
    Some(Evidence::Source { file: place.file, line: place.line, message: say!(lab.lang, "random-start-seeded") })
}

fn opening_evidence(lab: &Lab) -> Vec<Evidence> {
    let seen = say!(lab.lang, "random-start-draws-seen", count = lab.setup.rolls().len());
    lab.setup.opening.evidence(0, say!(lab.lang, "random-start-expected"), seen)
}
