use super::exit::{Ending, Exit};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Ending {
    crate::runtime::serve_reference()?;
    Ok(Exit::Done)
}
