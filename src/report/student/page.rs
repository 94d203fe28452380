//! Styled text that fits a terminal. Whatever is written through it is made printable.

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::model::printable;
use crate::report::text::one_line;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const ACTION: Style = AnsiColor::Cyan.on_default().bold();

/// Longer lines of prose are hard to read, however wide the terminal.
const WIDEST_PROSE: usize = 80;
/// Beside a label, a narrower column than this is worse than starting again at the margin.
const NARROWEST_COLUMN: usize = 30;
const LEAST_ROOM: usize = 8;

pub struct Page {
    text: String,
    width: usize,
    pub margin: usize,
}

impl Page {
    pub fn new(width: usize) -> Self {
        Self { text: String::new(), width, margin: 0 }
    }

    /// The columns left for a table or a quotation.
    pub fn room(&self) -> usize {
        self.width.saturating_sub(self.margin).max(LEAST_ROOM)
    }

    pub fn prose_room(&self) -> usize {
        self.width.min(WIDEST_PROSE).saturating_sub(self.margin).max(LEAST_ROOM)
    }

    /// At most one blank line, and none at the top.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// One line, as it is.
    pub fn line(&mut self, parts: &[(Style, &str)]) {
        let mut line = " ".repeat(self.margin);
        for (style, part) in parts.iter().filter(|(_, part)| !part.is_empty()) {
            line.push_str(&format!("{style}{}{style:#}", one_line(part)));
        }
        self.text.push_str(line.trim_end_matches(' '));
        self.text.push('\n');
    }

    pub fn paragraph(&mut self, style: Style, text: &str) {
        for line in wrap(text, self.prose_room()) {
            self.line(&[(style, &line)]);
        }
    }

    /// A paragraph that hangs beside its label.
    pub fn item(&mut self, (label_style, label): (Style, &str), style: Style, text: &str) {
        let beside = self.prose_room().saturating_sub(label.width() + 1);
        if beside < NARROWEST_COLUMN && label.width() > 3 {
            self.paragraph(label_style, label.trim_end());
            return self.paragraph(style, text);
        }
        let blank = " ".repeat(label.width());
        for (index, line) in wrap(text, beside.max(1)).iter().enumerate() {
            let start = if index == 0 { (label_style, label) } else { (PLAIN, &*blank) };
            self.line(&[start, (PLAIN, " "), (style, line)]);
        }
    }

    /// A command is never broken, so that it can be copied.
    pub fn command(&mut self, label: &str, command: &str) {
        if label.width() + 1 + command.width() <= self.prose_room() {
            self.line(&[(QUIET, label), (PLAIN, " "), (BOLD, command)]);
        } else {
            self.paragraph(QUIET, label);
            self.line(&[(BOLD, command)]);
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}

pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Pieces of at most `width` columns, with their spacing kept.
pub fn split(text: &str, width: usize) -> Vec<String> {
    let (mut pieces, mut piece, mut used) = (Vec::new(), String::new(), 0);
    for c in text.chars() {
        // An emoji's variation selector makes it a column wider.
        let columns = if c == '\u{fe0f}' { 1 } else { c.width().unwrap_or(1) };
        if used + columns > width && used > 0 {
            pieces.push(std::mem::take(&mut piece));
            used = 0;
        }
        piece.push(c);
        used += columns;
    }
    pieces.push(piece);
    pieces
}

/// The start of `text`, in at most `width` columns.
pub fn cut(text: &str, width: usize) -> String {
    if text.width() <= width { text.to_owned() } else { split(text, width.saturating_sub(1)).swap_remove(0) + "…" }
}

pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in printable(text).lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace().flat_map(|word| split(word, width)) {
            if !line.is_empty() && line.width() + 1 + word.width() > width {
                lines.push(std::mem::take(&mut line));
            }
            line.extend([if line.is_empty() { "" } else { " " }, &word]);
        }
        lines.extend((!line.is_empty()).then_some(line));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_counts_columns_and_breaks_only_words_that_cannot_fit() {
        assert_eq!(wrap("la sala está 🐫🐫🐫🐫🐫", 8), ["la sala", "está", "🐫🐫🐫🐫", "🐫"]);
        assert_eq!(cut("posición", 5), "posi…");
    }

    #[test]
    fn a_students_text_cannot_drive_the_terminal() {
        let mut page = Page::new(40);
        page.line(&[(PLAIN, "a\x1b[2J\nb\x07")]);
        assert_eq!(page.finish(), "a b\u{fffd}\n");
    }
}
