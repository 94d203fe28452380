//! `corrige rubric`: write, inspect and test rubrics.

mod faults;
mod lint;
mod new;
mod test;

use super::exit::{Ending, Exit};
use super::terminal;
use crate::rubric;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Write a small working rubric to start from
    New(new::Args),
    /// Print a built-in rubric, or a file with what it extends and every default filled in
    Show {
        /// luces, camellos or a YAML file
        rubric: String,
    },
    /// Find the mistakes in rubrics, without running any program
    Lint {
        /// luces, camellos or YAML files
        #[arg(required = true)]
        rubrics: Vec<String>,
    },
    /// Prove a rubric on its reference solution, its samples and planted faults
    Test(test::Args),
    /// Print the versions that a rubric names, as `java=21`, for a script that installs them
    Needs {
        /// luces, camellos or a YAML file
        rubric: String,
        /// Read the file from this commit, as `corrige ci` does
        #[arg(long, value_name = "REV")]
        base: Option<String>,
    },
    /// Print the JSON schema that gives editors completion
    Schema,
}

pub fn run(args: Args) -> Ending {
    match args.action {
        Action::New(args) => return new::run(args),
        Action::Test(args) => return test::run(args),
        Action::Lint { rubrics } => return Ok(lint::run(&rubrics)),
        Action::Show { rubric: name } => match rubric::built_in(&name) {
            Some(rubric) => terminal::print(rubric.text),
            None => terminal::print(&serde_yaml::to_string(&rubric::current::load(&name)?)?),
        },
        Action::Needs { rubric: name, base } => {
            let rubric = match base {
                Some(base) => super::ci::Base::open(&base)?.rubric(&name)?,
                None => rubric::current::load(&name)?,
            };
            let packages = Some(rubric.packages.requirements().join(" ")).filter(|it| !it.is_empty());
            let lines = [("python", &rubric.versions.python), ("java", &rubric.versions.java), ("packages", &packages)];
            for (name, version) in lines.iter().filter_map(|(name, version)| Some((name, version.as_ref()?))) {
                terminal::print(&format!("{name}={version}\n"));
            }
        }
        Action::Schema => terminal::print(&rubric::schema()),
    }
    Ok(Exit::Done)
}
