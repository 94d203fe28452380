//! `corrige completions`: tab completion for a shell.

use super::exit::{Ending, Exit};
use super::terminal;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example, for bash:\n  source <(corrige completions bash)")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Ending {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "corrige", &mut script);
    terminal::print(&String::from_utf8_lossy(&script));
    Ok(Exit::Done)
}
