//! Turns a template into printable text.

use std::borrow::Cow;
use std::{fmt, io};

use askama::Template;

use crate::model::printable;

pub(super) fn markup(part: &impl Template) -> String {
    let mut bytes = Vec::new();
    write(part, &mut bytes).expect("memory takes any page");
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(super) fn write(page: &impl Template, out: &mut dyn io::Write) -> io::Result<()> {
    let mut sink = Printable { out, failure: None };
    page.render_into(&mut sink).map_err(|error| sink.failure.unwrap_or_else(|| error.into_io_error()))
}

/// Makes every piece of a page printable, so that no field can be forgotten. Markup and escaped values arrive
/// in separate pieces, so dropping an escape sequence never takes markup with it.
struct Printable<'a> {
    out: &'a mut dyn io::Write,
    failure: Option<io::Error>,
}

impl fmt::Write for Printable<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let is_plain = piece.as_bytes().iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n'));
        let piece = if is_plain { Cow::Borrowed(piece) } else { Cow::Owned(printable(piece)) };
        self.out.write_all(piece.as_bytes()).map_err(|error| {
            self.failure = Some(error);
            fmt::Error
        })
    }
}
