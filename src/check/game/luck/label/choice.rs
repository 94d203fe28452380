//! Reads a sweep as a chance, or as a choice among values.

use super::costs::EXACT;
use super::luck::{Fit, TriedLuck};
use crate::check::game::lab::digest;
use crate::check::game::luck::sweep::{Sweep, last_step};
use crate::check::game::rules::{Terms, has};

/// Chances this near, in percentage points, are the same for telling draws apart.
const SAME_CHANCE: f64 = 2.5;
/// What a reading costs, in faults: for a wrong chance, a value that never comes, and an effect on words alone.
const WRONG_CHANCE: f64 = 0.8;
const MISSING_VALUE: f64 = 0.3;
const WORDS_ONLY: f64 = 0.2;
/// With more effects than this beyond its values, a draw is something else.
const SPARE_EFFECTS: usize = 3;
/// For an effect on words alone, where the draw should move the state.
const UNMOVED_STATE: f64 = 0.7;
/// Only to break ties: the percentage points of error that cost one fault.
const POINTS_TO_A_FAULT: f64 = 400.0;
/// For one number that decides two draws of the model.
const SHARED: f64 = 0.3;
/// The most that one effect costs, and the distance of one that was not measured.
const FARTHEST: f64 = 1.6;
const UNMEASURED: f64 = 9.0;
/// For a value that two effects have to share.
const VALUE_TWICE: f64 = 0.6;

pub fn fit(trial: &TriedLuck, sweep: &Sweep, draw: usize, reach: u64) -> Option<Fit> {
    let terms = &trial.outcome.met(draw)?.terms;
    let chances = terms.chances();
    let (groups, mut values, mut cost, mut shared) = if sweep.moves_state() {
        by_effect(trial, sweep, draw, terms)?
    } else {
        let is_visible = trial.labeller.bindings.bound().any(|state| has(reach, state));
        let groups = telling_groups(trial, sweep, chances.len())?;
        let values = by_chance(sweep, &groups, &chances, trial.luck[draw]);
        (groups, values, WORDS_ONLY + f64::from(is_visible) * UNMOVED_STATE, None)
    };
    let chance_of = |value: f64| {
        groups.iter().zip(&values).filter(|(_, it)| **it == Some(value)).map(|(it, _)| sweep.chance(it)).sum::<f64>()
    };
    let others = chances.iter().filter(|(value, _)| *value != trial.luck[draw]);
    let errors: Vec<f64> = others
        .clone()
        .filter(|(value, _)| chance_of(*value) > 0.0)
        .map(|(value, wanted)| (chance_of(*value) - wanted).abs())
        .collect();
    let error = errors.iter().copied().reduce(f64::max)?;
    let is_elsewhere = sweep.moves_state() && trial.changed_by(sweep) & reach == 0;
    if error > SAME_CHANCE && is_elsewhere {
        return None;
    }
    cost += f64::from(error > SAME_CHANCE) * WRONG_CHANCE
        + error / POINTS_TO_A_FAULT
        + f64::from(errors.len() < others.count()) * MISSING_VALUE;
    let by_point = |values: &mut Vec<Option<f64>>| {
        let group_of = |at: usize| groups.iter().position(|group| group.contains(&at));
        *values = (0..sweep.points.len()).map(|at| values[group_of(at)?]).collect();
    };
    by_point(&mut values);
    shared.iter_mut().for_each(|(_, values)| by_point(values));
    Some(Fit { draw, cost, values, error: 0.0, shared })
}

type ByEffect = (Vec<Vec<usize>>, Vec<Option<f64>>, f64, Option<(usize, Vec<Option<f64>>)>);

/// Gives each effect the value that explains it, or else the nearest value that no other effect has.
fn by_effect(trial: &TriedLuck, sweep: &Sweep, draw: usize, terms: &Terms) -> Option<ByEffect> {
    let (groups, listed) = (sweep.groups(|point| point.effect), terms.corners());
    if groups.len() > listed.len() + SPARE_EFFECTS {
        return None;
    }
    let run = |group: usize| &sweep.points[groups[group][0]].run;
    let mut pairs: Vec<(f64, usize, f64)> = Vec::new();
    for group in 1..groups.len() {
        let others = listed.iter().filter(|&&value| value != trial.luck[draw]);
        pairs.extend(others.map(|&value| (trial.distance(&trial.with(draw, value), run(group)), group, value)));
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut values = vec![None; groups.len()];
    values[0] = Some(trial.luck[draw]);
    for &(_, group, value) in pairs.iter().filter(|(distance, ..)| *distance < EXACT) {
        values[group].get_or_insert(value);
    }
    let shared = shared_draw(trial, sweep, &groups, draw, terms, &mut values);
    let is_open = |group: usize, values: &[Option<f64>]| {
        values[group].is_none()
            && shared.as_ref().is_none_or(|(other, theirs)| theirs[group] == Some(trial.luck[*other]))
    };
    let mut cost = if shared.is_some() { SHARED } else { 0.0 };
    // Effects that are all off by some amount keep their order, so the pairs are not simply taken nearest first.
    let open: Vec<usize> = (1..groups.len()).filter(|&group| is_open(group, &values)).collect();
    let distance =
        |group: usize, value: f64| pairs.iter().find(|it| (it.1, it.2) == (group, value)).map_or(UNMEASURED, |it| it.0);
    let misfit = |group: usize, value: f64| {
        let is_its_chance =
            |it: &(f64, f64)| it.0 == value && (sweep.chance(&groups[group]) - it.1).abs() <= SAME_CHANCE;
        distance(group, value) + WRONG_CHANCE * f64::from(!terms.chances().iter().any(is_its_chance))
    };
    for &group in &open {
        let unused = listed.iter().copied().filter(|&value| !values.contains(&Some(value)));
        let regret = |value: f64| {
            let rivals = open.iter().filter(|&&other| other != group && values[other].is_none());
            misfit(group, value) - rivals.map(|&other| misfit(other, value)).reduce(f64::min).unwrap_or(0.0)
        };
        let nearest = || pairs.iter().find(|it| it.1 == group).map(|it| it.2);
        let value = unused.clone().min_by(|&a, &b| regret(a).total_cmp(&regret(b))).or_else(nearest)?;
        cost += distance(group, value).min(FARTHEST) / (groups.len() - 1) as f64
            + f64::from(unused.count() == 0) * VALUE_TWICE;
        values[group] = Some(value);
    }
    let groups = split_by_words(sweep, groups, &mut values, &listed, shared.is_some(), |value, group| {
        trial.distance(&trial.with(draw, value), group) < EXACT
    });
    Some((groups, values, cost, shared))
}

/// Where two values have one effect here, their words may still tell them apart. Otherwise either may be the one.
fn split_by_words(
    sweep: &Sweep,
    groups: Vec<Vec<usize>>,
    values: &mut Vec<Option<f64>>,
    listed: &[f64],
    is_shared: bool,
    explains: impl Fn(f64, &crate::check::game::lab::Run) -> bool,
) -> Vec<Vec<usize>> {
    let mut split = groups.clone();
    for (index, group) in groups.iter().enumerate().filter(|_| !is_shared) {
        let classes = sweep.groups(|point| point.class).into_iter().filter(|class| group.contains(&class[0]));
        for class in classes.filter(|class| !class.contains(&group[0])) {
            let run = &sweep.points[class[0]].run;
            if let Some(&value) = listed.iter().find(|&&value| !values.contains(&Some(value)) && explains(value, run)) {
                split[index].retain(|at| !class.contains(at));
                split.push(class);
                values.push(Some(value));
            }
        }
    }
    split
}

/// Another chance or choice that explains an effect which this draw does not: one number may decide both.
fn shared_draw(
    trial: &TriedLuck,
    sweep: &Sweep,
    groups: &[Vec<usize>],
    draw: usize,
    terms: &Terms,
    values: &mut [Option<f64>],
) -> Option<(usize, Vec<Option<f64>>)> {
    if !values[1..].iter().any(Option::is_some) {
        return None;
    }
    for other in trial.outcome.met.iter().filter(|met| met.draw != draw && !matches!(met.terms, Terms::Range(..))) {
        let explain = |group: usize| {
            let run = &sweep.points[groups[group][0]].run;
            let own = std::iter::once(trial.luck[draw]).chain(terms.corners());
            let mut pairs = own.flat_map(|own| other.terms.corners().into_iter().map(move |value| (own, value)));
            pairs.find(|&(own, value)| {
                let mut luck = trial.with(other.draw, value);
                luck[draw] = own;
                value != other.value && trial.distance(&luck, run) < EXACT
            })
        };
        let found: Vec<Option<(f64, f64)>> =
            (0..groups.len()).map(|group| values[group].map_or_else(|| explain(group), |_| None)).collect();
        if found.iter().all(Option::is_none) {
            continue;
        }
        let mut theirs = Vec::new();
        for (group, found) in found.into_iter().enumerate() {
            theirs.push(match (found, values[group]) {
                (Some((own, value)), _) => {
                    values[group] = Some(own).filter(|_| trial.reach(&trial.with(other.draw, value), draw, terms) != 0);
                    Some(value)
                }
                (None, Some(own)) => {
                    Some(other.value).filter(|_| trial.reach(&trial.with(draw, own), other.draw, &other.terms) != 0)
                }
                (None, None) => Some(other.value),
            });
        }
        return Some((other.draw, theirs));
    }
    None
}

/// The groups that words, or else a flag among the variables, tell apart.
fn telling_groups(trial: &TriedLuck, sweep: &Sweep, most: usize) -> Option<Vec<Vec<usize>>> {
    let by_variable = |variable| sweep.groups(|point| digest(&last_step(&point.run).after(variable).to_bits()));
    let mut groupings =
        std::iter::once(sweep.groups(|point| point.class)).chain((0..trial.labeller.variables).map(by_variable));
    groupings.find(|groups| (2..=most + 1).contains(&groups.len()))
}

fn by_chance(sweep: &Sweep, groups: &[Vec<usize>], chances: &[(f64, f64)], base: f64) -> Vec<Option<f64>> {
    let mut values = vec![Some(base); groups.len()];
    for &(value, wanted) in chances.iter().filter(|(value, _)| *value != base) {
        let open = (1..groups.len()).filter(|&group| values[group] == Some(base));
        let error = |group: usize| (sweep.chance(&groups[group]) - wanted).abs();
        if let Some(group) = open.min_by(|&a, &b| error(a).total_cmp(&error(b))) {
            values[group] = Some(value);
        }
    }
    values
}
