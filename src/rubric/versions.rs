//! The versions of Python and Java that a course uses.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use crate::model::Language;

const OLDEST_JAVA: u32 = 17;
const OLDEST_PYTHON_3: u32 = 8;

/// The versions to grade with. The Gradescope zip and the action install them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Versions {
    /// Such as `3.12`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("type" = ["string", "number"]))]
    pub python: Option<String>,
    /// Such as `21`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("type" = ["string", "integer"]))]
    pub java: Option<String>,
}

impl Versions {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn of(&self, language: Language) -> Option<&str> {
        match language {
            Language::Python => self.python.as_deref(),
            Language::Java => self.java.as_deref(),
        }
    }

    pub(super) fn validate(&self) -> Result<(), Flaw> {
        let is_from =
            |oldest: u32, text: &str| text.parse().is_ok_and(|it: u32| it >= oldest && it.to_string() == text);
        let is_python = |version: &str| version.strip_prefix("3.").is_some_and(|it| is_from(OLDEST_PYTHON_3, it));
        if !self.python.as_deref().is_none_or(is_python) {
            let message = format!("give two numbers, such as 3.12, from 3.{OLDEST_PYTHON_3} on");
            return Err(Flaw::new("versions.python", message));
        }
        if !self.java.as_deref().is_none_or(|version| is_from(OLDEST_JAVA, version)) {
            return Err(Flaw::new("versions.java", format!("give one number, such as 21, from {OLDEST_JAVA} on")));
        }
        Ok(())
    }
}
