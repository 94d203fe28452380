//! The handout's checklist, the score, and how to fix each failure.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::explain::explain;
use super::fixes::{Fix, Urgency, fixes, loose_notes};
use super::layout::Layout;
use super::page::{BAD, BOLD, CAUTION, GOOD, PLAIN, Page, QUIET, pad, wrap};
use crate::messages::{endings, list};
use crate::model::{
    CheckInfo, CheckResult, Lang, Language, Note, NoteKind, Results, Status, SubmissionResult, Verdict,
};
use crate::report::mark;
use crate::report::text::{number, verdict_symbol};

const SHOWN_LINES: usize = 3;
const SHOWN_NOTES: usize = 4;
const NARROWEST_WITH_MARGIN: usize = 50;

pub fn checklist(results: &Results, submission: &SubmissionResult, layout: Layout) -> String {
    let (lang, fixes) = (results.language, fixes(results, submission));
    let mut page = Page::new(layout.width);
    let file = submission.sources.first().map(|source| format!(" · {}", source.path)).unwrap_or_default();
    page.paragraph(BOLD, &format!("{}{file}", results.rubric.title));
    page.gap();
    // These say what the rest is about, or why there is nothing else.
    let leads = |note: &&Note| {
        note.kind == Some(NoteKind::OtherProgram) || (submission.status == Status::NoProgram && note.check.is_empty())
    };
    submission.notes.iter().filter(leads).for_each(|note| page.item((CAUTION, "!"), BOLD, &note.message));
    page.gap();
    if submission.status != Status::Error && submission.status != Status::NoProgram {
        rows(&mut page, results, submission, &fixes);
        page.gap();
    }
    let shown = match () {
        () if layout.all => fixes.len(),
        () if layout.first_only => 1,
        // Style is no concern while the program does not even run.
        () if is_stuck(submission, &fixes) => fixes.iter().filter(|fix| fix.urgency.fails_the_run()).count(),
        () => fixes.len(),
    };
    let mut left_out = fixes.len() > shown;
    for (position, fix) in (1..).zip(&fixes).take(shown) {
        page.gap();
        page.item((tone(fix.urgency), &format!("{position}.")), tone(fix.urgency), &heading(lang, fix));
        page.margin = if layout.width < NARROWEST_WITH_MARGIN { 0 } else { 3 };
        // What can wait is kept short, so that it does not push what cannot off the screen.
        let can_wait = fixes[0].urgency.fails_the_run() && !fix.urgency.fails_the_run();
        left_out |= explain(&mut page, lang, submission, fix, if can_wait { 1 } else { SHOWN_LINES }, layout);
        page.margin = 0;
    }
    page.gap();
    let notes: Vec<&Note> = loose_notes(submission, &fixes).into_iter().filter(|note| !leads(note)).collect();
    let shown = if layout.all { notes.len() } else { SHOWN_NOTES };
    notes.iter().take(shown).for_each(|note| page.item((CAUTION, "!"), PLAIN, &describe(lang, note)));
    layout.reminders.iter().for_each(|reminder| page.item((CAUTION, "!"), PLAIN, reminder));
    if let Some(command) = layout.show_all.filter(|_| left_out || notes.len() > shown) {
        page.command(&say!(lang, "check-show-all"), command);
    }
    page.gap();
    score(results, submission).into_iter().for_each(|score| page.paragraph(BOLD, &score));
    let (style, conclusion) = conclusion(results, submission, &fixes);
    page.paragraph(style, &conclusion);
    page.finish()
}

fn is_stuck(submission: &SubmissionResult, fixes: &[Fix]) -> bool {
    fixes.iter().any(|fix| fix.urgency == Urgency::Blocking)
        && submission.checks.iter().any(|check| check.verdict == Verdict::Skipped)
}

fn tone(urgency: Urgency) -> Style {
    if urgency.fails_the_run() { BAD } else { CAUTION }
}

pub(super) fn heading(lang: Lang, fix: &Fix) -> String {
    let title = &*fix.title;
    match fix.urgency {
        Urgency::Rejected => say!(lang, "check-heading-rejected", title = title),
        Urgency::Optional => say!(lang, "check-heading-optional", title = title),
        Urgency::Undecided => say!(lang, "check-heading-undecided", title = title),
        Urgency::Remark => say!(lang, "check-heading-remark", title = title),
        _ => title.to_owned(),
    }
}

pub(super) fn describe(lang: Lang, note: &Note) -> String {
    match note.line {
        Some(line) => say!(lang, "check-note-at", line = line, message = &*note.message),
        None => note.message.clone(),
    }
}

fn rows(page: &mut Page, results: &Results, submission: &SubmissionResult, fixes: &[Fix]) {
    let (lang, infos) = (results.language, mark::checks(results));
    let checks = || infos.iter().filter_map(|info| Some((info, submission.check(&info.id)?)));
    let level_is = |level: u8, verdicts: &[Verdict]| {
        let mut of_level = checks().filter(|(info, _)| info.level == level);
        level > 1 && of_level.all(|(info, check)| !info.required && verdicts.contains(&check.verdict))
    };
    let mut levels: Vec<u8> = infos.iter().map(|info| info.level).collect();
    levels.sort_unstable();
    levels.dedup();
    let (quiet, shown): (Vec<u8>, _) =
        levels.into_iter().partition(|&level| level_is(level, &[Verdict::Absent, Verdict::Skipped]));

    let listed = || checks().filter(|(info, check)| shown.contains(&info.level) && check.verdict != Verdict::Skipped);
    let figures = listed().map(|(info, check)| earned(lang, submission, info, check).width()).max().unwrap_or(0);
    let titles = listed().map(|(info, _)| info.title.width()).max().unwrap_or(0);
    let titles = titles.min(page.prose_room().saturating_sub(figures + 5)).max(1);
    for &level in &shown {
        if level > 1 {
            page.line(&[(PLAIN, " "), (QUIET, &say!(lang, "check-level", level = level))]);
        }
        for (info, check) in listed().filter(|(info, _)| info.level == level) {
            let (style, symbol) = symbol(submission, check, fixes);
            let text = if style == QUIET { QUIET } else { PLAIN };
            let earned = earned(lang, submission, info, check);
            for (index, title) in wrap(&info.title, titles).iter().enumerate() {
                if index == 0 && !earned.is_empty() {
                    let figure = (if check.verdict == Verdict::Pass { QUIET } else { style }, &*earned);
                    let title = pad(title, titles + 2 + figures - earned.width());
                    page.line(&[(PLAIN, " "), (style, symbol), (PLAIN, " "), (text, &title), figure]);
                } else {
                    let symbol = if index == 0 { symbol } else { " " };
                    page.line(&[(PLAIN, " "), (style, symbol), (PLAIN, " "), (text, title)]);
                }
            }
        }
    }
    let skipped = checks().filter(|(_, check)| check.verdict == Verdict::Skipped).count();
    if skipped > 0 {
        page.item((QUIET, " -"), QUIET, &say!(lang, "check-skipped", count = skipped));
    }
    let untried: Vec<u8> = quiet.into_iter().filter(|&level| !level_is(level, &[Verdict::Skipped])).collect();
    if !untried.is_empty() {
        let line = say!(lang, "check-not-attempted", count = untried.len(), levels = list(lang, untried));
        page.item((QUIET, " ·"), QUIET, &line);
    }
}

pub(super) fn symbol(submission: &SubmissionResult, check: &CheckResult, fixes: &[Fix]) -> (Style, &'static str) {
    let symbol = verdict_symbol(check.verdict);
    match (fixes.iter().find(|fix| fix.is_for(&check.id)).map(|fix| fix.urgency), check.verdict) {
        (Some(Urgency::Remark), _) => (CAUTION, "!"),
        (Some(urgency), Verdict::Absent | Verdict::Pass) => (tone(urgency), verdict_symbol(Verdict::Fail)),
        (Some(urgency), _) => (tone(urgency), symbol),
        (None, Verdict::Pass) if submission.notes.iter().any(|note| note.check == check.id) => (CAUTION, "!"),
        (None, Verdict::Pass) => (GOOD, symbol),
        (None, _) => (QUIET, symbol),
    }
}

/// `20/25`, `+0,4/0,4` for décimas, `-40` for deductions, or nothing for a check without points.
pub(super) fn earned(lang: Lang, submission: &SubmissionResult, info: &CheckInfo, check: &CheckResult) -> String {
    let deducted = submission.deducted(&check.id);
    let or_pending = |points| if check.verdict == Verdict::Unsure { "?".to_owned() } else { number(lang, points) };
    match () {
        // Results that keep the points back have no total.
        () if submission.max.is_zero() => String::new(),
        () if !check.max.is_zero() => format!("{}/{}", or_pending(check.points), number(lang, check.max)),
        () if !info.max_bonus.is_zero() => format!("+{}/{}", or_pending(check.bonus), number(lang, info.max_bonus)),
        () if !deducted.is_zero() => format!("-{}", number(lang, deducted)),
        () => String::new(),
    }
}

/// None where points are not shown, or mean nothing.
pub(super) fn score(results: &Results, submission: &SubmissionResult) -> Option<String> {
    let lang = results.language;
    if submission.max.is_zero() || matches!(submission.status, Status::Error | Status::NoProgram) {
        return None;
    }
    let (score, max) = (mark::score_range(lang, submission), number(lang, submission.max));
    if submission.status == Status::Rejected {
        return Some(say!(lang, "check-score-rejected", score = score, max = max));
    }
    let mut parts = vec![say!(lang, "check-score", score = score, max = max)];
    let on_scale = mark::on_scale(results.rubric.scale, submission);
    parts.extend(on_scale.map(|mark| say!(lang, "check-mark", mark = number(lang, mark))));
    parts.extend(
        (!submission.bonus.is_zero()).then(|| say!(lang, "check-bonus", bonus = number(lang, submission.bonus))),
    );
    Some(parts.join(" · "))
}

pub(super) fn conclusion(results: &Results, submission: &SubmissionResult, fixes: &[Fix]) -> (Style, String) {
    let lang = results.language;
    let count = fixes.iter().filter(|fix| fix.urgency.fails_the_run()).count();
    let is_required = |id: &str| results.rubric.checks.iter().any(|info| info.id == id && info.required);
    match fixes.first() {
        _ if submission.status == Status::Error => {
            let unsure =
                submission.checks.iter().find(|check| check.verdict == Verdict::Unsure && !check.message.is_empty());
            (CAUTION, unsure.map_or_else(|| say!(lang, "report-remark-error"), |check| check.message.clone()))
        }
        _ if submission.status == Status::NoProgram => {
            let taken = if results.rubric.runtimes.is_empty() { &Language::ALL[..] } else { &results.rubric.runtimes };
            (BAD, say!(lang, "check-no-program", endings = endings(lang, taken)))
        }
        Some(first) if count > 0 => (BAD, say!(lang, "check-start-with", count = count, title = &*first.title)),
        _ if results.lacks_required_work(submission) => (BAD, say!(lang, "check-required-untested")),
        _ if submission.notes_of(NoteKind::OtherProgram).next().is_some() => {
            (CAUTION, say!(lang, "check-other-program"))
        }
        _ if mark::undecided(submission).any(|check| is_required(&check.id)) => {
            (CAUTION, say!(lang, "check-undecided"))
        }
        // With the points hidden, what is shown is all that can be vouched for.
        None if submission.max.is_zero() => (GOOD, say!(lang, "check-shown-fine")),
        None => (GOOD, say!(lang, "check-ready")),
        Some(_) if submission.max.is_zero() => (GOOD, say!(lang, "check-shown-accepted")),
        Some(_) => (GOOD, say!(lang, "check-required-fine")),
    }
}
