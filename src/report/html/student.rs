//! One submission, for the instructor or for its author.

use std::collections::BTreeMap;

use askama::Template;
use jiff::{SignedDuration, Timestamp};

use super::play::Play;
use super::source::{Finding, Listing, MOST_LINES};
use super::{Words, anchor, check_anchor, check_title, snippet};
use crate::model::{
    AppliedOverride, CheckInfo, CheckResult, Deduction, Evidence, Note, Points, RejectionRule, Results, Status,
    SubmissionResult, Verdict,
};
use crate::report::mark;

const FINDINGS_SHOWN: usize = 5;

#[derive(Clone, Copy)]
pub enum Reader<'a> {
    /// Also gets the commands and the snippets to paste.
    Instructor {
        feedback_file: &'a str,
    },
    Author,
}

#[derive(Template)]
#[template(path = "student.html")]
pub struct Student<'a> {
    t: Words,
    pub submission: &'a SubmissionResult,
    pub anchor: String,
    feedback_file: Option<&'a str>,
    deadline: Option<Timestamp>,
    /// The figures at the top, each with its label.
    figures: Vec<(String, String)>,
    remarks: Vec<String>,
    /// Each message with the snippets that would lift the rejection.
    rejections: Vec<(&'a str, Vec<Snippet>)>,
    /// The notes and deductions that belong to no check.
    findings: Vec<Finding<'a>>,
    checks: Vec<Check<'a>>,
    listings: Vec<Listing<'a>>,
}

struct Check<'a> {
    result: &'a CheckResult,
    anchor: String,
    title: &'a str,
    earned: String,
    suggestion: bool,
    open: bool,
    overrides: Vec<&'a AppliedOverride>,
    findings: Vec<Finding<'a>>,
    more_findings: Vec<Finding<'a>>,
    plays: Vec<Play<'a>>,
    snippets: Vec<Snippet>,
}

struct Snippet {
    label: &'static str,
    text: String,
}

impl<'a> Student<'a> {
    pub fn new(
        results: &Results,
        checks: &'a [CheckInfo],
        submission: &'a SubmissionResult,
        reader: Reader<'a>,
    ) -> Self {
        let t = Words(results.language);
        let anchor = anchor(&submission.id);
        let listings = submission.sources.iter().enumerate().map(|(index, source)| Listing {
            t,
            anchor: format!("{anchor}-f{index}"),
            path: &source.path,
            text: &source.text,
            findings: BTreeMap::new(),
        });
        let mut remarks = mark::remarks_naming(t.0, submission, |id| format!("“{}”", check_title(checks, id)));
        remarks.retain(|remark| submission.rejections.iter().all(|rejection| rejection.message != *remark));
        let mut student = Self {
            t,
            submission,
            feedback_file: match reader {
                Reader::Instructor { feedback_file } => Some(feedback_file),
                Reader::Author => None,
            },
            deadline: results.deadline,
            figures: figures(results, checks, submission),
            remarks,
            rejections: Vec::new(),
            findings: Vec::new(),
            checks: Vec::new(),
            listings: listings.collect(),
            anchor,
        };
        student.rejections =
            submission.rejections.iter().map(|r| (r.message.as_str(), student.lifting(r.rule))).collect();
        student.checks = submission.checks.iter().map(|result| student.check(checks, result)).collect();
        student.findings = student.remarks_on(&|check| submission.check(check).is_none());
        student
    }

    fn check(&mut self, checks: &'a [CheckInfo], result: &'a CheckResult) -> Check<'a> {
        let (t, submission) = (self.t, self.submission);
        let info = checks.iter().find(|info| info.id == result.id);
        let max_bonus = info.map_or(Points::ZERO, |info| info.max_bonus);
        let suggestion = info.is_some_and(|info| info.suggestion);
        let deducted: Points = submission.deductions.iter().filter(|d| d.check == result.id).map(|d| d.points).sum();

        let mut findings = self.remarks_on(&|check| check == result.id);
        let mut plays = Vec::new();
        for (index, evidence) in result.evidence.iter().enumerate() {
            match evidence {
                Evidence::Play { steps, expected, seen, picture } => {
                    let replay =
                        self.feedback_file.map(|_| snippet::replay_arguments(&submission.id, &result.id, index + 1));
                    plays.push(Play::new(t, steps, (expected, seen), picture.as_ref(), replay));
                }
                Evidence::Source { file, line, message } => {
                    // A deduction or a note may come with the same line as its evidence.
                    let said = |f: &Finding| (f.file, f.line, f.message) == (Some(file), Some(*line), message);
                    if !findings.iter().any(said) {
                        let kind = match result.verdict {
                            Verdict::Pass | Verdict::Unsure => "note",
                            _ if suggestion => "partial",
                            _ => "fail",
                        };
                        findings.push(self.pin(kind, Some(file), Some(*line), message, None));
                    }
                }
            }
        }

        let id = snippet::check_id(&result.id);
        let mut snippets = Vec::new();
        let most = if result.max.is_zero() { max_bonus } else { result.max };
        if !most.is_zero() || result.verdict == Verdict::Unsure {
            snippets.extend(self.snippet("report-set-points", &[("check", &id), ("points", &most)]));
        }
        if !deducted.is_zero() {
            snippets.extend(self.snippet("report-drop-deductions", &[("waive", &id)]));
        }
        let overrides: Vec<_> = submission.overrides.iter().filter(|o| o.check.as_ref() == Some(&result.id)).collect();
        let undecided = result.verdict == Verdict::Unsure && !result.overridden;
        let earned = |points: Points| if undecided { "?".to_owned() } else { t.number(points) };
        let optional = !max_bonus.is_zero();
        Check {
            result,
            anchor: check_anchor(&self.anchor, checks, &result.id),
            title: check_title(checks, &result.id),
            earned: match () {
                () if !result.max.is_zero() => format!("{} / {}", earned(result.points), t.number(result.max)),
                () if optional => format!("+{} / {}", earned(result.bonus), t.number(max_bonus)),
                () if !deducted.is_zero() => format!("−{}", t.number(deducted)),
                () => String::new(),
            },
            suggestion: suggestion && !result.overridden,
            open: !overrides.is_empty()
                || match result.verdict {
                    Verdict::Pass => submission.notes.iter().any(|note| note.check == result.id) || !deducted.is_zero(),
                    Verdict::Skipped => false,
                    Verdict::Absent => !optional,
                    _ => true,
                },
            overrides,
            more_findings: findings.split_off(findings.len().min(FINDINGS_SHOWN)),
            findings,
            plays,
            snippets,
        }
    }

    /// The deductions and notes of the checks that are `wanted`.
    fn remarks_on(&mut self, wanted: &dyn Fn(&str) -> bool) -> Vec<Finding<'a>> {
        let mut findings = Vec::new();
        for Deduction { points, file, line, message, .. } in
            self.submission.deductions.iter().filter(|d| wanted(&d.check))
        {
            findings.push(self.pin("fail", Some(file), Some(*line), message, Some(*points)));
        }
        for Note { file, line, message, .. } in self.submission.notes.iter().filter(|note| wanted(&note.check)) {
            findings.push(self.pin("note", file.as_deref(), *line, message, None));
        }
        findings
    }

    /// A finding, also put on its line of the source.
    fn pin(
        &mut self,
        kind: &'static str,
        file: Option<&'a str>,
        line: Option<u32>,
        message: &'a str,
        cost: Option<Points>,
    ) -> Finding<'a> {
        let cost = cost.map(|points| format!("−{}", self.t.number(points)));
        let mut finding = Finding { kind, file, line, message, cost, target: None };
        let exact = self.listings.iter().position(|listing| Some(listing.path) == file);
        let by_name = || self.listings.iter().position(|listing| listing.path.rsplit('/').next() == file);
        if let (Some(index), Some(line @ 1..=MOST_LINES)) = (exact.or_else(by_name), line) {
            let listing = &mut self.listings[index];
            finding.target = Some(format!("{}-l{line}", listing.anchor));
            listing.findings.entry(line).or_default().push(finding.clone());
        }
        finding
    }

    fn lifting(&self, rule: RejectionRule) -> Vec<Snippet> {
        let waive = self.snippet("report-waive-rule", &[("waive", &snippet::rule(rule))]);
        let just_after = |time: Timestamp| {
            Timestamp::from_second(time.as_second())
                .and_then(|time| time.checked_add(SignedDuration::from_mins(1)))
                .ok()
        };
        let extended = self.submission.handed_in.filter(|_| rule == RejectionRule::Late).and_then(just_after);
        let extend = extended.and_then(|time| self.snippet("report-extend-deadline", &[("deadline", &time)]));
        waive.into_iter().chain(extend).collect()
    }

    fn snippet(&self, label: &'static str, decision: &[(&str, &dyn std::fmt::Display)]) -> Option<Snippet> {
        self.feedback_file.map(|_| Snippet { label, text: snippet::overriding(self.t.0, self.submission, decision) })
    }

    /// Only the instructor sees these: a commit's author or a login may be someone who helped.
    fn known_as(&self) -> Vec<&'a str> {
        let student = &self.submission.student;
        let all = student.names.iter().chain(&student.login).chain(&student.emails).map(String::as_str);
        all.filter(|&name| self.feedback_file.is_some() && name != self.submission.id).collect()
    }

    /// The overrides that no check shows.
    fn general_overrides(&self) -> impl Iterator<Item = &'a AppliedOverride> {
        let submission = self.submission;
        submission
            .overrides
            .iter()
            .filter(|applied| applied.check.as_ref().is_none_or(|id| submission.check(id).is_none()))
    }
}

fn figures(results: &Results, checks: &[CheckInfo], submission: &SubmissionResult) -> Vec<(String, String)> {
    let t = Words(results.language);
    let or_pending = |value: Option<String>| value.map_or_else(|| "?".to_owned(), |value| t.number(value));
    let points = match submission.status {
        Status::Error => "?".to_owned(),
        Status::Rejected if !submission.is_pending() => "0".to_owned(),
        _ => mark::score_range(t.0, submission),
    };
    let mut figures = vec![(t.say("report-points"), format!("{points} / {}", t.number(submission.max)))];
    if results.rubric.scale.is_some() {
        figures.push((t.say("report-mark"), or_pending(mark::on_scale(results.rubric.scale, submission))));
    }
    if checks.iter().any(|info| !info.max_bonus.is_zero()) {
        figures.push((
            t.say("report-bonus"),
            or_pending(mark::bonus(checks, submission).map(|bonus| format!("+{bonus}"))),
        ));
    }
    figures
}
