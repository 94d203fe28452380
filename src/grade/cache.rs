//! Findings kept on disk, so that an unchanged program is never run twice and an interrupted run resumes.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::digest::digest;
use super::examine::Examined;
use crate::model::Lang;
use crate::rubric::current::Rubric;
use crate::runtime::{Fault, cache_folder};
use crate::submission::{Candidate, Folder};

/// A rubric's or a build's findings are dropped when none has been added for this long.
const KEPT_FOR: Duration = Duration::from_secs(90 * 24 * 60 * 60);

/// It only ever saves time: an entry that cannot be written, or read whole, is graded again.
pub struct Cache {
    folder: PathBuf,
    /// The checks that a whole entry has an outcome for.
    checks: Vec<String>,
}

impl Cache {
    pub fn open(rubric: &Rubric, lang: Lang, sandbox: bool) -> Option<Self> {
        // Two builds of one version may judge differently, so the binary itself is part of the key.
        // Its path is there for package stores, which give every file the same date.
        let path = std::env::current_exe().ok()?;
        let binary = path.metadata().ok()?;
        let grader = format!("{} {path:?} {} {:?}", env!("CARGO_PKG_VERSION"), binary.len(), binary.modified().ok()?);
        let root = cache_folder()?.join("findings");
        let folder = root.join(&digest(&(grader, rubric.hash(), lang, sandbox))[..24]);
        for old in std::fs::read_dir(&root).into_iter().flatten().flatten().filter(|entry| entry.path() != folder) {
            let changed = old.metadata().and_then(|metadata| metadata.modified());
            if changed.is_ok_and(|changed| changed.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
                let _ = std::fs::remove_dir_all(old.path());
            }
        }
        std::fs::create_dir_all(&folder).ok()?;
        let checks = rubric.checks.iter().filter(|check| check.delivery.is_none());
        Some(Self { folder, checks: checks.map(|check| check.id.clone()).collect() })
    }

    pub fn get_or_insert(
        &self,
        program: &Candidate,
        folder: &Folder,
        runtime_version: &str,
        examine: impl FnOnce() -> Result<Examined, Fault>,
    ) -> Result<Examined, Fault> {
        let path = self.folder.join(digest(&(program, folder, runtime_version))).with_extension("json");
        let kept: Option<Examined> = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        if let Some(examined) = kept.filter(|it| self.checks.iter().all(|id| it.outcomes.contains_key(id))) {
            return Ok(examined);
        }
        let examined = examine()?;
        let store = || -> std::io::Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec(&examined)?)?;
            file.persist(&path)?;
            Ok(())
        };
        let _ = store();
        Ok(examined)
    }
}
