//! One luck for the step that was varied, and how far a play is from what the model does with it.

use std::rc::Rc;

use super::costs::{CUT_SHORT, DOUBTFUL, LARGE_ERROR, UNUSED_DRAW, WRONG_WAY, largeness};
use crate::check::game::bind::Bindings;
use crate::check::game::lab::Run;
use crate::check::game::luck::Levers;
use crate::check::game::luck::sweep::{Sweep, last_step};
use crate::check::game::rules::{ENDING, Simulated, Simulator, Terms, bit};
use crate::rubric::game::Phase;
use crate::runtime::Site;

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

/// What a step ended with.
pub(super) struct StepEnd {
    pub(super) state: Vec<f64>,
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
pub(super) struct TriedLuck<'a> {
    pub(super) labeller: &'a Labeller<'a>,
    pub(super) outcome: Simulated,
    /// By draw. NaN for those that were not drawn.
    pub(super) luck: Vec<f64>,
    /// What this luck leaves unexplained in each state. The variations are taken to have it too.
    pub(super) residue: Vec<f64>,
}

impl Labeller<'_> {
    pub(super) fn step_end(&self, run: &Run) -> StepEnd {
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

    pub(super) fn try_luck(&self, luck: Vec<f64>) -> TriedLuck<'_> {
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
    pub(super) fn with(&self, draw: usize, value: f64) -> Vec<f64> {
        let mut luck = self.luck.clone();
        luck[draw] = value;
        luck
    }

    /// How far a play is from what the model does with this luck: about 1 for each thing that differs.
    pub(super) fn distance(&self, luck: &[f64], run: &Run) -> f64 {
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

    pub(super) fn reach(&self, luck: &[f64], draw: usize, terms: &Terms) -> u64 {
        self.labeller.simulator.reach(self.labeller.phase, self.labeller.slots, luck, draw, terms)
    }

    /// A state that follows a range, and by how much for each unit.
    pub(super) fn slope(&self, draw: usize) -> Option<(usize, f64)> {
        let Terms::Range(from, to) = self.outcome.met(draw)?.terms else { return None };
        let step = if self.luck[draw] >= to { -1.0 } else { 1.0 } * (to - from).min(1.0);
        let at = |value| self.labeller.predict(&self.with(draw, value), false).swap_remove(0).slots;
        let (here, there) = (at(self.luck[draw]), at(self.luck[draw] + step));
        let slopes = self.labeller.bindings.bound().map(|state| (state, (there[state] - here[state]) / step));
        slopes.filter(|(_, slope)| slope.abs() > 1e-9).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
    }

    /// The state that a sweep changes.
    pub(super) fn changed_by(&self, sweep: &Sweep) -> u64 {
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
