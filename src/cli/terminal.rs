//! Printing that honours `NO_COLOR` and survives a closed pipe.

use std::io::Write;

/// Writes to standard output, dropping colours where they are not wanted.
pub fn print(text: &str) {
    // A reader that has gone, as `head` does, is no reason to fail.
    let mut out = anstream::stdout();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

/// Writes one line to standard error, as plain text.
pub fn tell(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", crate::model::printable(line));
}

/// The columns to fit: `COLUMNS`, the terminal's, or 120 for a pipe.
pub fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    asked.or_else(|| terminal_size::terminal_size().map(|(width, _)| usize::from(width.0))).unwrap_or(120).max(20)
}
