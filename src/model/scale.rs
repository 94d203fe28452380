use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Turns a score into a mark, such as 0 to 10, or 1.0 to 7.0 with 4.0 at 60 %.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    /// The mark for no points.
    pub min: f64,
    /// The mark for all the points.
    pub max: f64,
    /// The lowest passing mark. Goes with `pass_at`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass_mark: Option<f64>,
    /// The percentage of the points that earns `pass_mark`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass_at: Option<f64>,
    /// The decimals that a mark is rounded to.
    #[serde(default = "one")]
    pub decimals: u8,
}

fn one() -> u8 {
    1
}
