//! Writing the output folder.

use std::io::Write;
use std::path::Path;

use super::error::Error;
use super::files::{GRADES_FILE, REPORT_FILE, RESULTS_FILE};
use super::gradebook::{Dialect, Options};
use super::html::View;
use super::staging::Staging;
use super::{feedback, gradebook};
use crate::model::ResultsFile;

/// Writes `results.json`, `grades.csv`, `report.html` and `feedback/` into `folder`.
///
/// Nothing is replaced until everything is written, so a failure leaves the earlier results whole.
pub(crate) fn write_files(file: &ResultsFile, folder: &Path) -> Result<(), Error> {
    let (mut staging, view) = (Staging::new(folder)?, View::new(file, None));
    stage_marks(&view, &Vec::from_iter(0..file.results.submissions.len()), folder, &mut staging)?;
    stage_whole(&view, &mut staging)?;
    staging.commit()?;
    feedback::remove_stale(&view.feedback_files, folder)
}

/// Stages what is quick to write after a decision: `grades.csv`, and the pages of the submissions at these `places`.
pub(crate) fn stage_marks(view: &View, places: &[usize], folder: &Path, staging: &mut Staging) -> Result<(), Error> {
    feedback::stage(view, places, folder, staging)?;
    let grades = gradebook::plain(view.results, &Options::default(), Dialect::Comma)?;
    staging.stream(GRADES_FILE, |out| out.write_all(grades.contents.as_bytes()))
}

/// Stages the two files that hold the whole class.
pub(crate) fn stage_whole(view: &View, staging: &mut Staging) -> Result<(), Error> {
    staging.stream(REPORT_FILE, |out| view.write_report(out))?;
    staging.stream(RESULTS_FILE, |out| {
        serde_json::to_writer_pretty(&mut *out, view.file)?;
        writeln!(out)
    })
}
