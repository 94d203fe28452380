//! `corrige ci`: one pull request, judged by the rubric of the commit that it is to be merged into.

mod base;
mod event;
mod flags;
pub(super) mod reveal;

use std::io::Write;
use std::path::PathBuf;

pub(super) use base::Base;
use event::Event;
use jiff::Timestamp;

use super::check::desk::{command_line, flags as option_words};
use super::check::{CONFIGURATION, exit_for, with_deep_stack};
use super::exit::{Ending, Refusal, refuse};
use super::options::RunOptions;
use super::terminal;
use super::token::secret_token;
use crate::grade::{Grader, Settings};
use crate::model::ResultsFile;
use crate::report::student::{Layout, checklist, github};
use crate::rubric::Reveal;
use crate::rubric::current::Rubric;
use crate::submission::{self, git};
use crate::{report, rubric};

const LOG_WIDTH: usize = 100;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// `luces`, `camellos` or a YAML file, which is read from the base commit
    #[arg(long, default_value = CONFIGURATION)]
    rubric: String,
    /// The commit that the pull request is to be merged into, such as origin/main
    #[arg(long, value_name = "REV")]
    base: String,
    /// The student's commit [default: the event's, or else HEAD]
    #[arg(long, value_name = "REV")]
    head: Option<String>,
    /// Where to write results.json, junit.xml and summary.md
    #[arg(long, value_name = "DIR", default_value = "corrige-out")]
    out: PathBuf,
    /// Show less than the rubric's `ci` section allows
    #[arg(long)]
    reveal: Option<Reveal>,
    /// Reject later work, such as 2026-11-22T14:15:00+01:00 [default: the rubric's]
    #[arg(long, value_name = "TIME", value_parser = submission::parse_time)]
    deadline: Option<Timestamp>,
    /// GitHub's event payload, which tells when the pull request was opened [default: $GITHUB_EVENT_PATH]
    #[arg(long, value_name = "FILE")]
    event: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> Ending {
    // An error may quote a path that the student chose.
    with_deep_stack(|| judge(&args)).map_err(|Refusal(reason)| Refusal(github::inert(&reason)))
}

fn judge(args: &Args) -> Ending {
    let event = args.event.clone().or_else(|| from_environment("GITHUB_EVENT_PATH"));
    let event = event.map(|file| Event::read(&file)).transpose()?.unwrap_or_default();
    let base = Base::open(&args.base)?;
    let mut rubric = base.rubric(&args.rubric)?;
    // Naming a rubric in the workflow must not lift the limits that the repository sets.
    let configuration = base.configuration()?;
    let configured_deadline = configuration.as_ref().and_then(|it| it.deadline.as_deref());
    let written = rubric.deadline.as_deref().or(configured_deadline).map(submission::parse_time).transpose()?;
    let deadline = args.deadline.or(written);
    let is_over = deadline.is_some_and(|deadline| event.time().unwrap_or_else(Timestamp::now) > deadline);
    let policies = || configuration.iter().chain([&rubric]);
    let reveal = policies().map(|it| it.ci.revealed(is_over)).chain(args.reveal).min().unwrap_or_default();
    let rubric_files: Vec<String> = policies().flat_map(|it: &Rubric| base.tracked(&it.files)).collect();

    let hash = rubric.hash();
    reveal::leave_out_hidden_checks(&mut rubric, reveal);
    let grader = Grader::start(rubric, Settings { deadline, ..args.run.settings() })?;
    let lang = grader.lang();
    let known_head = event.head().filter(|sha| git::commit_id(&base.root, sha).is_ok());
    let head = args.head.as_deref().or(known_head).unwrap_or("HEAD");
    let (opening, request) = ((event.opened(), event.login()), grader.request(Vec::new()));
    let mut work = submission::current::pull_request(&base.root, &base.commit, head, opening, &request)?;
    if let Some(number) = event.number() {
        (work.id, work.student.pull_request) = (format!("pr-{number}"), Some(number));
    }
    let mut file = grader.grade_one(&work)?;
    let result = &mut file.results.submissions[0];
    let flags = flags::raise(&work, result, &rubric_files, &event, deadline, lang);
    result.notes.splice(..0, flags);
    let (mut results, mut basis) = (reveal::conceal(file.results, &grader.rubric, reveal), file.basis);
    results.rubric.hash = hash;

    let reminders: Vec<String> = reveal::notice(reveal, lang)
        .into_iter()
        .chain(results.notices.clone())
        .chain([say!(lang, "ci-not-the-mark")])
        .collect();
    basis.waiting.retain(|_, _| reveal == Reveal::Everything);
    let file = ResultsFile { results, basis };
    publish(args, &file, &reminders, work.place.as_ref().map_or(&[], |place| &place.changed))?;
    Ok(exit_for(&file.results))
}

/// Every output comes from `file`, which holds only what may be revealed.
fn publish(args: &Args, file: &ResultsFile, reminders: &[String], changed: &[String]) -> Result<(), Refusal> {
    let results = &file.results;
    let replay = |check: &str, evidence: usize| {
        let number = (evidence > 1).then(|| ["--evidence".into(), evidence.to_string()]).into_iter().flatten();
        let named = rubric::built_in(&args.rubric).map(|built_in| built_in.name);
        let options = RunOptions { python: None, java_home: None, no_sandbox: false, ..args.run.clone() };
        command_line(["replay".into(), check.into()].into_iter().chain(number).chain(option_words(named, &options)))
    };
    let layout = Layout { width: LOG_WIDTH, replay: Some(&replay), reminders, ..Layout::default() };
    let result = &results.submissions[0];
    terminal::print(&github::quoted_log(&checklist(results, result, layout), &secret_token()?));
    terminal::print(&github::annotations(results, result));

    let summary = github::summary(results, result, layout);
    if let Some(file) = from_environment("GITHUB_STEP_SUMMARY") {
        let opened = std::fs::OpenOptions::new().append(true).create(true).open(&file);
        if let Err(error) = opened.and_then(|mut file| file.write_all(summary.as_bytes())) {
            return refuse(format!("cannot write {}: {error}; check GITHUB_STEP_SUMMARY", file.display()));
        }
    }
    let json = serde_json::to_string_pretty(file)? + "\n";
    for (name, contents) in [("results.json", json), ("junit.xml", report::junit(results)?), ("summary.md", summary)] {
        let file = args.out.join(name);
        if file.ancestors().any(|path| path.is_symlink() && changed.iter().any(|it| path.ends_with(it))) {
            return refuse(format!("the pull request puts a link at {}; choose another --out", file.display()));
        }
        report::replace_file(&file, contents.as_bytes())?;
    }
    Ok(())
}

fn from_environment(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
