//! Whether a screen shows a number, and under which name.

use std::ops::Range;

use super::figures::{Figure, figures};
use super::words::Wording;

/// A colon further than this from a word is not that word's.
const REACH: usize = 60;

/// Ways to give 0, 1, 2... without digits.
const SPELT: [&[&str]; 11] = [
    &["cero", "sin", "ningun*", "nada", "no hay", "zero", "none", "free", "gratis"],
    &["un", "uno", "una", "primer*", "one", "first", "once", "single"],
    &["dos", "segund*", "two", "second", "twice"],
    &["tres", "tercer*", "three", "third"],
    &["cuatro", "cuart*", "four*"],
    &["cinco", "quint*", "five", "fifth"],
    &["seis", "sext*", "six*"],
    &["siete", "septim*", "seven*"],
    &["ocho", "octav*", "eight*"],
    &["nueve", "noven*", "nine", "ninth"],
    &["diez", "decim*", "ten", "tenth"],
];

#[derive(Clone, Debug, PartialEq)]
pub enum Sighting {
    Shown,
    /// It is there, or may be, but nothing says that it is the number asked for.
    Doubtful,
    /// This stands in its place.
    Other(String),
    Missing,
}

/// A number on the screen, in relation to the words that are being looked for.
struct Seen {
    figure: Figure,
    text: String,
    /// On a line with the words, or under one that has them and no number.
    named: bool,
    /// The number that the words most likely refer to.
    meant: bool,
    /// Plainly given as some other value.
    taken: bool,
}

pub struct Numbers {
    seen: Vec<Seen>,
    wording: Wording,
}

impl Numbers {
    /// `others` are the words for the rubric's other numbers. With no `near`, every number is named.
    pub fn on(screen: &str, near: &[String], others: &[String]) -> Self {
        let (mut seen, mut heading) = (Vec::new(), false);
        for line in screen.lines().filter(|line| line.contains(char::is_alphanumeric)) {
            let line = Wording::new(line, false);
            let (figures, ours, theirs) = (figures(line.text()), line.places(near), line.places(others));
            let named = near.is_empty() || heading || !ours.is_empty();
            let start = seen.len();
            seen.extend(figures.iter().map(|figure| Seen {
                text: as_printed(line.text(), figure),
                figure: figure.clone(),
                named,
                meant: near.is_empty() || (heading && figures.len() == 1 && theirs.is_empty()),
                taken: ours.is_empty() && !theirs.is_empty() && figures.len() == 1,
            }));
            for index in theirs.iter().filter_map(|word| after_colon(line.text(), word, &figures)) {
                seen[start + index].taken = true;
            }
            for word in &ours {
                if let Some(index) = after_colon(line.text(), word, &figures).or(nearest(line.text(), word, &figures)) {
                    (seen[start + index].meant, seen[start + index].taken) = (true, false);
                }
            }
            heading = figures.is_empty() && !ours.is_empty();
        }
        Self { seen, wording: Wording::new(screen, false) }
    }

    /// The different values that the words refer to.
    pub fn meant(&self) -> Vec<f64> {
        let meant = self.seen.iter().filter(|seen| seen.meant);
        let mut values: Vec<f64> = meant.filter_map(|seen| seen.figure.values.first().copied()).collect();
        values.dedup();
        values
    }

    /// `typed` are the numbers that the program was given, which it may merely be repeating.
    pub fn look_for(&self, wanted: f64, within: f64, typed: &[f64]) -> Sighting {
        let close =
            |values: &[f64]| values.iter().any(|value| (value - wanted).abs() <= within + 1e-9 + wanted.abs() * 1e-12);
        let matches = || self.seen.iter().filter(|seen| close(&seen.figure.values));
        let is_echo = |seen: &Seen| seen.figure.values.iter().any(|value| typed.contains(value));
        let other = self.seen.iter().rfind(|seen| seen.meant && !is_echo(seen));
        let unnamed = matches().any(|seen| !seen.taken);
        if matches().any(|seen| seen.named && !seen.taken) || (unnamed && other.is_none() && !close(typed)) {
            return Sighting::Shown;
        }
        let is_spelt =
            || (0..).zip(SPELT).any(|(number, words)| f64::from(number) == wanted && self.wording.has(words));
        match other {
            _ if unnamed || self.seen.iter().any(|seen| close(&seen.figure.parts)) => Sighting::Doubtful,
            Some(other) => Sighting::Other(other.text.clone()),
            None if matches().next().is_some() || is_spelt() => Sighting::Doubtful,
            None => self
                .seen
                .iter()
                .rfind(|seen| seen.meant)
                .map_or(Sighting::Missing, |seen| Sighting::Other(seen.text.clone())),
        }
    }
}

fn as_printed(line: &str, figure: &Figure) -> String {
    let sign = if figure.values.first().is_some_and(|value| value.is_sign_negative()) { "-" } else { "" };
    sign.chars().chain(line[figure.span.clone()].chars().take(40)).collect()
}

/// The number in `total (3 items): 120`.
fn after_colon(line: &str, word: &Range<usize>, figures: &[Figure]) -> Option<usize> {
    let colon = word.end + line.as_bytes()[word.end..].iter().take(REACH).position(|byte| b":=".contains(byte))?;
    let index = figures.partition_point(|figure| figure.span.start < colon);
    let same_clause = !ends_a_clause(&line[word.end..colon]);
    (same_clause && index < figures.len()).then_some(index)
}

/// Of the numbers on either side, the one with the fewest words between, in the same clause if there is one.
fn nearest(line: &str, word: &Range<usize>, figures: &[Figure]) -> Option<usize> {
    let after = figures.partition_point(|figure| figure.span.start < word.end);
    let distance = |&index: &usize| {
        let span = &figures[index].span;
        match line.get(word.end..span.start).or(line.get(span.end..word.start)) {
            Some(between) if between.len() <= REACH => (ends_a_clause(between), between.split_whitespace().count()),
            _ => (true, usize::MAX),
        }
    };
    [Some(after).filter(|&index| index < figures.len()), after.checked_sub(1)]
        .into_iter()
        .flatten()
        .min_by_key(distance)
}

fn ends_a_clause(text: &str) -> bool {
    [", ", "; ", ". ", "|", "!", " y ", " and "].iter().any(|mark| text.replace(".. ", "").contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(screen: &str) -> Numbers {
        Numbers::on(screen, &["total".into()], &["cuota*".into()])
    }

    #[test]
    fn a_number_is_found_in_any_wording_and_a_wrong_one_is_not() {
        let other = |text: &str| Sighting::Other(text.into());
        for (screen, expected) in [
            ("TOTAL de 12 cuotas: $1.200,00", Sighting::Shown),
            ("100 de cuota y 1200 de total", Sighting::Shown),
            ("Cuota   Total\n-----\n100     1199.999", Sighting::Shown),
            ("Pagarás 1200 pesos", Sighting::Shown),
            ("Total de meses: 12\nPagarás 1200", Sighting::Shown),
            ("Total: 1300\nAlgo: 1200", Sighting::Doubtful),
            ("Cuota: 1200", Sighting::Doubtful),
            ("Total: 100\nCuota: 1200", other("100")),
            ("Total: 100 Cuota: 1200", other("100")),
            ("Total:\n-1200", other("-1200")),
            ("Gracias", Sighting::Missing),
        ] {
            assert_eq!(total(screen).look_for(1200.0, 0.01, &[12.0]), expected, "{screen}");
        }
    }

    #[test]
    fn an_echo_or_a_word_decides_nothing() {
        assert_eq!(total("Escribiste 12").look_for(12.0, 0.0, &[12.0]), Sighting::Doubtful);
        assert_eq!(total("¡A la primera!").look_for(1.0, 0.0, &[]), Sighting::Doubtful);
    }

    #[test]
    fn words_refer_to_the_number_in_their_own_clause() {
        for screen in ["Total (12 meses) = 5", "5 en total, 7 de cuota", "7 de cuota y un total de 5", "Total\n\n5"] {
            assert_eq!(total(screen).meant(), [5.0], "{screen}");
        }
    }
}
