//! What the grader and a host say to each other over the terminal.
//!
//! The grader sends lines of fields parted by spaces, with any text as `x` and hexadecimal digits:
//!
//! | Line | Meaning |
//! |---|---|
//! | `NONCE OUTPUT DRAWS SLEEPS UNBUFFERED` | The first: the limits between two reads |
//! | `W SCRATCH HOME (PATH CONTENT)...` | The scratch folder, where the first unit lies, and the files to put there |
//! | `U NAME CONTENT UNIT` | A source file or a class |
//! | `N NAMES` | The variables of traced classes, in the order of their numbers |
//! | `G ...` | That was all of them |
//! | `S CLOCK CALLS COUNT ARGUMENT... (PATH CONTENT)...` | How the next play starts, if not as usual |
//! | `B COUNT SHARE... (SITE LINE)...` | Begin a play, with its forecast, abandoning the one under way |
//! | `P LOOP LINES (EVENT ANSWER)...` | Begin a traced play, with the events expected. An event is a site, or `T` |
//! | `A ANSWER (EVENT ANSWER)...` | A draw's share, a read's line (`E` ends the input) or a turn's go-ahead |
//!
//! A host sends the program's output with a [`Record`] wherever something happened: the byte `0xff`, the nonce,
//! a letter, its fields and a line feed. The nonce keeps output from passing for a record by accident.
//!
//! In a play of calls, the host itself reads each one as a line, such as `jar = Jar(12)`, and answers with a [`Told`].

mod fields;
mod told;

use std::fmt::Write;
use std::path::Path;
use std::str::FromStr;

pub use told::Told;

pub use self::fields::{Spot, decode, decode_text, encode};
use super::event::{Forecast, Range, Site};
use super::trace::{Expected, Loops, Value, Watch};
use crate::model::{Attachment, Start};
use crate::submission::Folder;

/// Draws, and sleeps, between two reads that count as a loop without end.
pub const DRAW_LIMIT: u32 = 5_000;
pub const SLEEP_LIMIT: u32 = 100_000;
/// No UTF-8 text holds this byte.
pub const MARK: u8 = 0xff;
pub const END_OF_INPUT: &str = "A E\n";

#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    /// `K`: loaded, or compiled.
    Ready,
    /// `X`
    CompileError(Spot, String),
    /// `O`: a class file, with its unit.
    Class(usize, Vec<u8>),
    /// `B`: all that follows is of the play last asked for.
    Began,
    /// `R`
    Read(Site),
    /// `D`: with the line, and a count of 0 for the unit interval.
    Draw(Site, u32, Range),
    /// `V`: each variable as `name=value`, with a text encoded and a real number in decimals or as `b` and its bits.
    Variables(Spot, Vec<(String, Value)>),
    /// `Y`
    Error(String),
    /// `H`
    Loop(u32),
    /// `T`
    Turn,
    /// `S`
    FixedSeed(Spot),
    /// `Z`
    Told(Told),
    /// `E`
    Exited,
    /// `C`
    Crashed(Spot, String),
    /// `L`
    Looping(Spot),
    /// `F`
    Flooding,
    /// `M`
    OutOfMemory,
    /// `W`: where the program was when the host was told to end.
    LastWords(Spot),
    Malformed,
}

impl Record {
    /// Whether it tells of something in a play that goes on.
    pub fn is_mid_play(&self) -> bool {
        use Record::{Draw, Error, FixedSeed, Loop, Read, Turn, Variables};
        matches!(self, Read(_) | Draw(..) | FixedSeed(_) | Variables(..) | Error(_) | Loop(_) | Turn)
    }

    fn parse(text: &[u8]) -> Option<Self> {
        fn number<T: FromStr>(field: &str) -> Option<T> {
            field.parse().ok()
        }
        let (spot, text) = (Spot::parse, str::from_utf8(text).ok()?);
        if let Some(rest) = text.strip_prefix("Z ") {
            return Told::parse(rest).map(Self::Told);
        }
        if let Some(rest) = text.strip_prefix("V ") {
            let mut fields = rest.split(' ');
            let at = spot(fields.next()?, fields.next()?)?;
            return Some(Self::Variables(at, fields.map(variable).collect::<Option<_>>()?));
        }
        let mut fields = [""; 6];
        let count = fields.iter_mut().zip(text.split(' ')).map(|(to, from)| *to = from).count();
        Some(match fields[..count] {
            ["R", site] => Self::Read(Site(number(site)?)),
            ["D", site, line, low, count] => {
                let range = match (number::<i64>(low)?, number(count)?) {
                    (_, 0) => Range::Unit,
                    (low, count) => low.checked_add_unsigned(count).map(|_| Range::Integers { low, count })?,
                };
                Self::Draw(Site(number(site)?), number(line)?, range)
            }
            ["T"] => Self::Turn,
            ["H", id] => Self::Loop(number(id)?),
            ["Y", error] => Self::Error(decode_text(error)?),
            ["B"] => Self::Began,
            ["E"] => Self::Exited,
            ["K"] => Self::Ready,
            ["F"] => Self::Flooding,
            ["M"] => Self::OutOfMemory,
            ["S", unit, line] => Self::FixedSeed(spot(unit, line)?),
            ["L", unit, line] => Self::Looping(spot(unit, line)?),
            ["W", unit, line] => Self::LastWords(spot(unit, line)?),
            ["C", unit, line, error] => Self::Crashed(spot(unit, line)?, decode_text(error)?),
            ["X", unit, line, error] => Self::CompileError(spot(unit, line)?, decode_text(error)?),
            ["O", unit, bytes] => Self::Class(number(unit)?, decode(bytes)?),
            _ => return None,
        })
    }
}

fn variable(field: &str) -> Option<(String, Value)> {
    let (name, value) = field.split_once('=')?;
    let value = match value.split_at_checked(1)? {
        ("x", _) => Value::Text(decode_text(value)?),
        ("b", bits) => Value::Number(f64::from_bits(bits.parse::<i64>().ok()?.cast_unsigned())),
        _ => Value::Number(value.parse().ok()?),
    };
    Some((name.to_owned(), value))
}

/// Parts what a host sends into output and records, however it was cut into reads.
pub struct Parser {
    nonce: String,
    received: Vec<u8>,
    /// Where the bytes not yet handed over start.
    start: usize,
    /// How many of those are known to hold no line feed.
    searched: usize,
}

impl Parser {
    pub fn new(nonce: &str) -> Self {
        Self { nonce: nonce.to_owned(), received: Vec::new(), start: 0, searched: 0 }
    }

    /// Where to append what arrives.
    pub fn inbox(&mut self) -> &mut Vec<u8> {
        self.received.drain(..self.start);
        self.start = 0;
        &mut self.received
    }

    /// The bytes held back because they may be the start of a record.
    pub fn held(&self) -> usize {
        self.received.len() - self.start
    }

    /// Moves output to `output` up to the next record, if a whole one has arrived.
    pub fn next(&mut self, output: &mut Vec<u8>) -> Option<Record> {
        loop {
            let rest = &self.received[self.start..];
            let plain = before(MARK, rest);
            output.extend_from_slice(&rest[..plain]);
            self.start += plain;
            let after_mark = rest.get(plain + 1..)?;
            if let Some(body) = after_mark.strip_prefix(self.nonce.as_bytes()) {
                self.searched += before(b'\n', &body[self.searched..]);
                body.get(self.searched)?;
                let length = std::mem::take(&mut self.searched);
                self.start += self.nonce.len() + length + 2;
                return Some(Record::parse(&body[..length]).unwrap_or(Record::Malformed));
            }
            if self.nonce.as_bytes().starts_with(after_mark) {
                return None;
            }
            output.push(MARK);
            self.start += 1;
        }
    }
}

/// How many bytes come before the first `wanted`, found with the standard library's `memchr`.
fn before(wanted: u8, bytes: &[u8]) -> usize {
    let taken = std::io::BufRead::skip_until(&mut &*bytes, wanted).unwrap_or(bytes.len());
    taken - usize::from(bytes[..taken].last() == Some(&wanted))
}

pub fn settings(nonce: &str, output_limit: usize, unbuffered: bool) -> String {
    format!("{nonce} {output_limit} {DRAW_LIMIT} {SLEEP_LIMIT} {}\n", u8::from(unbuffered))
}

pub fn folder(scratch: &Path, folder: &Folder) -> String {
    let files: String =
        folder.files.iter().map(|(path, bytes)| format!(" {} {}", encode(path), encode(bytes))).collect();
    format!("W {} {}{files}\n", encode(scratch.as_os_str().as_encoded_bytes()), encode(&folder.home))
}

pub fn unit(name: &str, content: impl AsRef<[u8]>, number: usize) -> String {
    format!("U {} {} {number}\n", encode(name), encode(content))
}

/// Gives the name of a file that is not among `attachments`.
pub fn start<'a>(start: &'a Start, attachments: &[Attachment]) -> Result<String, &'a str> {
    // At noon it is the same date nearly everywhere.
    let noon = start.today.and_then(|date| jiff::tz::Offset::UTC.to_timestamp(date.at(12, 0, 0, 0)).ok());
    let clock = noon.map_or("-".into(), |noon| noon.as_second().to_string());
    let mut command = format!("S {clock} {} {}", u8::from(start.calls), start.args.len());
    for argument in &start.args {
        let _ = write!(command, " {}", encode(argument));
    }
    for (name, content) in &start.files {
        let _ = write!(command, " {} {}", encode(name), encode(content.bytes(attachments).ok_or(&**name)?));
    }
    Ok(command + "\n")
}

pub fn begin(forecast: &Forecast) -> String {
    let mut command = format!("B {}", forecast.draws.len());
    for &share in &forecast.draws {
        let _ = write!(command, " {}", within_range(share));
    }
    for (site, line) in &forecast.lines {
        let _ = write!(command, " {} {}", site.0, encode(line));
    }
    command + "\n"
}

pub fn begin_traced(watch: Watch, expected: &[Expected]) -> String {
    let watched = match watch.loops {
        Loops::None => -1,
        Loops::All => -2,
        Loops::One(id) => i64::from(id),
    };
    expecting(format!("P {watched} {}", watch.lines as u8), expected)
}

/// The site of `answer` is not sent.
pub fn answer(answer: &Expected, expected: &[Expected]) -> String {
    expecting(format!("A {}", answer_field(answer)), expected)
}

fn answer_field(answer: &Expected) -> String {
    match answer {
        Expected::Draw(_, share) => within_range(*share).to_string(),
        Expected::Read(_, line) => encode(line),
        Expected::Turn => "T".into(),
    }
}

fn expecting(mut command: String, expected: &[Expected]) -> String {
    for event in expected {
        let _ = match event {
            Expected::Draw(site, _) | Expected::Read(site, _) => write!(command, " {} {}", site.0, answer_field(event)),
            Expected::Turn => write!(command, " T T"),
        };
    }
    command + "\n"
}

fn within_range(share: f64) -> f64 {
    if share > 0.0 { share.min(1f64.next_down()) } else { 0.0 }
}

#[cfg(test)]
mod tests;
