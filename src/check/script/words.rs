//! Finding a rubric's words and phrases on a screen.

use std::ops::Range;

use crate::model::fold;

/// Text to search, blind to case, accents and spacing unless it is `exact`.
pub struct Wording {
    text: String,
    exact: bool,
}

impl Wording {
    pub fn new(text: &str, exact: bool) -> Self {
        Self { text: if exact { text.to_owned() } else { fold(text) }, exact }
    }

    /// What [`Self::places`] gives ranges of.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has(&self, phrases: &[impl AsRef<str>]) -> bool {
        !self.places(phrases).is_empty()
    }

    /// Where the phrases stand as whole words, in order. A `*` after a letter stands for any ending.
    pub fn places(&self, phrases: &[impl AsRef<str>]) -> Vec<Range<usize>> {
        let mut places = Vec::new();
        for phrase in phrases {
            let phrase = if self.exact { phrase.as_ref().to_owned() } else { fold(phrase.as_ref().trim()) };
            let stem = phrase.strip_suffix('*').filter(|stem| stem.ends_with(char::is_alphabetic));
            let wanted = stem.unwrap_or(&phrase);
            let Some(first) = wanted.chars().next() else { continue };
            for (start, _) in self.text.match_indices(first).filter(|&(start, _)| self.is_edge(start)) {
                let end = self.length_of(wanted, &self.text[start..]).map(|length| start + length);
                places.extend(end.filter(|&end| stem.is_some() || self.is_edge(end)).map(|end| start..end));
            }
        }
        places.sort_by_key(|place| place.start);
        places
    }

    /// Whether the text has words of `right`, and of `wrong`. Words inside a longer phrase of the other kind do not
    /// count, so "no es primo" does not also say "es primo".
    pub fn sides(&self, right: &[String], wrong: &[String]) -> (bool, bool) {
        let (right, wrong) = (self.places(right), self.places(wrong));
        let stands = |these: &[Range<usize>], others: &[Range<usize>]| {
            these.iter().any(|place| {
                let begun = &others[..others.partition_point(|other| other.start <= place.start)];
                !begun.iter().rev().take(NEAREST).any(|other| other.end >= place.end && other != place)
            })
        };
        (stands(&right, &wrong), stands(&wrong, &right))
    }

    /// Not inside a word, nor inside a number.
    fn is_edge(&self, at: usize) -> bool {
        let (mut before, mut after) = (self.text[..at].chars().rev(), self.text[at..].chars());
        match (before.next(), before.next(), after.next(), after.next()) {
            (Some(left), _, Some(right), _) if left.is_alphabetic() && right.is_alphabetic() => false,
            (Some('0'..='9'), _, Some('0'..='9'), _)
            | (Some('0'..='9'), _, Some('.'), Some('0'..='9'))
            | (Some('.'), Some('0'..='9'), Some('0'..='9'), _) => false,
            _ => true,
        }
    }

    /// The bytes that `wanted` takes at the start of `text`, if it is there.
    fn length_of(&self, wanted: &str, text: &str) -> Option<usize> {
        if self.exact {
            return text.starts_with(wanted).then_some(wanted.len());
        }
        let (mut wanted, mut rest, mut after_digit) = (wanted, text, false);
        while let Some(next) = wanted.trim_start().chars().next() {
            // Spacing does count between digits: "1 2" is not "12".
            let spaced = |text: &str| text.starts_with(char::is_whitespace);
            if after_digit && next.is_ascii_digit() && spaced(wanted) != spaced(rest) {
                return None;
            }
            rest = rest.trim_start().strip_prefix(next)?;
            wanted = &wanted.trim_start()[next.len_utf8()..];
            after_digit = next.is_ascii_digit();
        }
        Some(text.len() - rest.len())
    }
}

/// A phrase that holds another is among this many that start just before it.
const NEAREST: usize = 16;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_match_whole_whatever_the_case_accents_and_spacing() {
        for (phrase, text, found) in [
            ("más alto", "¡MAS\n  ALTO!", true),
            ("total: 5", "Total :5.", true),
            ("adiós", "A D I O S", true),
            ("acert*", "Acertaste", true),
            ("***", "a *** b", true),
            ("correcto", "incorrecto", false),
            ("par", "para", false),
            ("3", "13, 3.5 y 0.3", false),
            ("1 2", "12", false),
            ("12", "1 2", false),
        ] {
            assert_eq!(Wording::new(text, false).has(&[phrase]), found, "{phrase} in {text}");
        }
        assert!(!Wording::new("hola  mundo, Hola mundo", true).has(&["hola mundo"]));
    }

    #[test]
    fn the_longer_phrase_wins() {
        let (prime, composite) = (["es primo".to_owned()], ["no es primo".to_owned()]);
        assert_eq!(Wording::new("8 no es primo", false).sides(&prime, &composite), (false, true));
        assert_eq!(Wording::new("7 es primo", false).sides(&prime, &composite), (true, false));
    }
}
