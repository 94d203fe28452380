//! One submission, inside Gradescope's container.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use crate::cli::check::with_deep_stack;
use crate::cli::ci::reveal;
use crate::cli::exit::{Ending, Exit, Refusal};
use crate::cli::options::RunOptions;
use crate::cli::terminal;
use crate::grade::{Grader, Settings};
use crate::model::{Lang, Status};
use crate::report::student::gradescope::{Later, document, not_graded};
use crate::report::student::{Layout, checklist};
use crate::rubric::current::Rubric;
use crate::rubric::{self, Reveal};
use crate::{report, sandbox, submission};

/// The log is read in a browser.
const LOG_COLUMNS: usize = 100;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// `luces`, `camellos` or a YAML file
    rubric: String,
    /// The folder that holds submission/, results/ and submission_metadata.json
    #[arg(long, value_name = "DIR", default_value = "/autograder")]
    root: PathBuf,
    /// Where there is no sandbox, rely on the container instead of refusing to grade
    #[arg(long)]
    sandbox_if_available: bool,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Default, Deserialize)]
struct Metadata {
    created_at: Option<Timestamp>,
}

/// Whatever goes wrong, the student gets a message.
pub fn run(args: Args) -> Ending {
    with_deep_stack(|| {
        let rubric = rubric::current::load(&args.rubric).map_err(Refusal::from);
        let lang: Lang = args.run.lang.or(rubric.as_ref().ok().map(|rubric| rubric.language)).unwrap_or_default();
        let (results, ending) = match rubric.and_then(|rubric| grade(&args, rubric)) {
            Ok((results, exit)) => (results, Ok(exit)),
            Err(refusal) => (not_graded(lang, &say!(lang, "ci-gradescope-failed", reason = &*refusal.0)), Err(refusal)),
        };
        report::replace_file(&args.root.join("results/results.json"), format!("{results:#}\n").as_bytes())?;
        ending
    })
}

fn grade(args: &Args, rubric: Rubric) -> Result<(Value, Exit), Refusal> {
    let lacking = sandbox::availability().err().filter(|_| args.sandbox_if_available);
    if let Some(why) = &lacking {
        terminal::print(&format!("No sandbox ({why}). The program runs with the container's own rights.\n\n"));
    }
    let no_sandbox = args.run.no_sandbox || lacking.is_some();
    let grader = Grader::start(rubric, Settings { no_sandbox, ..args.run.settings() })?;
    let uploaded = metadata(&args.root.join("submission_metadata.json"))?.created_at;
    let mut work = submission::current::own_work(&args.root.join("submission"), &grader.request(Vec::new()))?;
    work.times.server = uploaded;
    let whole = grader.grade_one(&work)?.results;
    // Gradescope shows this to instructors alone.
    terminal::print(&checklist(&whole, &whole.submissions[0], Layout { width: LOG_COLUMNS, ..Layout::default() }));

    let policy = grader.rubric.ci;
    let shown =
        policy.revealed(uploaded.zip(grader.deadline()).is_some_and(|(uploaded, deadline)| uploaded > deadline));
    let later = if policy.revealed(true) == Reveal::Everything { Later::AfterDueDate } else { Later::AfterPublished };
    let open = reveal::conceal(whole.clone(), &grader.rubric, shown);
    let mut results = document(&whole, &open, later, reveal::notice(shown, grader.lang()).as_slice());
    results["extra_data"]["sandbox"] = (!no_sandbox).into();
    Ok((results, if whole.submissions[0].status == Status::Error { Exit::GraderFailed } else { Exit::Done }))
}

/// A trial on one's own computer may have none.
fn metadata(file: &Path) -> Result<Metadata, Refusal> {
    let fail = |cause: &dyn std::fmt::Display| Refusal(format!("cannot read {}: {cause}", file.display()));
    match std::fs::read(file) {
        Ok(bytes) => serde_json::from_slice(&bytes).map_err(|cause| fail(&cause)),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Metadata::default()),
        Err(error) => Err(fail(&error)),
    }
}
