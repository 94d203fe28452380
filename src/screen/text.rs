//! Printed text made comparable.

/// A line without its numbers and spaces: the same for every turn that prints it.
pub fn wording(line: &str) -> String {
    line.chars().filter(|c| !c.is_ascii_digit() && !c.is_whitespace() && !matches!(c, '-' | '.')).collect()
}

/// The text without times of day, the one thing that may differ between two runs of the same play.
pub fn timeless(text: &str) -> std::borrow::Cow<'_, str> {
    static TIME: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\.[0-9]+)?").expect("the pattern is fixed")
    });
    if text.contains(':') { TIME.replace_all(text, "") } else { text.into() }
}

/// At most `bytes` of `text`, cut between characters.
pub fn clip(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rev().find(|&at| text.is_char_boundary(at));
    &text[..end.unwrap_or(0)]
}
