//! What a terminal would show of a program's output, with what a clear erased kept above it.

use std::borrow::Cow;
use std::num::NonZeroU16;
use std::sync::LazyLock;

use regex::Regex;

use super::text::clip;
use crate::model::printable;

const COLUMNS: u16 = 400;
/// Room for a cursor that is placed below the lines printed.
const SPARE_ROWS: usize = 60;
const MOST_ROWS: usize = 400;
const LONGEST_TEXT: usize = 64 * 1024;

static COLOURS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("the pattern is fixed"));
/// Clearing the screen, or going to its top to draw over it.
static NEW_PAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[[23]J|\x1b\[(?:[01]?;[01]?)?[Hf]|\x1bc|\x0c").expect("the pattern is fixed"));

pub fn shown(output: &str) -> Cow<'_, str> {
    let moves_the_cursor = |text: &str| text.contains(['\x1b', '\r', '\x08', '\x0c']);
    if !moves_the_cursor(output) {
        return output.into();
    }
    let plain = COLOURS.replace_all(output, "").replace("\r\n", "\n");
    let page = |text: &str| if moves_the_cursor(text) { emulated(text) } else { text.to_owned() };
    NEW_PAGE.split(&plain).map(page).collect::<Vec<_>>().join("\n").into()
}

fn emulated(text: &str) -> String {
    let text = clip(text, LONGEST_TEXT);
    let rows = (text.lines().count() + SPARE_ROWS).min(MOST_ROWS);
    let size = |count: u16| NonZeroU16::new(count).unwrap_or(NonZeroU16::MIN);
    let mut terminal = vt100::Parser::new(size(rows as u16), size(COLUMNS), 0);
    terminal.process(text.replace('\n', "\r\n").as_bytes());
    terminal.screen().rows(0, COLUMNS).collect::<Vec<_>>().join("\n").trim_end().to_owned() + "\n"
}

/// All that a terminal would show of some output.
pub(crate) fn visible(output: &str) -> String {
    printable(&shown(output))
}

#[cfg(test)]
mod tests {
    use super::shown;

    #[test]
    fn a_moved_cursor_places_what_follows() {
        assert_eq!(shown("J \x1b[3C\x1b[33m@\x1b[0m\n12\r3\n"), "J    @\n32\n");
    }

    #[test]
    fn what_a_clear_erased_is_kept() {
        assert_eq!(shown("hit\n\x1b[H\x1b[2Jturn 2\n").split_whitespace().collect::<Vec<_>>(), ["hit", "turn", "2"]);
    }
}
