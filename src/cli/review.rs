//! `corrige review`: marking in the browser.

use std::path::PathBuf;

use super::exit::{Ending, Exit};
use super::token::secret_token;
use super::{decisions, terminal};
use crate::report::OVERRIDES_FILE;
use crate::review::{Ledger, OnDisk, Server};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder that `corrige grade` wrote, or its results.json
    results: PathBuf,
    /// The port to listen on, for this computer alone [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> Ending {
    let folder = decisions::folder_of(&args.results);
    let results = OnDisk::read(folder)?;
    let overrides = decisions::file_of(&results.file, folder)?.unwrap_or_else(|| folder.join(OVERRIDES_FILE));
    let lang = results.file.results.language;
    let leaving = say!(lang, "review-leaving", file = overrides.display().to_string());
    let server = Server::bind(Ledger::open(results, overrides)?, args.port.unwrap_or(0), secret_token()?)?;
    let address = server.address();
    let ready = || {
        terminal::print(&format!("{address}\n"));
        terminal::tell(&leaving);
        if let Some(Err(why)) = (!args.no_open).then(|| open::that_detached(&address)) {
            terminal::tell(&format!("No browser could be opened ({why}); open that address yourself."));
        }
    };
    server.run(ready, terminal::tell)?;
    Ok(Exit::Done)
}
