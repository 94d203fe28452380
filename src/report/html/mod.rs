//! `report.html` and the feedback pages. The markup is in `templates/`; these modules prepare what it shows.

mod copies;
mod grid;
mod play;
mod queue;
mod snippet;
mod source;
mod student;
mod summary;

use std::borrow::Cow;
use std::{fmt, io};

use askama::Template;
use jiff::Timestamp;

use super::mark;
use super::text::{self, VERDICTS, digest};
use crate::model::{CheckInfo, Lang, Results, SubmissionResult, Verdict, printable};
use copies::Copies;
use grid::Grid;
use queue::Queue;
use student::{Reader, Student};
use summary::Summary;

/// The templates' way to the catalogue.
#[derive(Clone, Copy)]
struct Words(Lang);

impl Words {
    fn say(&self, id: &str) -> String {
        text::label(self.0, id)
    }

    /// The title of one kind of thing to review, or with `suffix` another of its messages.
    fn queue(&self, kind: &str, suffix: &str) -> String {
        self.say(&format!("report-queue-{kind}{suffix}"))
    }

    fn code(&self) -> &'static str {
        self.0.code()
    }

    fn number(&self, value: impl fmt::Display) -> String {
        text::number(self.0, value)
    }

    fn verdict(&self, verdict: &Verdict) -> String {
        text::verdict_label(self.0, *verdict)
    }

    fn symbol(&self, verdict: &Verdict) -> &'static str {
        text::verdict_symbol(*verdict)
    }

    fn standing(&self, submission: &SubmissionResult) -> String {
        mark::standing_label(self.0, submission)
    }

    fn time(&self, time: &Timestamp) -> String {
        time.strftime("%Y-%m-%d %H:%M:%S UTC").to_string()
    }
}

#[derive(Template)]
#[template(path = "report.html")]
struct Report<'a> {
    t: Words,
    results: &'a Results,
    checks: &'a [CheckInfo],
    feedback_files: &'a [String],
    summary: Summary<'a>,
    queue: Queue<'a>,
    grid: Grid<'a>,
    copies: Copies<'a>,
}

impl Report<'_> {
    /// Built one at a time as they are written, so memory does not grow with the class.
    fn students(&self) -> impl Iterator<Item = Student<'_>> {
        std::iter::zip(&self.results.submissions, self.feedback_files).map(|(submission, feedback_file)| {
            Student::new(self.results, self.checks, submission, Reader::Instructor { feedback_file })
        })
    }
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    t: Words,
    title: &'a str,
    file: &'a str,
    student: Student<'a>,
}

/// `feedback_files` has the name of each submission's page in `feedback/`.
pub fn report(results: &Results, feedback_files: &[String], out: &mut dyn io::Write) -> io::Result<()> {
    let checks = &mark::checks(results);
    let page = Report {
        t: Words(results.language),
        results,
        checks,
        feedback_files,
        summary: Summary::new(results, checks),
        queue: Queue::new(results, checks),
        grid: Grid { t: Words(results.language), results, checks },
        copies: Copies::new(results),
    };
    write(&page, out)
}

/// The page of one student, who must not learn of any other from `submission`.
pub fn feedback(
    results: &Results,
    checks: &[CheckInfo],
    submission: &SubmissionResult,
    file: &str,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let student = Student::new(results, checks, submission, Reader::Author);
    write(&Feedback { t: Words(results.language), title: title(results), file, student }, out)
}

fn title(results: &Results) -> &str {
    if results.rubric.title.is_empty() { &results.rubric.id } else { &results.rubric.title }
}

/// A submission's place in the page, which stays the same when the class is regraded.
fn anchor(id: &str) -> String {
    format!("s-{}", digest(id))
}

/// A check's place in a student's part of the page, or that part's if the rubric has no such check.
fn check_anchor(anchor: &str, checks: &[CheckInfo], check: &str) -> String {
    match checks.iter().position(|info| info.id == check) {
        Some(index) => format!("{anchor}-c{index}"),
        None => anchor.to_owned(),
    }
}

fn check_title<'a>(checks: &'a [CheckInfo], id: &'a str) -> &'a str {
    checks.iter().find(|info| info.id == id && !info.title.is_empty()).map_or(id, |info| &info.title)
}

fn write(page: &impl Template, out: &mut dyn io::Write) -> io::Result<()> {
    let mut sink = Printable { out, failure: None };
    page.render_into(&mut sink).map_err(|error| sink.failure.unwrap_or_else(|| error.into_io_error()))
}

/// Makes every piece of a page printable, so that no field can be forgotten. Markup and escaped values arrive
/// in separate pieces, so dropping an escape sequence never takes markup with it.
struct Printable<'a> {
    out: &'a mut dyn io::Write,
    failure: Option<io::Error>,
}

impl fmt::Write for Printable<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let is_plain = piece.as_bytes().iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n'));
        let piece = if is_plain { Cow::Borrowed(piece) } else { Cow::Owned(printable(piece)) };
        self.out.write_all(piece.as_bytes()).map_err(|error| {
            self.failure = Some(error);
            fmt::Error
        })
    }
}
