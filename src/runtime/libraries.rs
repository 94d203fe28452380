//! The libraries that a rubric allows, gathered in a folder that programs may read.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use super::failure::SetupError;
use crate::model::{Attachment, Language};
use crate::rubric::current::Rubric;

const FIND_PACKAGES: &str = include_str!("../../hosts/python/find_packages.py");

/// What a rubric lists for one language.
#[derive(Clone, Default)]
pub struct Listed {
    requirements: Vec<String>,
    files: Vec<Attachment>,
}

#[derive(Default)]
pub struct Libraries {
    pub folder: Option<Arc<TempDir>>,
    /// Where the runtime looks for them.
    pub search_path: Vec<String>,
    /// The folder, and what its links lead to.
    pub readable: Vec<PathBuf>,
    /// Each installed package with its version, those that they need included.
    pub versions: Vec<String>,
}

impl Listed {
    pub fn in_rubric(rubric: &Rubric, language: Language) -> Self {
        let attached = |(_, path): (String, &str)| rubric.attachments.iter().find(|it| it.path == path).cloned();
        let requirements = rubric.packages.requirements().into_iter().filter(|_| language == Language::Python);
        let files = rubric.packages.files(language).into_iter().filter_map(attached).collect();
        Self { requirements: requirements.map(str::to_owned).collect(), files }
    }

    /// The files alone.
    pub fn gather(&self) -> Result<Libraries, SetupError> {
        if self.files.is_empty() && self.requirements.is_empty() {
            return Ok(Libraries::default());
        }
        self.write_files().map_err(cannot_gather)
    }

    /// With links to the packages that are installed for `python`. Its other packages stay out of reach.
    pub fn gather_for(&self, python: &Path) -> Result<Libraries, SetupError> {
        let mut libraries = self.gather()?;
        let Some(folder) = libraries.folder.clone().filter(|_| !self.requirements.is_empty()) else {
            return Ok(libraries);
        };
        let mut command = Command::new(python);
        command.args(["-E", "-X", "utf8", "-c", FIND_PACKAGES]).args(&self.requirements).stdin(Stdio::null());
        let answer = command.output().ok().filter(|answer| answer.status.success());
        let answer = answer.ok_or_else(|| SetupError(format!("{} cannot list its packages", python.display())))?;
        let mut missing = Vec::new();
        let text = String::from_utf8_lossy(&answer.stdout);
        for line in text.lines().filter_map(|line| line.split_once(' ')) {
            match line {
                ("missing", requirement) => missing.push(requirement),
                ("version", package) => libraries.versions.push(package.to_owned()),
                ("path", path) => libraries.link(folder.path(), Path::new(path)).map_err(cannot_gather)?,
                _ => {}
            }
        }
        if missing.is_empty() {
            return Ok(libraries);
        }
        let (python, missing) = (python.display(), missing.join(" "));
        Err(SetupError(format!(
            "the rubric needs packages that {python} lacks; run `{python} -m pip install {missing}`, \
             or name a Python that has them with --python"
        )))
    }

    fn write_files(&self) -> io::Result<Libraries> {
        let folder = tempfile::Builder::new().prefix("corrige-").tempdir()?;
        let mut search_path = vec![folder.path().display().to_string()];
        for (index, Attachment { path, bytes, .. }) in self.files.iter().enumerate() {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            // A module is found by its name. An archive is searched, and two may share a name.
            let is_an_archive = !name.ends_with(".py");
            let file = folder.path().join(if is_an_archive { format!("{index}-{name}") } else { name.to_owned() });
            std::fs::write(&file, bytes)?;
            search_path.extend(is_an_archive.then(|| file.display().to_string()));
        }
        let readable = vec![folder.path().to_owned()];
        Ok(Libraries { folder: Some(Arc::new(folder)), search_path, readable, versions: Vec::new() })
    }
}

impl Libraries {
    fn link(&mut self, folder: &Path, target: &Path) -> io::Result<()> {
        let link = folder.join(target.file_name().unwrap_or_default());
        self.readable.push(target.to_owned());
        if link.symlink_metadata().is_ok() { Ok(()) } else { std::os::unix::fs::symlink(target, link) }
    }
}

fn cannot_gather(error: io::Error) -> SetupError {
    SetupError(format!("cannot gather the rubric's packages: {error}; name a writable folder with TMPDIR"))
}
