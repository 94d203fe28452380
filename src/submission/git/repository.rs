//! One repository, and running `git` on it.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::model::encoding::utf8_or_windows;
use crate::submission::Error;
use crate::submission::store::Entry;

/// The top folder of the checkout that holds `path`.
pub fn root(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    path.ancestors().find(|folder| Repository::checkout(folder).is_some()).map(Path::to_owned)
}

#[derive(Clone, Debug)]
pub(crate) struct Repository {
    directory: PathBuf,
    is_bare: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct GitRef {
    pub name: String,
    pub commit: String,
}

impl GitRef {
    pub fn is_branch(&self) -> bool {
        self.name.starts_with("refs/heads/") || self.name.starts_with("refs/remotes/")
    }

    /// The number in `refs/pull/N/head`.
    pub fn pull_request(&self) -> Option<u64> {
        self.name.strip_prefix("refs/pull/")?.strip_suffix("/head")?.parse().ok()
    }
}

impl Repository {
    /// The checkout or bare repository whose top is `folder`.
    pub fn at(folder: &Path) -> Option<Self> {
        let bare = || folder.join("HEAD").is_file() && folder.join("objects").is_dir() && folder.join("refs").is_dir();
        Self::checkout(folder).or_else(|| bare().then(|| Self { directory: folder.to_owned(), is_bare: true }))
    }

    fn checkout(folder: &Path) -> Option<Self> {
        let directory = folder.join(".git");
        (directory.is_file() || directory.join("HEAD").is_file()).then_some(Self { directory, is_bare: false })
    }

    /// A student's checkout, unless its `.git` leads to a repository outside the folder.
    pub fn within(folder: &Path) -> Option<Self> {
        let holds_its_own = || folder.join(".git").symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
        Self::at(folder).filter(|repository| repository.is_bare() || holds_its_own())
    }

    pub fn is_bare(&self) -> bool {
        self.is_bare
    }

    /// The name and address that the person running this would commit under.
    pub fn signature(&self) -> Vec<String> {
        let setting = |key: &str| {
            let mut command = self.command(&["config", "--get", key]);
            let places = ["HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"];
            command.envs(places.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
            Some(utf8_or_windows(&command.output().ok()?.stdout).trim().to_owned()).filter(|value| !value.is_empty())
        };
        ["user.name", "user.email"].into_iter().filter_map(setting).collect()
    }

    /// The files of a commit.
    pub fn tree(&self, commit: &str) -> Result<Vec<Entry<String>>, Error> {
        let listing = utf8_or_windows(&self.run(&["ls-tree", "-r", "-z", "--long", "--full-tree", commit], "")?);
        let entry = |line: &str| {
            let (header, path) = line.split_once('\t')?;
            let [mode, _, id, size] = header.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            let (size, is_link) = (size.parse().unwrap_or(0), is_link(mode));
            Some(Entry { path: crate::submission::names::clean(path), size, is_link, key: id.to_owned() })
        };
        Ok(listing.split('\0').filter_map(entry).collect())
    }

    pub fn holding(path: &Path) -> Result<Self, Error> {
        Self::at(path).or_else(|| Self::at(&root(path)?)).ok_or_else(|| {
            Error::new(format!("{} is not in a git repository; give the folder of a clone", path.display()))
        })
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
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
    pub(super) fn run(&self, arguments: &[&str], input: &str) -> Result<Vec<u8>, Error> {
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
        let complaint = utf8_or_windows(&output.stderr);
        Err(Error::new(format!("git cannot read the repository: {}", complaint.lines().last().unwrap_or("no reason"))))
    }

    pub(super) fn line(&self, arguments: &[&str]) -> Result<String, Error> {
        Ok(utf8_or_windows(&self.run(arguments, "")?).trim().to_owned())
    }

    pub fn references(&self) -> Result<Vec<GitRef>, Error> {
        let listing = self.line(&["for-each-ref", "--format=%(objecttype) %(objectname) %(refname)"])?;
        let commits = listing.lines().filter_map(|line| line.strip_prefix("commit ")?.split_once(' '));
        Ok(commits.map(|(commit, name)| GitRef { name: name.to_owned(), commit: commit.to_owned() }).collect())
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

/// A symbolic link or a submodule: either way the contents are elsewhere.
pub(super) fn is_link(mode: &str) -> bool {
    matches!(mode, "120000" | "160000")
}

pub(crate) fn too_shallow(revision: &str) -> Error {
    Error::new(format!(
        "this shallow checkout lacks the history back to {revision}; \
         set `fetch-depth: 0` on actions/checkout, or run `git fetch --unshallow`"
    ))
}

pub(super) fn missing_git(cause: std::io::Error) -> Error {
    Error::new(format!("cannot run git ({cause}); install it and put it on PATH"))
}
