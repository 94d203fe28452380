//! Rules about names, places and times.

use jiff::Timestamp;

use crate::model::{Lang, Outcome, Rejection, Verdict};
use crate::rubric::DeliveryRule;
use crate::submission::Submission;

/// Broken rules are in the outcome's `rejections`, and warnings in its `notes`.
pub fn judge(_rule: &DeliveryRule, _submission: &Submission, _deadline: Option<Timestamp>, _lang: Lang) -> Outcome {
    Outcome::new(Verdict::Unsure, String::new())
}

pub fn lateness(_submission: &Submission, _deadline: Timestamp, _lang: Lang) -> Option<Rejection> {
    None
}
