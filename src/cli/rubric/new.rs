use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cli::check::desk::shell_word;
use crate::cli::exit::{Ending, Exit, Refusal, refuse};
use crate::cli::terminal;
use crate::model::fold;
use crate::rubric;
use crate::rubric::{BUILT_IN, LONGEST_ID};

macro_rules! starter {
    ($folder:literal, $python:literal, $java:literal) => {
        Starter {
            rubric: starter!($folder, "rubric.yaml").1,
            python: [starter!($folder, "solution.py"), starter!($folder, $python)],
            java: [starter!($folder, "Solution.java"), starter!($folder, $java)],
        }
    };
    ($folder:literal, $path:literal) => {
        ($path, include_str!(concat!("../../../rubrics/examples/", $folder, "/", $path)))
    };
}

/// A rubric, with the path and text of its solution and its sample in each language.
struct Starter {
    rubric: &'static str,
    python: [(&'static str, &'static str); 2],
    java: [(&'static str, &'static str); 2],
}

const SCRIPT: Starter = starter!("starter", "samples/subtracts.py", "samples/Subtracts.java");
const GAME: Starter = starter!("game-starter", "samples/calm.py", "samples/Calm.java");
const RUBRIC: &str = "rubric.yaml";
const SCHEMA: &str = "schema.json";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder for rubric.yaml and its files, or the rubric's own name, ending in .yaml
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The language of the solution and the sample
    #[arg(long, value_parser = ["python", "java"], default_value = "python")]
    runtime: String,
    /// Start from a built-in rubric instead
    #[arg(long, value_parser = BUILT_IN.each_ref().map(|rubric| rubric.name), conflicts_with = "runtime")]
    extends: Option<String>,
    /// Start from a random game of turns, instead of a fixed dialogue
    #[arg(long, conflicts_with = "extends")]
    game: bool,
}

pub fn run(args: Args) -> Ending {
    let names_a_file = args.path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml");
    let path = if names_a_file { args.path.clone() } else { args.path.join(RUBRIC) };
    let path = path.strip_prefix(".").unwrap_or(&path);
    let id = id_for(&args.path);
    let (text, programs) = match &args.extends {
        Some(base) => (extension_of(base, &id), &[][..]),
        None => {
            let starter = if args.game { &GAME } else { &SCRIPT };
            let programs = if args.runtime == "java" { &starter.java } else { &starter.python };
            let text = starter.rubric.replace("../../schema.json", SCHEMA).replace("id: starter", &format!("id: {id}"));
            let text = text.replace("[python]", &format!("[{}]", args.runtime));
            (
                starter.python.iter().zip(programs).fold(text, |text, (old, new)| text.replace(old.0, new.0)),
                &programs[..],
            )
        }
    };
    let schema = rubric::schema();
    let beside = programs.iter().copied().chain([(SCHEMA, &*schema)]);
    let beside = beside.map(|(name, text)| (path.with_file_name(name), text));
    // A second rubric in one folder shares the files that are still as they were written.
    let beside = beside.filter(|(path, text)| !fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()));
    let files: Vec<(PathBuf, &str)> = [(path.to_owned(), &*text)].into_iter().chain(beside).collect();
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return refuse(format!("{} already exists, so nothing was written; name a new folder", taken.display()));
    }
    for (path, text) in &files {
        create(path, text).map_err(|error| Refusal(format!("cannot write {}: {error}", path.display())))?;
        terminal::print(&format!("Wrote {}\n", path.display()));
    }
    terminal::print(&format!("Next: corrige rubric test {}\n", shell_word(&path.to_string_lossy())));
    Ok(Exit::Done)
}

fn create(path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::File::create_new(path)?.write_all(text.as_bytes())
}

fn id_for(path: &Path) -> String {
    let name = fold(&path.file_stem().unwrap_or_default().to_string_lossy());
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match &*words.join("-") {
        "" | "null" => "exercise".to_owned(),
        id => id.chars().take(LONGEST_ID).collect(),
    }
}

fn extension_of(base: &str, id: &str) -> String {
    format!(
        "# yaml-language-server: $schema={SCHEMA}
#
# Name only what changes. `corrige rubric show {base}` prints the rest.
format: 1
extends: {base}
id: {id}

checks:
  - id: style
    points: 15
  # - {{id: concepts, remove: true}}
"
    )
}
