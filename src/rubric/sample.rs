use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lines::Lines;
use crate::model::{Points, Source, Verdict};

/// A submission whose verdicts are known, for `corrige rubric test`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    /// Its file, or a list of its files.
    pub path: Lines,
    /// Verdicts by check id. A check that is not named must pass, or be skipped after one that is.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub expect: BTreeMap<String, Verdict>,
    /// The score that it must get.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Points>,
    #[serde(skip)]
    pub sources: Vec<Source>,
}
