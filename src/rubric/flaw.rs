//! Something wrong in a rubric that its types alone cannot refuse.

use std::fmt::Display;

/// Something wrong with the value at `key`, a path such as `checks.2.points`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Flaw {
    pub key: String,
    pub message: String,
    pub help: Option<String>,
}

impl Flaw {
    pub(super) fn new(key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { key: key.into(), message: message.into(), help: None }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn under(self, parent: impl Display) -> Self {
        Self { key: format!("{parent}.{}", self.key), ..self }
    }
}

pub(super) fn bad_regex(key: String, error: &regex::Error) -> Flaw {
    let text = error.to_string();
    let reason = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
    Flaw::new(key, format!("this is not a valid regular expression: {reason}"))
}
