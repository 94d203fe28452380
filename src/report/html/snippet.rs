//! Text for the instructor to paste into the overrides file or a shell. An id is a student's text, so it is quoted.

use std::fmt::Display;

use crate::model::{Lang, RejectionRule, SubmissionResult, printable};

/// One entry of the overrides file, whose `decision` is its own keys and values.
pub fn overriding(lang: Lang, submission: &SubmissionResult, decision: &[(&str, &dyn Display)]) -> String {
    let mut entry = format!("- submission: {}\n  source: {}\n", yaml(&submission.id), yaml(&submission.fingerprint));
    for (key, value) in decision {
        entry.push_str(&format!("  {key}: {value}\n"));
    }
    entry + &format!("  reason: {}\n", yaml(&say!(lang, "report-reason-placeholder")))
}

/// A check's id, bare where YAML would read it back as the same string.
pub fn check_id(id: &str) -> String {
    let bare = id.starts_with(|c: char| c.is_ascii_lowercase())
        && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
        && !["true", "false", "null", "yes", "no", "on", "off"].contains(&id);
    if bare { id.to_owned() } else { yaml(id) }
}

pub fn rule(rule: RejectionRule) -> &'static str {
    match rule {
        RejectionRule::Late => "late",
        RejectionRule::Place => "place",
        RejectionRule::Extension => "extension",
        RejectionRule::ForeignFiles => "foreign_files",
    }
}

/// What follows `corrige replay RESULTS_DIR`, for a check's piece of evidence counted from 1.
pub fn replay_arguments(id: &str, check: &str, evidence: usize) -> String {
    let option = if evidence > 1 { format!(" --evidence {evidence}") } else { String::new() };
    let names = format!("{} {}", shell(id), shell(check));
    if id.starts_with('-') { format!("{option} -- {names}") } else { format!(" {names}{option}") }
}

/// Survives being shown on a page and copied from it.
fn is_visible(c: char) -> bool {
    c == ' ' || (!c.is_whitespace() && c != '\u{feff}' && printable(c.encode_utf8(&mut [0; 4])).starts_with(c))
}

fn yaml(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            c if c.is_ascii_graphic() || is_visible(c) => quoted.push(c),
            c => quoted.push_str(&format!("\\u{:04x}", u32::from(c))),
        }
    }
    quoted + "\""
}

fn shell(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
        text.to_owned()
    } else if text.chars().all(|c| is_visible(c) && c != '\\') {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        // Shells disagree on a backslash between single quotes; one that lacks this form still runs nothing.
        let byte = |b: u8| if b.is_ascii_alphanumeric() { char::from(b).to_string() } else { format!("\\x{b:02x}") };
        format!("$'{}'", text.bytes().map(byte).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_id_comes_back_from_a_snippet_as_it_was(id in any::<Vec<char>>().prop_map(String::from_iter)) {
            let submission = SubmissionResult { id: id.clone(), fingerprint: "012e4".into(), ..Default::default() };
            let entry = overriding(Lang::Es, &submission, &[("check", &check_id("null")), ("points", &2.5)]);
            prop_assert_eq!(&printable(&entry), &entry);
            let file: serde_json::Value = serde_yaml::from_str(&entry.repeat(2)).unwrap();
            prop_assert_eq!(&file[1]["submission"], &id);
            prop_assert_eq!(&file[1]["source"], "012e4");
            prop_assert_eq!(&file[1]["check"], "null");
            prop_assert_eq!(&file[1]["points"], 2.5);
        }
    }

    #[test]
    fn a_shell_reads_any_id_as_one_word() {
        for id in ["pr-7", "Ana Pérez", "a'; echo b; '", "$(echo a)`echo b`", "a\nb\x1b[0m\\'", "~", "*"] {
            let command = format!("printf '[%s]'{}", replay_arguments(id, "finish", 2));
            let output = std::process::Command::new("bash").args(["-c", &command]).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout), format!("[{id}][finish][--evidence][2]"));
        }
        assert_eq!(replay_arguments("-x", "finish", 2), " --evidence 2 -- -x finish");
    }
}
