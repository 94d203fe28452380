//! One check of a student's page.

use super::decisions::{Decision, Snippet};
use super::draft::Draft;
use crate::model::{CheckResult, Evidence, Points, Verdict};
use crate::report::html::anchors::{check_anchor, check_title};
use crate::report::html::form::Form;
use crate::report::html::play::ShownPlay;
use crate::report::html::snippet;
use crate::report::html::source::PinnedRemark;
use crate::report::student::fixes::fixes;

const FINDINGS_SHOWN: usize = 5;

pub struct ShownCheck<'a> {
    pub result: &'a CheckResult,
    pub anchor: String,
    pub title: &'a str,
    pub earned: String,
    /// What the grader gave, where a person decided otherwise.
    pub own_figure: Option<String>,
    pub suggestion: bool,
    pub open: bool,
    pub decisions: Vec<Decision<'a>>,
    pub findings: Vec<PinnedRemark<'a>>,
    pub more_findings: Vec<PinnedRemark<'a>>,
    pub plays: Vec<ShownPlay<'a>>,
    pub snippets: Vec<Snippet>,
    pub form: Option<Form<'a>>,
}

impl<'a> Draft<'a> {
    /// What there is to fix, and then the rest, each part with its heading's message.
    pub(super) fn ordered_checks(&mut self) -> Vec<(&'static str, Vec<ShownCheck<'a>>)> {
        let submission = self.submission;
        let first: Vec<_> = fixes(self.view.results, submission).into_iter().filter_map(|fix| fix.check).collect();
        let others = || submission.checks.iter().filter(|check| first.iter().all(|fix| fix.id != check.id));
        let parts = [
            ("report-fix-first", first.clone()),
            ("report-decided", others().filter(|check| check.overridden).collect()),
            (
                if first.is_empty() { "report-checks" } else { "report-other-checks" },
                others().filter(|it| !it.overridden).collect(),
            ),
        ];
        let parts = parts.into_iter().filter(|(_, checks)| !checks.is_empty());
        parts.map(|(heading, checks)| (heading, checks.into_iter().map(|check| self.check(check)).collect())).collect()
    }

    fn check(&mut self, result: &'a CheckResult) -> ShownCheck<'a> {
        let (t, view, submission) = (self.t, self.view, self.submission);
        let info = view.checks.iter().find(|info| info.id == result.id);
        let max_bonus = info.map_or(Points::ZERO, |info| info.max_bonus);
        let suggestion = info.is_some_and(|info| info.suggestion);
        let deducted = submission.deducted(&result.id);
        let (mut findings, plays) = self.evidence(result, suggestion);

        let mut snippets = Vec::new();
        let most = info.map_or(result.max, |info| info.most());
        if !most.is_zero() || result.verdict == Verdict::Unsure {
            snippets.extend(self.snippet("report-set-points", &[("check", &result.id), ("points", &most.to_string())]));
        }
        if !deducted.is_zero() {
            snippets.extend(self.snippet("report-drop-deductions", &[("waive", &result.id)]));
        }
        let figure = |is_open: bool, points: Points, bonus: Points, deducted: Points| {
            let earned = |points: Points| if is_open { "?".to_owned() } else { t.number(points) };
            match () {
                () if !result.max.is_zero() => format!("{} / {}", earned(points), t.number(result.max)),
                () if !max_bonus.is_zero() => format!("+{} / {}", earned(bonus), t.number(max_bonus)),
                () if !deducted.is_zero() => format!("−{}", t.number(deducted)),
                () => String::new(),
            }
        };
        let own = view.found(submission).and_then(|found| found.outcomes.get(&result.id)).filter(|_| result.overridden);
        let own_figure = own.map(|own| {
            let (points, bonus) = (result.max.times(own.share), max_bonus.times(own.share));
            let taken = own.deductions.iter().map(|deduction| deduction.points).sum();
            let figure = figure(own.verdict == Verdict::Unsure, points, bonus, taken);
            say!(t.0, "report-own-figure", verdict = t.verdict(&own.verdict), figure = figure)
        });
        let is_open = (result.verdict == Verdict::Unsure && !result.overridden) || submission.awaits_reading();
        let decisions = self.decisions_on(&|check| check == Some(&result.id));
        ShownCheck {
            result,
            anchor: check_anchor(&self.anchor, &view.checks, &result.id),
            title: check_title(&view.checks, &result.id),
            earned: figure(is_open, result.points, result.bonus, deducted),
            own_figure,
            suggestion: suggestion && !result.overridden,
            open: !decisions.is_empty()
                || match result.verdict {
                    Verdict::Pass => submission.notes.iter().any(|note| note.check == result.id) || !deducted.is_zero(),
                    Verdict::Skipped => false,
                    Verdict::Absent => max_bonus.is_zero(),
                    _ => true,
                },
            decisions,
            more_findings: findings.split_off(findings.len().min(FINDINGS_SHOWN)),
            findings,
            plays,
            snippets,
            form: self.feedback_file.and_then(|_| view.check_form(submission, result)),
        }
    }

    fn evidence(
        &mut self,
        result: &'a CheckResult,
        is_suggestion: bool,
    ) -> (Vec<PinnedRemark<'a>>, Vec<ShownPlay<'a>>) {
        let (mut findings, mut plays) = (self.remarks_on(&|check| check == result.id), Vec::new());
        for (index, evidence) in result.evidence.iter().enumerate() {
            match evidence {
                Evidence::Play { steps, expected, seen, picture } => {
                    let replay = self
                        .feedback_file
                        .map(|_| snippet::replay_arguments(&self.submission.id, &result.id, index + 1));
                    let mut play = ShownPlay::new(self.t, steps, (expected, seen), picture.as_ref(), replay);
                    let lines = std::collections::BTreeSet::from_iter(play.drawing_lines());
                    play.lines =
                        lines.into_iter().filter_map(|line| Some((line, self.anchor_of_draw(line)?))).collect();
                    plays.push(play);
                }
                Evidence::Source { file, line, message } => {
                    // A deduction or a note may come with the same line as its evidence.
                    let said = |it: &PinnedRemark| (it.file, it.line, it.message) == (Some(file), Some(*line), message);
                    if !findings.iter().any(said) {
                        let kind = match result.verdict {
                            Verdict::Pass | Verdict::Unsure => "note",
                            _ if is_suggestion => "partial",
                            _ => "fail",
                        };
                        findings.push(self.pin(kind, Some(file), Some(*line), message, None));
                    }
                }
            }
        }
        (findings, plays)
    }
}
