//! The checks, for callers with the released rubric and submission.

use jiff::Timestamp;

use crate::check::current;
use crate::check::delivery::deadline::rejection_if_late;
use crate::check::delivery::rules::{outcome as delivery_outcome, with_lateness};
use crate::check::probe::knowledge::Knowledge;
use crate::check::script::verdict::play_reference;
use crate::check::source::verdict::outcome as source_outcome;
use crate::model::{Lang, Outcome, Rejection, Source};
use crate::play::{Halt, Stage};
use crate::rubric::{self, Check, DeliveryRule, Probe, Rubric, Script, SourceRule};
use crate::runtime::{Fault, Runtimes};
use crate::submission::{self, Submission};

/// What every check that plays a program may use.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub rubric: &'a Rubric,
    pub lang: Lang,
    pub runtimes: &'a Runtimes,
}

impl Context<'_> {
    fn with<'a>(&'a self, rubric: &'a rubric::current::Rubric) -> current::Context<'a> {
        current::Context { rubric, lang: self.lang, runtimes: self.runtimes }
    }
}

/// Judges one program, keeping what it learns for the next probe.
pub struct Prober<'a> {
    context: Context<'a>,
    rubric: rubric::current::Rubric,
    knowledge: Knowledge,
}

impl<'a> Prober<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, rubric: context.rubric.current(), knowledge: Knowledge::default() }
    }

    pub fn judge(&mut self, probe: Probe, stage: &mut Stage) -> Result<Outcome, Halt> {
        self.knowledge.probe(probe, stage, self.context.with(&self.rubric))
    }
}

/// A reference solution that fails is a [`Halt::Fault`], and costs the student nothing.
pub fn judge_script(script: &Script, stage: &mut Stage, context: &Context) -> Result<Outcome, Halt> {
    Knowledge::default().script(&script.current(), stage, context.with(&context.rubric.current()))
}

/// Plays the reference solution through every script that takes values from it.
pub fn prepare(context: &Context) -> Result<(), Fault> {
    play_reference(&context.with(&context.rubric.current()))
}

/// `sources` are the files of one program, which may not compile.
pub fn judge_source(rubric: &Rubric, check: &Check, rule: &SourceRule, sources: &[Source], lang: Lang) -> Outcome {
    source_outcome(&rubric.current(), &check.current(), rule, sources, lang)
}

/// Broken rules are in the outcome's `rejections`, and warnings in its `notes`.
pub fn judge_delivery(
    rule: &DeliveryRule,
    submission: &Submission,
    deadline: Option<Timestamp>,
    lang: Lang,
) -> Outcome {
    let late = deadline.filter(|_| rule.on_time).and_then(|deadline| lateness(submission, deadline, lang));
    with_lateness(delivery_outcome(rule, &submission.current(), deadline.is_some(), lang), late)
}

pub fn lateness(submission: &Submission, deadline: Timestamp, lang: Lang) -> Option<Rejection> {
    rejection_if_late(&submission.times, deadline, lang)
}

/// A program that a rubric names, as if a student had handed it in.
pub fn submission_of(id: &str, sources: &[Source]) -> Submission {
    submission::current::Submission::with_sources(id, sources).into()
}

/// A released `Prober` could be sent to another thread.
const _: fn(Prober<'_>) -> Box<dyn Send + '_> = |prober| Box::new(prober);
