//! `corrige rubric test`: proves a rubric on programs whose verdicts are known.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};

use crate::cli::exit::{Ending, Exit, refuse};
use crate::cli::terminal;
use crate::grade::{Grader, Settings};
use crate::model::{CheckResult, Lang, Status, SubmissionResult, Verdict, printable};
use crate::rubric::current::Rubric;
use crate::rubric::{self, Sample};
use crate::submission::current::Submission;

const RIGHT: Style = AnsiColor::Green.on_default();
const WRONG: Style = AnsiColor::Red.on_default().bold();

#[derive(Debug, clap::Args)]
pub struct Args {
    /// luces, camellos or a YAML file
    rubric: String,
    /// Show every verdict and message, not only the unexpected ones
    #[arg(long, short)]
    verbose: bool,
    /// The language of the checks' messages
    #[arg(long, value_enum, default_value_t = Lang::En)]
    lang: Lang,
    /// The Python interpreter, instead of the one on PATH
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// The JDK, instead of the one on PATH
    #[arg(long, value_name = "DIR")]
    java_home: Option<PathBuf>,
    /// Run the programs without the sandbox
    #[arg(long)]
    no_sandbox: bool,
    /// For a rubric with a `game`, do not plant faults in the solution
    #[arg(long)]
    no_faults: bool,
}

pub fn run(args: Args) -> Ending {
    let Args { rubric: name, verbose, lang, python, java_home, no_sandbox, no_faults } = args;
    let settings = Settings { lang: Some(lang), python, java_home, no_sandbox, ..Settings::default() };
    let grader = Grader::start(rubric::current::load(&name)?, settings)?;
    let rubric = &grader.rubric;

    let mut run = SampleRun { verbose, ..SampleRun::default() };
    if let Some(result) = grader.grade_reference(&std::env::current_exe()?) {
        run.report("the reference game", &result, None);
    }
    let has_solution = rubric.reference_sources.first().is_some_and(|it| rubric.runtimes.contains(&it.language));
    if has_solution {
        let mut result = grader.mark(&Submission::with_sources("reference", &rubric.reference_sources))?.0;
        // Rules about style and names bind students; the solution need only behave.
        result.checks.retain(|check| rubric.plays(&check.id));
        run.report(&format!("{} (the reference solution)", rubric.reference.join(", ")), &result, None);
    }
    for sample in &rubric.samples {
        let result = grader.mark(&Submission::with_sources("sample", &sample.sources))?.0;
        run.report(&sample.path.join(", "), &result, Some(sample));
    }
    if run.programs == 0 {
        return refuse(format!(
            "{name} names no programs to test; add `samples`, each with a `path` and what to `expect`"
        ));
    }
    let exit = run.conclude(rubric);
    // Faults say nothing until the solution itself passes.
    if has_solution && rubric.uses_game() && !no_faults && matches!(exit, Exit::Done) {
        super::faults::report(&grader)?;
    }
    Ok(exit)
}

#[derive(Default)]
struct SampleRun {
    verbose: bool,
    programs: usize,
    surprising: usize,
    grader_failed: bool,
    /// The checks that some sample has lost.
    exercised: BTreeSet<String>,
}

impl SampleRun {
    fn report(&mut self, name: &str, result: &SubmissionResult, sample: Option<&Sample>) {
        let mut surprises = Vec::new();
        let mut details = Vec::new();
        for check in &result.checks {
            let (id, verdict, message) = (&check.id, check.verdict.name(), &check.message);
            match unmet(check, sample) {
                Some(expected) => {
                    surprises.push(format!("{id}: expected {}, got {verdict}. {message}", expected.name()))
                }
                None if self.verbose => details.push(format!("{id}: {verdict}. {message}")),
                None => {}
            }
            if sample.is_some() && matches!(check.verdict, Verdict::Fail | Verdict::Partial | Verdict::Absent) {
                self.exercised.insert(id.clone());
            }
        }
        if let Some(score) = sample.and_then(|sample| sample.score).filter(|&score| score != result.score) {
            surprises.push(format!("expected a score of {score}, got {}", result.score));
        }
        if result.status == Status::Error {
            self.grader_failed = true;
            surprises =
                result.notes.iter().map(|note| note.message.clone()).chain(["the grader failed".into()]).collect();
        }
        self.programs += 1;
        self.surprising += usize::from(!surprises.is_empty());
        let (style, word) = if surprises.is_empty() { (RIGHT, "ok") } else { (WRONG, "WRONG") };
        let score = sample.map(|_| format!("  {}/{}", result.score, result.max)).unwrap_or_default();
        let lines: String =
            surprises.iter().chain(&details).map(|line| format!("       {}\n", line.trim_end())).collect();
        terminal::print(&format!("{style}{word:<6}{style:#} {}{score}\n{}", printable(name), printable(&lines)));
    }

    fn conclude(self, rubric: &Rubric) -> Exit {
        let Self { programs, surprising, .. } = self;
        terminal::print(&format!("\nAs expected: {} of {programs}.\n", programs - surprising));
        let untried = rubric.checks.iter().map(|check| check.id.as_str()).filter(|id| !self.exercised.contains(*id));
        let untried: Vec<&str> = untried.collect();
        if !untried.is_empty() {
            terminal::print(&format!(
                "No sample fails these checks, so they are not proven: {}.\n",
                untried.join(", ")
            ));
        }
        match surprising {
            _ if self.grader_failed => Exit::GraderFailed,
            0 => Exit::Done,
            _ => Exit::Failing,
        }
    }
}

/// The verdict that the check should have had, if it has another.
fn unmet(check: &CheckResult, sample: Option<&Sample>) -> Option<Verdict> {
    let expected = sample.and_then(|sample| sample.expect.get(&check.id).copied());
    // The check that it waits for is judged in its own right.
    let follows_another = expected.is_none() && check.verdict == Verdict::Skipped;
    Some(expected.unwrap_or(Verdict::Pass)).filter(|&expected| expected != check.verdict && !follows_another)
}
