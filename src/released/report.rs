//! Results without the versions of the runtimes, and without the causes that marks wait on.

use std::path::Path;

use crate::model::{Basis, Lang, Results, ResultsFile};
use crate::report::error::Error;
use crate::report::read::read_file;
use crate::report::student::gradescope::results::not_graded;
use crate::report::write::write_files;

/// Writes `results.json`, `grades.csv`, `report.html` and `feedback/` into `folder`.
///
/// Nothing is replaced until everything is written, so a failure leaves the earlier results whole.
pub fn write_all(results: &Results, folder: &Path) -> Result<(), Error> {
    write_files(&ResultsFile { results: results.clone(), basis: Basis::default() }, folder)
}

/// Reads a `results.json`, or the one in a folder.
pub fn read_results(path: &Path) -> Result<Results, Error> {
    read_file(path).map(|file| file.results)
}

/// With no score, since the fault is not the student's.
pub fn gradescope_failure(reason: &str) -> serde_json::Value {
    not_graded(Lang::default(), reason)
}
