//! The fixes that might explain one wrong step.

use std::rc::Rc;

use crate::check::game::follow::{Follower, Seen};
use crate::check::game::lab::{Run, Step};
use crate::check::game::rules::{Fix, Simulated, Terms, bit, close, has};
use crate::rubric::game::{Entry, Model, Phase};

/// The shortest plays, which have every outcome of a first turn.
const SAMPLE: usize = 24;
const MOST_BORDERS: usize = 8;
/// A variable is a value of the model if it has that value on this share of the turns that are right.
const HOLDS_IT: f64 = 0.9;

/// Each limit of a rule, one less and one more.
pub fn other_borders(model: &Model, rule: usize) -> impl Iterator<Item = Fix> {
    let mut borders = Vec::new();
    for condition in model.entries_of(rule).flat_map(|entry| entry.conditions()) {
        condition.walk(&mut |part| borders.extend(part.border()));
    }
    borders.dedup();
    borders.into_iter().take(MOST_BORDERS).flat_map(|border| [-1.0, 1.0].map(|by| Fix::Border { border, by }))
}

pub struct Suspects<'a> {
    model: &'a Model,
    /// The rules whose draws are known to be wrong.
    broken: &'a [usize],
    /// The entries that act on every turn. A side effect cannot be pinned on one of them.
    constant: u64,
    /// Each value that is worked out within a turn, with a variable in which the program keeps it.
    holders: Vec<(usize, usize)>,
    /// Every wrong step has an optional event in it.
    required_rules_hold: bool,
    /// The entries that have always acted before a play goes wrong.
    precursors: u64,
    /// The rules with a draw that was seen to act, which are therefore not missing.
    attempted: Vec<usize>,
}

impl<'a> Suspects<'a> {
    pub fn new(model: &'a Model, follower: &Follower, runs: &[Rc<Run>], broken: &'a [usize]) -> Self {
        let mut turns: Vec<(&Step, Seen)> = Vec::new();
        for run in runs.iter().filter(|run| run.turns() > 0).take(SAMPLE) {
            let played = follower.follow(run).into_iter().filter(|seen| seen.at > 0 && !seen.outcome().skipped);
            turns.extend(played.map(|seen| (&run.steps[seen.at], seen)));
        }
        let is_constant = |&entry: &usize| {
            let acts = |outcome: &Simulated| match model.is_an_optional_event(entry) {
                true => outcome.stands_out(model, entry),
                false => has(outcome.fired, entry),
            };
            turns.iter().all(|(_, seen)| acts(seen.outcome()))
        };
        let constant = (0..model.entries.len()).filter(is_constant).fold(0, |set, entry| set | bit(entry));
        turns.retain(|(_, seen)| !seen.is_wrong() && !seen.ended);
        let variables = turns.iter().map(|(step, _)| step.variables()).max().unwrap_or(0);
        let holds = |&(slot, variable): &(usize, usize)| {
            // A variable may keep an old value through turns that have no use for it.
            let is_in_use = |seen: &Seen| {
                assigners(model, slot)
                    .any(|it| has(seen.outcome().fired, it) || model.rules[model.entries[it].rule].optional)
            };
            let turns: Vec<_> = turns.iter().filter(|(_, seen)| is_in_use(seen)).collect();
            let right = turns.iter().filter(|(step, seen)| close(step.after(variable), seen.outcome().slots[slot]));
            let is_state = follower
                .bindings
                .bound()
                .filter_map(|it| follower.bindings.link(it))
                .any(|it| it.variables() == [variable]);
            !turns.is_empty() && !is_state && right.count() as f64 >= HOLDS_IT * turns.len() as f64
        };
        let worked_out = (model.carried..model.initial.len()).filter(|&slot| assigners(model, slot).next().is_some());
        let holders = worked_out.flat_map(|slot| (0..variables).map(move |variable| (slot, variable))).filter(holds);
        let events: Vec<usize> = (0..model.entries.len()).filter(|&it| model.is_an_optional_event(it)).collect();
        let has_an_event = |seen: Seen| {
            seen.outcome().lapses == 0
                && events.iter().any(|&it| !has(constant, it) && seen.outcome().stands_out(model, it))
        };
        let (mut required_rules_hold, mut precursors) = (true, u64::MAX);
        for run in runs {
            let mut fired = 0;
            for seen in follower.follow(run) {
                fired |= seen.outcome().fired;
                if seen.is_wrong() {
                    precursors &= fired;
                    required_rules_hold &= has_an_event(seen);
                }
            }
        }
        let is_attempted = |&rule: &usize| model.rules[rule].optional && follower.levers.show_an_attempt(model, rule);
        let attempted = (0..model.rules.len()).filter(is_attempted).collect();
        Self { model, broken, constant, holders: holders.collect(), required_rules_hold, precursors, attempted }
    }

    pub fn of(&self, step: &Step, seen: &Seen) -> Vec<Fix> {
        let mut fixes = self.of_timing(seen);
        let draws = seen.outcome().met.iter().map(|met| met.draw);
        fixes.extend(
            draws.filter(|&it| self.broken.contains(&self.model.rule_of_draw(it))).map(|draw| Fix::Luck { draw }),
        );
        for &(slot, variable) in self.holders.iter().filter(|it| !close(step.after(it.1), seen.outcome().slots[it.0])) {
            fixes.extend(assigners(self.model, slot).map(|entry| Fix::Held { entry, slot, variable }));
        }
        for state in (0..self.model.state.len()).filter(|&state| has(seen.wrong, state)) {
            fixes.extend(self.of_amounts(seen, state));
            fixes.extend(self.of_side_effects(seen, state));
        }
        let entries = &self.model.entries;
        let events =
            |rule| (0..entries.len()).filter(move |&it| entries[it].rule == rule && entries[it].chance.is_some());
        fixes.retain(|fix| match *fix {
            Fix::Off { rule } if self.attempted.contains(&rule) => false,
            // What follows an event by chance cannot come out of turn before the event has come at all.
            Fix::Erratic { rule }
                if events(rule).next().is_some() && !events(rule).any(|it| has(self.precursors, it)) =>
            {
                false
            }
            _ => !self.required_rules_hold || self.model.rules[fix.rule(self.model)].optional,
        });
        fixes
    }

    /// A rule acts when it should not, or the other way round.
    fn of_timing(&self, seen: &Seen) -> Vec<Fix> {
        let (model, mut fixes) = (self.model, Vec::new());
        for (rule, about) in model.rules.iter().enumerate() {
            let goes_by_state = model.goes_by_state(rule);
            let has_acted = seen.outcome().writes.iter().any(|it| it.changed && model.entries[it.entry].rule == rule);
            fixes.extend((has_acted || (about.optional && goes_by_state)).then_some(Fix::Off { rule }));
            fixes.extend((goes_by_state || (about.optional && has_acted)).then_some(Fix::Erratic { rule }));
            fixes.extend(other_borders(model, rule));
        }
        fixes
    }

    /// An assignment has another amount, or is left out.
    fn of_amounts(&self, seen: &Seen, state: usize) -> Vec<Fix> {
        let (outcome, mut fixes) = (seen.outcome(), Vec::new());
        let (before, expected, own) = (seen.before[state], outcome.slots[state], seen.after[state]);
        let (error, ratio) = (own - expected, (own - before) / (expected - before));
        for write in outcome
            .writes
            .iter()
            .filter(|it| (it.slot == state || it.slot >= self.model.carried) && !it.amount.is_nan())
        {
            let fix =
                |only, times, plus| Fix::Amount { entry: write.entry, statement: write.statement, only, times, plus };
            let pluses =
                if write.slot == state { vec![error] } else { vec![error, -error, write.amount * (ratio - 1.0)] };
            for plus in pluses.into_iter().filter(|plus| plus.is_finite() && *plus != 0.0) {
                fixes.extend([fix(None, 1.0, plus), fix(Some(write.amount), 1.0, plus)]);
                fixes.extend((write.amount != 0.0).then(|| fix(None, 1.0 + plus / write.amount, 0.0)));
            }
        }
        for write in outcome.writes.iter().filter(|it| it.slot == state && close(it.gain, -error)) {
            let chances = outcome.met.iter().filter(|met| !matches!(met.terms, Terms::Range(..)));
            fixes.extend(chances.map(|met| Fix::Unless { entry: write.entry, draw: met.draw, value: met.value }));
        }
        fixes
    }

    /// An entry that is in play does something else to the state as well.
    fn of_side_effects(&self, seen: &Seen, state: usize) -> Vec<Fix> {
        let (model, outcome, mut fixes) = (self.model, seen.outcome(), Vec::new());
        let (error, own) = (seen.after[state] - outcome.slots[state], seen.after[state]);
        for (entry, about) in model.entries.iter().enumerate().filter(|(it, _)| outcome.is_in_play(model, *it, state)) {
            let assigns = outcome.writes.iter().any(|write| (write.entry, write.slot) == (entry, state));
            if !assigns && (has(self.constant, entry) || !self.bears_on_state(about)) {
                continue;
            }
            if outcome.stands_out(model, entry) && (assigns || about.is_conditional() || !about.draws.is_empty()) {
                let also = |(adds, amount)| Fix::Also { entry, state, adds, amount };
                fixes.extend([(true, error), (false, own)].map(also));
            }
            let is_an_event = about.is_conditional() || about.draws.iter().any(|&draw| model.is_optional_draw(draw));
            fixes.extend((assigns || is_an_event).then_some(Fix::Anything { entry, state }));
        }
        fixes
    }

    /// A rule that only draws or counts is never to blame for the state.
    fn bears_on_state(&self, entry: &Entry) -> bool {
        !self.model.state_written_by(entry.rule).is_empty()
            || entry.chance.is_some()
            || entry.skips
            || entry.statements().any(|it| it.slot >= self.model.carried)
    }
}

/// The entries of a turn that assign a slot.
fn assigners(model: &Model, slot: usize) -> impl Iterator<Item = usize> {
    let assigns = move |entry: &Entry| entry.phase == Phase::Turn && entry.statements().any(|it| it.slot == slot);
    (0..model.entries.len()).filter(move |&it| assigns(&model.entries[it]))
}
