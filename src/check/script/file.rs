//! A step that looks at a file, and not at the screen.

use super::expect::last_lines;
use super::mismatch::{Clue, Mismatch};
use super::talk::Reply;
use crate::model::Lang;
use crate::play::describe_end;
use crate::runtime::End;

/// `found` are the mismatches of its text, worded as for a screen.
pub fn in_a_file(name: &str, text: Option<&str>, reply: &Reply, found: Vec<Mismatch>, lang: Lang) -> Vec<Mismatch> {
    let reword = |mismatch: Mismatch, text: &str| Mismatch {
        expected: say!(lang, "script-expect-in-file", name = name, expected = mismatch.expected),
        seen: match last_lines(text) {
            Some(text) => say!(lang, "script-seen-file", text = text),
            None => say!(lang, "script-seen-empty-file"),
        },
        clue: Clue::Writing(name.to_owned()),
        sure: mismatch.sure,
    };
    let found = match text {
        Some(text) => found.into_iter().map(|mismatch| reword(mismatch, text)).collect(),
        None => {
            let (expected, seen) = (say!(lang, "script-expect-file", name = name), say!(lang, "script-seen-no-file"));
            vec![Mismatch { sure: true, expected, seen, clue: Clue::Writing(name.to_owned()) }]
        }
    };
    let explain = |mismatch: Mismatch| match &reply.end {
        Some(End::Exited) => mismatch,
        Some(end) => Mismatch { seen: describe_end(end, lang), clue: Clue::of_an_end(end), ..mismatch },
        // What it has written may still be in a buffer.
        None => mismatch.doubted(say!(lang, "script-seen-file-too-early")),
    };
    found.into_iter().map(explain).collect()
}
