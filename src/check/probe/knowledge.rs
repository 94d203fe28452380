//! Sends each check that plays to what judges it, and keeps what was learnt of the program.

use super::luces;
use crate::check::current::Context;
use crate::check::game::GameFindings;
use crate::check::script;
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Stage};
use crate::rubric::Probe;
use crate::rubric::current::Script;

/// What has been learnt of one program, kept for its next check.
#[derive(Default)]
pub(crate) struct Knowledge {
    luces: Option<luces::Learnt>,
    /// A study that ran out of budget is not begun again.
    game: Option<Result<GameFindings, Halt>>,
    habits: Option<script::Habits>,
}

impl Knowledge {
    pub fn probe(&mut self, probe: Probe, stage: &mut Stage, context: Context) -> Result<Outcome, Halt> {
        match (&context.rubric.luces, probe.rule_of_race()) {
            (Some(game), _) if probe.is_luces() => {
                let known = match &self.luces {
                    Some(known) => known,
                    None => self.luces.insert(luces::Learnt::learn(stage, context, game)?),
                };
                known.judge(probe, stage, context, game)?.outcome(stage, context.lang)
            }
            (_, Some(rule)) => self.rules(&[rule.to_owned()], stage, context),
            _ => Ok(no_game(context)),
        }
    }

    /// A reference solution that fails is a [`Halt::Fault`], and costs the student nothing.
    pub fn script(&mut self, script: &Script, stage: &mut Stage, context: Context) -> Result<Outcome, Halt> {
        script::rule(script, &mut self.habits, stage, context)?.outcome(stage, context.lang)
    }

    pub fn rules(&mut self, rules: &[String], stage: &mut Stage, context: Context) -> Result<Outcome, Halt> {
        if self.game.is_none() {
            self.game =
                context.rubric.model().and_then(Result::ok).map(|model| GameFindings::of(&model, stage, context));
        }
        match &self.game {
            Some(Ok(findings)) => findings.outcome(rules, stage, context.lang),
            Some(Err(halt)) => Err(halt.clone()),
            None => Ok(no_game(context)),
        }
    }
}

fn no_game(context: Context) -> Outcome {
    Outcome::new(Verdict::Unsure, say!(context.lang, "probe-no-game"))
}
