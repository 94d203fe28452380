//! Builds students' programs and runs them under a host that reports every read and draw.

mod cache;
mod event;
mod failure;
mod host;
mod java;
mod libraries;
mod options;
mod program;
mod progress;
mod protocol;
mod python;
mod recipe;
mod reference;
mod rehearsal;
pub(crate) mod trace;

use std::path::Path;
use std::sync::OnceLock;

pub(crate) use cache::cache_folder;
pub use event::{Draw, End, Event, Forecast, Place, Range, Read, Site};
use java::Java;
use libraries::Listed;
pub(crate) use program::SCRATCH_IS_FULL;
pub use program::{Build, Program};
pub(crate) use protocol::Told;
use python::Python;
pub use reference::{Reference, serve_reference};

pub use self::failure::{CompileError, Fault, SetupError};
pub use self::options::Options;
pub(crate) use self::options::is_version;
use crate::model::Language;
use crate::rubric::Versions;
use crate::rubric::current::Rubric;
use crate::sandbox::{self};
use crate::submission::{Candidate, Folder};

/// The interpreters and the warm compiler of one batch, shared between threads and started on first use.
pub struct Runtimes {
    options: Options,
    versions: Versions,
    python_libraries: Listed,
    java_libraries: Listed,
    python: OnceLock<Result<Python, SetupError>>,
    java: OnceLock<Result<Java, SetupError>>,
}

impl Runtimes {
    /// Fails if the sandbox is asked for and unavailable.
    pub fn new(options: Options) -> Result<Self, SetupError> {
        if options.sandbox {
            sandbox::availability().map_err(|why| {
                SetupError(format!("no sandbox: {why}, or pass --no-sandbox if you trust the programs"))
            })?;
        }
        let (versions, python_libraries, java_libraries, python, java) = Default::default();
        Ok(Self { options, versions, python_libraries, java_libraries, python, java })
    }

    /// With the rubric's packages, and in its versions where this computer has several and none was named.
    pub(crate) fn for_rubric(self, rubric: &Rubric) -> Self {
        let [python_libraries, java_libraries] = Language::ALL.map(|it| Listed::in_rubric(rubric, it));
        Self { versions: rubric.versions.clone(), python_libraries, java_libraries, ..self }
    }

    /// All that is installed on this computer and may change how a program in `language` plays.
    pub(crate) fn installed(&self, language: Language) -> Result<String, SetupError> {
        let packages = match language {
            Language::Python => self.python()?.packages.join(" "),
            Language::Java => String::new(),
        };
        Ok(format!("{} {packages}", self.version(language)?))
    }

    /// Finds the runtime of `language` and gives its version.
    pub fn version(&self, language: Language) -> Result<String, SetupError> {
        Ok(match language {
            Language::Python => self.python()?.version.clone(),
            Language::Java => self.java()?.jdk.version.clone(),
        })
    }

    /// Finds the runtime of `language` and gives its interpreter, or its JDK's folder.
    pub fn location(&self, language: Language) -> Result<&Path, SetupError> {
        Ok(match language {
            Language::Python => &self.python()?.launch.executable,
            Language::Java => &self.java()?.jdk.home,
        })
    }

    pub fn build(&self, candidate: &Candidate) -> Result<Build, Fault> {
        self.build_as(candidate, &Folder::default(), false)
    }

    /// With `traced`, the program can report its variables and its loops, unless it is too large for that.
    pub(crate) fn build_as(&self, candidate: &Candidate, folder: &Folder, traced: bool) -> Result<Build, Fault> {
        if candidate.units.is_empty() {
            return Err(Fault("a program with no files cannot be built".into()));
        }
        let order = recipe::Order { candidate, folder, options: &self.options, traced };
        match candidate.language {
            Language::Python => self.python()?.build(order),
            Language::Java => self.java()?.build(order),
        }
    }

    /// `grader` is the `corrige` binary, whose hidden `host` command runs the game.
    pub fn reference(&self, grader: &Path, game: Reference) -> Result<Program, Fault> {
        reference::build(grader, &game, &self.options)
    }

    /// The process of the warm compiler, if one is running.
    pub fn compiler_id(&self) -> Option<u32> {
        self.java.get()?.as_ref().ok()?.compiler_id()
    }

    fn python(&self) -> Result<&Python, SetupError> {
        let find = || Python::find(&self.options, self.versions.python.as_deref(), &self.python_libraries);
        self.python.get_or_init(find).as_ref().map_err(Clone::clone)
    }

    fn java(&self) -> Result<&Java, SetupError> {
        let find = || Java::find(&self.options, self.versions.java.as_deref(), &self.java_libraries);
        self.java.get_or_init(find).as_ref().map_err(Clone::clone)
    }
}

#[cfg(any(fuzzing, test))]
pub(crate) use java::feed_class_file;

/// The first byte says how the rest is cut into reads.
#[cfg(any(fuzzing, test))]
pub(crate) fn feed_protocol(bytes: &[u8]) {
    let Some((&size, rest)) = bytes.split_first() else { return };
    let mut parser = protocol::Parser::new("n");
    for read in rest.chunks(usize::from(size) + 1) {
        parser.inbox().extend(read);
        while parser.next(&mut Vec::new()).is_some() {}
    }
}
