//! Says which draw of the model each sweep stands for, and which value each of its shares gives.
//!
//! The luck of the step that was varied is unknown too. Each possible luck is tried, and the account with the fewest
//! faults wins.

mod choice;
mod costs;
mod luck;
mod range;

use self::costs::{
    ALWAYS_HAPPENS, BEGINS_RARELY, BETTER, LARGE_RESIDUE, MISSING_DRAW, MISSING_EXTRA, PERFECT, SECOND_DRAW,
    STRAY_DRAW, STRAY_WORDS, UNEXPLAINED_STATE, UNLIKELY, largeness,
};
use self::luck::TriedLuck;
pub use self::luck::{Fit, Labeller};
use super::sweep::Sweep;
use crate::check::game::rules::{Met, Readings, Simulated, Simulator, Terms};
const MOST_REFINED: usize = 4;
const MOST_LUCKS: usize = 32;
/// The values of variables that are tried as the value of a range.
const MOST_HELD: usize = 12;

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

impl Labeller<'_> {
    pub fn label(&self, sweeps: &[Sweep]) -> Option<Account> {
        let first = Simulator { readings: Readings::First, ..self.simulator };
        let mut possible = |draw, terms: &Terms| (self.known)(draw, terms).unwrap_or_else(|| terms.corners());
        let mut lucks: Vec<(f64, Vec<f64>)> = Vec::new();
        for outcome in first.run(self.phase, self.slots.to_vec(), &mut possible) {
            let luck = outcome.luck(self.simulator.model);
            lucks.push((self.try_luck(luck.clone()).residue.iter().map(|it| it.abs()).sum(), luck));
        }
        lucks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let holders: Vec<_> = sweeps.iter().map(|sweep| range::holders(sweep, self)).collect();
        let mut accounts: Vec<Account> = Vec::new();
        for (_, luck) in lucks.into_iter().take(MOST_LUCKS) {
            accounts.push(self.try_luck(luck).account(sweeps, &holders));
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
            let tried = self.try_luck(best.outcome.luck(self.simulator.model));
            let solved = tried.slope(draw).map(|(state, slope)| tried.luck[draw] + tried.residue[state] / slope);
            for value in solved.into_iter().chain(held.iter().copied().take(MOST_HELD)).map(range::snapped) {
                let account = self.try_luck(tried.with(draw, value)).account(sweeps, holders);
                if account.cost < best.cost - BETTER {
                    best = account;
                }
            }
        }
        best
    }
}

impl TriedLuck<'_> {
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
}
