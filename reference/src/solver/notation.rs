//! Boards as text: `110/0#1/101`, `EEA/AAE`, one row to a line, or `1,0,12`.

use std::fmt;
use std::str::FromStr;

use super::{Error, Grid, LONGEST_SIDE, Pattern};

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = text.trim_start_matches('\u{feff}').split(['/', '\n', '\r']).map(str::trim);
        // One more than fits is enough to know that it is oversized.
        let lines = lines.filter(|line| !line.chars().all(separates)).take(LONGEST_SIDE + 1);
        let rows: Vec<_> = (1..).zip(lines).map(|(row, line)| parse_row(row, line)).collect::<Result<_, _>>()?;
        Self::from_rows(&rows)
    }
}

fn separates(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

/// Each character is a cell, unless the row has separators: then each word is.
fn parse_row(row: usize, line: &str) -> Result<Vec<Option<u8>>, Error> {
    let words: Vec<&str> = if line.contains([',', ';']) {
        // An empty cell inside a spreadsheet's row is an error; skipping it would shift the rest.
        let cells = line.trim_matches(separates).split([',', ';']);
        cells.map(|word| word.trim_matches(separates)).take(LONGEST_SIDE + 1).collect()
    } else if line.contains(separates) {
        line.split(separates).filter(|word| !word.is_empty()).take(LONGEST_SIDE + 1).collect()
    } else {
        line.split_inclusive(|_| true).take(LONGEST_SIDE + 1).collect()
    };
    if words.len() > LONGEST_SIDE {
        return Err(Error::Oversized);
    }
    let cell = |(column, word): (usize, &str)| match word.as_bytes() {
        b"#" => Ok(None),
        b"E" | b"e" => Ok(Some(1)),
        b"A" | b"a" => Ok(Some(0)),
        &[units @ b'0'..=b'9'] => Ok(Some(units - b'0')),
        &[tens @ b'1'..=b'9', units @ b'0'..=b'9'] => Ok(Some((tens - b'0') * 10 + (units - b'0'))),
        _ => Err(Error::Cell { row, column, found: word.chars().take(20).collect() }),
    };
    (1..).zip(words).map(cell).collect()
}

/// The notation that [`FromStr`] reads back.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let comma = if self.cells().iter().flatten().any(|&value| value > 9) { "," } else { "" };
        for (index, row) in self.rows().enumerate() {
            f.write_str(if index == 0 { "" } else { "/" })?;
            for cell in row {
                match cell {
                    Some(value) => write!(f, "{value}{comma}")?,
                    None => write!(f, "#{comma}")?,
                }
            }
        }
        Ok(())
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let grid: Grid = text.parse().map_err(|_| Error::Pattern)?;
        if grid.size() != (3, 3) || grid.cells().iter().any(|cell| !matches!(cell, Some(0 | 1))) {
            return Err(Error::Pattern);
        }
        Ok(Self(std::array::from_fn(|spot| grid.value(spot) == 1)))
    }
}
