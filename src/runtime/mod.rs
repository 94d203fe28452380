//! Builds students' programs and runs them under a host that reports every read and draw.

mod event;

use std::path::PathBuf;
use std::time::Duration;

use corrige_reference::{camellos, luces};
pub use event::{Draw, End, Event, Forecast, Place, Range, Read, Site};

use crate::model::{Language, Limits};
use crate::submission::Candidate;

#[derive(Clone, Debug)]
pub struct Options {
    pub python: Option<PathBuf>,
    pub java_home: Option<PathBuf>,
    pub sandbox: bool,
    pub limits: Limits,
}

/// Something that this computer lacks, in one line that names the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);

/// A failure of the grader's own machinery. It never costs a student a point.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

/// The interpreters and the warm compiler of one batch, shared between threads and started on first use.
pub struct Runtimes {}

pub enum Build {
    Ready(Program),
    /// The compiler's errors, in order.
    Broken(Vec<CompileError>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    pub place: Option<Place>,
    pub message: String,
}

/// One of the games of the reference crate, to be played like a student's program.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum Reference {
    Luces(luces::Rules),
    Camellos(camellos::Rules),
}

impl Runtimes {
    /// Fails if the sandbox is asked for and unavailable.
    pub fn new(_options: Options) -> Result<Self, SetupError> {
        Ok(Self {})
    }

    /// Finds the runtime of `language` and gives its version.
    pub fn version(&self, _language: Language) -> Result<String, SetupError> {
        Err(SetupError("no runtime yet".into()))
    }

    pub fn build(&self, _candidate: &Candidate) -> Result<Build, Fault> {
        Err(Fault("no runtime yet".into()))
    }

    /// `grader` is the `corrige` binary, whose hidden `host` command runs the game.
    pub fn reference(&self, _grader: &std::path::Path, _game: Reference) -> Result<Program, Fault> {
        Err(Fault("no runtime yet".into()))
    }
}

/// A built program with its host: one process that serves all its plays and is restarted when it must be.
pub struct Program {}

impl Program {
    /// Starts a play, abandoning the one under way.
    pub fn begin(&mut self, _forecast: &Forecast) -> Result<(), Fault> {
        Ok(())
    }

    /// Appends to `output` what the program prints up to its next event.
    pub fn advance(&mut self, _output: &mut String) -> Result<Event, Fault> {
        Err(Fault("no runtime yet".into()))
    }

    /// Answers a [`Draw`] that the forecast did not, with a share of its range from 0 to just under 1.
    pub fn answer_draw(&mut self, _share: f64) -> Result<(), Fault> {
        Ok(())
    }

    /// Answers a [`Read`] that the forecast did not.
    pub fn answer_read(&mut self, _line: &str) -> Result<(), Fault> {
        Ok(())
    }

    /// Ends the host, so that the next play starts in a fresh process.
    pub fn refresh(&mut self) {}

    /// The CPU time of all the plays so far.
    pub fn cpu_used(&self) -> Duration {
        Duration::ZERO
    }
}
