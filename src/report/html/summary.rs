//! The class at a glance: figures, the distribution, pass rates and the commonest faults.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;

use super::alike::wording;
use super::anchors::{anchor, check_anchor, check_title};
use super::catalogue::Catalogue;
use super::queue::Queue;
use super::view::View;
use crate::model::{CheckInfo, CheckResult, Points, Results, Status, SubmissionResult, Verdict};
use crate::report::mark;
use crate::report::text::{VERDICTS, shorten};

/// The numbers of bars to try, for one that makes each a round step wide.
const BARS: [usize; 7] = [10, 12, 11, 9, 8, 7, 6];
const ROUND_STEP: f64 = 0.25;
const MOST_FAULTS: usize = 6;
const EXAMPLES: usize = 3;
/// About three lines of a card.
const WIDEST_MESSAGE: usize = 220;

#[derive(Template)]
#[template(path = "summary.html")]
pub struct Summary<'a> {
    t: Catalogue,
    /// Each with its label.
    figures: Vec<(String, String)>,
    /// What there is to review, by kind.
    todo: Vec<(&'static str, usize)>,
    is_in_marks: bool,
    bins: Vec<Bin>,
    /// The pass mark, and its place across the bars as a percentage.
    pass_line: Option<(String, f64)>,
    rates: Vec<Rate<'a>>,
    faults: Vec<CommonFault<'a>>,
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

struct CommonFault<'a> {
    title: &'a str,
    message: String,
    /// The messages differ, and this is one of them.
    varies: bool,
    count: usize,
    /// By the whole class.
    lost: Points,
    /// Ids with their anchors.
    examples: Vec<(&'a str, String)>,
}

impl<'a> Summary<'a> {
    pub fn new(view: &'a View, queue: &Queue) -> Self {
        let (t, results, checks) = (view.t, view.results, &*view.checks);
        let pass_line = results.rubric.scale.and_then(|scale| {
            let pass = scale.pass_mark?;
            Some((t.number(scale.format(pass)), 100.0 * (pass - scale.min) / (scale.max - scale.min)))
        });
        Self {
            t,
            todo: queue.counts(),
            is_in_marks: results.rubric.scale.is_some(),
            pass_line,
            figures: figures(results),
            bins: bins(results),
            rates: rates(results, checks),
            faults: faults(results, checks),
        }
    }
}

fn figures(results: &Results) -> Vec<(String, String)> {
    let t = Catalogue(results.language);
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
    }
    if let Some((scale, pass)) = results.rubric.scale.and_then(|scale| Some((scale, scale.pass_mark?))) {
        let marks = results.submissions.iter().filter_map(|it| Some(scale.mark(mark::points(it)?, it.max)));
        let passing = marks.clone().filter(|&mark| mark >= pass).count();
        figures.push(("report-passing", format!("{passing} / {}", marks.count())));
    }
    let count = |wanted: &[&str]| results.submissions.iter().filter(|s| wanted.contains(&mark::standing(s))).count();
    figures.push(("report-pending", count(&["pending", "error"]).to_string()));
    figures.push(("report-rejected", count(&["rejected"]).to_string()));
    figures.into_iter().map(|(label, value)| (t.say(label), value)).collect()
}

/// In marks, where the rubric has a scale.
fn bins(results: &Results) -> Vec<Bin> {
    let most = results.submissions.iter().map(|submission| submission.max).max().unwrap_or_default();
    let scale = results.rubric.scale;
    let (low, high) = scale.map_or((0.0, most.value()), |scale| (scale.min, scale.max));
    let count =
        BARS.into_iter().find(|&bars| ((high - low) / bars as f64 / ROUND_STEP).fract() == 0.0).unwrap_or(BARS[0]);
    let edge = |index: usize| Points::new(low + (high - low) * index as f64 / count as f64);
    let mut bins = vec![Bin::default(); count];
    for submission in results.submissions.iter().filter(|it| it.status != Status::Error && !it.awaits_reading()) {
        let points = mark::points(submission).unwrap_or(submission.score);
        let value = scale.map_or(points, |scale| Points::new(scale.mark(points, submission.max)));
        let bin = &mut bins[(1..count).filter(|&index| value >= edge(index)).count()];
        *(if submission.is_pending() { &mut bin.pending } else { &mut bin.settled }) += 1;
    }
    let tallest = bins.iter().map(|bin| bin.settled + bin.pending).max().unwrap_or(0).max(1);
    let t = Catalogue(results.language);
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

/// The checks on which the class loses most points, each with its commonest message.
fn faults<'a>(results: &'a Results, checks: &'a [CheckInfo]) -> Vec<CommonFault<'a>> {
    let fault = |info: &'a CheckInfo| {
        let is_fault =
            |check: &&CheckResult| matches!(check.verdict, Verdict::Fail | Verdict::Partial) && !check.overridden;
        let case =
            |s: &'a SubmissionResult| Some((s.id.as_str(), s.check(&info.id).filter(is_fault)?.message.as_str()));
        let cases: Vec<(&str, &str)> = results.submissions.iter().filter_map(case).collect();
        let lost =
            |s: &SubmissionResult| s.check(&info.id).filter(is_fault).map(|it| it.max - it.points + s.deducted(&it.id));
        let mut wordings: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (_, message) in &cases {
            wordings.entry(wording(message)).or_default().push(message);
        }
        let commonest = wordings.values().min_by_key(|alike| (Reverse(alike.len()), alike[0].len()))?[0];
        Some(CommonFault {
            title: check_title(checks, &info.id),
            message: shorten(commonest, WIDEST_MESSAGE),
            varies: cases.iter().any(|case| case.1 != commonest),
            count: cases.len(),
            lost: results.submissions.iter().filter_map(lost).sum(),
            examples: cases
                .iter()
                .take(EXAMPLES)
                .map(|&(id, _)| (id, check_anchor(&anchor(id), checks, &info.id)))
                .collect(),
        })
    };
    let mut faults: Vec<CommonFault> = checks.iter().filter(|info| !info.suggestion).filter_map(fault).collect();
    faults.sort_by_key(|fault| Reverse((fault.lost, fault.count)));
    faults.truncate(MOST_FAULTS);
    faults
}
