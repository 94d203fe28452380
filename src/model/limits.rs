use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a submission may use. Past a limit it gets a message and the batch goes on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Limits {
    /// The size of one source file.
    pub source_kib: u64,
    /// The files in one submission.
    pub files: usize,
    /// The size of an archive once unpacked.
    pub archive_mib: u64,
    /// Archives inside archives.
    pub archive_depth: usize,
    /// CPU time between two reads.
    pub turn_cpu_seconds: f64,
    /// CPU time for all the plays of one submission.
    pub submission_cpu_seconds: f64,
    /// Output between two reads.
    pub output_kib: u64,
    /// The memory of a student's program.
    pub memory_mib: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            source_kib: 1024,
            files: 2000,
            archive_mib: 1024,
            archive_depth: 3,
            turn_cpu_seconds: 2.0,
            submission_cpu_seconds: 20.0,
            output_kib: 1024,
            memory_mib: 512,
        }
    }
}
