//! Reading values out of what a program printed.
//!
//! Nothing here knows what a value means. A [`Slot`] names a place on the screen in a way that survives from one
//! turn to the next; a probe varies the game's state and sees which slot follows it.

mod column;
mod figure;
mod mix;
mod number;
mod prompt;
mod slot;
mod terminal;
mod text;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub use column::Column;
pub(crate) use figure::{Figure, Point, figures};
pub use number::Number;
pub(crate) use number::plain_numbers;
pub use prompt::Prompt;
pub(crate) use prompt::ends_a_sentence;

pub use self::slot::Slot;
pub(crate) use self::terminal::visible;
pub use self::text::{clip, timeless, wording};
use crate::model::fold;

/// Lines beyond this many are not read: no turn of a small game is that long, and a flood must stay cheap.
const MOST_LINES: usize = 1500;
const LONGEST_LINE: usize = 2000;
/// These bound the memory of [`Screens`].
const MOST_SHARED: usize = 2000;
const LONGEST_SHARED: usize = 4000;
/// A number that stands alone on its line is short, and so is what frames it.
const LONGEST_BARE_NUMBER: usize = 7;
const LONGEST_FRAMED_NUMBER: usize = 29;

/// What a program printed between two moves.
#[derive(Clone, Debug, Default)]
pub struct Screen(Arc<Printed>);

/// A text, and what has been read of it so far.
#[derive(Debug, Default)]
struct Printed {
    raw: String,
    lines: OnceLock<Vec<String>>,
    numbers: OnceLock<Vec<Number>>,
}

/// The screens of one program. It prints the same few over and over, and each is read only once.
#[derive(Default)]
pub(crate) struct Screens(HashMap<String, Screen>);

impl Screens {
    pub fn get(&mut self, raw: String) -> Screen {
        if self.0.len() >= MOST_SHARED || raw.len() > LONGEST_SHARED {
            return self.0.get(&raw).cloned().unwrap_or_else(|| Screen::new(raw));
        }
        self.0.entry(raw).or_insert_with_key(|raw| Screen::new(raw.clone())).clone()
    }
}

impl Screen {
    pub fn new(raw: String) -> Self {
        Self(Arc::new(Printed { raw, ..Printed::default() }))
    }

    /// The text as printed, escape sequences included.
    pub fn raw(&self) -> &str {
        &self.0.raw
    }

    /// All that a terminal would show, blank lines too, in lower case and without accents.
    pub(crate) fn rows(&self) -> String {
        fold(&visible(&self.0.raw))
    }

    /// The lines that are not blank, in lower case, without accents or escape sequences. A number on a line of its
    /// own is joined to the heading above it.
    pub fn lines(&self) -> &[String] {
        self.0.lines.get_or_init(|| {
            let text = self.rows();
            let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).take(MOST_LINES);
            let mut joined: Vec<String> = Vec::new();
            for line in lines.map(|line| clip(line, LONGEST_LINE)) {
                let is_heading = |above: &&mut String| {
                    above.contains(char::is_alphabetic) && !above.contains(|c: char| c.is_ascii_digit())
                };
                match joined.last_mut().filter(|_| is_bare_number(line)).filter(is_heading) {
                    Some(heading) => heading.extend([" ", line.trim_start()]),
                    None => joined.push(line.to_owned()),
                }
            }
            joined
        })
    }

    pub fn numbers(&self) -> &[Number] {
        self.0.numbers.get_or_init(|| number::find_all(self.lines()))
    }

    pub fn number(&self, slot: Slot) -> Option<&Number> {
        self.numbers().iter().find(|number| number.slots.contains(&slot))
    }

    pub fn read(&self, slot: Slot) -> Option<f64> {
        match slot {
            Slot::Number(_) => self.number(slot).map(|number| number.value),
            Slot::Column(column) => column.read(self.lines()).map(|(_, at)| at as f64),
        }
    }

    /// The whole line that holds `slot`.
    pub fn line_of(&self, slot: Slot) -> Option<&str> {
        let line = match slot {
            Slot::Number(_) => self.number(slot)?.line,
            Slot::Column(column) => column.read(self.lines())?.0,
        };
        Some(&self.lines()[line])
    }

    pub fn number_slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.numbers().iter().flat_map(|number| number.slots)
    }

    /// The characters of the drawings that differ from those of `before`: whatever may be a moving figure.
    pub fn moving_columns(&self, before: &Self) -> Vec<Slot> {
        column::moving(self.lines(), before.lines()).into_iter().map(Slot::Column).collect()
    }

    /// The word just before a number, on its line. Empty if there is none.
    pub fn word_before(&self, number: &Number) -> &str {
        self.around(number).0.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty()).unwrap_or_default()
    }

    /// The text between a number and its neighbours on the line: what comes before it, and after.
    pub fn around(&self, number: &Number) -> (&str, &str) {
        let line = &self.lines()[number.line];
        let numbers = self.numbers();
        let place = |it: &Number| (it.line, it.span.start);
        let (before, rest) = numbers.split_at(numbers.partition_point(|other| place(other) < place(number)));
        let is_on_the_line = |other: &&Number| other.line == number.line;
        let from = before.last().filter(is_on_the_line).map(|other| other.span.end);
        let next = rest.iter().take_while(is_on_the_line).find(|other| other.span.start >= number.span.end);
        let to = next.map(|other| other.span.start);
        (&line[from.unwrap_or(0)..number.span.start], &line[number.span.end..to.unwrap_or(line.len())])
    }
}

fn is_bare_number(line: &str) -> bool {
    let number = line.trim_matches(|c: char| c.is_whitespace() || ">-=:*[]()".contains(c));
    line.len() <= LONGEST_FRAMED_NUMBER
        && !number.is_empty()
        && number.len() <= LONGEST_BARE_NUMBER
        && number.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',')
}

#[cfg(test)]
mod tests;
