//! The decisions on a student's page: those that were taken, and the text for taking one in the overrides file.

use jiff::{SignedDuration, Timestamp};

use super::draft::Draft;
use crate::model::{AppliedOverride, Rejection, RejectionRule, Subject};
use crate::report::html::anchors::check_title;
use crate::report::html::form::{Form, Undo};
use crate::report::html::snippet;

pub struct Decision<'a> {
    pub applied: &'a AppliedOverride,
    pub anchor: String,
    /// What it changes, with a check called by its title.
    pub change: String,
    /// The deadline that it gives, for the page to show in local time.
    pub extension: Option<Timestamp>,
    pub undo: Option<Undo>,
}

pub struct Rejected<'a> {
    pub message: &'a str,
    pub snippets: Vec<Snippet>,
    pub form: Option<Form<'a>>,
}

pub struct Snippet {
    pub label: &'static str,
    pub text: String,
}

impl<'a> Draft<'a> {
    /// Those whose check, or lack of one, is `wanted`.
    pub(super) fn decisions_on(&self, wanted: &dyn Fn(Option<&String>) -> bool) -> Vec<Decision<'a>> {
        let found = self.view.found(self.submission);
        let decision = |(at, applied): (usize, &'a AppliedOverride)| {
            let subject = found.and_then(|found| found.decided.get(at));
            let titled = |id: &String| applied.change.replacen(id, check_title(&self.view.checks, id), 1);
            Decision {
                applied,
                anchor: format!("{}-o{at}", self.anchor),
                change: applied
                    .check
                    .as_ref()
                    .filter(|id| applied.change.matches(*id).count() == 1)
                    .map_or(applied.change.clone(), titled),
                extension: found.filter(|_| subject == Some(&Subject::Deadline)).and_then(|found| found.extension),
                undo: subject
                    .filter(|_| self.feedback_file.is_some())
                    .and_then(|it| self.view.undo(&self.submission.id, it, applied)),
            }
        };
        self.submission.overrides.iter().enumerate().filter(|(_, it)| wanted(it.check.as_ref())).map(decision).collect()
    }

    pub(super) fn rejected(&self, Rejection { rule, message }: &'a Rejection) -> Rejected<'a> {
        let waive = self.snippet("report-waive-rule", &[("waive", rule.name())]);
        let just_after = |time: Timestamp| {
            Timestamp::from_second(time.as_second())
                .and_then(|time| time.checked_add(SignedDuration::from_mins(1)))
                .ok()
        };
        let extended = self.submission.handed_in.filter(|_| *rule == RejectionRule::Late).and_then(just_after);
        let extend =
            extended.and_then(|time| self.snippet("report-extend-deadline", &[("deadline", &time.to_string())]));
        let form = self.feedback_file.and_then(|_| self.view.rule_form(self.submission, *rule));
        Rejected { message, snippets: waive.into_iter().chain(extend).collect(), form }
    }

    /// Only for an instructor who has no form instead.
    pub(super) fn snippet(&self, label: &'static str, decision: &[(&str, &str)]) -> Option<Snippet> {
        let is_wanted = self.feedback_file.is_some() && !self.view.takes_decisions();
        is_wanted.then(|| Snippet { label, text: snippet::overriding(self.t.0, self.submission, decision) })
    }
}
