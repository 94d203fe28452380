//! Grades the solution with one planted fault at a time, to show what the rubric lets through or charges twice.

use std::num::NonZeroUsize;

use crate::check::source::{Planted, plant};
use crate::cli::terminal;
use crate::grade::Grader;
use crate::model::{SubmissionResult, Verdict, printable};
use crate::runtime::SetupError;
use crate::submission::current::Submission;

/// What became of one fault.
#[derive(Clone, Copy, PartialEq)]
enum FaultResult {
    CostsOne,
    Uncaught,
    Referred,
    CostsSeveral,
}

const LISTED: [(FaultResult, &str); 3] = [
    (FaultResult::Uncaught, "No check catches these. They are harmless, or a rule is missing:"),
    (FaultResult::Referred, "These only send a check to a person:"),
    (FaultResult::CostsSeveral, "These cost more than one check:"),
];

pub fn report(grader: &Grader) -> Result<(), SetupError> {
    let planted = plant(&grader.rubric.reference_sources);
    terminal::print(&format!("\nPlanting {} faults in the solution, one at a time.\n", planted.len()));
    let submission = |(nth, fault): (usize, &Planted)| Submission::with_sources(&format!("{nth:06}"), &fault.sources);
    let class: Vec<Submission> = planted.iter().enumerate().map(submission).collect();
    let jobs = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let (results, _) = grader.grade_all(&class.iter().collect::<Vec<_>>(), jobs, &|_| {})?;
    let fates: Vec<(FaultResult, Vec<&str>)> = results.iter().map(|result| fate(grader, result)).collect();
    for (listed, heading) in LISTED {
        let faults = planted.iter().zip(&fates).filter(|(_, (fate, _))| *fate == listed);
        let lines: String = faults.map(|(fault, (_, checks))| line(fault, checks)).collect();
        if !lines.is_empty() {
            terminal::print(&format!("{heading}\n{}", printable(&lines)));
        }
    }
    let caught = fates.iter().filter(|(fate, _)| *fate == FaultResult::CostsOne).count();
    terminal::print(&format!("Caught by exactly one check: {caught} of {}.\n", planted.len()));
    Ok(())
}

/// With the checks that it costs, or else those that it leaves in doubt.
fn fate<'a>(grader: &Grader, result: &'a SubmissionResult) -> (FaultResult, Vec<&'a str>) {
    let with = |verdicts: &[Verdict]| -> Vec<&str> {
        let played = result.checks.iter().filter(|check| grader.rubric.plays(&check.id));
        played.filter(|check| verdicts.contains(&check.verdict)).map(|check| check.id.as_str()).collect()
    };
    let (lost, doubted) = (with(&[Verdict::Fail, Verdict::Partial, Verdict::Absent]), with(&[Verdict::Unsure]));
    match lost.len() {
        0 if doubted.is_empty() => (FaultResult::Uncaught, doubted),
        0 => (FaultResult::Referred, doubted),
        1 => (FaultResult::CostsOne, lost),
        _ => (FaultResult::CostsSeveral, lost),
    }
}

fn line(fault: &Planted, checks: &[&str]) -> String {
    let Planted { path, line, right, wrong, sources } = fault;
    let source = sources.iter().find(|source| source.path == *path);
    let code = source.and_then(|source| source.text.lines().nth(line - 1)).unwrap_or_default().trim();
    let checks = if checks.is_empty() { String::new() } else { format!("  [{}]", checks.join(", ")) };
    format!("  {path}:{line}  {wrong} for {right}:  {code}{checks}\n")
}
