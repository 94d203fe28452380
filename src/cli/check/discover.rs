//! Which rubric a student means when they name none.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::model::Language;
use crate::rubric::spoken_of;
use crate::submission::current::Submission;
use crate::submission::{git, language_of};

pub const CONFIGURATION: &str = "corrige.yaml";
const HANDOUT_BYTES: u64 = 1 << 16;

/// The one at the top of the repository that holds `path`; outside a repository, the nearest one above it.
pub fn configuration(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    let root = git::root(&path);
    let inside = path.ancestors().take_while(|folder| root.as_ref().is_none_or(|root| folder.starts_with(root)));
    root.as_deref().into_iter().chain(inside).map(|folder| folder.join(CONFIGURATION)).find(|file| file.is_file())
}

/// The built-in rubric whose game the student's files speak of or, failing that, the README of their fork.
pub fn from_files(submission: &Submission, path: &Path) -> Option<&'static str> {
    let code = || submission.files.iter().filter_map(|file| Some((&file.path, &file.text.as_ref()?.content)));
    let text: String = code().flat_map(|(path, text)| [path, " ", text, " "]).collect();
    let languages: Vec<Language> = code().filter_map(|(path, _)| language_of(path)).collect();
    let handout = || {
        let mut bytes = Vec::new();
        let file = git::root(path).filter(|_| submission.place.is_some())?.join("README.md");
        file.is_file().then(|| std::fs::File::open(file))?.ok()?.take(HANDOUT_BYTES).read_to_end(&mut bytes).ok()?;
        spoken_of(&String::from_utf8_lossy(&bytes), &[])
    };
    spoken_of(&text, &languages).or_else(handout)
}
