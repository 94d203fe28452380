//! A step that calls a function, and what a beginner should be told when it goes wrong.

use std::sync::Arc;

use regex::Regex;

use super::expect::{last_lines, shortened};
use super::mismatch::{Clue, Mismatch};
use super::returned::{Sameness, sameness};
use super::talk::{Reply, Talk};
use crate::model::{Datum, Lang, Language, Source, exact};
use crate::play::{Halt, describe_end};
use crate::rubric::Then;
use crate::rubric::current::ScriptStep;
use crate::runtime::{End, Place, Told};

/// A name this much like the wanted one is probably meant for it.
const LEAST_LIKENESS: f64 = 0.6;

pub struct Call {
    /// Without its object or class.
    name: String,
    /// Such as `jar.deposit(3)`.
    written: String,
    kept_as: Option<String>,
    is_a_method: bool,
    arguments: usize,
    language: Language,
    lang: Lang,
    sources: Arc<[Source]>,
}

impl Call {
    pub fn of(step: &ScriptStep, talk: &Talk, lang: Lang) -> Option<Self> {
        let (whole, stage) = (step.call.as_ref()?, talk.session.stage());
        let (name, language) = (whole.rsplit('.').next().unwrap_or(whole), stage.language());
        Some(Self {
            name: name.to_owned(),
            written: format!("{whole}({})", Datum::listed(&step.arguments, language)),
            is_a_method: whole.starts_with(char::is_lowercase) && name != whole,
            kept_as: step.kept_as.clone(),
            arguments: step.arguments.len(),
            language,
            lang,
            sources: stage.sources().clone(),
        })
    }

    /// Gives the reason if the function could not even be started. `last` is the call before it.
    pub fn make(&self, talk: &mut Talk, last: Option<&Self>) -> Result<Option<Mismatch>, Halt> {
        let (lang, name) = (self.lang, &self.name);
        let mismatch = |expected, seen, clue| Ok(Some(Mismatch { sure: true, expected, seen, clue }));
        let keeping = self.kept_as.as_ref().map_or(String::new(), |kept| format!("{kept} = "));
        if !talk.call(&format!("{keeping}{}", self.written))? {
            let expected = say!(lang, "script-expect-callable", call = last.unwrap_or(self).shown());
            return match &talk.reply.end {
                Some(end) => mismatch(expected, describe_end(end, lang), Clue::of_an_end(end)),
                None => mismatch(expected, say!(lang, "script-seen-asks-instead"), Clue::Ending),
            };
        }
        match &talk.reply.told {
            Some(Told::Missing(names)) => {
                let likeness = |other: &String| {
                    strsim::normalized_damerau_levenshtein(&other.to_lowercase(), &name.to_lowercase())
                };
                let likest = names
                    .iter()
                    .filter(|it| likeness(it) >= LEAST_LIKENESS)
                    .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
                let sources = &self.sources;
                let (seen, place) = match (likest, definition(name, sources)) {
                    (Some(other), _) => {
                        (say!(lang, "script-seen-other-name", name = shortened(other)), definition(other, sources))
                    }
                    (None, Some(place)) => (say!(lang, "script-seen-out-of-reach"), Some(place)),
                    (None, None) => (say!(lang, "script-seen-no-function"), None),
                };
                let top = sources.first().map(|source| Place { file: source.path.clone(), line: 1 });
                let clue = place.or(top).map_or(Clue::Beginning, Clue::Known);
                mismatch(say!(lang, "script-expect-function", name = name), seen, clue)
            }
            Some(Told::Unfit(signature)) => mismatch(
                say!(lang, "script-expect-signature", name = name, count = self.arguments, call = self.shown()),
                match self.language == Language::Python && self.is_a_method && !signature.contains("self") {
                    true => say!(lang, "script-seen-no-self", signature = shortened(signature)),
                    false => say!(lang, "script-seen-signature", signature = shortened(signature)),
                },
                definition(name, &self.sources).map_or(Clue::Beginning, Clue::Known),
            ),
            _ => Ok(None),
        }
    }

    /// What is wrong with how it returned. A step that asks for another ending is judged elsewhere.
    pub fn result(&self, step: &ScriptStep, reply: &Reply) -> Option<Mismatch> {
        let lang = self.lang;
        let is_about_the_call = step.call.is_some() || step.result.is_some() || !step.send.is_empty();
        if !is_about_the_call || step.wants_an_ending() || step.then == Some(Then::Prompt) {
            return None;
        }
        let expected = match &step.result {
            Some(wanted) => {
                let within = step.within.map(|within| format!(" (±{within})")).unwrap_or_default();
                say!(lang, "script-expect-returns", call = self.shown(), value = self.show(wanted) + &within)
            }
            None => say!(lang, "script-expect-callable", call = self.shown()),
        };
        let mismatch = |sure, seen, clue| Some(Mismatch { sure, expected, seen, clue });
        let (wanted, got) = match (&step.result, &reply.told, &reply.end) {
            (Some(wanted), Some(Told::Returned(got)), _) => (wanted, got),
            (None, Some(Told::Returned(_)), _) | (None, _, None) => return None,
            (_, _, None) => return mismatch(true, say!(lang, "script-seen-asks-instead"), Clue::Ending),
            (_, _, Some(end)) => return mismatch(true, self.breaks(end), Clue::of_an_end(end)),
        };
        let within = exact(&step.within.unwrap_or_default().to_string()).unwrap_or_default();
        let seen = match (sameness(wanted, got, &within), wanted, got) {
            (Sameness::Same, ..) => return None,
            (Sameness::Doubtful, ..) => {
                return mismatch(false, say!(lang, "script-seen-nearly", value = self.show(got)), self.clue());
            }
            (_, _, Datum::Nothing) => match last_lines(&reply.screen) {
                Some(text) => say!(lang, "script-seen-prints-instead", text = text),
                None => say!(lang, "script-seen-no-return"),
            },
            (_, Datum::Number(_) | Datum::Truth(_), Datum::Text(_)) => {
                say!(lang, "script-seen-text-instead", value = self.show(got))
            }
            (_, Datum::Text(_), Datum::Number(_)) => say!(lang, "script-seen-number-instead", value = self.show(got)),
            _ => self.returns(got),
        };
        mismatch(true, seen, self.clue())
    }

    /// A `mismatch` in what it printed, explained if it returned its answer instead.
    pub fn explain(&self, mismatch: Mismatch, step: &ScriptStep, reply: &Reply) -> Mismatch {
        let was_to_print = step.result.is_none() && step.file.is_none() && reply.screen.trim().is_empty();
        match &reply.told {
            Some(Told::Returned(got)) if was_to_print && *got != Datum::Nothing => {
                let seen = say!(self.lang, "script-seen-returns-instead", value = self.show(got));
                Mismatch { seen, clue: self.clue(), ..mismatch }
            }
            _ => mismatch,
        }
    }

    pub fn shown(&self) -> String {
        as_code(&self.written)
    }

    pub fn returns(&self, got: &Datum) -> String {
        say!(self.lang, "script-seen-returns", value = self.show(got))
    }

    pub fn breaks(&self, end: &End) -> String {
        match end {
            End::Exited => say!(self.lang, "script-seen-exits-instead"),
            End::Crashed { error, .. } => say!(self.lang, "script-seen-raises", error = shortened(error)),
            _ => describe_end(end, self.lang),
        }
    }

    /// Python is followed to the line that returned. Java is only followed where it stores or prints.
    pub fn clue(&self) -> Clue {
        match self.language {
            Language::Java => {
                let method = definition(&self.name, &self.sources);
                method.map_or(Clue::Ending, |it| Clue::Known(only_return(&it, &self.sources).unwrap_or(it)))
            }
            Language::Python => Clue::Ending,
        }
    }

    fn show(&self, datum: &Datum) -> String {
        as_code(&datum.written(self.language))
    }
}

fn as_code(text: &str) -> String {
    format!("`{}`", shortened(text).replace('`', "'"))
}

/// The line that defines a function or a class, in either style of naming.
fn definition(name: &str, sources: &[Source]) -> Option<Place> {
    let name = regex::escape(&name.replace('_', ""));
    let heading = format!(
        r"(?i)^\s*(?:(?:def|[\w\s]*(?:class|record))\s+{name}\b|(?:[\w<>\[\],]+\s+)+{name}\s*\([^;]*(?:\{{|$))"
    );
    let heading = Regex::new(&heading).ok()?;
    let defines = |line: &str| heading.is_match(&line.replace('_', "")) && !line.trim_start().starts_with("return ");
    sources.iter().find_map(|source| {
        let row = source.text.lines().position(defines)?;
        Some(Place { file: source.path.clone(), line: row as u32 + 1 })
    })
}

/// The `return` of the Java method at `heading`, unless it has several.
fn only_return(heading: &Place, sources: &[Source]) -> Option<Place> {
    let source = sources.iter().find(|source| source.path == heading.file)?;
    let (mut depth, mut returns) = (0, Vec::new());
    for (line, text) in (1..).zip(source.text.lines()).skip(heading.line as usize - 1) {
        returns.extend(text.contains("return ").then_some(line));
        depth = (depth + text.matches('{').count()).saturating_sub(text.matches('}').count());
        if depth == 0 && text.contains('}') {
            break;
        }
    }
    if let [line] = returns[..] { Some(Place { line, ..heading.clone() }) } else { None }
}
