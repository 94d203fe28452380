//! `report.html` and the feedback pages. The markup is in `templates/`; these modules prepare what it shows.

mod alike;
mod copies;
mod form;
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
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::mark;
use super::page_names::page_names;
use super::text::{self, VERDICTS, digest};
use crate::model::{CheckInfo, Findings, Lang, Results, ResultsFile, Subject, SubmissionResult, Verdict, printable};
use copies::Copies;
use grid::Grid;
use queue::Queue;
pub use snippet::yaml_entry;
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

    fn action(&self, action: &str) -> String {
        self.say(&format!("review-{action}"))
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
        time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S %Z").to_string()
    }

    /// A message as markup, with what it has between backticks as code.
    fn prose(&self, message: impl AsRef<str>) -> String {
        let text = printable(message.as_ref()).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let pieces: Vec<&str> = text.split('`').collect();
        let marked = |(at, piece): (usize, &&str)| match at % 2 {
            0 => (*piece).to_owned(),
            _ if at + 1 == pieces.len() => format!("`{piece}"),
            _ => format!("<code>{piece}</code>"),
        };
        pieces.iter().enumerate().map(marked).collect()
    }
}

/// What the report has only while `corrige review` serves it.
#[derive(Default)]
pub struct Live {
    /// Where the results are, for the commands that a page offers.
    pub folder: String,
    /// Counts the changes, so that a page can ask for those that it lacks.
    pub version: u64,
    /// Those given so far, each with what it was for, the latest first.
    pub reasons: Vec<(Subject, String)>,
}

/// The results, as every page and part of a page reads them.
pub struct View<'a> {
    t: Words,
    pub file: &'a ResultsFile,
    pub results: &'a Results,
    checks: Cow<'a, [CheckInfo]>,
    /// The name of each submission's page in `feedback/`.
    pub feedback_files: Vec<String>,
    live: Option<&'a Live>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Report<'a> {
    t: Words,
    view: &'a View<'a>,
    results: &'a Results,
    queue: &'a Queue<'a>,
    summary: Summary<'a>,
    grid: Grid<'a>,
    copies: Copies<'a>,
}

impl Report<'_> {
    /// Built one at a time as they are written, so memory does not grow with the class. A server sends each on demand.
    fn students(&self) -> impl Iterator<Item = Student<'_>> {
        let count = if self.view.live.is_some() { 0 } else { self.results.submissions.len() };
        (0..count).map(|at| self.view.student(at))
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

impl<'a> View<'a> {
    pub fn new(file: &'a ResultsFile, live: Option<&'a Live>) -> Self {
        let results = &file.results;
        let (checks, feedback_files) = (mark::checks(results), page_names(results));
        Self { t: Words(results.language), file, results, checks, feedback_files, live }
    }

    pub fn write_report(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let queue = &Queue::new(self);
        let (summary, grid, copies) = (Summary::new(self, queue), Grid::new(self), Copies::new(self));
        write(&Report { t: self.t, view: self, results: self.results, queue, summary, grid, copies }, out)
    }

    /// The page of one student, who must not learn of any other from `submission`.
    pub fn write_feedback(&self, submission: &SubmissionResult, file: &str, out: &mut dyn io::Write) -> io::Result<()> {
        let student = Student::new(self, submission, Reader::Author);
        write(&Feedback { t: self.t, title: title(self.results), file, student }, out)
    }

    /// The part of the report that has this anchor, if it is a student's.
    pub fn student_markup(&self, wanted: &str) -> Option<String> {
        let at = self.results.submissions.iter().position(|submission| anchor(&submission.id) == wanted)?;
        Some(markup(&self.student(at)))
    }

    /// The parts of the report that follow from the submissions at these `places`, and from the copies.
    pub fn changed_parts(&self, places: &[usize], has_other_copies: bool) -> Value {
        let (queue, grid) = (Queue::new(self), Grid::new(self));
        json!({
            "summary": markup(&Summary::new(self, &queue)),
            "queue": markup(&queue),
            "copies": has_other_copies.then(|| markup(&Copies::new(self))),
            "rows": places.iter().map(|&at| markup(&grid.row(&self.results.submissions[at]))).collect::<String>(),
        })
    }

    fn student(&self, at: usize) -> Student<'_> {
        let reader = Reader::Instructor { feedback_file: &self.feedback_files[at] };
        Student::new(self, &self.results.submissions[at], reader)
    }

    fn found(&self, submission: &SubmissionResult) -> Option<&'a Findings> {
        self.file.basis.found.get(&submission.id)
    }

    /// Results of the first release keep too little for a decision to be applied to them.
    fn takes_decisions(&self) -> bool {
        self.live.is_some() && !self.file.basis.scoring.is_empty()
    }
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

fn markup(part: &impl Template) -> String {
    let mut bytes = Vec::new();
    write(part, &mut bytes).expect("memory takes any page");
    String::from_utf8_lossy(&bytes).into_owned()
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
