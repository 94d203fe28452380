//! One submission, for the instructor or for its author.

mod check;
mod decisions;
mod draft;

use askama::Template;
use jiff::Timestamp;

use self::check::ShownCheck;
use self::decisions::{Decision, Rejected};
use self::draft::Draft;
use super::anchors::check_title;
use super::catalogue::Catalogue;
use super::copies::pair_anchor;
use super::form::Form;
use super::source::{Listing, PinnedRemark};
use super::view::View;
use crate::model::{Status, SubmissionResult, Verdict};
use crate::report::mark;

#[derive(Clone, Copy)]
pub enum Reader<'a> {
    /// Also gets the commands, the possible copies and the means to decide.
    Instructor {
        feedback_file: &'a str,
    },
    Author,
}

#[derive(Template)]
#[template(path = "student.html")]
pub struct Student<'a> {
    t: Catalogue,
    view: &'a View<'a>,
    pub submission: &'a SubmissionResult,
    pub anchor: String,
    feedback_file: Option<&'a str>,
    /// The student's own, if it was extended.
    deadline: Option<Timestamp>,
    /// The figures at the top, each with its label.
    figures: Vec<(String, String)>,
    remarks: Vec<String>,
    rejections: Vec<Rejected<'a>>,
    /// The decisions that no check shows.
    decisions: Vec<Decision<'a>>,
    whole_form: Option<Form<'a>>,
    /// The notes and deductions that belong to no check.
    findings: Vec<PinnedRemark<'a>>,
    /// What there is to fix, in the order of `corrige check`, and then the rest. Each has its heading's message.
    parts: Vec<(&'static str, Vec<ShownCheck<'a>>)>,
    listings: Vec<Listing<'a>>,
}

impl<'a> Student<'a> {
    pub fn new(view: &'a View, submission: &'a SubmissionResult, reader: Reader<'a>) -> Self {
        let t = view.t;
        let mut remarks = mark::remarks_naming(t.0, submission, |id| format!("“{}”", check_title(&view.checks, id)));
        remarks.retain(|remark| submission.rejections.iter().all(|rejection| rejection.message != *remark));
        let feedback_file = match reader {
            Reader::Instructor { feedback_file } => Some(feedback_file),
            Reader::Author => None,
        };
        let is_unplayed = submission.sources.is_empty() || submission.status == Status::Error;
        let mut draft = Draft::new(view, submission, feedback_file);
        let parts = draft.ordered_checks();
        let mut findings = draft.remarks_on(&|check| submission.check(check).is_none());
        findings.retain(|finding| remarks.iter().all(|remark| remark != finding.message));
        Self {
            t,
            view,
            submission,
            feedback_file,
            deadline: view.results.deadline.max(view.found(submission).and_then(|found| found.extension)),
            figures: figures(view, submission),
            remarks,
            rejections: submission.rejections.iter().map(|rejection| draft.rejected(rejection)).collect(),
            decisions: draft.decisions_on(&|check| check.is_none_or(|id| submission.check(id).is_none())),
            whole_form: feedback_file.filter(|_| is_unplayed).and_then(|_| view.whole_form(submission)),
            findings,
            parts,
            listings: draft.listings,
            anchor: draft.anchor,
        }
    }

    /// Only the instructor sees these: a commit's author or a login may be someone who helped.
    fn known_as(&self) -> Vec<&'a str> {
        let student = &self.submission.student;
        let all = student.names.iter().chain(&student.login).chain(&student.emails).map(String::as_str);
        all.filter(|&name| self.feedback_file.is_some() && name != self.submission.id).collect()
    }

    /// For the instructor, each possible copy: the other's id, the percentage that matches and the pair's anchor.
    fn copies(&self) -> Vec<(&'a str, f64, String)> {
        let pairs = self.view.results.copies.iter().filter(|_| self.feedback_file.is_some());
        let own = |pair: &'a crate::model::Match| {
            let (_, other) = [(&pair.left, &pair.right), (&pair.right, &pair.left)]
                .into_iter()
                .find(|it| it.0.id == self.submission.id)?;
            Some((other.id.as_str(), (pair.share * 100.0).round(), pair_anchor(pair)))
        };
        pairs.filter_map(own).collect()
    }
}

fn figures(view: &View, submission: &SubmissionResult) -> Vec<(String, String)> {
    let (t, scale) = (view.t, view.results.rubric.scale);
    let or_pending = |value: Option<String>| value.map_or_else(|| "?".to_owned(), |value| t.number(value));
    let points = match submission.status {
        _ if submission.status == Status::Error || submission.awaits_reading() => "?".to_owned(),
        Status::Rejected if !submission.is_pending() => "0".to_owned(),
        _ => mark::score_range(t.0, submission),
    };
    let mut figures = vec![(t.say("report-points"), format!("{points} / {}", t.number(submission.max)))];
    figures.extend(scale.map(|_| (t.say("report-mark"), or_pending(mark::on_scale(scale, submission)))));
    if view.checks.iter().any(|info| !info.max_bonus.is_zero()) {
        let bonus = mark::bonus(&view.checks, submission).map(|bonus| format!("+{bonus}"));
        figures.push((t.say("report-bonus"), or_pending(bonus)));
    }
    figures
}
