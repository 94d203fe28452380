//! A script with one case's values in place, ready to be played.

use std::ops::RangeInclusive;

use regex::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::flaw::Flaw;
use super::lines::{Case, Lines};
use super::script::{FixedDraw, NONZERO, Script, ScriptStep};
use super::start::file_name;
use super::written::Row;
use crate::model::{Datum, Start, exact};

/// A terminal in its usual mode takes lines of up to 4,095 bytes.
const LONGEST_LINE: usize = 1000;
const MOST_LINES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct FilledScript {
    pub start: Start,
    pub draws: Vec<WantedDraw>,
    /// No `$name` is left in them, and each `equals` is a number or `reference`.
    pub steps: Vec<ScriptStep>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WantedDraw {
    pub outcome: DrawOutcome,
    pub required: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DrawOutcome {
    Share(f64),
    Value { value: i64, range: RangeInclusive<i64> },
}

impl Script {
    /// Loading has tried every case, so a loaded rubric gives no error. Its key starts inside the script.
    pub fn filled(&self, row: &Row) -> Result<FilledScript, Flaw> {
        let case = &row.case();
        let mut filled = FilledScript { start: self.start(case)?, draws: Vec::new(), steps: Vec::new() };
        for (index, draw) in self.draws.iter().enumerate() {
            filled.draws.extend(fill_draw(draw, case).map_err(|flaw| flaw.under(format_args!("draws.{index}")))?);
        }
        let mut lines = 0;
        for (index, step) in self.steps.iter().enumerate() {
            let step = fill_step(step, case)
                .and_then(|step| fill_call(step, row, case))
                .map_err(|flaw| flaw.under(format_args!("steps.{index}")))?;
            lines += step.send.len();
            if lines > MOST_LINES {
                return Err(Flaw::new("steps", format!("a script sends at most {MOST_LINES} lines")));
            }
            filled.start.shows_status |= step.exit.is_some();
            let shown = &mut filled.start.shown_files;
            shown.extend(step.file.clone().filter(|name| !shown.contains(name)));
            filled.steps.push(step);
        }
        Ok(filled)
    }
}

fn fill_draw(draw: &FixedDraw, case: &Case) -> Result<Vec<WantedDraw>, Flaw> {
    let wanted = |outcome| WantedDraw { outcome, required: draw.required };
    match (draw.value.is_empty(), draw.from.zip(draw.to), draw.share.is_empty()) {
        (false, Some((from, to)), true) => {
            let range = i64::from(from)..=i64::from(to);
            let values = case.fill_lines(&draw.value).map_err(|name| name.at("value", case))?;
            let read = |text: &String| match text.parse() {
                Ok(value) if range.contains(&value) => Ok(wanted(DrawOutcome::Value { value, range: range.clone() })),
                _ => Err(Flaw::new("value", format!("`{text}` is not a whole number from {from} to {to}"))),
            };
            values.iter().map(read).collect()
        }
        (true, None, false) => {
            let shares = case.fill_lines(&draw.share).map_err(|name| name.at("share", case))?;
            let read = |text: &String| match text.parse() {
                Ok(share @ 0.0..=1.0) => Ok(wanted(DrawOutcome::Share(share))),
                _ => Err(Flaw::new("share", format!("`{text}` is not a number from 0 to 1"))),
            };
            shares.iter().map(read).collect()
        }
        _ => Err(Flaw::new("", "a draw has either `value`, `from` and `to`, or `share`")),
    }
}

fn fill_step(step: &ScriptStep, case: &Case) -> Result<ScriptStep, Flaw> {
    let lines = |key: &str, lines: &Lines| case.fill_lines(lines).map_err(|name| name.at(key, case));
    let words = |key: &str, words: &Lines| match lines(key, words)? {
        filled if filled.iter().any(|word| word.trim_end_matches('*').trim().is_empty() && word != "*") => {
            Err(Flaw::new(key, "empty text is found on every screen"))
        }
        filled => Ok(filled),
    };
    let text = |key: &str, text: &Option<String>| {
        text.as_ref().map(|text| case.fill(text, str::to_owned).map_err(|name| name.at(key, case))).transpose()
    };
    let mut filled = ScriptStep {
        send: lines("send", &step.send)?,
        unlike: lines("unlike", &step.unlike)?,
        expect: words("expect", &step.expect)?,
        instead_of: words("instead_of", &step.instead_of)?,
        absent: words("absent", &step.absent)?,
        same_answer: step.same_answer.iter().map(|answer| words("same_answer", answer)).collect::<Result<_, _>>()?,
        raises: lines("raises", &step.raises)?,
        file: text("file", &step.file)?.map(|name| file_name("file", name)).transpose()?,
        exit: text("exit", &step.exit)?,
        call: text("call", &step.call)?,
        ..step.clone()
    };
    if let Some(status) = filled.exit.as_ref().filter(|it| *it != NONZERO && it.parse::<u8>().is_err()) {
        return Err(Flaw::new("exit", format!("`{status}` is not an exit status"))
            .help("write a number from 0 to 255, or `nonzero`"));
    }
    for (key, lines) in [("send", &filled.send), ("unlike", &filled.unlike)] {
        if !lines.iter().all(|line| can_be_typed(line)) {
            return Err(Flaw::new(key, format!("a line has at most {LONGEST_LINE} bytes and no control characters"))
                .help("to send several lines, give a list"));
        }
    }
    if let Some(pattern) = &mut filled.regex {
        *pattern = case.fill(pattern, regex::escape).map_err(|name| name.at("regex", case))?;
    }
    for (index, number) in filled.numbers.iter_mut().enumerate() {
        number.near = words(&format!("numbers.{index}.near"), &number.near)?;
        let key = format!("numbers.{index}.equals");
        if !number.is_from_reference() {
            number.equals = case.fill(&number.equals, str::to_owned).map_err(|name| name.at(&key, case))?;
            if exact(&number.equals).is_none() {
                return Err(Flaw::new(key, format!("`{}` is not a number", number.equals))
                    .help("write a number with a dot for decimals, a `$name`, or `reference`"));
            }
        }
    }
    Ok(filled)
}

fn fill_call(mut step: ScriptStep, row: &Row, case: &Case) -> Result<ScriptStep, Flaw> {
    let is_a_name = |name: &str| {
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let names =
        [("call", step.call.as_slice(), 2), ("as", step.kept_as.as_slice(), 1), ("raises", &step.raises[..], 1)];
    for (key, names, most_parts) in names {
        if let Some(name) = names.iter().find(|name| !name.splitn(most_parts, '.').all(is_a_name)) {
            let help = if key == "call" { "its arguments go in `with`" } else { "write one word, with no dots" };
            return Err(Flaw::new(key, format!("`{name}` is not a name")).help(help));
        }
    }
    for (index, argument) in step.with.iter().enumerate() {
        let key = format!("with.{index}");
        let argument = argument.datum(row, case).map_err(|name| name.at(&key, case))?;
        if !has_plain_keys(&argument) {
            return Err(Flaw::new(key, "a map's keys must be texts or numbers"));
        }
        step.arguments.push(argument);
    }
    let written = step.returns.as_ref().filter(|_| !step.returns_as_reference());
    step.result = written.map(|it| it.datum(row, case)).transpose().map_err(|name| name.at("returns", case))?;
    Ok(step)
}

fn has_plain_keys(datum: &Datum) -> bool {
    let is_plain = |key: &Datum| !matches!(key, Datum::List(_) | Datum::Map(_));
    match datum {
        Datum::List(items) => items.iter().all(has_plain_keys),
        Datum::Map(entries) => entries.iter().all(|(key, value)| is_plain(key) && has_plain_keys(value)),
        _ => true,
    }
}

pub(super) fn can_be_typed(line: &str) -> bool {
    line.len() <= LONGEST_LINE && !line.contains(|c: char| c.is_control() && c != '\t')
}

impl ScriptStep {
    /// Whether the step's `regex` matches. One that it does not have matches anything.
    pub fn regex_matches(&self, screen: &str) -> Result<bool, regex::Error> {
        let Some(regex) = self.compiled_regex()? else { return Ok(true) };
        if self.exact {
            return Ok(regex.is_match(screen));
        }
        let screen = without_accents(screen);
        let spaced: Vec<String> =
            screen.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        Ok(regex.is_match(&screen) || regex.is_match(&spaced.join("\n")))
    }

    pub(super) fn compiled_regex(&self) -> Result<Option<Regex>, regex::Error> {
        let compile = |pattern: &String| {
            let pattern = if self.exact { pattern.clone() } else { without_accents(pattern) };
            RegexBuilder::new(&pattern).multi_line(true).case_insensitive(!self.exact).build()
        };
        self.regex.as_ref().map(compile).transpose()
    }
}

/// Case is kept, since `\D` is not `\d`.
fn without_accents(text: &str) -> String {
    text.nfd().filter(|&c| !is_combining_mark(c)).collect()
}
