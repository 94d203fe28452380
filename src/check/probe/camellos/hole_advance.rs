//! A hit moves the hole's squares, and a miss none.

use super::lab::{Lab, Throw};
use super::study::{Hole, Study};
use super::survey::same;
use crate::check::probe::tally::{Flaw, Tally, tidy};
use crate::messages::list;
use crate::model::{Outcome, Verdict};
use crate::play::Halt;

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    if study.working().next().is_none() {
        return super::finish::never_moves(lab, study);
    }
    let passed = say!(lang, "advance-pass", advances = list(lang, lab.rules.holes.iter().map(|hole| hole.advance)));
    if !study.sees_position() {
        return unseen(lab, study, passed);
    }
    let mut tally = Tally::of(lab.holes().len());
    for hole in lab.holes() {
        let flaw = match &study.holes[hole] {
            Some(known) => wrong_hit(lab, study, known)?,
            None => breaks(lab, study, hole),
        };
        tally.add(if flaw.is_some() { flaw } else { moving_miss(lab, study, hole)? });
    }
    // With no number to go by, a camel drawn in the wrong place looks the same; the ending tells them apart.
    let only_drawn = study.shown().is_some_and(|shown| shown.is_drawn());
    if !tally.is_clean() && only_drawn && ends_as_the_rules_say(lab, study)? {
        return Ok(Outcome::new(Verdict::Pass, passed));
    }
    Ok(tally.outcome(passed))
}

/// A hole that never hits is charged to `hole_odds`, unless it is a crash that stops it.
fn breaks(lab: &Lab, study: &Study, hole: usize) -> Option<Flaw> {
    let trials = || study.trials.iter().filter(|trial| trial.throw.hole == hole);
    let expected = say!(lab.lang, "advance-expected", hole = hole + 1, wanted = tidy(lab.advance(hole)));
    if let Some(broken) = trials().find(|trial| trial.record.last().broken().is_some()) {
        return Some(Flaw::in_state(
            &broken.record,
            usize::MAX,
            say!(lab.lang, "advance-breaks", hole = hole + 1),
            expected,
            lab.lang,
        ));
    }
    let Some(claimed) = study.false_hit(lab, hole) else {
        // Wrong odds may spoil a hole or two. With only one hole working, the others were never written.
        let (trial, message) = (trials().next()?, say!(lab.lang, "advance-never", hole = hole + 1));
        let flaw = Flaw::at(&trial.record, 2, message, expected, say!(lab.lang, "camellos-seen-square", square = 0));
        return (study.working().count() == 1 && lab.holes().len() > 2).then_some(flaw);
    };
    let throws = claimed.record.moves() - study.lag().min(claimed.record.moves());
    let square = study.position(lab, &claimed.record, &claimed.throw.times(throws), throws);
    let message = say!(lab.lang, "advance-wrong", hole = hole + 1, moved = "0", wanted = tidy(lab.advance(hole)));
    Some(Study::misplaced(lab, &claimed.record, message, lab.advance(hole) * throws as f64, square.or(Some(0.0))))
}

fn wrong_hit(lab: &mut Lab, study: &Study, known: &Hole) -> Result<Option<Flaw>, Halt> {
    let (hole, wanted) = (known.hit.throw.hole, lab.advance(known.hit.throw.hole));
    // Some other draw may add squares of its own.
    let shape = |trial: &super::survey::Trial| trial.record.last().screen.numbers().len();
    let bonus = study.trials.iter().filter(|trial| trial.throw.hole == hole && shape(trial) >= shape(&known.hit));
    let bonus = bonus.map(|trial| (trial, study.speed(lab, trial))).find(|(trial, speed)| {
        *speed > known.advance
            && !study.near(*speed, known.advance)
            && !study.stumbles(lab, &trial.record, &known.hit.record)
    });
    let (trial, moved) = bonus.unwrap_or((&known.hit, known.advance));
    if same(moved, wanted) {
        return Ok(None);
    }
    let (record, position) = study.position_after(lab, &trial.throw.times(1))?;
    let message = say!(lab.lang, "advance-wrong", hole = hole + 1, moved = tidy(moved), wanted = tidy(wanted));
    Ok(Some(Study::misplaced(lab, &record, message, wanted, position)))
}

fn moving_miss(lab: &mut Lab, study: &Study, hole: usize) -> Result<Option<Flaw>, Halt> {
    let (Some(miss), Some(best), true) = (study.miss(hole), study.fastest_within(lab, 5), study.can_mix()) else {
        return Ok(None);
    };
    let hit = &best.hit.throw;
    let (_, without) = study.position_after(lab, &hit.times(3))?;
    let (record, with) = study.position_after(lab, &[hit, hit, miss, hit].map(Throw::clone))?;
    let Some((without, with)) = without.zip(with) else { return Ok(None) };
    // A trip back to the start is the streak's doing, which `three_misses` judges.
    let sent_back = study.near(with, best.advance) || study.near(with, 0.0) || study.near(without, 0.0);
    let message = say!(lab.lang, "advance-on-a-miss", hole = hole + 1, moved = tidy(with - without));
    Ok((!study.near(with, without) && !sent_back).then(|| Study::misplaced(lab, &record, message, without, Some(with))))
}

/// The position is never shown, so only the throw on which the race ends can confirm what the messages say.
fn unseen(lab: &mut Lab, study: &Study, passed: String) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let mut tally = Tally::of(lab.holes().len());
    if let Some(flaws) = wrong_endings(lab, study)? {
        tally.add(flaws);
        return Ok(tally.outcome(passed));
    }
    for known in study.working() {
        let (hole, wanted) = (known.hit.throw.hole, lab.advance(known.hit.throw.hole));
        let says_it = known.hit.record.turns[1].screen.numbers().iter().any(|number| number.value == wanted);
        let expected = say!(lang, "advance-expected", hole = hole + 1, wanted = tidy(wanted));
        let flaw = || {
            Flaw::at(
                &known.hit.record,
                1,
                say!(lang, "advance-not-shown", hole = hole + 1),
                expected,
                say!(lang, "advance-seen-other"),
            )
        };
        tally.add((!says_it || !same(known.advance, wanted)).then(flaw));
    }
    // A square that is shown, and is only ever the last advance, outranks the messages.
    if let Some(best) = study.fastest().filter(|_| tally.is_clean() && study.square_is_last_advance(lab)) {
        let (record, _) = study.position_after(lab, &best.hit.throw.times(2))?;
        return Ok(Study::misplaced(
            lab,
            &record,
            say!(lang, "advance-not-added"),
            2.0 * best.advance,
            Some(best.advance),
        )
        .fail());
    }
    Ok(tally.outcome(passed))
}

/// The holes whose advance does not fit the throw on which the race ends. `None` if the ending tells nothing.
fn wrong_endings(lab: &mut Lab, study: &Study) -> Result<Option<Vec<Flaw>>, Halt> {
    let lang = lab.lang;
    let Some(best) =
        study.working().max_by(|a, b| lab.advance(a.hit.throw.hole).total_cmp(&lab.advance(b.hit.throw.hole)))
    else {
        return Ok(None);
    };
    let stride = lab.advance(best.hit.throw.hole).max(1.0);
    let (mut flaws, mut lengths) = (Vec::new(), std::collections::BTreeSet::new());
    for known in study.working() {
        // With as many throws as the stride, each square of error in the advance moves the ending by one throw.
        let (hole, first) = (known.hit.throw.hole, stride as usize);
        let plan =
            [best.hit.throw.times(1), known.hit.throw.times(first), best.hit.throw.times(lab.turn_limit())].concat();
        let record = study.play(lab, &plan)?;
        let left = (lab.goal() - lab.advance(hole) * first as f64) / stride;
        let due = first + left.ceil().max(0.0) as usize;
        lengths.insert(record.moves());
        flaws.push((record.moves() as i64 - due as i64, hole, due, record));
    }
    if lengths.len() < 2 {
        return Ok(None);
    }
    // An ending that is one throw late on every hole is the finish's fault.
    let late = i64::from(flaws.iter().all(|(error, ..)| *error == 1));
    let flaw = |(_, hole, due, record): &(i64, usize, usize, crate::play::Record)| {
        let message = say!(lang, "advance-by-ending", hole = hole + 1, wanted = tidy(lab.advance(*hole)));
        Flaw::in_state(record, *due, message, say!(lang, "camellos-expect-end-at", throws = due), lang)
    };
    Ok(Some(flaws.iter().filter(|(error, ..)| *error != late).map(flaw).collect()))
}

/// Whether the throw on which each race ends confirms the rules' advances.
pub fn ends_as_the_rules_say(lab: &mut Lab, study: &Study) -> Result<bool, Halt> {
    Ok(wrong_endings(lab, study)?.is_some_and(|flaws| flaws.is_empty()))
}
