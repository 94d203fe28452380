//! What each address answers.

use hyper::{Method, StatusCode};
use serde_json::{Value, json};

use super::error::Error;
use super::ledger::Ledger;
use super::{decide, fill};
use crate::report::gradebook::{self, Dialect, Options};

const HTML: &str = "text/html; charset=utf-8";
const CSV: &str = "text/csv; charset=utf-8";

pub struct Reply {
    pub status: StatusCode,
    pub kind: &'static str,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn refusal(status: StatusCode, why: &str) -> Self {
        Self { status, kind: "text/plain; charset=utf-8", body: format!("{why}\n").into_bytes() }
    }

    fn of(kind: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: StatusCode::OK, kind, body: body.into() }
    }

    /// A mistake is for the page to show, and no failure of the request.
    fn json(answer: Result<Value, Error>) -> Self {
        Self::of("application/json", answer.unwrap_or_else(|error| json!({"error": error.0})).to_string())
    }
}

/// `path` follows the token, and `since` is the version that the page has.
pub fn answer(ledger: &mut Ledger, method: &Method, path: &str, since: u64, body: &[u8]) -> Reply {
    let refreshed = ledger.refresh();
    let found = match (method.as_str(), path) {
        ("GET", "changes") => Some(Reply::json(refreshed.map(|()| changes(ledger, since)))),
        ("POST", "decide") => Some(Reply::json(decided(ledger, since, body))),
        ("POST", "fill") => Some(Reply::json(refreshed.and_then(|()| filled(ledger, body)))),
        // Marks that lack a decision must not leave. A page may, as it then shows what is wrong.
        ("GET", "grades.csv") => Some(table(ledger, refreshed, Dialect::Comma)),
        ("GET", "grades-semicolon.csv") => Some(table(ledger, refreshed, Dialect::Semicolon)),
        ("GET", _) => page(ledger, path).map(|page| Reply::of(HTML, page)),
        _ => None,
    };
    found.unwrap_or_else(|| Reply::refusal(StatusCode::NOT_FOUND, "There is nothing here."))
}

fn page(ledger: &Ledger, path: &str) -> Option<Vec<u8>> {
    let view = ledger.view();
    match path.split_once('/') {
        None if path.is_empty() => {
            let mut page = Vec::new();
            view.write_report(&mut page).ok().map(|()| page)
        }
        Some(("student", anchor)) => view.student_markup(anchor).map(String::into_bytes),
        Some(("feedback", name)) => {
            let name = percent_encoding::percent_decode_str(name).decode_utf8().ok()?;
            let file = view.feedback_files.iter().find(|file| **file == name)?;
            std::fs::read(ledger.folder.join("feedback").join(file)).ok()
        }
        _ => None,
    }
}

fn changes(ledger: &Ledger, since: u64) -> Value {
    let (places, has_other_copies) = ledger.changed_since(since);
    let version = ledger.live.version;
    let parts = (since < version).then(|| ledger.view().changed_parts(&places, has_other_copies));
    json!({"version": version, "reload": since < ledger.read_at, "parts": parts})
}

fn decided(ledger: &mut Ledger, since: u64, body: &[u8]) -> Result<Value, Error> {
    let taken = decide::decide(ledger, &serde_json::from_slice(body).map_err(Error::of)?)?;
    let mut answer = changes(ledger, since);
    answer["taken"] = json!(taken);
    Ok(answer)
}

fn filled(ledger: &Ledger, body: &[u8]) -> Result<Value, Error> {
    let export = fill::fill(&ledger.file.results, &serde_json::from_slice(body).map_err(Error::of)?)?;
    Ok(json!({"contents": export.contents, "notices": export.notices}))
}

fn table(ledger: &Ledger, refreshed: Result<(), Error>, dialect: Dialect) -> Reply {
    let table = || gradebook::plain(&ledger.file.results, &Options::default(), dialect).map_err(Error::of);
    match refreshed.and_then(|()| table()) {
        Ok(export) => Reply::of(CSV, export.contents),
        Err(error) => Reply::refusal(StatusCode::CONFLICT, &error.0),
    }
}
