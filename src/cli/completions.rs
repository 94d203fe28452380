//! `corrige completions`: tab completion for a shell.

use clap::CommandFactory;

use super::exit::{Ending, Exit};
use super::{Command, terminal};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example, for bash:\n  source <(corrige completions bash)")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Ending {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "corrige", &mut script);
    terminal::print(&String::from_utf8_lossy(&script));
    Ok(Exit::Done)
}
