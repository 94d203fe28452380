//! Annotations and a step summary for GitHub Actions, within its limits.

use super::checklist::{conclusion, describe, earned, heading, score, symbol};
use super::explain::explanation;
use super::fixes::{Fix, Urgency, fixes, loose_notes};
use super::layout::Layout;
use crate::model::{Evidence, Lang, Results, Status, SubmissionResult, printable};
use crate::report::mark;
use crate::report::text::{one_line, verdict_label};

/// GitHub keeps this many errors, warnings and notices of each step.
const MOST_OF_A_KIND: usize = 10;
/// The runner cuts a message at 4,096 UTF-16 units, and a character may take two.
const LONGEST_MESSAGE: usize = 2000;
/// A summary over 1 MiB is dropped whole. This leaves room for what follows the last part that fits.
const SUMMARY_BYTES: usize = (1 << 20) - 4096;
const MOST_NOTES: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Error,
    Warning,
    Notice,
}

struct Annotation<'a> {
    kind: Kind,
    place: Option<(&'a str, u32)>,
    title: String,
    message: String,
}

/// One workflow command on each line.
pub fn annotations(results: &Results, submission: &SubmissionResult) -> String {
    let (lang, fixes) = (results.language, fixes(results, submission));
    let of_fixes = fixes.iter().flat_map(|fix| annotate(lang, submission, fix).into_iter().enumerate());
    let of_notes = loose_notes(submission, &fixes).into_iter().map(|note| Annotation {
        kind: if note.review { Kind::Warning } else { Kind::Notice },
        place: note.file.as_deref().map(|file| (file, note.line.unwrap_or(1))),
        title: say!(lang, "ci-note"),
        message: note.message.clone(),
    });
    // Every fault gets its first line before any gets a second.
    let mut all: Vec<(usize, Annotation)> = of_notes.map(|note| (0, note)).chain(of_fixes).collect();
    all.sort_by_key(|(round, _)| *round);
    let kinds = [(Kind::Error, "error"), (Kind::Warning, "warning"), (Kind::Notice, "notice")];
    let commands = kinds.into_iter().flat_map(|(kind, name)| {
        let of_kind = all.iter().filter(move |(_, annotation)| annotation.kind == kind);
        of_kind.take(MOST_OF_A_KIND).map(move |(_, annotation)| command(name, annotation))
    });
    commands.collect()
}

fn annotate<'a>(lang: Lang, submission: &'a SubmissionResult, fix: &Fix<'a>) -> Vec<Annotation<'a>> {
    let kind = match fix.urgency {
        urgency if urgency.fails_the_run() => Kind::Error,
        Urgency::Optional | Urgency::Undecided => Kind::Warning,
        _ => Kind::Notice,
    };
    let mut lines: Vec<String> = fix.messages.iter().map(|message| (*message).to_owned()).collect();
    if let Some((_, Evidence::Play { expected, seen, .. })) = fix.plays().next() {
        lines.push(format!("{}: {expected}", say!(lang, "report-expected")));
        lines.push(format!("{}: {seen}", say!(lang, "report-seen")));
    }
    lines.extend(fix.spots.first().map(|spot| spot.message.to_owned()).filter(|it| !lines.concat().contains(it)));
    lines.extend(fix.check.and_then(|check| check.advice.clone()));
    if lines.is_empty() {
        lines.extend(fix.check.map(|check| verdict_label(lang, check.verdict)));
    }
    let program = submission.sources.first().map(|source| (&*source.path, 1));
    let place = fix.spots.first().map(|spot| (spot.file, spot.line)).or(program);
    let annotation = |place, message| Annotation { kind, place, title: heading(lang, fix), message };
    let others = fix.spots.iter().skip(1).take(MOST_OF_A_KIND);
    let others = others.map(|spot| annotation(Some((spot.file, spot.line)), spot.message.to_owned()));
    std::iter::once(annotation(place, lines.join("\n"))).chain(others).collect()
}

fn command(name: &str, annotation: &Annotation) -> String {
    let data = |text: &str| {
        let text: String = inert(&printable(text)).chars().take(LONGEST_MESSAGE).collect();
        text.replace('%', "%25").replace('\n', "%0A")
    };
    let property = |text: &str| data(&one_line(text)).replace(':', "%3A").replace(',', "%2C");
    let place = annotation.place.map(|(file, line)| format!("file={},line={},", property(file), line.max(1)));
    format!(
        "::{name} {}title={}::{}\n",
        place.unwrap_or_default(),
        property(&annotation.title),
        data(&annotation.message)
    )
}

/// The runner's older syntax, which it accepts anywhere in a line, is broken up.
pub fn inert(text: &str) -> String {
    text.replace("##[", "## [")
}

/// `text` for the log, where no line of it is read as a command. Nobody must be able to guess `token`.
pub fn quoted_log(text: &str, token: &str) -> String {
    format!("::stop-commands::{token}\n{}\n::{token}::\n", inert(text.trim_end()))
}

/// Markdown. Whatever may hold the student's text is in a code block, where it cannot link, embed or mention.
pub fn summary(results: &Results, submission: &SubmissionResult, layout: Layout) -> String {
    let (lang, fixes, infos) = (results.language, fixes(results, submission), mark::checks(results));
    let mut parts = vec![format!("## {}\n\n", escaped(&results.rubric.title))];
    parts.extend(score(results, submission).map(|score| format!("**{}**\n\n", escaped(&score))));
    let conclusion = conclusion(results, submission, &fixes).1;
    parts.push(if submission.status == Status::Error { fenced(&conclusion) } else { escaped(&conclusion) + "\n\n" });
    parts.extend(layout.reminders.iter().map(|reminder| format!("> {}\n\n", escaped(reminder))));

    let headings = [say!(lang, "ci-check"), say!(lang, "ci-verdict"), say!(lang, "report-points")];
    let columns = if submission.max.is_zero() { 2 } else { 3 };
    let row = |cells: &[String]| format!("| {} |\n", cells[..columns].join(" | "));
    parts.extend([row(&headings), row(&["---", "---", "--:"].map(String::from))]);
    for (info, check) in infos.iter().filter_map(|info| Some((info, submission.check(&info.id)?))) {
        let verdict = format!("{} {}", symbol(submission, check, &fixes).1, verdict_label(lang, check.verdict));
        parts.push(row(&[escaped(&info.title), escaped(&verdict), earned(lang, submission, info, check)]));
    }
    parts.push("\n".into());

    let notes: Vec<String> = loose_notes(submission, &fixes).into_iter().map(|note| describe(lang, note)).collect();
    if !notes.is_empty() {
        let lines = notes.iter().take(MOST_NOTES).flat_map(|note| super::page::wrap(note, layout.width));
        parts.push(format!("### {}\n\n{}", say!(lang, "ci-notes"), fenced(&lines.collect::<Vec<_>>().join("\n"))));
    }
    for (position, fix) in (1..).zip(&fixes) {
        let text = explanation(lang, submission, fix, layout);
        let block = if text.is_empty() { String::new() } else { fenced(&text) };
        parts.push(format!("### {position}. {}\n\n{block}", escaped(&heading(lang, fix))));
    }
    within(SUMMARY_BYTES, &parts, &say!(lang, "ci-summary-cut"))
}

fn within(bytes: usize, parts: &[String], apology: &str) -> String {
    let mut text = String::new();
    for part in parts {
        if text.len() + part.len() > bytes {
            return format!("{text}\n{apology}\n");
        }
        text.push_str(part);
    }
    text
}

fn escaped(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|&#~$".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text).chars().flat_map(escape).collect()
}

fn fenced(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n\n", printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_annotation_is_one_line_whatever_it_quotes() {
        let (title, message) = ("a: b".into(), "50%\r\n::error::x ##[error]y".into());
        let line =
            command("error", &Annotation { kind: Kind::Error, place: Some(("a,line=9::\n.py", 3)), title, message });
        assert_eq!(line, "::error file=a%2Cline=9%3A%3A .py,line=3,title=a%3A b::50%25%0A::error::x ## [error]y\n");
    }

    #[test]
    fn a_code_block_cannot_be_closed_from_inside() {
        assert_eq!(fenced("````\n# x"), "`````text\n````\n# x\n`````\n\n");
    }

    #[test]
    fn a_summary_that_is_too_long_ends_between_two_parts() {
        assert_eq!(within(5, &["abc".into(), "def".into()], "Cut."), "abc\nCut.\n");
    }
}
