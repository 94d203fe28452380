//! Whether what a function returned is what was wanted.

use crate::model::{Datum, Exact, exact};

/// What a few operations on floating point can add to a number, as a share of it.
const NOISE: &str = "1e-12";

/// From best to worst, so that a list is as good as its worst item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sameness {
    Same,
    Doubtful,
    Other,
}

/// `within` is how far off each number may be.
pub fn sameness(wanted: &Datum, got: &Datum, within: &Exact) -> Sameness {
    use Datum::{List, Map, Number, Object, Set, Text};
    let item = |wanted: &Datum, got: &Datum| sameness(wanted, got, within);
    match (wanted, got) {
        _ if wanted == got => Sameness::Same,
        (Number(wanted), Number(got)) => numbers(wanted, got, within).unwrap_or(Sameness::Other),
        (List(wanted), List(got)) if wanted.len() == got.len() => {
            wanted.iter().zip(got).map(|(wanted, got)| item(wanted, got)).max().unwrap_or(Sameness::Same)
        }
        (List(wanted) | Set(wanted), Set(got)) | (Set(wanted), List(got)) => in_any_order(wanted, got, item),
        (Map(wanted), Map(got)) => {
            in_any_order(wanted, got, |wanted, got| match sameness(&wanted.0, &got.0, &0.into()) {
                Sameness::Other => Sameness::Other,
                key => key.max(item(&wanted.1, &got.1)),
            })
        }
        (Text(wanted), Object(got)) | (Object(wanted), Text(got)) if wanted == got => Sameness::Same,
        // A class of the student's own may hold the right thing, and print it in any way.
        (Object(_), Object(_)) | (List(_) | Set(_) | Map(_), Object(_)) => Sameness::Doubtful,
        _ => Sameness::Other,
    }
}

fn numbers(wanted: &str, got: &str, within: &Exact) -> Option<Sameness> {
    let is_real = [wanted, got].iter().any(|number| number.contains(['.', 'e', 'E']));
    let (wanted, got) = (exact(wanted)?, exact(got)?);
    let excess = (&got - &wanted).abs() - within;
    Some(match () {
        () if excess <= 0 => Sameness::Same,
        () if is_real && excess <= wanted.abs().max(1.into()) * exact(NOISE)? => Sameness::Doubtful,
        () => Sameness::Other,
    })
}

fn in_any_order<T>(wanted: &[T], got: &[T], sameness: impl Fn(&T, &T) -> Sameness) -> Sameness {
    let mut left: Vec<&T> = got.iter().collect();
    let mut take = |wanted: &T| {
        let like = |like: Sameness| Some((left.iter().position(|got| sameness(wanted, got) == like)?, like));
        let Some((at, found)) = like(Sameness::Same).or_else(|| like(Sameness::Doubtful)) else {
            return Sameness::Other;
        };
        left.remove(at);
        found
    };
    if wanted.len() == got.len() {
        wanted.iter().map(&mut take).max().unwrap_or(Sameness::Same)
    } else {
        Sameness::Other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_exact_but_for_the_tolerance_and_noise_is_left_to_a_person() {
        for (wanted, got, within, expected) in [
            ("2", "2.0", "0", Sameness::Same),
            ("1500", "1.5E3", "0", Sameness::Same),
            ("100000000000000000001", "100000000000000000000", "0", Sameness::Other),
            ("0.3", "0.30000000000000004", "0", Sameness::Doubtful),
            ("3.14", "3.1416", "0.01", Sameness::Same),
            ("3.14", "3.16", "0.01", Sameness::Other),
            ("1", "nan", "5", Sameness::Other),
        ] {
            let [wanted, got] = [wanted, got].map(|it| Datum::Number(it.into()));
            assert_eq!(sameness(&wanted, &got, &exact(within).unwrap()), expected, "{got:?}");
        }
    }
}
