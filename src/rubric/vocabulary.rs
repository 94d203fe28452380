use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Words that name what experiment has found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Vocabulary {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Words(Vec<String>);
