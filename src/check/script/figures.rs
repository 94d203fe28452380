//! The numbers in a line, with every value that each may stand for.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Debug)]
pub struct Figure {
    pub span: Range<usize>,
    /// The likeliest first: `1.234` is a fraction or a thousand and more, depending on who wrote it.
    pub values: Vec<f64>,
    /// Its parts, if the commas in it separate a list.
    pub parts: Vec<f64>,
}

/// In order. The line has been folded to lower case.
pub fn figures(line: &str) -> Vec<Figure> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[0-9]+(?:[.,'_\u{a0}\u{202f}][0-9]+)*(?:e[-+]?[0-9]+)?").expect("the pattern is fixed")
    });
    static SPACED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[0-9]{1,3}(?: [0-9]{3}){1,4}(?:[.,][0-9]+)?(?-u:\b)").expect("the pattern is fixed")
    });
    let figure = |found: regex::Match| {
        let (before, text) = (&line[..found.start()], found.as_str());
        let mut values = values(text);
        values.extend(SPACED.find(&line[found.start()..]).into_iter().flat_map(|spaced| self::values(spaced.as_str())));
        if before
            .strip_suffix(['.', ','])
            .is_some_and(|rest| !rest.ends_with('.') && !rest.ends_with(char::is_alphabetic))
        {
            values.splice(0..0, format!("0.{text}").parse());
        }
        let signs = signs(before.trim_end_matches(['.', ',']));
        let values = signs.iter().flat_map(|sign| values.iter().map(move |value| sign * value)).collect();
        let parts = text.split(',').filter(|part| *part != text).filter_map(|part| part.parse().ok()).collect();
        Figure { span: found.range(), values, parts }
    };
    NUMBER.find_iter(line).map(figure).collect()
}

/// A dash is a minus after a space, never in `1-9`, and either in `total-3` or `---3`.
fn signs(before: &str) -> &'static [f64] {
    match before.trim_end_matches(['$', '€', '£']).strip_suffix(['-', '−']).map(|rest| rest.chars().next_back()) {
        None | Some(Some('0'..='9')) => &[1.0],
        Some(Some(c)) if c.is_alphabetic() || c == '-' => &[1.0, -1.0],
        Some(_) => &[-1.0],
    }
}

fn values(text: &str) -> Vec<f64> {
    let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let with_point = |point: char| {
        let (whole, fraction) = digits.split_once(point).unwrap_or((digits, "0"));
        let groups: Vec<&str> = whole.split(|c: char| !c.is_ascii_digit()).collect();
        let leads = groups.len() == 1 || (groups[0].len() <= 3 && !whole.starts_with('0'));
        let grouped = leads && groups[1..].iter().all(|group| group.len() == 3);
        format!("{}.{fraction}{exponent}", groups.concat()).parse().ok().filter(|_| grouped)
    };
    let mut values: Vec<f64> = ['.', ','].into_iter().filter_map(with_point).collect();
    values.dedup();
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_way_of_writing_a_number_is_read() {
        for (text, values) in [
            ("$1,234.50", &[1234.5][..]),
            ("1.234,50 €", &[1234.5]),
            ("1 234,5", &[1.0, 1234.5]),
            ("12,5.", &[12.5]),
            ("1.234", &[1.234, 1234.0]),
            ("0.125", &[0.125]),
            ("1.2e7", &[12e6]),
            ("saldo: -$3", &[-3.0]),
            ("es .50", &[0.5, 50.0]),
            ("total.....7", &[7.0]),
        ] {
            assert_eq!(figures(text)[0].values, values, "{text}");
        }
        assert_eq!(figures("1-9")[1].values, [9.0]);
    }
}
