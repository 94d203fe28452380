//! The question at the end of a screen, and the answers that it suggests.

use super::text::{clip, wording};
use crate::model::{fold, printable};

/// A menu is at most this many lines above its question.
const MENU_LINES: usize = 12;
/// A line with fewer letters, such as `Opción:` or `-->`, leans on the lines above it.
const FULL_QUESTION: usize = 12;
const LONGEST_LINE: usize = 400;
/// The most that a question leans on.
const QUESTION_LINES: usize = 4;
/// How many words apart the two may stand.
const YES_TO_NO: usize = 4;

/// Says whether some folded text has a word of the wanted kind.
pub type Names<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Clone, Debug, Default)]
pub struct Prompt {
    /// The last lines, as printed.
    lines: Vec<String>,
}

/// Whether the output ends with a finished statement, and so asks nothing.
pub fn ends_a_sentence(output: &str) -> bool {
    output.ends_with('\n') && output.trim_end().ends_with(['.', '!'])
}

impl Prompt {
    pub fn new(output: &str) -> Self {
        let text = printable(output);
        let last = text.lines().rev().map(str::trim).filter(|line| !line.is_empty()).take(MENU_LINES);
        let mut lines: Vec<String> = last.map(|line| clip(line, LONGEST_LINE).to_owned()).collect();
        lines.reverse();
        Self { lines }
    }

    pub(crate) fn question_as_printed(&self) -> String {
        let mut letters = 0;
        let wanted = self.lines.iter().rev().take(QUESTION_LINES).take_while(|line| {
            let short = letters < FULL_QUESTION;
            letters += line.chars().filter(|c| c.is_alphabetic()).count();
            short
        });
        self.lines[self.lines.len() - wanted.count()..].join("\n")
    }

    /// The question itself, folded.
    pub fn question(&self) -> String {
        fold(&self.question_as_printed())
    }

    /// The question with the lines above it, folded.
    pub fn context(&self) -> String {
        fold(&self.lines.join("\n"))
    }

    /// The wording of the last line with letters, to tell that two places ask the same thing.
    pub fn wording(&self) -> String {
        let line = self.lines.iter().rev().find(|line| line.contains(char::is_alphabetic));
        line.map(|line| wording(&fold(line))).unwrap_or_default()
    }

    /// Each single digit with the words that go with it: `[1] Jugar` or `Sí (1)`.
    pub fn options(&self) -> Vec<(String, String)> {
        let mut options = Vec::new();
        for line in self.lines.iter().map(|line| fold(line)) {
            let digit_at =
                |at: Option<usize>| at.and_then(|at| line.as_bytes().get(at)).is_some_and(u8::is_ascii_digit);
            let alone = |&at: &usize| digit_at(Some(at)) && !digit_at(at.checked_sub(1)) && !digit_at(Some(at + 1));
            let digits: Vec<usize> = (0..line.len()).filter(alone).collect();
            let words_follow = digits.last().is_some_and(|&at| line[at..].contains(char::is_alphabetic));
            for (nth, &at) in digits.iter().enumerate() {
                let label = if words_follow {
                    &line[at + 1..digits.get(nth + 1).copied().unwrap_or(line.len())]
                } else {
                    &line[nth.checked_sub(1).map_or(0, |previous| digits[previous] + 1)..at]
                };
                options.push((line[at..=at].to_owned(), label.to_owned()));
            }
        }
        options
    }

    /// The digit of the last option with such a word.
    pub fn option(&self, names: Names) -> Option<String> {
        self.options().into_iter().rev().find(|(_, label)| names(label)).map(|(digit, _)| digit)
    }

    /// What to type for the choice that has such a word: the `X` of `Enter para seguir, X para salir`, or of
    /// `[X]salir`. Empty for a choice that is made with Enter alone.
    pub fn key(&self, names: Names) -> Option<String> {
        let question = self.question_as_printed().replace(" o ", ",").replace(" or ", ",");
        let choices: Vec<&str> = question.split([',', '/', '|', ';', '\n']).collect();
        let choice = choices.iter().rev().find(|choice| names(&fold(choice))).filter(|_| choices.len() > 1)?;
        let is_key = |word: &&str| word.chars().count() == 1 && !["a", "y", "e"].contains(word);
        let key = choice.split(|c: char| !c.is_alphanumeric()).find(is_key).map(str::to_owned);
        key.or_else(|| ["enter", "intro"].iter().any(|name| fold(choice).contains(name)).then(String::new))
    }

    /// The words of the question, as printed.
    pub fn words(&self) -> Vec<String> {
        let question = self.question_as_printed();
        question.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    }

    /// Whether it offers yes and no, as `(s/n)` or `1. Sí 2. No` do and `si no aciertas` does not.
    pub fn is_yes_or_no(&self, yes: Names, no: Names) -> bool {
        let question = self.question();
        let words: Vec<&str> = question.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let offset = |word: &str| word.as_ptr() as usize - question.as_ptr() as usize;
        words.iter().enumerate().any(|(at, &first)| {
            words.iter().skip(at + 1).take(YES_TO_NO).any(|&second| {
                let between = &question[offset(first) + first.len()..offset(second)];
                let opposed = (yes(first) && no(second)) || (no(first) && yes(second));
                let parted = between.contains(|c: char| "/|)]=:'\"".contains(c) || c.is_ascii_digit());
                opposed && (parted || matches!(between.trim(), "o" | "or" | "-" | ","))
            })
        })
    }
}
