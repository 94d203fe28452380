//! One running host or compiler: starting it, and waiting for its next record within limits.

use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use tempfile::TempDir;

use super::failure::Fault;
use super::protocol::{self, Parser, Record};
use crate::model::printable;
use crate::pty::{Child, Heard};
use crate::sandbox::{Policy, Scratch};

/// How often a host is looked at.
const TICK: Duration = Duration::from_millis(50);
/// No kernel limit counts the threads of one process, and a swarm could use up the computer's process ids.
const MAX_THREADS: u64 = 128;
/// A host that has closed its terminal gets this many looks while it waits, or a second of CPU, to end.
const DYING_LOOKS: u32 = 100;
const DYING_PAUSE: Duration = Duration::from_millis(2);
/// Of what a host printed as it failed to start.
const QUOTED_BYTES: usize = 400;

/// How to start a host.
pub struct Launch {
    /// What to call it in a fault.
    pub name: &'static str,
    pub executable: PathBuf,
    pub arguments: Vec<String>,
    pub policy: Policy,
    /// What it reads before the protocol starts.
    pub preamble: Vec<u8>,
    /// Temporary folders that it needs, each removed when the last launch that shares it is dropped.
    pub _folders: Vec<Arc<TempDir>>,
}

/// What a host may use before its next record.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Counted from the last call to [`Host::start_turn`], like `blocked`.
    pub cpu: Duration,
    /// Time spent waiting for something other than a processor, so that load does not count.
    pub blocked: Duration,
    pub bytes: usize,
}

/// Why no record came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    Busy,
    Blocked,
    Flood,
    Swarm,
    /// Its scratch folder holds more than is allowed.
    Hoard,
    Gone,
}

pub struct Host {
    name: &'static str,
    child: Child,
    /// After `child`, so that it is removed once nothing can write to it.
    scratch: Option<Scratch>,
    parser: Parser,
    turn_started_at: Option<Duration>,
    looked_at: Instant,
    blocked: Duration,
    cpu: Duration,
    /// What it had used when it last changed hands.
    cpu_of_others: Duration,
}

impl Host {
    /// With `working`, it gets a scratch folder, and starts at that path inside it.
    pub fn start(launch: &Launch, working: Option<&str>, output_limit: usize, unbuffered: bool) -> Result<Self, Fault> {
        let mut command = Command::new(&launch.executable);
        command.args(&launch.arguments).current_dir("/").env_clear().envs(ENVIRONMENT.iter().copied());
        let scratch = working.map(|working| start_in_scratch(&mut command, working)).transpose().map_err(|error| {
            Fault(format!("cannot make a scratch folder: {error}; name a writable folder with TMPDIR"))
        })?;
        let mut child = launch
            .policy
            .prepare_with(scratch.as_ref().map(Scratch::path))
            .and_then(|confinement| Child::spawn(command, |command| confinement.apply_to(command)))
            .map_err(|error| {
                Fault(format!("cannot start {} ({}): {error}", launch.name, launch.executable.display()))
            })?;
        let nonce = format!("{:012x}", RandomState::new().hash_one(child.id()) >> 16);
        child.send(&launch.preamble);
        child.send(protocol::settings(&nonce, output_limit, unbuffered).as_bytes());
        let (parser, zero) = (Parser::new(&nonce), Duration::ZERO);
        Ok(Self {
            name: launch.name,
            child,
            scratch,
            parser,
            turn_started_at: None,
            looked_at: Instant::now(),
            blocked: zero,
            cpu: zero,
            cpu_of_others: zero,
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn scratch(&self) -> Option<&Path> {
        self.scratch.as_ref().map(Scratch::path)
    }

    pub fn read_file(&self, path: &Path) -> Option<Vec<u8>> {
        self.scratch.as_ref()?.read(path).ok()
    }

    pub fn has_overfull_scratch(&self) -> bool {
        self.scratch.as_ref().is_some_and(Scratch::is_overfull)
    }

    pub fn has_ended(&self) -> bool {
        self.child.has_ended()
    }

    pub fn send(&mut self, commands: &str) {
        self.child.send(commands.as_bytes());
    }

    pub fn start_turn(&mut self) {
        self.turn_started_at = None;
        self.blocked = Duration::ZERO;
    }

    pub fn cpu_used(&self) -> Duration {
        self.child.cpu_time().map_or(self.cpu, |cpu| cpu.saturating_sub(self.cpu_of_others))
    }

    /// Counts its CPU time from zero again.
    pub fn change_hands(&mut self) {
        self.cpu_of_others += self.cpu_used();
        self.cpu = Duration::ZERO;
    }

    /// Appends to `output` what comes before the next record.
    pub fn next(&mut self, output: &mut Vec<u8>, allowance: Allowance) -> Result<Result<Record, Silence>, Fault> {
        let mut was_blocked = false;
        loop {
            if let Some(record) = self.parser.next(output) {
                return Ok(Ok(record));
            }
            if output.len() + self.parser.held() > allowance.bytes {
                return Ok(Err(Silence::Flood));
            }
            self.cpu = self.cpu_used();
            if self.cpu.saturating_sub(*self.turn_started_at.get_or_insert(self.cpu)) > allowance.cpu {
                return Ok(Err(Silence::Busy));
            }
            match self.child.listen(self.parser.inbox(), TICK) {
                Ok(Heard::Nothing | Heard::Something) => {}
                Ok(Heard::Closed) => return Ok(Err(Silence::Gone)),
                Err(error) => return Err(Fault(format!("cannot read from {}: {error}", self.name))),
            }
            if self.looked_at.elapsed() >= TICK {
                self.looked_at = Instant::now();
                if self.child.threads() > MAX_THREADS {
                    return Ok(Err(Silence::Swarm));
                }
                if self.has_overfull_scratch() || self.scratch.as_ref().is_some_and(|it| it.hides_files_in(self.id())) {
                    return Ok(Err(Silence::Hoard));
                }
                // Only a wait that goes on is counted: a host that has just sent its record is blocked too.
                if std::mem::replace(&mut was_blocked, self.child.is_blocked()) && was_blocked {
                    self.blocked += TICK;
                }
            }
            if self.blocked > allowance.blocked {
                return Ok(Err(Silence::Blocked));
            }
        }
    }

    /// Asks for the output that it still holds, which ends in [`Record::LastWords`].
    /// A busy host first watches the program a little, to find its loop.
    pub fn ask_to_end(&mut self, silence: Silence) {
        self.child.signal(if silence == Silence::Busy { Signal::SIGINT } else { Signal::SIGTERM });
        self.start_turn();
    }

    /// Reaps a host that is [`Silence::Gone`], and gives the signal if it crashed. A kill from outside is a fault.
    pub fn cause_of_death(self) -> Result<Option<Signal>, Fault> {
        use Signal::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP, SIGXFSZ};
        // The terminal closes just before a process ends, or else the program closed it and lives on.
        let mut blocked = 0;
        while !self.child.has_ended() {
            blocked += u32::from(self.child.is_blocked());
            if blocked > DYING_LOOKS || self.cpu_used() > self.cpu + Duration::from_secs(1) {
                return Ok(None);
            }
            std::thread::sleep(DYING_PAUSE);
        }
        let status = self.child.kill().map_err(|error| Fault(format!("cannot wait for {}: {error}", self.name)))?;
        // The JVM handles a request to end, and then exits with 128 and the signal's number.
        let signal = status.signal().or(status.code().map(|code| code - 128).filter(|code| [1, 2, 15].contains(code)));
        match signal.map(Signal::try_from) {
            None => Ok(None),
            Some(Ok(own @ (SIGABRT | SIGBUS | SIGFPE | SIGILL | SIGSEGV | SIGSYS | SIGTRAP | SIGXFSZ))) => {
                Ok(Some(own))
            }
            Some(_) => Err(killed(self.name)),
        }
    }
}

fn start_in_scratch(command: &mut Command, working: &str) -> std::io::Result<Scratch> {
    let scratch = Scratch::new()?;
    let working = scratch.path().join(working);
    std::fs::create_dir_all(&working)?;
    command.current_dir(working).env("HOME", scratch.path());
    Ok(scratch)
}

pub fn killed(name: &str) -> Fault {
    Fault(format!("{name} was killed from outside"))
}

/// For a host that failed before any student's code ran, with what it printed.
pub fn failed_to_start(name: &str, output: &[u8]) -> Fault {
    let said = printable(&String::from_utf8_lossy(&output[output.len().saturating_sub(QUOTED_BYTES)..]));
    Fault(format!("{name} did not start: {}", said.split_whitespace().collect::<Vec<_>>().join(" ")))
}

/// All that a program finds in its environment, besides `HOME`.
const ENVIRONMENT: &[(&str, &str)] = &[
    ("LC_ALL", "C.UTF-8"),
    ("TERM", "xterm"),
    ("TZ", "UTC0"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    // A library of numbers would start a thread, with its buffers, for each processor.
    ("OPENBLAS_NUM_THREADS", "1"),
    // Each further arena reserves 64 MiB of the address space.
    ("MALLOC_ARENA_MAX", "1"),
];
