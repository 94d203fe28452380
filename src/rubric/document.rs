use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Camellos, Check, Luces, Vocabulary};
use crate::model::{CheckInfo, Lang, Language, Limits, RubricInfo, Scale, Source, Text};

/// A rubric for `corrige`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    /// The version of this file format: 1.
    pub format: u32,
    /// A short name, recorded in the results.
    pub id: String,
    pub title: Text,
    /// The language of what students read.
    #[serde(default)]
    pub language: Lang,
    /// The programming languages that students may use, the usual one first.
    pub runtimes: Vec<Language>,
    /// Work handed in after this time is late, such as `2026-11-22T14:15:00+01:00`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<Scale>,
    #[serde(default)]
    pub limits: Limits,
    /// The parameters of the `luces.*` probes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub luces: Option<Luces>,
    /// The parameters of the `camellos.*` probes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub camellos: Option<Camellos>,
    #[serde(default)]
    pub vocabulary: Vocabulary,
    pub checks: Vec<Check>,
    /// The rubric's public sample programs, each named by its `path`, which submissions are compared with.
    #[serde(skip)]
    pub sample_sources: Vec<Source>,
}

impl Rubric {
    /// A digest of everything that can change a result. Comments and layout do not count.
    pub fn hash(&self) -> String {
        let digest = Sha256::digest(serde_json::to_vec(self).unwrap_or_default());
        digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect()
    }

    pub fn info(&self, lang: Lang) -> RubricInfo {
        let describe = |check: &Check| CheckInfo {
            id: check.id.clone(),
            title: check.title.as_ref().map_or(&*check.id, |title| title.get(lang)).to_owned(),
            max: check.points,
            max_bonus: check.bonus,
            level: check.level,
            required: check.required,
            suggestion: check.source.as_ref().is_some_and(|rule| rule.style.is_some()),
        };
        RubricInfo {
            id: self.id.clone(),
            hash: self.hash(),
            title: self.title.get(lang).to_owned(),
            checks: self.checks.iter().map(describe).collect(),
            scale: self.scale,
        }
    }
}
