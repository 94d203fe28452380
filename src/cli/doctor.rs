use std::path::PathBuf;
use std::process::{Command, Stdio};

use anstyle::{AnsiColor, Style};

use super::exit::{Ending, Exit};
use super::terminal;
use crate::model::{Language, Limits, Source, printable};
use crate::runtime::{Build, End, Event, Forecast, Options, Runtimes, is_version};
use crate::submission::{Candidate, Unit};
use crate::{rubric, sandbox};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The Python interpreter to inspect [default: python3 on PATH]
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
    /// The JDK to inspect [default: the one with javac on PATH]
    #[arg(long, value_name = "DIR")]
    java_home: Option<PathBuf>,
    /// Fail unless this computer has every runtime of this rubric, in the version that it names, and its packages
    #[arg(long)]
    rubric: Option<String>,
    /// Fail unless there is a sandbox
    #[arg(long)]
    require_sandbox: bool,
}

/// What was found, or what is wrong and its fix.
type Diagnosis = Result<String, String>;

/// Succeeds if programs in at least one language can be played, and so can any runtime that was named.
pub fn run(args: Args) -> Ending {
    let sandbox = sandbox::availability();
    let Args { python, java_home, rubric, require_sandbox } = args;
    let rubric = rubric.as_deref().map(rubric::current::load).transpose()?;
    let takes = |language| rubric.as_ref().is_some_and(|rubric| rubric.runtimes.contains(&language));
    let python_named = python.is_some() || takes(Language::Python);
    let java_named = java_home.is_some() || takes(Language::Java);
    let versions = rubric.as_ref().map(|rubric| rubric.versions.clone()).unwrap_or_default();
    let options = Options { python, java_home, sandbox: sandbox.is_ok(), limits: Limits::default() };
    let runtimes = rubric.iter().fold(Runtimes::new(options)?, Runtimes::for_rubric);
    let inspect = |language| runtime(&runtimes, language, versions.of(language));

    let python = show("Python", "to grade Python programs", inspect(Language::Python));
    let java = show("JDK", "to grade Java programs", inspect(Language::Java));
    show("git", "for forks, pull requests and `corrige ci`", git());
    let sandbox = sandbox.map(|level| level.to_string()).map_err(|why| why.to_string());
    let sandbox = show("Sandbox", "by `corrige grade`, unless given --no-sandbox", sandbox);
    let named_ones_work = (python || !python_named) && (java || !java_named) && (sandbox || !require_sandbox);
    Ok(if named_ones_work && (python || java) { Exit::Done } else { Exit::BadInput })
}

fn show(name: &str, needed: &str, finding: Diagnosis) -> bool {
    let (colour, state, detail) = match &finding {
        Ok(found) => (AnsiColor::Green, "ok", printable(found)),
        Err(problem) => (AnsiColor::Red, "problem", format!("{}\n{:18}Needed {needed}.", printable(problem), "")),
    };
    let style = Style::new().fg_color(Some(colour.into())).bold();
    terminal::print(&format!("{name:9}{style}{state:9}{style:#}{detail}\n"));
    finding.is_ok()
}

fn runtime(runtimes: &Runtimes, language: Language, wanted: Option<&str>) -> Diagnosis {
    let version = runtimes.version(language).map_err(|error| error.0)?;
    let found = format!("{version} in {}", runtimes.location(language).map_err(|error| error.0)?.display());
    let option = match language {
        Language::Python => "--python",
        Language::Java => "--java-home",
    };
    if let Some(wanted) = wanted.filter(|wanted| !is_version(&version, wanted)) {
        return Err(format!("{found} is not the rubric's version, {wanted}; install that, or name it with {option}"));
    }
    match play_sample(runtimes, language) {
        Ok(()) => Ok(found),
        Err(why) => Err(format!("{found} cannot play a program: {why}; try another with {option}")),
    }
}

/// A runtime can be present and still fail in the sandbox, so one small program is really played.
fn play_sample(runtimes: &Runtimes, language: Language) -> Result<(), Box<dyn std::error::Error>> {
    let (name, entry, text) = match language {
        Language::Python => ("sample.py", "sample.py", "import random\nrandom.random()"),
        Language::Java => {
            ("Sample.java", "Sample", "class Sample { public static void main(String[] a) { Math.random(); } }")
        }
    };
    let unit = Unit { name: name.into(), source: Source { path: name.into(), language, text: text.into() } };
    let candidate = Candidate { language, units: vec![unit], entry: entry.into(), repairs: Vec::new() };
    let Build::Ready(mut program) = runtimes.build(&candidate)? else { return Err("it does not compile".into()) };
    program.begin(&Forecast { draws: vec![0.5], lines: Vec::new() })?;
    loop {
        match program.advance(&mut String::new())? {
            Event::Draw(_) => {}
            Event::End(End::Exited) => return Ok(()),
            other => return Err(format!("it ends in {other:?}").into()),
        }
    }
}

fn git() -> Diagnosis {
    match Command::new("git").arg("--version").stdin(Stdio::null()).output() {
        Ok(answer) if answer.status.success() => Ok(String::from_utf8_lossy(&answer.stdout).trim().to_owned()),
        _ => Err("no working git on PATH; install it with the system's package manager".into()),
    }
}
