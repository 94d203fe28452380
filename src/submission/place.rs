//! Which folder of a repository is the student's, and which changes reach beyond it.

use std::collections::BTreeMap;

use super::{File, names};

/// Where work lies in its repository.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The student's folder under the delivery folder, such as `entregas/apellidoNombre`.
    pub folder: Option<String>,
    /// Every path that the student added, changed or deleted, hidden files included.
    pub changed: Vec<String>,
    /// Those among them that belong to someone else.
    pub foreign: Vec<String>,
}

/// The folder directly under `under` that holds `path`.
pub fn folder_of<'a>(under: &str, path: &'a str) -> Option<&'a str> {
    let (_, rest) = names::inside(under.trim_matches('/'), path)?.split_once('/')?;
    Some(&path[..path.len() - rest.len() - 1])
}

/// The likeliest folder among those that hold `files`: one that is nobody else's, then the one with most code.
pub fn own_folder(under: &str, files: &[File], is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let mut folders: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for file in files {
        if let Some(folder) = folder_of(under, &file.path) {
            let (code, count) = folders.entry(folder).or_default();
            *code += file.text.as_ref().map_or(0, |text| text.content.len());
            *count += 1;
        }
    }
    let likeliest = folders.into_iter().rev().max_by_key(|&(folder, weight)| (!is_taken(folder), weight));
    likeliest.map(|(folder, _)| folder.to_owned())
}
