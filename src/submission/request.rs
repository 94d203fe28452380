//! What an instructor asks to be collected.

use std::path::PathBuf;

use jiff::Timestamp;

use crate::model::{Lang, Limits};

/// What to collect.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Folders, files, archives or git URLs.
    pub paths: Vec<PathBuf>,
    pub pull_requests: bool,
    /// The repository that the forks came from: a path or a URL.
    pub upstream: Option<PathBuf>,
    /// The JSON that `gh pr list --json` prints.
    pub server_times: Option<PathBuf>,
    /// Take each student's last commit up to this time, where there is one.
    pub as_of: Option<Timestamp>,
    /// The folder under which students hand in, from the rubric's delivery rule.
    pub delivery_folder: Option<String>,
    /// The folder that results are written to, which is never a submission.
    pub output: Option<PathBuf>,
    pub limits: Limits,
    pub lang: Lang,
}

impl Request {
    /// Folders are recognised by the usual name even when the rubric has no rule about it.
    pub(super) fn under(&self) -> &str {
        self.delivery_folder.as_deref().map_or("entregas", |folder| folder.trim_start_matches("./").trim_matches('/'))
    }

    pub(super) fn source_bytes(&self) -> u64 {
        self.limits.source_kib.saturating_mul(1024)
    }

    pub(super) fn archive_bytes(&self) -> u64 {
        self.limits.archive_mib.saturating_mul(1 << 20)
    }
}
