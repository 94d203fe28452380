//! Says which way through a program's menus is which move.

use std::rc::Rc;

use super::explore::Exploration;
use super::links::Bindings;
use crate::check::game::lab::{Conduct, Lab, Run};
use crate::check::game::rules::{Given, Readings, Simulator, Terms, Variant, bit, has_draws_of_its_own};
use crate::check::game::talk::Offer;
use crate::rubric::game::{Model, Phase};

/// What speaks for a match, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grounds {
    has_its_key: bool,
    /// Where only some options draw, it does so if the move has draws of its own.
    draws_alike: bool,
    /// Its own words, and none of another move's.
    is_named_alone: bool,
    is_real: bool,
    is_named: bool,
    /// The state whose first turns the move explains.
    explained: usize,
    is_in_order: bool,
}

/// Puts the manner's actions in the order of the moves, and says which moves the program offers.
pub fn match_moves(
    lab: &mut Lab,
    model: &Model,
    offers: &[Offer],
    bindings: &Bindings,
    exploration: &Exploration,
) -> Vec<bool> {
    let steps = || exploration.all().flat_map(|run| &run.steps);
    let draws = |action: usize| steps().any(|step| step.chosen == Some(action) && !step.rolls.is_empty());
    let some_draw_nothing = !(0..offers.len().min(model.moves.len())).all(draws);
    let mut pairs = Vec::new();
    for (index, offer) in offers.iter().enumerate() {
        let named: Vec<bool> = model.moves.iter().map(|it| it.words.found_in(&offer.label)).collect();
        for (chosen, it) in model.moves.iter().enumerate() {
            let grounds = Grounds {
                has_its_key: it.keys.iter().any(|key| key.eq_ignore_ascii_case(&offer.key)),
                draws_alike: it.optional || !some_draw_nothing || draws(index) == has_draws_of_its_own(model, chosen),
                is_named_alone: named[chosen] && named.iter().filter(|&&named| named).count() == 1,
                is_real: !offer.is_like_nonsense,
                is_named: named[chosen],
                explained: if offers.len() > 1 { explained(model, bindings, exploration, index, chosen) } else { 0 },
                is_in_order: index == chosen,
            };
            let is_plausible = grounds.is_named || (grounds.is_real && (grounds.has_its_key || it.words.is_empty()));
            if !it.optional || is_plausible {
                pairs.push((grounds, std::cmp::Reverse((chosen, index))));
            }
        }
    }
    pairs.sort_unstable();
    let mut matched: Vec<Option<usize>> = vec![None; model.moves.len()];
    for (_, std::cmp::Reverse((chosen, index))) in pairs.into_iter().rev() {
        if matched[chosen].is_none() && !matched.contains(&Some(index)) {
            matched[chosen] = Some(index);
        }
    }
    if let Some(first @ None) = matched.first_mut() {
        *first = Some(0);
    }
    let actions: Vec<_> = matched.iter().map(|it| offers[it.or(matched[0]).unwrap_or(0)].action.clone()).collect();
    if !actions.is_empty() {
        lab.adopt(Conduct { actions, ..Conduct::default() });
    }
    matched.iter().map(Option::is_some).collect()
}

fn explained(model: &Model, bindings: &Bindings, exploration: &Exploration, action: usize, chosen: usize) -> usize {
    let simulator = Simulator { model, variant: &Variant::default(), shifts: &[], readings: Readings::All };
    let explained_in = |run: &Rc<Run>| {
        let mut carried = model.initial.clone();
        for (state, value) in bindings.values(run, 0).into_iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            carried[state] = value;
        }
        let given = Given { chosen: Some(chosen), numbers: &run.plan.at(1).numbers, unasked: false, first: &carried };
        let mut any_luck = |_, terms: &Terms| terms.listed().unwrap_or_else(|| vec![f64::NAN]);
        let outcomes = simulator.run(Phase::Turn, simulator.slots(&carried, given), &mut any_luck);
        let is_explained = |&state: &usize| {
            outcomes.iter().any(|it| bindings.agree(state, it.slots[state], bindings.value(state, run, 1)))
        };
        bindings.bound().filter(is_explained).fold(0, |set, state| set | bit(state))
    };
    let runs = exploration
        .steady
        .iter()
        .filter(|run| run.plan.at(1).action == action && run.steps.get(1).is_some_and(|it| it.ending.is_none()));
    runs.map(explained_in).fold(u64::MAX >> (64 - model.state.len()), |always, here| always & here).count_ones()
        as usize
}
