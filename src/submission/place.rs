//! Which folder of a repository is the student's, and which changes reach beyond it.

use std::collections::BTreeMap;

use super::candidate::File;
use super::names;

/// Where work lies in its repository.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The student's folder under the delivery folder, such as `entregas/apellidoNombre`.
    pub folder: Option<String>,
    /// Every path that the student added, changed or deleted, hidden files included.
    pub changed: Vec<String>,
    /// Those among them that belong to someone else.
    pub foreign: Vec<String>,
    /// It was worked out from copies of files, with no history, so it is no ground for a rejection.
    pub inferred: bool,
}

/// The folder directly under `under` that holds `path`.
pub fn folder_of<'a>(under: &str, path: &'a str) -> Option<&'a str> {
    let (_, rest) = names::inside(under.trim_start_matches("./").trim_matches('/'), path)?.split_once('/')?;
    Some(&path[..path.len() - rest.len() - 1])
}

/// Among the folders that hold `files` and are `open` to the student, the one with most code; a `fresh` one first.
pub fn own_folder(
    under: &str,
    files: &[File],
    open: impl Fn(&str) -> bool,
    fresh: impl Fn(&str) -> bool,
) -> Option<String> {
    let mut folders: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for file in files {
        if let Some(folder) = folder_of(under, &file.path).filter(|folder| open(folder)) {
            let (code, count) = folders.entry(folder).or_default();
            *code += file.text.as_ref().map_or(0, |text| text.content.len());
            *count += 1;
        }
    }
    let rank = |&(folder, (code, count)): &(&str, (usize, usize))| (code > 0, fresh(folder), code, count);
    folders.into_iter().rev().max_by_key(rank).map(|(folder, _)| folder.to_owned())
}
