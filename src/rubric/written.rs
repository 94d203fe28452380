//! A value of any shape in a script, and the cases that give each `$name` one.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::lines::{Case, Lines, Unknown, lone_name};
use super::yaml::KEEPING_QUOTES;
use crate::model::Datum;

/// Whether it is a number or text is only decided where a function takes or returns it.
#[derive(Clone, Debug, PartialEq)]
pub enum Written {
    /// With no quotes; empty for null.
    Plain(String),
    Quoted(String),
    List(Vec<Self>),
    Map(Vec<(Self, Self)>),
}

/// One row of a table: a value for each `$name`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Row(pub BTreeMap<String, Written>);

impl Written {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Plain(text) | Self::Quoted(text) => Some(text),
            Self::List(_) | Self::Map(_) => None,
        }
    }

    /// None if it is more than a text or a list of texts.
    pub fn lines(&self) -> Option<Lines> {
        match self {
            Self::Plain(text) if text.is_empty() => Some(Lines::default()),
            Self::List(items) => {
                let line = |item: &Self| item.lines().filter(|lines| item.text().is_some() && lines.len() == 1);
                items.iter().map(|item| line(item)?.0.pop()).collect::<Option<_>>().map(Lines)
            }
            _ => self.text().map(|text| Lines(vec![text.to_owned()])),
        }
    }

    /// With the row's values in place, whose text is `case`. An unquoted `$name` keeps the type of its value.
    pub fn datum(&self, row: &Row, case: &Case) -> Result<Datum, Unknown> {
        self.converted(&|written| match (written, written.text().unwrap_or_default()) {
            (Self::Plain(_), text) if lone_name(text).is_some() => {
                let name = lone_name(text).unwrap_or_default();
                row.0.get(name).ok_or_else(|| Unknown(name.to_owned()))?.converted(&|it| Ok(it.scalar()))
            }
            (_, text) if text.contains('$') => case.fill(text, str::to_owned).map(Datum::Text),
            _ => Ok(written.scalar()),
        })
    }

    fn converted(&self, scalar: &dyn Fn(&Self) -> Result<Datum, Unknown>) -> Result<Datum, Unknown> {
        let entry = |(key, value): &(Self, Self)| Ok((key.converted(scalar)?, value.converted(scalar)?));
        match self {
            Self::List(items) => items.iter().map(|it| it.converted(scalar)).collect::<Result<_, _>>().map(Datum::List),
            Self::Map(entries) => entries.iter().map(entry).collect::<Result<_, _>>().map(Datum::Map),
            _ => scalar(self),
        }
    }

    fn scalar(&self) -> Datum {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^-?(0|[1-9][0-9]{0,999})(\.[0-9]{1,99})?([eE][-+]?[0-9]{1,2})?$")
                .expect("the pattern is fixed")
        });
        match (self, self.text().unwrap_or_default()) {
            (Self::Plain(_), "" | "None") => Datum::Nothing,
            (Self::Plain(_), "true" | "True") => Datum::Truth(true),
            (Self::Plain(_), "false" | "False") => Datum::Truth(false),
            (Self::Plain(_), text) if NUMBER.is_match(text) => Datum::Number(text.to_owned()),
            (_, text) => Datum::Text(text.to_owned()),
        }
    }
}

impl Row {
    /// Those of its values that can stand in a text.
    pub fn case(&self) -> Case {
        Case(self.0.iter().filter_map(|(name, value)| Some((name.clone(), value.lines()?))).collect())
    }
}

impl From<&Case> for Row {
    fn from(case: &Case) -> Self {
        let list = |lines: &Lines| Written::List(lines.iter().cloned().map(Written::Quoted).collect());
        Self(case.0.iter().map(|(name, lines)| (name.clone(), list(lines))).collect())
    }
}

impl Serialize for Written {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self, self.scalar()) {
            (Self::List(items), _) => serializer.collect_seq(items),
            (Self::Map(entries), _) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
            (_, Datum::Nothing) => serializer.serialize_unit(),
            (_, Datum::Truth(truth)) => serializer.serialize_bool(truth),
            (_, Datum::Number(text)) => match text.parse() {
                Ok(whole) => serializer.serialize_i128(whole),
                Err(_) => serializer.serialize_f64(text.parse().unwrap_or_default()),
            },
            _ => serializer.serialize_str(self.text().unwrap_or_default()),
        }
    }
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(KEEPING_QUOTES, AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Written;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Written, E> {
        Ok(Written::Plain(String::new()))
    }

    fn visit_bytes<E>(self, plain: &[u8]) -> Result<Written, E> {
        Ok(Written::Plain(String::from_utf8_lossy(plain).into_owned()))
    }

    fn visit_str<E>(self, quoted: &str) -> Result<Written, E> {
        Ok(Written::Quoted(quoted.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Written, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Written::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Written, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Written::Map)
    }
}

/// For a key whose null is a value, and not its absence.
pub fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Written>, D::Error> {
    Written::deserialize(deserializer).map(Some)
}

impl JsonSchema for Written {
    fn schema_name() -> Cow<'static, str> {
        "AnyValue".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "number", "boolean", "null", "array", "object"]})
    }
}
