//! First guesses at what a prompt wants. Experiment has the last word.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::fold;
use crate::rubric::{Aside, Vocabulary, Words};
use crate::screen::Prompt;

/// Typed wherever a name is asked for.
const NAME: &str = "Alumno";
/// The words that stand before Enter, and after it, when it is the key and not the verb.
const BEFORE_THE_KEY: [&str; 12] =
    ["pres", "puls", "hit", "apriet", "oprim", "dale", "tecla", "con", "with", "the", "or", "toca"];
const AFTER_THE_KEY: [&str; 12] = ["to", "para", "pa", "key", "when", "cuando", "si", "if", "for", "y", "o", "or"];
/// The last words of a question that are tried as its answer, and its single letters.
const MOST_OWN_WORDS: usize = 16;
const MOST_LETTERS: usize = 4;
/// In words.
const LONGEST_CHOICE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asks {
    YesOrNo,
    Pause,
    Move,
    Name,
    Unknown,
}

/// A prompt, read with a rubric's vocabulary.
pub struct Answers<'a> {
    pub prompt: Prompt,
    vocabulary: &'a Vocabulary,
}

impl<'a> Answers<'a> {
    pub fn to(output: &str, vocabulary: &'a Vocabulary) -> Self {
        Self { prompt: Prompt::new(output), vocabulary }
    }

    pub fn asks(&self) -> Asks {
        let Vocabulary { yes, no, pause, moves, name, quit, .. } = self.vocabulary;
        let question = self.prompt.question();
        let last_line = &without_enter_as_a_verb(question.lines().last().unwrap_or_default());
        let names_a_range = last_line.matches(|c: char| c.is_ascii_digit()).count() >= 2 && moves.found_in(last_line);
        let go_on_or_quit = pause.found_in(last_line) && self.key(quit).is_some_and(|key| !key.is_empty());
        let true_or_false = last_line.contains("true") && last_line.contains("false");
        if go_on_or_quit
            || true_or_false
            || self.prompt.is_yes_or_no(&|word| yes.found_in(word), &|word| no.found_in(word))
        {
            Asks::YesOrNo
        } else if pause.found_in(last_line) && !names_a_range {
            Asks::Pause
        } else if name.found_in(last_line) && !moves.found_in(last_line) {
            Asks::Name
        } else if moves.found_in(&question) {
            Asks::Move
        } else {
            Asks::Unknown
        }
    }

    pub fn mentions(&self, words: &Words) -> bool {
        words.found_in(&self.prompt.question())
    }

    /// The rubric's answer, if one of its asides has words of the question itself.
    pub(crate) fn aside<'b>(&self, asides: &'b [Aside]) -> Option<&'b Aside> {
        aside_in(asides, &self.prompt.question())
    }

    /// The same, for words in the lines above the question too.
    pub(crate) fn aside_above<'b>(&self, asides: &'b [Aside]) -> Option<&'b Aside> {
        aside_in(asides, &self.prompt.context())
    }

    /// Ways to say yes, the likeliest first.
    pub fn yes(&self) -> Vec<String> {
        let mut answers = self.offered(&self.vocabulary.yes);
        answers.extend(self.key(&self.vocabulary.pause));
        answers.extend(["s", "si", "S", "SI", "sí", "Si", "y", "yes", "Y", "1", "true", ""].map(String::from));
        answers.extend(self.letters());
        distinct(answers)
    }

    /// Ways to say no, the likeliest first.
    pub fn no(&self) -> Vec<String> {
        let mut answers = self.offered(&self.vocabulary.no);
        answers.extend(self.option(&self.vocabulary.quit).into_iter().chain(self.key(&self.vocabulary.quit)));
        answers.extend(self.word(&self.vocabulary.quit).filter(|_| self.asks() != Asks::YesOrNo));
        answers.extend(["n", "no", "N", "NO", "0", "2", "false", ""].map(String::from));
        answers.extend(self.letters());
        distinct(answers)
    }

    /// The question's own words, for one that wants a word such as `otra` or `fin`.
    pub fn own_words(&self) -> Vec<String> {
        distinct(self.prompt.words().into_iter().rev().take(MOST_OWN_WORDS).collect())
    }

    /// The words that it sets side by side as choices: `easy or hard`, `(fácil/difícil)`.
    pub(crate) fn offered_words(&self) -> Vec<String> {
        static CHOICES: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\p{L}+['\x22]?(?: *(?:[/|]| or? ) *['\x22]?\p{L}+['\x22]?)+").expect("the pattern is fixed")
        });
        let question = self.prompt.question_as_printed();
        let words = CHOICES.find_iter(&question).flat_map(|found| found.as_str().split(|c: char| !c.is_alphabetic()));
        words.filter(|word| !matches!(*word, "" | "o" | "or")).map(str::to_owned).collect()
    }

    /// The question's own word, of those that name one of `words`.
    pub fn word(&self, words: &Words) -> Option<String> {
        self.prompt.words().into_iter().find(|word| words.found_in(&fold(word)))
    }

    /// The digit of the menu option that has one of these words.
    pub fn option(&self, words: &Words) -> Option<String> {
        self.prompt.option(&|label| words.found_in(label))
    }

    /// Whether it asks to confirm leaving, so that yes is the way out.
    pub fn confirms_leaving(&self) -> bool {
        let Vocabulary { quit, yes, no, .. } = self.vocabulary;
        let offers_both = self.prompt.is_yes_or_no(&|word| yes.found_in(word), &|word| no.found_in(word));
        offers_both && self.mentions(quit) && self.option(quit).is_none()
    }

    /// What to type for the choice that has one of these words.
    pub fn key(&self, words: &Words) -> Option<String> {
        self.prompt.key(&|choice| words.found_in(choice))
    }

    /// Answers that may lead on to the game, the likeliest first. A move comes first wherever it does no harm.
    pub fn onward(&self, a_move: &str) -> Vec<String> {
        let mut answers = match self.asks() {
            Asks::YesOrNo if self.mentions(&self.vocabulary.pause) => vec![String::new()],
            Asks::YesOrNo if self.mentions(&self.vocabulary.hint) || self.mentions(&self.vocabulary.quit) => {
                self.no().into_iter().take(2).chain(self.yes().into_iter().take(2)).collect()
            }
            Asks::YesOrNo => self.yes().into_iter().take(3).chain(self.no().into_iter().take(2)).collect(),
            Asks::Name => vec![NAME.to_owned()],
            Asks::Pause | Asks::Move | Asks::Unknown => Vec::new(),
        };
        answers.extend([a_move, "", "2", "s", "si", NAME, "3", "0"].map(String::from));
        answers.extend(self.letters());
        answers.extend(self.own_words().into_iter().filter(|word| !self.vocabulary.quit.found_in(&fold(word))));
        distinct(answers)
    }

    /// The option's digit if the question numbers them, then the word as the question spells it.
    fn offered(&self, words: &Words) -> Vec<String> {
        let question = self.prompt.question();
        let Vocabulary { yes, no, .. } = self.vocabulary;
        let is_one_choice = |label: &str| {
            let words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
            words.count() <= LONGEST_CHOICE && !(yes.found_in(label) && no.found_in(label))
        };
        let digit =
            self.prompt.option(&|label| words.found_in(label) && is_one_choice(label) && question.contains(label));
        let mut spelt: Vec<String> =
            self.prompt.words().into_iter().filter(|word| words.found_in(&fold(word))).collect();
        // In "s = sí, n = no" the letter is what to type.
        spelt.sort_by_key(String::len);
        digit.into_iter().chain(spelt).collect()
    }

    fn letters(&self) -> Vec<String> {
        self.prompt.words().into_iter().filter(|word| word.chars().count() == 1).take(MOST_LETTERS).collect()
    }
}

fn aside_in<'a>(asides: &'a [Aside], folded: &str) -> Option<&'a Aside> {
    asides.iter().find(|aside| Words::from(aside.when.to_vec()).found_in(folded))
}

/// "Please enter your bet" is no pause.
fn without_enter_as_a_verb(line: &str) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    let is_the_verb = |at: usize| {
        let before = words[..at].last().map_or("", |word| word.trim_matches(|c: char| !c.is_alphabetic()));
        let takes_an_object = |next: &&str| next.starts_with(char::is_alphanumeric) && !AFTER_THE_KEY.contains(next);
        words[at].trim_start_matches(|c: char| !c.is_alphabetic()) == "enter"
            && words.get(at + 1).is_some_and(takes_an_object)
            && !BEFORE_THE_KEY.iter().any(|stem| before.starts_with(stem))
    };
    (0..words.len()).filter(|&at| !is_the_verb(at)).map(|at| words[at]).collect::<Vec<_>>().join(" ")
}

fn distinct(answers: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    answers.into_iter().filter(|answer| seen.insert(answer.clone())).collect()
}
