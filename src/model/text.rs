//! Human languages, and text made safe or comparable.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    Es,
    En,
}

impl Lang {
    pub fn code(self) -> &'static str {
        match self {
            Self::Es => "es",
            Self::En => "en",
        }
    }
}

/// A rubric's own wording: one string, or one for each language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a string, or the keys `es` and `en`")]
pub enum Text {
    Same(String),
    Translated { es: String, en: String },
}

impl Text {
    pub fn get(&self, lang: Lang) -> &str {
        match (self, lang) {
            (Self::Same(text), _)
            | (Self::Translated { es: text, .. }, Lang::Es)
            | (Self::Translated { en: text, .. }, Lang::En) => text,
        }
    }
}

/// Lower case without accents, for comparing what people wrote.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

/// A student's text without escape sequences, and with any other character that could drive a terminal,
/// reorder a line or break XML replaced. Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    static ESCAPES: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])|\r")
            .expect("the pattern is fixed")
    });
    let unsafe_char = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(unsafe_char) {
        return text.to_owned();
    }
    ESCAPES.replace_all(text, "").replace(unsafe_char, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_and_both_ways_of_writing_accents() {
        assert_eq!(fold("PÉREZ Nun\u{303}ez"), "perez nunez");
    }

    #[test]
    fn printable_text_keeps_words_and_layout_only() {
        assert_eq!(printable("\x1b[31mrojo\x1b[0m\r\n\x1b]0;title\x07\ta\x08\u{202e}"), "rojo\n\ta\u{fffd}\u{fffd}");
    }
}
