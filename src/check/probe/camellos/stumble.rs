//! On about one turn in ten the camel stumbles: it does not advance, and turns are lost.

use super::lab::{Lab, draws_of};
use super::rival::Rival;
use super::study::{Hole, Study};
use super::stumble_cost::consequences;
use super::survey::{MOST_DRAWS, Trial};
use crate::check::probe::tally::{Flaw, Tally, tidy};
use crate::model::{Outcome, Verdict};
use crate::play::{Effort, HIGH, Halt, LOW, Roll, Spread, coarse_shares};

/// A draw, and a share of it that makes the camel stumble.
#[derive(Clone, Copy)]
pub struct Trip {
    pub roll: Roll,
    pub share: f64,
}

pub fn judge(lab: &mut Lab, study: &Study, rival: &Rival) -> Result<Outcome, Halt> {
    let (lang, wanted) = (lab.lang, lab.rules.stumble.chance);
    let expected = say!(lang, "stumble-expected", chance = tidy(wanted), turns = lab.rules.stumble.turns_lost);
    let mut trips: Vec<(&Hole, Option<Trip>)> = Vec::new();
    for hole in study.working() {
        let known: Vec<Trip> = trips.iter().filter_map(|(_, trip)| *trip).collect();
        trips.push((hole, find_trip(lab, study, rival, hole, &known)?));
    }
    let Some((first, trip)) = trips.iter().find_map(|(hole, trip)| Some((*hole, (*trip)?))) else {
        return only_on_misses(lab, study, expected);
    };
    if let Some((hole, _)) = trips.iter().find(|(_, trip)| trip.is_none()) {
        let (record, _) = study.position_after(lab, &hole.hit.throw.with(trip.roll.key, trip.share).times(1))?;
        let message = say!(lang, "stumble-not-on-hole", hole = hole.hit.throw.hole + 1);
        return Ok(Flaw::at(&record, usize::MAX, message, expected, say!(lang, "stumble-seen-none")).fail());
    }
    if !Study::is_redrawn(&first.hit, trip.roll.key) {
        return Ok(Flaw::at(
            &first.hit.record,
            2,
            say!(lang, "stumble-drawn-once"),
            expected,
            say!(lang, "odds-seen-once"),
        )
        .fail());
    }

    let mut readable = false;
    let (mut odds, mut effects, mut measured, mut percent) = (None, Vec::new(), Vec::new(), wanted);
    for (hole, trip) in trips.iter().filter_map(|(hole, trip)| Some((*hole, (*trip)?))) {
        if !measured.contains(&trip.roll.key) && odds.is_none() {
            measured.push(trip.roll.key);
            percent = chance(lab, study, hole, trip)?;
            if (percent - wanted).abs() > lab.game.stumble_tolerance + 1e-9 {
                let record = study.play(lab, &hole.hit.throw.with(trip.roll.key, trip.share).times(1))?;
                let message =
                    say!(lang, "stumble-wrong-chance", percent = tidy(percent.round()), wanted = tidy(wanted));
                odds = Some(Flaw::at(
                    &record,
                    usize::MAX,
                    message,
                    expected.clone(),
                    say!(lang, "stumble-seen-chance", percent = tidy(percent.round())),
                ));
            }
        }
        if effects.is_empty() {
            let found = consequences(lab, study, rival, hole, trip)?;
            readable |= found.is_some();
            effects = found.unwrap_or_default();
        }
    }
    if !readable && odds.is_none() {
        return Ok(Outcome::new(Verdict::Unsure, say!(lang, "stumble-unreadable")));
    }
    let mut tally = Tally::of(3);
    tally.add(odds.into_iter().chain(effects));
    Ok(tally.outcome(say!(
        lang,
        "stumble-pass",
        percent = tidy((percent * 10.0).round() / 10.0),
        turns = lab.rules.stumble.turns_lost
    )))
}

/// Whether changing `roll` harmed a steady race in a way that is no plain miss.
fn is_mishap(lab: &Lab, study: &Study, hole: &Hole, roll: Roll, trial: &Trial) -> bool {
    let decides_hit = hole.misses.first().is_some_and(|(hit, _)| hit.key == roll.key);
    let slower = study.speed(lab, trial) < study.speed(lab, &hole.hit) * 0.75;
    let first_throw_only =
        !Study::is_redrawn(&hole.hit, roll.key) && !study.stumbles(lab, &trial.record, &hole.hit.record);
    study.stumbles(lab, &trial.record, &hole.hit.record) || (slower && !decides_hit && !first_throw_only)
}

fn find_trip(lab: &mut Lab, study: &Study, rival: &Rival, hole: &Hole, known: &[Trip]) -> Result<Option<Trip>, Halt> {
    let share_of = |roll: Roll, trial: &Trial| {
        trial.throw.dice.settings().find(|(key, _)| *key == roll.key).map(|(_, share)| Trip { roll, share })
    };
    if rival.base.throw == hole.hit.throw {
        let mishaps = rival.variations.iter().filter(|(roll, trial)| is_mishap(lab, study, hole, *roll, trial));
        let found = mishaps
            .max_by_key(|(roll, trial)| {
                (Study::is_redrawn(&hole.hit, roll.key), study.stumbles(lab, &trial.record, &hole.hit.record))
            })
            .and_then(|(roll, trial)| share_of(*roll, trial));
        if found.is_some() {
            return Ok(found);
        }
    }
    let mut rolls: Vec<Roll> = draws_of(&hole.hit.record).into_iter().take(MOST_DRAWS).collect();
    rolls.sort_by_key(|roll| {
        (!Study::is_redrawn(&hole.hit, roll.key), known.iter().all(|trip| trip.roll.key != roll.key))
    });
    // Copies of one turn's code use the same values, so those of another hole come first.
    let mut shares: Vec<f64> = known.iter().map(|trip| trip.share).chain([LOW, HIGH]).collect();
    shares.dedup();
    let quick = shares.iter().flat_map(|&share| rolls.iter().map(move |&roll| Trip { roll, share }));
    let wide = rolls
        .iter()
        .filter(|_| !known.is_empty())
        .flat_map(|&roll| coarse_shares(roll.range).into_iter().map(move |share| Trip { roll, share }));
    for trip in quick.chain(wide) {
        let throw = hole.hit.throw.with(trip.roll.key, trip.share);
        let trial = study
            .trials
            .iter()
            .find(|trial| trial.throw == throw)
            .cloned()
            .map_or_else(|| Trial::play(lab, throw), Ok)?;
        if is_mishap(lab, study, hole, trip.roll, &trial) {
            return Ok(Some(trip));
        }
    }
    Ok(None)
}

/// No hit can be spoilt. A stumble that only follows a miss is an attempt, though a wrong one.
fn only_on_misses(lab: &mut Lab, study: &Study, expected: String) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let calm = study.trials.iter().filter(|trial| trial.record.moves() > 0).min_by_key(|trial| {
        trial.record.last().screen.lines().iter().filter(|line| lab.words.stumble.found_in(line)).count()
    });
    let seen = calm.and_then(|calm| {
        study.trials.iter().find(|trial| trial.record.moves() > 0 && study.stumbles(lab, &trial.record, &calm.record))
    });
    Ok(match seen {
        Some(trial) if study.working().next().is_none() => {
            Flaw::at(&trial.record, 2, say!(lang, "stumble-unreadable"), expected, say!(lang, "camellos-never-moves"))
                .verdict(Verdict::Unsure)
        }
        Some(trial) => Flaw::at(
            &trial.record,
            2,
            say!(lang, "stumble-only-on-misses"),
            expected,
            say!(lang, "stumble-only-on-misses"),
        )
        .fail(),
        None => Outcome::new(Verdict::Absent, say!(lang, "stumble-absent")),
    })
}

fn chance(lab: &mut Lab, study: &Study, hole: &Hole, trip: Trip) -> Result<f64, Halt> {
    let mut percent = 0.0;
    for effort in [Effort::Quick, Effort::Thorough] {
        let spread = Spread::measure(trip.roll.range, effort, |share| {
            let trial = Trial::play(lab, hole.hit.throw.with(trip.roll.key, share))?;
            Ok(is_mishap(lab, study, hole, trip.roll, &trial))
        })?;
        percent = spread.percent(|&stumbles| stumbles);
        if (percent - lab.rules.stumble.chance).abs() <= lab.game.stumble_tolerance + 1e-9 {
            break;
        }
    }
    Ok(percent)
}
