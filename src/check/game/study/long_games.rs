//! Long games, for the endings that steering did not reach.

use super::{STALE_SHARES, Study};
use crate::check::game::diagnose::Workload;
use crate::check::game::lab::{Dice, HIGHEST, LOWEST, Orders, Plan};
use crate::check::game::rules::Variant;
use crate::check::game::steer::MOST_TURNS;
use crate::check::game::{bind, endings, luck};
use crate::play::Halt;
use crate::rubric::game::Phase;

/// A game that has not ended after this many turns is taken not to end.
const LONG_GAME: usize = 120;

impl Study<'_, '_> {
    fn untried_endings(&self) -> Vec<usize> {
        let simulator = self.follower(&self.diagnosis.variant).simulator;
        let fates = endings::examine(simulator, &self.plays, &|_| false).fates;
        let is_due = |ending: usize| !self.diagnosis.variant.is_off(self.model.endings[ending].rule);
        (0..fates.len()).filter(|&it| fates[it].is_untried() && is_due(it)).collect()
    }

    /// Where the levers do not steer a program, plays long games that need none.
    pub(super) fn play_blindly(&mut self) -> Result<(), Halt> {
        if self.hangs()
            || self.stuck_draws(Phase::Turn) + self.surveyor.strays().len() == 0
            || self.untried_endings().is_empty()
        {
            return Ok(());
        }
        let (moves, least) = (self.moves(), bind::least_numbers(self.model));
        for steady in [None, Some(LOWEST), Some(HIGHEST)] {
            let orders = |turn: usize| Orders {
                action: moves[turn % moves.len()],
                numbers: least.clone(),
                dice: steady.map_or_else(|| Dice::seeded(turn as u64), Dice::all),
            };
            let run = self.lab.play(&Plan::new(self.starts[0].dice.clone(), (0..LONG_GAME).map(orders)))?;
            self.add_runs([run]);
        }
        self.diagnose(Workload::Full)
    }

    /// Where a fault keeps the state from a required ending, plays the game that should end so, and goes on for long.
    pub(super) fn play_to_the_end(&mut self) -> Result<(), Halt> {
        let mut untried = self.untried_endings();
        untried.retain(|&ending| !self.model.rules[self.model.endings[ending].rule].optional);
        let is_shuffled = |it: &luck::Lever| it.key.is_some_and(|key| luck::is_shuffled(&it.base, key));
        if untried.is_empty() || self.hangs() || self.surveyor.levers.all.iter().any(is_shuffled) {
            return Ok(());
        }
        let lacks = self.diagnosis.variant.0.iter().copied();
        let as_written =
            Variant(lacks.filter(|it| it.is_a_lack() && self.model.rules[it.rule(self.model)].optional).collect());
        let mut plans = self.pilot(&as_written, Dice::all(STALE_SHARES[0])).plans_to_endings();
        plans.retain(|(ending, _)| untried.contains(ending));
        for (ending, plan) in plans {
            let run = self.lab.play(&plan.up_to(LONG_GAME.max(2 * plan.turns()).min(MOST_TURNS)))?;
            if run.turns() > plan.turns() {
                self.overdue.push((ending, run.clone(), plan.turns()));
            }
            self.add_runs([run]);
        }
        self.diagnose(Workload::Full)
    }
}
