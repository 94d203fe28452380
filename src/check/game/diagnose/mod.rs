//! Finds the fewest changes to the rules that explain all that a program did. The rules changed are those at fault.
//!
//! Costs are in tenths of a step left unexplained. An exact change is preferred to a vague one, and one more change to
//! a rule that is already broken to a first change to a sound one.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

mod suspects;

use suspects::{Suspects, other_borders};

use super::follow::{Follower, Seen};
use super::lab::{Run, digest};
use super::rules::{ENDING, Fix, Variant, bit, has};
use crate::rubric::game::Model;

/// A value of the state that nothing explains.
const MISMATCH: f64 = 10.0;
/// A rule that acts out of turn, or a draw with another value than it was given.
const LAPSE: f64 = 4.0;
/// A step in which some state is allowed to be anything.
const LIBERTY: f64 = 4.5;
/// For each step that a vague fix covers without need, so that the narrowest fix wins. It grows slowly with their number.
const SPARED: f64 = 0.3;
/// The first fix to a rule.
const BREAKING_A_RULE: f64 = 4.0;
const MOST_FIXES: usize = 12;
/// The mismatches that fixes are made from, and the plays that they are first tried on.
const EXAMPLES: usize = 6;
/// The fixes that are tried on every play.
const FINALISTS: usize = 10;
const VAGUE_FINALISTS: usize = 5;
/// Two fixes whose gains are this near are rivals.
const TIE: f64 = 0.25;
/// A share of the gain, for a fix that does not say how the rule goes.
const VAGUE_TIE: f64 = 0.03;

/// The outcomes that one diagnosis may simulate. What it has not explained by then stays in doubt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Workload {
    Quick = 35_000,
    Full = 200_000,
}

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

/// How near to a fix's gain another must come to be its rival.
fn tie(gain: f64, fix: Fix) -> f64 {
    TIE + if fix.is_vague() { VAGUE_TIE * gain } else { 0.0 }
}

/// The plainer a fault is, the less it takes to believe in it.
fn price(fix: Fix) -> f64 {
    match fix {
        Fix::Off { .. } => 0.5,
        Fix::Amount { only: None, times, .. } => 1.0 + f64::from(times != 1.0) / 2.0,
        Fix::Amount { .. } | Fix::Border { .. } | Fix::Unless { .. } => 2.0,
        Fix::Also { .. } | Fix::Held { .. } => 3.0,
        Fix::Anything { .. } | Fix::Erratic { .. } | Fix::Luck { .. } => 3.5,
    }
}

impl<'a> Doctor<'a> {
    pub fn new(follower: &'a Follower<'a>, runs: &'a [Rc<Run>], broken: &'a [usize]) -> Self {
        Self { follower, runs, broken, evasions: RefCell::default() }
    }

    fn model(&self) -> &Model {
        self.follower.simulator.model
    }

    /// A step that only evades an ending is left to that ending. This is asked of the rules as written, since a wild
    /// fix could make any step look like one.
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
        // Each with its step and its state, or the game's course.
        let mismatches = |variant: &Variant, run: &Run| -> Vec<(usize, usize)> {
            let wrong = |seen: &Seen| seen.wrong | u64::from(seen.unasked) << ENDING;
            let steps = self.follower.under(variant).follow(run).into_iter().filter(Seen::is_wrong);
            steps
                .flat_map(|seen| {
                    (0..=ENDING).filter(|&it| has(wrong(&seen), it)).map(|it| (seen.at, it)).collect::<Vec<_>>()
                })
                .collect()
        };
        let mut known: Vec<Vec<_>> = self.runs.iter().map(|run| mismatches(&variant, run)).collect();
        for rule in
            (0..model.rules.len()).filter(|&rule| model.rules[rule].optional).filter(|&rule| model.goes_by_state(rule))
        {
            let is_attempted = self.follower.levers.show_an_attempt(model, rule);
            if is_attempted || variant.changes(rule, model) || known.iter().all(Vec::is_empty) {
                continue;
            }
            let without = variant.with(Fix::Off { rule });
            let no_worse = |(run, known): (&Rc<Run>, &Vec<_>)| {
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
        let cost = |seen: &Seen| {
            let mismatches =
                if self.is_a_mismatch(run, seen) { seen.wrong.count_ones() + u32::from(seen.unasked) } else { 0 };
            MISMATCH * f64::from(mismatches)
                + LAPSE * f64::from(seen.outcome().lapses)
                + LIBERTY * f64::from(seen.outcome().liberties)
        };
        let steps = self.follower.under(variant).follow(run);
        let spared: f64 = steps.iter().map(|seen| f64::from(seen.outcome().spared)).sum();
        steps.iter().map(cost).sum::<f64>() + SPARED * spared.ln_1p()
    }

    fn has_a_mismatch(&self, variant: &Variant, run: &Run) -> bool {
        self.follower.under(variant).follow(run).iter().any(|seen| self.is_a_mismatch(run, seen))
    }

    /// Adds to the fixes that are already known.
    pub fn diagnose(&self, known: Variant, effort: Workload) -> Diagnosis {
        let known = self.without_idle_rules(self.with_events_by_other_causes(known));
        let any = self.search(known.clone(), effort, true);
        if !any.variant.0.iter().any(|fix| fix.is_vague()) {
            return any;
        }
        // One vague fix explains more at a stroke than each of the exact ones that would do better together.
        let exact = self.search(known, Workload::Quick, false);
        let total = |it: &Diagnosis| self.total_cost(&it.variant) + self.total_price(&it.variant);
        if total(&exact) < total(&any) { exact } else { any }
    }

    /// An event that no draw brings is not missing if it comes by some other cause, such as the turn's number, and
    /// its several effects are all that is wrong.
    fn with_events_by_other_causes(&self, mut known: Variant) -> Variant {
        let model = self.model();
        let wrong = |variant: &Variant| {
            let steps = self.runs.iter().flat_map(|run| self.follower.under(variant).follow(run));
            steps.map(|seen| seen.wrong.count_ones()).max().unwrap_or(0)
        };
        for (rule, draw) in model.entries.iter().filter_map(|entry| Some((entry.rule, entry.chance?))) {
            let otherwise = known.without(rule, model).with(Fix::Luck { draw });
            if known.is_off(rule) && wrong(&known) > 1 && wrong(&otherwise) == 0 {
                known = otherwise;
            }
        }
        known
    }

    fn total_cost(&self, variant: &Variant) -> f64 {
        self.runs.iter().map(|run| self.cost(variant, run)).sum()
    }

    fn total_price(&self, variant: &Variant) -> f64 {
        let rules = 0..self.model().rules.len();
        let broken = rules.filter(|rule| variant.changes(*rule, self.model()) && !self.broken.contains(rule));
        variant.0.iter().copied().map(price).sum::<f64>() + BREAKING_A_RULE * broken.count() as f64
    }

    /// Adds the fix that gains the most, again and again.
    fn search(&self, known: Variant, effort: Workload, may_be_vague: bool) -> Diagnosis {
        let mut diagnosis = Diagnosis { variant: known, rivals: Vec::new() };
        let given = diagnosis.variant.0.len();
        let limit = self.follower.work.get() + effort as usize;
        let has_time = || self.follower.work.get() <= limit;
        for _ in (0..MOST_FIXES).take_while(|_| has_time()) {
            let variant = &diagnosis.variant;
            let costs: Vec<f64> = self.runs.iter().map(|run| self.cost(variant, run)).collect();
            if !self.runs.iter().zip(&costs).any(|(run, &cost)| cost > 0.0 && self.has_a_mismatch(variant, run)) {
                break;
            }
            let (examples, mut fixes) = self.candidates(variant, &costs);
            fixes.retain(|fix| may_be_vague || !fix.is_vague());
            // Those that branch the most come last, in case time runs out.
            fixes.sort_by_key(|fix| matches!(fix, Fix::Erratic { .. }));
            let examples: Vec<(f64, Run)> = examples.into_iter().map(|run| (self.cost(variant, &run), run)).collect();
            let is_broken = |rule| self.broken.contains(&rule) || variant.changes(rule, self.model());
            let full_price =
                |fix: Fix| price(fix) + if is_broken(fix.rule(self.model())) { 0.0 } else { BREAKING_A_RULE };
            let gain = |fix: Fix, run: usize| costs[run] - self.cost(&variant.with(fix), &self.runs[run]);
            let mut rated: Vec<(f64, Fix)> = fixes
                .into_iter()
                .take_while(|_| has_time())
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
            // Many exact fixes suit one example, and would crowd out the vague one that suits every play.
            let of_kind = |is_vague: bool| rated.iter().filter(move |it| it.1.is_vague() == is_vague);
            for &(gain_in_examples, fix) in of_kind(false).take(FINALISTS).chain(of_kind(true).take(VAGUE_FINALISTS)) {
                // Out of time, only the best fix is tried, and those of other rules that suit the examples as well.
                let is_a_rival = (finals.is_empty() || gain_in_examples >= rated[0].0 - TIE)
                    && finals.iter().all(|it| it.1.rule(self.model()) != fix.rule(self.model()));
                if !has_time() && !is_a_rival {
                    continue;
                }
                let to_beat = finals.iter().map(|it| it.0 - tie(it.0, it.1)).fold(0.0, f64::max);
                let mut at_best = costs.iter().sum::<f64>() - full_price(fix);
                let can_win = order.iter().all(|&run| {
                    at_best -= costs[run] - gain(fix, run);
                    at_best > to_beat
                });
                finals.extend(can_win.then_some((at_best, fix)));
            }
            let Some(&(best, fix)) = finals.iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let rule = fix.rule(self.model());
            let rivals = finals.iter().filter(|it| best - it.0 < tie(best, fix)).map(|it| it.1.rule(self.model()));
            diagnosis
                .rivals
                .extend(rivals.filter(|&other| other != rule).map(|other| [rule, other]).collect::<Vec<_>>());
            diagnosis.variant.0.push(fix);
        }
        if has_time() {
            self.drop_the_superseded(&mut diagnosis, given);
        }
        diagnosis
    }

    /// Drops each fix after the `given` ones that later fixes have made needless.
    fn drop_the_superseded(&self, diagnosis: &mut Diagnosis, given: usize) {
        for index in (given..diagnosis.variant.0.len().saturating_sub(1)).rev() {
            let mut without = diagnosis.variant.clone();
            let fix = without.0.remove(index);
            if self.total_cost(&without) <= self.total_cost(&diagnosis.variant) + price(fix) {
                diagnosis.rivals.retain(|it| without.changes(it[0], self.model()));
                diagnosis.variant = without;
            }
        }
    }

    /// Some short plays with different mismatches, and the fixes that those suggest.
    fn candidates(&self, variant: &Variant, costs: &[f64]) -> (Vec<Run>, Vec<Fix>) {
        let mut order: Vec<usize> = (0..costs.len()).filter(|&run| costs[run] > 0.0).collect();
        order.sort_by_key(|&run| self.runs[run].turns());
        let suspects = Suspects::new(self.model(), &self.follower.under(variant), self.runs, self.broken);
        let (mut examples, mut kinds, mut fixes) = (Vec::new(), Vec::new(), Vec::new());
        for run in order {
            if kinds.len() >= EXAMPLES {
                break;
            }
            let steps = self.follower.under(variant).follow(&self.runs[run]);
            for seen in steps.iter().filter(|it| self.is_a_mismatch(&self.runs[run], it)) {
                let kind = (seen.wrong, seen.unasked, seen.outcome().effective, seen.outcome().fired);
                if kinds.len() < EXAMPLES && !kinds.contains(&kind) {
                    kinds.push(kind);
                    examples.retain(|&(other, _)| other != run);
                    examples.push((run, seen.at));
                    for fix in suspects.of(&self.runs[run].steps[seen.at], seen) {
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
}
