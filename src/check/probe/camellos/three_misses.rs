//! Exactly so many misses in a row send the camel to 0, and a hit clears the streak.

use super::lab::{Lab, Throw};
use super::study::{Hole, Study};
use crate::check::probe::tally::Flaw;
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Record};

/// A race, the square that the rules give it, and the message if the program disagrees.
struct Case {
    plan: Vec<Throw>,
    square: f64,
    fault: &'static str,
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Outcome, Halt> {
    let (lang, streak) = (lab.lang, lab.rules.misses_to_restart.clamp(1, 10) as usize);
    let absent = || Outcome::new(Verdict::Absent, say!(lang, "misses-absent", streak = streak));
    let Some((best, misses)) = hit_and_misses(lab, study) else { return Ok(absent()) };
    let misses: Vec<&Throw> = misses.iter().collect();
    let Some(&miss) = misses.first() else { return Ok(absent()) };
    let (hit, stride) = (&best.hit.throw, best.advance);
    let race = |parts: &[(&Throw, usize)]| -> Vec<Throw> {
        parts.iter().flat_map(|(throw, count)| throw.times(*count)).collect()
    };

    let mut cases =
        vec![Case { plan: race(&[(hit, 2), (miss, streak), (hit, 1)]), square: stride, fault: "misses-no-restart" }];
    cases.push(Case {
        plan: race(&[(hit, 2), (miss, streak - 1), (hit, 1)]),
        square: 3.0 * stride,
        fault: "misses-too-soon",
    });
    for &other in &misses[1..] {
        cases.push(Case {
            plan: race(&[(hit, 2), (other, streak), (hit, 1)]),
            square: stride,
            fault: "misses-no-restart",
        });
        cases.push(Case {
            plan: race(&[(hit, 2), (other, streak - 1), (hit, 1)]),
            square: 3.0 * stride,
            fault: "misses-too-soon",
        });
    }
    for other in study.working().filter(|other| (study.can_mix() && other.advance <= stride) || other.hit.throw == *hit)
    {
        let plan = race(&[(hit, 1), (miss, streak - 1), (&other.hit.throw, 1), (miss, streak - 1), (hit, 1)]);
        cases.push(Case { plan, square: 2.0 * stride + other.advance, fault: "misses-hit-does-not-clear" });
    }
    let mixed = misses.iter().cycle().take(streak).map(|&miss| (miss, 1));
    let parts: Vec<_> = [(hit, 2)].into_iter().chain(mixed).chain([(hit, 1)]).collect();
    cases.push(Case { plan: race(&parts), square: stride, fault: "misses-no-restart" });
    let twice = race(&[(hit, 1), (miss, streak), (hit, 2), (miss, streak), (hit, 1)]);
    cases.push(Case { plan: twice, square: stride, fault: "misses-only-once" });

    // What a miss itself moves is charged to `hole_advance`, so it is measured and allowed for.
    let (_, one_miss) = square_after(lab, study, best, &race(&[(hit, 2), (miss, 1), (hit, 1)]))?;
    let drifts = one_miss.is_some_and(|square| square > stride && !study.near(square, 3.0 * stride));
    // So is a start on the wrong square, to `finish`.
    let start = study.shown().filter(|shown| !shown.is_drawn()).map_or(0.0, |shown| shown.offset);
    let mut found = None;
    for Case { plan, square, fault } in &cases {
        let (record, seen) = square_after(lab, study, best, plan)?;
        let margin = if study.sees_position() { 0.0 } else { stride - 0.5 };
        let is_right = |seen: f64| {
            study.near(seen, *square)
                || (*square == stride && study.near(seen + start, stride))
                || (seen - square).abs() <= margin
                || (drifts && (seen > 2.0 * stride) == (*square > 2.0 * stride))
        };
        let disturbed = record.turns.iter().skip(streak + 4).any(|turn| study.stumbles_unasked(lab, turn));
        if !seen.is_some_and(is_right) && !disturbed {
            let never_restarts = seen.is_some_and(|seen| seen > 2.0 * stride);
            let message = say!(lang, fault, streak = streak, fewer = streak - 1);
            // The last hit only makes the screen easy to read. Without it the fault is plainer, if it still shows.
            let (short, before) = study.position_after(lab, &plan[..plan.len() - 1])?;
            let flaw = match before
                .zip(seen)
                .filter(|&(before, seen)| study.sees_position() && study.near(before + stride, seen))
            {
                Some((before, _)) => Study::misplaced(lab, &short, message, square - stride, Some(before)),
                None => Study::misplaced(lab, &record, message, *square, seen),
            };
            found = Some((flaw, never_restarts));
            break;
        }
    }
    let Some((flaw, never_restarts)) = found else {
        return Ok(Outcome::new(Verdict::Pass, say!(lang, "misses-pass", streak = streak)));
    };
    // Not attempted, unless a longer streak, or misses on another hole, do send it back.
    let mut attempted = !never_restarts && best.hit.record.moves() > 2 && (study.sees_position() || one_miss.is_some());
    for &miss in misses.iter().filter(|_| never_restarts) {
        let (record, seen) = square_after(lab, study, best, &race(&[(hit, 3), (miss, streak + 2), (hit, 1)]))?;
        attempted |= seen.map_or(study.sees_position() && !record.last().asks(), |seen| seen < 3.0 * stride);
    }
    Ok(if attempted { flaw.fail() } else { Flaw { message: absent().message, ..flaw }.verdict(Verdict::Absent) })
}

/// A hole to hit, and misses to mix with it: that hole's first.
fn hit_and_misses<'a>(lab: &Lab, study: &'a Study) -> Option<(&'a Hole, Vec<Throw>)> {
    if study.can_mix() {
        let best = study.fastest_within(lab, 5)?;
        let own = best.hit.throw.hole;
        let holes = std::iter::once(own).chain(lab.holes().filter(|&hole| hole != own));
        return Some((best, holes.filter_map(|hole| study.miss(hole)).cloned().collect()));
    }
    // With one draw a game, the same value has to hit an easy hole and miss a hard one.
    let easiest = study.working().next()?;
    let misses =
        study.trials.iter().filter(|it| it.throw.dice == easiest.hit.throw.dice && study.speed(lab, it) == 0.0);
    Some((easiest, misses.map(|trial| trial.throw.clone()).collect()))
}

/// The square after `plan`. Where it is never shown, the hits still needed to finish tell it to within a stride.
fn square_after(lab: &mut Lab, study: &Study, best: &Hole, plan: &[Throw]) -> Result<(Record, Option<f64>), Halt> {
    if study.sees_position() {
        return study.position_after(lab, plan);
    }
    let from_the_start = study.play(lab, &best.hit.throw.times(lab.turn_limit()))?;
    let record = study.play(lab, &[plan, &best.hit.throw.times(lab.turn_limit())].concat())?;
    let saved = (from_the_start.moves() + plan.len()) as f64 - record.moves() as f64;
    let tells = record.last().is_over() && from_the_start.last().is_over() && record.moves() != from_the_start.moves();
    Ok((record, tells.then_some(saved * best.advance)))
}
