//! `corrige merge`: joins the shards of one class.

use std::path::PathBuf;

use super::exit::{Ending, refuse};
use super::grade::{OVERRIDES_FILE, overrides_in, publish};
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
    let results = grade::merge(parts)?;
    // Overrides are applied by grading, so decisions made on a merged report would be lost without a word.
    if let Some(id) = overrides_in(&args.out)?.first_unapplied(&results) {
        let file = args.out.join(OVERRIDES_FILE);
        return refuse(format!(
            "the shards were graded without an override for {id}; grade each with --overrides {}",
            file.display()
        ));
    }
    publish(&results, &args.out)
}
