//! What the source says at a place of a trail.

use super::Trail;
use crate::runtime::Place;

const TESTS: [&str; 9] = ["if", "elif", "else", "case", "switch", "match", "while", "for", "do"];
const LOOPS: [&str; 3] = ["while", "for", "do"];

impl Trail {
    pub fn text(&self, place: &Place) -> &str {
        self.lines_up_to(place).pop().unwrap_or_default()
    }

    /// Whether a line is a test with this variable of the trace in its condition.
    pub fn tests(&self, place: &Place, variable: &str) -> bool {
        let condition = self.text(place).split([':', '{']).next().unwrap_or_default();
        self.is_a_test(place) && names(condition, variable)
    }

    pub fn is_a_test(&self, place: &Place) -> bool {
        starts_with(self.text(place), &TESTS)
    }

    /// The condition that a line depends on, which may be on the line itself.
    pub fn guard_of(&self, place: &Place) -> Option<Place> {
        self.heading_over(place, &TESTS)
    }

    pub fn loop_round(&self, place: &Place) -> Option<Place> {
        self.heading_over(place, &LOOPS)
    }

    /// Goes by indentation, which holds in Python and nearly always in Java.
    fn heading_over(&self, place: &Place, keywords: &[&str]) -> Option<Place> {
        let mut depth = usize::MAX;
        let lines = self.lines_up_to(place);
        let encloses = |text: &&str| {
            let margin = text.len() - text.trim_start().len();
            let is_outer = text.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '}') && margin < depth;
            depth = if is_outer { margin } else { depth };
            is_outer && starts_with(text, keywords)
        };
        lines.iter().rposition(encloses).map(|row| Place { file: place.file.clone(), line: row as u32 + 1 })
    }

    fn lines_up_to(&self, place: &Place) -> Vec<&str> {
        let source = self.sources.iter().find(|source| source.path == place.file);
        source.map(|source| source.text.lines().take(place.line as usize).collect()).unwrap_or_default()
    }
}

/// Whether some source names a variable of the trace.
pub fn names(source: &str, variable: &str) -> bool {
    let name = variable.rsplit([':', '.']).next().and_then(|name| name.split('[').next());
    source.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| Some(word) == name)
}

fn starts_with(line: &str, keywords: &[&str]) -> bool {
    let first = line.trim_start_matches(['}', ' ', '\t']).split(|c: char| !c.is_alphanumeric() && c != '_').next();
    first.is_some_and(|word| keywords.contains(&word))
}
