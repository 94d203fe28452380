//! Reading `results.json` back.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::error::Error;
use super::files::RESULTS_FILE;
use crate::model::{RESULTS_FORMAT, Results, ResultsFile};

/// Read by itself, because a newer format may not parse as ours.
#[derive(Deserialize)]
struct Version {
    format: u64,
}

/// Reads a `results.json`, or the one in a folder.
pub fn read_file(path: &Path) -> Result<ResultsFile, Error> {
    let file = if path.is_dir() { path.join(RESULTS_FILE) } else { path.to_owned() };
    let name = file.display();
    let bytes = fs::read(&file).map_err(|error| {
        Error(format!("cannot read {name}: {error}; give the folder that `corrige grade --out` wrote"))
    })?;
    // A shell's `>` or an editor may have added a byte order mark, or saved UTF-16.
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let damaged = |cause: &dyn std::fmt::Display| {
        Error(format!("{name} is damaged or is not a results file: {cause}; run `corrige grade` to write it again"))
    };
    if malformed {
        return Err(damaged(&"it is not UTF-8 text"));
    }
    let parsed = serde_json::from_str::<Results>(&text);
    let format = match &parsed {
        Ok(results) => Some(results.format.into()),
        Err(_) => serde_json::from_str::<Version>(&text).ok().map(|version| version.format),
    };
    if let Some(format) = format.filter(|&format| format > RESULTS_FORMAT.into()) {
        return Err(Error(format!(
            "{name} has format {format}, and this corrige reads format {RESULTS_FORMAT}; install a newer corrige"
        )));
    }
    let results = parsed.map_err(|error| damaged(&error))?;
    if let Some(scale) = &results.rubric.scale {
        scale.validate().map_err(|cause| damaged(&cause))?;
    }
    Ok(ResultsFile { results, basis: serde_json::from_str(&text).map_err(|error| damaged(&error))? })
}
