//! A student's commits together with what their checkout holds uncommitted.
//!
//! Files are compared here because `git status` would run the repository's filters and write its index.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::objects::Objects;
use super::repository::Repository;
use super::work::Work;
use crate::submission::current::Submission;
use crate::submission::folder::{self, Disk};
use crate::submission::store::{Entry, Store};
use crate::submission::{Error, Request, decode, intake, names};

#[derive(Clone)]
enum Stored {
    Blob(String),
    File(PathBuf),
}

struct Checkout(Objects);

impl Store for Checkout {
    type Key = Stored;

    fn copy(&mut self, stored: &Stored, to: &mut dyn Write) -> io::Result<()> {
        match stored {
            Stored::Blob(id) => self.0.copy(id, to),
            Stored::File(path) => Disk.copy(path, to),
        }
    }
}

impl Work<'_> {
    /// Like `deliver`, with the files under `root` where they differ from the head.
    /// An instructor's clone may be checked out in part, so missing files count as deleted only if `deletions`.
    pub fn deliver_checkout(
        &self,
        submission: &mut Submission,
        (repository, root): (&Repository, &Path),
        deletions: bool,
        request: &Request,
    ) -> Result<(), Error> {
        let mut objects = Objects::new(repository)?;
        let tracked = intake::without_litter(repository.tree(&self.history.commits[self.head].id)?);
        let mut tracked: BTreeMap<String, _> = tracked.into_iter().map(|entry| (entry.path.clone(), entry)).collect();
        let committed = self.entries(&mut objects)?.into_iter();
        let mut entries: BTreeMap<_, _> =
            committed.map(|entry| (entry.path.clone(), keyed(entry, Stored::Blob))).collect();
        let mut existed = self.existed();
        let mut uncommitted = BTreeSet::new();
        for file in intake::without_litter(folder::list(root, request)) {
            let blob = tracked.remove(&file.path);
            if blob.as_ref().is_none_or(|blob| differs(blob, &file, &mut objects, request)) {
                existed.entry(file.path.clone()).or_insert(blob.is_some());
                uncommitted.insert(file.path.clone());
                entries.insert(file.path.clone(), keyed(file, Stored::File));
            }
        }
        for path in tracked.into_values().filter(|entry| deletions && !entry.is_link).map(|entry| entry.path) {
            entries.remove(&path);
            if !*existed.entry(path.clone()).or_insert(true) {
                existed.remove(&path);
            }
            uncommitted.insert(path);
        }
        intake::take(submission, &mut Checkout(objects), entries.into_values().collect(), request);
        self.locate(submission, &existed, request);
        self.sign(submission);
        submission.times.uncommitted = uncommitted.iter().any(|path| names::looks_like_code(path));
        Ok(())
    }
}

fn keyed<Key>(entry: Entry<Key>, stored: impl Fn(Key) -> Stored) -> Entry<Stored> {
    Entry { path: entry.path, size: entry.size, is_link: entry.is_link, key: stored(entry.key) }
}

/// git may have changed a text file's line ends on the way to the disk, or swapped a large file for a pointer.
fn differs(blob: &Entry<String>, file: &Entry<PathBuf>, objects: &mut Objects, request: &Request) -> bool {
    if blob.is_link || file.is_link || !names::may_hold_code(&file.path) {
        return names::is_zip(&file.path) && blob.size != file.size;
    }
    let text = |bytes: io::Result<Vec<u8>>| bytes.ok().and_then(|bytes| decode::text(&bytes));
    text(objects.read(&blob.key, request.source_bytes())) != text(Disk.read(&file.key, request.source_bytes()))
}
