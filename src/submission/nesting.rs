//! Students' folders that lie one level deeper, or under another name, than a class's usually do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::current::Submission;
use super::folder::{self, Disk};
use super::git::Repository;
use super::request::Request;
use super::{intake, names, programs};
use crate::model::Language;

/// Folders with one parent, each of which holds a whole program. Empty unless there are several.
pub fn sibling_programs(submission: &Submission) -> Vec<String> {
    let code = submission.files.iter().filter(|file| file.text.is_some());
    if code.map(|file| names::parent(&file.path)).collect::<BTreeSet<_>>().len() < 2 {
        return Vec::new();
    }
    let programs = programs::all(&submission.files, &Language::ALL, &|_| false);
    let mut by_parent: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for program in &programs {
        let path = &program.units[0].source.path;
        let holds_it = |folder: &&str| program.units.iter().all(|it| names::inside(folder, &it.source.path).is_some());
        let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        for folder in folders.take_while(|folder| !names::is_project_folder(names::base(folder))).filter(holds_it) {
            by_parent.entry(names::parent(folder)).or_default().insert(folder);
        }
    }
    by_parent.into_values().find(|folders| folders.len() > 1).into_iter().flatten().map(str::to_owned).collect()
}

/// The class that `path` only wraps, as an unpacked zip does. A lone folder that may be one student's stays so.
pub fn wrapped_class(path: &Path, request: &Request) -> Option<PathBuf> {
    let output = request.output.as_ref().and_then(|output| output.canonicalize().ok());
    let listed = output.filter(|output| output.starts_with(path)).map(|_| folder::list(path, request));
    let is_output = |child: &PathBuf| listed.as_ref().is_some_and(|all| all.iter().all(|entry| entry.key != *child));
    let is_litter = |child: &PathBuf| names::is_litter(&names::of(child)) || names::is_tool_folder(&names::of(child));
    let mut inner = path.to_owned();
    loop {
        if Repository::at(&inner).is_some() || inner.join(request.under()).is_dir() || inner.join("src").is_dir() {
            return None;
        }
        let mut found = children(&inner);
        found.retain(|child| !is_litter(child) && !is_output(child));
        match &found[..] {
            [only] if is_folder(only) && !names::is_project_folder(&names::of(only)) => inner.clone_from(only),
            _ if inner == path => return None,
            _ => break,
        }
    }
    let mut whole = Submission::default();
    intake::take(&mut whole, &mut Disk, folder::list(&inner, request), request);
    let mut code = whole.files.iter().filter(|file| file.text.is_some());
    let has_own_code = code.any(|file| !file.path.contains('/') && !names::is_solutions(&file.path));
    (!has_own_code && sibling_programs(&whole).iter().any(|folder| !folder.contains('/'))).then_some(inner)
}

/// The folders directly in `path` that are skipped for their name, though they hold source files.
pub fn skipped_folders(path: &Path) -> Vec<PathBuf> {
    let holds_source = |folder: &Path| {
        WalkDir::new(folder).into_iter().flatten().any(|it| names::language(&names::of(it.path())).is_some())
    };
    let mut folders = children(path);
    folders.retain(|child| is_folder(child) && names::may_hide_work(&names::of(child)) && holds_source(child));
    folders.sort();
    folders
}

fn children(path: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(path).into_iter().flatten().flatten().map(|child| child.path()).collect()
}

fn is_folder(path: &Path) -> bool {
    !path.is_symlink() && path.is_dir()
}
