//! The class as a table for the terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::mark;
use super::text::{VERDICTS, number, one_line, shorten, verdict_label, verdict_symbol};
use crate::model::{CheckInfo, Results, SubmissionResult, Verdict};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();
const NARROWEST_ID: usize = 12;
const WIDEST_ID: usize = 40;

type Span = (String, Style);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Id,
    Check,
    Score,
    Mark,
    Bonus,
    Standing,
}

struct Column {
    kind: Kind,
    /// The heading comes first.
    cells: Vec<Span>,
    width: usize,
}

impl Column {
    /// With the space before it.
    fn room(&self) -> usize {
        self.width
            + match self.kind {
                Kind::Id => 0,
                Kind::Check => 1,
                _ => 2,
            }
    }
}

/// The class as a table with ANSI colours, at most `width` columns wide.
pub fn class_table(results: &Results, width: usize) -> String {
    let checks = mark::checks(results);
    let mut lines = Vec::new();
    if !results.submissions.is_empty() {
        let columns = fit(columns(results, &checks), width);
        lines.extend((0..=results.submissions.len()).map(|row| line(&columns, row)));
        lines.push(Vec::new());
        if columns.iter().any(|column| column.kind == Kind::Check) {
            let keys = checks.iter().enumerate().map(|(index, info)| format!("{} {}", index + 1, one_line(&info.id)));
            lines.extend(wrap(keys.map(|key| (key, DIM)), "  ", width));
            lines.extend(wrap(legend(results), "  ", width));
        }
    }
    for sentence in summary(results) {
        lines.extend(wrap(sentence.split(' ').map(|word| (word.to_owned(), PLAIN)), " ", width));
    }
    lines.iter().map(|spans| paint(spans, width)).collect()
}

fn columns(results: &Results, checks: &[CheckInfo]) -> Vec<Column> {
    let lang = results.language;
    let column = |kind, heading: String, cell: &dyn Fn(&SubmissionResult) -> Span| {
        let cells: Vec<Span> = std::iter::once((heading, BOLD)).chain(results.submissions.iter().map(cell)).collect();
        Column { kind, width: cells.iter().map(|(text, _)| text.width()).max().unwrap_or(0), cells }
    };
    let mut columns = vec![column(Kind::Id, say!(lang, "report-submission"), &|s| (one_line(&s.id), PLAIN))];
    for (index, info) in checks.iter().enumerate() {
        columns.push(column(Kind::Check, format!("{:>2}", index + 1), &|s| match s.check(&info.id) {
            Some(check) => {
                let star = if check.overridden { "*" } else { "" };
                (format!("{star}{}", verdict_symbol(check.verdict)), colour(check.verdict))
            }
            None => (String::new(), PLAIN),
        }));
    }
    columns.push(column(Kind::Score, say!(lang, "report-points"), &|s| match mark::standing(s) {
        "error" => ("?".into(), CYAN),
        _ if s.awaits_reading() => ("?".into(), CYAN),
        "rejected" => (format!("0 ({})", mark::score_range(lang, s)), RED),
        "pending" => (mark::score_range(lang, s), CYAN),
        _ => (mark::score_range(lang, s), BOLD),
    }));
    if results.rubric.scale.is_some() {
        columns.push(column(Kind::Mark, say!(lang, "report-mark"), &|s| {
            mark::on_scale(results.rubric.scale, s).map_or(("?".into(), CYAN), |mark| (number(lang, mark), PLAIN))
        }));
    }
    if checks.iter().any(|info| !info.max_bonus.is_zero()) {
        columns.push(column(Kind::Bonus, say!(lang, "report-bonus"), &|s| match mark::bonus(checks, s) {
            Some(bonus) if bonus.is_zero() => (String::new(), PLAIN),
            Some(bonus) => (format!("+{}", number(lang, bonus)), PLAIN),
            None => ("?".into(), CYAN),
        }));
    }
    if results.submissions.iter().any(|s| mark::standing(s) != "graded") {
        columns.push(column(Kind::Standing, say!(lang, "report-standing"), &|s| match mark::standing(s) {
            "graded" => (String::new(), PLAIN),
            "pending" => (mark::standing_label(lang, s), CYAN),
            _ => (mark::standing_label(lang, s), RED),
        }));
    }
    columns
}

/// Shortens the ids, then gives up columns until the rest fits. Ids and scores always stay.
fn fit(mut columns: Vec<Column>, width: usize) -> Vec<Column> {
    let others = |columns: &[Column], without: &[Kind]| {
        columns[1..].iter().filter(|column| !without.contains(&column.kind)).map(Column::room).sum::<usize>()
    };
    let least_id = columns[0].width.min(NARROWEST_ID);
    let sacrifices: [&[Kind]; 5] =
        [&[], &[Kind::Bonus], &[Kind::Check], &[Kind::Check, Kind::Bonus], &[Kind::Check, Kind::Bonus, Kind::Mark]];
    let without = sacrifices.into_iter().find(|without| least_id + others(&columns, without) <= width).unwrap_or(&[
        Kind::Check,
        Kind::Bonus,
        Kind::Mark,
        Kind::Standing,
    ]);
    columns[0].width = columns[0].width.min(WIDEST_ID).min(width.saturating_sub(others(&columns, without))).max(1);
    columns.retain(|column| !without.contains(&column.kind));
    columns
}

fn line(columns: &[Column], row: usize) -> Vec<Span> {
    let mut spans = Vec::new();
    for column in columns {
        let (text, style) = &column.cells[row];
        let text = shorten(text, column.width);
        let padding = (" ".repeat(column.room().saturating_sub(text.width())), PLAIN);
        match column.kind {
            Kind::Id => spans.extend([(text, *style), padding]),
            Kind::Standing => spans.extend([("  ".into(), PLAIN), (text, *style)]),
            _ => spans.extend([padding, (text, *style)]),
        }
    }
    while spans.pop_if(|(text, _)| text.trim().is_empty()).is_some() {}
    spans
}

fn legend(results: &Results) -> Vec<Span> {
    let lang = results.language;
    let all = || results.submissions.iter().flat_map(|submission| &submission.checks);
    let mut legend: Vec<Span> = VERDICTS
        .into_iter()
        .filter(|&verdict| all().any(|check| check.verdict == verdict))
        .map(|verdict| (format!("{} {}", verdict_symbol(verdict), verdict_label(lang, verdict)), colour(verdict)))
        .collect();
    if all().any(|check| check.overridden) {
        legend.push((format!("* {}", say!(lang, "report-overridden")), PLAIN));
    }
    legend
}

fn summary(results: &Results) -> Vec<String> {
    let lang = results.language;
    let count = |standings: &[&str]| {
        results.submissions.iter().filter(|submission| standings.contains(&mark::standing(submission))).count()
    };
    let mut sentences = vec![say!(lang, "report-count-submissions", count = results.submissions.len())];
    if let count @ 1.. = count(&["pending", "error"]) {
        sentences.push(say!(lang, "report-count-pending", count = count));
    }
    if let count @ 1.. = count(&["rejected"]) {
        sentences.push(say!(lang, "report-count-rejected", count = count));
    }
    if !results.copies.is_empty() {
        sentences.push(say!(lang, "report-count-copies", count = results.copies.len()));
    }
    sentences
}

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Partial => AnsiColor::Yellow.on_default(),
        Verdict::Fail => RED,
        Verdict::Unsure => CYAN,
        Verdict::Absent | Verdict::Skipped => DIM,
    }
}

/// Fills lines with whole items.
fn wrap(items: impl IntoIterator<Item = Span>, gap: &str, width: usize) -> Vec<Vec<Span>> {
    let mut lines: Vec<Vec<Span>> = Vec::new();
    let mut used = 0;
    for item in items {
        let needed = item.0.width();
        match lines.last_mut() {
            Some(line) if used + gap.len() + needed <= width => {
                used += gap.len() + needed;
                line.extend([(gap.to_owned(), PLAIN), item]);
            }
            _ => {
                used = needed;
                lines.push(vec![item]);
            }
        }
    }
    lines
}

fn paint(spans: &[Span], mut room: usize) -> String {
    let mut line = String::new();
    for (text, style) in spans {
        if room > 0 {
            let text = shorten(text, room);
            room = room.saturating_sub(text.width());
            line.push_str(&format!("{style}{text}{style:#}"));
        }
    }
    line + "\n"
}
