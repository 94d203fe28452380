//! The whole pages, and the parts of them that a server sends.

use std::io;

use askama::Template;
use serde_json::{Value, json};

use super::anchors::anchor;
use super::catalogue::Catalogue;
use super::copies::Copies;
use super::grid::Grid;
use super::queue::Queue;
use super::render::markup;
use super::render::write;
use super::student::{Reader, Student};
use super::summary::Summary;
use super::view::View;
use crate::model::{Results, SubmissionResult};

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    t: Catalogue,
    view: &'a View<'a>,
    results: &'a Results,
    queue: &'a Queue<'a>,
    summary: Summary<'a>,
    grid: Grid<'a>,
    copies: Copies<'a>,
}

impl ReportPage<'_> {
    /// Built one at a time as they are written, so memory does not grow with the class. A server sends each on demand.
    fn students(&self) -> impl Iterator<Item = Student<'_>> {
        let count = if self.view.live.is_some() { 0 } else { self.results.submissions.len() };
        (0..count).map(|at| self.view.student(at))
    }
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'a> {
    t: Catalogue,
    title: &'a str,
    file: &'a str,
    student: Student<'a>,
}

fn title(results: &Results) -> &str {
    if results.rubric.title.is_empty() { &results.rubric.id } else { &results.rubric.title }
}

impl View<'_> {
    pub fn write_report(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let queue = &Queue::new(self);
        let (summary, grid, copies) = (Summary::new(self, queue), Grid::new(self), Copies::new(self));
        write(&ReportPage { t: self.t, view: self, results: self.results, queue, summary, grid, copies }, out)
    }

    /// The page of one student, who must not learn of any other from `submission`.
    pub fn write_feedback(&self, submission: &SubmissionResult, file: &str, out: &mut dyn io::Write) -> io::Result<()> {
        let student = Student::new(self, submission, Reader::Author);
        write(&FeedbackPage { t: self.t, title: title(self.results), file, student }, out)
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
}
