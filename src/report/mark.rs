//! What a submission's mark is, by the same rules in every renderer.

use std::borrow::Cow;

use super::text::{label, number};
use crate::messages::list;
use crate::model::{CheckInfo, CheckResult, Lang, NoteKind, Points, Results, Scale, Status, SubmissionResult, Verdict};

/// The points that go to a gradebook: none while pending, and 0 for rejected work.
pub fn points(submission: &SubmissionResult) -> Option<Points> {
    match submission.status {
        _ if submission.is_pending() => None,
        Status::Rejected => Some(Points::ZERO),
        _ => Some(submission.score),
    }
}

/// The décimas that go to a gradebook: none while they or the points are pending.
pub fn bonus(checks: &[CheckInfo], submission: &SubmissionResult) -> Option<Points> {
    let gives_bonus = |check: &CheckResult| checks.iter().any(|info| info.id == check.id && !info.max_bonus.is_zero());
    match submission.status {
        _ if submission.is_pending() => None,
        Status::Rejected => Some(Points::ZERO),
        _ if undecided(submission).any(gives_bonus) => None,
        _ => Some(submission.bonus),
    }
}

/// The mark on the rubric's scale, if there is one and nothing is pending.
pub fn on_scale(scale: Option<Scale>, submission: &SubmissionResult) -> Option<String> {
    let scale = scale?;
    Some(scale.format(scale.mark(points(submission)?, submission.max)))
}

/// The `unsure` checks that nobody has decided yet.
pub fn undecided(submission: &SubmissionResult) -> impl Iterator<Item = &CheckResult> {
    submission.checks.iter().filter(|check| check.verdict == Verdict::Unsure && !check.overridden)
}

/// `75`, or `60–85` while checks are undecided.
pub fn score_range(lang: Lang, submission: &SubmissionResult) -> String {
    let lowest = number(lang, submission.score);
    if submission.highest > submission.score {
        format!("{lowest}–{}", number(lang, submission.highest))
    } else {
        lowest
    }
}

/// One word for where a submission stands, which is also its class in HTML.
pub fn standing(submission: &SubmissionResult) -> &'static str {
    match submission.status {
        Status::Error => "error",
        _ if submission.is_pending() => "pending",
        Status::Rejected => "rejected",
        Status::NoProgram => "empty",
        Status::Graded if submission.late => "late",
        Status::Graded => "graded",
    }
}

pub fn standing_label(lang: Lang, submission: &SubmissionResult) -> String {
    if submission.awaits_reading() {
        return say!(lang, "report-standing-unread");
    }
    label(lang, &format!("report-standing-{}", standing(submission)))
}

/// Why the mark is blank, zero or not the grader's own, as sentences.
pub fn remarks(lang: Lang, submission: &SubmissionResult) -> Vec<String> {
    remarks_naming(lang, submission, str::to_owned)
}

/// The same, with each check called what `name` makes of its id.
pub fn remarks_naming(lang: Lang, submission: &SubmissionResult, name: impl Fn(&str) -> String) -> Vec<String> {
    let mut remarks = Vec::new();
    match submission.status {
        Status::Error => remarks.push(say!(lang, "report-remark-error")),
        Status::NoProgram => {
            remarks.push(match submission.awaits_reading() {
                true => say!(lang, "report-remark-unread"),
                false => say!(lang, "report-remark-empty"),
            });
            remarks.extend(submission.notes_of(NoteKind::Unread).map(|note| note.message.clone()));
        }
        Status::Rejected => {
            let (score, max) = (score_range(lang, submission), number(lang, submission.max));
            remarks.push(say!(lang, "report-remark-rejected", score = score, max = max));
            remarks.extend(submission.rejections.iter().map(|rejection| rejection.message.clone()));
        }
        Status::Graded => {}
    }
    let unsure: Vec<String> = undecided(submission).map(|check| name(&check.id)).collect();
    if !unsure.is_empty() && submission.status == Status::Graded {
        remarks.push(say!(lang, "report-remark-unsure", checks = list(lang, unsure)));
    }
    if submission.overrides.iter().any(|applied| applied.stale) {
        remarks.push(say!(lang, "report-remark-stale"));
    }
    if submission.overrides.iter().any(|applied| !applied.stale) {
        remarks.push(say!(lang, "report-remark-overridden"));
    }
    remarks
}

/// The rubric's checks. A document with only the contract's fields has them in its submissions alone.
pub fn checks(results: &Results) -> Cow<'_, [CheckInfo]> {
    if !results.rubric.checks.is_empty() {
        return Cow::Borrowed(&results.rubric.checks);
    }
    let mut found: Vec<CheckInfo> = Vec::new();
    for check in results.submissions.iter().flat_map(|submission| &submission.checks) {
        if found.iter().all(|info| info.id != check.id) {
            found.push(CheckInfo {
                id: check.id.clone(),
                title: check.id.clone(),
                max: check.max,
                max_bonus: Points::ZERO,
                level: 1,
                required: false,
                suggestion: false,
            });
        }
    }
    Cow::Owned(found)
}
