//! Printing that honours `NO_COLOR` and survives a closed pipe.

use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

use super::exit::{Refusal, refuse};

const PIPE_COLUMNS: usize = 120;
/// Nothing can be laid out in less.
const FEWEST_COLUMNS: usize = 20;

/// The first failure to print. The command still finishes, so that its files are written.
static FAILURE: OnceLock<String> = OnceLock::new();

/// Writes to standard output, dropping colours where they are not wanted.
pub fn print(text: &str) {
    let mut out = anstream::stdout();
    record(out.write_all(text.as_bytes()).and_then(|()| out.flush()));
}

/// Takes note of how a write to standard output went, and says whether it is worth writing more.
pub fn record(written: io::Result<()>) -> bool {
    // A reader that has gone, as `head` does, is no reason to fail.
    if let Some(error) = written.as_ref().err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        FAILURE.get_or_init(|| error.to_string());
    }
    written.is_ok()
}

/// Fails if some output was lost.
pub fn finish() -> Result<(), Refusal> {
    FAILURE.get().map_or(Ok(()), |cause| refuse(format!("cannot write to standard output: {cause}")))
}

/// Writes one line to standard error, as plain text.
pub fn tell(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", crate::model::printable(line));
}

/// The columns to fit: `COLUMNS`, the terminal's, or a pipe's.
pub fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    asked
        .or_else(|| terminal_size::terminal_size().map(|(width, _)| usize::from(width.0)))
        .unwrap_or(PIPE_COLUMNS)
        .max(FEWEST_COLUMNS)
}
