//! What the forks came from, and telling one version of a file from another.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use tempfile::TempDir;

use crate::submission::folder::{self, Disk};
use crate::submission::git::history::History;
use crate::submission::git::objects::Objects;
use crate::submission::git::{Repository, remote};
use crate::submission::intake;
use crate::submission::store::{Entry, Store};
use crate::submission::{Error, Request, decode, names};

/// A path with a digest of its contents.
pub(super) type Version = (String, u64);

/// What the forks came from.
#[derive(Default)]
pub struct Upstream {
    pub(super) repository: Option<Repository>,
    /// Every file that it holds or has held.
    pub(super) versions: HashSet<Version>,
    _mirror: Option<TempDir>,
}

impl Upstream {
    pub fn open(request: &Request) -> Result<Self, Error> {
        let Some(given) = &request.upstream else { return Ok(Self::default()) };
        let mirror = remote::mirror(given)?;
        let path: &Path = mirror.as_ref().map_or(given, |mirror| mirror.path());
        std::fs::read_dir(path).map_err(|cause| {
            Error::new(format!("cannot read --upstream {}: {cause}; give a folder or a git URL", given.display()))
        })?;
        let repository = Repository::at(path);
        let mut versions = HashSet::new();
        if let Some(repository) = &repository {
            let (mut history, mut objects) = (History::default(), Objects::new(repository)?);
            history.load_branches(repository)?;
            for change in history.commits.iter().flat_map(|node| &node.changes) {
                let Some(blob) = change.after.clone() else { continue };
                let entry = Entry { path: names::clean(&change.path), size: 0, is_link: change.is_link, key: blob };
                versions.insert(version(&mut objects, &entry, request));
            }
        } else {
            let entries = intake::without_litter(folder::list(path, request));
            versions.extend(entries.iter().map(|entry| version(&mut Disk, entry, request)));
        }
        Ok(Self { repository, versions, _mirror: mirror })
    }
}

/// Only text is compared, and whatever its encoding and line ends; other files go by their path alone.
pub(super) fn version<S: Store>(store: &mut S, entry: &Entry<S::Key>, request: &Request) -> Version {
    let is_read = !entry.is_link && names::may_hold_code(&entry.path) && entry.size <= request.source_bytes();
    let bytes = is_read.then(|| store.read(&entry.key, request.source_bytes()).ok()).flatten();
    let text = bytes.and_then(|bytes| decode::text(&bytes));
    (entry.path.clone(), text.map_or(0, |text| digest(&text.content)))
}

pub(super) fn digest(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

/// Whether most of a class of `size` have something, which one student alone never shows.
pub(super) fn is_most(count: usize, size: usize) -> bool {
    count >= 2 && count * 2 > size
}
