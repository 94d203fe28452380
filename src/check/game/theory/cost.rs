//! What a theory costs: 1 for each rule that it finds broken, and more for all that it fails to explain.

use super::Theory;
use crate::check::game::study::Study;
use crate::check::game::verdict::Finding;

/// A theory must not win by deciding less.
const UNDECIDED: f64 = 1.3;
/// A rule that is partly right costs up to this much less.
const PARTLY_RIGHT: f64 = 0.3;
const FIX: f64 = 0.1;
/// For each unit of likeness that its links lack.
const UNLIKE: f64 = 3.0;
/// Without a variable nothing is ever seen to be wrong, which must not pass for being right.
const UNBOUND_STATE: f64 = 2.5;
const STRAY_DRAW: f64 = 0.7;
/// That some step is left unexplained, and that every step is.
const SOME_UNEXPLAINED: f64 = 0.4;
const ALL_UNEXPLAINED: f64 = 4.0;
/// That every step is explained only by leaving something open.
const ALL_VAGUE: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Cost {
    faults: f64,
    /// What is left unexplained, or is explained only with effort.
    pub misfit: f64,
}

/// The rules that are broken as far as a survey can tell. A missing extension is not.
pub fn broken_in_survey(study: &Study) -> Vec<usize> {
    let (model, fixes) = (study.model, &study.diagnosis.variant.0);
    let fixed = |rule: usize| {
        fixes.iter().any(|fix| fix.rule(model) == rule && !(fix.is_a_lack() && model.rules[rule].optional))
    };
    (0..model.rules.len()).filter(|rule| fixed(*rule) || study.wrongly_drawn.contains(rule)).collect()
}

impl Cost {
    pub fn of_survey(study: &Study, theory: &Theory, broken: &[usize]) -> Self {
        Self { faults: broken.len() as f64, misfit: misfit(study, theory) }
    }

    pub fn of_findings(study: &Study, theory: &Theory, findings: &[Finding]) -> Self {
        let of_rule = |finding: &Finding| match () {
            () if finding.holds() => 0.0,
            () if finding.is_in_doubt() => UNDECIDED,
            () => 1.0 - PARTLY_RIGHT * finding.share(),
        };
        Self { faults: findings.iter().map(of_rule).sum(), misfit: misfit(study, theory) }
    }

    pub fn total(self) -> f64 {
        self.faults + self.misfit
    }

    pub fn leaves_something(self) -> bool {
        self.misfit >= SOME_UNEXPLAINED
    }
}

fn misfit(study: &Study, theory: &Theory) -> f64 {
    let (model, fixes) = (study.model, &study.diagnosis.variant.0);
    let steps = || study.plays.iter().flat_map(|(_, steps)| steps).filter(|seen| seen.at > 0);
    let share = |count: usize| count as f64 / steps().count().max(1) as f64;
    let wrong = steps().filter(|seen| seen.is_wrong()).count();
    let vague = steps().filter(|seen| seen.outcome().stretches() > 0).count();
    let is_unbound = |&state: &usize| study.bindings.link(state).is_none() && study.bindings.is_needed(model, state);
    SOME_UNEXPLAINED * f64::from(wrong > 0)
        + ALL_UNEXPLAINED * share(wrong)
        + ALL_VAGUE * share(vague)
        + FIX * fixes.iter().filter(|fix| !fix.is_a_lack()).count() as f64
        + UNBOUND_STATE * (0..model.state.len()).filter(is_unbound).count() as f64
        + STRAY_DRAW * study.surveyor.strays().len() as f64
        + UNLIKE * theory.unlikeness
}
