//! Judges any game that a rubric describes, on the program's own variables. It knows no game by name.
//!
//! | Step | Modules |
//! |---|---|
//! | Play the program, and run the model | `lab`, `rules` |
//! | Learn its questions and its turns | `talk` |
//! | Match its variables to the state, and its draws to the model's | `bind`, `luck` |
//! | Reach each rule and each border | `steer`, `resurvey` |
//! | Compare step by step, and find the rules at fault | `follow`, `diagnose`, `endings`, `shows` |
//! | Give each rule its verdict and its evidence | `verdict` |
//!
//! `acquaintance` and then `study` call them in that order. `theory` has a study made again where a choice may have
//! been wrong.

mod acquaintance;
mod bind;
mod diagnose;
mod endings;
mod follow;
mod lab;
mod luck;
mod rules;
mod shows;
mod steer;
mod study;
mod talk;
mod theory;
mod verdict;

use std::collections::BTreeMap;

use lab::Lab;
use verdict::Finding;

use super::current::Context;
use crate::model::{Lang, Outcome};
use crate::play::{Halt, Stage};
use crate::rubric::game::Model;

/// What was found of each rule, by its name.
pub struct GameFindings(BTreeMap<String, Finding>);

impl GameFindings {
    pub fn of(model: &Model, stage: &mut Stage, context: Context) -> Result<Self, Halt> {
        let mut lab = Lab::new(stage, context.rubric);
        let findings = theory::judge(&mut lab, model, context)?;
        Ok(Self(model.rules.iter().map(|rule| rule.name.clone()).zip(findings).collect()))
    }

    /// The outcome of a check that pays for these rules.
    pub fn outcome(&self, rules: &[String], stage: &mut Stage, lang: Lang) -> Result<Outcome, Halt> {
        verdict::outcome(&rules.iter().filter_map(|rule| self.0.get(rule)).collect::<Vec<_>>(), stage, lang)
    }
}
