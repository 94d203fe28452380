//! Rules over the syntax tree.

use crate::model::{Lang, Match, Outcome, Source, SubmissionResult, Verdict};
use crate::rubric::{Check, Rubric, SourceRule};

/// `sources` are the files of one program, which may not compile.
pub fn judge(_rubric: &Rubric, _check: &Check, _rule: &SourceRule, _sources: &[Source], _lang: Lang) -> Outcome {
    Outcome::new(Verdict::Unsure, String::new())
}

/// Pairs of submissions that match each other or a sample, the closest first.
pub fn copies(_submissions: &[SubmissionResult], _samples: &[Source]) -> Vec<Match> {
    Vec::new()
}
