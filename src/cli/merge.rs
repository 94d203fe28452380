//! `corrige merge`: joins the shards of one class.

use std::path::PathBuf;

use super::exit::Ending;
use crate::{grade, report};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The output folder of each `corrige grade --shard K/N`
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// Where to write the whole class's results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Ending {
    let read = |folder: &PathBuf| report::read_results(folder).map(|results| (folder.display().to_string(), results));
    let parts = args.shards.iter().map(read).collect::<Result<_, _>>()?;
    super::grade::publish(&grade::merge(parts)?, &args.out)
}
