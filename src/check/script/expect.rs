//! Holds one reply against one step's expectations.

use super::numbers::{Numbers, Sighting};
use super::talk::Reply;
use super::words::Wording;
use crate::check::current::Context;
use crate::model::{Lang, printable};
use crate::play::describe_end;
use crate::rubric::current::Rubric;
use crate::rubric::{ScriptStep, WantedNumber};
use crate::runtime::End;

#[derive(Clone, Debug)]
pub struct Mismatch {
    /// `false` when the program may be right after all.
    pub sure: bool,
    pub expected: String,
    pub seen: String,
}

/// A mismatch before it is put in words.
enum Gap {
    /// Nothing of the kind was printed.
    Missing,
    Wrong(String),
    Unclear(String),
}

pub struct Examiner<'a> {
    pub context: Context<'a>,
    pub step: &'a ScriptStep,
    pub reply: &'a Reply,
    /// What the program printed between this step's lines.
    pub earlier: &'a str,
    /// The numbers sent so far.
    pub typed: &'a [f64],
    /// The program asks for more than the script has, so it may not have come to its answer yet.
    pub unfinished: bool,
}

impl Examiner<'_> {
    /// Of everything but `then`. The right answer of `same_answer` has been put first.
    pub fn mismatches(&self) -> Vec<Mismatch> {
        let (step, lang) = (self.step, self.context.lang);
        let label = step.label.as_ref().map(|label| say!(lang, "script-expect-label", label = label.get(lang)));
        let says = |words: &[String]| say!(lang, "script-expect-words", words = alternatives(lang, words));
        let mut gaps = Vec::new();
        if !step.expect.is_empty() {
            gaps.extend(self.words().map(|gap| (label.clone().unwrap_or_else(|| says(&step.expect)), gap)));
        }
        if let Some((right, wrong)) = step.same_answer.split_first() {
            let wrong: Vec<String> = wrong.iter().flat_map(|words| words.iter().cloned()).collect();
            gaps.extend(self.contrast(right, &wrong).map(|gap| (says(right), gap)));
        }
        let answer = Wording::new(&self.reply.answer, step.exact);
        if let Some(word) = step.absent.iter().find(|word| answer.has(&[word])) {
            let expected = say!(lang, "script-expect-absent", words = quoted(lang, word));
            gaps.push((expected, Gap::Wrong(self.printed(std::slice::from_ref(word)))));
        }
        if let (Some(regex), Ok(false)) = (&step.regex, step.regex_matches(&self.reply.screen)) {
            gaps.push((label.unwrap_or_else(|| say!(lang, "script-expect-regex", regex = regex)), Gap::Missing));
        }
        gaps.extend(step.numbers.iter().filter_map(|number| self.number(number)));
        if step.message && self.reply.news.trim().is_empty() {
            gaps.push((say!(lang, "script-expect-message"), Gap::Missing));
        }
        gaps.into_iter().map(|(expected, gap)| self.put_in_words(expected, gap)).collect()
    }

    fn put_in_words(&self, expected: String, gap: Gap) -> Mismatch {
        let lang = self.context.lang;
        let unanswered = || (false, say!(lang, "script-seen-more-questions"));
        let (sure, seen) = match (gap, &self.reply.end) {
            (Gap::Missing, Some(end)) if *end != End::Exited => (true, describe_end(end, lang)),
            (Gap::Missing, _) if self.unfinished => unanswered(),
            // The words or the number were in the question itself.
            (Gap::Wrong(_), _) if self.unfinished && self.reply.news.trim().lines().count() <= 1 => unanswered(),
            (Gap::Missing, _) => (true, self.printed(&[])),
            (Gap::Wrong(seen), _) => (true, seen),
            (Gap::Unclear(seen), _) => (false, seen),
        };
        Mismatch { sure, expected, seen }
    }

    fn words(&self) -> Option<Gap> {
        let step = self.step;
        if step.instead_of.is_empty() {
            (!Wording::new(&self.reply.screen, step.exact).has(&step.expect)).then_some(Gap::Missing)
        } else {
            self.contrast(&step.expect, &step.instead_of)
        }
    }

    fn contrast(&self, right: &[String], wrong: &[String]) -> Option<Gap> {
        let is_silent = self.reply.news.trim().is_empty();
        // A menu that names both answers on every screen says nothing, so what is new is read first.
        let sides = |text: &&String| Wording::new(text, self.step.exact).sides(right, wrong);
        let said = [&self.reply.news, &self.reply.answer].iter().map(sides).find(|&sides| sides != (false, false));
        match said {
            Some((true, false)) => None,
            Some((false, true)) => Some(Gap::Wrong(self.printed(wrong))),
            _ if is_silent => Some(Gap::Missing),
            None if self.reply.end.as_ref().is_some_and(|end| *end != End::Exited) => Some(Gap::Missing),
            _ => Some(Gap::Unclear(self.printed(&[]))),
        }
    }

    fn number(&self, number: &WantedNumber) -> Option<(String, Gap)> {
        let lang = self.context.lang;
        let (wanted, others) = (number.equals.parse().ok()?, other_names(self.context.rubric, &number.near));
        let look =
            |screen: &str| Numbers::on(screen, &number.near, &others).look_for(wanted, number.within, self.typed);
        let doubtful = || Gap::Unclear(say!(lang, "script-seen-doubtful-number"));
        let gap = match look(&self.reply.answer) {
            Sighting::Shown => return None,
            Sighting::Doubtful => doubtful(),
            Sighting::Other(value) => Gap::Wrong(say!(lang, "script-seen-number", value = value)),
            // A question may carry a count, as `Attempt 3:` does.
            Sighting::Missing if Numbers::on(&self.reply.screen, &number.near, &others).meant().contains(&wanted) => {
                return None;
            }
            Sighting::Missing if look(self.earlier) == Sighting::Shown && self.reply.end == Some(End::Exited) => {
                doubtful()
            }
            Sighting::Missing => Gap::Missing,
        };
        let value = match number.within {
            0.0 => number.equals.clone(),
            within => format!("{} (±{within})", number.equals),
        };
        let expected = match number.near.first() {
            Some(name) => say!(lang, "script-expect-named-number", value = value, name = quoted(lang, name)),
            None => say!(lang, "script-expect-number", value = value),
        };
        Some((expected, gap))
    }

    /// Quotes the line with one of `words`, or else the end of the answer.
    fn printed(&self, words: &[String]) -> String {
        const LONGEST: usize = 200;
        let lang = self.context.lang;
        let lines: Vec<&str> = self.reply.answer.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let text = match lines.iter().find(|line| Wording::new(line, self.step.exact).has(words)) {
            Some(line) => (*line).to_owned(),
            None => lines[lines.len().saturating_sub(3)..].join(" / "),
        };
        match text.char_indices().nth(LONGEST) {
            _ if text.is_empty() => say!(lang, "script-seen-nothing"),
            Some((cut, _)) => say!(lang, "script-seen-text", text = format!("{}…", &text[..cut])),
            None => say!(lang, "script-seen-text", text = text),
        }
    }
}

/// The words by which the rubric's scripts name numbers other than the one near `near`.
pub fn other_names(rubric: &Rubric, near: &[String]) -> Vec<String> {
    let steps = rubric.checks.iter().filter_map(|check| check.script.as_ref()).flat_map(|script| &script.steps);
    let names = steps.flat_map(|step| &step.numbers).map(|number| &number.near);
    let others = names.filter(|words| !words.iter().any(|word| near.contains(word)));
    let distinct: std::collections::BTreeSet<&String> = others.flat_map(|words| words.iter()).collect();
    distinct.into_iter().cloned().collect()
}

fn quoted(lang: Lang, word: &str) -> String {
    let stem = word.strip_suffix('*').filter(|stem| stem.ends_with(char::is_alphabetic));
    say!(lang, "script-quoted", text = printable(&stem.map_or(word.to_owned(), |stem| format!("{stem}…"))))
}

/// The first few, which are enough to tell a student what was wanted.
fn alternatives(lang: Lang, words: &[String]) -> String {
    let mut shown: Vec<String> = words.iter().take(3).map(|word| quoted(lang, word)).collect();
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { say!(lang, "script-or", first = shown.join(", "), last = last) }
}
