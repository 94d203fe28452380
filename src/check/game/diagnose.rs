//! Finds the fewest changes to the rules that explain all that a program did. The rules changed are those at fault.
//!
//! Costs are in tenths of a step left unexplained. An exact change is preferred to a vague one, and one more change to
//! a rule that is already broken to a first change to a sound one.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::follow::{Follower, Seen};
use super::lab::{Run, digest};
use super::rules::{Fix, Terms, Variant, bit, close, has};
use crate::rubric::game::Model;

const MISMATCH: f64 = 10.0;
const LAPSE: f64 = 4.0;
const LIBERTY: f64 = 3.0;
const BREAKING_A_RULE: f64 = 4.0;
const MOST_FIXES: usize = 12;
/// The shortest plays, which have every outcome of a first turn.
const SAMPLE: usize = 24;
const MOST_BORDERS: usize = 8;
/// The mismatches that fixes are made from, and the plays that they are first tried on.
const EXAMPLES: usize = 6;
/// The fixes that are tried on every play.
const FINALISTS: usize = 12;
/// The outcomes that one diagnosis may simulate. What it has not explained by then stays in doubt.
const MOST_WORK: usize = 300_000;
const TIE: f64 = 0.25;

#[derive(Clone, Default)]
pub struct Diagnosis {
    pub variant: Variant,
    /// Pairs of rules of which either would explain some fault.
    pub rivals: Vec<[usize; 2]>,
}

pub struct Doctor<'a> {
    /// With the rules as written.
    follower: &'a Follower<'a>,
    runs: &'a [Rc<Run>],
    /// The rules already known to be broken.
    broken: &'a [usize],
    /// For a play and its length, the steps that evade an ending.
    evasions: RefCell<HashMap<(u64, usize), Vec<usize>>>,
}

/// The state that an ending reads, as bits.
pub fn state_read_by(model: &Model, ending: usize) -> u64 {
    let slots = model.endings[ending].readings.iter().flat_map(|reading| reading.slots());
    slots.filter(|&slot| slot < model.state.len()).fold(0, |set, state| set | bit(state))
}

/// The ending that the rules reach in a step, and that the program evades by having other state.
pub fn evaded_ending(model: &Model, seen: &Seen) -> Option<usize> {
    (0..model.endings.len()).find(|&it| has(seen.outcome().could_end, it) && seen.wrong & state_read_by(model, it) != 0)
}

/// Each limit of a rule, one less and one more.
fn other_borders(model: &Model, rule: usize) -> impl Iterator<Item = Fix> {
    let mut borders = Vec::new();
    for condition in model.entries_of(rule).flat_map(|entry| entry.conditions()) {
        condition.walk(&mut |part| borders.extend(part.border()));
    }
    borders.dedup();
    borders.into_iter().take(MOST_BORDERS).flat_map(|border| [-1.0, 1.0].map(|by| Fix::Border { border, by }))
}

fn price(fix: Fix) -> f64 {
    match fix {
        Fix::Off { .. } => 0.5,
        Fix::Amount { only: None, times, .. } => 1.0 + f64::from(times != 1.0) / 2.0,
        Fix::Amount { .. } | Fix::Border { .. } | Fix::Unless { .. } => 2.0,
        Fix::Also { .. } => 3.0,
        Fix::Anything { .. } | Fix::Erratic { .. } => 3.5,
    }
}

impl<'a> Doctor<'a> {
    pub fn new(follower: &'a Follower<'a>, runs: &'a [Rc<Run>], broken: &'a [usize]) -> Self {
        Self { follower, runs, broken, evasions: RefCell::default() }
    }

    fn model(&self) -> &Model {
        self.follower.simulator.model
    }

    /// An evaded ending is that ending's fault. Only the rules as written count, or any wild fix would explain all.
    fn is_a_mismatch(&self, run: &Run, seen: &Seen) -> bool {
        let is_evaded = |seen: &Seen| evaded_ending(self.model(), seen).is_some();
        let mut evasions = self.evasions.borrow_mut();
        let as_written = || self.follower.follow(run).iter().filter(|it| is_evaded(it)).map(|it| it.at).collect();
        seen.is_wrong()
            && !(is_evaded(seen)
                && evasions.entry((digest(&run.plan), run.steps.len())).or_insert_with(as_written).contains(&seen.at))
    }

    /// Turns off each optional rule whose lack explains something, and contradicts nothing.
    pub fn without_idle_rules(&self, mut variant: Variant) -> Variant {
        let model = self.model();
        let mismatches = |variant: &Variant, run: &Run| -> Vec<usize> {
            self.follower.under(variant).follow(run).iter().filter(|seen| seen.is_wrong()).map(|seen| seen.at).collect()
        };
        let mut known: Vec<Vec<usize>> = self.runs.iter().map(|run| mismatches(&variant, run)).collect();
        for rule in
            (0..model.rules.len()).filter(|&rule| model.rules[rule].optional).filter(|&rule| model.goes_by_state(rule))
        {
            if variant.changes(rule, model) || known.iter().all(Vec::is_empty) {
                continue;
            }
            let without = variant.with(Fix::Off { rule });
            let no_worse = |(run, known): (&Rc<Run>, &Vec<usize>)| {
                Some(mismatches(&without, run)).filter(|found| found.iter().all(|at| known.contains(at)))
            };
            if let Some(found) =
                self.runs.iter().zip(&known).map(no_worse).collect::<Option<Vec<_>>>().filter(|found| *found != known)
            {
                // The rule may only act late.
                let left = || self.runs.iter().zip(&found).filter(|(_, found)| !found.is_empty()).take(EXAMPLES);
                let explains_more = |fix: Fix| {
                    left().map(|(run, _)| mismatches(&variant.with(fix), run).len()).sum::<usize>()
                        < left().map(|it| it.1.len()).sum()
                };
                if !other_borders(model, rule).any(explains_more) {
                    (variant, known) = (without, found);
                }
            }
        }
        variant
    }

    fn cost(&self, variant: &Variant, run: &Run) -> f64 {
        let cost = |seen: Seen| {
            let mismatches =
                if self.is_a_mismatch(run, &seen) { seen.wrong.count_ones() + u32::from(seen.unasked) } else { 0 };
            MISMATCH * f64::from(mismatches)
                + LAPSE * f64::from(seen.outcome().lapses)
                + LIBERTY * f64::from(seen.outcome().liberties)
        };
        self.follower.under(variant).follow(run).into_iter().map(cost).sum()
    }

    /// Adds to the fixes that are already known.
    pub fn diagnose(&self, known: Variant) -> Diagnosis {
        let mut diagnosis = Diagnosis { variant: self.without_idle_rules(known), rivals: Vec::new() };
        self.follower.work.set(0);
        for _ in 0..MOST_FIXES {
            if self.follower.work.get() > MOST_WORK {
                break;
            }
            let variant = &diagnosis.variant;
            let costs: Vec<f64> = self.runs.iter().map(|run| self.cost(variant, run)).collect();
            if costs.iter().all(|&cost| cost == 0.0) {
                break;
            }
            let (examples, fixes) = self.candidates(variant, &costs);
            let examples: Vec<(f64, Run)> = examples.into_iter().map(|run| (self.cost(variant, &run), run)).collect();
            let is_broken = |rule| self.broken.contains(&rule) || variant.changes(rule, self.model());
            let full_price =
                |fix: Fix| price(fix) + if is_broken(fix.rule(self.model())) { 0.0 } else { BREAKING_A_RULE };
            let gain = |fix: Fix, run: usize| costs[run] - self.cost(&variant.with(fix), &self.runs[run]);
            let mut rated: Vec<(f64, Fix)> = fixes
                .into_iter()
                .map(|fix| {
                    (examples.iter().map(|(cost, run)| cost - self.cost(&variant.with(fix), run)).sum::<f64>(), fix)
                })
                .collect();
            rated.retain(|(gain, _)| *gain > 0.0);
            rated.sort_by(|a, b| (b.0 - full_price(b.1)).total_cmp(&(a.0 - full_price(a.1))));
            // Plays with something to gain come first, so that a fix that can no longer win is soon dropped.
            let mut order: Vec<usize> = (0..costs.len()).collect();
            order.sort_by_key(|&run| (costs[run] == 0.0, self.runs[run].turns()));
            let mut finals: Vec<(f64, Fix)> = Vec::new();
            for &(_, fix) in rated.iter().take(FINALISTS) {
                let to_beat = finals.iter().map(|it| it.0 - TIE).fold(0.0, f64::max);
                let mut at_best = costs.iter().sum::<f64>() - full_price(fix);
                let can_win = order.iter().all(|&run| {
                    at_best -= costs[run] - gain(fix, run);
                    at_best > to_beat
                });
                finals.extend(can_win.then_some((at_best, fix)));
            }
            let Some(&(best, fix)) = finals.iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let rule = fix.rule(self.model());
            let rivals = finals.iter().filter(|it| best - it.0 < TIE).map(|it| it.1.rule(self.model()));
            diagnosis
                .rivals
                .extend(rivals.filter(|&other| other != rule).map(|other| [rule, other]).collect::<Vec<_>>());
            diagnosis.variant.0.push(fix);
        }
        diagnosis
    }

    /// Some short plays with different mismatches, and the fixes that those suggest.
    fn candidates(&self, variant: &Variant, costs: &[f64]) -> (Vec<Run>, Vec<Fix>) {
        let mut order: Vec<usize> = (0..costs.len()).filter(|&run| costs[run] > 0.0).collect();
        order.sort_by_key(|&run| self.runs[run].turns());
        let constant = self.constant_entries(variant);
        let (mut examples, mut kinds, mut fixes) = (Vec::new(), Vec::new(), Vec::new());
        for run in order {
            if kinds.len() >= EXAMPLES {
                break;
            }
            for seen in self
                .follower
                .under(variant)
                .follow(&self.runs[run])
                .iter()
                .filter(|it| self.is_a_mismatch(&self.runs[run], it))
            {
                let kind = (seen.wrong, seen.unasked, seen.outcome().effective, seen.outcome().fired);
                if kinds.len() < EXAMPLES && !kinds.contains(&kind) {
                    kinds.push(kind);
                    examples.retain(|&(other, _)| other != run);
                    examples.push((run, seen.at));
                    for fix in self.suggested_by(seen, constant) {
                        fixes.extend(Some(fix).filter(|fix| !fixes.contains(fix) && !variant.0.contains(fix)));
                    }
                }
            }
        }
        let cut = |(run, at): (usize, usize)| Run {
            plan: self.runs[run].plan.clone(),
            steps: self.runs[run].steps[..=at].to_vec(),
        };
        (examples.into_iter().map(cut).collect(), fixes)
    }

    /// The entries that act on every turn that is played. What goes with one of them goes with nothing in particular.
    fn constant_entries(&self, variant: &Variant) -> u64 {
        let steps = self
            .runs
            .iter()
            .filter(|run| run.turns() > 0)
            .take(SAMPLE)
            .flat_map(|run| self.follower.under(variant).follow(run));
        steps
            .filter(|seen| seen.at > 0 && !seen.outcome().skipped)
            .fold(u64::MAX, |set, seen| set & seen.outcome().fired)
    }

    fn suggested_by(&self, seen: &Seen, constant: u64) -> Vec<Fix> {
        let (model, outcome) = (self.model(), seen.outcome());
        let mut fixes = Vec::new();
        for (rule, about) in model.rules.iter().enumerate() {
            let goes_by_state = model.goes_by_state(rule);
            let has_acted = outcome.writes.iter().any(|write| write.changed && model.entries[write.entry].rule == rule);
            fixes.extend((has_acted || (about.optional && goes_by_state)).then_some(Fix::Off { rule }));
            if goes_by_state || (about.optional && has_acted) {
                fixes.push(Fix::Erratic { rule });
            }
            fixes.extend(other_borders(model, rule));
        }
        for state in (0..model.state.len()).filter(|&state| has(seen.wrong, state)) {
            let (before, expected, own) = (seen.before[state], outcome.slots[state], seen.after[state]);
            let (error, ratio) = (own - expected, (own - before) / (expected - before));
            for write in
                outcome.writes.iter().filter(|it| (it.slot == state || it.slot >= model.carried) && !it.amount.is_nan())
            {
                let fix = |only, times, plus| Fix::Amount {
                    entry: write.entry,
                    statement: write.statement,
                    only,
                    times,
                    plus,
                };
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
            for (entry, about) in model.entries.iter().enumerate() {
                let stands_out = has(outcome.effective, entry) || (has(outcome.fired, entry) && about.is_conditional());
                let assigns = outcome.writes.iter().any(|write| (write.entry, write.slot) == (entry, state));
                // A rule that only draws or counts is never to blame for the state.
                if model.state_written_by(about.rule).is_empty()
                    && about.chance.is_none()
                    && !about.skips
                    && about.statements().all(|it| it.slot < model.carried)
                {
                    continue;
                }
                // An extension that changed nothing here was not in play.
                if assigns
                    && model.rules[about.rule].optional
                    && !has(outcome.effective, entry)
                    && about.chance.is_none()
                {
                    continue;
                }
                let stands_out = stands_out && (assigns || !has(constant, entry));
                if stands_out && (assigns || about.is_conditional() || !about.draws.is_empty()) {
                    fixes.extend([(true, error), (false, own)].map(|(adds, amount)| Fix::Also {
                        entry,
                        state,
                        adds,
                        amount,
                    }));
                }
                fixes.extend(
                    (assigns || (stands_out && about.is_conditional())).then_some(Fix::Anything { entry, state }),
                );
            }
        }
        fixes
    }
}
