//! Runs a rubric's checks on one program.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::check::current::Context;
use crate::check::probe::Knowledge;
use crate::check::{self, obstacle};
use crate::model::{Evidence, Language, Obstacle, Outcome, Source, Verdict};
use crate::play::{Halt, Stage};
use crate::rubric::Probe;
use crate::rubric::current::Kind;
use crate::runtime::{Build, Fault};
use crate::submission::{Candidate, Folder, Repair};

/// A host or a compiler may be killed from outside; that is worth trying again.
const TRIES: usize = 3;

/// They depend on the program and the rubric alone, so they can be cached.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Examined {
    /// By check id.
    pub outcomes: BTreeMap<String, Outcome>,
    /// The first that left a check to a person.
    pub obstacle: Option<Obstacle>,
}

/// What the checks need to know of a program besides how it plays. A reference game has none of it.
#[derive(Default)]
pub struct Circumstances<'a> {
    repairs: &'a [Repair],
    sources: Vec<Source>,
    /// Of its runtime.
    version: String,
    /// One that its source shows.
    obstacle: Option<Obstacle>,
    /// A failing play must repeat in a fresh process to cost a point.
    needs_confirming: bool,
}

pub fn candidate(context: Context, candidate: &Candidate, folder: &Folder) -> Result<Examined, Fault> {
    let subject = Circumstances {
        repairs: &candidate.repairs,
        sources: candidate.units.iter().map(|unit| unit.source.clone()).collect(),
        version: context.runtimes.version(candidate.language)?,
        obstacle: obstacle::in_folder(folder),
        // Python's plays share one process, so what one leaves behind could fail another.
        needs_confirming: candidate.language == Language::Python,
    };
    let build = || context.runtimes.build_as(candidate, folder, context.rubric.uses_game());
    let (mut examined, sources) = (program(context, &subject, &build)?, &subject.sources);
    for check in &context.rubric.checks {
        if let Some(Kind::Source(rule)) = check.kind() {
            let outcome = guarded(|| Ok(check::source::outcome(context.rubric, check, rule, sources, context.lang)))?;
            examined.outcomes.insert(check.id.clone(), outcome);
        }
    }
    Ok(examined)
}

/// The checks that build or play.
pub fn program(
    context: Context,
    subject: &Circumstances,
    build: &dyn Fn() -> Result<Build, Fault>,
) -> Result<Examined, Fault> {
    let attempt = || guarded(|| play_checks(context, subject, build()?));
    (1..TRIES).fold(attempt(), |result, _| result.or_else(|_| attempt()))
}

/// A bug of ours on one submission must not take the batch down.
fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Fault("an internal error in corrige".into())))
}

fn play_checks(context: Context, subject: &Circumstances, build: Build) -> Result<Examined, Fault> {
    let lang = context.lang;
    let (mut stage, errors) = match build {
        Build::Ready(program) => (
            Some(Stage::new(program, context.rubric.limits.submission_cpu_seconds).with(&context.rubric.attachments)),
            None,
        ),
        Build::Broken(errors) => (None, Some(errors)),
    };
    let unbuilt = errors.as_ref().and_then(|errors| obstacle::in_build(errors, &subject.sources, &subject.version));
    let mut player = CheckPlayer { context, subject, knowledge: Knowledge::default(), met: None };
    let mut examined = Examined::default();
    for check in &context.rubric.checks {
        let failed = |id: &String| examined.outcomes.get(id).is_some_and(|outcome| outcome.verdict != Verdict::Pass);
        let (outcome, obstacle) = match (check.kind(), &mut stage) {
            (Some(Kind::Probe(Probe::Builds)), _) => {
                (check::builds::judge(subject.repairs, errors.as_deref(), lang), unbuilt.clone())
            }
            (Some(Kind::Source(_) | Kind::Delivery(_)) | None, _) => continue,
            (_, None) => (Outcome::new(Verdict::Skipped, say!(lang, "grade-does-not-build")), unbuilt.clone()),
            // Scoring says which dependency is missing.
            _ if check.depends_on.iter().any(failed) => (Outcome::new(Verdict::Skipped, String::new()), None),
            (Some(kind), Some(stage)) => match player.play(kind, stage) {
                Ok(found) => found,
                Err(Halt::OutOfBudget) => {
                    let seconds = context.rubric.limits.submission_cpu_seconds;
                    (Outcome::new(Verdict::Unsure, say!(lang, "grade-out-of-budget", seconds = seconds)), None)
                }
                Err(Halt::Fault(fault)) => return Err(fault),
            },
        };
        let outcome = match &obstacle {
            Some(found) => obstacle::excuse(outcome, found, &subject.version, lang),
            None => outcome,
        };
        examined.outcomes.insert(check.id.clone(), outcome);
        examined.obstacle = examined.obstacle.or(obstacle);
    }
    Ok(examined)
}

struct CheckPlayer<'a> {
    context: Context<'a>,
    subject: &'a Circumstances<'a>,
    knowledge: Knowledge,
    /// An obstacle that some play has met. Checks share what they learn, so it bears on all the later ones.
    met: Option<Obstacle>,
}

impl CheckPlayer<'_> {
    /// The outcome of a check that plays, and the obstacle that may be why it did not pass.
    fn play(&mut self, kind: Kind, stage: &mut Stage) -> Result<(Outcome, Option<Obstacle>), Halt> {
        let context = self.context;
        let outcome = match kind {
            Kind::Rules(rules) => self.knowledge.rules(rules, stage, context)?,
            Kind::Probe(probe) => self.knowledge.probe(probe, stage, context)?,
            Kind::Script(script) => self.knowledge.script(script, stage, context)?,
            Kind::Source(_) | Kind::Delivery(_) => return Err(Fault("this check is not played".into()).into()),
        };
        self.met = self.met.take().or_else(|| obstacle::in_crashes(stage));
        if outcome.verdict == Verdict::Pass {
            return Ok((outcome, None));
        }
        let obstacle = match self.met.clone().or_else(|| self.subject.obstacle.clone()) {
            None => obstacle::caught(&outcome, stage)?,
            known => known,
        };
        let needs_confirming = self.subject.needs_confirming && obstacle.is_none();
        Ok((if needs_confirming { confirmed(outcome, stage, context)? } else { outcome }, obstacle))
    }
}

fn confirmed(outcome: Outcome, stage: &mut Stage, context: Context) -> Result<Outcome, Halt> {
    let first_play = outcome.evidence.iter().find_map(|evidence| match evidence {
        Evidence::Play { steps, .. } => Some(steps),
        Evidence::Source { .. } => None,
    });
    match first_play.filter(|_| matches!(outcome.verdict, Verdict::Fail | Verdict::Partial)) {
        Some(steps) if !stage.replay(steps)?.repeats(steps) => {
            let message = say!(context.lang, "grade-not-repeated", finding = outcome.message.clone());
            Ok(Outcome { verdict: Verdict::Unsure, message, ..outcome })
        }
        _ => Ok(outcome),
    }
}
