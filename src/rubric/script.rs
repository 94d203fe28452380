use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A fixed dialogue with any console program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Script {}
