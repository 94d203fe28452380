//! Text in a script, and the `$names` in it that each case fills in.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use super::yaml::near_miss;

/// One piece of text, or a list of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lines(pub Vec<String>);

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Deref for Lines {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl JsonSchema for Lines {
    fn schema_name() -> Cow<'static, str> {
        "Lines".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let scalar = json_schema!({"type": ["string", "number", "boolean"]});
        json_schema!({"anyOf": [scalar, {"type": "array", "items": scalar}]})
    }
}

/// One row of a table: a value for each `$name`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Case(pub BTreeMap<String, Lines>);

/// A `$name` that a case does not give.
#[derive(Debug)]
pub struct Unknown(pub String);

impl Unknown {
    pub(super) fn at(self, key: &str, case: &Case) -> Flaw {
        let help = near_miss(&self.0, case.0.keys().map(String::as_str));
        Flaw::new(key, format!("`${}` has no value", self.0))
            .help(help.unwrap_or_else(|| "give it one in every case, or write `$$` for a dollar sign".into()))
    }
}

impl Case {
    /// Replaces `$name` and `${name}`. `$$` is a dollar sign, and so is a `$` that no name follows.
    pub fn fill(&self, mut text: &str, escape: fn(&str) -> String) -> Result<String, Unknown> {
        let mut filled = String::new();
        while let Some((before, after)) = text.split_once('$') {
            filled += before;
            text = if let Some((name, rest)) = leading_name(after) {
                filled += &escape(&self.value(name)?.join(" "));
                rest
            } else {
                filled.push('$');
                after.strip_prefix('$').unwrap_or(after)
            };
        }
        Ok(filled + text)
    }

    /// A line that is just a `$name` becomes as many lines as its value has.
    pub fn fill_lines(&self, lines: &Lines) -> Result<Lines, Unknown> {
        let mut filled = Vec::new();
        for line in lines.iter() {
            match lone_name(line) {
                Some(name) => filled.extend_from_slice(self.value(name)?),
                _ => filled.push(self.fill(line, str::to_owned)?),
            }
        }
        Ok(Lines(filled))
    }

    fn value(&self, name: &str) -> Result<&Lines, Unknown> {
        self.0.get(name).ok_or_else(|| Unknown(name.to_owned()))
    }
}

/// The name, if `text` is just one `$name`.
pub(super) fn lone_name(text: &str) -> Option<&str> {
    leading_name(text.strip_prefix('$')?).filter(|(_, rest)| rest.is_empty()).map(|(name, _)| name)
}

/// The name at the start of `text`, and what follows it.
fn leading_name(text: &str) -> Option<(&str, &str)> {
    if let Some(braced) = text.strip_prefix('{') {
        return braced.split_once('}');
    }
    let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    text.starts_with(char::is_alphabetic).then(|| text.split_at(length))
}
