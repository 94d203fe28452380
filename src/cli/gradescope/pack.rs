//! The zip: two scripts, the rubric's files and, unless it is to be built there, the binary.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use crate::cli::check::desk::shell_word;
use crate::cli::exit::{Ending, Exit, Refusal, refuse};
use crate::cli::terminal;
use crate::model::{Lang, Language, Points, printable};
use crate::report;
use crate::rubric;
use crate::rubric::current::Rubric;

const SETUP: &str = include_str!("../../../assets/gradescope/setup.sh");
const RUN: &str = include_str!("../../../assets/gradescope/run_autograder");

#[derive(Debug, clap::Args)]
pub struct Args {
    /// `luces`, `camellos` or a YAML file
    rubric: String,
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// The corrige for x86-64 Linux to put in the zip [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Build corrige on Gradescope from this repository, instead of carrying a binary
    #[arg(long, value_name = "URL", conflicts_with = "binary")]
    git: Option<String>,
    /// The commit or tag of that repository
    #[arg(long, value_name = "REV", requires = "git")]
    rev: Option<String>,
    /// Refuse to grade if Gradescope's container cannot isolate programs
    #[arg(long)]
    require_sandbox: bool,
    /// The language of the messages [default: the rubric's]
    #[arg(long)]
    lang: Option<Lang>,
}

pub fn run(args: Args) -> Ending {
    let rubric = rubric::current::load(&args.rubric)?;
    let (name, rubric_files) = portable(&args.rubric, &rubric)?;
    let mut arguments = vec![shell_word(&name)];
    arguments.extend((!args.require_sandbox).then(|| "--sandbox-if-available".to_owned()));
    arguments.extend(args.lang.map(|lang| format!("--lang {}", lang.code())));
    let runtimes = rubric.runtimes.iter().map(|language| match language {
        Language::Python => "python3",
        Language::Java => "openjdk-17-jdk-headless",
    });
    let tools = args.git.iter().map(|_| "build-essential ca-certificates curl");
    let setup = SETUP
        .replace("@PACKAGES@", &runtimes.chain(["git"]).chain(tools).collect::<Vec<_>>().join(" "))
        .replace("@GIT_REVISION@", &shell_word(args.rev.as_deref().unwrap_or_default()))
        .replace("@GIT_URL@", &shell_word(args.git.as_deref().unwrap_or_default()));

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    // The fastest level, and no dates: the same input gives the same zip.
    let options = SimpleFileOptions::default().compression_level(Some(1)).last_modified_time(zip::DateTime::default());
    let mut add = |name: &str, mode: u32, contents: &[u8]| -> Result<(), Refusal> {
        zip.start_file(name, options.unix_permissions(mode))?;
        Ok(zip.write_all(contents)?)
    };
    add("setup.sh", 0o755, setup.as_bytes())?;
    add("run_autograder", 0o755, RUN.replace("@ARGUMENTS@", &arguments.join(" ")).as_bytes())?;
    rubric_files.iter().try_for_each(|(path, contents)| add(&path.to_string_lossy(), 0o644, contents))?;
    if args.git.is_none() {
        add("bin/corrige", 0o755, &binary(args.binary)?)?;
    }
    report::replace_file(&args.out, &zip.finish()?.into_inner())?;
    let points: Points = rubric.checks.iter().map(|check| check.points).sum();
    terminal::print(&printable(&format!(
        "Wrote {}. Upload it as the autograder of an assignment with {points} autograder points.\n",
        args.out.display()
    )));
    Ok(Exit::Done)
}

/// The rubric's name inside the zip, and its files, laid out under `rubric/` as they are here.
fn portable(name: &str, rubric: &Rubric) -> Result<(String, BTreeMap<PathBuf, Vec<u8>>), Refusal> {
    // Only the folder is resolved, since a file that is a link is looked for under the link's name.
    let located = |file: &PathBuf| -> io::Result<PathBuf> {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Ok(folder.canonicalize()?.join(file.file_name().unwrap_or_default()))
    };
    let paths = rubric.files.iter().map(located).collect::<io::Result<Vec<_>>>()?;
    let Some(first) = paths.first() else { return Ok((name.to_owned(), BTreeMap::new())) };
    let shared = first.ancestors().skip(1).find(|folder| paths.iter().all(|path| path.starts_with(folder)));
    let packed =
        |path: &Path| Path::new("rubric").join(path.strip_prefix(shared.unwrap_or(Path::new("/"))).unwrap_or(path));
    let files =
        paths.iter().map(|path| Ok((packed(path), std::fs::read(path)?))).collect::<io::Result<BTreeMap<_, _>>>()?;
    let from_zip = |path: &Path| files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into());
    if let Err(error) = rubric::current::load_with(packed(first), from_zip) {
        let cause = &error.problems()[0].message;
        return refuse(format!("the rubric would not load from the zip ({cause}); name its files by relative paths"));
    }
    Ok((packed(first).to_string_lossy().into_owned(), files))
}

fn binary(given: Option<PathBuf>) -> Result<Vec<u8>, Refusal> {
    const X86_64: [u8; 2] = [0x3e, 0];
    let path = given.map_or_else(std::env::current_exe, Ok)?;
    let bytes = std::fs::read(&path).map_err(|error| Refusal(format!("cannot read {}: {error}", path.display())))?;
    if !bytes.starts_with(b"\x7fELF") || bytes.get(18..20) != Some(&X86_64) {
        return refuse(format!(
            "{} is not for x86-64 Linux, which Gradescope runs; pass one with --binary FILE, or use --git URL",
            path.display()
        ));
    }
    Ok(bytes)
}
