//! Runs a rubric's checks on one program.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::check;
use crate::check::current::Context;
use crate::check::probe::Knowledge;
use crate::model::{Evidence, Language, Outcome, Source, Verdict};
use crate::play::{Halt, Stage};
use crate::rubric::Probe;
use crate::rubric::current::Kind;
use crate::runtime::{Build, Fault};
use crate::submission::{Candidate, Repair};

/// A host or a compiler may be killed from outside; that is worth trying again.
const TRIES: usize = 3;

/// By check id. They depend on the program and the rubric alone, so they can be cached.
pub type Findings = BTreeMap<String, Outcome>;

pub fn candidate(context: Context, candidate: &Candidate) -> Result<Findings, Fault> {
    // Python's plays share one process, so what one leaves behind could fail another.
    let confirm = candidate.language == Language::Python;
    let build = || context.runtimes.build_as(candidate, context.rubric.uses_game());
    let mut findings = program(context, &candidate.repairs, confirm, &build)?;
    let sources: Vec<Source> = candidate.units.iter().map(|unit| unit.source.clone()).collect();
    for check in &context.rubric.checks {
        if let Some(Kind::Source(rule)) = check.kind() {
            let outcome = guarded(|| Ok(check::source::outcome(context.rubric, check, rule, &sources, context.lang)))?;
            findings.insert(check.id.clone(), outcome);
        }
    }
    Ok(findings)
}

/// The checks that build or play. With `confirm`, a failing play must repeat in a fresh process to cost a point.
pub fn program(
    context: Context,
    repairs: &[Repair],
    confirm: bool,
    build: &dyn Fn() -> Result<Build, Fault>,
) -> Result<Findings, Fault> {
    let attempt = || guarded(|| play_checks(context, repairs, confirm, build()?));
    (1..TRIES).fold(attempt(), |result, _| result.or_else(|_| attempt()))
}

/// A bug of ours on one submission must not take the batch down.
fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Fault("an internal error in corrige".into())))
}

fn play_checks(context: Context, repairs: &[Repair], confirm: bool, build: Build) -> Result<Findings, Fault> {
    let lang = context.lang;
    let (mut stage, errors) = match build {
        Build::Ready(program) => (Some(Stage::new(program, context.rubric.limits.submission_cpu_seconds)), None),
        Build::Broken(errors) => (None, Some(errors)),
    };
    let mut knowledge = Knowledge::default();
    let mut findings = Findings::new();
    for check in &context.rubric.checks {
        let failed = |id: &String| findings.get(id).is_some_and(|outcome| outcome.verdict != Verdict::Pass);
        let outcome = match (check.kind(), &mut stage) {
            (Some(Kind::Probe(Probe::Builds)), _) => check::builds::judge(repairs, errors.as_deref(), lang),
            (Some(Kind::Source(_) | Kind::Delivery(_)) | None, _) => continue,
            (_, None) => Outcome::new(Verdict::Skipped, say!(lang, "grade-does-not-build")),
            // Scoring says which dependency is missing.
            _ if check.depends_on.iter().any(failed) => Outcome::new(Verdict::Skipped, String::new()),
            (Some(kind), Some(stage)) => {
                let judged = match kind {
                    Kind::Rules(rules) => knowledge.rules(rules, stage, context),
                    Kind::Probe(probe) => knowledge.probe(probe, stage, context),
                    Kind::Script(script) => check::script::outcome(script, stage, &context),
                    Kind::Source(_) | Kind::Delivery(_) => continue,
                };
                match judged.and_then(|outcome| if confirm { confirmed(outcome, stage, context) } else { Ok(outcome) })
                {
                    Ok(outcome) => outcome,
                    Err(Halt::OutOfBudget) => {
                        let seconds = context.rubric.limits.submission_cpu_seconds;
                        Outcome::new(Verdict::Unsure, say!(lang, "grade-out-of-budget", seconds = seconds))
                    }
                    Err(Halt::Fault(fault)) => return Err(fault),
                }
            }
        };
        findings.insert(check.id.clone(), outcome);
    }
    Ok(findings)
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
