//! Puts the rubric's points, and a person's decisions, on what was found.

use jiff::Timestamp;

use super::overrides::Decisions;
use crate::check::delivery;
use crate::model::{
    CheckKind, CheckResult, Deduction, Findings, Lang, Note, Outcome, Points, Presence, RejectionRule, Status,
    SubmissionResult, Verdict, Worth,
};

pub struct Scorer<'a> {
    pub scoring: &'a [Worth],
    pub lang: Lang,
    pub deadline: Option<Timestamp>,
    pub decisions: Decisions,
}

impl Scorer<'_> {
    /// `found` is unpacked, and takes note of the decisions. `work` gives what is not scored: whose it is, and its sources.
    pub fn score(self, found: &mut Findings, work: SubmissionResult) -> SubmissionResult {
        (found.decided, found.extension) = (self.decisions.subjects.clone(), self.decisions.deadline);
        let SubmissionResult { id, student, handed_in, fingerprint, sources, .. } = work;
        let (notes, overrides) = (found.notes.clone(), self.decisions.applied.clone());
        let mut result =
            SubmissionResult { id, student, handed_in, fingerprint, sources, notes, overrides, ..Default::default() };
        // An extension never makes anybody late.
        let deadline = self.deadline.map(|deadline| deadline.max(self.decisions.deadline.unwrap_or(deadline)));
        let timed = found.times.as_ref().zip(deadline);
        let lateness = timed.and_then(|(times, deadline)| delivery::rejection_if_late(times, deadline, self.lang));
        result.late = lateness.is_some();
        result.rejections.extend(lateness.clone().filter(|_| !self.decisions.waives(RejectionRule::Late)));
        for check in self.scoring {
            let outcome = self.blocked(check, &result).or_else(|| {
                let is_timed = check.role == CheckKind::Delivery { on_time: true };
                let outcome = found.outcomes.get(&check.info.id)?.clone();
                Some(delivery::with_lateness(outcome, lateness.clone().filter(|_| is_timed)))
            });
            // Not played for want of a dependency. If that no longer blocks it, a person has passed the dependency.
            let outcome = outcome.filter(|outcome| outcome.verdict != Verdict::Skipped || !outcome.message.is_empty());
            let never_tried = || Outcome::new(Verdict::Unsure, say!(self.lang, "grade-never-tried"));
            self.record(check, outcome.unwrap_or_else(never_tried), &mut result);
        }
        self.total(&mut result);
        result.status = match found.program {
            Presence::Failed => Status::Error,
            // Points that a person gave by hand do not lift a rejection.
            Presence::Missing if !result.rejections.is_empty() && !result.score.is_zero() => Status::Rejected,
            Presence::Missing => Status::NoProgram,
            Presence::Examined if result.rejections.is_empty() => Status::Graded,
            Presence::Examined => Status::Rejected,
        };
        result
    }

    /// What a check gets when one that it depends on did not pass.
    fn blocked(&self, check: &Worth, so_far: &SubmissionResult) -> Option<Outcome> {
        let unmet = check.depends_on.iter().filter_map(|id| so_far.check(id)).filter(|it| it.verdict != Verdict::Pass);
        let needed = unmet.min_by_key(|needed| needed.verdict == Verdict::Unsure)?;
        let verdict = if needed.verdict == Verdict::Unsure { Verdict::Unsure } else { Verdict::Skipped };
        let title = &self.scoring.iter().find(|other| other.info.id == needed.id)?.info.title;
        Some(Outcome::new(verdict, say!(self.lang, "grade-depends-on", check = title)))
    }

    fn record(&self, check: &Worth, mut outcome: Outcome, result: &mut SubmissionResult) {
        let info = &check.info;
        let breaches = outcome.rejections.len() + outcome.deductions.len();
        outcome.rejections.retain(|rejection| !self.decisions.waives(rejection.rule));
        if self.decisions.waived_checks.contains(&info.id) && !std::mem::take(&mut outcome.deductions).is_empty() {
            outcome.message = say!(self.lang, "override-waived");
        }
        let left = outcome.rejections.len() + outcome.deductions.len();
        // Waiving a check's deductions does not also earn its own points.
        let keeps_its_share = matches!(check.role, CheckKind::Source { .. }) && !info.most().is_zero();
        if breaches > 0 && left == 0 && !keeps_its_share {
            (outcome.verdict, outcome.share) = (Verdict::Pass, 1.0);
        }
        let set = self.decisions.points.get(&info.id);
        if let Some(&points) = set {
            let share = if points >= info.most() { 1.0 } else { points.value() / info.most().value() };
            (outcome.verdict, outcome.share) = (Outcome::earning(share, String::new()).verdict, share);
        }
        let needs_advice = !matches!(outcome.verdict, Verdict::Pass | Verdict::Skipped | Verdict::Unsure);
        let id = || info.id.clone();
        result.deductions.extend(outcome.deductions.into_iter().map(|it| Deduction { check: id(), ..it }));
        result.notes.extend(outcome.notes.into_iter().map(|note| Note { check: id(), ..note }));
        for rejection in outcome.rejections {
            if !result.rejections.contains(&rejection) {
                result.rejections.push(rejection);
            }
        }
        result.checks.push(CheckResult {
            id: id(),
            verdict: outcome.verdict,
            points: info.max.times(outcome.share),
            max: info.max,
            bonus: info.max_bonus.times(outcome.share),
            message: outcome.message,
            advice: check.advice.clone().filter(|_| needs_advice),
            evidence: outcome.evidence,
            overridden: set.is_some() || (left < breaches && outcome.verdict != Verdict::Unsure),
        });
    }

    fn total(&self, result: &mut SubmissionResult) {
        let deducted: Points = result.deductions.iter().map(|deduction| deduction.points).sum();
        let at_best = |check: &CheckResult| if check.verdict == Verdict::Unsure { check.max } else { check.points };
        result.max = result.checks.iter().map(|check| check.max).sum();
        result.score = result.checks.iter().map(|check| check.points).sum::<Points>() - deducted;
        result.highest = result.checks.iter().map(at_best).sum::<Points>() - deducted;

        let verdicts: Vec<Verdict> = result.checks.iter().map(|check| check.verdict).collect();
        for (check, scored) in self.scoring.iter().zip(&mut result.checks) {
            let below = || self.scoring.iter().zip(&verdicts).filter(|(other, _)| supports(other, check));
            let decided = self.decisions.points.contains_key(&check.info.id);
            if decided || below().all(|(_, verdict)| matches!(verdict, Verdict::Pass | Verdict::Unsure)) {
                let at_best = if scored.verdict == Verdict::Unsure { check.info.max_bonus } else { scored.bonus };
                result.highest_bonus = result.highest_bonus + at_best;
            }
            if !decided && !scored.bonus.is_zero() && below().any(|(_, &verdict)| verdict != Verdict::Pass) {
                scored.bonus = Points::ZERO;
                scored.message = format!("{} {}", scored.message, say!(self.lang, "grade-bonus-withheld"));
            }
            result.bonus = result.bonus + scored.bonus;
        }
    }
}

/// Whether `lower` must work for `check` to earn its bonus. A program that needed a repair still works.
fn supports(lower: &Worth, check: &Worth) -> bool {
    let counts = lower.info.required || !lower.info.max_bonus.is_zero();
    lower.info.level < check.info.level && counts && lower.role != CheckKind::Builds
}
