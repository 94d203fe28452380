//! Says which draw of the model each sweep stands for, and which value each of its shares gives.
//!
//! The luck of the step that was varied is unknown too. Each possible luck is tried, and the account with the fewest
//! faults wins. Costs are counted in faults: one wrong number is about 1.

mod choice;
mod range;

use std::rc::Rc;

use super::Levers;
use super::sweep::{Sweep, last_step};
use crate::check::game::bind::Bindings;
use crate::check::game::lab::Run;
use crate::check::game::rules::{ENDING, Met, Readings, Simulated, Simulator, Terms, bit};
use crate::rubric::game::Phase;
use crate::runtime::Site;

/// A value of the state that no luck explains. It is more than a wrong range, which would explain it.
const UNEXPLAINED_STATE: f64 = 1.2;
/// A draw that moves the state and is none of the model's.
const STRAY_DRAW: f64 = 2.0;
const STRAY_WORDS: f64 = 0.6;
/// A draw of an optional rule that the program lacks.
const MISSING_EXTRA: f64 = 1.0;
/// A required draw is more often wrong than missing, and is not likely to be left out for an optional one.
const MISSING_DRAW: f64 = 2.5;
/// A second draw of the program for one of the model's.
const SECOND_DRAW: f64 = 0.5;
/// A rare optional event in the step that was varied, where it would hide what the required draws do.
const BEGINS_RARELY: f64 = 1.2;
/// An unlikely event that no draw decides, and that happens.
const ALWAYS_HAPPENS: f64 = 1.1;
/// An effect that goes the other way than the draw's value should send it.
const WRONG_WAY: f64 = 0.7;
/// A fit that costs this much has a fault in it.
const DOUBTFUL: f64 = 0.5;
const MOST_REFINED: usize = 4;
const MOST_LUCKS: usize = 32;
/// An account that costs less ends the search.
const PERFECT: f64 = 0.05;
/// A play nearer than this to what the model does is explained by it.
const EXACT: f64 = 0.2;
/// The values of variables that are tried as the value of a range.
const MOST_HELD: usize = 12;
/// What is left of an error in a last turn, which may have been cut short.
const CUT_SHORT: f64 = 0.04;
/// In percent.
const UNLIKELY: f64 = 50.0;
/// A gain smaller than this is rounding.
const BETTER: f64 = 1e-6;
/// Only to break ties: a reading that leaves out a draw which came out true.
const UNUSED_DRAW: f64 = 1e-3;
/// The most that the size of an error adds to its cost: in a varied play, and in the play that was varied.
const LARGE_ERROR: f64 = 0.5;
const LARGE_RESIDUE: f64 = 0.01;
/// An error of this size adds half of that.
const MIDDLING_ERROR: f64 = 10.0;

/// One sweep, read as one draw of the model.
#[derive(Clone)]
pub struct Fit {
    pub draw: usize,
    pub cost: f64,
    /// One for each point.
    pub values: Vec<Option<f64>>,
    pub error: f64,
    /// Another draw of the model that the same sweep also decides.
    pub shared: Option<(usize, Vec<Option<f64>>)>,
}

impl Fit {
    pub fn is_doubtful(&self) -> bool {
        self.cost >= DOUBTFUL
    }
}

#[derive(Clone)]
pub struct Account {
    /// What the model did in the step that was varied.
    pub outcome: Simulated,
    /// One for each sweep.
    pub fits: Vec<Option<Fit>>,
    /// The wanted draws that have an effect here.
    pub acting: Vec<usize>,
    cost: f64,
    is_perfect: bool,
}

/// What a step ended with.
struct StepEnd {
    state: Vec<f64>,
    ended: bool,
    unasked: bool,
}

pub struct Labeller<'a> {
    pub simulator: Simulator<'a>,
    pub bindings: &'a Bindings,
    pub phase: Phase,
    /// The slots as the step began.
    pub slots: &'a [f64],
    pub base: &'a Rc<Run>,
    /// The values that a draw may have had, if they are already known.
    pub known: &'a dyn Fn(usize, &Terms) -> Option<Vec<f64>>,
    pub levers: &'a Levers,
    pub vetoes: &'a [(Site, usize)],
    pub variables: usize,
}

/// One luck for the step that was varied.
struct TriedLuck<'a> {
    labeller: &'a Labeller<'a>,
    outcome: Simulated,
    /// By draw. NaN for those that were not drawn.
    luck: Vec<f64>,
    /// What this luck leaves unexplained in each state. The variations are taken to have it too.
    residue: Vec<f64>,
}

impl Labeller<'_> {
    pub fn label(&self, sweeps: &[Sweep]) -> Option<Account> {
        let first = Simulator { readings: Readings::First, ..self.simulator };
        let mut possible = |draw, terms: &Terms| (self.known)(draw, terms).unwrap_or_else(|| terms.corners());
        let mut lucks: Vec<(f64, Vec<f64>)> = Vec::new();
        for outcome in first.run(self.phase, self.slots.to_vec(), &mut possible) {
            let luck = outcome.luck(self.simulator.model);
            lucks.push((self.trial(luck.clone()).residue.iter().map(|it| it.abs()).sum(), luck));
        }
        lucks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let holders: Vec<_> = sweeps.iter().map(|sweep| range::holders(sweep, self)).collect();
        let mut accounts: Vec<Account> = Vec::new();
        for (_, luck) in lucks.into_iter().take(MOST_LUCKS) {
            accounts.push(self.trial(luck).account(sweeps, &holders));
            if accounts.last().is_some_and(|it| it.is_perfect) {
                return accounts.pop();
            }
        }
        accounts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        // The first range to be refined takes all the error that it can explain, so both orders are tried.
        let refined = accounts.iter().take(MOST_REFINED).flat_map(|account| {
            [false, true].map(|backwards| self.with_other_ranges(account.clone(), sweeps, &holders, backwards))
        });
        refined.reduce(|a, b| if b.cost < a.cost - BETTER { b } else { a })
    }

    /// A program's range may be another, so the step may have had a value that the model's range lacks.
    fn with_other_ranges(
        &self,
        mut best: Account,
        sweeps: &[Sweep],
        holders: &[Vec<Vec<f64>>],
        backwards: bool,
    ) -> Account {
        let held = sweeps.iter().zip(holders).flat_map(|(sweep, holders)| holders.iter().map(|it| it[sweep.base]));
        let mut held: Vec<f64> = held.collect();
        held.sort_by(f64::total_cmp);
        held.dedup();
        let ranges = best
            .outcome
            .met
            .iter()
            .filter(|met| matches!(met.terms, Terms::Range(..)) && (self.known)(met.draw, &met.terms).is_none());
        let mut ranges: Vec<usize> = ranges.map(|met| met.draw).collect();
        if backwards {
            ranges.reverse();
        }
        for &draw in ranges.iter().chain(&ranges) {
            let trial = self.trial(best.outcome.luck(self.simulator.model));
            let solved = trial.slope(draw).map(|(state, slope)| trial.luck[draw] + trial.residue[state] / slope);
            for value in solved.into_iter().chain(held.iter().copied().take(MOST_HELD)).map(range::snapped) {
                let account = self.trial(trial.with(draw, value)).account(sweeps, holders);
                if account.cost < best.cost - BETTER {
                    best = account;
                }
            }
        }
        best
    }

    fn step_end(&self, run: &Run) -> StepEnd {
        let step = last_step(run);
        let unasked = step.chosen.is_none() && last_step(self.base).chosen.is_some();
        StepEnd { state: self.bindings.values(run, run.plan.turns()), ended: step.ending.is_some(), unasked }
    }

    fn predict(&self, luck: &[f64], unasked: bool) -> Vec<Simulated> {
        let mut slots = self.slots.to_vec();
        slots[self.simulator.model.asked] *= f64::from(!unasked);
        self.simulator.run(self.phase, slots, &mut |draw, terms| match luck[draw] {
            value if value.is_nan() => (self.known)(draw, terms).unwrap_or_else(|| terms.corners()),
            value => vec![value],
        })
    }

    fn trial(&self, luck: Vec<f64>) -> TriedLuck<'_> {
        let step_end = self.step_end(self.base);
        let residue = |outcome: &Simulated| -> Vec<f64> {
            let is_cut_short = step_end.ended && outcome.could_end != 0;
            let error = |(state, &seen): (usize, &f64)| match self.bindings.agree(state, outcome.slots[state], seen) {
                false if !is_cut_short => seen - outcome.slots[state],
                _ => 0.0,
            };
            step_end.state.iter().enumerate().map(error).collect()
        };
        let unused = |outcome: &Simulated| {
            (0..luck.len()).filter(|&draw| luck[draw] == 1.0 && outcome.met(draw).is_none()).count()
        };
        let size = |outcome: &Simulated| {
            residue(outcome).iter().map(|it| it.abs()).sum::<f64>() + UNUSED_DRAW * unused(outcome) as f64
        };
        let outcome =
            self.predict(&luck, false).into_iter().min_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or_default();
        TriedLuck { labeller: self, residue: residue(&outcome), outcome, luck }
    }
}

impl TriedLuck<'_> {
    fn with(&self, draw: usize, value: f64) -> Vec<f64> {
        let mut luck = self.luck.clone();
        luck[draw] = value;
        luck
    }

    /// How far a play is from what the model does with this luck: about 1 for each thing that differs.
    fn distance(&self, luck: &[f64], run: &Run) -> f64 {
        let Labeller { simulator, bindings, base, .. } = self.labeller;
        let step_end = self.labeller.step_end(run);
        let distance = |outcome: Simulated| {
            let weight = if step_end.ended && outcome.could_end != 0 { CUT_SHORT } else { 1.0 };
            let errors = step_end.state.iter().enumerate().map(|(state, &seen)| {
                let expected = outcome.slots[state] + self.residue[state];
                let error = (expected - seen).abs();
                let usual = self.outcome.slots[state] + self.residue[state];
                let wrong_way = WRONG_WAY * f64::from((expected - usual) * (seen - usual) < 0.0);
                let cost = 1.0 + LARGE_ERROR * largeness(error) + wrong_way;
                if bindings.agree(state, expected, seen) { 0.0 } else { weight * cost }
            });
            let ends_unduly = step_end.ended && outcome.could_end == 0 && last_step(base).ending.is_none();
            let goes_on_unduly =
                !step_end.ended && self.labeller.phase == Phase::Turn && simulator.endings(&outcome.slots, None).1 != 0;
            errors.sum::<f64>()
                + f64::from(ends_unduly || goes_on_unduly)
                + f64::from(step_end.unasked && !outcome.skipped)
        };
        self.labeller.predict(luck, step_end.unasked).into_iter().map(distance).fold(f64::INFINITY, f64::min)
    }

    fn reach(&self, luck: &[f64], draw: usize, terms: &Terms) -> u64 {
        self.labeller.simulator.reach(self.labeller.phase, self.labeller.slots, luck, draw, terms)
    }

    /// A state that follows a range, and by how much for each unit.
    fn slope(&self, draw: usize) -> Option<(usize, f64)> {
        let Terms::Range(from, to) = self.outcome.met(draw)?.terms else { return None };
        let step = if self.luck[draw] >= to { -1.0 } else { 1.0 } * (to - from).min(1.0);
        let at = |value| self.labeller.predict(&self.with(draw, value), false).swap_remove(0).slots;
        let (here, there) = (at(self.luck[draw]), at(self.luck[draw] + step));
        let slopes = self.labeller.bindings.bound().map(|state| (state, (there[state] - here[state]) / step));
        slopes.filter(|(_, slope)| slope.abs() > 1e-9).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
    }

    fn account(self, sweeps: &[Sweep], holders: &[Vec<Vec<f64>>]) -> Account {
        let wanted = self.outcome.met.iter().filter(|met| (self.labeller.known)(met.draw, &met.terms).is_none());
        let acting: Vec<_> = wanted
            .map(|met| (met, self.reach(&self.luck, met.draw, &met.terms)))
            .filter(|(_, reach)| *reach != 0)
            .collect();
        let stray = |sweep: &Sweep| match sweep.groups(|point| point.class).len() {
            1 => 0.0,
            _ if sweep.moves_state() => STRAY_DRAW,
            _ => STRAY_WORDS,
        };
        let model = self.labeller.simulator.model;
        let mut offers: Vec<(usize, Fit)> = Vec::new();
        for (index, sweep) in sweeps.iter().enumerate() {
            // One at a time, the draws of a shuffle have all sorts of chances, and one would suit any optional rule.
            let is_shuffled = super::measure::is_shuffled(self.labeller.base, sweep.key);
            let is_required = |met: &Met| !model.is_optional_draw(met.draw);
            let has_a_required_draw = acting.iter().any(|(met, _)| is_required(met));
            for &(met, reach) in
                acting.iter().filter(|(met, _)| !is_shuffled || is_required(met) || !has_a_required_draw)
            {
                let fit = match met.terms {
                    Terms::Range(..) => range::fit(&self, sweep, &holders[index], met.draw, reach),
                    _ => choice::fit(&self, sweep, met.draw, reach),
                };
                let is_vetoed = self.labeller.vetoes.contains(&(sweep.key.site, met.draw));
                offers.extend(fit.filter(|_| !is_vetoed).map(|fit| (index, fit)));
            }
        }
        let unexplained = self
            .residue
            .iter()
            .map(|it| it.abs())
            .filter(|&it| it > 0.0)
            .map(|it| UNEXPLAINED_STATE + LARGE_RESIDUE * largeness(it));
        let missing = |draw: usize| if model.is_optional_draw(draw) { MISSING_EXTRA } else { MISSING_DRAW };
        let mut cost = unexplained.sum::<f64>()
            + sweeps.iter().map(stray).sum::<f64>()
            + MISSING_DRAW * self.hidden_draws() as f64
            + acting.iter().map(|(met, _)| missing(met.draw)).sum::<f64>();
        let mut fits: Vec<Option<Fit>> = vec![None; sweeps.len()];
        loop {
            let is_taken = |draw| fits.iter().flatten().any(|fit| fit.draw == draw);
            let gain = |(index, fit): &(usize, Fit)| {
                let shared =
                    fit.shared.as_ref().map_or(0.0, |(other, _)| if is_taken(*other) { -SECOND_DRAW } else { 0.0 });
                stray(&sweeps[*index]) - fit.cost
                    + shared
                    + if is_taken(fit.draw) { -SECOND_DRAW } else { missing(fit.draw) }
            };
            let open = offers.iter().filter(|(index, _)| fits[*index].is_none());
            let Some(best) = open.rev().max_by(|a, b| gain(a).total_cmp(&gain(b))).filter(|it| gain(it) > 0.0) else {
                break;
            };
            cost -= gain(best);
            fits[best.0] = Some(best.1.clone());
        }
        let primaries: Vec<usize> = fits.iter().flatten().map(|fit| fit.draw).collect();
        for fit in fits.iter_mut().flatten() {
            fit.shared.take_if(|(other, _)| primaries.contains(other));
            cost -= fit.shared.as_ref().map_or(0.0, |(other, _)| missing(*other));
        }
        // An event that happens every time is a stranger fault than one that never does.
        let is_stuck_on = |met: &&Met| {
            fits.iter().flatten().all(|fit| fit.draw != met.draw)
                && matches!(met.terms, Terms::Chance(chance) if chance < UNLIKELY && met.value == 1.0)
        };
        cost += ALWAYS_HAPPENS * acting.iter().map(|(met, _)| *met).filter(is_stuck_on).count() as f64;
        let is_rare = |met: &&Met| {
            missing(met.draw) == MISSING_EXTRA
                && matches!(met.terms, Terms::Chance(chance) if chance < UNLIKELY && met.value == 1.0)
        };
        cost += BEGINS_RARELY * acting.iter().map(|(met, _)| *met).filter(is_rare).count() as f64;
        let acting = acting.into_iter().map(|(met, _)| met.draw).collect();
        let is_perfect = cost < PERFECT && fits.iter().flatten().all(|fit| fit.cost < PERFECT);
        Account { outcome: self.outcome, fits, acting, cost, is_perfect }
    }

    /// The required draws that an optional event, which this luck has happen, keeps from having any effect.
    fn hidden_draws(&self) -> usize {
        let model = self.labeller.simulator.model;
        let mut plain = self.luck.clone();
        for met in self.outcome.met.iter().filter(|it| model.is_optional_draw(it.draw)) {
            plain[met.draw] = if matches!(met.terms, Terms::Chance(_)) { 0.0 } else { met.value };
        }
        let is_hidden = |met: &&Met| {
            !model.is_optional_draw(met.draw)
                && (self.labeller.known)(met.draw, &met.terms).is_none()
                && self.reach(&self.luck, met.draw, &met.terms) == 0
                && self.reach(&plain, met.draw, &met.terms) != 0
        };
        self.outcome.met.iter().filter(|_| plain != self.luck).filter(is_hidden).count()
    }

    /// The state that a sweep changes.
    fn changed_by(&self, sweep: &Sweep) -> u64 {
        let step_ends: Vec<StepEnd> = sweep
            .groups(|point| point.effect)
            .iter()
            .map(|it| self.labeller.step_end(&sweep.points[it[0]].run))
            .collect();
        let differs =
            |&state: &usize| step_ends.iter().any(|it| (it.state[state] - step_ends[0].state[state]).abs() > 0.0);
        let ends = step_ends.iter().any(|it| it.ended != step_ends[0].ended);
        (0..step_ends[0].state.len()).filter(differs).fold(u64::from(ends) << ENDING, |set, state| set | bit(state))
    }
}

/// From 0 to just under 1.
fn largeness(error: f64) -> f64 {
    error / (error + MIDDLING_ERROR)
}
