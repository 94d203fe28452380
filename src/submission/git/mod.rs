//! Reads git repositories through the `git` program.
//!
//! A student's repository may carry any configuration and hooks, so only plumbing commands that read objects are
//! run, with every setting that could start a program turned off. Naming the git directory also spares git its
//! check on who owns the folder.

mod authorship;
pub(super) mod history;
pub(super) mod objects;
mod ownership;
pub(super) mod remote;
mod repository;
pub(super) mod work;
mod worktree;

use std::path::Path;

pub use self::repository::root;
pub(super) use self::repository::{GitRef, Repository, too_shallow};
use super::error::Error;
use super::store::Store;

/// The bytes of the file `path` (from the repository's root) at `revision`; none if it has no such file.
pub fn file_at(repository: &Path, revision: &str, path: &str) -> Result<Option<Vec<u8>>, Error> {
    let repository = Repository::holding(repository)?;
    let commit = repository.commit(revision)?;
    let mut objects = objects::Objects::new(&repository)?;
    let Some(blob) = objects.at(&commit, path.trim_start_matches("./"))?.filter(|object| object.is_blob) else {
        return Ok(None);
    };
    let bytes = objects.read(&blob.id, u64::MAX);
    bytes.map(Some).map_err(|cause| Error::reading(Path::new(path), cause))
}

/// The full id of the commit that `revision` names.
pub fn commit_id(repository: &Path, revision: &str) -> Result<String, Error> {
    Repository::holding(repository)?.commit(revision)
}
