//! Adaptive experiments, one folder for each game. Expected values come from the reference crate.

mod camellos;
mod luces;
mod tally;

use super::Context;
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Stage};
use crate::rubric::Probe;

/// Judges one program, keeping what it learns for the next probe.
pub struct Prober<'a> {
    context: Context<'a>,
    luces: Option<luces::Knowledge>,
    camellos: Option<camellos::Knowledge>,
}

impl<'a> Prober<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, luces: None, camellos: None }
    }

    pub fn judge(&mut self, probe: Probe, stage: &mut Stage) -> Result<Outcome, Halt> {
        let context = self.context;
        match (&context.rubric.luces, &context.rubric.camellos) {
            (Some(game), _) if probe.is_luces() => {
                known(&mut self.luces, || luces::Knowledge::learn(stage, context, game))?
                    .judge(probe, stage, context, game)
            }
            (_, Some(game)) if probe.is_camellos() => {
                known(&mut self.camellos, || camellos::Knowledge::learn(stage, context, game))?
                    .judge(probe, stage, context, game)
            }
            _ => Ok(Outcome::new(Verdict::Unsure, say!(context.lang, "probe-no-game"))),
        }
    }
}

fn known<K>(knowledge: &mut Option<K>, learn: impl FnOnce() -> Result<K, Halt>) -> Result<&K, Halt> {
    match knowledge {
        Some(known) => Ok(known),
        None => Ok(knowledge.insert(learn()?)),
    }
}
