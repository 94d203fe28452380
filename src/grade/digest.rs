//! Digests of work and of settings.

use std::collections::BTreeSet;

use crate::model::hex_digest;
use crate::submission::Candidate;

pub const FINGERPRINT_LENGTH: usize = 12;

/// Of the text alone: moving or renaming a file does not change it.
pub(super) fn fingerprint(programs: &[Candidate]) -> String {
    let units = programs.iter().flat_map(|program| &program.units);
    let texts: BTreeSet<&str> = units.map(|unit| unit.source.text.as_str()).collect();
    digest(&texts)[..FINGERPRINT_LENGTH].to_owned()
}

pub(super) fn digest(value: &impl serde::Serialize) -> String {
    hex_digest(serde_json::to_vec(value).unwrap_or_default())
}
