use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Language, Points, Text};

/// Rules over the syntax tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct SourceRule {
    /// Each use of one of these is a breach.
    pub forbid: Vec<Pattern>,
    /// Each of these that is missing is a breach.
    pub require: Vec<Pattern>,
    /// Each use of one of these gets a note and costs nothing.
    pub note: Vec<Pattern>,
    /// Points taken from the total for each breach.
    pub penalty: Points,
    /// The most that this check takes in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cap: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
}

/// A named `construct` or a tree-sitter `query`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Pattern {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub construct: Option<Construct>,
    /// A tree-sitter query. Each match is one use, placed at its `@use` capture or else its first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
    /// Apply it to programs in this language only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    /// Count only the uses with one of these names.
    pub names: Vec<String>,
    /// Leave out the uses with one of these names.
    pub except: Vec<String>,
    /// For `calls`, the literal arguments; for `variables`, the values that they hold.
    pub values: Vec<String>,
    /// Under `require`, the uses needed. One by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<usize>,
    /// What to call it in messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Text>,
    /// Also put each use in the queue of what needs a person.
    pub review: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Construct {
    /// The student's own functions or methods, `main` aside in Java.
    Functions,
    Lambdas,
    /// Classes, the one that holds `main` aside in Java.
    Classes,
    Try,
    /// Lists, tuples, dictionaries and sets; in Java, arrays and collections.
    Collections,
    /// Named `while`, `for` or `do`.
    Loops,
    /// Named `if`, `switch` or `match`.
    Conditionals,
    /// Named by module or class.
    Imports,
    /// Named by function or method.
    Calls,
    /// Calls of Python's built-in functions.
    Builtins,
    /// Each variable counts once.
    Variables,
}

/// Measured shares of well-kept code, each an equal part of the check's points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Style {
    pub parts: Vec<StylePart>,
    /// The percentage at which a part is earned in full; below it, in proportion.
    pub full_at: f64,
    /// For `comments`: the key parts (`start`, `input`, `inversion`, `count`, `victory`), each with the
    /// beginnings of words by which a comment names it.
    #[serde(default)]
    pub topics: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StylePart {
    Indentation,
    Naming,
    /// Comments on the key parts.
    Comments,
    /// No dead or commented-out code, and named constants for the game's numbers.
    Order,
}
