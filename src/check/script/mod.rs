//! Fixed dialogues, for any console program.

mod case;
mod dealer;
mod expect;
mod figures;
mod numbers;
mod reference;
mod talk;
mod words;

use case::{Trial, best_trial};

use super::current::Context;
use crate::model::{Lang, Outcome, Source, Verdict};
use crate::play::{Halt, Stage};
pub use crate::released::check::{judge_script as judge, prepare};
use crate::rubric::Script;
use crate::runtime::Fault;
use crate::submission::{Encoding, File, Submission, Text};

/// A reference solution that fails is a [`Halt::Fault`], and costs the student nothing.
pub(crate) fn outcome(script: &Script, stage: &mut Stage, context: &Context) -> Result<Outcome, Halt> {
    let cases = reference::cases(script, *context)?;
    let mut tally = Tally { cases: cases.len(), ..Tally::default() };
    for (index, case) in cases.iter().enumerate() {
        let trial = match best_trial(case, stage, *context) {
            Err(Halt::OutOfBudget) if index > 0 => break,
            trial => trial?,
        };
        let (hung, fails) = (trial.hung(), trial.fails());
        tally.record(trial);
        // A timeout is paid once. What hangs on the first case has failed; after that, the rest are left to a person.
        if hung {
            tally.lost = fails && index == 0;
            break;
        }
    }
    tally.lost |= script.all_or_nothing && tally.failed > 0;
    Ok(tally.outcome(script, context.lang))
}

/// Plays the reference solution through every script that takes values from it, so that a rubric that cannot
/// grade is refused before any submission is read.
pub(crate) fn play_reference(context: &Context) -> Result<(), Fault> {
    let scripts = context.rubric.checks.iter().filter_map(|check| check.script.as_ref());
    scripts.filter(|script| script.uses_reference()).try_for_each(|script| reference::cases(script, *context).map(drop))
}

/// A program that a rubric names, as if a student had handed it in.
pub fn submission_of(id: &str, sources: &[Source]) -> Submission {
    let file = |source: &Source| File {
        path: source.path.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect::<Vec<_>>().join("/"),
        text: Some(Text { content: source.text.clone(), encoding: Encoding::Utf8 }),
    };
    let mut files: Vec<File> = sources.iter().map(file).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Submission { id: id.to_owned(), files, ..Submission::default() }
}

#[derive(Default)]
struct Tally {
    cases: usize,
    passed: usize,
    failed: usize,
    /// The whole check is lost, whatever the other cases would give.
    lost: bool,
    shortest_failure: Option<Trial>,
    shortest_doubt: Option<Trial>,
}

impl Tally {
    fn record(&mut self, trial: Trial) {
        let length = |trial: &Trial| {
            let exchanges = trial.finding.as_ref().map_or(0, |&(_, exchanges)| exchanges);
            let typed = trial.play.exchanges.iter().take(exchanges).filter_map(|exchange| exchange.input.as_ref());
            (exchanges, typed.map(String::len).sum::<usize>())
        };
        if trial.finding.is_none() {
            self.passed += 1;
            return;
        }
        self.failed += usize::from(trial.fails());
        let shortest = if trial.fails() { &mut self.shortest_failure } else { &mut self.shortest_doubt };
        if shortest.as_ref().is_none_or(|shortest| length(&trial) < length(shortest)) {
            *shortest = Some(trial);
        }
    }

    fn outcome(self, script: &Script, lang: Lang) -> Outcome {
        let Self { cases, passed, failed, lost, .. } = self;
        let open = cases - passed - failed;
        let share = if script.all_or_nothing && passed < cases { 0.0 } else { passed as f64 / cases as f64 };
        let shown: Vec<&Trial> =
            self.shortest_failure.iter().chain(self.shortest_doubt.iter().filter(|_| !lost)).collect();
        let mut sentences = Vec::new();
        if passed == cases {
            sentences.push(say!(lang, "script-passes", cases = cases));
        } else if failed > 0 && cases > 1 && !(lost && open > 0) {
            sentences.push(say!(lang, "script-fails", failed = failed, cases = cases));
        }
        if let Some((mismatch, _)) = shown.first().and_then(|trial| trial.finding.as_ref()) {
            sentences.extend([mismatch.expected.clone(), mismatch.seen.clone()]);
        }
        let is_open = open > 0 && !lost;
        if is_open {
            sentences.push(say!(lang, "script-undecided", open = open));
        }
        let outcome = Outcome::earning(share, sentences.join(" ")).with(shown.into_iter().flat_map(Trial::evidence));
        if is_open { Outcome { verdict: Verdict::Unsure, ..outcome } } else { outcome }
    }
}
