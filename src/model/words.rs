//! Finding a rubric's word or phrase in a text.

use std::ops::Range;

use super::text::fold;

/// The words of `text`, folded and with one space between them. A name such as `snailDepth` has two.
pub fn spaced_words(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let mut last = ' ';
    for c in text.chars() {
        if c.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(c);
        last = c;
    }
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "¿¡«»“”".contains(c);
    fold(&spaced).split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    Exact,
    /// Any spaces or none, except inside a word or between digits: "1 2" is not "12".
    Free,
}

/// Where `phrase` stands as whole words. A final `*` stands for any ending.
pub fn phrase_places<'a>(text: &'a str, phrase: &'a str, spacing: Spacing) -> impl Iterator<Item = Range<usize>> + 'a {
    let stem = phrase.strip_suffix('*').filter(|stem| stem.ends_with(char::is_alphabetic));
    let wanted = stem.unwrap_or(phrase);
    let first_word = wanted.find(|c: char| !c.is_alphabetic()).unwrap_or(wanted.len());
    let start = &wanted[..first_word.max(wanted.chars().next().map_or(0, char::len_utf8))];
    let starts = text.match_indices(start).map(|(at, _)| at).take_while(move |_| !start.is_empty());
    starts.filter(|&at| is_edge(text, at)).filter_map(move |at| {
        let length = match spacing {
            Spacing::Exact => text[at..].starts_with(wanted).then_some(wanted.len())?,
            Spacing::Free => loose_length(wanted, &text[at..])?,
        };
        (stem.is_some() || is_edge(text, at + length)).then_some(at..at + length)
    })
}

/// Not inside a word, nor inside a number.
fn is_edge(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    match (before.next(), before.next(), after.next(), after.next()) {
        (Some(left), _, Some(right), _) if left.is_alphabetic() && right.is_alphabetic() => false,
        (Some('0'..='9'), _, Some('0'..='9'), _)
        | (Some('0'..='9'), _, Some('.'), Some('0'..='9'))
        | (Some('.'), Some('0'..='9'), Some('0'..='9'), _) => false,
        _ => true,
    }
}

/// The bytes that `wanted` takes at the start of `text`, if it is there.
fn loose_length(mut wanted: &str, text: &str) -> Option<usize> {
    let (mut rest, mut previous) = (text, ' ');
    while let Some(next) = wanted.trim_start().chars().next() {
        let (should_part, parts) = (wanted.starts_with(char::is_whitespace), rest.starts_with(char::is_whitespace));
        let splits_a_word = previous.is_alphabetic() && next.is_alphabetic() && parts && !should_part;
        if splits_a_word || (previous.is_ascii_digit() && next.is_ascii_digit() && parts != should_part) {
            return None;
        }
        rest = rest.trim_start().strip_prefix(next)?;
        wanted = &wanted.trim_start()[next.len_utf8()..];
        previous = next;
    }
    Some(text.len() - rest.len())
}
