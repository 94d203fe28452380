//! Whether a screen gives a number as its answer, weighing what speaks against it.

use std::collections::BTreeSet;

use super::labels::{Labelled, LabelledNumber, Naming};
use super::words::{Mention, Searchable};
use crate::model::Exact;
use crate::screen::clip;

/// Among more different numbers than this, the right one may be there by chance. The second holds where the rubric
/// gives the number no name.
const CROWD: usize = 10;
const NAMELESS_CROWD: usize = 50;
/// A difference of less than one part in this many may come from adding in another order.
const FLOAT_NOISE: i64 = 1_000_000_000_000;
const LONGEST_SHOWN: usize = 80;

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
pub enum NumberFound {
    Shown,
    /// It is there, or may be, but nothing says that it is the number asked for.
    Doubtful,
    /// This stands in its place, on that line.
    Other {
        text: String,
        line: String,
    },
    Missing,
}

pub struct Numbers {
    labelled: Labelled,
    wording: Searchable,
    is_nameless: bool,
}

impl Numbers {
    /// `others` are the words for the rubric's other numbers, and `typed` the numbers that the program was given.
    pub fn on(screen: &str, near: &[String], others: &[String], typed: &[Exact]) -> Self {
        let labelled = Labelled::read(screen, near, others, typed);
        Self { labelled, wording: Searchable::new(screen, false), is_nameless: near.is_empty() }
    }

    fn is_meant(&self, seen: &LabelledNumber) -> bool {
        seen.naming > Naming::Unnamed || (self.is_nameless && seen.naming != Naming::Taken)
    }

    /// The different values that the words name best.
    pub fn meant(&self) -> Vec<Exact> {
        let meant = || self.labelled.numbers.iter().filter(|seen| self.is_meant(seen));
        let rank = |seen: &LabelledNumber| (seen.naming, !seen.is_an_echo);
        let best = meant().map(rank).max();
        let values = meant().filter(|seen| Some(rank(seen)) == best).filter_map(|seen| seen.figure.values().next());
        values.cloned().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether the words name `wanted` anywhere, whatever else they name.
    pub fn mentions(&self, wanted: &Exact) -> bool {
        self.labelled.numbers.iter().any(|seen| self.is_meant(seen) && seen.figure.sure.contains(wanted))
    }

    pub fn look_for(&self, wanted: &Exact, within: &Exact) -> NumberFound {
        let numbers = &self.labelled.numbers;
        let is_it = |seen: &&LabelledNumber| seen.figure.sure.iter().any(|value| (value - wanted).abs() <= *within);
        let may_be_it = |seen: &&LabelledNumber| {
            seen.figure.values().any(|value| {
                let excess = (value - wanted).abs() - within;
                let has_a_fraction = !(value.is_integer() && wanted.is_integer());
                excess <= 0 || (has_a_fraction && excess * FLOAT_NOISE <= wanted.abs().max(1.into()))
            })
        };
        let rivals = || numbers.iter().filter(|seen| seen.naming > Naming::Unnamed && !may_be_it(seen));
        // A typed number that is printed back counts against the answer only if the words name exactly it.
        let objects = |rival: &LabelledNumber, seen: &LabelledNumber| match rival.is_an_echo {
            true => rival.naming == Naming::Named && (seen.is_an_echo || seen.naming < Naming::Named),
            false => rival.naming >= seen.naming || seen.is_an_echo && seen.naming < Naming::Named,
        };
        let is_plain = |seen: &&LabelledNumber| match seen.naming {
            Naming::Taken => false,
            Naming::Unnamed if seen.is_an_echo => self.is_nameless && numbers.len() == 1,
            Naming::Unnamed => !self.is_crowded(),
            Naming::Qualified | Naming::Named => true,
        };
        let best = numbers.iter().filter(is_it).filter(is_plain).max_by_key(|seen| (seen.naming, !seen.is_an_echo));
        if best.is_some_and(|best| !rivals().any(|rival| objects(rival, best))) && !self.labelled.names_no_number {
            return NumberFound::Shown;
        }
        let meant = || numbers.iter().filter(|seen| self.is_meant(seen));
        let other = meant().filter(|seen| !seen.is_an_echo).max_by_key(|seen| seen.naming);
        let is_spelt =
            || (0..).zip(SPELT).any(|(it, words)| *wanted == it && self.wording.mention(words) != Mention::None);
        let mut possible = numbers.iter().filter(may_be_it).peekable();
        let is_there = possible.peek().is_some();
        if possible.any(|seen| seen.naming != Naming::Taken) || (other.is_none() && (is_there || is_spelt())) {
            return NumberFound::Doubtful;
        }
        other.or(meant().next_back()).map_or(NumberFound::Missing, as_printed)
    }

    fn is_crowded(&self) -> bool {
        let fresh = self.labelled.numbers.iter().filter(|seen| !seen.is_an_echo);
        let values: BTreeSet<&Exact> = fresh.filter_map(|seen| seen.figure.values().next()).collect();
        values.len() > if self.is_nameless { NAMELESS_CROWD } else { CROWD }
    }
}

fn as_printed(seen: &LabelledNumber) -> NumberFound {
    let value = seen.figure.values().next();
    let sign = if value.is_some_and(|value| *value < 0) { "-" } else { "" };
    let text = match seen.line.get(seen.figure.span.clone()) {
        Some(digits) => format!("{sign}{digits}"),
        None => value.map(Exact::to_string).unwrap_or_default(),
    };
    NumberFound::Other { text: clip(&text, LONGEST_SHOWN).to_owned(), line: seen.line.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::exact;

    fn total(screen: &str, typed: &[i32]) -> Numbers {
        let typed: Vec<Exact> = typed.iter().map(Exact::from).collect();
        Numbers::on(screen, &["total".into()], &["cuota*".into()], &typed)
    }

    fn verdict(numbers: &Numbers, wanted: &str, within: &str) -> String {
        match numbers.look_for(&exact(wanted).unwrap(), &exact(within).unwrap()) {
            NumberFound::Other { text, .. } => text,
            sighting => format!("{sighting:?}"),
        }
    }

    #[test]
    fn a_number_is_found_in_any_wording_and_a_wrong_one_is_not() {
        for (screen, expected) in [
            ("TOTAL de 12 cuotas: $1.200,00", "Shown"),
            ("100 de cuota y 1200 de total", "Shown"),
            ("Cuota   Total\n-----\n100     1199.999", "Shown"),
            ("Total   Cuota\n-----\n100     1200", "Doubtful"),
            ("Pagarás 1200 pesos", "Shown"),
            ("Total de meses: 12\nPagarás 1200", "Shown"),
            ("Total: 12 * 100 = 1200", "Shown"),
            ("Total: 1200\nTotal de intereses: 200", "Shown"),
            ("Total: 200\nTotal de intereses: 1200", "Doubtful"),
            ("Total: 1200\nTotal: 1300", "Doubtful"),
            ("Total: 1200\nTotal: None", "Doubtful"),
            ("El total es 7 y el resto es 1200", "Doubtful"),
            ("Total: 1300\nAlgo: 1200", "Doubtful"),
            ("Cuota: 1200", "Doubtful"),
            ("Total: 1.200", "Doubtful"),
            ("Total: 100\nCuota: 1200", "100"),
            ("Total: 100 Cuota: 1200", "100"),
            ("Total:\n-1200", "-1200"),
            ("Total: - 1200", "-1200"),
            ("Gracias", "Missing"),
        ] {
            assert_eq!(verdict(&total(screen, &[12]), "1200", "0.01"), expected, "{screen}");
        }
    }

    #[test]
    fn an_echo_a_name_or_a_word_is_not_the_answer() {
        for (screen, expected) in [
            ("El total de 5 y 0 es 5", "Shown"),
            ("Total: 5", "Shown"),
            ("5 + 0 = 5", "Shown"),
            ("Escribiste 5", "Doubtful"),
            ("El total de 5 y 0 es None", "Doubtful"),
            ("El total de 5 y 0 es 9", "Doubtful"),
            ("Total: 5 + 0 = 9", "9"),
            ("¡A la quinta!", "Doubtful"),
        ] {
            assert_eq!(verdict(&total(screen, &[5, 0]), "5", "0"), expected, "{screen}");
        }
        assert_eq!(verdict(&Numbers::on("0 monedas de 1", &["de 1".into()], &[], &[]), "1", "0"), "0");
    }

    #[test]
    fn there_is_no_hidden_tolerance() {
        assert_eq!(verdict(&total("Total: 10000000000000001", &[]), "1e16", "0"), "10000000000000001");
        assert_eq!(verdict(&total("Total: 0.3000001", &[]), "0.3", "0"), "0.3000001");
        assert_eq!(verdict(&total("Total: 0.30000000000000004", &[]), "0.3", "0"), "Doubtful");
    }

    #[test]
    fn words_refer_to_the_number_in_their_own_clause() {
        for screen in ["Total (12 meses) = 5", "5 en total, 7 de cuota", "7 de cuota y un total de 5", "Total\n\n5"] {
            assert_eq!(total(screen, &[]).meant(), [Exact::from(5)], "{screen}");
        }
    }
}
