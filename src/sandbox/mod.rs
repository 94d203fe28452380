//! Confines student code. `docs/security.md` says what that stops and what it does not.

#![allow(unsafe_code)]

mod level;
#[cfg(target_os = "linux")]
mod linux;
mod scratch;
#[cfg(target_os = "linux")]
mod syscalls;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

#[cfg(target_os = "linux")]
use linux as platform;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
pub(crate) use scratch::Scratch;

pub use self::level::{Level, Unavailable};

const OPEN_FILES: u64 = 64;

/// Whether programs can be confined here, and if not, why.
pub fn availability() -> Result<Level, Unavailable> {
    platform::availability()
}

/// What one process may use.
#[derive(Clone, Debug)]
pub struct Policy {
    /// Without it, only the limits on memory and CPU time apply.
    pub isolated: bool,
    /// Files and folders that it may read, besides the system's libraries.
    pub readable: Vec<PathBuf>,
    pub address_space_mib: u64,
    /// For its whole life: a backstop, should the grader stop watching.
    pub cpu_seconds: u64,
}

/// A policy made ready, so that the child has nothing to allocate between fork and exec.
pub struct Confinement {
    limits: Vec<(Resource, u64)>,
    isolation: Option<platform::Isolation>,
}

impl Policy {
    pub fn prepare(&self) -> io::Result<Confinement> {
        self.prepare_with(None)
    }

    /// With a folder in which it may also create, change and delete files.
    pub(crate) fn prepare_with(&self, scratch: Option<&Path>) -> io::Result<Confinement> {
        let mut limits = vec![(Resource::RLIMIT_CORE, 0), (Resource::RLIMIT_CPU, self.cpu_seconds)];
        // macOS refuses a limit below the address space that every process starts with.
        if cfg!(target_os = "linux") {
            limits.push((Resource::RLIMIT_AS, self.address_space_mib.saturating_mul(1 << 20)));
        }
        if self.isolated {
            limits.push((Resource::RLIMIT_NOFILE, OPEN_FILES));
        }
        if self.isolated || scratch.is_some() {
            limits.push((Resource::RLIMIT_FSIZE, scratch.map_or(0, |_| scratch::MOST_FILE_BYTES)));
        }
        for (resource, limit) in &mut limits {
            *limit = getrlimit(*resource)?.1.min(*limit);
        }
        let isolation = self.isolated.then(|| platform::Isolation::new(&self.readable, scratch)).transpose()?;
        Ok(Confinement { limits, isolation })
    }
}

impl Confinement {
    pub fn apply_to(self, command: &mut Command) {
        let confine = move || {
            for &(resource, limit) in &self.limits {
                setrlimit(resource, limit, limit)?;
            }
            self.isolation.as_ref().map_or(Ok(()), platform::Isolation::enter)
        };
        // SAFETY: the hook only makes system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(confine) };
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use super::{Level, Path, PathBuf, Unavailable, io};

    pub fn availability() -> Result<Level, Unavailable> {
        Err(Unavailable { reason: "the sandbox needs Linux", fix: "grade in a Linux container or virtual machine" })
    }

    pub enum Isolation {}

    impl Isolation {
        pub fn new(_readable: &[PathBuf], _scratch: Option<&Path>) -> io::Result<Self> {
            Err(io::ErrorKind::Unsupported.into())
        }

        pub fn enter(&self) -> io::Result<()> {
            match *self {}
        }
    }
}
