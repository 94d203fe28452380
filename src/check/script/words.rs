//! Whether a screen says a rubric's words, or denies them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::{Spacing, fold, phrase_places};

/// A phrase that holds another is among this many that start just before it.
const NEAREST: usize = 16;
const NEGATIONS: [&str; 12] =
    ["no", "not", "non", "never", "nunca", "ni", "nor", "neither", "cannot", "tampoco", "isnt", "sin"];
/// They may stand between a negation and what it denies: "no es un primo".
const LINKS: [&str; 18] = [
    "a", "an", "the", "be", "been", "to", "es", "son", "esta", "estan", "fue", "ha", "has", "he", "un", "una", "el",
    "la",
];
/// A negation with more words than these after it is about something else.
const NEGATION_REACH: usize = 2;
/// The bytes before a phrase that are searched for one.
const LOOK_BACK: usize = 80;

static LETTER_SPACED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(?:[a-z] ){3,}[a-z]\b").expect("the pattern is fixed"));
/// "Valid: False", or "Is it prime? No."
static ANSWERED_NO: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^\w*[ ?]*(?:[:=?]|-+>)[ >]*(?:false|fals[oa]|no) *(?:[.!\n]|$)").expect("the pattern is fixed")
});

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    None,
    Denied,
    /// A negation nearby may be about it.
    Hedged,
    Said,
}

/// Text to search, blind to case, accents and spacing unless it is `exact`.
pub struct Searchable {
    text: String,
    exact: bool,
}

impl Searchable {
    pub fn new(text: &str, exact: bool) -> Self {
        if exact {
            return Self { text: text.to_owned(), exact };
        }
        let folded = fold(text);
        // "A D I O S" is a word too.
        let joined = LETTER_SPACED.replace_all(&folded, |letters: &Captures| letters[0].replace(' ', ""));
        Self { text: if joined == folded { folded } else { format!("{folded}\n\0\n{joined}") }, exact }
    }

    pub fn mention(&self, phrases: &[impl AsRef<str>]) -> Mention {
        self.strongest(self.places(phrases).iter())
    }

    /// How it mentions `right`, and `wrong`. Words inside a longer phrase of the other kind do not count, so
    /// "no es primo" does not also mention "es primo".
    pub fn sides(&self, right: &[String], wrong: &[String]) -> (Mention, Mention) {
        let (right, wrong) = (self.places(right), self.places(wrong));
        let side = |these: &[Range<usize>], others: &[Range<usize>]| {
            self.strongest(these.iter().filter(|place| {
                let begun = &others[..others.partition_point(|other| other.start <= place.start)];
                !begun.iter().rev().take(NEAREST).any(|other| other.end >= place.end && other != *place)
            }))
        };
        (side(&right, &wrong), side(&wrong, &right))
    }

    fn places(&self, phrases: &[impl AsRef<str>]) -> Vec<Range<usize>> {
        let mut places = Vec::new();
        for phrase in phrases.iter().map(AsRef::as_ref) {
            match self.exact {
                true => places.extend(phrase_places(&self.text, phrase, Spacing::Exact)),
                false => places.extend(phrase_places(&self.text, &fold(phrase.trim()), Spacing::Free)),
            }
        }
        places.sort_by_key(|place| place.start);
        places
    }

    fn strongest<'a>(&self, places: impl Iterator<Item = &'a Range<usize>>) -> Mention {
        places.map(|place| self.mention_at(place)).max().unwrap_or(Mention::None)
    }

    fn mention_at(&self, place: &Range<usize>) -> Mention {
        if ANSWERED_NO.is_match(&self.text[place.end..]) {
            return Mention::Denied;
        }
        let before = (place.start.saturating_sub(LOOK_BACK)..).find_map(|from| self.text.get(from..place.start));
        let before = fold(before.unwrap_or_default()).replace("n't", " not").replace("n’t", " not").replace(" -", ",");
        let clause = before.rsplit(|c: char| ".,;:!?¡¿()\n".contains(c)).next().unwrap_or_default();
        let words =
            clause.rsplit(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty() && !LINKS.contains(word));
        let starts_anew = |word: &&str| ["pero", "but", "y", "and", "sino"].contains(word);
        match words.take_while(|word| !starts_anew(word)).position(|word| NEGATIONS.contains(&word)) {
            Some(0) => Mention::Denied,
            Some(1..=NEGATION_REACH) => Mention::Hedged,
            _ => Mention::Said,
        }
    }
}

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
            ("demo*", "de modo que", false),
            ("par", "para", false),
            ("3", "13, 3.5 y 0.3", false),
            ("1 2", "12", false),
            ("12", "1 2", false),
        ] {
            assert_eq!(Searchable::new(text, false).mention(&[phrase]) == Mention::Said, found, "{phrase} in {text}");
        }
        assert_eq!(Searchable::new("hola  mundo, Hola mundo", true).mention(&["hola mundo"]), Mention::None);
    }

    #[test]
    fn the_longer_phrase_wins() {
        let (prime, composite) = (["es primo".to_owned()], ["no es primo".to_owned()]);
        assert_eq!(Searchable::new("8 no es primo", false).sides(&prime, &composite), (Mention::None, Mention::Said));
        assert_eq!(Searchable::new("7 es primo", false).sides(&prime, &composite), (Mention::Said, Mention::None));
    }

    #[test]
    fn a_negation_is_not_the_word() {
        for (text, mention) in [
            ("Not a valid plate", Mention::Denied),
            ("It isn't valid", Mention::Denied),
            ("Valid: False", Mention::Denied),
            ("No es válida", Mention::Denied),
            ("That does not look valid", Mention::Hedged),
            ("No, it is valid", Mention::Said),
            ("Not new but valid", Mention::Said),
            ("Valid: no errors", Mention::Said),
        ] {
            assert_eq!(Searchable::new(text, false).mention(&["valid*"]), mention, "{text}");
        }
    }
}
