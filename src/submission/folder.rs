//! Folders on disk. They are only read, and no link inside one is followed.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::request::Request;
use super::store::{Entry, Store};
use super::{names, output};
use crate::model::encoding::utf8_or_windows;

pub struct Disk;

impl Store for Disk {
    type Key = PathBuf;

    fn copy(&mut self, path: &PathBuf, to: &mut dyn Write) -> io::Result<()> {
        io::copy(&mut std::fs::File::open(path)?, to).map(drop)
    }
}

/// Everything under `root`, or `root` itself if it is a file.
pub fn list(root: &Path, request: &Request) -> Vec<Entry<PathBuf>> {
    list_except(root, request, |_| false)
}

/// A folder that cannot be opened is listed as a file too, so that reading it tells why.
pub fn list_except(root: &Path, request: &Request, skip: impl Fn(&Path) -> bool) -> Vec<Entry<PathBuf>> {
    let name = names::of(root);
    let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    let walk = WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(|entry| {
        let path = entry.path();
        let unwanted = || names::is_tool_folder(&names::of(path)) || skip(path);
        entry.depth() == 0 || entry.file_type().is_file() || !unwanted()
    });
    let mut entries = Vec::new();
    for found in walk {
        let (key, metadata) = match &found {
            Ok(entry) => (entry.path(), entry.metadata().ok()),
            Err(error) => (error.path().unwrap_or(&root), None),
        };
        let relative = key.strip_prefix(&root).ok().filter(|path| !path.as_os_str().is_empty());
        let mut path = relative.map_or_else(|| name.clone(), relative_name);
        match &metadata {
            Some(metadata) if metadata.is_dir() && relative.is_some() => path.push('/'),
            // Opening a pipe or a device could block for ever.
            Some(metadata) if !metadata.is_file() && !metadata.is_symlink() => continue,
            None if relative.is_some() && key.is_dir() => path = names::join(&path, "*"),
            _ => {}
        }
        let (size, is_link) = metadata.map_or((0, false), |metadata| (metadata.len(), metadata.is_symlink()));
        entries.push(Entry { path, size, is_link, key: key.to_owned() });
    }
    output::remove_from(&mut entries, &root, request);
    entries
}

pub fn relative_name(path: &Path) -> String {
    names::clean(&utf8_or_windows(path.as_os_str().as_encoded_bytes()))
}
