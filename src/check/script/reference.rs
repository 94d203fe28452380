//! Expected values, read from the instructor's own solution once for a whole class.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::case::{Trial, best_trial};
use super::expect::other_names;
use super::habits::Habits;
use super::numbers::Numbers;
use super::talk::Reply;
use super::typed::{lines_of, numbers_in};
use super::words::{Mention, Searchable};
use crate::check::current::Context;
use crate::model::{Datum, Exact, Lang, Language};
use crate::play::{Halt, Stage};
use crate::rubric::current::Rubric;
use crate::rubric::current::{FilledScript, Script, ScriptStep};
use crate::runtime::{Build, End, Fault, Told};
use crate::submission::current::Submission;

type Cases = Result<Arc<[FilledScript]>, Fault>;

/// Every case of a script, with the reference solution's values in place. Whatever goes wrong is the rubric's fault.
pub fn cases(script: &Script, context: Context) -> Cases {
    static KNOWN: Mutex<BTreeMap<String, Cases>> = Mutex::new(BTreeMap::new());
    let filled = || -> Result<Vec<FilledScript>, Fault> {
        let filled = script.all_cases().iter().map(|case| script.filled(case)).collect::<Result<Vec<_>, _>>();
        let mut filled = filled.map_err(|flaw| Fault(format!("the rubric's script is not valid: {flaw}")))?;
        filled.iter_mut().for_each(|case| case.start.today = case.start.today.or(context.rubric.date()));
        Ok(filled)
    };
    if !script.uses_reference() {
        return Ok(filled()?.into());
    }
    let key = format!("{} {script:?}", context.rubric.hash());
    // The lock is held while the solution plays, so that other threads wait for its values.
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(cases) = known.get(&key) {
        return cases.clone();
    }
    let cases = match consult(filled()?, Context { lang: Lang::En, ..context }) {
        Ok(cases) => Ok(cases.into()),
        Err(Trouble::Machinery(fault)) => return Err(fault),
        Err(Trouble::Solution(reason)) => {
            let check = context.rubric.checks.iter().find(|check| check.script.as_ref() == Some(script));
            let (file, id) = (context.rubric.reference.join(", "), check.map_or("", |check| &check.id));
            Err(Fault(format!("the rubric's reference solution ({file}) is no use for `{id}`: {reason}")))
        }
    };
    known.entry(key).or_insert(cases).clone()
}

enum Trouble {
    /// It would be the same on another try.
    Solution(String),
    Machinery(Fault),
}

impl From<Halt> for Trouble {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::OutOfBudget => Self::Solution("it needs more than `limits.submission_cpu_seconds`".into()),
            Halt::Fault(fault) => Self::Machinery(fault),
        }
    }
}

fn consult(mut cases: Vec<FilledScript>, context: Context) -> Result<Vec<FilledScript>, Trouble> {
    let mut stage = build(context)?;
    let dialogues: Vec<_> = cases.iter().filter(|case| !case.start.calls).map(without_its_values).collect();
    let habits = Habits::learn(&[&dialogues], &mut stage, context)?;
    for case in &mut cases {
        let trial = best_trial(&without_its_values(case), habits.player(context), &mut stage)?;
        let (given, mut typed) = (given(case), Vec::new());
        let blame = |reason| Trouble::Solution(format!("{given}, {reason}"));
        complaint(case, &trial).map_or(Ok(()), Err).map_err(blame)?;
        for (step, reply) in case.steps.iter_mut().zip(&trial.replies) {
            typed.extend(step.send.iter().flat_map(|line| numbers_in(line)));
            take_values(step, reply, &typed, context.rubric).map_err(blame)?;
        }
    }
    Ok(cases)
}

fn given(case: &FilledScript) -> String {
    let arguments: Vec<_> = case.steps.iter().flat_map(|step| step.arguments.clone()).collect();
    match &lines_of(case, usize::MAX)[..] {
        [] if case.start.calls => format!("given [{}]", Datum::listed(&arguments, Language::Python)),
        [] if !case.start.args.is_empty() => format!("given {:?}", case.start.args),
        lines => format!("given {lines:?}"),
    }
}

fn build(context: Context) -> Result<Stage, Trouble> {
    let solution = Submission::with_sources("reference", &context.rubric.reference_sources);
    let programs = solution.programs(&Language::ALL);
    let program = programs.first().ok_or_else(|| Trouble::Solution("it holds no program".into()))?;
    match context.runtimes.build(program).map_err(Trouble::Machinery)? {
        Build::Ready(program) => {
            Ok(Stage::new(program, context.rubric.limits.submission_cpu_seconds).with(&context.rubric.attachments))
        }
        Build::Broken(errors) => {
            let first = errors.first().map(|error| {
                let line = error.place.as_ref().map(|place| format!("line {}: ", place.line));
                format!("{}{}", line.unwrap_or_default(), error.message.lines().next().unwrap_or_default())
            });
            Err(Trouble::Solution(format!("it does not build: {}", first.unwrap_or_default())))
        }
    }
}

/// What the solution must meet like anybody else.
fn without_its_values(case: &FilledScript) -> FilledScript {
    let mut case = case.clone();
    for step in &mut case.steps {
        step.numbers.retain(|number| !number.is_from_reference());
        step.same_answer.clear();
    }
    case
}

fn complaint(case: &FilledScript, trial: &Trial) -> Option<String> {
    match (&trial.finding, &trial.play.end) {
        (Some((mismatch, _)), _) => {
            Some(format!("it does not meet the script. {} {}", mismatch.expected, mismatch.seen))
        }
        (None, None | Some(End::Exited)) => None,
        _ if case.steps.iter().any(ScriptStep::wants_an_ending) => None,
        (None, Some(end)) => Some(format!("it breaks. {}", crate::play::describe_end(end, Lang::En))),
    }
}

fn take_values(step: &mut ScriptStep, reply: &Reply, typed: &[Exact], rubric: &Rubric) -> Result<(), String> {
    for number in step.numbers.iter_mut().filter(|number| number.is_from_reference()) {
        let near = &number.near.0;
        let read = |screen: &str| Numbers::on(screen, near, &other_names(rubric, near), typed).meant();
        let values =
            Some(read(&reply.answer)).filter(|values| !values.is_empty()).unwrap_or_else(|| read(&reply.screen));
        number.equals = match &values[..] {
            [value] => value.normalized().to_plain_string(),
            [] => return Err(format!("it prints no number near {near:?}; use one of those words in it")),
            _ => return Err(format!("it prints several numbers near {near:?}; give `near` words that name only one")),
        };
    }
    if step.returns_as_reference() {
        let Some(Told::Returned(datum)) = &reply.told else { return Err("its function does not return".into()) };
        step.result = Some(datum.clone());
    }
    if !step.same_answer.is_empty() {
        let answers = &step.same_answer;
        let is_given = |text: &str, index: usize| {
            let others = answers.iter().enumerate().filter(|&(other, _)| other != index);
            let others: Vec<String> = others.flat_map(|(_, words)| words.iter().cloned()).collect();
            let (this, others) = Searchable::new(text, step.exact).sides(&answers[index], &others);
            this == Mention::Said && others <= Mention::Denied
        };
        let given = [&reply.news, &reply.answer]
            .iter()
            .find_map(|text| (0..answers.len()).find(|&index| is_given(text, index)));
        step.same_answer.swap(0, given.ok_or("it does not print exactly one of the answers in `same_answer`")?);
    }
    Ok(())
}
