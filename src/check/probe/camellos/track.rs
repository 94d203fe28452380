//! The player's camel is drawn at a column that follows its position.

use std::collections::{BTreeMap, BTreeSet};

use super::finish::hits_adding_up_to;
use super::lab::{Lab, Throw};
use super::study::Study;
use super::survey::Trial;
use super::witness::Witness;
use crate::check::probe::tally::{Flaw, tidy};
use crate::model::{Outcome, Picture, Verdict};
use crate::play::{Halt, Record};
use crate::screen::Slot;

/// A drawing that stands still for this many squares is too coarse to call right or wrong; past twice that, wrong.
const COARSE: f64 = 7.0;

struct Race {
    record: Record,
    /// The square after each number of throws, where it is known.
    squares: Vec<Option<f64>>,
}

/// A screen on which the camel must be drawn.
#[derive(Clone, Copy)]
struct View<'a> {
    race: &'a Race,
    turn: usize,
    square: f64,
    column: Option<f64>,
}

enum Fault<'a> {
    Missing(View<'a>),
    /// The first is drawn where it should not be, given the second.
    Misplaced(View<'a>, View<'a>),
    Coarse(View<'a>),
}

pub fn judge(lab: &mut Lab, study: &Study) -> Result<Outcome, Halt> {
    let lang = lab.lang;
    let expected = say!(lang, "track-expected");
    let races = races(lab, study)?;
    let lanes: BTreeSet<Slot> =
        study.working().flat_map(|hole| hole.hit.slots()).filter(|slot| matches!(slot, Slot::Column(_))).collect();
    // A figure that moves on a miss too is the computer's.
    let moves = |trial: &Trial, slot: Slot| trial.slope(slot).is_some_and(|slope| slope.abs() >= 0.5);
    let missed: Vec<&Trial> = study.working().filter_map(|hole| hole.misses.first()).map(|(_, trial)| trial).collect();
    let mut slots: BTreeSet<Slot> =
        lanes.into_iter().filter(|&slot| missed.is_empty() || !missed.iter().all(|trial| moves(trial, slot))).collect();
    for race in &races {
        let turns = &race.record.turns;
        slots.extend(
            turns
                .windows(2)
                .skip(3)
                .take(2)
                .flat_map(|pair| pair[1].screen.moving_columns(&pair[0].screen))
                .filter(|&slot| !missed.iter().any(|it| moves(it, slot))),
        );
    }
    slots.retain(|slot| !matches!(slot, Slot::Column(column) if column.is_a_border()));
    let mut closest: Option<(usize, Fault)> = None;
    for (slot, lag) in slots.iter().flat_map(|&slot| [(slot, 0), (slot, 1)]) {
        let views = views(lab, &races, slot, lag);
        let columns: BTreeSet<i64> = views.iter().filter_map(|view| view.column).map(|column| column as i64).collect();
        match faults(&views) {
            _ if columns.len() < 4 => {}
            None => return Ok(Outcome::new(Verdict::Pass, say!(lang, "track-pass"))),
            // Wrong on most screens, it is some other figure and not the camel.
            Some((count, _)) if count * 3 > views.len() * 2 => {}
            Some(found) if closest.as_ref().is_none_or(|(count, _)| found.0 < *count) => closest = Some(found),
            Some(_) => {}
        }
    }
    let flaw = |view: &View, message: String, seen: String, drawn: Option<f64>| {
        let picture = Picture::Track {
            goal: lab.rules.goal,
            expected: view.square as i64,
            seen: drawn.map(|square| square as i64),
        };
        Flaw::at(
            &view.race.record,
            view.turn,
            message,
            say!(lang, "track-expect-square", square = tidy(view.square)),
            seen,
        )
        .pictured(picture)
    };
    Ok(match closest.map(|(_, fault)| fault) {
        Some(Fault::Missing(view)) => {
            flaw(&view, say!(lang, "track-missing", square = tidy(view.square)), say!(lang, "track-seen-none"), None)
                .fail()
        }
        Some(Fault::Misplaced(view, other)) => {
            let drawn = (view.column == other.column).then_some(other.square);
            flaw(
                &view,
                say!(lang, "track-misplaced", square = tidy(view.square)),
                say!(lang, "track-seen-elsewhere"),
                drawn,
            )
            .fail()
        }
        Some(Fault::Coarse(view)) => {
            flaw(&view, say!(lang, "track-coarse"), say!(lang, "track-seen-elsewhere"), None).verdict(Verdict::Unsure)
        }
        None => {
            let record = study
                .fastest()
                .map(|hole| &hole.hit)
                .or(study.trials.first())
                .map_or(&lab.setup.opening, |trial| &trial.record);
            let drawn = record.turns.iter().take(3).flat_map(|turn| turn.screen.lines()).any(|line| is_a_lane(line));
            let (id, verdict) = if drawn { ("track-still", Verdict::Fail) } else { ("track-absent", Verdict::Absent) };
            if let (true, Some(Witness::Shown(shown))) =
                (races.iter().all(|race| race.record.moves() < 4), &study.witness)
                && shown.is_drawn()
            {
                return Ok(Outcome::new(Verdict::Pass, say!(lang, "track-pass")));
            }
            Flaw::at(record, 3, say!(lang, id), expected, say!(lang, "track-seen-still")).verdict(verdict)
        }
    })
}

fn is_a_lane(line: &str) -> bool {
    let symbols: Vec<char> = line.chars().filter(|c| !c.is_alphanumeric() && !c.is_whitespace()).collect();
    symbols.len() >= 6
        && symbols.len() > line.matches(char::is_alphabetic).count()
        && symbols.iter().any(|&c| c != symbols[0])
}

/// A race to the goal, and a slower one with a miss on every hole and then a streak of them.
fn races(lab: &mut Lab, study: &Study) -> Result<Vec<Race>, Halt> {
    let Some(best) = study.fastest_within(lab, 6) else { return Ok(Vec::new()) };
    let hit = |throw: &Throw| (throw.clone(), true);
    let mut plans = vec![hits_adding_up_to(study, lab.goal() - 1.0).iter().map(hit).collect::<Vec<_>>()];
    let mut slower: Vec<(Throw, bool)> = Vec::new();
    for hole in study.working().rev().filter(|hole| hole.advance <= best.advance) {
        slower.extend([hit(&hole.hit.throw), hit(&hole.hit.throw)]);
        slower.extend(hole.misses.first().filter(|_| study.can_mix()).map(|(_, trial)| (trial.throw.clone(), false)));
    }
    slower.push(hit(&best.hit.throw));
    if let (true, Some(miss)) = (study.can_mix() && study.sees_position(), study.miss(best.hit.throw.hole)) {
        slower.extend(miss.times(lab.rules.misses_to_restart.min(10) as usize).into_iter().map(|throw| (throw, false)));
    }
    slower.extend(best.hit.throw.times(3).iter().map(hit));
    plans.push(slower);

    let only_drawn = study.shown().is_some_and(|shown| shown.is_drawn());
    let looks_wrong = study.working().any(|hole| hole.advance != lab.advance(hole.hit.throw.hole));
    let trusted = only_drawn && looks_wrong && super::hole_advance::ends_as_the_rules_say(lab, study)?;
    let resets = study.square_is_last_advance(lab);
    let mut races = Vec::new();
    for plan in plans {
        let (throws, hits): (Vec<Throw>, Vec<bool>) = plan.into_iter().unzip();
        let record = study.play(lab, &throws)?;
        let advance = |nth: usize| study.holes[throws[nth].hole].as_ref().map_or(0.0, |hole| hole.advance);
        let read = |count: usize| {
            // A square that never adds up is charged to `hole_advance`, and the drawing need only follow it.
            let square = if resets { Some(advance(count - 1)) } else { study.position(lab, &record, &throws, count) };
            square.filter(|_| record.turns.get(count + 1).is_some())
        };
        // A miss may word its screen apart, so its square is worked back from the hit that follows.
        let square = |count: usize| match (hits.get(count.wrapping_sub(1)), hits.get(count)) {
            (Some(true), _) => read(count),
            (Some(false), Some(true)) if !resets => read(count + 1)
                .map(|after| after - advance(count))
                .filter(|&it| count < 2 || !hits[count - 2] || read(count - 1) == Some(it)),
            _ => None,
        };
        // The drawing cannot vouch for itself: where it is the only witness, the ending vouches for the rules' squares.
        let by_the_rules = |count: usize| {
            let before_the_streak = !hits[..count].windows(2).any(|pair| pair == [false, false]);
            before_the_streak
                .then(|| (0..count).filter(|&nth| hits[nth]).map(|nth| lab.advance(throws[nth].hole)).sum())
        };
        let squares =
            (0..=record.moves()).map(|count| if trusted { by_the_rules(count) } else { square(count) }).collect();
        races.push(Race { record, squares });
    }
    Ok(races)
}

/// The camel may be missing on the start, from the goal on, and on the last turn.
fn views<'a>(lab: &Lab, races: &'a [Race], slot: Slot, lag: usize) -> Vec<View<'a>> {
    let mut views = Vec::new();
    for race in races {
        for (count, square) in race.squares.iter().enumerate() {
            let turn = race.record.turns.get(count + lag).filter(|turn| turn.asks());
            if let Some((turn, square)) = turn.zip(square.filter(|&square| square > 0.0 && square < lab.goal())) {
                views.push(View { race, turn: count + lag, square, column: turn.screen.read(slot) });
            }
        }
    }
    views
}

/// How many views are wrong, and the clearest fault.
fn faults<'a>(views: &[View<'a>]) -> Option<(usize, Fault<'a>)> {
    let mut by_square: BTreeMap<i64, View> = BTreeMap::new();
    let mut found = Vec::new();
    for view in views {
        if view.column.is_none() {
            found.push(Fault::Missing(*view));
        } else {
            let first = *by_square.entry((view.square * 100.0).round() as i64).or_insert(*view);
            found.extend((first.column != view.column).then_some(Fault::Misplaced(*view, first)));
        }
    }
    let ordered: Vec<View> = by_square.into_values().collect();
    let column = |view: &View| view.column.unwrap_or_default();
    let direction =
        ordered.first().zip(ordered.last()).map_or(1.0, |(first, last)| (column(last) - column(first)).signum());
    let mut coarse = None;
    let mut stood_since = ordered.first().copied();
    for pair in ordered.windows(2) {
        let moved = (column(&pair[1]) - column(&pair[0])) * direction;
        let since = if moved == 0.0 { stood_since.unwrap_or(pair[0]) } else { pair[1] };
        let stood = pair[1].square - since.square;
        if moved < 0.0 || stood >= 2.0 * COARSE {
            found.push(Fault::Misplaced(pair[1], if moved < 0.0 { pair[0] } else { since }));
        } else if stood >= COARSE {
            coarse = Some(Fault::Coarse(pair[1]));
        }
        stood_since = Some(since);
    }
    let count = found.len();
    found.into_iter().next().or(coarse).map(|fault| (count, fault))
}
