//! One piece of evidence, played again.

use super::evidence::{self, Detail};
use super::fixes::MarkedLine;
use super::page::{ACTION, BAD, BOLD, CAUTION, GOOD, PLAIN, Page, QUIET};
use crate::model::{CheckResult, Evidence, Lang, Source, Step, Verdict};

/// What running the evidence again gave.
pub struct Rerun<'a> {
    pub title: &'a str,
    /// Which source was run, and anything else to know before reading.
    pub preface: &'a [String],
    /// The check as it was recorded, and the piece of its evidence that was asked for.
    pub recorded: &'a CheckResult,
    pub evidence: Option<&'a Evidence>,
    /// The files that the evidence's lines refer to.
    pub sources: &'a [Source],
    /// The dialogue now, and how it ended.
    pub steps: &'a [Step],
    pub ending: Option<String>,
    pub standing: Standing<'a>,
    /// The command for the next piece of evidence.
    pub next: Option<String>,
}

pub enum Standing<'a> {
    /// The same thing happens.
    Repeats,
    /// The check was judged again, with another result or another dialogue.
    Rejudged(&'a CheckResult),
    /// The dialogue changed, and there is no rubric to judge it by.
    Changed,
}

pub fn replayed(lang: Lang, rerun: &Rerun, width: usize) -> String {
    let mut page = Page::new(width);
    page.paragraph(BOLD, rerun.title);
    rerun.preface.iter().for_each(|line| page.paragraph(QUIET, line));
    page.gap();
    if !rerun.steps.is_empty() {
        page.paragraph(QUIET, &say!(lang, "replay-legend"));
        evidence::dialogue(&mut page, lang, rerun.steps, Detail::Whole);
    }
    rerun.ending.iter().for_each(|ending| page.item((QUIET, "└"), PLAIN, ending));
    page.gap();
    let is_past = !matches!(rerun.standing, Standing::Repeats);
    if is_past && rerun.evidence.is_some() {
        page.paragraph(QUIET, &say!(lang, "replay-when-graded"));
    }
    match rerun.evidence {
        Some(Evidence::Play { expected, seen, picture, .. }) => {
            evidence::comparison(&mut page, lang, expected, seen, picture.as_ref());
        }
        Some(Evidence::Source { file, line, message }) => {
            evidence::source_line(&mut page, lang, rerun.sources, MarkedLine { file, line: *line, message }, &[]);
        }
        None => {}
    }
    page.gap();
    let (style, verdict, check) = match rerun.standing {
        Standing::Changed => (CAUTION, say!(lang, "replay-changed"), None),
        Standing::Repeats if rerun.recorded.verdict == Verdict::Unsure => {
            (CAUTION, say!(lang, "replay-undecided"), Some(rerun.recorded))
        }
        Standing::Repeats => (BAD, say!(lang, "replay-still-happens"), Some(rerun.recorded)),
        Standing::Rejudged(now) => match now.verdict {
            Verdict::Pass if rerun.evidence.is_some() => (GOOD, say!(lang, "replay-fixed"), Some(now)),
            Verdict::Pass => (GOOD, say!(lang, "replay-passes"), Some(now)),
            Verdict::Unsure => (CAUTION, say!(lang, "replay-undecided"), Some(now)),
            Verdict::Skipped => (BAD, say!(lang, "replay-untested"), Some(now)),
            _ => (BAD, say!(lang, "replay-still-fails"), Some(now)),
        },
    };
    page.paragraph(style, &verdict);
    if let Some(check) = check {
        page.paragraph(PLAIN, &check.message);
        check.advice.iter().for_each(|advice| page.item((ACTION, "→"), PLAIN, advice));
    }
    rerun.next.iter().for_each(|command| page.command(&say!(lang, "replay-next"), command));
    page.finish()
}
