//! `corrige replay`: a piece of evidence, played again on the student's current source.

mod locate;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::check::desk::{Desk, command_line, flags};
use super::check::{configuration, with_deep_stack};
use super::exit::{Ending, Exit, Refusal, refuse};
use super::options::RunOptions;
use super::terminal;
use crate::grade::{Grader, Settings};
use crate::model::{CheckResult, Evidence, Lang, Language, Results, Source, Status, Step, SubmissionResult, Verdict};
use crate::play::{BETWEEN_CALLS, Play, Stage, describe_end};
use crate::report;
use crate::report::student::{Rerun, Standing, replayed};
use crate::rubric;
use crate::rubric::current::Rubric;
use crate::runtime::{self, Build, Runtimes};
use crate::submission::Request;
use crate::submission::current::{Submission, work_at};

#[derive(Debug, clap::Args)]
#[command(override_usage = "corrige replay [OPTIONS] CHECK\n       corrige replay [OPTIONS] RESULTS ID CHECK")]
pub struct Args {
    /// A check's id, for your own work. Or the folder that `corrige grade` wrote, a submission's id and a check's id
    #[arg(required = true, num_args = 1..=3, value_name = "WHAT")]
    words: Vec<String>,
    /// Which piece of the check's evidence
    #[arg(long, value_name = "N", default_value = "1", value_parser = super::options::from_one)]
    evidence: NonZeroUsize,
    /// The student's file, folder or fork [default: the current folder; with RESULTS, one nearby that is named ID]
    #[arg(long, value_name = "PATH")]
    source: Option<PathBuf>,
    /// `luces`, `camellos` or a YAML file [default: corrige.yaml, or a built-in one]
    #[arg(long)]
    rubric: Option<String>,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> Ending {
    with_deep_stack(|| match &args.words[..] {
        [check] => own(&args, check),
        [results, id, check] => recorded(&args, Path::new(results), id, check),
        _ => refuse("give a check's id alone, or the results' folder, a submission's id and a check's id"),
    })
}

/// With no results to read, the evidence is what checking the work finds now.
fn own(args: &Args, id: &str) -> Ending {
    let mut desk = Desk::new(args.source.clone(), args.rubric.clone(), args.run.clone());
    let (grader, work) = desk.open()?;
    let results = grader.grade_one(&work)?.results;
    let (lang, result) = (results.language, &results.submissions[0]);
    let check = find_check(result, id)?;
    let evidence = pick(check, args.evidence)?;
    let play = play_again(grader.runtimes(), Some(&grader.rubric), &work, result, evidence)?;
    let rerun = Rerun {
        title: title(&results, id),
        preface: &[],
        recorded: check,
        evidence,
        sources: &result.sources,
        steps: &steps_of(play.as_ref()),
        ending: play.as_ref().and_then(|play| ending(play, lang)),
        standing: if evidence.is_some() { Standing::Repeats } else { Standing::Rejudged(check) },
        next: next(check, args.evidence).map(|number| desk.replay_command(id, number)),
    };
    terminal::print(&replayed(lang, &rerun, terminal::width()));
    Ok(if result.status == Status::Error { Exit::GraderFailed } else { Exit::Done })
}

fn recorded(args: &Args, folder: &Path, student: &str, id: &str) -> Ending {
    let results = report::read_file(folder)?.results;
    let Some(then) = results.submissions.iter().find(|submission| submission.id == student) else {
        return refuse(unknown("submission", student, results.submissions.iter().map(|submission| &*submission.id)));
    };
    let check = find_check(then, id)?;
    let evidence = pick(check, args.evidence)?;
    let lang = args.run.lang.unwrap_or(results.language);
    let place = args.source.clone().or_else(|| locate::current_source(folder, &results, then));
    let rubric = rubric_of(args, &results, folder)?;
    let mut preface = vec![match &place {
        Some(place) => say!(lang, "replay-current-source", path = place.display().to_string()),
        None => say!(lang, "replay-stored-source"),
    }];
    let is_other = rubric.as_ref().is_some_and(|rubric| rubric.hash() != results.rubric.hash);
    preface.extend(is_other.then(|| say!(lang, "replay-other-rubric")));

    let limits = rubric.as_ref().map(|rubric| rubric.limits).unwrap_or_default();
    let settings = Settings { lang: Some(lang), deadline: results.deadline, ..args.run.settings() };
    let grader = rubric.map(|rubric| Grader::start(rubric, settings)).transpose()?;
    let request = grader.as_ref().map_or(Request { lang, ..Request::default() }, |grader| grader.request(Vec::new()));
    let work = match &place {
        Some(place) => work_at(place, true, &request)?,
        None => locate::stored(then, &request)?,
    };
    // Stored files have lost their place, their times and their encoding: only what is played can be judged again.
    let can_judge = place.is_some() || matches!(evidence, Some(Evidence::Play { .. }));
    let now = grader.as_ref().filter(|_| can_judge).map(|grader| grader.mark(&work)).transpose()?.map(|(now, _)| now);
    let bare;
    let runtimes = match &grader {
        Some(grader) => grader.runtimes(),
        None => {
            let RunOptions { python, java_home, no_sandbox, .. } = args.run.clone();
            bare = Runtimes::new(runtime::Options { python, java_home, sandbox: !no_sandbox, limits })?;
            &bare
        }
    };
    let play =
        play_again(runtimes, grader.as_ref().map(|it| &it.rubric), &work, now.as_ref().unwrap_or(then), evidence)?;

    let is_same = match (evidence, &play) {
        (Some(Evidence::Play { steps, .. }), Some(play)) => play.repeats(steps),
        (Some(Evidence::Play { .. }), None) => false,
        _ => place.is_none() || is_unchanged(&work, &then.sources),
    };
    let standing = match now.as_ref().and_then(|now| now.check(id)) {
        Some(now) if now.verdict != check.verdict || !is_same || evidence.is_none() => Standing::Rejudged(now),
        None if evidence.is_none() && is_same => Standing::Rejudged(check),
        None if !is_same => Standing::Changed,
        _ => Standing::Repeats,
    };
    let again = |number: usize| {
        let source = args.source.iter().flat_map(|path| ["--source".into(), path.to_string_lossy().into_owned()]);
        let options = ["replay".into(), "--evidence".into(), number.to_string()].into_iter().chain(source);
        let separator = args.words.iter().any(|word| word.starts_with('-')).then(|| "--".to_owned());
        command_line(options.chain(flags(args.rubric.as_deref(), &args.run)).chain(separator).chain(args.words.clone()))
    };
    let rerun = Rerun {
        title: &format!("{student} · {}", title(&results, id)),
        preface: &preface,
        recorded: check,
        evidence,
        sources: &then.sources,
        steps: &steps_of(play.as_ref()),
        ending: play.as_ref().and_then(|play| ending(play, lang)),
        standing,
        next: next(check, args.evidence).map(again),
    };
    terminal::print(&replayed(lang, &rerun, terminal::width()));
    Ok(if now.is_some_and(|now| now.status == Status::Error) { Exit::GraderFailed } else { Exit::Done })
}

/// Never one found through `--source`: a student's fork does not choose how it is judged. Unless it is named, only
/// the very rubric that graded will do.
fn rubric_of(args: &Args, results: &Results, folder: &Path) -> Result<Option<Rubric>, Refusal> {
    if let Some(name) = &args.rubric {
        return Ok(Some(rubric::current::load(name)?));
    }
    let configured = [Path::new("."), folder].into_iter().filter_map(configuration);
    let names = rubric::built_in(&results.rubric.id).map(|built_in| built_in.name.to_owned()).into_iter();
    let names = names.chain(configured.map(|file| file.to_string_lossy().into_owned()));
    Ok(names.filter_map(|name| rubric::current::load(&name).ok()).find(|rubric| rubric.hash() == results.rubric.hash))
}

/// None if the evidence is no play, or there is nothing that builds.
fn play_again(
    runtimes: &Runtimes,
    rubric: Option<&Rubric>,
    work: &Submission,
    graded: &SubmissionResult,
    evidence: Option<&Evidence>,
) -> Result<Option<Play>, Refusal> {
    let Some(Evidence::Play { steps, .. }) = evidence else { return Ok(None) };
    let programs = work.programs(&Language::ALL);
    let entry = graded.sources.first().map_or("", |source| &source.path);
    let same = programs.iter().find(|program| Path::new(entry).ends_with(&program.units[0].source.path));
    let Some(program) = same.or(programs.first()) else { return Ok(None) };
    let (limits, attachments) = rubric.map(|it| (it.limits, &it.attachments[..])).unwrap_or_default();
    match runtimes.build_as(program, &work.folder_of(program), false)? {
        Build::Ready(program) => {
            Ok(Some(Stage::new(program, limits.submission_cpu_seconds).with(attachments).replay(steps)?))
        }
        Build::Broken(_) => Ok(None),
    }
}

fn is_unchanged(work: &Submission, sources: &[Source]) -> bool {
    let programs = work.programs(&Language::ALL);
    let units = || programs.iter().flat_map(|program| &program.units);
    sources.iter().all(|source| units().any(|unit| unit.source.text == source.text))
}

fn steps_of(play: Option<&Play>) -> Vec<Step> {
    play.map(|play| play.steps(play.exchanges.len())).unwrap_or_default()
}

fn ending(play: &Play, lang: Lang) -> Option<String> {
    match &play.end {
        Some(end) => Some(describe_end(end, lang)),
        None => (play.waiting() != Some(BETWEEN_CALLS)).then(|| say!(lang, "replay-waiting")),
    }
}

fn title<'a>(results: &'a Results, id: &'a str) -> &'a str {
    results.rubric.checks.iter().find(|info| info.id == id).map_or(id, |info| &info.title)
}

fn find_check<'a>(result: &'a SubmissionResult, id: &str) -> Result<&'a CheckResult, Refusal> {
    result.check(id).ok_or_else(|| Refusal(unknown("check", id, result.checks.iter().map(|check| &*check.id))))
}

/// None for a check that has nothing to show.
fn pick(check: &CheckResult, number: NonZeroUsize) -> Result<Option<&Evidence>, Refusal> {
    match check.evidence.len() {
        _ if check.verdict == Verdict::Pass && !check.overridden => Ok(None),
        0 => Ok(None),
        count if count < number.get() => {
            refuse(format!("`{}` has no evidence {number}; the last is {count}", check.id))
        }
        _ => Ok(check.evidence.get(number.get() - 1)),
    }
}

/// The number of the next play.
fn next(check: &CheckResult, shown: NonZeroUsize) -> Option<usize> {
    let mut later = (1..).zip(&check.evidence).skip(shown.get());
    later.find(|(_, evidence)| matches!(evidence, Evidence::Play { .. })).map(|(number, _)| number)
}

fn unknown<'a>(kind: &str, asked: &str, known: impl Iterator<Item = &'a str>) -> String {
    const SHOWN: usize = 20;
    let mut known: Vec<&str> = known.collect();
    known.sort_by_cached_key(|name| strsim::levenshtein(name, asked));
    let more = if known.len() > SHOWN { ", ..." } else { "" };
    format!("there is no {kind} `{asked}`; choose from {}{more}", known[..known.len().min(SHOWN)].join(", "))
}
