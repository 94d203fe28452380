//! A variable is the state only if the screen or the ending follows it. That is tried on plays that did not choose it.

use std::rc::Rc;

use super::links::{Binding, Bindings};
use crate::check::game::lab::{Lab, Orders, Plan, Run};
use crate::check::game::luck::Contrast;
use crate::check::game::rules::has;
use crate::check::game::shows;
use crate::play::Halt;

/// The turns in which a change usually shows.
const LATER_TURNS: usize = 3;
/// Enough to finish most games, whose last screen may be the only one to show it.
const TURNS_TO_THE_END: usize = 100;

/// `is_followed` is the state that an ending, or another rule, was seen to follow.
pub fn confirm(
    lab: &mut Lab,
    bindings: &mut Bindings,
    runs: &[Rc<Run>],
    contrasts: &[Contrast],
    is_followed: u64,
    least: &[f64],
) -> Result<(), Halt> {
    for state in 0..bindings.each.len() {
        let Some(link) = bindings.link(state) else { continue };
        let is_on_screen = || link.variables().is_empty() || shows::follows(link, runs.iter()).is_some();
        if has(is_followed, state) || is_on_screen() {
            bindings.each[state] = Binding::Confirmed(link);
            continue;
        }
        let mut changing: Vec<&Contrast> = contrasts.iter().filter(|it| has(it.changed, state)).collect();
        changing.sort_by_key(|contrast| contrast.changed.count_ones());
        if let Some(contrast) = changing.first() {
            let shows = shows_soon(lab, contrast, least)? || shows_by_the_end(lab, contrast, least)?;
            bindings.each[state] = match (shows, bindings.each[state]) {
                (false, _) => Binding::Unused(link),
                (true, Binding::Likely(_)) => Binding::Confirmed(link),
                (true, ambiguous) => ambiguous,
            };
        }
    }
    if bindings.each.contains(&Binding::Absent) {
        for contrast in contrasts.iter().filter(|it| it.changed == 0) {
            let missing: Vec<usize> = (0..bindings.each.len())
                .filter(|&it| bindings.each[it] == Binding::Absent && has(contrast.concerns, it))
                .collect();
            if !missing.is_empty() && shows_soon(lab, contrast, least)? {
                missing.into_iter().for_each(|state| bindings.each[state] = Binding::Unreadable);
            }
        }
    }
    Ok(())
}

fn shows_soon(lab: &mut Lab, contrast: &Contrast, least: &[f64]) -> Result<bool, Halt> {
    lasts(lab, contrast, &vec![plain_turn(contrast, least); LATER_TURNS])
}

/// Each move is kept to in turn, since a program may refuse one and never get to its end.
fn shows_by_the_end(lab: &mut Lab, contrast: &Contrast, least: &[f64]) -> Result<bool, Halt> {
    for action in 0..lab.manner().conduct.actions.len() {
        if lasts(lab, contrast, &vec![Orders { action, ..plain_turn(contrast, least) }; TURNS_TO_THE_END])? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The `least` numbers stay valid, and leave the state to show.
fn plain_turn(contrast: &Contrast, least: &[f64]) -> Orders {
    Orders { numbers: least.to_vec(), ..contrast.later.clone() }
}

/// Whether two plays that differ in one draw still look different in the `later` turns.
fn lasts(lab: &mut Lab, contrast: &Contrast, later: &[Orders]) -> Result<bool, Halt> {
    let [first, second] = &contrast.plans;
    let mut screens = |plan: &Plan| {
        let run = lab.play(&Plan { orders: [&plan.orders[..], later].concat() })?;
        Ok::<_, Halt>(
            run.steps.iter().skip(plan.turns() + 1).map(|step| step.screen.raw().to_owned()).collect::<Vec<_>>(),
        )
    };
    Ok(screens(first)? != screens(second)?)
}
