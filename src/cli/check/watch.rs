//! Checks again whenever a file is saved.
//!
//! It looks at times of change, because notifications do not cross from Windows into WSL or over shared folders.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

use super::desk::Desk;
use crate::cli::exit::{Ending, Exit, Refusal};
use crate::model::printable;
use crate::submission::git;

const PAUSE: Duration = Duration::from_millis(200);
const MOST_ENTRIES: usize = 5000;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

type Stamps = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// Ends when the output is closed. A mistake such as a missing file is shown, and may be gone at the next save.
pub fn run(desk: &mut Desk, check: impl Fn(&mut Desk) -> Result<String, Refusal>) -> Ending {
    let clears = std::io::stdout().is_terminal() && std::env::var_os("TERM").is_some_and(|term| term != "dumb");
    let roots = roots(desk.path());
    let (mut rubric_files, mut is_first) = (desk.rubric_files(), true);
    loop {
        let mut seen = stamps(&roots, &rubric_files);
        // The first screen keeps what was said on starting.
        if clears && !is_first {
            let _ = write!(std::io::stdout(), "{CLEAR_SCREEN}").and_then(|()| std::io::stdout().flush());
        }
        let text = match check(desk) {
            Err(refusal) if is_first => return Err(refusal),
            checked => checked.unwrap_or_else(|Refusal(reason)| printable(&reason) + "\n"),
        };
        is_first = false;
        if rubric_files != desk.rubric_files() {
            seen.retain(|(path, ..)| !rubric_files.contains(path));
            rubric_files = desk.rubric_files();
            seen.extend(stamps(&[], &rubric_files));
            seen.sort();
            seen.dedup();
        }
        let mut out = anstream::stdout();
        if !crate::cli::terminal::record(
            writeln!(out, "{text}\n{}", say!(desk.lang(), "check-watching")).and_then(|()| out.flush()),
        ) {
            return Ok(Exit::Done);
        }
        wait_for_change(seen, || stamps(&roots, &rubric_files));
    }
}

/// An editor may save in several steps, so the files must also have stopped changing.
fn wait_for_change(mut seen: Stamps, look: impl Fn() -> Stamps) {
    let mut changed = false;
    loop {
        std::thread::sleep(PAUSE);
        let now = look();
        match (now == seen, changed) {
            (true, true) => return,
            (true, false) => {}
            (false, _) => (seen, changed) = (now, true),
        }
    }
}

/// The student's own place comes first, so that a huge repository around it cannot crowd it out.
fn roots(path: &Path) -> Vec<PathBuf> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|_| path.is_file()).map(Path::to_owned);
    let repository = git::root(&path);
    let index = repository.as_ref().map(|root| root.join(".git/index"));
    [Some(path), index, folder, repository].into_iter().flatten().collect()
}

fn stamps(roots: &[PathBuf], rubric_files: &[PathBuf]) -> Stamps {
    let matters = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with(['.', '#']) || name.ends_with('~') || is_generated(&name))
    };
    let walk = |root| WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(matters).flatten();
    let found = roots.iter().flat_map(walk).take(MOST_ENTRIES).map(DirEntry::into_path);
    let stamp = |path: PathBuf| {
        let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some((path, metadata.len(), metadata.modified().ok()))
    };
    let mut stamps: Stamps = found.chain(rubric_files.iter().cloned()).filter_map(stamp).collect();
    stamps.sort();
    stamps.dedup();
    stamps
}

/// Running the program, or keeping this command's output in a file, must not set it off again.
fn is_generated(name: &str) -> bool {
    matches!(name, "__pycache__" | "venv" | "node_modules" | "nohup.out")
        || [".class", ".pyc", ".log", ".txt"].iter().any(|ending| name.ends_with(ending))
}
