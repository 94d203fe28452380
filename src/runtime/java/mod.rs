//! Compiles Java in one warm compiler and starts its host. Both are in `hosts/java`.

mod classfile;
mod insert;
mod jar;
mod jdk;
mod patch;
#[cfg(test)]
mod tests;
mod trace;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use jar::HostJar;
use jdk::Jdk;

use super::failure::{CompileError, Fault, SetupError};
use super::host::{Host, Launch, Silence};
use super::libraries::{Libraries, Listed};
use super::options::Options;
use super::program::{Build, Program};
use super::protocol::{self, Record};
use super::recipe::{Order, Recipe, too_complex};
use crate::submission::Candidate;

/// The address space that a JVM reserves beside its heap, mostly untouched.
const JVM_RESERVATIONS_MIB: u64 = 640;
const COMPILER_HEAP_MIB: u64 = 512;
/// A program's heap is half of its memory limit, within these.
const HEAP_MIB: (u64, u64) = (16, 1 << 14);

pub struct Java {
    pub jdk: Jdk,
    libraries: Libraries,
    launches: OnceLock<Result<Launches, Fault>>,
    compiler: Mutex<Option<Host>>,
}

struct Launches {
    player: Arc<Launch>,
    compiler: Launch,
}

/// Class files, each with the number of its unit.
type Classes = Vec<(usize, Vec<u8>)>;

impl Java {
    pub fn find(options: &Options, version: Option<&str>, listed: &Listed) -> Result<Self, SetupError> {
        Ok(Self {
            jdk: Jdk::find(options.java_home.as_deref(), version)?,
            libraries: listed.gather()?,
            launches: OnceLock::new(),
            compiler: Mutex::new(None),
        })
    }

    pub fn compiler_id(&self) -> Option<u32> {
        self.compiler.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(Host::id)
    }

    pub fn build(&self, Order { candidate, folder, options, traced }: Order) -> Result<Build, Fault> {
        let launches = self.launches.get_or_init(|| self.prepare(options)).as_ref().map_err(Clone::clone)?;
        let mut recipe = Recipe::new(launches.player.clone(), candidate, folder, options.limits);
        // It starts up while the compiler works.
        let player = recipe.start(false)?;
        let classes = match self.compile(&launches.compiler, candidate, &recipe)? {
            Ok(classes) => classes,
            Err(errors) => return Ok(Build::Broken(errors)),
        };
        let files: Vec<&[u8]> = classes.iter().map(|(_, bytes)| &bytes[..]).collect();
        let Some(program) = patch::program(&files) else { return Ok(Build::Broken(too_complex())) };
        let patched: Vec<&[u8]> = program.classes.iter().map(|(_, bytes)| &bytes[..]).collect();
        let seeds: String = program.literal_seeds.iter().map(|seed| format!(" {seed}")).collect();
        let (state, changing) = (u8::from(program.has_static_state), u8::from(program.has_changing_values));
        let start = format!("G {} {state} {changing}{seeds}\n", protocol::encode(&candidate.entry));
        let units = |files: &[&[u8]]| -> String {
            let named = classes.iter().zip(&program.classes).zip(files);
            named.map(|(((unit, _), (name, _)), bytes)| protocol::unit(name, bytes, *unit)).collect()
        };
        let with_tracing = trace::program(&patched).map(|traced| {
            let files: Vec<&[u8]> = traced.classes.iter().map(Vec::as_slice).collect();
            format!("{}N {}\n{start}", units(&files), protocol::encode(traced.names()))
        });
        match with_tracing {
            Some(payload) if traced => (recipe.payload, recipe.traced) = (payload, true),
            other => (recipe.payload, recipe.followed_payload) = (units(&patched) + &start, other),
        }
        Program::build(recipe, player)
    }

    fn prepare(&self, options: &Options) -> Result<Launches, Fault> {
        let jar = HostJar::obtain(&self.jdk)?;
        let mut readable = self.jdk.readable();
        readable.push(jar.folder.clone());
        readable.extend(self.libraries.readable.iter().cloned());
        let launch = |name, class, heap_mib: u64| Launch {
            name,
            executable: self.jdk.tool("java"),
            arguments: [jar.arguments(class, heap_mib), self.libraries.search_path.clone()].concat(),
            policy: options.policy(readable.clone(), heap_mib + JVM_RESERVATIONS_MIB),
            preamble: Vec::new(),
            _folders: jar.scratch.iter().chain(&self.libraries.folder).cloned().collect(),
        };
        let player = launch("the Java host", "Host", (options.limits.memory_mib / 2).clamp(HEAP_MIB.0, HEAP_MIB.1));
        let mut compiler = launch("the Java compiler", "Compiler", COMPILER_HEAP_MIB);
        compiler.arguments.insert(0, jar.archive_flag());
        // It serves a whole batch, and each source has its own allowance.
        compiler.policy.cpu_seconds = u64::MAX;
        Ok(Launches { player: Arc::new(player), compiler })
    }

    fn compile(
        &self,
        launch: &Launch,
        candidate: &Candidate,
        recipe: &Recipe,
    ) -> Result<Result<Classes, Vec<CompileError>>, Fault> {
        let mut slot = self.compiler.lock().unwrap_or_else(PoisonError::into_inner);
        // It goes back in its slot only after a clean answer, so any trouble gives the next source a new one.
        let mut compiler = match slot.take().filter(|compiler| !compiler.has_ended()) {
            Some(compiler) => compiler,
            None => {
                let mut compiler = Host::start(launch, None, 0, false)?;
                recipe.greet(&mut compiler, launch.name)?;
                compiler
            }
        };
        compiler.start_turn();
        for (number, unit) in candidate.units.iter().enumerate() {
            // An IDE's module declaration changes nothing in how a program plays.
            if !unit.name.ends_with("module-info.java") {
                compiler.send(&protocol::unit(&unit.name, &unit.source.text, number));
            }
        }
        compiler.send("G\n");
        let (mut classes, mut errors) = (Vec::new(), Vec::new());
        loop {
            match compiler.next(&mut Vec::new(), recipe.build_allowance())? {
                Ok(Record::Class(unit, bytes)) => classes.push((unit, bytes)),
                Ok(Record::CompileError(spot, message)) => {
                    errors.push(CompileError { place: recipe.place(spot), message });
                }
                Ok(Record::Ready) => break,
                Ok(Record::OutOfMemory) | Err(Silence::Busy | Silence::Flood) => return Ok(Err(too_complex())),
                Err(Silence::Gone) => {
                    compiler.cause_of_death()?;
                    return Err(Fault(format!("{} ended while compiling", launch.name)));
                }
                _ => return Err(Fault(format!("{} stopped answering", launch.name))),
            }
        }
        *slot = Some(compiler);
        Ok(if errors.is_empty() { Ok(classes) } else { Err(errors) })
    }
}

#[cfg(any(fuzzing, test))]
pub fn feed_class_file(bytes: &[u8]) {
    if let Some(patched) = patch::program(&[bytes]) {
        trace::program(&[&patched.classes[0].1]);
    }
}
