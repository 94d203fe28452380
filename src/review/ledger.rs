//! The results with today's decisions. The overrides file is the only record: all else is made from it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use nix::fcntl::{Flock, FlockArg};

use super::action::plain_reasons;
use super::error::Error;
use crate::grade::{Entry, Overrides, OverridesText, rescore};
use crate::model::ResultsFile;
use crate::report::{self, Live, RESULTS_FILE, Staging, View};

/// Keeps two servers from changing the overrides at once.
const LOCK_FILE: &str = ".corrige-review.lock";

/// Tells one writing of a file from the next.
type Stamp = Option<(u64, i64, i64)>;

/// A folder's results, as they were at one moment.
pub struct OnDisk {
    folder: PathBuf,
    pub file: ResultsFile,
    stamp: Stamp,
}

impl OnDisk {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let stamp = stamp(folder);
        Ok(Self { folder: folder.to_owned(), file: report::read_file(folder).map_err(Error::of)?, stamp })
    }
}

pub struct Ledger {
    pub folder: PathBuf,
    overrides_file: PathBuf,
    pub file: ResultsFile,
    pub overrides: Overrides,
    pub live: Live,
    /// What `overrides` was read from.
    text: Option<OverridesText>,
    results_stamp: Stamp,
    /// The version at which the results were last read. A page from before it has to be loaded again.
    pub read_at: u64,
    /// The version at which each submission, and then the copies, last changed.
    changed_at: Vec<u64>,
    copies_changed_at: u64,
    /// The submissions whose feedback pages are behind.
    unwritten: BTreeSet<usize>,
    /// The version that `results.json` and `report.html` have.
    saved_at: u64,
}

impl Ledger {
    pub fn open(results: OnDisk, overrides_file: PathBuf) -> Result<Self, Error> {
        let mut ledger = Self::of(results, overrides_file, 0);
        let has_decisions = ledger.file.results.submissions.iter().any(|it| !it.overrides.is_empty());
        if has_decisions && !ledger.overrides_file.exists() {
            let (name, fix) = (ledger.overrides_file.display(), "put it back, or run `corrige grade` again");
            return Err(Error(format!("the results have decisions from {name}, which is missing; {fix}")));
        }
        // A server that was killed may have left any page behind.
        ledger.unwritten = (0..ledger.changed_at.len()).filter(|_| ledger.overrides_file.exists()).collect();
        ledger.refresh()?;
        Ok(ledger)
    }

    fn of(OnDisk { folder, file, stamp: results_stamp }: OnDisk, overrides_file: PathBuf, version: u64) -> Self {
        Self {
            folder: folder.clone(),
            overrides_file,
            changed_at: vec![version; file.results.submissions.len()],
            file,
            overrides: Overrides::default(),
            live: Live {
                folder: std::path::absolute(folder).unwrap_or_default().display().to_string(),
                version,
                reasons: Vec::new(),
            },
            text: None,
            results_stamp,
            read_at: version,
            copies_changed_at: version,
            unwritten: BTreeSet::new(),
            saved_at: version,
        }
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.file, Some(&self.live))
    }

    /// The submissions that have changed after `version`, and whether the copies have.
    pub fn changed_since(&self, version: u64) -> (Vec<usize>, bool) {
        let places = (0..self.changed_at.len()).filter(|&at| self.changed_at[at] > version);
        (places.collect(), self.copies_changed_at > version)
    }

    /// Takes in a new grading, and whatever a person or another server has written in the overrides file.
    pub fn refresh(&mut self) -> Result<(), Error> {
        if stamp(&self.folder) != self.results_stamp {
            *self = Self::of(OnDisk::read(&self.folder)?, self.overrides_file.clone(), self.live.version + 1);
        }
        let text = self.text_on_disk()?;
        if self.text.as_ref() != Some(&text) {
            let overrides = Overrides::parse(&text).map_err(Error::of)?;
            self.apply(text, overrides)?;
        }
        self.write_marks()
    }

    /// Removes and adds the entries that `plan` gives, in the file as it is now.
    pub fn edit(
        &mut self,
        plan: impl FnOnce(&Self) -> Result<(BTreeSet<usize>, Vec<Entry>), Error>,
    ) -> Result<(), Error> {
        let lock = File::create(self.folder.join(LOCK_FILE)).ok();
        let _alone = lock.and_then(|lock| Flock::lock(lock, FlockArg::LockExclusive).ok());
        self.refresh()?;
        let (removed, added) = plan(self)?;
        let before = self.text.clone().unwrap_or_else(|| OverridesText::empty(&self.overrides_file));
        let text = before.edited(&removed, &added).map_err(Error::of)?;
        let overrides = Overrides::parse(&text).map_err(Error::of)?;
        overrides.check_against(&self.file.basis.scoring).map_err(Error::of)?;
        if self.text_on_disk()? != before {
            return Err(Error(format!("{} was saved at this very moment; try again", before.name())));
        }
        report::replace_file(&self.overrides_file, &text.bytes()).map_err(Error::of)?;
        self.apply(text, overrides)?;
        self.write_marks()
    }

    fn text_on_disk(&self) -> Result<OverridesText, Error> {
        match self.overrides_file.symlink_metadata() {
            Ok(_) => OverridesText::read(&self.overrides_file).map_err(Error::of),
            Err(_) => Ok(OverridesText::empty(&self.overrides_file)),
        }
    }

    fn apply(&mut self, text: OverridesText, overrides: Overrides) -> Result<(), Error> {
        let rescored = rescore(&mut self.file, &overrides).map_err(Error::of)?;
        let is_first = self.text.is_none();
        self.live.version += u64::from(!is_first || !rescored.changed.is_empty() || rescored.changed_copies);
        rescored.changed.iter().for_each(|&at| self.changed_at[at] = self.live.version);
        if rescored.changed_copies {
            self.copies_changed_at = self.live.version;
        }
        self.unwritten.extend(rescored.changed);
        let plain = plain_reasons(self.file.results.language);
        self.live.reasons = overrides.reasons().into_iter().filter(|(_, reason)| !plain.contains(reason)).collect();
        (self.text, self.overrides) = (Some(text), overrides);
        Ok(())
    }

    fn write_marks(&mut self) -> Result<(), Error> {
        if !self.unwritten.is_empty() {
            let (mut staging, places) =
                (Staging::new(&self.folder).map_err(Error::of)?, Vec::from_iter(self.unwritten.iter().copied()));
            report::stage_marks(&View::new(&self.file, None), &places, &self.folder, &mut staging)
                .map_err(Error::of)?;
            staging.commit().map_err(Error::of)?;
            self.unwritten.clear();
        }
        Ok(())
    }

    /// A copy to write `results.json` and `report.html` from, if they are behind. That takes too long to wait for.
    pub fn unsaved(&self) -> Option<(u64, ResultsFile)> {
        (self.saved_at < self.live.version).then(|| (self.live.version, self.file.clone()))
    }

    /// Puts in place the files of `version`, unless a new grading has come meanwhile.
    pub fn save(&mut self, version: u64, staging: Staging) -> Result<(), Error> {
        if version > self.saved_at && stamp(&self.folder) == self.results_stamp {
            staging.commit().map_err(Error::of)?;
            (self.saved_at, self.results_stamp) = (version, stamp(&self.folder));
        }
        Ok(())
    }
}

fn stamp(folder: &Path) -> Stamp {
    fs::metadata(folder.join(RESULTS_FILE)).ok().map(|found| (found.ino(), found.mtime(), found.mtime_nsec()))
}
