//! Filling in one assignment of Canvas's gradebook.

use std::path::Path;

use super::assign::{Entry, assign};
use super::export::{Export, Options};
use super::matching::Person;
use super::notices::{listing, withheld};
use super::sheet::{Row, Sheet, heading, number, whole_number};
use super::value::{NO_MAXIMUM, Unit, Value};
use crate::model::Results;
use crate::report::Error;

const NAMES: [&str; 3] = ["student", "lastname", "firstname"];
const ACCOUNTS: [&str; 3] = ["sis user id", "sis login id", "integration id"];
const POINTS_POSSIBLE: &str = "Points Possible";
const EXPECTED: &str =
    "give the file from the gradebook's \"Export\", whose columns start Student, ID and reach Section";

/// The gradebook's column to fill in.
#[derive(Clone, Debug)]
pub enum Assignment {
    /// The one with the rubric's title, or the only one if it has no grades yet.
    Evident,
    /// By its title, its id, or its whole heading.
    Existing(String),
    New(String),
}

/// The `gradebook` that the instructor exported, with one assignment's grades filled in.
pub fn canvas(
    results: &Results,
    options: &Options,
    gradebook: &Path,
    assignment: &Assignment,
    unit: Option<Unit>,
) -> Result<Export, Error> {
    let (mut sheet, id, section) = read(gradebook)?;
    let column = find_column(&mut sheet, section, assignment, &results.rubric.title)?;
    let maxima = sheet.rows.iter().position(|row| row.cells[0].contains(POINTS_POSSIBLE));
    let maximum = maxima.and_then(|row| number(&sheet.rows[row].cells[column])).filter(|&maximum| maximum > 0.0);
    let value = Value::choose(results, options, unit, maximum)?;
    if let Assignment::New(_) = assignment {
        let row = maxima.unwrap_or_else(|| {
            let mut cells = vec![String::new(); sheet.header.len()];
            cells[0] = POINTS_POSSIBLE.to_owned();
            sheet.rows.insert(0, Row { line: 0, cells });
            0
        });
        sheet.rows[row].cells[column] = value.top(results).to_string();
    }

    let (mut rows, mut people) = (Vec::new(), Vec::new());
    for (index, row) in sheet.rows.iter().enumerate() {
        if let Some(person) = student(&sheet, row, id)? {
            rows.push(index);
            people.push(person);
        }
    }
    let assigned = assign(results, &people, options.roster.as_ref());
    let (mut filled, mut kept) = (0, Vec::new());
    for ((&row, person), entry) in rows.iter().zip(&people).zip(&assigned.entries) {
        // A spreadsheet may have saved 12 as 12.0, which Canvas would not know.
        if let Some(canvas_id) = &person.canvas_id {
            sheet.rows[row].cells[id].clone_from(canvas_id);
        }
        let cell = &mut sheet.rows[row].cells[column];
        let grade = match entry {
            Entry::One(submission) if !cell.trim().eq_ignore_ascii_case("EX") => value.of(results, submission),
            _ => None,
        };
        match grade {
            Some(grade) => (*cell, filled) = (grade, filled + 1),
            // Emptying the cell would erase a grade that is in Canvas.
            None if !cell.trim().is_empty() => kept.push(format!("{}: {cell}", person.label)),
            None => {}
        }
    }

    let (title, what) = (&sheet.header[column], value.describe(results));
    let mut notices = vec![format!("Filled {filled} of {} rows of {title:?} with {what}.", people.len())];
    notices.extend((maximum.is_none() && !matches!(assignment, Assignment::New(_))).then(|| NO_MAXIMUM.to_owned()));
    notices.extend(assigned.notices);
    notices.extend(withheld(results));
    notices.extend(listing("These keep what Canvas already has", kept));
    Ok(Export { contents: sheet.to_csv(), notices })
}

pub fn is_gradebook(file: &Path) -> bool {
    read(file).is_ok()
}

/// The sheet, with its columns of ids and of sections.
fn read(gradebook: &Path) -> Result<(Sheet, usize, usize), Error> {
    let known = |heading: &str| NAMES.contains(&heading) || ["id", "section"].contains(&heading);
    let sheet = Sheet::read(gradebook, known, EXPECTED)?;
    match (sheet.column(&NAMES), sheet.column(&["id"]), sheet.column(&["section"])) {
        (Some(0), Some(id), Some(section)) if id < section => Ok((sheet, id, section)),
        _ => Err(Error(format!("{} lacks the columns that Canvas needs; {EXPECTED}", sheet.name))),
    }
}

/// None for the rows that hold settings.
fn student(sheet: &Sheet, row: &Row, id: usize) -> Result<Option<Person>, Error> {
    let name: Vec<&str> = (0..id).map(|column| sheet.identifying(row, column)).collect::<Result<_, _>>()?;
    let name = name.join(" ");
    let canvas_id = whole_number(&row.cells[id]);
    if canvas_id.is_none() && (name.trim().is_empty() || name.contains(POINTS_POSSIBLE)) {
        return Ok(None);
    }
    let mut person = Person { canvas_id, ..Person::listed(&name) };
    for column in ACCOUNTS.iter().filter_map(|heading| sheet.column(&[heading])) {
        person.add_account(&row.cells[column]);
    }
    Ok(Some(person))
}

fn find_column(sheet: &mut Sheet, section: usize, assignment: &Assignment, rubric: &str) -> Result<usize, Error> {
    let maxima = sheet.rows.iter().find(|row| row.cells[0].contains(POINTS_POSSIBLE));
    let columns = || (section + 1..sheet.header.len()).filter(|&column| !sheet.header[column].trim().is_empty());
    // A custom column, such as Notes, has neither a maximum nor an id, and stands before the assignments.
    let is_assignment = |&column: &usize| {
        let id = sheet.header[column].strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        maxima.is_none_or(|row| number(&row.cells[column]).is_some())
            || id.is_some_and(|it| whole_number(it.1).is_some())
    };
    let totals = columns().find(|&column| is_total(&sheet.header[column])).unwrap_or(sheet.header.len());
    let assignments: Vec<usize> =
        columns().skip_while(|it| !is_assignment(it)).filter(|&column| !is_total(&sheet.header[column])).collect();
    let called = |wanted: &str| -> Vec<usize> {
        let fits = |whole: &str| {
            let (title, id) =
                whole.trim().strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).unwrap_or((whole, ""));
            [whole, title, id].iter().any(|name| !name.is_empty() && heading(name) == heading(wanted))
        };
        assignments.iter().copied().filter(|&column| fits(&sheet.header[column])).collect()
    };
    let is_ungraded = |column: usize| {
        let mut students = sheet.rows.iter().filter(|row| !row.cells[0].contains(POINTS_POSSIBLE));
        students.all(|row| number(&row.cells[column]).is_none())
    };
    let found = match assignment {
        Assignment::Existing(wanted) => called(wanted),
        Assignment::Evident if assignments.len() == 1 && is_ungraded(assignments[0]) => assignments.clone(),
        Assignment::Evident => called(rubric),
        Assignment::New(title) if is_total(title) || title.trim().is_empty() => {
            return Err(Error(format!("Canvas ignores a column called {title:?}; choose another title")));
        }
        Assignment::New(title) if !called(title).is_empty() => {
            return Err(Error(format!("{} already has {title:?}; fill it in with --assignment", sheet.name)));
        }
        Assignment::New(title) => {
            // The importer takes the first columns for the custom ones, whatever their headings.
            sheet.header.insert(totals, title.clone());
            sheet.rows.iter_mut().for_each(|row| row.cells.insert(totals, String::new()));
            return Ok(totals);
        }
    };
    if let [column] = found[..] {
        return Ok(column);
    }
    let titles: Vec<String> = assignments.iter().map(|&column| format!("{:?}", sheet.header[column])).collect();
    let choose =
        if titles.is_empty() { String::new() } else { format!("give --assignment one of {}, or ", titles.join(", ")) };
    Err(Error(format!(
        "cannot tell which column of {} to fill in; {choose}add one with --new-assignment TITLE",
        sheet.name
    )))
}

/// These columns are about the whole course.
fn is_total(title: &str) -> bool {
    ["Current", "Final", "Override"]
        .iter()
        .any(|when| ["Score", "Points", "Grade", "Status"].iter().any(|what| title.contains(&format!("{when} {what}"))))
}
