//! Replacing files so that a failure leaves the earlier ones whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::fcntl::{Flock, FlockArg};
use tempfile::TempDir;

use super::error::Error;

const PREFIX: &str = ".corrige-staging-";
/// Where the file system has no locks, a staging folder this old was left by a run that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// Files written beside their destination, which take their places together. Dropping it discards them.
pub struct Staging {
    folder: PathBuf,
    scratch: TempDir,
    targets: Vec<PathBuf>,
    /// Tells other runs that this one is alive.
    _lock: Option<Flock<File>>,
}

impl Staging {
    pub fn new(folder: &Path) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(|error| untouched(folder, &error))?;
        // So that nobody takes the new folder for an abandoned one before it is locked.
        let _alone = lock(folder, FlockArg::LockExclusive);
        remove_abandoned(folder);
        let scratch = tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder);
        let scratch = scratch.map_err(|error| untouched(folder, &error.kind().into()))?;
        let _lock = lock(scratch.path(), FlockArg::LockExclusiveNonblock).ok();
        Ok(Self { folder: folder.to_owned(), scratch, targets: Vec::new(), _lock })
    }

    /// Stages a file and waits until the disk has it: some file systems only then admit to being full.
    pub fn stream(
        &mut self,
        name: impl AsRef<Path>,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.add(name.as_ref(), |file| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            write(&mut out)?;
            out.into_inner()?.sync_data()
        })
    }

    /// Stages one of many small files, for which waiting on the disk would take longer than grading.
    pub fn put(&mut self, name: impl AsRef<Path>, contents: &[u8]) -> Result<(), Error> {
        self.add(name.as_ref(), |mut file| file.write_all(contents))
    }

    pub fn commit(self) -> Result<(), Error> {
        for (index, target) in self.targets.iter().enumerate() {
            fs::rename(self.staged(index), target).map_err(|error| {
                Error(format!("cannot replace {}: {error}; put that right and run the command again", target.display()))
            })?;
        }
        Ok(())
    }

    fn add(&mut self, name: &Path, write: impl FnOnce(File) -> io::Result<()>) -> Result<(), Error> {
        let target = self.folder.join(name);
        let earlier = fs::metadata(&target).ok();
        if earlier.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(untouched(&target, &ErrorKind::IsADirectory.into()));
        }
        let written = File::create(self.staged(self.targets.len())).and_then(|file| {
            // Marks that were made private stay private, where the file system has permissions.
            if let Some(earlier) = earlier {
                let _ = file.set_permissions(earlier.permissions());
            }
            write(file)
        });
        written.map_err(|error| untouched(&target, &error))?;
        self.targets.push(target);
        Ok(())
    }

    fn staged(&self, index: usize) -> PathBuf {
        self.scratch.path().join(index.to_string())
    }
}

/// Replaces one file atomically. A link is followed, and a device or a pipe is written to as it is.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<(), Error> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, contents).map_err(|error| untouched(path, &error));
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| Path::new(".").join(path));
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(untouched(&path, &ErrorKind::IsADirectory.into()));
    };
    let mut staging = Staging::new(folder)?;
    staging.stream(name, |out| out.write_all(contents))?;
    staging.commit()
}

pub fn untouched(path: &Path, error: &io::Error) -> Error {
    let fix = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "free some space",
        _ => "put that right",
    };
    Error(format!("cannot write {}: {error}; nothing was replaced, so {fix} or choose another --out", path.display()))
}

fn lock(folder: &Path, how: FlockArg) -> io::Result<Flock<File>> {
    Flock::lock(File::open(folder)?, how).map_err(|(_, error)| error.into())
}

fn remove_abandoned(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_abandoned = match lock(&entry.path(), FlockArg::LockExclusiveNonblock) {
            Ok(_) => true,
            Err(error) => error.kind() != ErrorKind::WouldBlock && age().is_some_and(|age| age > ABANDONED_AFTER),
        };
        if is_abandoned {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_on_the_last_file_leaves_every_earlier_one_whole() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("first"), "old").unwrap();
        let mut staging = Staging::new(folder.path()).unwrap();
        staging.stream("first", |out| out.write_all(b"new")).unwrap();
        let error = staging.stream("second", |_| Err(ErrorKind::StorageFull.into())).unwrap_err();
        drop(staging);
        assert!(error.to_string().contains("free some space"), "{error}");
        assert_eq!(fs::read_to_string(folder.path().join("first")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn what_a_killed_run_left_is_removed_but_not_what_another_is_writing() {
        let folder = tempfile::tempdir().unwrap();
        let left = folder.path().join(format!("{PREFIX}old"));
        fs::create_dir(&left).unwrap();
        let running = Staging::new(folder.path()).unwrap();
        Staging::new(folder.path()).unwrap();
        assert!(!left.exists() && running.scratch.path().exists());
    }
}
