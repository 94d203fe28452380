//! Loading, writing and testing rubrics, and the `script` check.

mod authoring;
mod errors;
mod extends;
mod games;
mod proof;
mod script;

use std::io::ErrorKind;
use std::path::Path;

use corrige::rubric::{self, Rubric};

/// Loads the first of these files, none of which is on disk.
fn load(files: &[(&str, &[u8])]) -> Result<Rubric, rubric::Error> {
    rubric::load_with(files[0].0, |path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| ErrorKind::NotFound.into())
    })
}

fn load_text(text: &str) -> Result<Rubric, rubric::Error> {
    load(&[("r.yaml", text.as_bytes())])
}

fn corrige(folder: &Path, line: &str) -> assert_cmd::assert::Assert {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_corrige")).current_dir(folder).args(line.split(' ')).assert()
}

fn stdout(run: &assert_cmd::assert::Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}
