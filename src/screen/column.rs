//! Where a figure is drawn on a line.

use std::collections::BTreeSet;

use super::mix::mix;

/// A drawing with more lines than this that change at once is noise.
const MOST_MOVING_LINES: usize = 12;

/// The first or last place of a character on the `nth` line that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column {
    /// Count only the lines whose first word has this digest, so that a message does not shift the lanes.
    label: Option<u64>,
    nth: usize,
    /// Count the lines from the bottom, for a turn that is drawn step by step.
    upwards: bool,
    last: bool,
    glyph: char,
}

impl Column {
    /// A lane's right edge may move while the figure in it stands still.
    pub fn is_a_border(self) -> bool {
        matches!(self.glyph, '|' | ']' | '│' | '║')
    }

    /// The line's index and the column, counted in characters.
    pub(super) fn read(self, lines: &[String]) -> Option<(usize, usize)> {
        let mut candidates = lines.iter().enumerate().filter(|(_, line)| self.applies_to(line));
        let (index, line) = if self.upwards { candidates.nth_back(self.nth) } else { candidates.nth(self.nth) }?;
        let at = if self.last { line.rfind(self.glyph) } else { line.find(self.glyph) }?;
        Some((index, line[..at].chars().count()))
    }

    fn applies_to(self, line: &str) -> bool {
        line.contains(self.glyph) && self.label.is_none_or(|wanted| wanted == label(line))
    }
}

fn label(line: &str) -> u64 {
    let word = line.chars().skip_while(|c| !c.is_alphabetic()).take_while(|c| c.is_alphabetic());
    word.fold(0, |digest, c| mix(digest, c.into()))
}

pub(super) fn moving(lines: &[String], before: &[String]) -> BTreeSet<Column> {
    let changed = lines.iter().enumerate().filter(|(_, line)| is_drawing(line) && !before.contains(line));
    let mut columns = BTreeSet::new();
    for (index, line) in changed.rev().take(MOST_MOVING_LINES) {
        for glyph in line.chars().filter(|c| !c.is_whitespace() && !c.is_ascii_digit()).collect::<BTreeSet<_>>() {
            for label in [Some(label(line)), None] {
                let first = Column { label, nth: 0, upwards: false, last: false, glyph };
                for (upwards, passed) in [(false, &lines[..index]), (true, &lines[index + 1..])] {
                    let nth = passed.iter().filter(|line| first.applies_to(line)).count();
                    columns.extend([false, true].map(|last| Column { nth, upwards, last, ..first }));
                }
            }
        }
    }
    columns
}

/// Mostly not letters, or with a stretch of one character: not a sentence.
fn is_drawing(line: &str) -> bool {
    let chars: Vec<char> = line.chars().collect();
    let letters = chars.iter().filter(|c| c.is_alphabetic()).count();
    letters * 2 <= chars.len() || chars.windows(3).any(|run| run[0] == run[1] && run[1] == run[2])
}
