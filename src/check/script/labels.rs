//! Which number of a screen some words name.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Exact, Spacing, fold, phrase_places};
use crate::screen::{Figure, Point, clip, figures};

/// A number further than this from a word is not that word's.
const REACH: usize = 80;
const LONGEST_LINE: usize = 20_000;
/// They add nothing to a name: "la suma es".
const LINKS: &str = "el la los las un una de del es son da fue fueron igual a y tu su en final numero numeros ambos dos \
    the an of is are was were equals and your in number numbers both two";
const QUOTED_LINE: usize = 4 * REACH;

static CLAUSE_END: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:[,;]| y| and|(?:^|[^.])\.) |[|!]").expect("the pattern is fixed"));
/// "12 y 30" is one clause.
static LISTED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^(?:,| y| and) -?[0-9]").expect("the pattern is fixed"));
static OPERATOR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[ )]*(?:[-+*/x×÷^%]|\*\*|//)[-( ]*$").expect("the pattern is fixed"));
static CELL_END: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[^\s|│]( *[|│\t]|  )").expect("the pattern is fixed"));

/// How the words that are looked for bear on a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// The name of another of the rubric's numbers has it.
    Taken,
    Unnamed,
    /// They name it along with other words: "sum of squares".
    Qualified,
    Named,
}

pub struct LabelledNumber {
    pub figure: Figure,
    /// The screen's line, folded.
    pub line: String,
    pub naming: Naming,
    /// It may only repeat what was typed, or be part of a label.
    pub is_an_echo: bool,
}

/// The numbers of a screen that may be results. A name's own digits and the operands of a sum are left out.
#[derive(Default)]
pub struct Labelled {
    pub numbers: Vec<LabelledNumber>,
    /// The words also stand for something that is no number: "Sum: None".
    pub names_no_number: bool,
}

impl Labelled {
    /// `others` are the words for the rubric's other numbers.
    pub fn read(screen: &str, near: &[String], others: &[String], typed: &[Exact]) -> Self {
        let (screen, mut labelled) = (fold(screen), Self::default());
        let (point, mut heading) = (Point::used_in(&screen), None::<Line>);
        for text in screen.lines().filter(|line| line.contains(char::is_alphanumeric)) {
            let mut line = Line::new(clip(text, LONGEST_LINE), near, others, point, typed);
            line.name_numbers();
            if let Some(heading) = heading.take().filter(|_| line.ours.is_empty() && line.theirs.is_empty()) {
                line.name_under(&heading);
            }
            labelled.names_no_number |= line.names_no_number();
            if line.numbers.is_empty() && !line.ours.is_empty() {
                heading = Some(line);
            } else {
                labelled.numbers.append(&mut line.numbers);
            }
        }
        labelled
    }
}

struct Line<'a> {
    text: &'a str,
    ours: Vec<Range<usize>>,
    theirs: Vec<Range<usize>>,
    /// Where a comma or an "and" stands between two numbers.
    list_marks: Vec<usize>,
    numbers: Vec<LabelledNumber>,
}

impl<'a> Line<'a> {
    fn new(text: &'a str, near: &[String], others: &[String], point: Option<Point>, typed: &[Exact]) -> Self {
        let places = |words: &[String]| -> Vec<Range<usize>> {
            let whole_word = |place: Range<usize>| {
                place.start
                    ..text[place.end..].find(|c: char| !c.is_alphabetic()).map_or(text.len(), |more| place.end + more)
            };
            let of = |word: &String| phrase_places(text, &fold(word.trim()), Spacing::Free).collect::<Vec<_>>();
            words.iter().flat_map(of).map(whole_word).collect()
        };
        let (ours, theirs, figures) = (places(near), places(others), figures(text, point));
        let equals_sign = text.rfind('=').unwrap_or(0);
        let operates = |left: usize| {
            let (Some(left), Some(right)) = (figures.get(left), figures.get(left.wrapping_add(1))) else {
                return false;
            };
            right.span.end <= equals_sign && OPERATOR.is_match(&text[left.span.end..right.span.start])
        };
        let (mut unrepeated, mut numbers) = (typed.to_vec(), Vec::new());
        for (at, figure) in figures.iter().enumerate() {
            if ours.iter().chain(&theirs).any(|name| name.contains(&figure.span.start)) {
                continue;
            }
            let is_an_echo = is_a_label(text, &figure.span) || {
                let repeats = unrepeated.iter().position(|typed| figure.values().next() == Some(typed));
                repeats.map(|at| unrepeated.swap_remove(at)).is_some()
            };
            if !operates(at) && !operates(at.wrapping_sub(1)) {
                let line = clip(text, QUOTED_LINE).to_owned();
                numbers.push(LabelledNumber { figure: figure.clone(), line, naming: Naming::Unnamed, is_an_echo });
            }
        }
        let list_marks =
            figures.iter().map(|figure| figure.span.end).filter(|&end| LISTED.is_match(&text[end..])).collect();
        Self { text, ours, theirs, list_marks, numbers }
    }

    fn name_numbers(&mut self) {
        for word in &self.theirs {
            let only = (self.ours.is_empty() && self.numbers.len() == 1).then_some(0);
            if let Some(at) = self.after_colon(word).or(only) {
                self.numbers[at].naming = Naming::Taken;
            }
        }
        for word in &self.ours {
            if let Some(at) = self.after_colon(word).or_else(|| self.nearest(word)) {
                let is_bare = self.is_bare(word, &self.numbers[at].figure.span);
                let naming = &mut self.numbers[at].naming;
                *naming = if is_bare { Naming::Named } else { Naming::Qualified.max(*naming) };
            }
        }
    }

    /// The one number that is no echo, or else the one in the heading's column.
    fn name_under(&mut self, heading: &Self) {
        let column = |text: &str, at: usize| CELL_END.find_iter(&text[..at]).count();
        let is_a_table = column(heading.text.trim_end(), heading.text.trim_end().len()) > 0 && self.numbers.len() > 1;
        let fresh: Vec<usize> = (0..self.numbers.len()).filter(|&at| !self.numbers[at].is_an_echo).collect();
        let in_column = |seen: &LabelledNumber| {
            heading
                .ours
                .iter()
                .any(|word| column(heading.text, word.start) == column(self.text, seen.figure.span.start))
        };
        let at = match fresh[..] {
            _ if is_a_table => self.numbers.iter().position(in_column),
            [only] => Some(only),
            _ => (self.numbers.len() == 1).then_some(0),
        };
        // Under a title, a line with words of its own is named by those.
        let naming = if self.text.contains(char::is_alphabetic) { Naming::Unnamed } else { Naming::Named };
        at.into_iter().for_each(|at| self.numbers[at].naming = naming);
    }

    fn ends_a_clause(&self, gap: Range<usize>) -> bool {
        let is_in_a_list = |at: usize| self.list_marks.binary_search(&at).is_ok();
        CLAUSE_END.find_iter(&self.text[gap.clone()]).any(|mark| !is_in_a_list(gap.start + mark.start()))
    }

    fn names_no_number(&self) -> bool {
        let value = |word: &Range<usize>| self.text[word.end..].trim_start().strip_prefix([':', '=']);
        self.numbers.is_empty()
            && self.ours.iter().any(|word| {
                self.is_bare(word, &(word.end..word.end))
                    && value(word).is_some_and(|it| it.contains(char::is_alphabetic))
            })
    }

    /// The number in `total (3 items): 120`.
    fn after_colon(&self, word: &Range<usize>) -> Option<usize> {
        let colon = word.end + self.text.bytes().skip(word.end).take(REACH).position(|byte| b":=".contains(&byte))?;
        let at = self.numbers.partition_point(|seen| seen.figure.span.start < colon);
        let number = self.numbers.get(at)?;
        let is_worded = self.text[colon..number.figure.span.start].contains(char::is_alphabetic);
        (!self.ends_a_clause(word.end..colon) && !is_worded).then_some(at)
    }

    /// Of the numbers in the word's clause, or else on its line, the nearest that is no echo. An echo is named only
    /// where it stands alone.
    fn nearest(&self, word: &Range<usize>) -> Option<usize> {
        let between = |at: usize| {
            let span = &self.numbers[at].figure.span;
            Some(if span.start >= word.end { word.end..span.start } else { span.end.min(word.start)..word.start })
                .filter(|it| it.len() <= REACH)
        };
        let after = self.numbers.partition_point(|seen| seen.figure.span.start < word.end);
        let sides = (after..self.numbers.len()).map_while(|at| Some((at, between(at)?)));
        let within_reach: Vec<(usize, Range<usize>)> =
            sides.chain((0..after).rev().map_while(|at| Some((at, between(at)?)))).collect();
        let in_clause: Vec<_> =
            within_reach.iter().filter(|(_, gap)| !self.ends_a_clause(gap.clone())).cloned().collect();
        let fresh = |numbers: &[(usize, Range<usize>)]| {
            let fresh = numbers.iter().filter(|(at, _)| !self.numbers[*at].is_an_echo);
            fresh.min_by_key(|(_, gap)| self.text[gap.clone()].split_whitespace().count()).map(|(at, _)| *at)
        };
        match in_clause[..] {
            [] => fresh(&within_reach),
            [(only, _)] => Some(only),
            _ => fresh(&in_clause),
        }
    }

    /// Whether the name has no other words, up to the number and to the far end of its clause.
    fn is_bare(&self, word: &Range<usize>, number: &Range<usize>) -> bool {
        let is_a_stop = |c: char| ".,;:!?¡¿()|".contains(c);
        let label = if number.start >= word.end {
            self.text[..word.start].rfind(is_a_stop).unwrap_or(0)..number.start
        } else {
            number.end..self.text[word.end..].find(is_a_stop).map_or(self.text.len(), |stop| word.end + stop)
        };
        let is_another_word = |(at, c): (usize, char)| {
            let at = label.start + at;
            let starts_a_word = c.is_alphabetic() && !self.text[..at].ends_with(char::is_alphabetic);
            let text = || self.text[at..].split(|c: char| !c.is_alphabetic()).next();
            starts_a_word
                && !self.ours.iter().any(|name| name.contains(&at))
                && !LINKS.split_whitespace().any(|link| Some(link) == text())
        };
        !self.text[label.clone()].char_indices().any(is_another_word)
    }
}

/// One digit that ends a word, as in `num1`, or that numbers a menu's option.
fn is_a_label(line: &str, span: &Range<usize>) -> bool {
    let (before, after) = (&line[..span.start], &line[span.end..]);
    let is_an_option = !before.contains(char::is_alphanumeric)
        && after
            .strip_prefix(['.', ')', ']'])
            .is_some_and(|rest| rest.trim_start_matches(['-', ' ']).starts_with(char::is_alphabetic));
    span.len() == 1 && (is_an_option || before.ends_with(|c: char| c.is_ascii_lowercase()))
}
