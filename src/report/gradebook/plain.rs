//! The class as plain CSV.

use super::assign::{Entry, assign};
use super::export::{Export, Options};
use super::notices::{ids, withheld};
use super::sheet;
use super::value::{Unit, Value};
use crate::model::{CheckInfo, Points, Results, SubmissionResult, Verdict};
use crate::report::text::{one_line, status_name};
use crate::report::{Error, mark};

const LEADING: [&str; 10] = ["id", "name", "status", "late", "score", "max", "mark", "bonus", "lowest", "highest"];
const TRAILING: [&str; 2] = ["deductions", "comment"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Comma,
    /// Semicolons, decimal commas and a byte order mark: what Excel opens directly in Spanish.
    Semicolon,
}

/// A row for each submission; with a roster, one for each student, and then the submissions that are nobody's.
pub fn plain(results: &Results, options: &Options, dialect: Dialect) -> Result<Export, Error> {
    let lang = results.language;
    let wants_marks = results.rubric.scale.is_some() || options.add_bonus;
    let marks = wants_marks.then(|| Value::choose(results, options, Some(Unit::Mark), None)).transpose()?;
    let table = Table { results, checks: &mark::checks(results), marks, dialect };
    let mut rows = vec![table.header()];
    let mut notices = Vec::new();
    if let Some(roster) = &options.roster {
        let assigned = assign(results, &roster.people, None);
        for (person, entry) in std::iter::zip(&roster.people, &assigned.entries) {
            let (status, comment) = match entry {
                Entry::One(submission) => {
                    rows.push(table.row(submission, &person.label));
                    continue;
                }
                Entry::Several(all) => ("several", say!(lang, "report-remark-several", ids = ids(all))),
                Entry::Doubtful(all) => ("doubtful", say!(lang, "report-remark-doubtful", ids = ids(all))),
                Entry::Nothing => ("missing", say!(lang, "report-remark-missing")),
            };
            let mut row = vec![String::new(), one_line(&person.label), status.to_owned()];
            row.resize(rows[0].len() - 1, String::new());
            row.push(one_line(&comment));
            rows.push(row);
        }
        rows.extend(assigned.loose.iter().map(|submission| table.row(submission, "")));
        notices = assigned.notices;
    } else {
        rows.extend(
            results.submissions.iter().map(|s| table.row(s, s.student.names.first().map_or("", String::as_str))),
        );
    }
    notices.extend(withheld(results));
    let contents = match dialect {
        Dialect::Comma => sheet::write(&rows, b',', false, sheet::defuse),
        Dialect::Semicolon => sheet::write(&rows, b';', true, sheet::defuse),
    };
    Ok(Export { contents, notices })
}

struct Table<'a> {
    results: &'a Results,
    checks: &'a [CheckInfo],
    marks: Option<Value>,
    dialect: Dialect,
}

impl Table<'_> {
    fn header(&self) -> Vec<String> {
        let checks = self.checks.iter().map(|info| match info.id.as_str() {
            id if LEADING.contains(&id) || TRAILING.contains(&id) => format!("check_{id}"),
            id => one_line(id),
        });
        LEADING.map(String::from).into_iter().chain(checks).chain(TRAILING.map(String::from)).collect()
    }

    fn row(&self, submission: &SubmissionResult, name: &str) -> Vec<String> {
        let mut row = vec![
            one_line(&submission.id),
            one_line(name),
            status_name(submission.status).to_owned(),
            submission.late.to_string(),
            self.number(mark::points(submission)),
            self.number(Some(submission.max)),
            self.number(self.marks.as_ref().and_then(|marks| marks.of(self.results, submission))),
            self.number(mark::bonus(self.checks, submission)),
            self.number(Some(submission.score)),
            self.number(Some(submission.highest.max(submission.score))),
        ];
        row.extend(self.checks.iter().map(|info| {
            let check = submission.check(&info.id).filter(|check| check.verdict != Verdict::Unsure || check.overridden);
            self.number(check.map(|check| check.points + check.bonus))
        }));
        row.push(self.number(Some(submission.deductions.iter().map(|deduction| deduction.points).sum::<Points>())));
        row.push(one_line(&mark::remarks(self.results.language, submission).join(" ")));
        row
    }

    fn number(&self, value: Option<impl ToString>) -> String {
        let text = value.map(|value| value.to_string()).unwrap_or_default();
        if self.dialect == Dialect::Semicolon { text.replace('.', ",") } else { text }
    }
}
