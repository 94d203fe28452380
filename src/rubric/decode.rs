//! Files as editors save them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// Text with `\n` line ends, from UTF-8, UTF-16 or windows-1252. `None` for what is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=255, ..] => (UTF_16BE, 0),
        [1..=255, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let bytes = &bytes[mark..];
    let text: String = if encoding == UTF_8 {
        // Line by line, since a file that has been through two editors can have both.
        let line = |line| {
            std::str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Into::into)
        };
        bytes.split_inclusive(|&byte| byte == b'\n').map(line).collect()
    } else {
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a']);
    (!text.contains('\0')).then(|| text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Undoes what pasting from a web page or a word processor does to YAML, keeping every line in its place.
pub fn tidy(text: String) -> String {
    let text = if text.trim_start().starts_with("```") {
        text.split('\n').map(|line| if line.starts_with("```") { "" } else { line }).collect::<Vec<_>>().join("\n")
    } else {
        text
    };
    if text.is_ascii() {
        return text;
    }
    let text = text.replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], "");
    if unicode_normalization::is_nfc(&text) { text } else { text.nfc().collect() }
}
