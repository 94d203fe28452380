//! Renderers that read only the results model.

use std::path::Path;

use crate::model::Results;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Writes `results.json`, `grades.csv`, `report.html` and `feedback/` into `folder`.
pub fn write_all(_results: &Results, _folder: &Path) -> Result<(), Error> {
    Ok(())
}

/// Reads a `results.json`, or the one in a folder.
pub fn read_results(_path: &Path) -> Result<Results, Error> {
    Err(Error("no reader yet".into()))
}

/// The class as a table with ANSI colours, at most `width` columns wide.
pub fn class_table(_results: &Results, _width: usize) -> String {
    String::new()
}
