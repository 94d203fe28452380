//! What a check found, before the rubric puts points on it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::points::Points;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Partial,
    Fail,
    /// Not attempted.
    Absent,
    /// The evidence does not decide: a person must look.
    Unsure,
    /// The program does not build, or a check that this one depends on did not pass.
    Skipped,
}

impl Verdict {
    /// The word used in `results.json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Partial => "partial",
            Self::Fail => "fail",
            Self::Absent => "absent",
            Self::Unsure => "unsure",
            Self::Skipped => "skipped",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The share of the check's points that was surely earned, from 0 to 1.
    pub share: f64,
    pub message: String,
    pub evidence: Vec<Evidence>,
    /// Their `check` field is filled in when the outcome is scored; so is that of `notes`.
    pub deductions: Vec<Deduction>,
    pub notes: Vec<Note>,
    pub rejections: Vec<Rejection>,
}

impl Outcome {
    pub fn new(verdict: Verdict, message: String) -> Self {
        Self {
            verdict,
            share: if verdict == Verdict::Pass { 1.0 } else { 0.0 },
            message,
            evidence: Vec::new(),
            deductions: Vec::new(),
            notes: Vec::new(),
            rejections: Vec::new(),
        }
    }

    /// Pass, partial or fail, according to the share earned.
    pub fn earning(share: f64, message: String) -> Self {
        let verdict = match share {
            1.0.. => Verdict::Pass,
            share if share > 0.0 => Verdict::Partial,
            _ => Verdict::Fail,
        };
        Self { share: share.clamp(0.0, 1.0), ..Self::new(verdict, message) }
    }

    #[must_use]
    pub fn with(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }
}

/// Points taken from the total for one use of something forbidden.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deduction {
    pub check: String,
    pub points: Points,
    pub file: String,
    pub line: u32,
    pub message: String,
}

/// A remark or warning that costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// Empty for a note about the submission as a whole.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub check: String,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// A person should look at it.
    #[serde(default)]
    pub review: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<NoteKind>,
}

/// The notes that change how a result is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoteKind {
    /// Something was handed in but not read. Where there is no program, the mark is pending.
    Unread,
    /// The file that the rubric names is there, but another program was graded.
    OtherProgram,
}

/// A broken delivery rule, which makes the mark 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub rule: RejectionRule,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RejectionRule {
    Late,
    /// Not in a folder of its own in the right place.
    Place,
    /// No file with an accepted ending.
    Extension,
    /// Changes files that are not the student's.
    ForeignFiles,
}

impl RejectionRule {
    /// The word used in `results.json` and in overrides.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Late => "late",
            Self::Place => "place",
            Self::Extension => "extension",
            Self::ForeignFiles => "foreign_files",
        }
    }
}
