//! The numbers on a screen that follow the board.

use crate::rubric::{Vocabulary, Words};
use crate::screen::{Number, Screen, Slot};

pub const ROOM_COUNT: i64 = 9;
/// The numbers of a screen that may be gauges, and the gauges that may give the lit count.
const MOST_NUMBERS: usize = 200;
const MOST_GAUGES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    Lit,
    Unlit,
}

impl Light {
    /// The rooms in this state when `lit` are lit; and the other way round.
    pub fn count(self, lit: i64) -> i64 {
        if self == Self::Lit { lit } else { ROOM_COUNT - lit }
    }

    pub fn opposite(self) -> Self {
        if self == Self::Lit { Self::Unlit } else { Self::Lit }
    }

    /// For choosing a message's variant.
    pub fn word(self) -> &'static str {
        if self == Self::Lit { "lit" } else { "unlit" }
    }
}

/// A number on the screen that follows the board.
#[derive(Clone, Debug)]
pub struct Gauge {
    /// The most specific first.
    pub slots: Vec<Slot>,
    /// What the words beside it call it.
    pub name: Option<Light>,
}

impl Gauge {
    /// The numbers of `screens[0]` whose values over all the `screens` satisfy `follows_board`.
    pub fn discover(
        screens: &[&Screen],
        words: &Vocabulary,
        follows_board: impl Fn(&[Option<i64>]) -> bool,
    ) -> Vec<Self> {
        let Some(first) = screens.first() else { return Vec::new() };
        let mut found: Vec<(&Number, Self)> = Vec::new();
        for number in first.numbers().iter().take(MOST_NUMBERS) {
            let agrees = |&slot: &Slot| {
                screens
                    .iter()
                    .all(|screen| screen.read(number.slots[0]).is_none_or(|value| screen.read(slot) == Some(value)))
            };
            let gauge = Self { slots: number.slots.into_iter().filter(agrees).collect(), name: None };
            if follows_board(&screens.iter().map(|screen| gauge.read(screen)).collect::<Vec<_>>()) {
                found.push((number, gauge));
            }
        }
        let lines: Vec<usize> = found.iter().map(|(number, _)| number.line).collect();
        for (at, (number, gauge)) in found.iter_mut().enumerate() {
            let on_line = |line: usize| lines.iter().filter(|&&other| other == line).count();
            let nth = lines[..at].iter().filter(|&&line| line == number.line).count();
            let names = names_on(&first.lines()[number.line], words);
            // Pairing in order works whether the numbers come before their words or after.
            gauge.name = (names.len() == on_line(number.line)).then(|| names[nth]);
        }
        found.into_iter().map(|(_, gauge)| gauge).collect()
    }

    pub fn read(&self, screen: &Screen) -> Option<i64> {
        self.slots.iter().find_map(|&slot| screen.read(slot)).map(|value| value.round() as i64)
    }

    /// Like `read`, but where the program words this turn differently, `expected` may stand anywhere, and
    /// none, one and all may be said in words.
    pub fn read_expecting(&self, screen: &Screen, expected: i64) -> Option<i64> {
        let reworded = self.slots.first().is_none_or(|&slot| screen.read(slot).is_none());
        let stands_elsewhere = || screen.numbers().iter().any(|number| number.value == expected as f64);
        let in_words = || matches!(expected, 0 | 1 | ROOM_COUNT);
        if reworded && (stands_elsewhere() || in_words()) { Some(expected) } else { self.read(screen) }
    }
}

/// The states that a line names, in order.
fn names_on(line: &str, words: &Vocabulary) -> Vec<Light> {
    let named = |lit: &Words, unlit: &Words| {
        let lit = lit.places(line).map(|at| (at, Light::Lit));
        let mut names: Vec<_> = lit.chain(unlit.places(line).map(|at| (at, Light::Unlit))).collect();
        names.sort_by_key(|(at, _)| *at);
        names.dedup_by_key(|(_, name)| *name);
        names.into_iter().map(|(_, name)| name).collect::<Vec<_>>()
    };
    Some(named(&words.lit, &words.unlit))
        .filter(|names| !names.is_empty())
        .unwrap_or_else(|| named(&words.lit_marks, &words.unlit_marks))
}

/// A gauge from which the lit count is read. It may count the lit rooms or the unlit, whatever it is called.
#[derive(Clone, Debug)]
pub struct LitGauge {
    pub gauge: Gauge,
    pub counts: Light,
}

impl LitGauge {
    /// Each gauge taken both ways: first as it is named, and lit before unlit.
    pub fn candidates(gauges: &[Gauge]) -> Vec<Self> {
        let both = |gauge: &Gauge| [Light::Lit, Light::Unlit].map(|counts| Self { gauge: gauge.clone(), counts });
        let mut lit_gauges: Vec<Self> = gauges.iter().take(MOST_GAUGES).flat_map(both).collect();
        lit_gauges.sort_by_key(|lit_gauge| {
            (
                lit_gauge.gauge.name.map_or(1, |name| if name == lit_gauge.counts { 0 } else { 2 }),
                lit_gauge.counts != Light::Lit,
            )
        });
        lit_gauges
    }

    pub fn lit(&self, screen: &Screen) -> Option<i64> {
        self.gauge.read(screen).map(|value| self.counts.count(value))
    }

    pub fn lit_expecting(&self, screen: &Screen, lit: i64) -> Option<i64> {
        self.gauge.read_expecting(screen, self.counts.count(lit)).map(|value| self.counts.count(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words() -> Vocabulary {
        let list = |word: &str| Words::from(vec![word.to_owned()]);
        let (lit, unlit, lit_marks, unlit_marks) = (list("encendid*"), list("apagad*"), list("e"), list("a"));
        Vocabulary { lit, unlit, lit_marks, unlit_marks, ..Vocabulary::default() }
    }

    fn screen(text: &str) -> Screen {
        Screen::new(text.to_owned())
    }

    /// The gauges of a program that prints `format` for 2, 5 and 8 lit rooms.
    fn gauges_of(format: impl Fn(i64, i64) -> String) -> Vec<Gauge> {
        let screens = [2, 5, 8].map(|lit| screen(&format(lit, ROOM_COUNT - lit)));
        Gauge::discover(&screens.each_ref(), &words(), |values| values[0] != values[1])
    }

    fn names(gauges: &[Gauge]) -> Vec<Option<Light>> {
        gauges.iter().map(|gauge| gauge.name).collect()
    }

    #[test]
    fn a_count_takes_the_name_beside_it_whether_that_comes_before_or_after() {
        let (lit, unlit) = (Some(Light::Lit), Some(Light::Unlit));
        assert_eq!(names(&gauges_of(|on, off| format!("Encendidas: {on}\nApagadas: {off}"))), [lit, unlit]);
        assert_eq!(names(&gauges_of(|on, off| format!("{off} apagadas y {on} encendidas"))), [unlit, lit]);
        assert_eq!(names(&gauges_of(|on, off| format!("Piso 3: E={on} A={off}"))), [lit, unlit]);
    }

    #[test]
    fn two_counts_under_one_name_have_none() {
        assert_eq!(names(&gauges_of(|on, off| format!("Encendidas y el resto: {on}, {off}"))), [None, None]);
    }

    #[test]
    fn a_count_is_first_taken_for_what_it_is_called() {
        let readings = LitGauge::candidates(&gauges_of(|_, off| format!("Apagadas: {off}")));
        let lit: Vec<_> = readings.iter().map(|reading| reading.lit(&screen("Apagadas: 2"))).collect();
        assert_eq!(lit, [Some(7), Some(2)]);
    }

    #[test]
    fn a_reworded_turn_is_believed_and_a_wrong_count_is_not() {
        let gauge = &gauges_of(|on, _| format!("Quedan {on} encendidas"))[0];
        assert_eq!(gauge.read_expecting(&screen("¡Solo falta una!"), 1), Some(1));
        assert_eq!(gauge.read_expecting(&screen("Quedan 4 encendidas"), 1), Some(4));
        assert_ne!(gauge.read_expecting(&screen("¡Ya casi!"), 3), Some(3));
    }
}
