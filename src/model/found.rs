//! What grading found of one submission, before any person's decision, and what the rubric pays for it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::outcome::{Deduction, Note, Outcome};
use super::points::Points;
use super::results::{CheckInfo, CheckResult, SubmissionResult};
use super::times::Times;
use super::waiting::Obstacle;

/// What scoring needs to know of a rubric's check.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Worth {
    #[serde(flatten)]
    pub info: CheckInfo,
    pub role: CheckKind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depends_on: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckKind {
    Builds,
    Play,
    Source { deducts: bool },
    Delivery { on_time: bool },
}

impl CheckInfo {
    /// The most that a person can give it: its points or, if it has none, its décimas.
    pub(crate) fn most(&self) -> Points {
        if self.max.is_zero() { self.max_bonus } else { self.max }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    #[default]
    Examined,
    Missing,
    /// The grader failed on it.
    Failed,
}

/// What a decision is about. Of two on one subject, the later holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// Of this check.
    Points(String),
    /// This delivery rule, or the deductions of this check.
    Waive(String),
    Deadline,
    /// The likeness to this other submission.
    Dismiss(String),
}

/// How one of a student's versions came to be graded, where time chose it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pick {
    /// The student's deadline when it was chosen; none if any time would do.
    pub cutoff: Option<Timestamp>,
    pub has_later_work: bool,
    /// The student's other submissions, which this one stands for.
    pub supersedes: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    pub program: Presence,
    /// By check, with no regard to lateness.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub outcomes: BTreeMap<String, Outcome>,
    /// Those that belong to no outcome.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// Kept only where there is a deadline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<Times>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<Obstacle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<Pick>,
    /// What each of the result's `overrides` is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub decided: Vec<Subject>,
    /// The deadline that an override gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extension: Option<Timestamp>,
}

impl Findings {
    /// Drops the outcomes that `result` shows just as they are, which are most.
    #[must_use]
    pub fn packed(mut self, result: &SubmissionResult, scoring: &[Worth]) -> Self {
        self.outcomes.retain(|id, outcome| {
            let Some(check) = result.check(id) else { return true };
            let shown = shown(result, check);
            let mut pay = scoring.iter().filter(|it| it.info.id == *id).flat_map(|it| [it.info.max, it.info.max_bonus]);
            let pays_alike = pay.all(|most| most.times(shown.share) == most.times(outcome.share));
            !pays_alike || check.overridden || Outcome { share: outcome.share, ..shown } != *outcome
        });
        self
    }

    /// The reverse of [`Self::packed`].
    #[must_use]
    pub fn unpacked(mut self, result: &SubmissionResult) -> Self {
        for check in &result.checks {
            self.outcomes.entry(check.id.clone()).or_insert_with(|| shown(result, check));
        }
        self
    }
}

fn shown(result: &SubmissionResult, check: &CheckResult) -> Outcome {
    let whole = Outcome::new(check.verdict, check.message.clone());
    let deductions = result.deductions.iter().filter(|deduction| deduction.check == check.id);
    let notes = result.notes.iter().filter(|note| note.check == check.id);
    Outcome {
        share: if check.max.is_zero() { whole.share } else { check.points.value() / check.max.value() },
        evidence: check.evidence.clone(),
        deductions: deductions.map(|it| Deduction { check: String::new(), ..it.clone() }).collect(),
        notes: notes.map(|it| Note { check: String::new(), ..it.clone() }).collect(),
        ..whole
    }
}
