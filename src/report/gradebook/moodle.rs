//! Filling in Moodle's offline grading worksheet.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::assign::{Entry, assign};
use super::export::{Export, Options};
use super::matching::Person;
use super::names::Name;
use super::notices::{listing, withheld};
use super::sheet::{Sheet, defuse, number};
use super::value::{NO_MAXIMUM, Unit, Value};
use crate::model::{Points, Results, SubmissionResult, fold};
use crate::report::privacy::Classmates;
use crate::report::text::{self, one_line};
use crate::report::{Error, mark};

const IDENTIFIER: &[&str] = &["identifier", "identificador"];
const GRADE: &[&str] = &["grade", "calificacion"];
const MODIFIED: &[&str] = &["last modified grade", "ultima modificacion calificacion"];
const MAXIMUM: &[&str] = &["maximum grade", "calificacion maxima"];
const SCALE: &[&str] = &["scale", "escala"];
const CHANGEABLE: &[&str] =
    &["grade can be changed", "la calificacion puede ser cambiada", "la calificacion puede cambiarse"];
const NAME: &[&str] = &["full name", "nombre completo"];
const TEAM: &[&str] = &["group", "grupo"];
const ACCOUNTS: [&[&str]; 3] = [
    &["email address", "direccion de correo", "direccion email", "correo electronico"],
    &["username", "nombre de usuario"],
    &["id number", "numero de id"],
];
const FEEDBACK: &[&str] = &["feedback comments", "comentarios de retroalimentacion"];

const EXPECTED: &str = "give the file from the assignment's \"Download grading worksheet\", in English or Spanish";
/// Starts our part of a comment, so that a later export replaces it and keeps what the instructor wrote before it.
const OUR_COMMENT: &str = "[corrige]";

/// The `worksheet` that the instructor downloaded, with its grades and feedback comments filled in.
pub fn moodle(results: &Results, options: &Options, worksheet: &Path, unit: Option<Unit>) -> Result<Export, Error> {
    let known = |heading: &str| [IDENTIFIER, GRADE, MODIFIED].iter().any(|names| names.contains(&heading));
    let mut sheet = Sheet::read(worksheet, known, EXPECTED)?;
    let required = |headings, name: &str| {
        let missing = || Error(format!("{} has no \"{name}\" column, which Moodle needs; {EXPECTED}", sheet.name));
        sheet.column(headings).ok_or_else(missing)
    };
    let (identifier, grade) = (required(IDENTIFIER, "Identifier")?, required(GRADE, "Grade")?);
    let modified = required(MODIFIED, "Last modified (grade)")?;
    let maximum = maximum(&sheet)?;
    let value = Value::choose(results, options, unit, maximum)?;
    let assigned = assign(results, &people(&sheet, identifier)?, options.roster.as_ref());

    let (feedback, changeable) = (sheet.column(FEEDBACK), sheet.column(CHANGEABLE));
    let classmates = Classmates::of(results);
    let (mut filled, mut zeros, mut locked) = (0, Vec::new(), Vec::new());
    let mut undated = Vec::new();
    for (row, entry) in std::iter::zip(&mut sheet.rows, &assigned.entries) {
        let Entry::One(submission) = entry else { continue };
        row.cells[identifier] = row.cells[identifier].trim().to_owned();
        // Moodle skips a row whose grade is blank, so a pending mark changes nothing there.
        row.cells[grade] = value.of(results, submission).unwrap_or_default();
        if row.cells[grade].is_empty() {
            continue;
        }
        filled += 1;
        match readable_date(&row.cells[modified]) {
            Some(date) => row.cells[modified] = date,
            None => undated.push(submission.id.clone()),
        }
        zeros.extend((number(&row.cells[grade]) == Some(0.0)).then(|| submission.id.clone()));
        if changeable.is_some_and(|column| row.cells[column].trim().eq_ignore_ascii_case("no")) {
            locked.push(submission.id.clone());
        }
        if let Some(column) = feedback {
            let theirs = row.cells[column].split(OUR_COMMENT).next().unwrap_or_default().trim_end();
            let ours = defuse(&comment(results, &classmates, submission));
            row.cells[column] = format!("{theirs} {OUR_COMMENT} {ours}").trim_start().to_owned();
        }
    }

    let mut notices = vec![format!("Filled {filled} of {} rows with {}.", sheet.rows.len(), value.describe(results))];
    notices.extend(maximum.is_none().then(|| NO_MAXIMUM.to_owned()));
    notices.extend(assigned.notices);
    notices.extend(withheld(results));
    notices.extend(listing("Moodle says that these grades cannot be changed, and will skip them", locked));
    notices.extend(listing("Moodle may skip a grade of 0; look at these after uploading", zeros));
    let fix = "Moodle cannot read these rows' dates, and skips them unless you allow updating newer records";
    notices.extend(listing(fix, undated));
    Ok(Export { contents: sheet.to_csv(), notices })
}

/// Moodle writes the date of a grade in the user's language and reads it back only in English. It takes a date that it
/// cannot read for an old one, and then skips the row. `None` if this one cannot be mended.
fn readable_date(cell: &str) -> Option<String> {
    const MONTHS: [&str; 12] = ["ene", "feb", "mar", "abr", "may", "jun", "jul", "ago", "se", "oct", "nov", "dic"];
    static SPANISH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\d+) de (\p{L}+)\.? del? (\d{4}),? (\d+):(\d+)\s*(?:([ap])\.?\s*m\b)?")
            .expect("the pattern is fixed")
    });
    let text = fold(cell);
    let Some(found) = SPANISH.captures(&text) else {
        let is_readable = text.contains("day,") || !text.replace('t', "").contains(char::is_alphabetic);
        return is_readable.then(|| cell.to_owned());
    };
    let month = 1 + MONTHS.iter().position(|month| found[2].starts_with(month))?;
    let [day, year, hour, minute] = [1, 3, 4, 5].map(|group| found[group].parse::<u32>().ok());
    let hour = found.get(6).map_or(hour?, |half| hour.unwrap_or(0) % 12 + if half.as_str() == "p" { 12 } else { 0 });
    Some(format!("{}-{month:02}-{:02} {hour:02}:{:02}", year?, day?, minute?))
}

/// The number in `Participant 12` or `Participante12`.
pub fn participant(cell: &str) -> Option<String> {
    super::sheet::whole_number(cell.trim_start_matches(|c: char| !c.is_ascii_digit()))
}

fn people(sheet: &Sheet, identifier: usize) -> Result<Vec<Person>, Error> {
    let (name, team) = (sheet.column(NAME), sheet.column(TEAM));
    let accounts: Vec<usize> = ACCOUNTS.iter().filter_map(|headings| sheet.column(headings)).collect();
    let mut people = Vec::new();
    for row in &sheet.rows {
        let id = sheet.identifying(row, identifier)?;
        let mut person = Person::listed(name.map_or(Ok(""), |name| sheet.identifying(row, name))?);
        if person.names.is_empty() {
            id.clone_into(&mut person.label);
        }
        person.team = team.map(|column| Name::new(&row.cells[column]));
        person.moodle_id = participant(id);
        if person.moodle_id.is_none() {
            return Err(sheet.error(row, &format!("{id:?} is not a participant's identifier; {EXPECTED}")));
        }
        accounts.iter().for_each(|&column| person.add_account(&row.cells[column]));
        people.push(person);
    }
    Ok(people)
}

fn maximum(sheet: &Sheet) -> Result<Option<f64>, Error> {
    if sheet.column(SCALE).is_some() {
        return Err(Error(format!(
            "{} is for an assignment graded with named levels; set its grade type to Point and download it again",
            sheet.name
        )));
    }
    let Some(column) = sheet.column(MAXIMUM) else { return Ok(None) };
    let Some(row) = sheet.rows.iter().find(|row| !row.cells[column].trim().is_empty()) else { return Ok(None) };
    let cell = &row.cells[column];
    let maximum = number(cell).filter(|&maximum| maximum > 0.0);
    maximum.map(Some).ok_or_else(|| sheet.error(row, &format!("the maximum grade {cell:?} is not a number above 0")))
}

/// Moodle shows a comment as HTML.
fn comment(results: &Results, classmates: &Classmates, submission: &SubmissionResult) -> String {
    let lang = results.language;
    let out_of = |points, max| format!("{}/{}", text::number(lang, points), text::number(lang, max));
    let mut sentences = Vec::new();
    if mark::points(submission) == Some(submission.score) {
        sentences.push(format!("{}: {}.", say!(lang, "report-points"), out_of(submission.score, submission.max)));
    }
    sentences.extend(mark::remarks(lang, &classmates.view_of(submission)));
    let checks = mark::checks(results);
    for check in submission.checks.iter().filter(|check| check.points < check.max) {
        let title = checks.iter().find(|info| info.id == check.id).map_or(&check.id, |info| &info.title);
        sentences.push(format!("{title}: {}.", out_of(check.points, check.max)));
    }
    let deducted: Points = submission.deductions.iter().map(|deduction| deduction.points).sum();
    if !deducted.is_zero() {
        sentences.push(format!("{}: {}.", say!(lang, "report-deductions"), text::number(lang, deducted)));
    }
    if let Some(bonus) = mark::bonus(&checks, submission).filter(|bonus| !bonus.is_zero()) {
        sentences.push(format!("{}: {}.", say!(lang, "report-bonus"), text::number(lang, bonus)));
    }
    one_line(&sentences.join(" ")).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
