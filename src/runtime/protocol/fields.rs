//! How the fields of a command or a record are written.

/// A line of a unit, by the unit's position in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub unit: Option<usize>,
    pub line: u32,
}

impl Spot {
    pub(super) fn parse(unit: &str, line: &str) -> Option<Self> {
        Some(Self { unit: usize::try_from(unit.parse::<i64>().ok()?).ok(), line: line.parse().ok()? })
    }
}

pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut field = String::with_capacity(1 + 2 * bytes.as_ref().len());
    field.push('x');
    for &byte in bytes.as_ref() {
        field.push(char::from(DIGITS[usize::from(byte >> 4)]));
        field.push(char::from(DIGITS[usize::from(byte & 15)]));
    }
    field
}

pub fn decode(field: &str) -> Option<Vec<u8>> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let pairs = field.strip_prefix('x')?.as_bytes().chunks(2);
    pairs.map(|pair| Some((digit(&pair[0])? * 16 + digit(pair.get(1)?)?) as u8)).collect()
}

pub fn decode_text(field: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&decode(field)?).into_owned())
}
