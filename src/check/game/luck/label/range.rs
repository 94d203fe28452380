//! Reads a sweep as a range. Its values are those that explain its effects: held in a variable, evenly spread, or solved for.

use super::costs::EXACT;
use super::luck::{Fit, Labeller, TriedLuck};
use crate::check::game::luck::sweep::{Sweep, last_step};
use crate::check::game::rules::{Terms, close};
use crate::runtime::Range;

/// What a reading costs, in faults: for other ends than the rule's, and for effects that its values do not explain.
const WRONG_RANGE: f64 = 1.0;
const UNEXPLAINED: f64 = 1.6;
/// Few values that are far from equally likely are more like a chance than like a range.
const UNEVEN: f64 = 0.9;
const FEW_VALUES: usize = 4;
const MOST_UNEVEN: f64 = 1.5;
/// A variable with the very values speaks for a reading.
const HELD: f64 = 0.3;
/// Only to break ties: the values fall as the share rises.
const BACKWARDS: f64 = 0.02;
const MOST_TESTED: usize = 12;
const MOST_HOLDERS: usize = 8;
const ROUNDING: f64 = 1e-3;
/// Ends that are within this share of the range's width are the rule's.
const SAME_ENDS: f64 = 0.01;
/// Only to break ties: the most that is added for ends that are far off.
const FAR_ENDS: f64 = 0.1;
/// Real values are evenly spread if none is off by more than one part of their range in this many.
const STRAIGHT: f64 = 50.0;

/// A value that is whole but for rounding, made whole.
pub fn snapped(value: f64) -> f64 {
    if (value - value.round()).abs() < ROUNDING { value.round() + 0.0 } else { value }
}

/// The values, point by point, of whatever rises or falls with the share: the draw's own number, and variables.
pub fn holders(sweep: &Sweep, labeller: &Labeller) -> Vec<Vec<f64>> {
    let own = match sweep.range {
        Range::Integers { low, count } => {
            Some(sweep.points.iter().map(|it| low as f64 + (it.share * count as f64).floor()).collect())
        }
        Range::Unit => None,
    };
    let variables = (0..labeller.variables)
        .map(|variable| sweep.points.iter().map(|it| snapped(last_step(&it.run).after(variable))).collect());
    let mut holders: Vec<Vec<f64>> = Vec::new();
    for values in variables.chain(own) {
        let values: Vec<f64> = values;
        let is_monotone = values.is_sorted() || values.iter().rev().is_sorted();
        if is_monotone && values.first() != values.last() && !holders.contains(&values) && holders.len() < MOST_HOLDERS
        {
            holders.push(values);
        }
    }
    holders
}

pub fn fit(trial: &TriedLuck, sweep: &Sweep, holders: &[Vec<f64>], draw: usize, reach: u64) -> Option<Fit> {
    let terms = &trial.outcome.met(draw)?.terms;
    let &Terms::Range(from, to) = terms else { return None };
    let is_visible = trial.labeller.bindings.bound().any(|state| crate::check::game::rules::has(reach, state));
    if (is_visible || holders.is_empty()) && trial.changed_by(sweep) & reach == 0 {
        return None;
    }
    let even = |whole: bool, backwards: bool| -> Vec<f64> {
        sweep
            .points
            .iter()
            .map(|it| snapped(terms.at(if backwards { 1.0 - it.share } else { it.share }, whole)))
            .collect()
    };
    let evens = [(true, false), (false, false), (true, true), (false, true)]
        .map(|(whole, backwards)| (even(whole, backwards), backwards));
    let even = evens
        .into_iter()
        .filter(|(values, _)| is_visible && !has_too_few_shares(sweep, terms, values))
        .find(|(values, _)| unexplained(trial, sweep, draw, values) == Some(0.0));
    let mut readings: Vec<(f64, Vec<f64>, f64)> = Vec::new();
    let wrongness = |values: &[f64]| {
        let (low, high) = values.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let error = ((low - from).abs() + (high - to).abs()) / (to - from);
        let has_gaps = terms.listed().is_some_and(|listed| {
            values.iter().all(|it| it.fract() == 0.0) && listed.iter().any(|it| !values.contains(it))
        });
        if error > SAME_ENDS || has_gaps { WRONG_RANGE + FAR_ENDS * error / (1.0 + error) } else { 0.0 }
    };
    // No state shows what such a draw comes to: `2 + nextInt(3)` may be kept nowhere, and only its width is known.
    let width = terms.listed().filter(|_| !is_visible).map(|listed| listed.len());
    let moved = |values: &Vec<f64>| {
        values.iter().map(|value| value - values[0].min(values[values.len() - 1]) + from).collect::<Vec<_>>()
    };
    let moved: Vec<Vec<f64>> = holders.iter().filter(|values| Some(count(values)) == width).map(moved).collect();
    let holders = holders.iter().chain(&moved).filter(|values| width.is_none_or(|width| count(values) <= 2 * width));
    for values in holders.filter(|values| unexplained(trial, sweep, draw, values) == Some(0.0)) {
        // A variable that is capped by something else explains the effects too, and is not the draw.
        if even.is_none() || wrongness(values) == 0.0 || is_straight(sweep, values) {
            readings.push((wrongness(values) - HELD, values.clone(), 0.0));
        }
    }
    let is_held_otherwise =
        readings.iter().any(|(_, values, _)| count(values) != even.as_ref().map_or(0, |it| count(&it.0)));
    if let Some((values, backwards)) = even.filter(|_| !is_held_otherwise) {
        readings.push((f64::from(backwards) * BACKWARDS, values, 0.0));
    }
    if let Some((state, slope)) = trial.slope(draw).filter(|_| readings.is_empty()) {
        let state_at = |at: usize| trial.labeller.step_end(&sweep.points[at].run).state[state];
        let solve = |at: usize| snapped(trial.luck[draw] + (state_at(at) - state_at(sweep.base)) / slope);
        let values: Vec<f64> = (0..sweep.points.len()).map(solve).collect();
        let unexplained = unexplained(trial, sweep, draw, &values)?;
        let cost = wrongness(&values) + if unexplained > 0.0 { UNEXPLAINED * (0.5 + unexplained / 2.0) } else { 0.0 };
        let backwards = f64::from(values.first() > values.last()) * BACKWARDS;
        readings.push((cost + backwards, values, 2.0 * trial.labeller.bindings.tolerance(state) / slope.abs()));
    }
    let (cost, values, error) = readings.into_iter().reduce(|a, b| if b.0 < a.0 { b } else { a })?;
    // A range that is already known may be capped later on.
    let is_new = trial.labeller.levers.on(sweep.key).all(|lever| lever.draw != draw);
    let cost = cost + UNEVEN * f64::from(is_new && is_uneven(sweep, &values));
    Some(Fit {
        draw,
        cost,
        values: values.into_iter().map(|it| Some(it).filter(|it| !it.is_nan())).collect(),
        error,
        shared: None,
    })
}

/// Whether the program draws from fewer whole numbers than the range has, so that it cannot give them all.
fn has_too_few_shares(sweep: &Sweep, terms: &Terms, values: &[f64]) -> bool {
    let (Range::Integers { count, .. }, &Terms::Range(from, to)) = (sweep.range, terms) else { return false };
    values.iter().all(|it| it.fract() == 0.0) && (count as f64) < to - from + 1.0
}

fn is_uneven(sweep: &Sweep, values: &[f64]) -> bool {
    let points: Vec<(f64, f64)> = values.iter().zip(&sweep.points).map(|(&value, it)| (value, it.weight)).collect();
    let weights: Vec<f64> = points.chunk_by(|a, b| a.0 == b.0).map(|same| same.iter().map(|it| it.1).sum()).collect();
    weights.len() <= FEW_VALUES && weights.iter().any(|a| weights.iter().any(|b| *a > MOST_UNEVEN * b))
}

fn count(values: &[f64]) -> usize {
    values.chunk_by(|a, b| a == b).count()
}

/// Whether the values are spread evenly over the shares.
fn is_straight(sweep: &Sweep, values: &[f64]) -> bool {
    let (first, last) = (values[0], values[values.len() - 1]);
    let unit = if values.iter().all(|it| it.fract() == 0.0) { 1.0 } else { (last - first).abs() / STRAIGHT };
    sweep.points.iter().zip(values).all(|(point, value)| (first + point.share * (last - first) - value).abs() <= unit)
}

/// The share of the points whose effect is not that of their value. `None` if the base's value is another.
fn unexplained(trial: &TriedLuck, sweep: &Sweep, draw: usize, values: &[f64]) -> Option<f64> {
    if !close(values[sweep.base], trial.luck[draw]) {
        return None;
    }
    let is_new =
        |&at: &usize| at == 0 || (values[at], sweep.points[at].effect) != (values[at - 1], sweep.points[at - 1].effect);
    let distinct: Vec<usize> = (0..values.len()).filter(is_new).collect();
    let tested: Vec<usize> = distinct.iter().rev().step_by(distinct.len().div_ceil(MOST_TESTED)).copied().collect();
    let wrong =
        tested.iter().filter(|&&at| trial.distance(&trial.with(draw, values[at]), &sweep.points[at].run) >= EXACT);
    Some(wrong.count() as f64 / tested.len() as f64)
}
