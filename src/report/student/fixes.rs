//! What there is to fix, the most urgent first.

use crate::model::{
    CheckInfo, CheckResult, Evidence, Note, Points, Results, Status, SubmissionResult, Verdict, printable,
};
use crate::report::mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Rejected,
    /// Required and worth no points of its own, as building is: everything else rests on it.
    Blocking,
    /// Removing what is forbidden rewrites code, so it comes before mending that code.
    Deducted,
    Required,
    Optional,
    Suggested,
    Undecided,
    /// Costs nothing.
    Remark,
}

impl Urgency {
    pub fn fails_the_run(self) -> bool {
        self <= Self::Required
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MarkedLine<'a> {
    pub file: &'a str,
    pub line: u32,
    pub message: &'a str,
}

pub struct Fix<'a> {
    pub urgency: Urgency,
    pub title: String,
    pub check: Option<&'a CheckResult>,
    pub messages: Vec<&'a str>,
    pub spots: Vec<MarkedLine<'a>>,
}

impl Fix<'_> {
    pub fn is_for(&self, id: &str) -> bool {
        self.check.is_some_and(|check| check.id == id)
    }

    /// The plays, each with its number among the check's evidence.
    pub fn plays(&self) -> impl Iterator<Item = (usize, &Evidence)> {
        let evidence = self.check.into_iter().flat_map(|check| &check.evidence);
        (1..).zip(evidence).filter(|(_, evidence)| matches!(evidence, Evidence::Play { .. }))
    }
}

pub fn fixes<'a>(results: &Results, submission: &'a SubmissionResult) -> Vec<Fix<'a>> {
    let infos = mark::checks(results);
    let rejections = submission.rejections.iter().map(|rejection| &*rejection.message);
    let unsaid: Vec<&str> =
        rejections.filter(|message| !submission.checks.iter().any(|check| check.message.contains(message))).collect();
    let rejected = (!unsaid.is_empty()).then(|| Fix {
        urgency: Urgency::Rejected,
        title: say!(results.language, "check-delivery"),
        check: None,
        messages: unsaid,
        spots: Vec::new(),
    });
    let of_checks = infos.iter().filter_map(|info| fix(info, submission.check(&info.id)?, submission));
    let mut fixes: Vec<Fix> = rejected.into_iter().chain(of_checks).collect();
    fixes.sort_by_key(|fix| fix.urgency);
    fixes
}

/// The notes that no fix shows.
pub fn loose_notes<'a>(submission: &'a SubmissionResult, fixes: &[Fix]) -> Vec<&'a Note> {
    submission.notes.iter().filter(|note| !fixes.iter().any(|fix| fix.is_for(&note.check))).collect()
}

fn fix<'a>(info: &CheckInfo, check: &'a CheckResult, submission: &'a SubmissionResult) -> Option<Fix<'a>> {
    let deductions = || submission.deductions.iter().filter(|deduction| deduction.check == check.id);
    let deducted: Points = deductions().map(|deduction| deduction.points).sum();
    let rejects = submission.rejections.iter().any(|rejection| check.message.contains(&rejection.message));
    let urgency = match check.verdict {
        _ if rejects => Urgency::Rejected,
        _ if !deducted.is_zero() => Urgency::Deducted,
        Verdict::Pass | Verdict::Skipped => return None,
        // The grader's failure is said once, not for every check.
        Verdict::Unsure if submission.status == Status::Error => return None,
        Verdict::Unsure => Urgency::Undecided,
        _ if info.required && info.max.is_zero() => Urgency::Blocking,
        _ if info.required => Urgency::Required,
        Verdict::Absent if info.level > 1 => return None,
        _ if info.max.is_zero() && info.max_bonus.is_zero() => Urgency::Remark,
        _ if info.suggestion => Urgency::Suggested,
        _ => Urgency::Optional,
    };
    let mut messages: Vec<&str> = Some(&*check.message).filter(|message| !message.is_empty()).into_iter().collect();
    let mut spots: Vec<MarkedLine> =
        deductions().map(|it| MarkedLine { file: &it.file, line: it.line, message: &it.message }).collect();
    let mut point_at = |spot: MarkedLine<'a>| spots.extend(Some(spot).filter(|spot| !spots.contains(spot)));
    for evidence in &check.evidence {
        if let Evidence::Source { file, line, message } = evidence {
            point_at(MarkedLine { file, line: *line, message });
        }
    }
    for note in submission.notes.iter().filter(|note| note.check == check.id) {
        match note.file.as_deref().zip(note.line) {
            Some((file, line)) => point_at(MarkedLine { file, line, message: &note.message }),
            None if check.message.contains(&note.message) => {}
            None => messages.push(&note.message),
        }
    }
    Some(Fix { urgency, title: printable(&info.title), check: Some(check), messages, spots })
}
