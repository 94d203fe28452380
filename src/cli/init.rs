//! `corrige init`: the workflow and `corrige.yaml` for an exam repository.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::check::CONFIGURATION;
use super::exit::{Ending, Exit, Refusal, refuse};
use super::terminal;
use crate::model::printable;
use crate::rubric::{self, Reveal};
use crate::submission::{self, git};

const WORKFLOW_FILE: &str = ".github/workflows/corrige.yml";
const WORKFLOW: &str = include_str!("../../assets/init/workflow.yml");
const SETTINGS: &str = include_str!("../../assets/init/corrige.yaml");
/// No GitHub account can have this name, so a workflow that was left unfinished runs nobody's code.
const ACTION_PLACEHOLDER: &str = "REPLACE__ME/corrige@REPLACE__ME";
const PLACEHOLDER_COMMENT: &str = " # Replace with the repository and tag of corrige.";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The exam's repository
    #[arg(default_value = ".")]
    path: PathBuf,
    /// `luces`, `camellos` or a YAML file in the repository
    #[arg(long)]
    rubric: Option<String>,
    /// When the exam ends, such as 2026-11-22T14:15:00+01:00
    #[arg(long, value_name = "TIME")]
    deadline: Option<String>,
    /// The GitHub repository that holds corrige, and its tag or commit [default: a placeholder]
    #[arg(long, value_name = "OWNER/REPO@REF", value_parser = action)]
    action: Option<String>,
}

pub fn run(args: Args) -> Ending {
    if !args.path.is_dir() {
        return refuse(format!("{} is not a folder; give the exam repository's folder", args.path.display()));
    }
    let root = git::root(&args.path).map_or_else(|| args.path.canonicalize(), Ok)?;
    let deadline = args.deadline.as_deref().map(str::trim);
    deadline.map(submission::parse_time).transpose()?;
    let settings_file = root.join(CONFIGURATION);
    let settings = match &args.rubric {
        _ if settings_file.symlink_metadata().is_ok() => String::new(),
        Some(name) => settings(&extends(name, &root)?, deadline),
        None => return refuse("name the assignment with --rubric luces, --rubric camellos or --rubric FILE.yaml"),
    };
    let workflow = match &args.action {
        Some(action) => WORKFLOW.replace(&format!("{ACTION_PLACEHOLDER}{PLACEHOLDER_COMMENT}"), action),
        None => WORKFLOW.to_owned(),
    };
    let wrote_settings = create(&root, CONFIGURATION, &settings)?;
    let wrote_workflow = create(&root, WORKFLOW_FILE, &workflow)?;

    let mut steps = Vec::new();
    match rubric::current::load(&settings_file.to_string_lossy()) {
        Err(error) => steps.push(format!("Mend {CONFIGURATION}: {}.", error.problems()[0].message)),
        Ok(rubric) => {
            if rubric.deadline.is_none() {
                steps.push(format!(
                    "Set `deadline` in {CONFIGURATION}. Without one, nobody is late and `reveal` never changes."
                ));
            } else if !wrote_settings && deadline.is_some_and(|given| Some(given) != rubric.deadline.as_deref()) {
                steps.push(format!("{CONFIGURATION} has another deadline; edit it there."));
            }
            if rubric.ci.reveal == Reveal::Everything {
                steps.push(format!(
                    "{CONFIGURATION} lets the log show everything. For an exam, add `ci: {{reveal: delivery}}`."
                ));
            }
        }
    }
    if wrote_workflow && args.action.is_none() {
        steps.push(format!("In {WORKFLOW_FILE}, replace {ACTION_PLACEHOLDER} with corrige's repository and tag."));
    }
    if wrote_settings || wrote_workflow {
        steps.push("Commit the files and push them to the default branch, before students fork it.".into());
    }
    if !steps.is_empty() {
        terminal::print(&printable(&format!("\nNext:\n- {}\n", steps.join("\n- "))));
    }
    Ok(Exit::Done)
}

fn action(text: &str) -> Result<String, String> {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    let parts = text.split_once('@').and_then(|(repository, tag)| Some((repository.split_once('/')?, tag)));
    match parts {
        Some(((owner, repository), tag)) if [owner, repository, tag].into_iter().all(is_name) => Ok(text.to_owned()),
        _ => Err("write the repository and its tag or commit as OWNER/REPO@REF".into()),
    }
}

/// The rubric as `corrige.yaml` must name it.
fn extends(name: &str, root: &Path) -> Result<String, Refusal> {
    let rubric = rubric::current::load(name)?;
    let inside = |file: &PathBuf| match file.canonicalize()?.strip_prefix(root) {
        Ok(path) => Ok(path.to_string_lossy().into_owned()),
        Err(_) => {
            refuse(format!("{} is outside the repository, where no workflow can read it; move it in", file.display()))
        }
    };
    let files = rubric.files.iter().map(inside).collect::<Result<Vec<_>, Refusal>>()?;
    Ok(files.first().map_or_else(|| name.to_owned(), |file| quoted(&format!("./{file}"))))
}

fn settings(extends: &str, deadline: Option<&str>) -> String {
    let deadline =
        deadline.map_or("# deadline: 2030-03-01T14:15:00+01:00".into(), |time| format!("deadline: {}", quoted(time)));
    SETTINGS.replace("@DEADLINE@", &deadline).replace("@EXTENDS@", extends)
}

/// A JSON string is a YAML string.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Tells whether the file is new.
fn create(root: &Path, name: &str, contents: &str) -> Result<bool, Refusal> {
    let path = root.join(name);
    let cannot = |error: std::io::Error| Refusal(format!("cannot write {}: {error}", path.display()));
    std::fs::create_dir_all(path.parent().unwrap_or(root)).map_err(cannot)?;
    let is_new = match std::fs::File::create_new(&path) {
        Ok(mut file) => {
            // Half a file would be kept by the next run.
            file.write_all(contents.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(&path))).map_err(cannot)?;
            true
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => false,
        Err(error) => return Err(cannot(error)),
    };
    let shown = printable(&path.display().to_string());
    terminal::print(&if is_new { format!("Wrote {shown}\n") } else { format!("Kept {shown}, which exists already\n") });
    Ok(is_new)
}
