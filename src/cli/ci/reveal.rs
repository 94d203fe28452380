//! Keeping answers out of a public log. The results are cut down once, before anything is made from them.

use crate::model::{CheckResult, Lang, Points, Results, SubmissionResult};
use crate::rubric::current::{Check, Rubric};
use crate::rubric::{Probe, Reveal};

/// Shown in full at every setting.
fn is_open(check: &Check) -> bool {
    check.delivery.is_some() || check.probe == Some(Probe::Builds)
}

/// A check that never runs cannot leak, not even through the time that the job takes.
pub fn leave_out_hidden_checks(rubric: &mut Rubric, reveal: Reveal) {
    rubric.checks.retain(|check| reveal != Reveal::Delivery || is_open(check));
}

pub fn notice(reveal: Reveal, lang: Lang) -> Option<String> {
    match reveal {
        Reveal::Delivery => Some(say!(lang, "ci-shows-delivery")),
        Reveal::Verdicts => Some(say!(lang, "ci-shows-verdicts")),
        Reveal::Everything => None,
    }
}

/// Short of everything, the totals are 0 out of 0.
pub fn conceal(mut results: Results, rubric: &Rubric, reveal: Reveal) -> Results {
    if reveal == Reveal::Everything {
        return results;
    }
    let open = |id: &str| rubric.checks.iter().any(|check| check.id == id && is_open(check));
    let listed = |id: &str| open(id) || reveal == Reveal::Verdicts;
    results.rubric.scale = None;
    results.rubric.checks.retain(|info| listed(&info.id));
    for info in &mut results.rubric.checks {
        // A deduction fails the run. With its lines hidden, its check has to say so.
        let mut deductions = results.submissions.iter().flat_map(|submission| &submission.deductions);
        info.required |= deductions.any(|deduction| deduction.check == info.id && !deduction.points.is_zero());
    }
    let verdict_alone = |check: CheckResult| CheckResult {
        id: check.id,
        verdict: check.verdict,
        points: Points::ZERO,
        max: Points::ZERO,
        bonus: Points::ZERO,
        message: String::new(),
        advice: None,
        evidence: Vec::new(),
        overridden: false,
    };
    // Fields are named one by one, so that a new one stays hidden until it is added here.
    let cut_down = |whole: SubmissionResult| SubmissionResult {
        id: whole.id,
        status: whole.status,
        late: whole.late,
        checks: (whole.checks.into_iter().filter(|check| listed(&check.id)))
            .map(|check| if open(&check.id) { check } else { verdict_alone(check) })
            .collect(),
        rejections: whole.rejections,
        notes: whole.notes.into_iter().filter(|note| note.check.is_empty() || open(&note.check)).collect(),
        student: whole.student,
        handed_in: whole.handed_in,
        fingerprint: whole.fingerprint,
        sources: whole.sources,
        ..SubmissionResult::default()
    };
    results.submissions = std::mem::take(&mut results.submissions).into_iter().map(cut_down).collect();
    results
}
