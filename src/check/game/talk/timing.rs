//! Finds the draws that are made before the turn that uses them: one turn earlier, or once for the whole game.

use crate::check::game::bind::Bindings;
use crate::check::game::lab::{Conduct, Dice, HIGHEST, LOWEST, Lab, Orders, Plan, Run};
use crate::check::game::rules::close;
use crate::play::Halt;

const MOST_DRAWS: usize = 12;

pub fn find_early_draws(lab: &mut Lab, bindings: &Bindings, opening: &Dice, plain: &Orders) -> Result<(), Halt> {
    let plan = Plan::new(opening.clone(), [plain.clone(), plain.clone()]);
    let usual = lab.play(&plan)?;
    let (mut early, mut stale) = (Vec::new(), Vec::new());
    for (at, step) in usual.steps.iter().enumerate().take(2) {
        for roll in step.rolls.iter().take(MOST_DRAWS) {
            let mut with = |share| {
                let mut plan = plan.clone();
                plan.orders[at].dice = plan.orders[at].dice.with(roll.key, share);
                lab.play(&plan)
            };
            let (low, high) = (with(LOWEST)?, with(HIGHEST)?);
            let acts = |at: usize| acts_in(at, &low, &high, bindings);
            match (at, acts(at), acts(at + 1)) {
                (0, false, true) if acts(2) && !differs_only_in_words(2, &low, &high, bindings) => stale.push(roll.key),
                (0, false, true) if acts(2) && differs_only_in_words(1, &low, &high, bindings) => stale.push(roll.key),
                (_, false, true) => early.push(roll.key.site),
                _ => {}
            }
        }
    }
    let actions = lab.manner().conduct.actions.clone();
    lab.adopt(Conduct { actions, early: early.into_iter().collect(), stale: stale.into_iter().collect() });
    Ok(())
}

/// Whether two plays differ in what one step does.
fn acts_in(at: usize, low: &Run, high: &Run, bindings: &Bindings) -> bool {
    match (low.steps.get(at), high.steps.get(at)) {
        (Some(a), Some(b)) => a.wording() != b.wording() || !differs_only_in_words(at, low, high, bindings),
        (a, b) => a.is_some() != b.is_some(),
    }
}

fn differs_only_in_words(at: usize, low: &Run, high: &Run, bindings: &Bindings) -> bool {
    let change = |run: &Run, state| {
        let before = at.checked_sub(1).map_or(0.0, |before| bindings.value(state, run, before));
        bindings.value(state, run, at) - before
    };
    bindings.bound().all(|state| {
        close(change(low, state), change(high, state)) || (change(low, state) + change(high, state)).is_nan()
    })
}
