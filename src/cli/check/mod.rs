//! `corrige check`: one submission, for its author.

pub(super) mod desk;
mod discover;
mod reminders;
mod watch;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use desk::{Desk, command_line};
pub(super) use discover::{CONFIGURATION, configuration};

use super::exit::{Ending, Exit, Refusal};
use super::options::RunOptions;
use super::terminal;
use crate::grade::STACK_BYTES;
use crate::model::{Lang, Results, Status};
use crate::report::student::{Layout, checklist};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Your file, your folder, or anywhere in your fork [default: the current folder]
    path: Option<PathBuf>,
    /// `luces`, `camellos` or a YAML file [default: the repository's corrige.yaml, or else told from your files]
    #[arg(long)]
    rubric: Option<String>,
    /// `json` prints the document that `corrige grade` writes as results.json
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Check again each time a file is saved, and show the first thing to fix
    #[arg(long, short, conflicts_with = "format")]
    watch: bool,
    /// Show every marked line and every play, not only the first few
    #[arg(long, short)]
    all: bool,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: Args) -> Ending {
    with_deep_stack(|| {
        let mut desk = Desk::new(args.path.clone(), args.rubric.clone(), args.run.clone());
        if args.watch {
            return watch::run(&mut desk, |desk| Ok(check(desk, &args)?.0));
        }
        let (text, exit) = check(&mut desk, &args)?;
        terminal::print(&text);
        Ok(exit)
    })
}

/// Gives one submission the stack that it has in `corrige grade`, which the main thread may lack.
pub(super) fn with_deep_stack(work: impl FnOnce() -> Ending + Send) -> Ending {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The exit code for results that hold one submission.
pub(super) fn exit_for(results: &Results) -> Exit {
    match results.submissions.first() {
        Some(submission) if submission.status == Status::Error => Exit::GraderFailed,
        Some(submission) if results.lacks_required_work(submission) => Exit::Failing,
        _ => Exit::Done,
    }
}

fn check(desk: &mut Desk, args: &Args) -> Result<(String, Exit), Refusal> {
    let (grader, submission) = desk.open()?;
    let file = {
        let _notice = Working::show(grader.lang());
        grader.grade_one(&submission)?
    };
    let results = &file.results;
    if args.format == Format::Json {
        return Ok((serde_json::to_string_pretty(&file)? + "\n", exit_for(results)));
    }
    let mut reminders = reminders::for_now(&submission, grader.deadline(), jiff::Timestamp::now(), grader.lang());
    reminders.extend(results.notices.iter().cloned());
    let path = args.path.as_ref().map(|path| path.to_string_lossy().into_owned());
    let flags = desk.flags();
    let show_all = command_line(["check", "--all"].map(String::from).into_iter().chain(path).chain(flags));
    let layout = Layout {
        width: terminal::width(),
        all: args.all,
        first_only: args.watch,
        replay: Some(&|check, evidence| desk.replay_command(check, evidence)),
        show_all: Some(&show_all),
        reminders: &reminders,
    };
    Ok((checklist(results, &results.submissions[0], layout), exit_for(results)))
}

/// A line on the terminal for as long as the program is being played.
struct Working(usize);

impl Working {
    fn show(lang: Lang) -> Option<Self> {
        let text = say!(lang, "check-working");
        let length = text.chars().count();
        (std::io::stderr().is_terminal() && length < terminal::width()).then(|| {
            let _ = write!(std::io::stderr(), "{text}");
            Self(length)
        })
    }
}

impl Drop for Working {
    fn drop(&mut self) {
        let _ = write!(std::io::stderr(), "\r{}\r", " ".repeat(self.0));
    }
}
