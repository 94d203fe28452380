//! The exact range or chances that a program gives each draw of the model, in each situation surveyed.

use std::rc::Rc;

use super::levers::{Lever, Levers};
use crate::check::game::bind::Bindings;
use crate::check::game::follow::Follower;
use crate::check::game::lab::{Dice, Lab, Run};
use crate::check::game::rules::{Terms, Variant};
use crate::play::{DrawKey, Halt};
use crate::rubric::game::Model;

/// With more draws than this behind one chance, as in a shuffle, varying them one at a time does not measure it.
const MOST_JOINT: usize = 3;
/// A loop may fill a table with one draw for each move.
const MOST_ALIKE: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Measured {
    /// Its values, rising, and how far they may be from the truth.
    Range(Vec<f64>, f64),
    /// Each value with its chance in percent. They add up to less than 100 where the draw sometimes has no effect.
    Chances(Vec<(f64, f64)>),
    /// No draw of the program changes it.
    Stuck(f64),
    TooManyDraws,
}

pub struct Measure<'a> {
    /// One of the levers that it comes from.
    pub lever: &'a Lever,
    pub measured: Measured,
}

pub fn measure<'a>(
    lab: &mut Lab,
    model: &Model,
    bindings: &Bindings,
    levers: &'a Levers,
    variant: &Variant,
) -> Result<Vec<Measure<'a>>, Halt> {
    // A range may be drawn in each branch of an `if`, and each of those stands alone.
    let is_beside =
        |a: &Lever, b: &Lever| b.key.zip(a.base.planned_last()).is_none_or(|(key, step)| step.share(key).is_some());
    let together = |a: &Lever, b: &Lever| {
        (a.draw, a.survey, &a.terms) == (b.draw, b.survey, &b.terms)
            && (!matches!(a.terms, Terms::Range(..)) || a.key == b.key || is_beside(a, b))
    };
    let mut measures: Vec<Measure> = Vec::new();
    for lever in &levers.all {
        if measures.iter().any(|known| together(known.lever, lever)) {
            continue;
        }
        let group: Vec<&Lever> = levers.all.iter().filter(|other| together(lever, other)).collect();
        let measured = match (&group[..], &lever.terms) {
            ([Lever { key: None, .. }], _) => Measured::Stuck(lever.values().first().copied().unwrap_or(0.0)),
            _ if lever.key.is_some_and(|key| is_shuffled(&lever.base, key)) => Measured::TooManyDraws,
            ([only], Terms::Range(..)) => Measured::Range(only.values(), only.error),
            ([only], _) => Measured::Chances(added(only.notches.iter().filter_map(|it| Some((it.value?, it.weight))))),
            (_, Terms::Range(..)) => Measured::TooManyDraws,
            _ if group.len() > MOST_JOINT => Measured::TooManyDraws,
            _ => {
                let mut others = levers.clone();
                others.all.retain(|it| it.draw != lever.draw);
                let mut leaves = Vec::new();
                branch(lab, &group, lever.base.clone(), lever.dice().clone(), 1.0, &mut leaves)?;
                let follower = Follower::new(model, bindings, &others, variant, lab);
                let value =
                    |run: &Run| follower.follow(run).pop()?.outcomes.first()?.met(lever.draw).map(|met| met.value);
                Measured::Chances(added(leaves.iter().filter_map(|(run, weight)| Some((value(run)?, *weight)))))
            }
        };
        measures.push(Measure { lever, measured });
    }
    Ok(measures)
}

/// Whether the draw is one of many that one place makes in the last step of a play.
pub fn is_shuffled(run: &Run, key: DrawKey) -> bool {
    let rolls = run.planned_last().into_iter().flat_map(|step| &step.rolls);
    let ranges: Vec<_> = rolls.filter(|roll| roll.key.site == key.site).map(|roll| roll.range).collect();
    ranges.len() > if ranges.iter().all(|it| *it == ranges[0]) { MOST_ALIKE } else { MOST_JOINT }
}

fn added(weights: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let mut chances: Vec<(f64, f64)> = Vec::new();
    for (value, weight) in weights {
        match chances.iter_mut().find(|(known, _)| *known == value) {
            Some((_, chance)) => *chance += 100.0 * weight,
            None => chances.push((value, 100.0 * weight)),
        }
    }
    chances
}

/// Plays every combination of the outcomes of several draws, taking them in the order in which the program does.
fn branch(
    lab: &mut Lab,
    open: &[&Lever],
    run: Rc<Run>,
    dice: Dice,
    weight: f64,
    leaves: &mut Vec<(Rc<Run>, f64)>,
) -> Result<(), Halt> {
    let rolls = run.planned_last().map_or(&[][..], |step| &step.rolls);
    let next = rolls.iter().find_map(|roll| Some((roll.key, open.iter().find(|lever| lever.key == Some(roll.key))?)));
    let Some((key, lever)) = next else {
        leaves.push((run, weight));
        return Ok(());
    };
    let rest: Vec<&Lever> = open.iter().copied().filter(|other| other.key != Some(key)).collect();
    for value in lever.values() {
        let notches = lever.notches.iter().filter(|notch| notch.value == Some(value));
        let Some(share) = notches.clone().next().map(|notch| notch.share) else { continue };
        let dice = dice.with(key, share);
        let played = lab.play(&run.plan.ending_with(dice.clone()))?;
        branch(lab, &rest, played, dice, weight * notches.map(|notch| notch.weight).sum::<f64>(), leaves)?;
    }
    Ok(())
}
