//! The commit that a pull request is to be merged into: the only part of the repository that is trusted.

use std::io;
use std::path::{Component, Path, PathBuf};

use crate::cli::check::CONFIGURATION;
use crate::cli::exit::{Refusal, refuse};
use crate::rubric;
use crate::rubric::current::Rubric;
use crate::submission::git;

pub struct Base {
    pub root: PathBuf,
    pub commit: String,
    here: PathBuf,
}

impl Base {
    pub fn open(revision: &str) -> Result<Self, Refusal> {
        let here = std::env::current_dir()?.canonicalize()?;
        let Some(root) = git::root(&here) else {
            return refuse("this folder is not in a git repository; run `corrige ci` in the pull request's checkout");
        };
        Ok(Self { commit: git::commit_id(&root, revision)?, root, here })
    }

    /// Files inside the repository come from the base commit, and those outside it from the disk.
    pub fn rubric(&self, name: &str) -> Result<Rubric, Refusal> {
        if name == CONFIGURATION {
            return self.configuration()?.ok_or_else(|| {
                Refusal(format!(
                    "the base commit has no {CONFIGURATION}; commit the one that `corrige init` writes, or pass --rubric"
                ))
            });
        }
        self.load(Path::new(name))
    }

    pub fn configuration(&self) -> Result<Option<Rubric>, Refusal> {
        let exists = git::file_at(&self.root, &self.commit, CONFIGURATION)?.is_some();
        let path = if self.here == self.root { CONFIGURATION.into() } else { self.root.join(CONFIGURATION) };
        exists.then(|| self.load(&path)).transpose()
    }

    /// Those of `files` that belong to the repository, as git names them.
    pub fn tracked(&self, files: &[PathBuf]) -> Vec<String> {
        files.iter().filter_map(|file| self.inside(file)).collect()
    }

    fn load(&self, name: &Path) -> Result<Rubric, Refusal> {
        let read = |path: &Path| match self.inside(path) {
            Some(path) => git::file_at(&self.root, &self.commit, &path)
                .map_err(io::Error::other)?
                .ok_or_else(|| io::Error::other("it is not in the base commit")),
            None if path.canonicalize()?.starts_with(&self.root) => {
                Err(io::Error::other("it is a link into the checkout"))
            }
            None => std::fs::read(path),
        };
        Ok(rubric::current::load_with(name, read)?)
    }

    /// Past the repository's top the path is taken as written, since the pull request decides what is a link there.
    fn inside(&self, path: &Path) -> Option<String> {
        let mut whole = PathBuf::new();
        for part in self.here.join(path).components() {
            if part == Component::ParentDir {
                whole.pop();
            } else {
                whole.push(part);
            }
        }
        let tops = whole.ancestors().filter(|folder| folder.canonicalize().is_ok_and(|real| real == self.root));
        Some(whole.strip_prefix(tops.last()?).ok()?.to_string_lossy().into_owned())
    }
}
