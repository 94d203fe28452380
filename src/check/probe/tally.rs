//! Adds up the parts of a check: rooms, holes, inputs or endings.

use crate::model::{Evidence, Lang, Outcome, Picture, Verdict};
use crate::play::Record;

/// Faults beyond this many still cost, but are not spelt out.
const SPELT_OUT: usize = 9;

/// One thing that is wrong, with what shows it.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub message: String,
    pub evidence: Vec<Evidence>,
}

impl Flaw {
    /// Shown by `record` up to `turn`.
    pub fn at(record: &Record, turn: usize, message: String, expected: String, seen: String) -> Self {
        Self { message, evidence: record.evidence(turn, expected, seen) }
    }

    /// The program did not do what was expected at the end of `turn`: it went on, ended or broke.
    pub fn in_state(record: &Record, turn: usize, message: String, expected: String, lang: Lang) -> Self {
        let reached = &record.turns[turn.min(record.moves())];
        let seen = reached.describe(lang);
        let message = if reached.broken().is_some() { format!("{message} {seen}") } else { message };
        Self::at(record, turn, message, expected, seen)
    }

    #[must_use]
    pub fn pictured(mut self, drawing: Picture) -> Self {
        if let Some(Evidence::Play { picture, .. }) = self.evidence.first_mut() {
            *picture = Some(drawing);
        }
        self
    }

    pub fn verdict(self, verdict: Verdict) -> Outcome {
        Outcome::new(verdict, self.message).with(self.evidence)
    }

    pub fn fail(self) -> Outcome {
        self.verdict(Verdict::Fail)
    }
}

/// Equal parts, of which each flaw costs one.
pub struct Tally {
    parts: usize,
    flaws: Vec<Flaw>,
}

impl Tally {
    pub fn of(parts: usize) -> Self {
        Self { parts: parts.max(1), flaws: Vec::new() }
    }

    pub fn add(&mut self, flaw: impl IntoIterator<Item = Flaw>) {
        self.flaws.extend(flaw);
    }

    pub fn is_clean(&self) -> bool {
        self.flaws.is_empty()
    }

    pub fn outcome(self, passed: String) -> Outcome {
        if self.flaws.is_empty() {
            return Outcome::new(Verdict::Pass, passed);
        }
        let share = self.parts.saturating_sub(self.flaws.len()) as f64 / self.parts as f64;
        let (mut messages, mut evidence) = (Vec::new(), Vec::new());
        for flaw in self.flaws.into_iter().take(SPELT_OUT) {
            if !messages.contains(&flaw.message) {
                messages.push(flaw.message);
            }
            for piece in flaw.evidence {
                if !evidence.contains(&piece) {
                    evidence.push(piece);
                }
            }
        }
        Outcome::earning(share, messages.join(" ")).with(evidence)
    }
}

/// A number for a message: at most two decimals, and none if it is whole.
pub fn tidy(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}
