//! Finds the line of a trail that did something: drew, tested, printed or set a value.

use std::collections::BTreeMap;

use super::source::names;
use super::{Beat, Trail};
use crate::model::fold;
use crate::runtime::trace::Value;
use crate::runtime::{Place, Site};
use crate::screen::plain_numbers;

const MOST_BEATS_TO_A_TEST: usize = 100;

/// A variable may be shown with one decimal.
const ROUNDING: f64 = 0.051;

impl Trail {
    pub fn draw_at(&self, site: Site) -> Option<Place> {
        let &(_, line) = self.draws.iter().find(|(other, _)| *other == site)?;
        let beat = self.beats.iter().find(|beat| beat.place.line == line).or(self.beats.first())?;
        Some(Place { file: beat.place.file.clone(), line })
    }

    pub fn first_draw(&self) -> Option<Place> {
        self.draw_at(self.draws.first()?.0)
    }

    /// The first line that set a variable.
    pub fn first_change(&self) -> Option<Place> {
        self.beats.iter().find(|beat| !beat.changes.is_empty()).or(self.beats.first()).map(|beat| beat.place.clone())
    }

    /// The first condition that was tested on what was typed last.
    pub fn first_test(&self) -> Option<Place> {
        let beats = self.beats();
        let tests_it = |&at: &usize| {
            let mut changed = beats[..=at].iter().flat_map(|beat| &beat.changes).peekable();
            let is_unchanged = changed.peek().is_none() && self.is_a_test(&beats[at].place);
            is_unchanged || changed.any(|(name, _)| self.tests(&beats[at].place, name))
        };
        (0..beats.len().min(MOST_BEATS_TO_A_TEST)).find(tests_it).map(|at| beats[at].place.clone())
    }

    pub fn last_test(&self) -> Option<Place> {
        self.beats().iter().map(|beat| &beat.place).rfind(|place| self.is_a_test(place)).cloned()
    }

    /// The last line that printed such text, folded.
    pub fn printing(&self, is_it: impl Fn(&str) -> bool) -> Option<Place> {
        let found = |beat: &&Beat| !beat.printed.trim().is_empty() && is_it(&fold(&beat.printed));
        self.beats().iter().rfind(found).map(|beat| beat.place.clone())
    }

    /// The last line that printed `text`, or a piece of it.
    pub fn printing_text(&self, text: &str) -> Option<Place> {
        let text = fold(text.trim());
        self.printing(|printed| printed.contains(&text))
            .or_else(|| self.printing(|printed| text.contains(printed.trim())))
    }

    /// The last line that printed anything but the question that the program waits at.
    pub fn last_printing(&self) -> Option<Place> {
        let says = |beat: &&Beat| beat.printed.contains('\n') && !beat.printed.trim().is_empty();
        self.beats().iter().rfind(says).map(|beat| beat.place.clone()).or_else(|| self.printing(|_| true))
    }

    /// The line that printed most of a picture.
    pub fn drawing(&self) -> Option<Place> {
        let mut marks: BTreeMap<(&str, u32), usize> = BTreeMap::new();
        for Beat { place, printed, .. } in self.beats().iter().filter(|beat| !beat.printed.contains(char::is_numeric)) {
            let count = printed.chars().filter(|&c| !c.is_alphabetic() && c != '\n').count();
            // Most of a track's lines print a single mark each time, and a border prints many at once.
            *marks.entry((&place.file, place.line)).or_default() += count.min(2);
        }
        let ((file, line), _) = marks.into_iter().filter(|(_, count)| *count > 0).max_by_key(|(_, count)| *count)?;
        Some(Place { file: file.into(), line })
    }

    /// The beat that printed `value`, on the screen's line `shown` if it can tell, and the variable that it printed.
    pub fn showing(&self, value: f64, shown: &str) -> Option<(usize, Option<&str>)> {
        let shown = fold(shown.trim());
        let prints_it = |at: &usize| plain_numbers(&self.beats[*at].printed).any(|number| number.value == value);
        let is_on_the_line = |at: &usize| {
            let printed = fold(&self.beats[*at].printed);
            printed.contains(&shown) || shown.contains(printed.trim())
        };
        let at = (self.start..self.beats.len()).filter(prints_it).max_by_key(is_on_the_line)?;
        let holds_it = |held: &Value| matches!(held, Value::Number(held) if (held - value).abs() < ROUNDING);
        let holder = self
            .values(at)
            .into_iter()
            .find(|(name, held)| holds_it(held) && names(self.text(&self.beats[at].place), name));
        Some((at, holder.map(|(name, _)| name)))
    }

    /// Where a number that was shown comes from: the last change of its variable, or else the line that printed it.
    pub fn origin_of(&self, value: f64, shown: &str) -> Option<Place> {
        let (at, variable) = self.showing(value, shown)?;
        let changed = variable.and_then(|variable| self.beats[..=at].iter().rfind(|beat| beat.sets(variable)));
        Some(changed.unwrap_or(&self.beats[at]).place.clone())
    }

    /// The first line to change the variable behind a number that was shown, once `typed` lines had been typed.
    pub fn first_set(&self, value: f64, shown: &str, typed: usize) -> Option<Place> {
        let variable = self.showing(value, shown)?.1?;
        self.beats.iter().find(|beat| beat.typed >= typed && beat.sets(variable)).map(|beat| beat.place.clone())
    }

    /// Where it first does what none of the `others` does: the test that leads to a line of its own, or a line that
    /// changes a variable only here. With the number of beats before that.
    pub fn branch<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Option<(usize, Place)> {
        let mut usual: BTreeMap<(&str, u32), bool> = BTreeMap::new();
        for Beat { place, changes, .. } in others.into_iter().flat_map(Self::beats) {
            *usual.entry((&place.file, place.line)).or_default() |= !changes.is_empty();
        }
        let beats = self.beats();
        beats.iter().enumerate().find_map(|(at, Beat { place, changes, .. })| {
            let test = beats[..at].last().map(|before| &before.place).filter(|before| self.is_a_test(before));
            match usual.get(&(&*place.file, place.line)) {
                None => Some((at, test.unwrap_or(place).clone())),
                Some(false) if !changes.is_empty() => Some((at, place.clone())),
                Some(_) => None,
            }
        })
    }

    /// The first change of a variable that comes of a test.
    pub fn first_guarded_change(&self) -> Option<Place> {
        let pair =
            self.beats().windows(2).find(|pair| self.is_a_test(&pair[0].place) && !pair[1].changes.is_empty())?;
        Some(pair[1].place.clone())
    }

    /// The loop round the line that printed most often.
    pub fn busiest_loop(&self) -> Option<Place> {
        let mut times: BTreeMap<(&str, u32), usize> = BTreeMap::new();
        for Beat { place, .. } in self.beats.iter().filter(|beat| !beat.printed.is_empty()) {
            *times.entry((&place.file, place.line)).or_default() += 1;
        }
        let ((file, line), _) = times.into_iter().max_by_key(|(_, times)| *times)?;
        self.loop_round(&Place { file: file.into(), line })
    }
}
