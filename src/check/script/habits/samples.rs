//! The cases that are played to learn a habit.

use crate::check::script::case::{Trial, best_trial};
use crate::check::script::talk::Player;
use crate::play::{Halt, Stage};
use crate::rubric::current::FilledScript;

pub(super) struct Samples<'a> {
    pub(super) cases: &'a [FilledScript],
    pub(super) stage: &'a mut Stage,
    /// A play had to be stopped. That takes seconds, so learning ends there.
    pub(super) hung: bool,
}

impl Samples<'_> {
    pub(super) fn trials(&mut self, player: Player) -> Result<Vec<Trial>, Halt> {
        let mut trials = Vec::new();
        for case in self.cases {
            if !self.hung {
                let trial = best_trial(case, player, self.stage)?;
                self.hung = trial.hung();
                trials.push(trial);
            }
        }
        Ok(trials)
    }
}
