//! Each hole hits as often as the rules say, measured as a share of its draw's range.

use super::lab::{Lab, Throw, draws_of};
use super::study::{Hole, Study};
use super::survey::{MOST_DRAWS, THROWS};
use crate::check::probe::tally::{Flaw, Tally, tidy};
use crate::messages::list;
use crate::model::{Evidence, Outcome, Verdict};
use crate::play::{Effort, Halt, Record, Roll, Spread};
use crate::screen::wording;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Hit,
    Miss,
    Stumble,
    /// The program threw the value away and drew again.
    Redrawn,
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    if study.working().next().is_none() {
        return super::finish::never_moves(lab, study);
    }
    if let Some(flaw) = not_fresh(lab, study) {
        return Ok(flaw.fail());
    }
    let (mut tally, mut measured) = (Tally::of(lab.holes().len()), Vec::new());
    for hole in lab.holes() {
        let wanted = lab.rules.holes[hole].chance;
        let (percent, example) = match &study.holes[hole] {
            Some(known) => measure(lab, study, known)?,
            None => (by_wording(lab, study, hole)?, study.miss(hole).cloned()),
        };
        measured.push(tidy((percent * 10.0).round() / 10.0));
        if !within(lab, percent, wanted) {
            let (percent, wanted) = (tidy((percent - 1e-9).round()), tidy(wanted));
            let record = study.play(lab, &example.map(|throw| throw.times(1 + study.lag())).unwrap_or_default())?;
            let message = say!(lang, "odds-wrong", hole = hole + 1, percent = percent.clone(), wanted = wanted.clone());
            let expected = say!(lang, "odds-expected", hole = hole + 1, wanted = wanted);
            tally.add([match record.last().broken() {
                Some(_) => Flaw::in_state(&record, usize::MAX, message, expected, lang),
                None => Flaw::at(&record, usize::MAX, message, expected, say!(lang, "odds-seen", percent = percent)),
            }]);
        }
    }
    let outcome = tally.outcome(say!(lang, "odds-pass", percents = list(lang, measured)));
    // A drawing coarser than a hole's advance can hide its hits.
    let too_coarse =
        lab.holes().any(|hole| study.holes[hole].is_none() && study.near(0.0, lab.advance(hole) * (THROWS - 1) as f64));
    Ok(if too_coarse { Outcome { verdict: Verdict::Unsure, ..outcome } } else { outcome })
}

fn within(lab: &Lab, percent: f64, wanted: f64) -> bool {
    (percent - wanted).abs() <= lab.game.tolerance + 1e-9
}

/// A draw made once a game, or from a generator seeded alike on every turn.
fn not_fresh(lab: &Lab, study: &Study) -> Option<Flaw> {
    let lang = lab.lang;
    let hole = study.working().next()?;
    if !study.can_mix() {
        let (expected, seen) = (say!(lang, "odds-expect-fresh"), say!(lang, "odds-seen-once"));
        return Some(Flaw::at(&hole.hit.record, 2, say!(lang, "odds-drawn-once"), expected, seen));
    }
    let seeds: Vec<_> =
        hole.hit.record.play.exchanges.iter().filter_map(|exchange| exchange.fixed_seed.clone()).collect();
    let place = seeds.get(2)?.clone();
    let message = say!(lang, "odds-seeded");
    Some(Flaw {
        evidence: vec![Evidence::Source { file: place.file, line: place.line, message: message.clone() }],
        message,
    })
}

/// The chance of a hit in percent, and a throw on the wrong side of the border.
fn measure(lab: &mut Lab, study: &Study, hole: &Hole) -> Result<(f64, Option<Throw>), Halt> {
    let wanted = lab.rules.holes[hole.hit.throw.hole].chance;
    let mut measured = (100.0, Some(hole.hit.throw.clone()));
    for effort in [Effort::Quick, Effort::Thorough] {
        let mut found = Vec::new();
        for &(roll, _) in &hole.misses {
            found.push(by_one_draw(lab, study, hole, roll, effort)?);
        }
        // A hit may need several draws to agree. A second one that seldom objects is a silent stumble.
        let is_a_stumble = |percent: f64| percent >= 100.0 - 2.0 * lab.rules.stumble.chance;
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let others = found.iter().skip(1).map(|(percent, _)| *percent).filter(|&percent| !is_a_stumble(percent));
        let factor: f64 = others.map(|percent| percent / 100.0).product();
        measured = found.into_iter().next().map_or(measured, |(percent, example)| (percent * factor, example));
        if within(lab, measured.0, wanted) {
            break;
        }
    }
    Ok(measured)
}

fn by_one_draw(
    lab: &mut Lab,
    study: &Study,
    hole: &Hole,
    roll: Roll,
    effort: Effort,
) -> Result<(f64, Option<Throw>), Halt> {
    let wanted = lab.rules.holes[hole.hit.throw.hole].chance;
    let spread = spread(lab, study, hole, roll, effort)?;
    let percent = |wanted: Effect| spread.percent(|&effect| effect == wanted);
    let (hits, misses) = (percent(Effect::Hit), percent(Effect::Miss));
    // Where one draw decides the stumble too, the odds may be meant with its share or without it.
    let readings = [hits + misses, 100.0 - percent(Effect::Redrawn)].map(|throws| 100.0 * hits / throws.max(1e-9));
    let reading = readings.into_iter().find(|&reading| within(lab, reading, wanted)).unwrap_or(readings[0]);
    let low_hits = spread.shares(|&effect| effect == Effect::Hit).first().is_some_and(|&share| share < 0.1);
    let surplus = reading > wanted;
    let culprits = spread.shares(|&effect| effect == if surplus { Effect::Hit } else { Effect::Miss });
    let at_the_border = if surplus == low_hits { culprits.last() } else { culprits.first() };
    Ok((reading, at_the_border.map(|&share| hole.hit.throw.with(roll.key, share))))
}

/// The chance of a hole whose hits gain nothing, which `hole_advance` charges: how often it words a throw as a hit.
fn by_wording(lab: &mut Lab, study: &Study, hole: usize) -> Result<f64, Halt> {
    let Some(hit) = study.false_hit(lab, hole) else { return Ok(0.0) };
    let computer = &lab.words.computer;
    let words = |record: &Record| -> Option<Vec<String>> {
        let lines = record.turns.get(1)?.screen.lines().iter().filter(|line| !computer.found_in(line));
        Some(lines.map(|line| wording(line)).collect())
    };
    let wanted = lab.rules.holes[hole].chance;
    let mut nearest: f64 = 0.0;
    for roll in draws_of(&hit.record).into_iter().take(MOST_DRAWS) {
        let is_hit =
            |share| Ok(words(&study.play(lab, &hit.throw.with(roll.key, share).times(1))?) == words(&hit.record));
        let percent = Spread::measure(roll.range, Effort::Quick, is_hit)?.percent(|&hit| hit);
        if (percent - wanted).abs() < (nearest - wanted).abs() {
            nearest = percent;
        }
    }
    Ok(nearest)
}

fn spread(lab: &mut Lab, study: &Study, hole: &Hole, roll: Roll, effort: Effort) -> Result<Spread<Effect>, Halt> {
    // Two throws, since the first may have draws of its own; more if the drawing is coarse.
    let throws = if study.near(0.0, hole.advance) { THROWS } else { hole.hit.record.moves().clamp(1, 2) };
    let (calm, reached) = study.position_after(lab, &hole.hit.throw.times(throws))?;
    let repeats = |record: &Record| {
        record.turns.iter().flat_map(|turn| &turn.rolls).filter(|it| it.key.site == roll.key.site).count()
    };
    Spread::measure(roll.range, effort, |share| {
        let (record, position) = study.position_after(lab, &hole.hit.throw.with(roll.key, share).times(throws))?;
        Ok(match () {
            () if study.stumbles(lab, &record, &calm) => Effect::Stumble,
            () if repeats(&record) > repeats(&calm) => Effect::Redrawn,
            () if position == reached => Effect::Hit,
            () => Effect::Miss,
        })
    })
}
