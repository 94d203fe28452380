//! Adaptive experiments: one folder for each built-in game, and the way into the engine for a rubric's own.

mod camellos;
mod luces;
mod tally;

use super::current::Context;
use super::game::Findings;
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Stage};
pub use crate::released::check::Prober;
use crate::rubric::Probe;

/// What has been learnt of one program, kept for its next check.
#[derive(Default)]
pub(crate) struct Knowledge {
    luces: Option<luces::Knowledge>,
    camellos: Option<camellos::Knowledge>,
    /// A study that ran out of budget is not begun again.
    game: Option<Result<Findings, Halt>>,
}

impl Knowledge {
    pub fn probe(&mut self, probe: Probe, stage: &mut Stage, context: Context) -> Result<Outcome, Halt> {
        match (&context.rubric.luces, &context.rubric.camellos) {
            (Some(game), _) if probe.is_luces() => {
                known(&mut self.luces, || luces::Knowledge::learn(stage, context, game))?
                    .judge(probe, stage, context, game)
            }
            (_, Some(game)) if probe.is_camellos() => {
                known(&mut self.camellos, || camellos::Knowledge::learn(stage, context, game))?
                    .judge(probe, stage, context, game)
            }
            _ => Ok(no_game(context)),
        }
    }

    pub fn rules(&mut self, rules: &[String], stage: &mut Stage, context: Context) -> Result<Outcome, Halt> {
        if self.game.is_none() {
            self.game = context.rubric.model().and_then(Result::ok).map(|model| Findings::of(&model, stage, context));
        }
        match &self.game {
            Some(Ok(findings)) => Ok(findings.outcome(rules, context.lang)),
            Some(Err(halt)) => Err(halt.clone()),
            None => Ok(no_game(context)),
        }
    }
}

fn no_game(context: Context) -> Outcome {
    Outcome::new(Verdict::Unsure, say!(context.lang, "probe-no-game"))
}

fn known<K>(knowledge: &mut Option<K>, learn: impl FnOnce() -> Result<K, Halt>) -> Result<&K, Halt> {
    match knowledge {
        Some(known) => Ok(known),
        None => Ok(knowledge.insert(learn()?)),
    }
}
