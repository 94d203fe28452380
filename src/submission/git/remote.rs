//! Repositories named by a URL.

use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::repository::{Repository, missing_git};
use crate::model::encoding::utf8_or_windows;
use crate::submission::Error;

pub fn is_url(text: &str) -> bool {
    let with_scheme =
        ["https://", "http://", "ssh://", "git://", "file://"].iter().any(|start| text.starts_with(start));
    with_scheme || text.split_once(':').is_some_and(|(host, _)| host.contains('@') && !host.contains('/'))
}

/// The URL without the password or token that it may carry.
pub fn shown(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let host = rest.split('/').next().and_then(|authority| authority.rfind('@')).map_or(0, |at| at + 1);
    format!("{scheme}://{}", &rest[host..])
}

/// A temporary mirror, if `path` is a URL. The instructor's own git settings apply, for their credentials.
pub fn mirror(path: &Path) -> Result<Option<TempDir>, Error> {
    let Some(url) = path.to_str().filter(|url| is_url(url) && !path.exists()) else { return Ok(None) };
    let folder = tempfile::tempdir().map_err(|cause| Error::new(format!("cannot make a temporary folder: {cause}")))?;
    let mut clone = Command::new("git");
    clone.args(["clone", "--quiet", "--mirror", "--template=", "--", url]).arg(folder.path()).stdin(Stdio::null());
    let output = clone.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").output().map_err(missing_git)?;
    if output.status.success() {
        return Ok(Some(folder));
    }
    let complaint = utf8_or_windows(&output.stderr).lines().next().unwrap_or_default().replace(url, &shown(url));
    Err(Error::new(format!("cannot clone {} ({complaint}); check the URL and your access to it", shown(url))))
}

impl Repository {
    /// The account that the clone came from, as in `https://host/LOGIN/exam` or `git@host:LOGIN/exam`.
    pub fn origin_login(&self) -> Option<String> {
        let url = self.line(&["config", "--get", "remote.origin.url"]).ok().filter(|url| is_url(url))?;
        let mut parts = url.trim_end_matches('/').rsplit(['/', ':']);
        parts
            .nth(1)
            .filter(|login| !login.contains(['.', '@']) && !url.starts_with("file:"))
            .map(crate::submission::names::clean)
    }
}
