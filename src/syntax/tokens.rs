//! Words, numbers, strings and signs. Unlike a tree, they survive a missing bracket.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::Language;

/// A long string or a comment that never closes takes the rest, so that no text is scanned twice.
const JAVA: &str = r#"//.*|/\*(?s:.*?)(?:\*/|\z)|"""(?s:\\.|.)*?(?:"""|\z)"#;
const PYTHON: &str = r#"\#.*|(?i:[rbfu]{0,2})(?:"""(?s:\\.|.)*?(?:"""|\z)|\x27{3}(?s:\\.|.)*?(?:\x27{3}|\z)|SHORT)"#;
const SHORT_STRING: &str = r#""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"#;
const OTHER: &str = r"[0-9]+\.[0-9]*|[\w$]+|\+\+|--|&&|\|\||(?://|\*\*|[-+*/%<>=!])=?|\S";

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub line: u32,
}

impl<'a> Token<'a> {
    /// A string without its prefix and its quotes.
    pub fn unquoted(&self) -> &'a str {
        self.text.trim_start_matches(char::is_alphabetic).trim_matches(['"', '\''])
    }

    pub fn is_string(&self) -> bool {
        self.text.contains(['"', '\''])
    }
}

/// Whether a token is a name or a keyword.
pub fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == '$')
        && !token.contains(['"', '\''])
}

/// All but the comments.
pub fn tokens(language: Language, text: &str) -> impl Iterator<Item = Token<'_>> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [format!("{JAVA}|{SHORT_STRING}|{OTHER}"), format!("{}|{OTHER}", PYTHON.replace("SHORT", SHORT_STRING))]
            .map(|pattern| Regex::new(&pattern).expect("the pattern is fixed"))
    });
    let (pattern, comments): (_, &[&str]) = match language {
        Language::Java => (&PATTERNS[0], &["//", "/*"]),
        Language::Python => (&PATTERNS[1], &["#"]),
    };
    let (mut line, mut counted) = (1, 0);
    let all = pattern.find_iter(text).map(move |found| {
        line += text[counted..found.start()].matches('\n').count() as u32;
        counted = found.start();
        Token { text: found.as_str(), line }
    });
    all.filter(move |token| !comments.iter().any(|start| token.text.starts_with(start)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_a_string_that_never_closes_ends_with_its_line() {
        let found: Vec<_> = tokens(Language::Python, "a //= 2.5 # it's\nf'{a}#' 'open\nb").collect();
        let found: Vec<_> = found.iter().map(|token| (token.text, token.line)).collect();
        assert_eq!(found, [("a", 1), ("//=", 1), ("2.5", 1), ("f'{a}#'", 2), ("'open", 2), ("b", 3)]);
    }
}
