//! What a function is given and what it returns, in either language.

use super::source::Language;

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Nothing,
    Truth(bool),
    /// As a program would write it, so that `2.0` is a real number and a long one loses no digit.
    Number(String),
    Text(String),
    /// Also a tuple or an array.
    List(Vec<Self>),
    Set(Vec<Self>),
    Map(Vec<(Self, Self)>),
    /// Any other object, as it prints.
    Object(String),
}

impl Datum {
    /// As a person reads it, and as the host of that language parses it.
    pub fn written(&self, language: Language) -> String {
        let either = |python: &str, java: &str| {
            match language {
                Language::Python => python,
                Language::Java => java,
            }
            .to_owned()
        };
        match self {
            Self::Nothing => either("None", "null"),
            Self::Truth(true) => either("True", "true"),
            Self::Truth(false) => either("False", "false"),
            Self::Number(text) | Self::Object(text) => text.clone(),
            Self::Text(text) => serde_json::Value::from(&**text).to_string(),
            Self::List(items) => format!("[{}]", Self::listed(items, language)),
            Self::Set(items) => format!("{{{}}}", Self::listed(items, language)),
            Self::Map(entries) => {
                let entry = |(key, value): &(Self, Self)| [key, value].map(|it| it.written(language)).join(": ");
                format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
        }
    }

    pub fn listed(items: &[Self], language: Language) -> String {
        items.iter().map(|item| item.written(language)).collect::<Vec<_>>().join(", ")
    }
}
