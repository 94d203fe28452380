//! Folders on disk. They are only read, and no link is followed out of one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::intake::{Entry, Store};
use super::{Request, decode, names};

pub struct Disk;

impl Store for Disk {
    type Key = PathBuf;

    fn copy(&mut self, path: &PathBuf, to: &mut dyn Write) -> io::Result<()> {
        io::copy(&mut std::fs::File::open(path)?, to).map(drop)
    }
}

/// The files under `root`. A folder that cannot be opened is listed too, so that reading it tells why.
pub fn list(root: &Path, request: &Request) -> Vec<Entry<PathBuf>> {
    let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    let output = request.output.as_ref().and_then(|output| output.canonicalize().ok());
    let walk = WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(|entry| {
        let unwanted = || names::is_tool_folder(&names::of(entry.path())) || Some(entry.path()) == output.as_deref();
        entry.depth() == 0 || entry.file_type().is_file() || !unwanted()
    });
    let mut entries = Vec::new();
    for found in walk {
        let (key, readable) = match &found {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => (entry.path(), true),
            Err(error) => (error.path().unwrap_or(&root), false),
        };
        let relative = key.strip_prefix(&root).ok().filter(|path| !path.as_os_str().is_empty());
        let path = relative.map_or_else(|| names::of(key), relative_name);
        let is_link = key.is_symlink() && !key.canonicalize().is_ok_and(|target| target.starts_with(&root));
        let metadata = key.metadata().ok().filter(|_| !is_link);
        // Opening a pipe or a device could block for ever.
        if !readable || metadata.as_ref().is_none_or(|metadata| metadata.is_file()) {
            let size = metadata.map_or(0, |metadata| metadata.len());
            entries.push(Entry { path, size, is_link, key: key.to_owned() });
        }
    }
    entries
}

pub fn relative_name(path: &Path) -> String {
    names::clean(&decode::name(path.as_os_str().as_encoded_bytes()))
}
