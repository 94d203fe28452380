//! The camel starts on 0, and the race ends on reaching or passing the goal: not before and not after.

use super::lab::{Lab, Throw};
use super::rival::Rival;
use super::study::{Hole, Study};
use super::survey::same;
use crate::check::probe::tally::{Flaw, Tally, tidy};
use crate::model::{Outcome, Picture, Verdict};
use crate::play::Halt;

/// Throws kept in hand for a camel that is slower than it seemed.
const SPARE_THROWS: usize = 150;

pub fn judge(lab: &mut Lab, study: &Study, rival: &Rival) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let Some(best) = study.fastest() else { return never_moves(lab, study) };
    let mut tally = Tally::of(2);
    let shown = study.shown();
    let start = shown.filter(|shown| !shown.is_drawn() && shown.scale > 0.0).map_or(0.0, |shown| shown.offset);
    let on_first_screen = shown.and_then(|shown| lab.setup.opening.last().screen.read(shown.slots[0]));
    let starts_wrong = !same(start, 0.0) && on_first_screen != Some(0.0);
    if starts_wrong {
        let (record, _) = study.position_after(lab, &best.hit.throw.times(1))?;
        tally.add([Study::misplaced(
            lab,
            &record,
            say!(lang, "finish-start", square = tidy(start)),
            best.advance,
            Some(start + best.advance),
        )]);
    }
    let goal = lab.goal() - if starts_wrong { start } else { 0.0 };
    let mut wrong = 0;
    for target in [goal, goal - 1.0] {
        let plan = [hits_adding_up_to(study, target), best.hit.throw.times(SPARE_THROWS)].concat();
        let plan: Vec<Throw> = plan.iter().map(|throw| rival.slowed(throw)).collect();
        match race(lab, study, rival, &plan, goal)? {
            Some((Verdict::Unsure, flaw)) if wrong == 0 && tally.is_clean() => return Ok(flaw.verdict(Verdict::Unsure)),
            Some((Verdict::Unsure, _)) | None => {}
            Some((_, flaw)) => {
                wrong += 1;
                tally.add([flaw]);
            }
        }
    }
    Ok(tally.outcome(say!(lang, "finish-pass", goal = lab.rules.goal)))
}

/// The fewest hits that add up to `target`, or to as near below it as can be, the longest first.
pub fn hits_adding_up_to(study: &Study, target: f64) -> Vec<Throw> {
    let whole = study.working().filter(|hole| hole.advance >= 1.0 && same(hole.advance, hole.advance.round()));
    let mut best: Vec<Option<Vec<&Hole>>> = vec![Some(Vec::new())];
    for square in 1..=target.clamp(0.0, 5000.0) as usize {
        let by = |hole| Some([best.get(square.checked_sub(Hole::squares(hole))?)?.clone()?, vec![hole]].concat());
        best.push(whole.clone().filter_map(by).min_by_key(Vec::len));
    }
    let mut holes = best.into_iter().flatten().next_back().unwrap_or_default();
    // A program that draws once a game takes the first throw's dice, and the hardest hole's suit them all.
    holes.sort_by_key(|hole| std::cmp::Reverse(hole.hit.throw.hole));
    holes.into_iter().map(|hole| hole.hit.throw.clone()).collect()
}

fn race(
    lab: &mut Lab,
    study: &Study,
    rival: &Rival,
    plan: &[Throw],
    goal: f64,
) -> Result<Option<(Verdict, Flaw)>, Halt> {
    let lang = lab.lang;
    let advance = |throw: &Throw| study.holes[throw.hole].as_ref().map_or(0.0, |hole| hole.advance);
    let needed = plan
        .iter()
        .scan(0.0, |sum, throw| {
            *sum += advance(throw);
            Some(*sum)
        })
        .take_while(|&sum| sum < goal - 1e-6)
        .count()
        + 1;
    for length in [needed.min(plan.len()), plan.len()] {
        let record = study.play(lab, &plan[..length])?;
        let mut before = 0.0;
        for (throws, turn) in record.turns.iter().enumerate().skip(1) {
            if turn.asks() && study.stumbles_unasked(lab, turn) {
                before = study.position(lab, &record, plan, throws).unwrap_or(before);
                continue;
            }
            let square = before + advance(&plan[throws - 1]);
            let arrived = square >= goal - 1e-6;
            let shown = tidy(square + lab.goal() - goal);
            let picture = Picture::Track {
                goal: lab.rules.goal,
                expected: square.round() as i64,
                seen: Some(square.round() as i64),
            };
            let flaw = |message: String, expected: &str| {
                Flaw::in_state(&record, throws, message, say!(lang, expected, square = shown.clone()), lang)
                    .pictured(picture.clone())
            };
            if arrived && turn.is_over() {
                return Ok(None);
            } else if arrived {
                let id = if same(square, goal) { "finish-exact" } else { "finish-past" };
                return Ok(Some((
                    Verdict::Fail,
                    flaw(say!(lang, id, goal = lab.rules.goal, square = shown.clone()), "finish-expect-end"),
                )));
            } else if !turn.asks() {
                let other_ending =
                    turn.is_over() && (throws + 1 >= lab.turn_limit() || rival.has_arrived(lab, &record));
                let (verdict, id) = if other_ending {
                    (Verdict::Unsure, "finish-unreachable")
                } else {
                    (Verdict::Fail, "finish-early")
                };
                return Ok(Some((verdict, flaw(say!(lang, id, square = shown.clone()), "finish-expect-more"))));
            }
            // What the screen says outranks what was planned.
            let seen = study.position(lab, &record, plan, throws).filter(|&seen| !study.near(seen, square));
            before = seen.filter(|&seen| seen < square - 1.5 || seen > square + 1.5).unwrap_or(square);
        }
        if length == plan.len() {
            let flaw = Flaw::in_state(
                &record,
                20,
                say!(lang, "finish-never-arrives"),
                say!(lang, "finish-expect-arrival"),
                lang,
            );
            return Ok(Some((Verdict::Fail, flaw)));
        }
    }
    Ok(None)
}

/// No throw was seen to move the camel. That is a fault, unless the race's length says that it moves unseen.
pub fn never_moves(lab: &mut Lab, study: &Study) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let Some(hardest) = lab.holes().next_back() else {
        return Ok(Outcome::new(Verdict::Unsure, say!(lang, "probe-no-game")));
    };
    let due = (lab.goal() / lab.advance(hardest).max(1.0)).ceil() as usize;
    let mut ends = Vec::new();
    for trial in study.trials.iter().filter(|trial| trial.throw.hole == hardest) {
        let record = study.play(lab, &trial.throw.times(due + 1))?;
        ends.push(record.last().is_over() && record.moves() >= due);
    }
    let broken = study.trials.iter().find(|trial| trial.record.last().broken().is_some());
    let record = broken.or(study.trials.first()).map_or(&lab.setup.opening, |trial| &trial.record);
    let (unseen, turn) = (ends.contains(&true) && ends.contains(&false), if broken.is_some() { usize::MAX } else { 2 });
    let message = say!(lang, if unseen { "camellos-moves-unseen" } else { "camellos-never-moves" });
    let flaw = Flaw::in_state(record, turn, message, say!(lang, "advance-expect-position"), lang);
    Ok(flaw.verdict(if unseen { Verdict::Unsure } else { Verdict::Fail }))
}
