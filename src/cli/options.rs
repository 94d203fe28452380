//! Flags that every command that runs programs shares.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::grade::Settings;
use crate::model::Lang;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Running programs")]
pub struct RunOptions {
    /// The language of the messages [default: the rubric's]
    #[arg(long)]
    pub lang: Option<Lang>,
    /// The Python 3 interpreter [default: python3 on PATH]
    #[arg(long, value_name = "FILE")]
    pub python: Option<PathBuf>,
    /// The JDK's folder, version 17 or later [default: that of javac on PATH]
    #[arg(long, value_name = "DIR")]
    pub java_home: Option<PathBuf>,
    /// Run programs with your own rights and no sandbox: only for code that you trust
    #[arg(long)]
    pub no_sandbox: bool,
}

impl RunOptions {
    pub fn settings(&self) -> Settings {
        let Self { lang, python, java_home, no_sandbox } = self.clone();
        Settings { lang, python, java_home, no_sandbox, binary: std::env::current_exe().ok(), ..Settings::default() }
    }
}

/// Reads a flag's value that counts from 1.
pub fn from_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number, 1 or more")
}
