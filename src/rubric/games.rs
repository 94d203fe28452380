//! The parameters of the two built-in games' probes.

use corrige_reference::{camellos, luces};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Luces {
    pub rules: luces::Rules,
    /// Lines that must each get an error message and a new prompt.
    pub invalid_inputs: Vec<String>,
    /// How far from 50 % a room's chance of starting lit may be, in percentage points.
    pub tolerance: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Camellos {
    pub rules: camellos::Rules,
    /// How far a hole's chance may be from the rule, in percentage points.
    pub tolerance: f64,
    /// The same for the chance of a stumble.
    pub stumble_tolerance: f64,
}
