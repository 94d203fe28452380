//! A Moodle worksheet or a Canvas gradebook that was dropped on the page, filled in.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::error::Error;
use crate::model::Results;
use crate::report::gradebook::{self, Assignment, Export, Options, Roster};

#[derive(Deserialize)]
pub struct Request {
    sheet: Upload,
    roster: Option<Upload>,
    #[serde(default)]
    assignment: String,
    #[serde(default)]
    is_new: bool,
    #[serde(default)]
    add_bonus: bool,
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    bytes: Vec<u8>,
}

pub fn fill(results: &Results, request: &Request) -> Result<Export, Error> {
    let folder = tempfile::tempdir().map_err(Error::of)?;
    let [sheet, roster]: [PathBuf; 2] = ["sheet", "roster"].map(|name| folder.path().join(name));
    let uploads = [(&sheet, Some(&request.sheet)), (&roster, request.roster.as_ref())];
    let uploads = || uploads.iter().filter_map(|&(path, upload)| Some((path, upload?)));
    uploads().try_for_each(|(path, upload)| std::fs::write(path, &upload.bytes)).map_err(Error::of)?;
    let roster = request.roster.as_ref().map(|_| roster.as_path());
    // An error names the file as its owner does.
    let named =
        |text: String| uploads().fold(text, |text, (path, it)| text.replace(&path.display().to_string(), &it.name));
    export(results, request, &sheet, roster).map_err(|error| Error(named(error.to_string())))
}

fn export(
    results: &Results,
    request: &Request,
    sheet: &Path,
    roster: Option<&Path>,
) -> Result<Export, crate::report::Error> {
    let options = Options { roster: roster.map(Roster::read).transpose()?, add_bonus: request.add_bonus };
    if !gradebook::is_gradebook(sheet) {
        return gradebook::moodle(results, &options, sheet, None);
    }
    let assignment = match (request.assignment.trim(), request.is_new) {
        ("", false) => Assignment::Evident,
        ("", true) => Assignment::New(results.rubric.title.clone()),
        (title, false) => Assignment::Existing(title.to_owned()),
        (title, true) => Assignment::New(title.to_owned()),
    };
    gradebook::canvas(results, &options, sheet, &assignment, None)
}
