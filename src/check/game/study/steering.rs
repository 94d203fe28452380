//! Plays to every rule, in rounds: each is planned with what the last one learnt.

use super::resurvey::Resurveys;
use super::{STALE_SHARES, Study};
use crate::check::game::diagnose::Workload;
use crate::check::game::endings;
use crate::check::game::lab::{Dice, Plan};
use crate::check::game::rules::{Fix, Variant};
use crate::check::game::steer::MOST_TURNS;
use crate::play::Halt;

const MOST_ROUNDS: usize = 4;

impl Study<'_, '_> {
    pub(super) fn steer(&mut self) -> Result<(), Halt> {
        let (mut planned_by, mut resurveys) = (self.diagnosis.variant.clone(), Resurveys::default());
        for round in 0..MOST_ROUNDS {
            let played = self
                .plans(&planned_by, round == 0)
                .iter()
                .map(|plan| self.lab.play(plan))
                .collect::<Result<Vec<_>, _>>()?;
            self.add_runs(played);
            let mut has_learnt = false;
            while let Some((plan, again)) = resurveys.next(self) {
                let levers = self.surveyor.levers.all.len();
                self.surveyor.survey(self.lab, &self.bindings, &self.diagnosis.variant, &plan, again)?;
                has_learnt |= self.surveyor.levers.all.len() > levers;
            }
            self.add_runs(self.surveyor.runs.clone());
            self.diagnose(Workload::Full)?;
            let variant = &self.diagnosis.variant;
            let endings = endings::examine(self.follower(variant).simulator, &self.plays, &|rule| {
                variant.changes(rule, self.model)
            });
            let is_open = endings
                .fates
                .iter()
                .zip(&self.model.endings)
                .any(|(it, ending)| !it.is_honoured && it.missed.is_empty() && !variant.is_off(ending.rule));
            let next = Variant([&variant.0[..], &endings.borders].concat());
            let matters = |fix: &Fix| is_open || !(fix.is_a_lack() || fix.is_vague());
            if !has_learnt && !next.0.iter().any(|fix| matters(fix) && !planned_by.0.contains(fix)) {
                break;
            }
            planned_by = next;
        }
        Ok(())
    }

    fn plans(&self, variant: &Variant, with_walks: bool) -> Vec<Plan> {
        let stale = &self.lab.manner().conduct.stale;
        let mut plans = Vec::new();
        for share in STALE_SHARES.into_iter().take(if stale.is_empty() { 1 } else { usize::MAX }) {
            let fixed = stale.iter().fold(Dice::all(share), |dice, &key| dice.with(key, share));
            let pilot = self.pilot(variant, fixed);
            plans.extend(pilot.plans(MOST_TURNS));
            plans.extend(if with_walks { pilot.walks() } else { Vec::new() });
        }
        plans
    }
}
