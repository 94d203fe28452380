//! `corrige play` and `corrige solve`, through the binary.

mod play;
mod solve;

use std::process::Command;

fn corrige(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_corrige"));
    command.args(args);
    command
}

fn run(args: &[&str], input: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    assert_cmd::Command::from_std(corrige(args)).write_stdin(input).assert()
}
