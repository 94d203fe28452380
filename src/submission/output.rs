//! The results of an earlier run, where they lie among the submissions. They neither add a student nor hide one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::names;
use super::request::Request;
use super::store::Entry;

const OWN_FILES: [&str; 4] = ["results.json", "grades.csv", "report.html", "overrides.yaml"];
const OWN_FOLDERS: [&str; 2] = ["feedback", "earlier"];

/// Drops from the listing of `root` what is there only because results are written there.
pub fn remove_from(entries: &mut Vec<Entry<PathBuf>>, root: &Path, request: &Request) {
    let output = request.output.as_ref().and_then(|output| output.canonicalize().ok());
    let Some(output) = output.filter(|output| output.starts_with(root) || root.starts_with(output)) else { return };
    let is_in_own_folder = |path: &Path| OWN_FOLDERS.iter().any(|folder| path.starts_with(output.join(folder)));
    let is_ours = |entry: &Entry<PathBuf>| {
        OWN_FILES.iter().any(|file| entry.key == output.join(file))
            || (is_in_own_folder(&entry.key) && !is_work(&entry.path))
    };
    entries.retain(|entry| entry.is_folder() || !is_ours(entry));
    let is_inside = |entry: &Entry<PathBuf>| entry.key.starts_with(&output);
    // What an instructor keeps beside the results, such as exports, is nobody's work either.
    if !root.starts_with(&output) && !entries.iter().any(|entry| is_inside(entry) && is_work(&entry.path)) {
        entries.retain(|entry| !is_inside(entry));
    }
    let files = entries.iter().filter(|entry| !entry.is_folder());
    let used: HashSet<PathBuf> = files.flat_map(|entry| entry.key.ancestors()).map(Path::to_owned).collect();
    entries
        .retain(|entry| used.contains(&entry.key) || !(output.starts_with(&entry.key) || is_in_own_folder(&entry.key)));
}

fn is_work(path: &str) -> bool {
    let is_page = names::ending(path) == "html" || names::stem(path) == "report";
    names::language(path).is_some()
        || names::is_zip(path)
        || names::is_other_archive(path)
        || names::is_other_language(path)
        || (names::is_other_work(path) && !is_page)
}
