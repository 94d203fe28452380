//! The folder with one page for each student.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::error::Error;
use super::files::FEEDBACK_FOLDER;
use super::html::View;
use super::privacy::Classmates;
use super::staging::{Staging, untouched};
use crate::model::fold;

/// A page of ours says its own file name after this, so a copy that the instructor keeps is not taken for ours.
const SIGNATURE: &str = r#"<meta name="corrige-feedback" content=""#;
const SIGNATURE_WITHIN: u64 = 1024;
/// Stages the pages of the submissions at these `places`, where they have changed.
pub fn stage(view: &View, places: &[usize], folder: &Path, staging: &mut Staging) -> Result<(), Error> {
    let pages = folder.join(FEEDBACK_FOLDER);
    fs::create_dir_all(&pages).map_err(|error| untouched(&pages, &error))?;
    let classmates = Classmates::of(view.results);
    let mut page = Vec::new();
    for (submission, file) in places.iter().map(|&at| (&view.results.submissions[at], &view.feedback_files[at])) {
        let path = pages.join(file);
        page.clear();
        view.write_feedback(&classmates.view_of(submission), file, &mut page)
            .map_err(|error| untouched(&path, &error))?;
        match fs::metadata(&path) {
            Ok(found) if found.len() == page.len() as u64 && fs::read(&path).is_ok_and(|old| old == page) => continue,
            // A crash of the computer can leave one of ours empty.
            Ok(found) if found.len() > 0 && signed_name(&path).is_none_or(|name| fold(&name) != fold(file)) => {
                return Err(Error(format!(
                    "{} was not written by corrige; nothing was replaced, so move it or choose another --out",
                    path.display()
                )));
            }
            _ => staging.put(Path::new(FEEDBACK_FOLDER).join(file), &page)?,
        }
    }
    Ok(())
}

/// Removes our pages of submissions that are no longer in the class.
pub fn remove_stale(files: &[String], folder: &Path) -> Result<(), Error> {
    let current: HashSet<&str> = files.iter().map(String::as_str).collect();
    for entry in fs::read_dir(folder.join(FEEDBACK_FOLDER)).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if !current.contains(name.as_str()) && signed_name(&path) == Some(name) {
            fs::remove_file(&path).map_err(|error| {
                Error(format!("the results are written, but {} is out of date: {error}; remove it", path.display()))
            })?;
        }
    }
    Ok(())
}

fn signed_name(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    path.is_file().then_some(())?;
    File::open(path).ok()?.take(SIGNATURE_WITHIN).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(&start).split_once(SIGNATURE)?.1.split_once('"')?.0.to_owned())
}
