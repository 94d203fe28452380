//! The class at a glance: figures, the distribution, pass rates and the commonest faults.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;

use super::{VERDICTS, Words, anchor, check_anchor, check_title};
use crate::model::{CheckInfo, CheckResult, Points, Results, Status, SubmissionResult, Verdict};
use crate::report::mark;
use crate::report::text::shorten;

const BINS: usize = 10;
const MOST_FAULTS: usize = 6;
const EXAMPLES: usize = 3;

#[derive(Template)]
#[template(path = "summary.html")]
pub struct Summary<'a> {
    t: Words,
    /// Each with its label.
    figures: Vec<(String, String)>,
    bins: Vec<Bin>,
    rates: Vec<Rate<'a>>,
    faults: Vec<Fault<'a>>,
}

#[derive(Clone, Default)]
struct Bin {
    from: String,
    to: String,
    settled: usize,
    pending: usize,
    /// A percentage of the tallest.
    height: usize,
}

struct Rate<'a> {
    title: &'a str,
    percent: usize,
    counts: Vec<(Verdict, usize)>,
}

struct Fault<'a> {
    title: &'a str,
    message: String,
    /// The messages differ, and this is one of them.
    varies: bool,
    count: usize,
    /// Ids with their anchors.
    examples: Vec<(&'a str, String)>,
}

impl<'a> Summary<'a> {
    pub fn new(results: &'a Results, checks: &'a [CheckInfo]) -> Self {
        let t = Words(results.language);
        Self {
            t,
            figures: figures(results),
            bins: bins(results),
            rates: rates(results, checks),
            faults: faults(results, checks),
        }
    }
}

fn figures(results: &Results) -> Vec<(String, String)> {
    let t = Words(results.language);
    let mut settled: Vec<&SubmissionResult> =
        results.submissions.iter().filter(|s| s.status == Status::Graded && !s.is_pending()).collect();
    settled.sort_by_key(|submission| submission.score);
    let mut figures = vec![("report-submissions", results.submissions.len().to_string())];
    if !settled.is_empty() {
        let mean = |of: &[&SubmissionResult]| {
            let total: Points = of.iter().map(|submission| submission.score).sum();
            t.number((10.0 * total.value() / of.len() as f64).round() / 10.0)
        };
        figures.push(("report-mean", mean(&settled)));
        figures.push(("report-median", mean(&settled[(settled.len() - 1) / 2..=settled.len() / 2])));
        if let Some((scale, pass)) = results.rubric.scale.and_then(|scale| Some((scale, scale.pass_mark?))) {
            let passing = settled.iter().filter(|s| scale.mark(s.score, s.max) >= pass).count();
            figures.push(("report-passing", format!("{passing} / {}", settled.len())));
        }
    }
    let count = |wanted: &[&str]| results.submissions.iter().filter(|s| wanted.contains(&mark::standing(s))).count();
    figures.push(("report-pending", count(&["pending", "error"]).to_string()));
    figures.push(("report-rejected", count(&["rejected"]).to_string()));
    figures.into_iter().map(|(label, value)| (t.say(label), value)).collect()
}

fn bins(results: &Results) -> Vec<Bin> {
    let top = results.submissions.iter().map(|submission| submission.max).max().unwrap_or_default();
    let edge = |index: usize| top.times(index as f64 / BINS as f64);
    let mut bins = vec![Bin::default(); BINS];
    for submission in results.submissions.iter().filter(|submission| submission.status == Status::Graded) {
        let bin = &mut bins[(1..BINS).filter(|&index| submission.score >= edge(index)).count()];
        *(if submission.is_pending() { &mut bin.pending } else { &mut bin.settled }) += 1;
    }
    let tallest = bins.iter().map(|bin| bin.settled + bin.pending).max().unwrap_or(0).max(1);
    let t = Words(results.language);
    for (index, bin) in bins.iter_mut().enumerate() {
        (bin.from, bin.to) = (t.number(edge(index)), t.number(edge(index + 1)));
        bin.height = (100 * (bin.settled + bin.pending)).div_ceil(tallest);
    }
    bins
}

fn rates<'a>(results: &'a Results, checks: &'a [CheckInfo]) -> Vec<Rate<'a>> {
    let rate = |info: &'a CheckInfo| {
        let verdicts: Vec<Verdict> =
            results.submissions.iter().filter_map(|submission| Some(submission.check(&info.id)?.verdict)).collect();
        let count = |verdict| verdicts.iter().filter(|&&found| found == verdict).count();
        Rate {
            title: check_title(checks, &info.id),
            // Rounding down keeps 100 % for a check that everybody passes.
            percent: 100 * count(Verdict::Pass) / verdicts.len().max(1),
            counts: VERDICTS.map(|verdict| (verdict, count(verdict))).into_iter().filter(|&(_, n)| n > 0).collect(),
        }
    };
    checks.iter().map(rate).collect()
}

/// The checks that most submissions get wrong, each with its commonest message.
fn faults<'a>(results: &'a Results, checks: &'a [CheckInfo]) -> Vec<Fault<'a>> {
    let fault = |info: &'a CheckInfo| {
        let is_fault =
            |check: &&CheckResult| matches!(check.verdict, Verdict::Fail | Verdict::Partial) && !check.overridden;
        let case =
            |s: &'a SubmissionResult| Some((s.id.as_str(), s.check(&info.id).filter(is_fault)?.message.as_str()));
        let cases: Vec<(&str, &str)> = results.submissions.iter().filter_map(case).collect();
        // Messages that differ only in their numbers tell of the same mistake.
        let mut wordings: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (_, message) in &cases {
            wordings.entry(message.chars().filter(|c| c.is_alphabetic()).collect()).or_default().push(message);
        }
        let commonest = wordings.values().min_by_key(|alike| (Reverse(alike.len()), alike[0].len()))?[0];
        Some(Fault {
            title: check_title(checks, &info.id),
            message: shorten(commonest, 220),
            varies: cases.iter().any(|case| case.1 != commonest),
            count: cases.len(),
            examples: cases
                .iter()
                .take(EXAMPLES)
                .map(|&(id, _)| (id, check_anchor(&anchor(id), checks, &info.id)))
                .collect(),
        })
    };
    let mut faults: Vec<Fault> = checks.iter().filter(|info| !info.suggestion).filter_map(fault).collect();
    faults.sort_by_key(|fault| Reverse(fault.count));
    faults.truncate(MOST_FAULTS);
    faults
}
