//! What is found of one rule. A loss cannot be made without a warrant for the binding and a play that shows it.

use super::evidence::Proof;
use crate::check::game::bind::Warrant;
use crate::model::{Evidence, Lang, Outcome, Verdict};
use crate::play::{Halt, Stage};

/// Faults beyond this many still cost, but are not spelt out.
pub const SPELT_OUT: usize = 4;

#[derive(Clone)]
pub struct Loss {
    proof: Proof,
    /// The share of the rule that is still earned.
    share: f64,
    /// The rule was not attempted.
    is_absence: bool,
}

impl Loss {
    pub fn counterexample(_: Warrant, proof: Proof, share: f64) -> Self {
        Self { proof, share, is_absence: false }
    }

    pub fn absence(_: Warrant, proof: Proof) -> Self {
        Self { proof, share: 0.0, is_absence: true }
    }
}

#[derive(Clone, Default)]
pub struct Finding {
    pub losses: Vec<Loss>,
    /// What a person should look at, unless the rule is lost anyway.
    pub doubts: Vec<Proof>,
    /// Whether some part of it was seen to work.
    pub is_attempted: bool,
    /// What was measured, to say when it holds.
    pub figures: Vec<String>,
}

impl Finding {
    pub fn holds(&self) -> bool {
        self.losses.is_empty() && self.doubts.is_empty()
    }

    /// A loss is only a doubt if the rule holds under another theory that is as good.
    pub fn contest(&mut self, rival: &Self, lang: Lang) {
        if rival.holds() && rival.is_attempted {
            let doubt = |loss: Loss| loss.proof.explained(say!(lang, "game-contested"), false);
            self.doubts.splice(..0, self.losses.drain(..).map(doubt));
        }
    }

    pub fn share(&self) -> f64 {
        self.losses.iter().map(|loss| loss.share).fold(1.0, f64::min)
    }

    pub fn is_absent(&self) -> bool {
        !self.is_attempted && self.losses.iter().any(|loss| loss.is_absence)
    }

    pub fn is_in_doubt(&self) -> bool {
        self.losses.is_empty() && !self.doubts.is_empty()
    }

    /// A rule that is absent gets one proof, which says so.
    fn proofs(&self) -> Vec<&Proof> {
        let losses = self.losses.iter().filter(|loss| loss.is_absence || !self.is_absent()).map(|loss| &loss.proof);
        let doubts = self.doubts.iter().filter(|_| self.is_in_doubt()).take(1);
        losses.take(if self.is_absent() { 1 } else { SPELT_OUT }).chain(doubts).collect()
    }
}

/// The outcome of a check that pays for these rules in equal parts.
pub fn outcome(findings: &[&Finding], stage: &mut Stage, lang: Lang) -> Result<Outcome, Halt> {
    let (mut messages, mut evidence): (Vec<&str>, Vec<Evidence>) = Default::default();
    for (finding, proof) in findings.iter().flat_map(|it| it.proofs().into_iter().map(move |proof| (it, proof))) {
        if !messages.contains(&proof.message()) {
            messages.push(proof.message());
            let is_a_fault = !finding.is_absent() && !finding.is_in_doubt();
            evidence.extend(if is_a_fault { proof.located(stage)? } else { proof.evidence() });
        }
    }
    let earned =
        findings.iter().filter(|it| !it.is_in_doubt()).map(|it| it.share()).sum::<f64>() / findings.len().max(1) as f64;
    let outcome = match () {
        () if findings.iter().any(|it| it.is_in_doubt()) => {
            Outcome { share: earned, ..Outcome::new(Verdict::Unsure, messages.join(" ")) }
        }
        () if findings.iter().all(|it| it.is_absent()) => Outcome::new(Verdict::Absent, messages.join(" ")),
        () if messages.is_empty() => {
            let figures = findings.iter().flat_map(|it| it.figures.iter().cloned());
            Outcome::new(
                Verdict::Pass,
                [say!(lang, "game-holds")].into_iter().chain(figures).collect::<Vec<_>>().join(" "),
            )
        }
        () => {
            let held = findings.iter().filter(|it| it.share() >= 1.0).count();
            let why = match held as f64 / findings.len() as f64 == earned {
                true => say!(lang, "grade-parts-earned", earned = held, parts = findings.len(), unit = "rules"),
                false => say!(lang, "grade-share-earned", percent = (earned * 100.0).round()),
            };
            messages.extend((earned > 0.0 && earned < 1.0).then_some(&*why));
            Outcome::earning(earned, messages.join(" "))
        }
    };
    Ok(outcome.with(evidence))
}
