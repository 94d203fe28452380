//! Reads git repositories through the `git` program.
//!
//! A student's repository may carry any configuration and hooks, so only plumbing commands that read objects are
//! run, with every setting that could start a program turned off. Naming the git directory also spares git its
//! check on who owns the folder.

pub(super) mod history;
pub(super) mod objects;
pub(super) mod work;

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{Error, decode};

/// The top folder of the checkout that holds `path`.
pub fn root(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    path.ancestors().find(|folder| Repository::checkout(folder).is_some()).map(Path::to_owned)
}

/// The bytes of the file `path` (from the repository's root) at `revision`; none if it has no such file.
pub fn file_at(repository: &Path, revision: &str, path: &str) -> Result<Option<Vec<u8>>, Error> {
    let repository = Repository::holding(repository)?;
    let commit = repository.commit(revision)?;
    let mut objects = objects::Objects::new(&repository)?;
    let Some(blob) = objects.at(&commit, path.trim_start_matches("./"))?.filter(|object| object.is_blob) else {
        return Ok(None);
    };
    let bytes = super::intake::Store::read(&mut objects, &blob.id, u64::MAX);
    bytes.map(Some).map_err(|cause| Error::reading(Path::new(path), cause))
}

/// The full id of the commit that `revision` names.
pub fn commit_id(repository: &Path, revision: &str) -> Result<String, Error> {
    Repository::holding(repository)?.commit(revision)
}

#[derive(Clone, Debug)]
pub(super) struct Repository {
    directory: PathBuf,
}

#[derive(Clone, Debug)]
pub(super) struct Reference {
    pub name: String,
    pub commit: String,
}

impl Repository {
    /// The checkout or bare repository whose top is `folder`.
    pub fn at(folder: &Path) -> Option<Self> {
        let bare = || folder.join("HEAD").is_file() && folder.join("objects").is_dir() && folder.join("refs").is_dir();
        Self::checkout(folder).or_else(|| bare().then(|| Self { directory: folder.to_owned() }))
    }

    fn checkout(folder: &Path) -> Option<Self> {
        let directory = folder.join(".git");
        (directory.is_file() || directory.join("HEAD").is_file()).then_some(Self { directory })
    }

    pub fn holding(path: &Path) -> Result<Self, Error> {
        Self::at(path).or_else(|| Self::at(&root(path)?)).ok_or_else(|| {
            Error::new(format!("{} is not in a git repository; give the folder of a clone", path.display()))
        })
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.envs([
            ("LC_ALL", "C"),
            ("GIT_CONFIG_NOSYSTEM", "1"),
            ("GIT_OPTIONAL_LOCKS", "0"),
            ("GIT_NO_REPLACE_OBJECTS", "1"),
            // A missing object must not be fetched: the repository chooses the program that would do it.
            ("GIT_NO_LAZY_FETCH", "1"),
            ("GIT_ALLOW_PROTOCOL", ""),
        ]);
        command.args(["--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"]);
        command.arg("--git-dir").arg(&self.directory).args(arguments).stdin(Stdio::null());
        command
    }

    /// What git prints when given `input`.
    fn run(&self, arguments: &[&str], input: &str) -> Result<Vec<u8>, Error> {
        let mut command = self.command(arguments);
        if !input.is_empty() {
            // From a file, so that neither side waits on a full pipe.
            let file = tempfile::tempfile().and_then(|mut file| {
                file.write_all(input.as_bytes())?;
                file.rewind().map(|()| file)
            });
            command.stdin(file.map_err(|cause| Error::new(format!("cannot write a temporary file: {cause}")))?);
        }
        let output = command.output().map_err(missing_git)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let complaint = decode::name(&output.stderr);
        Err(Error::new(format!("git cannot read the repository: {}", complaint.lines().last().unwrap_or("no reason"))))
    }

    fn line(&self, arguments: &[&str]) -> Result<String, Error> {
        Ok(decode::name(&self.run(arguments, "")?).trim().to_owned())
    }

    pub fn references(&self) -> Result<Vec<Reference>, Error> {
        let listing = self.line(&["for-each-ref", "--format=%(objecttype) %(objectname) %(refname)"])?;
        let commits = listing.lines().filter_map(|line| line.strip_prefix("commit ")?.split_once(' '));
        Ok(commits.map(|(commit, name)| Reference { name: name.to_owned(), commit: commit.to_owned() }).collect())
    }

    pub fn commit(&self, revision: &str) -> Result<String, Error> {
        let wanted = format!("{revision}^{{commit}}");
        self.line(&["rev-parse", "--verify", "--end-of-options", &wanted]).or_else(|_| {
            Err(if self.is_shallow()? {
                too_shallow(revision)
            } else {
                Error::new(format!("the repository has no commit {revision}; check the name, or `git fetch` it"))
            })
        })
    }

    pub fn is_shallow(&self) -> Result<bool, Error> {
        Ok(self.line(&["rev-parse", "--is-shallow-repository"])? == "true")
    }
}

pub(super) fn too_shallow(revision: &str) -> Error {
    Error::new(format!(
        "this shallow checkout lacks the history back to {revision}; \
         set `fetch-depth: 0` on actions/checkout, or run `git fetch --unshallow`"
    ))
}

fn missing_git(cause: std::io::Error) -> Error {
    Error::new(format!("cannot run git ({cause}); install it and put it on PATH"))
}
