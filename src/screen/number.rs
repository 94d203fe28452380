//! The numbers on a screen, each with several names made from the words around it.

use std::collections::HashMap;
use std::ops::Range;

use super::mix::mix;
use super::slot::Slot;

/// Longer runs of digits are rulers or noise.
const MOST_DIGITS: usize = 9;
/// Words are compared by their first letters, so that a plural does not rename a slot.
const STEM: usize = 4;
/// The whole words that tell "estás en la casilla" from "está en la casilla".
const PHRASE: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// An index into the screen's lines.
    pub line: usize,
    pub span: Range<usize>,
    /// Its names, the most specific first: by the whole line, by the phrase before it, by the line's first word
    /// and the word before it, by the word before it, by the word after it, and by the word before it counting
    /// from the bottom of the screen.
    pub slots: [Slot; 6],
}

enum Token {
    Word(u64),
    Number(f64, Range<usize>),
}

pub fn find_all(lines: &[String]) -> Vec<Number> {
    let mut seen: HashMap<u64, u64> = HashMap::new();
    let (mut numbers, mut last_names) = (Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.bytes().any(|byte| byte.is_ascii_digit())) {
        let tokens = tokens(line);
        let word = |token: &Token| if let Token::Word(word) = token { Some(*word) } else { None };
        let whole = tokens.iter().fold(0, |digest, token| mix(digest, word(token).unwrap_or(1)));
        let first = tokens.iter().find_map(word).unwrap_or(0);
        let mut before = 0;
        for (at, token) in tokens.iter().enumerate() {
            match token {
                Token::Word(word) => before = *word,
                Token::Number(value, span) => {
                    let after = tokens.get(at + 1).and_then(word).unwrap_or(0);
                    let phrase =
                        line[..span.start].rsplit(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
                    let phrase =
                        phrase.take(PHRASE).flat_map(str::bytes).fold(4, |digest, byte| mix(digest, byte.into()));
                    let names = [
                        mix(whole, at as u64),
                        phrase,
                        mix(mix(1, first), before),
                        mix(2, before),
                        mix(3, after),
                        mix(5, before),
                    ];
                    last_names.push(names[5]);
                    let slots = names.map(|name| {
                        let occurrence = seen.entry(name).or_default();
                        *occurrence += 1;
                        Slot::Number(mix(name, *occurrence))
                    });
                    numbers.push(Number { value: *value, line: index, span: span.clone(), slots });
                }
            }
        }
    }
    for (number, name) in numbers.iter_mut().zip(last_names) {
        let below = seen.entry(name).or_default();
        number.slots[5] = Slot::Number(mix(name, *below));
        *below -= 1;
    }
    numbers
}

/// Digits, with their sign and their decimals after a point. Every reading of a number starts from these.
pub struct Plain {
    pub value: f64,
    pub span: Range<usize>,
    /// The span without the sign.
    pub digits: Range<usize>,
}

pub fn plain_numbers(text: &str) -> impl Iterator<Item = Plain> + '_ {
    let mut from = 0;
    std::iter::from_fn(move || {
        let number = plain_at(text, from + text[from..].find(|c: char| c.is_ascii_digit())?);
        from = number.span.end;
        Some(number)
    })
}

fn plain_at(text: &str, at: usize) -> Plain {
    let whole = run(text, at, |c| c.is_ascii_digit());
    let fraction = if text[whole..].starts_with('.') { run(text, whole + 1, |c| c.is_ascii_digit()) } else { whole };
    let end = if fraction > whole + 1 { fraction } else { whole };
    let start = if has_sign(&text[..at]) { at - 1 } else { at };
    Plain { value: text[start..end].parse().unwrap_or(f64::NAN), span: start..end, digits: at..end }
}

/// Where the characters of one kind end.
fn run(text: &str, from: usize, of: fn(char) -> bool) -> usize {
    from + text[from..].find(|c| !of(c)).unwrap_or(text.len() - from)
}

fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        if c.is_ascii_digit() {
            let is_short = run(line, at, |c| c.is_ascii_digit()) - at <= MOST_DIGITS;
            let Plain { value, span, .. } = plain_at(line, at);
            at = span.end;
            tokens.extend(is_short.then_some(Token::Number(value, span)));
        } else if c.is_alphabetic() || is_pictogram(c) {
            let end = if c.is_alphabetic() { run(line, at, char::is_alphabetic) } else { at + c.len_utf8() };
            let word = line[at..end].chars().take(STEM).fold(7, |digest, c| mix(digest, c.into()));
            // A row of pictograms is one word, however long the track it draws.
            if !matches!(tokens.last(), Some(Token::Word(last)) if *last == word) {
                tokens.push(Token::Word(word));
            }
            at = end;
        } else {
            at += c.len_utf8();
        }
    }
    tokens
}

/// A dash is a minus sign after a space or a colon, and not in `1-9` or `Turno-3`.
fn has_sign(before: &str) -> bool {
    before.strip_suffix('-').is_some_and(|rest| rest.is_empty() || rest.ends_with([' ', ':', '=', '(', '[']))
}

fn is_pictogram(c: char) -> bool {
    matches!(c, '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}')
}
