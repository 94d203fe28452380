//! Whether this computer has a sandbox.

/// What this computer's sandbox is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub landlock_abi: u32,
}

impl std::fmt::Display for Level {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Landlock ABI {}, seccomp and resource limits", self.landlock_abi)
    }
}

/// Why this computer has no sandbox.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; {fix}")]
pub struct Unavailable {
    pub reason: &'static str,
    pub fix: &'static str,
}
