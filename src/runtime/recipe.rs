//! All that it takes to start a host with one program in it, the first time and after any restart.

use std::sync::Arc;
use std::time::Duration;

use super::event::Place;
use super::failure::{CompileError, Fault};
use super::host::{self, Allowance, Host, Launch, Silence};
use super::options::{Options, seconds};
use super::protocol::{self, Record, Spot};
use crate::model::{Limits, Source};
use crate::submission::{Candidate, Folder};

/// Starting and compiling get this much, however low the rubric's limits.
const LEAST_BUILD_CPU: Duration = Duration::from_secs(5);
const BUILD_STALL: Duration = Duration::from_secs(30);
const BUILD_BYTES: usize = 64 << 20;
/// Bounds a rubric's limit, so that no sum overflows.
const MOST_OUTPUT_KIB: u64 = 1 << 19;

/// A program to be built.
pub struct Order<'a> {
    pub candidate: &'a Candidate,
    pub folder: &'a Folder,
    pub options: &'a Options,
    pub traced: bool,
}

#[derive(Clone)]
pub struct Recipe {
    pub launch: Arc<Launch>,
    /// The commands that load the program.
    pub payload: String,
    /// What loads a copy that can be followed line by line, if `payload` does not.
    pub followed_payload: Option<String>,
    /// The units. The reference games have none.
    pub sources: Arc<[Source]>,
    pub folder: Folder,
    pub limits: Limits,
    /// Whether its host reports variables and loops.
    pub traced: bool,
}

#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub enum Loaded {
    Ready(Host),
    Broken(Vec<CompileError>),
}

impl Recipe {
    pub fn new(launch: Arc<Launch>, candidate: &Candidate, folder: &Folder, limits: Limits) -> Self {
        let sources = candidate.units.iter().map(|unit| unit.source.clone()).collect();
        let (payload, followed_payload, folder) = (String::new(), None, folder.clone());
        Self { launch, payload, followed_payload, sources, folder, limits, traced: false }
    }

    pub fn name(&self) -> &'static str {
        self.launch.name
    }

    pub fn output_limit(&self) -> usize {
        self.limits.output_kib.min(MOST_OUTPUT_KIB) as usize * 1024
    }

    pub fn turn_cpu(&self) -> Duration {
        seconds(self.limits.turn_cpu_seconds)
    }

    pub fn build_allowance(&self) -> Allowance {
        let cpu = seconds(self.limits.submission_cpu_seconds).max(LEAST_BUILD_CPU);
        Allowance { cpu, blocked: BUILD_STALL, bytes: BUILD_BYTES }
    }

    pub fn place(&self, spot: Spot) -> Option<Place> {
        Some(Place {
            file: self.sources.get(spot.unit?)?.path.clone(),
            line: Some(spot.line).filter(|&line| line > 0)?,
        })
    }

    pub fn start(&self, unbuffered: bool) -> Result<Host, Fault> {
        let working = (!self.sources.is_empty()).then_some(&*self.folder.working);
        Host::start(&self.launch, working, self.output_limit(), unbuffered)
    }

    /// Waits until a new host is ready for commands.
    pub fn greet(&self, host: &mut Host, name: &str) -> Result<(), Fault> {
        let mut output = Vec::new();
        match host.next(&mut output, self.build_allowance())? {
            Ok(Record::Ready) => Ok(()),
            _ => Err(host::failed_to_start(name, &output)),
        }
    }

    /// Gives the program to a new host.
    pub fn load(&self, mut host: Host) -> Result<Loaded, Fault> {
        if let Some(commands) = host.scratch().map(|scratch| protocol::folder(scratch, &self.folder)) {
            host.send(&commands);
        }
        host.send(&self.payload);
        self.greet(&mut host, self.name())?;
        let mut errors = Vec::new();
        loop {
            match host.next(&mut Vec::new(), self.build_allowance())? {
                Ok(Record::Ready) if errors.is_empty() => return Ok(Loaded::Ready(host)),
                Ok(Record::Ready) => return Ok(Loaded::Broken(errors)),
                Ok(Record::CompileError(spot, message)) => {
                    errors.push(CompileError { place: self.place(spot), message })
                }
                Err(Silence::Busy) => return Ok(Loaded::Broken(too_complex())),
                Err(Silence::Gone) => {
                    let crashed = host.cause_of_death()?.map(|_| Loaded::Broken(too_complex()));
                    return crashed.ok_or_else(|| Fault(format!("{} ended while loading the program", self.name())));
                }
                _ => return Err(Fault(format!("{} failed while loading the program", self.name()))),
            }
        }
    }
}

/// Stands for the compiler's own message when a source hangs or overflows it.
pub fn too_complex() -> Vec<CompileError> {
    vec![CompileError { place: None, message: "the source is too large or too deeply nested to compile".into() }]
}
