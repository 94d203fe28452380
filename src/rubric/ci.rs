use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What `corrige ci` shows on a pull request, whose log may be public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Ci {
    pub reveal: Reveal,
    /// Takes the place of `reveal` once the deadline has passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reveal_after_deadline: Option<Reveal>,
}

impl Ci {
    pub fn revealed(self, deadline_passed: bool) -> Reveal {
        self.reveal_after_deadline.filter(|_| deadline_passed).unwrap_or(self.reveal)
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Reveal {
    /// Only the delivery rules, and whether the program builds.
    Delivery,
    /// Each check's verdict too, without messages or evidence.
    Verdicts,
    #[default]
    Everything,
}
