//! Plays and source lines, drawn with characters.

use unicode_width::UnicodeWidthStr;

use super::fixes::MarkedLine;
use super::page::{ACTION, BAD, BOLD, GOOD, PLAIN, Page, QUIET, cut, pad, split};
use crate::model::{Lang, Picture, Source, Step, printable};
use crate::report::transcript::{self, Line};

/// The fault is at the end of its play, and so is what the short form keeps.
const LAST_LINES: usize = 7;
/// With less room beside its place, a line of code goes under it.
const NARROWEST_CODE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Short,
    Whole,
}

pub fn dialogue(page: &mut Page, lang: Lang, steps: &[Step], detail: Detail) {
    let mut lines = transcript::lines(lang, steps);
    let room = page.room() - 2;
    if detail == Detail::Short {
        lines.retain(|line| line.typed.is_some() || line.printed.contains(char::is_alphanumeric) || is_drawing(line));
        let mut start = lines.len().saturating_sub(LAST_LINES);
        // What was typed last explains what follows, however long that is.
        if let Some(typed) = lines.iter().rposition(|line| line.typed.is_some()).filter(|&typed| typed < start) {
            if start - typed > 2 {
                lines.splice(typed + 1..start, [Line { printed: "…".into(), ..Line::default() }]);
            }
            // With the cursor on a line of its own, the question is on the line above.
            start = if lines[typed].printed.trim().is_empty() { typed.saturating_sub(1) } else { typed };
        }
        if start > 0 {
            lines.splice(..start, [Line { printed: "…".into(), ..Line::default() }]);
        }
    }
    for Line { aside, printed, typed, .. } in &lines {
        if !aside.is_empty() && (detail == Detail::Whole || aside.width() + 2 <= room) {
            for piece in super::page::wrap(&format!("[{aside}]"), room) {
                page.line(&[(QUIET, "│ "), (QUIET, &piece)]);
            }
        }
        let typed = typed.as_ref().map(|typed| format!("{typed}⏎")).unwrap_or_default();
        let mut pieces = split(&printed.replace('\t', "    "), room);
        if detail == Detail::Short && pieces.len() > 2 {
            pieces = vec![cut(&pieces.concat(), room)];
        }
        let mut last = pieces.pop().unwrap_or_default();
        if !last.is_empty() && last.width() + typed.width() > room {
            pieces.push(std::mem::take(&mut last));
        }
        pieces.iter().for_each(|piece| page.line(&[(QUIET, "│ "), (PLAIN, piece)]));
        page.line(&[(QUIET, "│ "), (PLAIN, &last), (ACTION, &cut(&typed, room))]);
    }
}

/// A track is worth its line; a blank line or a rule is not.
fn is_drawing(line: &Line) -> bool {
    let marks: std::collections::BTreeSet<char> = line.printed.chars().filter(|c| !c.is_whitespace()).collect();
    marks.len() > 1 || line.printed.trim().chars().count() == 1
}

pub fn comparison(page: &mut Page, lang: Lang, expected: &str, seen: &str, picture: Option<&Picture>) {
    let labels = [say!(lang, "report-expected") + ":", say!(lang, "report-seen") + ":"];
    let width = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    page.item((GOOD, &pad(&labels[0], width)), PLAIN, expected);
    page.item((BAD, &pad(&labels[1], width)), PLAIN, seen);
    // A track adds nothing to the two sentences and the program's own drawing.
    if let Some(Picture::Board { before, press, expected, seen, .. }) = picture {
        boards(page, lang, press.map(|_| &before[..]), expected, seen.as_deref());
    }
}

/// Side by side, where they fit.
fn boards(page: &mut Page, lang: Lang, before: Option<&[u8]>, expected: &[u8], seen: Option<&[u8]>) {
    const COLUMN: usize = 14;
    let columns = [
        before.map(|lit| (say!(lang, "report-before"), lit, false)),
        Some((say!(lang, "report-expected"), expected, false)),
        seen.filter(|&lit| lit != expected).map(|lit| (say!(lang, "check-your-board"), lit, true)),
    ];
    let mut columns: Vec<_> = columns.into_iter().flatten().collect();
    if let [only] = &mut columns[..] {
        only.0 = say!(lang, "check-board");
    }
    let legend = say!(lang, "check-board-legend");
    if (columns.len() == 1 && expected.is_empty()) || page.room() < columns.len() * COLUMN + legend.width() {
        return;
    }
    page.gap();
    let headings: String = columns.iter().map(|(heading, ..)| pad(heading, COLUMN)).collect();
    page.line(&[(QUIET, headings.trim_end())]);
    for row in 0..3 {
        let mut cells = Vec::new();
        for (_, lit, is_seen) in &columns {
            for room in row * 3 + 1..=row * 3 + 3 {
                let is_lit = lit.contains(&room);
                let style = match is_lit {
                    _ if *is_seen && is_lit != expected.contains(&room) => BAD,
                    true => BOLD,
                    false => QUIET,
                };
                cells.push((style, if is_lit { format!("[{room}]") } else { " · ".into() }));
            }
            cells.push((PLAIN, " ".repeat(COLUMN - 9)));
        }
        cells.extend((row == 2).then(|| (QUIET, legend.clone())));
        page.line(&cells.iter().map(|(style, text)| (*style, &**text)).collect::<Vec<_>>());
    }
    page.gap();
}

/// The student's line with its remark under it, unless `said` has made that remark already.
pub fn source_line(page: &mut Page, lang: Lang, sources: &[Source], spot: MarkedLine, said: &[&str]) {
    let source = sources.iter().find(|source| source.path == spot.file);
    let code = source.and_then(|source| source.text.lines().nth((spot.line as usize).checked_sub(1)?));
    let is_news = !said.iter().any(|message| message.contains(spot.message.trim_end_matches('.')));
    let place = match sources {
        [_] if source.is_some() => say!(lang, "check-line", line = spot.line),
        _ => format!("{}:{}", spot.file.rsplit('/').next().unwrap_or_default(), spot.line),
    };
    let Some(code) = code.filter(|code| !code.trim().is_empty()) else {
        return page.item((QUIET, &format!("{place}:")), PLAIN, spot.message);
    };
    let code = printable(code.trim()).replace('\t', " ");
    match page.room().checked_sub(place.width() + 3).filter(|&room| room >= NARROWEST_CODE) {
        Some(room) => page.line(&[(QUIET, &place), (QUIET, " │ "), (BOLD, &cut(&code, room))]),
        None => {
            page.paragraph(QUIET, &place);
            page.line(&[(QUIET, "│ "), (BOLD, &cut(&code, page.room() - 2))]);
        }
    }
    if is_news {
        page.item((QUIET, "  ↳"), PLAIN, spot.message);
    }
}
