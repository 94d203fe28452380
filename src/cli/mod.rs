//! Arguments, wiring and exit codes. Each command has its own module.

mod check;
mod ci;
mod completions;
mod decisions;
mod doctor;
pub mod exit;
mod export;
mod grade;
mod gradescope;
mod host;
mod init;
mod merge;
mod options;
mod play;
mod replay;
mod review;
mod rubric;
mod solve;
pub mod terminal;
mod token;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use exit::{Ending, Exit, Refusal};

/// An autograder for interactive console programs.
#[derive(Debug, Parser)]
#[command(name = "corrige", version)]
enum Command {
    /// Grade a class
    Grade(grade::Args),
    /// Check one submission, for its author
    Check(check::Args),
    /// Grade one pull request, in its checkout
    Ci(ci::Args),
    /// Mark in the browser what the grader left to a person
    Review(review::Args),
    /// Write marks for a gradebook
    Export(export::Args),
    /// Rerun a piece of evidence on the student's current source
    Replay(replay::Args),
    /// Join the shards of one class
    Merge(merge::Args),
    /// Write, inspect and test rubrics
    Rubric(rubric::Args),
    /// Add the workflow and corrige.yaml to an exam repository
    Init(init::Args),
    /// Build or run a Gradescope autograder
    Gradescope(gradescope::Args),
    /// Play the reference games
    Play(play::Args),
    /// Solve a Lights Out board
    Solve(solve::Args),
    /// Inspect this computer: Python, JDK, git and the sandbox
    Doctor(doctor::Args),
    /// Print shell completions
    Completions(completions::Args),
    /// Run a reference game under the grader
    #[command(hide = true)]
    Host(host::Args),
}

pub fn main() -> ExitCode {
    let ending = match Command::try_parse() {
        Ok(command) => run(command),
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => {
            terminal::record(help.print());
            Ok(Exit::Done)
        }
    };
    let exit = ending.and_then(|exit| terminal::finish().map(|()| exit)).unwrap_or_else(|Refusal(reason)| {
        terminal::tell(&format!("error: {}", reason.strip_prefix("error: ").unwrap_or(&reason)));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Ending {
    match command {
        Command::Grade(args) => grade::run(args),
        Command::Check(args) => check::run(args),
        Command::Ci(args) => ci::run(args),
        Command::Review(args) => review::run(args),
        Command::Export(args) => export::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Rubric(args) => rubric::run(args),
        Command::Init(args) => init::run(args),
        Command::Gradescope(args) => gradescope::run(args),
        Command::Play(args) => play::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions(args) => completions::run(args, Command::command()),
        Command::Host(args) => host::run(args),
    }
}
