//! A student's file as text.

pub use crate::model::encoding::Encoding;
use crate::model::encoding::{decode, with_line_feeds};

/// Text has fewer NULs than one in this many bytes.
const BYTES_FOR_A_NUL: usize = 100;

/// A decoded file, with `\n` line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub content: String,
    pub encoding: Encoding,
}

/// None for binary data.
pub fn text(bytes: &[u8]) -> Option<Text> {
    let (content, encoding) = decode(bytes);
    // One stray NUL is a damaged source file, which its compiler should report.
    let binary = content.matches('\0').count() * BYTES_FOR_A_NUL > content.len();
    (!binary).then(|| Text { content: with_line_feeds(&content), encoding })
}
