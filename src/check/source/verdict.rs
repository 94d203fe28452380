//! Judges a source rule.

use std::cell::RefCell;
use std::rc::Rc;

use super::remark::undecided;
use super::syntax::File;
use super::{rules, style};
use crate::model::{Lang, Language, Match, Outcome, Source, SubmissionResult, Verdict};
use crate::rubric::SourceRule;
use crate::rubric::current::{Check, Rubric};

/// `sources` are the files of one program, which may not compile.
pub(crate) fn outcome(rubric: &Rubric, check: &Check, rule: &SourceRule, sources: &[Source], lang: Lang) -> Outcome {
    if sources.is_empty() {
        return Outcome::new(Verdict::Absent, say!(lang, "source-no-code"));
    }
    let Some(files) = parsed(sources) else {
        return undecided(say!(lang, "source-too-complex"));
    };
    let counts = check.required || !check.points.is_zero() || !check.bonus.is_zero();
    match &rule.style {
        Some(style) => style::judge(rubric, style, counts, &files, lang),
        None => rules::judge(rule, counts, &files, lang),
    }
}

/// Finds the first mistake in a rule for programs in `languages`.
pub fn validate(rule: &SourceRule, languages: &[Language]) -> Result<(), String> {
    rule.validate(languages)
}

/// Pairs of submissions that match each other or a sample, the closest first.
pub fn copies(submissions: &[SubmissionResult], samples: &[Source]) -> Vec<Match> {
    super::copies::find(submissions, samples)
}

/// A thread judges one program's checks in a row, so remembering the last program parses each once.
pub(super) fn parsed(sources: &[Source]) -> Option<Rc<[File]>> {
    type Parsed = (Vec<Source>, Option<Rc<[File]>>);
    thread_local! {
        static LAST: RefCell<Parsed> = const { RefCell::new((Vec::new(), None)) };
    }
    LAST.with_borrow_mut(|(last, files)| {
        if last != sources {
            *files = File::parse_all(sources).map(Rc::from);
            *last = sources.to_vec();
        }
        files.clone()
    })
}
