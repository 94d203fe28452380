//! The host's own classes, compiled once for each JDK and kept in the user's cache folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::jdk::Jdk;
use crate::runtime::Fault;
use crate::runtime::cache::host_path;

macro_rules! sources {
    ($($name:literal),*) => {
        &[$((concat!($name, ".java"), include_str!(concat!("../../../hosts/java/corrige/host/", $name, ".java")))),*]
    };
}

const SOURCES: &[(&str, &str)] = sources![
    "Arguments",
    "CallStack",
    "Calls",
    "Dates",
    "Command",
    "Compiler",
    "Descriptors",
    "Dialogs",
    "Dice",
    "Hooks",
    "Host",
    "Play",
    "Results",
    "Scratch",
    "Start",
    "Streams",
    "Submission",
    "Terminal",
    "Trace",
    "Wire"
];
const JAR: &str = "host.jar";
/// The classes of `javac` as the JVM keeps them in memory. With it the compiler starts a third sooner.
const COMPILER_ARCHIVE: &str = "compiler.jsa";
const PACKAGE: &str = "corrige/host";

/// For a short life in little memory, with the same behaviour on every computer.
const JVM_FLAGS: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:ActiveProcessorCount=2",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:CompressedClassSpaceSize=64m",
    "-XX:MaxMetaspaceSize=128m",
    "-XX:ReservedCodeCacheSize=48m",
    "-Xms16m",
    "-Xlog:disable",
    "-Dsun.reflect.inflationThreshold=2147483647",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Djava.awt.headless=true",
    "-Djava.io.tmpdir=.",
];

pub struct HostJar {
    pub folder: PathBuf,
    /// Holds the folder when there is no cache to write to.
    pub scratch: Option<Arc<TempDir>>,
}

impl HostJar {
    pub fn obtain(jdk: &Jdk) -> Result<Self, Fault> {
        if let Some(folder) = cache_place(jdk).and_then(|folder| cached(folder, jdk).ok()) {
            return Ok(Self { folder, scratch: None });
        }
        let scratch = tempfile::Builder::new().prefix("corrige-").tempdir();
        let scratch = scratch.and_then(|scratch| compile(jdk, scratch.path(), &[]).map(|()| scratch));
        let scratch = scratch.map_err(|error| Fault(format!("cannot compile the Java host: {error}")))?;
        Ok(Self { folder: scratch.path().to_owned(), scratch: Some(Arc::new(scratch)) })
    }

    /// The arguments of `java` that run one of the host's classes.
    pub fn arguments(&self, class: &str, heap_mib: u64) -> Vec<String> {
        let jar = self.folder.join(JAR).display().to_string();
        let own = [format!("-Xmx{heap_mib}m"), "-cp".into(), jar, format!("corrige.host.{class}")];
        JVM_FLAGS.iter().map(|&flag| flag.into()).chain(own).collect()
    }

    /// The JVM goes on without an archive that is missing or was made by another build.
    pub fn archive_flag(&self) -> String {
        format!("-XX:SharedArchiveFile={}", self.folder.join(COMPILER_ARCHIVE).display())
    }
}

fn cache_place(jdk: &Jdk) -> Option<PathBuf> {
    let sources: String = SOURCES.iter().map(|&(_, text)| text).collect();
    host_path("java", [jdk.home.as_os_str().as_encoded_bytes(), jdk.version.as_bytes(), sources.as_bytes()].concat())
}

fn cached(folder: PathBuf, jdk: &Jdk) -> io::Result<PathBuf> {
    let is_whole = || File::open(folder.join(JAR)).is_ok_and(|jar| zip::ZipArchive::new(jar).is_ok());
    if !is_whole() {
        fs::create_dir_all(&folder)?;
        // Each file is renamed into place whole, so graders that race here do no harm.
        let workshop = tempfile::tempdir_in(&folder)?;
        // Some JDKs cannot make an archive, and refuse to start if asked to.
        let archiving = format!("-J-XX:ArchiveClassesAtExit={COMPILER_ARCHIVE}");
        let is_archived = compile(jdk, workshop.path(), &[&archiving]).is_ok();
        if !is_archived {
            compile(jdk, workshop.path(), &[])?;
        }
        if !is_whole() {
            if is_archived {
                let _ = fs::rename(workshop.path().join(COMPILER_ARCHIVE), folder.join(COMPILER_ARCHIVE));
            }
            fs::rename(workshop.path().join(JAR), folder.join(JAR))?;
        }
    }
    Ok(folder)
}

fn compile(jdk: &Jdk, folder: &Path, flags: &[&str]) -> io::Result<()> {
    for (name, text) in SOURCES {
        fs::write(folder.join(name), text)?;
    }
    let javac = Command::new(jdk.tool("javac"))
        .args(["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"])
        .args(flags)
        .args(["-proc:none", "-XDstringConcat=inline", "-d", "."])
        .args(SOURCES.iter().map(|(name, _)| name))
        .current_dir(folder)
        .env_clear()
        .stdin(Stdio::null())
        .output()?;
    if !javac.status.success() {
        let complaint = String::from_utf8_lossy(&javac.stderr);
        return Err(io::Error::other(format!("javac: {} ({})", complaint.lines().next().unwrap_or(""), javac.status)));
    }
    let mut jar = zip::ZipWriter::new(File::create(folder.join(JAR))?);
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for class in fs::read_dir(folder.join(PACKAGE))? {
        let class = class?;
        jar.start_file(format!("{PACKAGE}/{}", class.file_name().display()), stored)?;
        jar.write_all(&fs::read(class.path())?)?;
    }
    jar.finish()?;
    Ok(())
}
