//! Which runtimes to use, and within what limits.

use std::path::PathBuf;
use std::time::Duration;

use crate::model::Limits;
use crate::sandbox::Policy;

/// The kernel's own limit is a backstop, so it lies well past the one that the grader watches.
const SPARE_CPU_SECONDS: u64 = 60;
/// Bounds a rubric's limits, so that no sum of them overflows.
const MOST_SECONDS: f64 = 1e6;

#[derive(Clone, Debug)]
pub struct Options {
    pub python: Option<PathBuf>,
    pub java_home: Option<PathBuf>,
    pub sandbox: bool,
    pub limits: Limits,
}

impl Options {
    pub(super) fn policy(&self, readable: Vec<PathBuf>, address_space_mib: u64) -> Policy {
        let longest_life = seconds(self.limits.submission_cpu_seconds + self.limits.turn_cpu_seconds);
        Policy {
            isolated: self.sandbox,
            readable,
            address_space_mib,
            cpu_seconds: 2 * longest_life.as_secs() + SPARE_CPU_SECONDS,
        }
    }
}

/// Whether a runtime such as `Python 3.12.1` is the version that a rubric names, such as `3.12`.
pub(crate) fn is_version(runtime: &str, wanted: &str) -> bool {
    let rest = runtime.split_once(' ').and_then(|(_, version)| version.strip_prefix(wanted));
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

pub fn seconds(limit: f64) -> Duration {
    Duration::try_from_secs_f64(limit.clamp(0.0, MOST_SECONDS)).unwrap_or_default()
}
