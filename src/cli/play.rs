use super::exit::{Ending, refuse};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Ending {
    refuse("not built yet")
}
