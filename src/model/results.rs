//! The document in `results.json`. Fields may be added, with a default; none is ever removed or renamed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::outcome::{Deduction, Note, NoteKind, Rejection, Verdict};
use super::points::Points;
use super::scale::Scale;
use super::source::{Language, Source};
use super::text::Lang;

pub const RESULTS_FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub rubric: RubricInfo,
    /// The version of `corrige` that graded.
    #[serde(default)]
    pub grader: String,
    #[serde(default)]
    pub language: Lang,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Sorted by id.
    pub submissions: Vec<SubmissionResult>,
    /// Programs that look alike, for a person to judge.
    #[serde(default)]
    pub copies: Vec<Match>,
    /// What the instructor should know about the class as a whole.
    #[serde(default)]
    pub notices: Vec<String>,
}

impl Results {
    /// Whether `submission` lacks required work, which is what makes `check` and `ci` exit with 1.
    pub fn lacks_required_work(&self, submission: &SubmissionResult) -> bool {
        let unearned = |id: &str| {
            submission.check(id).is_some_and(|check| !matches!(check.verdict, Verdict::Pass | Verdict::Unsure))
        };
        !submission.rejections.is_empty()
            || submission.status == Status::NoProgram
            || submission.deductions.iter().any(|deduction| !deduction.points.is_zero())
            || self.rubric.checks.iter().any(|check| check.required && unearned(&check.id))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RubricInfo {
    pub id: String,
    pub hash: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub checks: Vec<CheckInfo>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<Scale>,
    /// The languages that it takes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runtimes: Vec<Language>,
}

/// What renderers need to know of a rubric's check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckInfo {
    pub id: String,
    pub title: String,
    pub max: Points,
    pub max_bonus: Points,
    pub level: u8,
    /// Not earning it makes `check` and `ci` exit with 1.
    pub required: bool,
    /// Its points are a measured suggestion that is meant to be easy to override.
    pub suggestion: bool,
}

/// Part `index` (from 1) of `count`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
    /// A digest of the whole class, so that parts of different classes are never joined.
    pub class: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Graded,
    /// A delivery rule is broken. Checks still ran, and `score` is the would-be score.
    Rejected,
    NoProgram,
    /// The grader itself failed. The mark is pending.
    Error,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub id: String,
    pub status: Status,
    pub late: bool,
    /// What was surely earned, less deductions.
    pub score: Points,
    /// The score if every `unsure` check were earned.
    #[serde(default)]
    pub highest: Points,
    pub max: Points,
    /// Décimas, never added to the score.
    pub bonus: Points,
    /// The décimas if every `unsure` check were earned.
    #[serde(default)]
    pub highest_bonus: Points,
    pub checks: Vec<CheckResult>,
    pub deductions: Vec<Deduction>,
    #[serde(default)]
    pub rejections: Vec<Rejection>,
    #[serde(default)]
    pub notes: Vec<Note>,
    #[serde(default)]
    pub overrides: Vec<AppliedOverride>,
    #[serde(default)]
    pub student: Identity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<Timestamp>,
    /// A short digest of the student's sources, which ties an override to the work it was made for.
    #[serde(default)]
    pub fingerprint: String,
    /// The files of the program that was graded.
    #[serde(default)]
    pub sources: Vec<Source>,
}

impl SubmissionResult {
    /// What the deductions of one check add up to.
    pub(crate) fn deducted(&self, check: &str) -> Points {
        self.deductions.iter().filter(|deduction| deduction.check == check).map(|it| it.points).sum()
    }

    /// A person must decide something before this has a mark.
    pub fn is_pending(&self) -> bool {
        self.status == Status::Error
            || self.awaits_reading()
            || self.overrides.iter().any(|applied| applied.stale)
            || (self.status != Status::Rejected && self.highest > self.score)
    }

    /// There is no program, but there is work that was not read, and nobody has decided any of its checks.
    pub fn awaits_reading(&self) -> bool {
        self.status == Status::NoProgram
            && self.notes_of(NoteKind::Unread).next().is_some()
            && !self.overrides.iter().any(|applied| !applied.stale && applied.check.is_some())
    }

    pub fn notes_of(&self, kind: NoteKind) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.kind == Some(kind))
    }

    pub fn check(&self, id: &str) -> Option<&CheckResult> {
        self.checks.iter().find(|check| check.id == id)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    pub id: String,
    pub verdict: Verdict,
    pub points: Points,
    pub max: Points,
    #[serde(default, skip_serializing_if = "Points::is_zero")]
    pub bonus: Points,
    pub message: String,
    /// The next step, for a check that was not earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    pub evidence: Vec<Evidence>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overridden: bool,
}

/// One decision from the overrides file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AppliedOverride {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    /// What it changes, as a sentence.
    pub change: String,
    pub reason: String,
    /// The source changed after the decision. It is not applied, and the mark is pending until it is renewed.
    pub stale: bool,
}

/// Whatever the input told of who handed in, for matching with a roster or a gradebook.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    /// Spellings of the name: the student's folder, a platform's name, a commit's author.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub emails: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub login: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pull_request: Option<u64>,
    /// Moodle's participant id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moodle_id: Option<String>,
    /// Canvas's user id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub canvas_id: Option<String>,
}

/// Two programs whose tokens match after renaming and reformatting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub left: MatchSide,
    pub right: MatchSide,
    /// The share of the smaller program that matches, from 0 to 1, leaving out what most of the class shares.
    pub share: f64,
}

impl Match {
    pub(crate) fn closest_first(&self, other: &Self) -> std::cmp::Ordering {
        let by_ids = || (&self.left.id, &self.right.id).cmp(&(&other.left.id, &other.right.id));
        other.share.total_cmp(&self.share).then_with(by_ids)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSide {
    /// A submission's id, or a sample's name.
    pub id: String,
    pub file: String,
    /// The matching lines, as inclusive ranges.
    pub lines: Vec<(u32, u32)>,
    /// The text of one of the rubric's samples; a submission's is in its `sources`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<String>,
}
