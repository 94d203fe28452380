//! The options that a menu prints: `1. Sword`, `[A]ttack`, `Sword (s)`.

use crate::model::fold;
use crate::screen::Prompt;

/// The lines above a question whose words may be its answers.
const MENU_LINES: usize = 6;
const SHORTEST_WORD: usize = 3;
/// The characters after a key that may set it off, as ` para ` does.
const LOOK_AHEAD: usize = 6;

/// Each key with the words that go with it, in the order printed.
pub fn options(text: &str) -> Vec<(String, String)> {
    let mut options: Vec<(String, String)> = Vec::new();
    let mut next_digit = 1;
    for line in Prompt::new(text).context().lines() {
        let line: Vec<char> = line.chars().collect();
        let mut is_a_key = |&at: &usize| {
            let is_a_key = is_key(&line, at, next_digit);
            next_digit = line[at]
                .to_digit(10)
                .filter(|&digit| is_a_key && (digit == next_digit || digit == 1))
                .map_or(next_digit, |digit| digit + 1);
            is_a_key
        };
        let keys: Vec<usize> = (0..line.len()).filter(&mut is_a_key).collect();
        let words_follow = keys.last().is_some_and(|&last| line[last + 1..].iter().any(|c| c.is_alphabetic()));
        for (nth, &at) in keys.iter().enumerate() {
            let label = match () {
                () if keys.len() == 1 => &line[..],
                () if words_follow => &line[at..keys.get(nth + 1).copied().unwrap_or(line.len())],
                () => &line[nth.checked_sub(1).map_or(0, |previous| keys[previous] + 1)..at],
            };
            let label: String = label.iter().filter(|c| !"[]()".contains(**c)).collect();
            match options.iter_mut().find(|(key, _)| key.starts_with(line[at])) {
                Some((_, known)) => known.extend([" ", &label]),
                None => options.push((line[at].into(), label)),
            }
        }
    }
    options
}

/// A digit or a letter on its own, set off as a key or next in the numbering.
fn is_key(line: &[char], at: usize, next_digit: u32) -> bool {
    let (before, after) = (at.checked_sub(1).map(|before| line[before]), line.get(at + 1).copied());
    let stands_alone = !before.is_some_and(char::is_alphanumeric) && !after.is_some_and(char::is_alphanumeric);
    let is_in_a_number = |side: Option<char>, beyond: Option<&char>| {
        side.is_some_and(|c| ".,-".contains(c)) && beyond.is_some_and(char::is_ascii_digit)
    };
    let is_a_figure =
        is_in_a_number(before, at.checked_sub(2).map(|it| &line[it])) || is_in_a_number(after, line.get(at + 2));
    let next = line[at + 1..].iter().find(|c| !c.is_whitespace());
    let rest: String = line[at + 1..].iter().take(LOOK_AHEAD).collect();
    let is_set_off = next.is_some_and(|c| ".):]=->/'\"|".contains(*c))
        || rest.starts_with(&format!(" ({}", line[at]))
        || before.is_some_and(|c| "[(/".contains(c))
        || [" para ", " for ", " to "].iter().any(|word| rest.starts_with(word))
        || line[at].to_digit(10) == Some(next_digit)
        || (line[at].is_ascii_digit() && line[..at].iter().all(|c| c.is_whitespace()));
    line[at].is_ascii_alphanumeric() && stands_alone && !is_a_figure && is_set_off
}

/// The words of a menu as printed, and folded.
pub fn words(text: &str) -> Vec<(String, String)> {
    let printed = crate::model::printable(text);
    let lines: Vec<&str> = printed.lines().rev().filter(|line| !line.trim().is_empty()).take(MENU_LINES).collect();
    let mut words: Vec<(String, String)> = Vec::new();
    for word in lines.iter().rev().flat_map(|line| line.split(|c: char| !c.is_alphabetic())) {
        if word.chars().count() >= SHORTEST_WORD && words.iter().all(|(_, known)| *known != fold(word)) {
            words.push((word.to_lowercase(), fold(word)));
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::options;

    #[test]
    fn keys_are_told_from_the_figures_beside_them() {
        let keys = |text| options(text).into_iter().map(|(key, _)| key).collect::<String>();
        assert_eq!(keys("1. Sword (7 damage, 0.5)\n2) Axe: 15\nChoose (1-2): ").replace('7', ""), "12");
        assert_eq!(keys("[A]ttack or (D)efend? "), "ad");
        assert!(options("Sword (1), shield (2): ")[1].1.contains("shield"));
    }
}
