//! One thing to fix: its evidence and the next step.

use super::evidence::{self, Detail};
use super::fixes::{Fix, MarkedLine, Urgency};
use super::layout::Layout;
use super::page::{ACTION, PLAIN, Page, QUIET};
use crate::model::{Evidence, Lang, SubmissionResult, printable};

/// Shows at most `most_lines` of the source. Tells whether anything was left out.
pub fn explain(
    page: &mut Page,
    lang: Lang,
    submission: &SubmissionResult,
    fix: &Fix,
    most_lines: usize,
    layout: Layout,
) -> bool {
    let plays: Vec<_> = fix.plays().collect();
    let only_compares = |message: &str| match plays.first() {
        Some((_, Evidence::Play { expected, seen, .. })) => message == format!("{expected} {seen}"),
        _ => false,
    };
    // A measured suggestion's figures say less than its first line does.
    let is_brief = !layout.all && most_lines == 1 && fix.urgency == Urgency::Suggested && !fix.spots.is_empty();
    let mut is_abridged = false;
    for &message in fix.messages.iter().filter(|message| !is_brief && !only_compares(message)) {
        match first_sentences(message).filter(|_| layout.show_all.is_some() && !layout.all && !plays.is_empty()) {
            Some(start) => {
                page.paragraph(PLAIN, &format!("{start} […]"));
                is_abridged = true;
            }
            None => page.paragraph(PLAIN, message),
        }
    }
    let mut said = fix.messages.clone();
    let shown_plays = if layout.all { plays.len() } else { 1 };
    for (_, play) in plays.iter().take(shown_plays) {
        if let Evidence::Play { steps, expected, seen, picture } = play {
            page.gap();
            evidence::dialogue(page, lang, steps, if layout.all { Detail::Whole } else { Detail::Short });
            page.gap();
            evidence::comparison(page, lang, expected, seen, picture.as_ref());
            said.push(seen);
        }
    }
    let mut spots: Vec<MarkedLine> = fix.spots.clone();
    if !layout.all && !plays.is_empty() {
        // Each play that breaks names its line, often the same one.
        spots.dedup_by_key(|spot| (spot.file, spot.line));
    }
    let shown = if layout.all { spots.len() } else { most_lines };
    for &spot in spots.iter().take(shown) {
        // A remark about a file as a whole is filed under its first line, which has nothing to do with it.
        let is_sentence = || spot.message.ends_with('.') && spot.message.starts_with(char::is_uppercase);
        match (spot.line, fix.urgency) {
            (1, Urgency::Blocking) if is_sentence() && said.iter().any(|it| it.contains(spot.message)) => {}
            (1, Urgency::Suggested) => page.item((QUIET, "  ↳"), PLAIN, spot.message),
            _ => evidence::source_line(page, lang, &submission.sources, spot, &said),
        }
    }
    if spots.len() > shown {
        page.paragraph(QUIET, &say!(lang, "check-more-lines", count = spots.len() - shown));
    }
    if let Some(advice) = fix.check.and_then(|check| check.advice.as_ref()) {
        page.item((ACTION, "→"), PLAIN, advice);
    }
    if let (Some(replay), Some(check), Some((number, _))) = (layout.replay, fix.check, plays.first()) {
        page.command(&say!(lang, "check-whole-play"), &replay(&check.id, *number));
    }
    is_brief || is_abridged || spots.len() > shown || plays.len() > shown_plays
}

/// The start of a message that lists more cases than anyone would read; none if it is short enough.
fn first_sentences(message: &str) -> Option<&str> {
    const ENOUGH: usize = 220;
    let ends = message.match_indices(". ").map(|(at, _)| at + 1);
    let ends = ends.filter(|&end| end <= ENOUGH && message[end + 1..].starts_with(char::is_uppercase));
    ends.last().filter(|_| message.len() > ENOUGH * 3 / 2).map(|end| &message[..end])
}

/// The same as [`explain`], without colours, for a page that is not a terminal.
pub fn explanation(lang: Lang, submission: &SubmissionResult, fix: &Fix, layout: Layout) -> String {
    const MOST_LINES: usize = 10;
    let mut page = Page::new(layout.width);
    explain(&mut page, lang, submission, fix, MOST_LINES, layout);
    printable(page.finish().trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_message_is_abridged_and_only_between_sentences() {
        let sentence = "Al escribir «2.5», no se vuelve a pedir la sala. ";
        assert_eq!(first_sentences(&sentence.repeat(5)), None);
        assert_eq!(first_sentences(&sentence.repeat(9)), Some(sentence.repeat(4).trim_end()));
    }
}
