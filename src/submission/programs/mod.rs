//! Finds the programs among a submission's files, and mends what only stops them from starting.

mod code;
mod java;
mod markdown;
mod notebook;
mod python;
mod stub;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

pub use self::code::MOST_PROGRAMS;
use self::code::{Code, Sureness, is_document, pattern};
use super::candidate::{Candidate, File};
use super::names;
use crate::model::Language;

/// Every program of the surest kind, with those that are delivered twice. Past the bound, the shortest files
/// are left out, but the `wanted` paths last.
pub fn all(files: &[File], languages: &[Language], wanted: &dyn Fn(&str) -> bool) -> Vec<Candidate> {
    let mut found = of_any_kind(files, languages, wanted);
    // An editor's stub is no reason to look no further.
    let surest = found.iter().min_by_key(|(sureness, program)| (program.is_stub(), *sureness)).map(|found| found.0);
    found.retain(|(sureness, _)| Some(*sureness) <= surest);
    found.into_iter().map(|(_, program)| program).collect()
}

/// The paths of every program that has a `wanted` file.
pub fn paths_with(files: &[File], languages: &[Language], wanted: &dyn Fn(&str) -> bool) -> HashSet<String> {
    let programs = of_any_kind(files, languages, wanted).into_iter().map(|(_, program)| program.units);
    let programs = programs.filter(|units| units.iter().any(|unit| wanted(&unit.source.path)));
    programs.flatten().map(|unit| unit.source.path).collect()
}

fn of_any_kind(files: &[File], languages: &[Language], wanted: &dyn Fn(&str) -> bool) -> Vec<(Sureness, Candidate)> {
    let mut codes: Vec<Code> = files.iter().flat_map(codes_of).collect();
    codes.sort_by_key(|code| (!wanted(code.path), code.sureness(true), Reverse(code.text.len())));
    let mut found = Vec::new();
    for &language in languages {
        let codes: Vec<&Code> = codes.iter().filter(|code| code.language == language).collect();
        found.extend(match language {
            Language::Java => java::candidates(&codes),
            Language::Python => python::candidates(&codes),
        });
    }
    found
}

/// Each program once, the likeliest first.
pub fn find(files: &[File], languages: &[Language]) -> Vec<Candidate> {
    let mut found = all(files, languages, &|_| false);
    found.sort_by_cached_key(|candidate| {
        let size: usize = candidate.units.iter().map(|unit| unit.source.text.trim().len()).sum();
        (candidate.is_stub(), candidate.repairs.len(), Reverse(size), candidate.units[0].source.path.len())
    });
    let mut seen = HashSet::new();
    found.retain(|candidate| {
        let texts: Vec<String> = candidate.units.iter().map(|unit| unit.source.text.trim().to_owned()).collect();
        seen.insert((texts, (candidate.language == Language::Java).then(|| candidate.entry.clone())))
    });
    found
}

/// Whether a file whose name does not tell holds code.
pub fn holds_code(path: &str, text: &str) -> bool {
    !pieces(path, text).is_empty()
}

fn codes_of(file: &File) -> Vec<Code<'_>> {
    let Some(delivered) = &file.text else { return Vec::new() };
    let code = |(language, text, in_document)| Code {
        path: &file.path,
        language,
        text,
        encoding: delivered.encoding,
        in_document,
    };
    pieces(&file.path, &delivered.content).into_iter().map(code).collect()
}

/// The language and text of each piece of code, and whether it was inside Markdown or a notebook.
fn pieces(path: &str, text: &str) -> Vec<(Language, String, bool)> {
    if let Some(programs) = notebook::programs(text).or_else(|| names::is_notebook(path).then(Vec::new)) {
        return programs.into_iter().map(|code| (Language::Python, code, true)).collect();
    }
    let named = names::language(path);
    // A fence inside a comment or a string is part of the program.
    let fenced = markdown::has_fence(text)
        && match named {
            Some(Language::Java) => java::has_backticks(text),
            Some(Language::Python) => !python::parses(text),
            None => true,
        };
    if fenced {
        let blocks =
            markdown::code(text, |block| guess(block).filter(|&found| named.is_none_or(|named| named == found)));
        if !blocks.is_empty() || named.is_none() {
            return blocks.into_iter().map(|(language, text)| (language, text, true)).collect();
        }
    }
    named.or_else(|| guess(text)).map(|language| (language, text.to_owned(), is_document(path))).into_iter().collect()
}

/// Goes by whole lines that prose would not have, since the code need not parse.
fn guess(text: &str) -> Option<Language> {
    static JAVA: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?m)^[ \t]*(?:public +class +\w|(?:final +)?class +\w+(?: extends \w+)?(?: implements [\w, ]+)?\s*\{",
            r"|(?:public +|static +)*void +main *\(|import +java\.|System\.out\.print.*;)"
        ))
    });
    static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?m)^[ \t]*(?:import +\w+ *$|from +\w+ +import |print *\(|\w+ *= *(?:\w+\()?input *\(",
            r"|def +\w+\(.*: *$|(?:while|if|elif) .*(?:[=<>]|True).*: *$|for \w+ in .*: *$)"
        ))
    });
    if JAVA.is_match(text) { Some(Language::Java) } else { PYTHON.find_iter(text).nth(1).map(|_| Language::Python) }
}
