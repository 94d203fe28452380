//! Plans plays on the model that reach each rule, and each side of each border, by the shortest and plainest way.

mod search;

use std::collections::HashSet;
use std::rc::Rc;

use fastrand::Rng;

use self::search::{Goal, Search, Situation};
pub use self::search::{Opening, Pilot};
use super::lab::{Dice, Orders, Plan};
use super::rules::has;
use crate::rubric::game::{Model, Moment, Show, Shown};

pub const MOST_TURNS: usize = 250;
/// A game that does not end when it should is played on, to see whether it ends late.
const OVERTIME: usize = 12;
/// The plain turns played after an event.
const AFTERMATH: usize = 3;
const WALKS: usize = 6;
const WALK_TURNS: usize = 14;
const WHOLE_WALK_TURNS: usize = 66;
/// A walk stops when this many random turns in a row are of no use.
const TRIES_OF_A_STEP: usize = 8;

impl Pilot<'_> {
    pub fn plans(&self, most_turns: usize) -> Vec<Plan> {
        let (mut search, model) = (Search::new(self), self.simulator.model);
        let reached = search.reach_goals(most_turns);
        let mut nodes: Vec<&Rc<Situation>> = reached.values().map(|(_, node)| node).collect();
        nodes.sort_by_key(|node| std::cmp::Reverse(node.turns));
        let (mut on_the_way, mut plans) = (HashSet::new(), Vec::new());
        for node in nodes {
            if on_the_way.insert(Rc::as_ptr(node)) {
                on_the_way.extend(std::iter::successors(Some(node), |node| node.parent.as_ref()).map(Rc::as_ptr));
                let more = if node.ends != 0 {
                    OVERTIME
                } else {
                    usize::from(node.turns > 1 || model.carried > model.state.len())
                };
                let mut plan = self.plan(node).up_to(node.turns + more);
                // What an event leaves behind shows in plain turns, which the same event again would hide.
                let is_an_event = |it: usize| {
                    has(node.outcome.fired, it) && model.is_an_optional_event(it) && model.entries[it].is_conditional()
                };
                let leaves_a_trace = more == 1 && model.typed.is_empty() && (0..model.entries.len()).any(is_an_event);
                if let Some(mut dice) = self.levers.plain[self.moves[0]].clone().filter(|_| leaves_a_trace) {
                    dice.set.extend(&self.fixed.set);
                    plan.orders.pop();
                    plan.orders.extend(vec![Orders { action: self.moves[0], numbers: Vec::new(), dice }; AFTERMATH]);
                }
                plans.push(plan);
            }
        }
        plans.reverse();
        plans
    }

    /// For each ending that can be reached, a play that stops at it.
    pub fn plans_to_endings(&self) -> Vec<(usize, Plan)> {
        let reached = Search::new(self).reach_goals(MOST_TURNS);
        let plan = |(goal, (_, node)): (&Goal, &(u32, Rc<Situation>))| match *goal {
            Goal::Ending(ending) => Some((ending, self.plan(node))),
            _ => None,
        };
        reached.iter().filter_map(plan).collect()
    }

    /// Plays at random, for faults that depend on the way taken. Half of them leave out the optional chances.
    pub fn walks(&self) -> Vec<Plan> {
        let (mut search, mut random) = (Search::new(self), Rng::with_seed(3));
        let options = search.options();
        let model = self.simulator.model;
        // What is counted for the last screen needs whole games in which all sorts of things happen.
        let is_a_total = |show: &Show| matches!(&show.what, Shown::Number { value, .. } if show.at == Moment::End && value.slots().iter().any(|&slot| slot >= model.state.len()));
        let has_totals = model.shows.iter().any(is_a_total);
        let length = if has_totals { WHOLE_WALK_TURNS } else { WALK_TURNS };
        let walk = |nth: usize| {
            let mut node = search.root(if nth < WALKS / 2 { 0 } else { nth % self.starts.len() });
            while node.turns + nth < length && node.ends == 0 {
                let mut tries = (0..TRIES_OF_A_STEP).filter_map(|_| {
                    let numbers = random.choice(search.numbers(&node))?;
                    Some(search.child(&node, random.choice(&options)?, numbers))
                });
                let Some(next) =
                    tries.find(|it| (it.ends == 0 || has_totals) && (nth % 2 == 1 || !is_by_chance(model, it)))
                else {
                    break;
                };
                node = Rc::new(next);
            }
            // Where one move can end the game, this shows its last screen after many lengths.
            let numbers = if model.typed.is_empty() || node.ends != 0 { Vec::new() } else { search.numbers(&node) };
            let last =
                numbers.into_iter().map(|numbers| search.child(&node, &options[0], numbers)).find(|it| it.ends != 0);
            self.plan(last.as_ref().unwrap_or(&node))
        };
        (0..WALKS).map(walk).filter(|plan| plan.turns() > 0).collect()
    }

    fn plan(&self, last: &Situation) -> Plan {
        let path: Vec<&Situation> = std::iter::successors(Some(last), |node| node.parent.as_deref()).collect();
        let orders = |node: &&Situation| {
            let luck: Vec<_> = node.outcome.met.iter().map(|met| (met.draw, met.terms.clone(), met.value)).collect();
            let plain = self.levers.plain[node.chosen].clone().unwrap_or_else(|| Dice::all(0.5));
            let mut dice = self.levers.dice(&plain, node.chosen, &luck);
            dice.set.extend(&self.fixed.set);
            Orders { action: node.chosen, numbers: node.numbers.clone(), dice }
        };
        Plan::new(self.starts[last.start].dice.clone(), path.iter().rev().skip(1).map(orders))
    }
}

/// Whether an optional event happened in the turn.
fn is_by_chance(model: &Model, node: &Situation) -> bool {
    let mut entries = model.entries.iter().enumerate();
    entries.any(|(it, entry)| has(node.outcome.fired, it) && entry.chance.is_some() && model.rules[entry.rule].optional)
}
