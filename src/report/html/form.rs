//! The controls with which `corrige review` takes a decision.

use askama::Template;
use serde_json::json;

use super::alike::Symptom;
use super::catalogue::Catalogue;
use super::view::View;
use crate::model::{AppliedOverride, CheckResult, Match, Points, RejectionRule, Subject, SubmissionResult};

/// One for each digit key.
const MOST_REASONS: usize = 9;
const NAMED_OTHERS: usize = 12;

#[derive(Template)]
#[template(path = "form.html")]
pub struct Form<'a> {
    t: Catalogue,
    /// The submissions that it is about, as JSON: its own, and then those that it can also cover.
    works: String,
    others: Vec<&'a str>,
    /// The check, the rule or the other submission; empty for the work as a whole.
    about: &'a str,
    /// Each with its key. The catalogue has its label, and the reason for one given none.
    actions: Vec<(&'static str, char)>,
    /// The most points that it can give.
    most: Option<String>,
    reasons: Vec<&'a str>,
}

/// The buttons that take back, or renew, one decision.
#[derive(Template)]
#[template(path = "undo.html")]
pub struct Undo {
    t: Catalogue,
    /// As JSON.
    decisions: String,
    is_stale: bool,
}

const GIVING_POINTS: [(&str, char); 3] = [("accept", 'a'), ("fail", 'f'), ("points", 'p')];

impl Form<'_> {
    fn reason_label(&self) -> String {
        let is_private = self.actions.iter().all(|(action, _)| *action == "dismiss");
        if is_private { say!(self.t.0, "review-own-reason") } else { say!(self.t.0, "review-reason") }
    }

    fn others_label(&self) -> String {
        say!(self.t.0, "review-also-others", count = self.others.len())
    }

    fn others_named(&self) -> String {
        let more = (self.others.len() > NAMED_OTHERS).then_some("…");
        self.others.iter().copied().take(NAMED_OTHERS).chain(more).collect::<Vec<_>>().join(", ")
    }
}

impl<'a> View<'a> {
    pub(super) fn check_form(&self, work: &'a SubmissionResult, check: &'a CheckResult) -> Option<Form<'a>> {
        let most = self.checks.iter().find(|info| info.id == check.id)?.most();
        let is_open = check.verdict == crate::model::Verdict::Unsure;
        let mut actions = Vec::from(&GIVING_POINTS[..if !most.is_zero() { 3 } else { usize::from(is_open) }]);
        actions.extend((!work.deducted(&check.id).is_zero()).then_some(("waive", 'w')));
        let symptom = Symptom::of(work, check);
        let is_alike = |other: &SubmissionResult| {
            symptom.is_some() && other.check(&check.id).and_then(|theirs| Symptom::of(other, theirs)) == symptom
        };
        let is_reason =
            |subject: &Subject| matches!(subject, Subject::Points(id) | Subject::Waive(id) if *id == check.id);
        let form = self.form(work, &check.id, actions, &is_alike, &is_reason)?;
        Some(Form { most: Some(most).filter(|most| !most.is_zero()).map(|most| self.t.number(most)), ..form })
    }

    /// For work that a person reads by themselves: its points are spread over the checks.
    pub(super) fn whole_form(&self, work: &'a SubmissionResult) -> Option<Form<'a>> {
        let is_alike = |other: &SubmissionResult| work.awaits_reading() && other.awaits_reading();
        let form = self.form(work, "", GIVING_POINTS.into(), &is_alike, &|it| matches!(it, Subject::Points(_)))?;
        Some(Form { most: Some(work.max).filter(|max| *max != Points::ZERO).map(|max| self.t.number(max)), ..form })
    }

    pub(super) fn rule_form(&self, work: &'a SubmissionResult, rule: RejectionRule) -> Option<Form<'a>> {
        let mut actions = vec![("waive", 'w')];
        actions.extend((rule == RejectionRule::Late && work.handed_in.is_some()).then_some(("extend", 'e')));
        let is_alike = |other: &SubmissionResult| other.rejections.iter().any(|rejection| rejection.rule == rule);
        let is_reason = |subject: &Subject| match subject {
            Subject::Waive(name) => name == rule.name(),
            subject => *subject == Subject::Deadline && rule == RejectionRule::Late,
        };
        self.form(work, rule.name(), actions, &is_alike, &is_reason)
    }

    pub(super) fn pair_form(&self, work: &'a SubmissionResult, pair: &'a Match) -> Option<Form<'a>> {
        self.form(work, &pair.right.id, vec![("dismiss", 'd')], &|_| false, &|it| matches!(it, Subject::Dismiss(_)))
    }

    fn form(
        &self,
        work: &'a SubmissionResult,
        about: &'a str,
        actions: Vec<(&'static str, char)>,
        is_alike: &dyn Fn(&SubmissionResult) -> bool,
        is_reason: &dyn Fn(&Subject) -> bool,
    ) -> Option<Form<'a>> {
        let live = self.live.filter(|_| self.takes_decisions() && !actions.is_empty())?;
        let others: Vec<_> = self.results.submissions.iter().filter(|it| it.id != work.id && is_alike(it)).collect();
        let works: Vec<_> =
            [work].iter().chain(&others).map(|it| json!({"id": it.id, "source": it.fingerprint})).collect();
        let mut reasons = Vec::new();
        for (_, reason) in live.reasons.iter().filter(|(subject, _)| is_reason(subject)) {
            if reasons.len() < MOST_REASONS && !reasons.contains(&reason.as_str()) {
                reasons.push(reason.as_str());
            }
        }
        let others = others.iter().map(|other| other.id.as_str()).collect();
        Some(Form { t: self.t, works: json!(works).to_string(), others, about, actions, most: None, reasons })
    }

    /// `shown` is the decision as the page has it, so that one made since in another tab is not taken back unseen.
    pub(super) fn undo(&self, id: &str, subject: &Subject, shown: &AppliedOverride) -> Option<Undo> {
        let decisions = json!([{"id": id, "subject": subject, "reason": shown.reason}]).to_string();
        self.takes_decisions().then_some(Undo { t: self.t, decisions, is_stale: shown.stale })
    }
}
