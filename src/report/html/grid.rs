//! The grid of students by checks.

use askama::Template;

use super::anchors::{anchor, check_title};
use super::catalogue::Catalogue;
use super::queue;
use super::view::View;
use crate::model::{CheckInfo, Results, Status, SubmissionResult, Verdict};
use crate::report::mark;
use crate::report::text::VERDICTS;

/// Sorts a check with no result before every other.
const UNGRADED_KEY: f64 = -1e9;

#[derive(Template)]
#[template(path = "grid.html")]
pub struct Grid<'a> {
    t: Catalogue,
    view: &'a View<'a>,
    results: &'a Results,
    checks: &'a [CheckInfo],
}

#[derive(Template)]
#[template(path = "row.html")]
pub struct Row<'a> {
    t: Catalogue,
    submission: &'a SubmissionResult,
    searchable: String,
    is_extended: bool,
    cells: Vec<Cell>,
}

struct Cell {
    class: String,
    text: String,
    /// What the column sorts by.
    key: f64,
}

impl<'a> Grid<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { t: view.t, view, results: view.results, checks: &view.checks }
    }

    pub fn row(&self, submission: &'a SubmissionResult) -> Row<'a> {
        let mut cells = self.totals(submission);
        cells.extend(self.checks.iter().map(|info| self.cell(submission, info)));
        let is_extended = self.view.found(submission).is_some_and(|found| found.extension.is_some());
        Row { t: self.t, submission, searchable: self.searchable(submission), is_extended, cells }
    }

    fn has_bonus(&self) -> bool {
        self.checks.iter().any(|info| !info.max_bonus.is_zero())
    }

    fn searchable(&self, submission: &SubmissionResult) -> String {
        let student = &submission.student;
        student.names.iter().chain(&student.login).chain(&student.emails).map(|name| format!("{name} ")).collect()
    }

    /// Points, mark and bonus, as far as the rubric has them.
    fn totals(&self, submission: &SubmissionResult) -> Vec<Cell> {
        let t = self.t;
        let key = mark::points(submission).unwrap_or(submission.score).value();
        let cell = |class: &str, text: Option<String>, key| Cell {
            class: class.to_owned(),
            text: text.map_or_else(|| "?".to_owned(), |text| t.number(text)),
            key,
        };
        let range = mark::score_range(t.0, submission);
        let points = match submission.status {
            Status::Error => None,
            _ if submission.awaits_reading() => None,
            Status::Rejected if !submission.is_pending() => Some(format!("0 ({range})")),
            _ => Some(range),
        };
        let mut cells = vec![cell("total points", points, key)];
        if self.results.rubric.scale.is_some() {
            cells.push(cell("total", mark::on_scale(self.results.rubric.scale, submission), key));
        }
        if self.has_bonus() {
            let bonus = mark::bonus(self.checks, submission);
            let text = bonus.map(|bonus| if bonus.is_zero() { String::new() } else { format!("+{bonus}") });
            cells.push(cell("total", text, bonus.unwrap_or_default().value()));
        }
        cells
    }

    fn cell(&self, submission: &SubmissionResult, info: &CheckInfo) -> Cell {
        let Some(check) = submission.check(&info.id) else {
            return Cell { class: String::new(), text: String::new(), key: UNGRADED_KEY };
        };
        let deducted = submission.deducted(&check.id);
        let earned = check.points + check.bonus;
        let text = match check.verdict {
            _ if !deducted.is_zero() => format!("−{}", self.t.number(deducted)),
            _ if check.overridden => format!("{}*", self.t.number(earned)),
            Verdict::Partial if !earned.is_zero() => self.t.number((earned.value() * 10.0).round() / 10.0),
            verdict => self.t.symbol(&verdict).to_owned(),
        };
        // Less than a hundredth of a point, so the verdict only breaks ties.
        let rank = VERDICTS.iter().rev().position(|&verdict| verdict == check.verdict).unwrap_or(0) as f64;
        Cell {
            class: format!("{}{}", check.verdict.name(), if check.overridden { " overridden" } else { "" }),
            text,
            key: (((earned.value() - deducted.value()) * 100.0).round() * 10.0) + rank,
        }
    }
}
