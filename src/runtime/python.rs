//! Finds Python and starts its host, which is in `hosts/python`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use super::cache::host_path;
use super::failure::{Fault, SetupError};
use super::host::Launch;
use super::libraries::Listed;
use super::options::{Options, is_version};
use super::program::{Build, Program};
use super::protocol;
use super::recipe::{Order, Recipe};

macro_rules! modules {
    ($($name:literal),*) => { &[$([$name, include_str!(concat!("../../hosts/python/", $name, ".py"))]),*] };
}

/// Each comes after those that it imports.
const MODULES: &[[&str; 2]] = modules![
    "corrige_stack",
    "corrige_variables",
    "corrige_loops",
    "corrige_channel",
    "corrige_console",
    "corrige_dice",
    "corrige_seeds",
    "corrige_world",
    "corrige_libraries",
    "corrige_scratch",
    "corrige_modules",
    "corrige_values",
    "corrige_loading",
    "corrige_calls",
    "corrige_host"
];
const LOCATE: &str = include_str!("../../hosts/python/locate.py");
const BOOT: &str = include_str!("../../hosts/python/boot.py");
const FIX: &str = "install Python 3.8 or later, or name it with --python";

pub struct Python {
    pub version: String,
    /// Those of the rubric, each with its version.
    pub packages: Vec<String>,
    pub launch: Arc<Launch>,
}

impl Python {
    pub fn find(options: &Options, version: Option<&str>, listed: &Listed) -> Result<Self, SetupError> {
        let Interpreter { command, version, executable, host, mut readable } = Interpreter::find(options, version)?;
        let libraries = listed.gather_for(&command)?;
        readable.extend(libraries.readable);
        // Not -I, which would ignore the fixed seed of string hashes.
        let arguments = ["-S", "-s", "-B", "-c", BOOT].map(String::from).into_iter().chain(libraries.search_path);
        let launch = Launch {
            name: "the Python host",
            executable,
            arguments: arguments.collect(),
            policy: options.policy(readable, options.limits.memory_mib),
            preamble: [format!("{}\n", host.len()).into_bytes(), host].concat(),
            _folders: Vec::from_iter(libraries.folder),
        };
        Ok(Self { version, packages: libraries.versions, launch: Arc::new(launch) })
    }

    pub fn build(&self, Order { candidate, folder, options, traced }: Order) -> Result<Build, Fault> {
        let mut recipe = Recipe::new(self.launch.clone(), candidate, folder, options.limits);
        let units = candidate.units.iter().enumerate();
        recipe.payload = units.map(|(number, unit)| protocol::unit(&unit.name, &unit.source.text, number)).collect();
        recipe.payload.push_str(if traced { "G 1\n" } else { "G\n" });
        recipe.followed_payload = (!traced).then(|| recipe.payload.clone());
        recipe.traced = traced;
        let host = recipe.start(false)?;
        Program::build(recipe, host)
    }
}

struct Interpreter {
    /// As it was named. In a virtual environment, only this has the environment's packages.
    command: PathBuf,
    version: String,
    executable: PathBuf,
    /// The host's modules, compiled for it.
    host: Vec<u8>,
    readable: Vec<PathBuf>,
}

impl Interpreter {
    fn find(options: &Options, version: Option<&str>) -> Result<Self, SetupError> {
        if let Some(command) = &options.python {
            return Self::inspect(command);
        }
        let named = |name: &str| Self::inspect(Path::new(name));
        let usual = named("python3").or_else(|first| named("python").map_err(|_| first));
        let is_wanted = |version: &&str| usual.as_ref().is_ok_and(|usual| is_version(&usual.version, version));
        let other = version.filter(|it| !is_wanted(it)).and_then(|version| named(&format!("python{version}")).ok());
        other.map_or(usual, Ok)
    }

    /// Asks `command`, which may be a slow wrapper script, for the real interpreter.
    fn inspect(command: &Path) -> Result<Self, SetupError> {
        let name = command.display();
        let answer = Command::new(command)
            .args(["-I", "-S", "-X", "utf8", "-c", LOCATE])
            .arg(cache_stem().unwrap_or_default())
            .args(MODULES.as_flattened())
            .stdin(Stdio::null())
            .output()
            .map_err(|error| SetupError(format!("cannot run {name}: {error}; {FIX}")))?;
        let text = String::from_utf8_lossy(&answer.stdout);
        let mut lines = text.lines();
        let (true, Some(version), Some(executable), Some(host)) =
            (answer.status.success(), lines.next(), lines.next(), lines.next().and_then(protocol::decode))
        else {
            return Err(SetupError(format!("{name} is not a working Python 3.8 or later; {FIX}")));
        };
        let readable = lines.chain([executable]).map(PathBuf::from).collect();
        let (command, version) = (command.to_owned(), format!("Python {version}"));
        Ok(Self { command, version, executable: executable.into(), host, readable })
    }
}

/// Where `locate.py` keeps this release's host. Compiling it would be a tenth of a student's check.
fn cache_stem() -> Option<PathBuf> {
    host_path("python", [LOCATE, &MODULES.as_flattened().concat()].concat())
}
