//! Holds one reply against one step's expectations.

use super::mismatch::{Clue, Mismatch};
use super::numbers::{NumberFound, Numbers};
use super::talk::Reply;
use super::words::{Mention, Searchable};
use crate::check::current::Context;
use crate::model::{Exact, Lang, exact, printable};
use crate::play::describe_end;
use crate::rubric::WantedNumber;
use crate::rubric::current::{Rubric, ScriptStep};
use crate::runtime::End;

const LONGEST_QUOTE: usize = 200;
const QUOTED_LINES: usize = 3;
/// The first few are enough to tell a student what was wanted.
const SHOWN_WORDS: usize = 3;

/// A mismatch before it is put in words.
enum Gap {
    /// Nothing of the kind was printed.
    Missing,
    Wrong(String, Clue),
    Unclear(String),
}

pub struct Examiner<'a> {
    pub context: Context<'a>,
    pub step: &'a ScriptStep,
    pub reply: &'a Reply,
    /// What the program printed between this step's lines.
    pub earlier: &'a str,
    /// The numbers sent so far.
    pub typed: &'a [Exact],
    /// The program asks for more than the script has, so it may not have come to its answer yet.
    pub unfinished: bool,
}

/// Whether a step wants an answer that a program could not give by chance.
pub fn wants_an_answer(step: &ScriptStep) -> bool {
    !step.expect.is_empty() || !step.same_answer.is_empty() || !step.numbers.is_empty() || step.regex.is_some()
}

impl Examiner<'_> {
    /// Of all that the reply alone can show, and whether it answers the step at all, rightly or wrongly.
    pub fn mismatches(&self) -> (Vec<Mismatch>, bool) {
        let (step, lang) = (self.step, self.context.lang);
        let mut gaps = self.gaps_in_the_answer();
        let is_answered = wants_an_answer(step)
            && gaps.iter().all(|(_, gap)| matches!(gap, Gap::Wrong(..)) && !self.is_only_a_question());
        let answer = Searchable::new(&self.reply.answer, step.exact);
        for word in step.absent.iter() {
            let gap = match answer.mention(&[word]) {
                Mention::Said => self.wrong(std::slice::from_ref(word)),
                Mention::Hedged => self.unclear(),
                Mention::Denied | Mention::None => continue,
            };
            gaps.push((say!(lang, "script-expect-absent", words = quoted(lang, word)), gap));
        }
        if step.message && self.reply.news.trim().is_empty() {
            gaps.push((say!(lang, "script-expect-message"), Gap::Missing));
        }
        (gaps.into_iter().map(|(expected, gap)| self.put_in_words(expected, gap)).collect(), is_answered)
    }

    /// The right answer of `same_answer` has been put first.
    fn gaps_in_the_answer(&self) -> Vec<(String, Gap)> {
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
        if let (Some(regex), Ok(false)) = (&step.regex, step.regex_matches(&self.reply.screen)) {
            let loose = ScriptStep { exact: false, ..step.clone() };
            let gap = self.near_miss(|line| loose.regex_matches(line) == Ok(true), None).unwrap_or(Gap::Missing);
            gaps.push((label.unwrap_or_else(|| say!(lang, "script-expect-regex", regex = regex)), gap));
        }
        gaps.extend(step.numbers.iter().filter_map(|number| self.number(number)));
        gaps
    }

    /// The words or the number were in the question itself.
    fn is_only_a_question(&self) -> bool {
        self.unfinished && self.reply.news.trim().lines().count() <= 1
    }

    fn put_in_words(&self, expected: String, gap: Gap) -> Mismatch {
        let lang = self.context.lang;
        let unanswered = || (false, say!(lang, "script-seen-more-questions"), Clue::Ending);
        let (sure, seen, clue) = match (gap, &self.reply.end) {
            (Gap::Missing, Some(end)) if *end != End::Exited => (true, describe_end(end, lang), Clue::Ending),
            (Gap::Missing, _) if self.unfinished => unanswered(),
            (Gap::Wrong(..), _) if self.is_only_a_question() => unanswered(),
            (Gap::Missing, None) if self.reply.news.trim().is_empty() => (true, self.ending(), Clue::Test),
            (Gap::Missing, _) => (true, self.ending(), Clue::Silence),
            (Gap::Wrong(seen, clue), _) => (true, seen, clue),
            (Gap::Unclear(seen), _) => (false, seen, Clue::Silence),
        };
        Mismatch { sure, expected, seen, clue }
    }

    fn words(&self) -> Option<Gap> {
        let step = self.step;
        let gap = match Searchable::new(&self.reply.screen, step.exact).mention(&step.expect) {
            _ if !step.instead_of.is_empty() => self.contrast(&step.expect, &step.instead_of)?,
            Mention::Said => return None,
            Mention::Denied | Mention::Hedged => return Some(self.unclear()),
            Mention::None => Gap::Missing,
        };
        let loosely = |word: &String| {
            let has_it = |line: &str| Searchable::new(line, false).mention(&[word]) == Mention::Said;
            let is_exact = Searchable::new(&self.reply.screen, true).mention(&[word]) != Mention::None;
            self.near_miss(has_it, Some(word)).filter(|_| !is_exact)
        };
        let near_miss = step.expect.iter().find_map(loosely).filter(|_| !matches!(gap, Gap::Wrong(..)));
        near_miss.or(Some(gap))
    }

    /// With `exact`, a line that is right but for case, accents or spacing, quoted so that its spaces show.
    fn near_miss(&self, is_loosely_right: impl Fn(&str) -> bool, wanted: Option<&str>) -> Option<Gap> {
        let screen = &self.reply.screen;
        let line = screen.lines().chain([&**screen]).find(|line| self.step.exact && is_loosely_right(line))?;
        let marked = |text: &str| shortened(&text.replace(' ', "·").replace('\t', "→").replace('\n', "↵"));
        let seen = match wanted {
            Some(wanted) => {
                say!(self.context.lang, "script-seen-not-exactly", text = marked(line), wanted = marked(wanted))
            }
            None => say!(self.context.lang, "script-seen-spaced", text = marked(line)),
        };
        Some(Gap::Wrong(seen, Clue::Text(line.to_owned())))
    }

    fn contrast(&self, right: &[String], wrong: &[String]) -> Option<Gap> {
        use Mention::{Denied, Said};
        // A menu that names both answers on every screen says nothing, so what is new is read first.
        let sides = |text: &&String| Searchable::new(text, self.step.exact).sides(right, wrong);
        let said = [&self.reply.news, &self.reply.answer]
            .iter()
            .map(sides)
            .find(|&sides| sides != (Mention::None, Mention::None));
        match said {
            Some((Said, other)) if other <= Denied => None,
            Some((other, Said)) if other <= Denied => Some(self.wrong(wrong)),
            _ if self.reply.news.trim().is_empty() => Some(Gap::Missing),
            None if self.reply.end.as_ref().is_some_and(|end| *end != End::Exited) => Some(Gap::Missing),
            _ => Some(self.unclear()),
        }
    }

    fn number(&self, number: &WantedNumber) -> Option<(String, Gap)> {
        let lang = self.context.lang;
        let (wanted, within) = (exact(&number.equals)?, exact(&number.within.to_string())?);
        let others = other_names(self.context.rubric, &number.near);
        let on = |screen: &str| Numbers::on(screen, &number.near, &others, self.typed);
        let doubtful = || Gap::Unclear(say!(lang, "script-seen-doubtful-number"));
        let is_over = self.reply.end == Some(End::Exited);
        // A menu that comes back has digits too, so only what is new is searched.
        let gap = match on(&self.reply.news).look_for(&wanted, &within) {
            NumberFound::Shown => return None,
            NumberFound::Doubtful => doubtful(),
            NumberFound::Other { text, line } => {
                let clue = text.parse().map_or(Clue::Text(line.clone()), |value| Clue::Number(value, line));
                Gap::Wrong(say!(lang, "script-seen-number", value = text), clue)
            }
            // A question may carry a count, as `Attempt 3:` does, and a total may be what it was at the start.
            NumberFound::Missing if on(&self.reply.screen).meant() == [wanted.clone()] => return None,
            NumberFound::Missing if on(&self.reply.answer).mentions(&wanted) => doubtful(),
            NumberFound::Missing if is_over && on(self.earlier).mentions(&wanted) => doubtful(),
            NumberFound::Missing => Gap::Missing,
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

    /// Quotes the line with one of `words`.
    fn wrong(&self, words: &[String]) -> Gap {
        let has_them = |line: &&str| Searchable::new(line, self.step.exact).mention(words) == Mention::Said;
        match self.reply.answer.lines().find(has_them) {
            Some(line) => Gap::Wrong(printed(self.context.lang, line), Clue::Text(line.to_owned())),
            None => Gap::Wrong(self.ending(), Clue::Silence),
        }
    }

    fn unclear(&self) -> Gap {
        Gap::Unclear(self.ending())
    }

    fn ending(&self) -> String {
        printed(self.context.lang, &self.reply.answer)
    }
}

/// A sentence that quotes the last lines of `text`.
pub fn printed(lang: Lang, text: &str) -> String {
    match last_lines(text) {
        Some(text) => say!(lang, "script-seen-text", text = text),
        None => say!(lang, "script-seen-nothing"),
    }
}

pub fn last_lines(text: &str) -> Option<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    (!lines.is_empty()).then(|| shortened(&lines[lines.len().saturating_sub(QUOTED_LINES)..].join(" / ")))
}

pub fn shortened(text: &str) -> String {
    let text = &printable(text);
    text.char_indices().nth(LONGEST_QUOTE).map_or(text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
}

/// The words by which the rubric's scripts name numbers other than the one near `near`.
pub fn other_names(rubric: &Rubric, near: &[String]) -> Vec<String> {
    let steps = rubric.checks.iter().filter_map(|check| check.script.as_ref()).flat_map(|script| &script.steps);
    let names = steps.flat_map(|step| &step.numbers).map(|number| &number.near);
    let others = names.filter(|words| !words.iter().any(|word| near.contains(word)));
    let distinct: std::collections::BTreeSet<&String> = others.flat_map(|words| words.iter()).collect();
    distinct.into_iter().cloned().collect()
}

pub fn quoted(lang: Lang, word: &str) -> String {
    let stem = word.strip_suffix('*').filter(|stem| stem.ends_with(char::is_alphabetic));
    say!(lang, "script-quoted", text = printable(&stem.map_or(word.to_owned(), |stem| format!("{stem}…"))))
}

fn alternatives(lang: Lang, words: &[String]) -> String {
    let mut shown: Vec<String> = words.iter().take(SHOWN_WORDS).map(|word| quoted(lang, word)).collect();
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { say!(lang, "script-or", first = shown.join(", "), last = last) }
}
