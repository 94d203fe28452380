//! The text of the overrides file, and changes to it that keep whatever its owner wrote.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use crate::grade::Error;
use crate::rubric::decode::{decode, tidy};
use crate::rubric::yaml::{self, Mistake, Value};

const LARGEST_FILE: usize = 1 << 20;
const MOST_ENTRIES: usize = 10_000;

#[derive(Clone, PartialEq)]
pub struct OverridesText {
    path: PathBuf,
    /// With `\n` line ends.
    text: String,
    has_windows_line_ends: bool,
}

impl OverridesText {
    pub fn empty(path: &Path) -> Self {
        Self { path: path.to_owned(), text: String::new(), has_windows_line_ends: false }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read =
            std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes));
        let text = match read {
            Err(error) => Err(format!("{error}; check the path given to --overrides")),
            Ok(length) if length > LARGEST_FILE => Err("it is too large: the limit is 1 MiB".into()),
            Ok(_) => decode(&bytes).ok_or_else(|| "it is not a text file; save it as plain text".into()),
        };
        let text = text.map_err(|reason| Error::Overrides(format!("cannot read {}: {reason}", path.display())))?;
        Ok(Self { path: path.to_owned(), text, has_windows_line_ends: bytes.contains(&b'\r') })
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn bytes(&self) -> Vec<u8> {
        if self.has_windows_line_ends { self.text.replace('\n', "\r\n") } else { self.text.clone() }.into_bytes()
    }

    pub(super) fn entries(&self) -> Result<Vec<Entry>, Error> {
        let read = || -> Result<Vec<Entry>, Mistake> {
            let Some(root) = yaml::parse_if_any(&tidy(self.text.clone()), 0, MOST_ENTRIES)? else {
                return Ok(Vec::new());
            };
            let nodes = match &root.value {
                Value::List(nodes) => nodes,
                _ => std::slice::from_ref(&root),
            };
            nodes.iter().map(|node| Ok(Entry { line: node.spot.line, ..node.read()? })).collect()
        };
        read().map_err(|Mistake { message, help, spot }| {
            let place = spot.map_or(String::new(), |spot| format!(":{}:{}", spot.line, spot.column + 1));
            let help = help.map_or(String::new(), |help| format!("; {help}"));
            Error::Overrides(format!("{}{place}: {message}{help}", self.name()).replace('\n', " "))
        })
    }

    /// Without the entries at the places `removed`, and with `added` at the end.
    pub fn edited(&self, removed: &BTreeSet<usize>, added: &[Entry]) -> Result<Self, Error> {
        let entries = self.entries()?;
        let kept = entries.iter().enumerate().filter(|(at, _)| !removed.contains(at)).map(|(_, entry)| entry);
        let wanted: String = kept.chain(added).map(Entry::text).collect();
        let edited = Self { text: self.edited_in_place(&entries, removed, added), ..self.clone() };
        let is_sound =
            edited.entries().is_ok_and(|got| tidy(got.iter().map(Entry::text).collect()) == tidy(wanted.clone()));
        // A layout that takes no such edit, as a list in brackets does, is kept as a comment.
        let text = if is_sound { edited.text } else { self.text.lines().map(commented).collect::<String>() + &wanted };
        if text.len() + text.matches('\n').count() > LARGEST_FILE {
            return Err(Error::Overrides(format!(
                "{} would pass its limit of 1 MiB; delete some entries",
                self.name()
            )));
        }
        Ok(Self { text, ..self.clone() })
    }

    fn edited_in_place(&self, entries: &[Entry], removed: &BTreeSet<usize>, added: &[Entry]) -> String {
        let mut lines: Vec<String> = self.text.lines().map(|line| format!("{line}\n")).collect();
        let first = entries.first().and_then(|entry| lines.get(entry.line.checked_sub(1)?));
        let margin: String = first.map(|line| line.chars().take_while(|&c| c == ' ').collect()).unwrap_or_default();
        let written = |entry: &Entry| entry.text().lines().map(|line| format!("{margin}{line}\n")).collect::<String>();
        for (at, entry) in entries.iter().enumerate().filter(|(at, _)| removed.contains(at)) {
            let end = entries.get(at + 1).map_or(lines.len(), |next| next.line.saturating_sub(1));
            let Some(own) = lines.get_mut(entry.line.saturating_sub(1)..end) else { continue };
            // An entry that a person wrote, or added a remark to, stays as a comment.
            let is_ours = own.concat().starts_with(&written(entry));
            for line in own.iter_mut().filter(|line| !is_remark(line)) {
                *line = if is_ours { String::new() } else { commented(line.trim_end()) };
            }
        }
        lines.into_iter().chain(added.iter().map(written)).collect()
    }
}

/// To YAML, other white space is text.
fn is_remark(line: &str) -> bool {
    let rest = line.trim_start_matches([' ', '\t', '\n']);
    rest.is_empty() || rest.starts_with('#')
}

fn commented(line: &str) -> String {
    format!("{}{line}\n", if is_remark(line) { "" } else { "# " })
}

#[cfg(test)]
mod tests {
    use super::*;

    const THEIRS: &str = "{submission: a, waive: late, reason: Ill}";
    const OURS: &str = "- submission: \"b\"\n  waive: late\n  reason: \"Seen\"\n";

    fn edited(text: &str, removed: &[usize], adds: bool) -> String {
        let entry =
            Entry { submission: "b".into(), waive: Some("late".into()), reason: "Seen".into(), ..Entry::default() };
        let text = OverridesText { text: text.into(), ..OverridesText::empty(Path::new("a")) };
        text.edited(&removed.iter().copied().collect(), &Vec::from_iter(adds.then_some(entry))).unwrap().text
    }

    #[test]
    fn an_entry_that_is_added_and_removed_leaves_the_file_as_it_was() {
        for text in [format!("# Mine\n- {THEIRS} # phoned\n\n# More\n"), format!("---\n  - {THEIRS}\n")] {
            assert_eq!(edited(&edited(&text, &[], true), &[1], false), text);
        }
    }

    #[test]
    fn what_a_person_wrote_is_never_deleted() {
        assert_eq!(edited(&format!("- {THEIRS}\n{OURS}"), &[0], false), format!("# - {THEIRS}\n{OURS}"));
        let rewritten = edited(&format!("[{THEIRS}]"), &[], true);
        assert!(rewritten.starts_with(&format!("# [{THEIRS}]\n- submission: \"a\"")) && rewritten.ends_with(OURS));
    }

    #[test]
    fn a_line_that_only_looks_blank_goes_with_its_entry() {
        let text = edited("- {submission: a, waive: late, reason: Was\n\u{c}\n  ill}\n", &[0], true);
        let entries = OverridesText { text, ..OverridesText::empty(Path::new("a")) }.entries().unwrap();
        assert_eq!(entries.iter().map(|entry| &*entry.submission).collect::<Vec<_>>(), ["b"]);
    }
}
