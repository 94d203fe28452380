//! Reads a submission's files within the limits, wherever they are stored.

use std::collections::HashSet;
use std::io;

use super::candidate::File;
use super::current::Submission;
use super::request::Request;
use super::store::{Entry, Store};
use super::{archive, data, decode, names, programs};

/// How much code one submission may keep in memory, in files of the largest size.
const LARGEST_SOURCES: u64 = 16;

/// Adds `entries` to the submission. Whatever cannot be read becomes a note.
pub fn take<S: Store>(submission: &mut Submission, store: &mut S, entries: Vec<Entry<S::Key>>, request: &Request) {
    let packed = if S::DEPTH > 0 { unpacked_size(&entries) } else { 0 };
    let Some(unpack_room) = request.archive_bytes().checked_sub(packed) else {
        let (file, limit) = (submission.id.clone(), request.limits.archive_mib);
        return submission.flag_unread(say!(request.lang, "submission-archive-large", file = file, limit = limit));
    };
    let code_room = request.source_bytes().saturating_mul(LARGEST_SOURCES);
    let mut intake = Intake { submission, request, unpack_room, code_room: Some(code_room), seen: 0 };
    intake.take(store, entries, S::DEPTH);
    let Intake { seen, code_room: left, .. } = intake;
    if left.is_none() {
        submission.flag_unread(say!(request.lang, "submission-too-much-code", limit = code_room / 1024));
    }
    if seen > request.limits.files {
        submission.flag_unread(say!(request.lang, "submission-too-many-files", limit = request.limits.files));
    }
    submission.files.sort_by(|left, right| left.path.cmp(&right.path));
}

fn unpacked_size<Key>(entries: &[Entry<Key>]) -> u64 {
    entries.iter().fold(0, |sum, entry| sum.saturating_add(entry.size))
}

/// Drops litter and virtual environments, whatever they are called.
pub fn without_litter<Key>(mut entries: Vec<Entry<Key>>) -> Vec<Entry<Key>> {
    let markers = entries.iter().filter(|entry| names::base(&entry.path) == "pyvenv.cfg");
    let environments: HashSet<String> = markers.map(|entry| names::parent(&entry.path).to_owned()).collect();
    entries.retain(|Entry { path, .. }| {
        // A file beside the marker is the student's: `python -m venv .` puts the marker in the project's folder.
        let mut splits = path.match_indices('/').map(|(at, _)| (&path[..at], &path[at + 1..])).chain([("", &path[..])]);
        let installed = splits.any(|(folder, rest)| is_installed(rest) && environments.contains(folder));
        !installed && !names::is_litter(path) && names::base(path) != "pyvenv.cfg"
    });
    entries
}

fn is_installed(path: &str) -> bool {
    path.split_once('/').is_some_and(|(folder, _)| {
        ["bin", "scripts", "lib", "lib64", "include", "share"].contains(&folder.to_lowercase().as_str())
    })
}

struct Intake<'a> {
    submission: &'a mut Submission,
    request: &'a Request,
    /// The bytes that this submission's archives may still unpack to.
    unpack_room: u64,
    /// The bytes of code that may still be kept; none once a file did not fit.
    code_room: Option<u64>,
    seen: usize,
}

impl Intake<'_> {
    fn take<S: Store>(&mut self, store: &mut S, entries: Vec<Entry<S::Key>>, depth: usize) {
        let mut entries = without_litter(entries);
        // Sources go first, so that the limit on files leaves out the rest.
        entries.sort_by_cached_key(|entry| {
            let path = &entry.path;
            (names::language(path).is_none(), !names::is_zip(path), path.matches('/').count(), path.clone())
        });
        let room = self.request.limits.files.saturating_sub(self.seen);
        for entry in &entries {
            self.seen += 1;
            if self.seen > self.request.limits.files {
                break;
            }
            if entry.is_link {
                self.submission.flag_unread(say!(self.request.lang, "submission-link", file = &entry.path));
            } else if names::is_zip(&entry.path) {
                self.unpack(store, entry, depth);
            } else {
                let text = self.code(store, entry).filter(|text| {
                    self.code_room = self.code_room.and_then(|room| room.checked_sub(text.content.len() as u64));
                    self.code_room.is_some()
                });
                self.submission.files.push(File { path: entry.path.clone(), text });
            }
        }
        if entries.len() > 1 {
            data::take(self.submission, store, &entries[..entries.len().min(room)], self.request);
        }
    }

    fn code<S: Store>(&mut self, store: &mut S, entry: &Entry<S::Key>) -> Option<decode::Text> {
        let (lang, file, kib) = (self.request.lang, entry.path.as_str(), self.request.limits.source_kib);
        if names::is_other_archive(file) {
            self.submission.flag_unread(say!(lang, "submission-other-archive", file = file));
        }
        if !names::may_hold_code(file) || self.code_room.is_none() {
            return None;
        }
        let limit = self.request.source_bytes();
        let read =
            if entry.size > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { store.read(&entry.key, limit) };
        let is_source = names::language(file).is_some();
        match read.map(|bytes| decode::text(&bytes)) {
            Ok(Some(text)) => return (is_source || programs::holds_code(file, &text.content)).then_some(text),
            Ok(None) if is_source => self.submission.flag_unread(say!(lang, "submission-not-text", file = file)),
            Ok(None) => {}
            Err(error) if error.kind() != io::ErrorKind::FileTooLarge => self.unreadable(file, &error),
            Err(_) if is_source => {
                self.submission.flag_unread(say!(lang, "submission-too-large", file = file, limit = kib))
            }
            Err(_) => self.submission.remark(say!(lang, "submission-too-large", file = file, limit = kib)),
        }
        None
    }

    fn unpack<S: Store>(&mut self, store: &mut S, entry: &Entry<S::Key>, depth: usize) {
        let (lang, limits, file) = (self.request.lang, self.request.limits, entry.path.as_str());
        if depth >= limits.archive_depth {
            return self.submission.flag_unread(say!(
                lang,
                "submission-archive-deep",
                file = file,
                limit = limits.archive_depth
            ));
        }
        let too_large = say!(lang, "submission-archive-large", file = file, limit = limits.archive_mib);
        let (mut zip, mut entries) = match store.spool(&entry.key, self.unpack_room).and_then(archive::open) {
            Ok(opened) => opened,
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return self.submission.flag_unread(too_large),
            Err(error) => return self.unreadable(file, &error),
        };
        let Some(room) = self.unpack_room.checked_sub(unpacked_size(&entries)) else {
            return self.submission.flag_unread(too_large);
        };
        self.unpack_room = room;
        for inner in &mut entries {
            inner.path = names::join(file, &inner.path);
        }
        self.take(&mut zip, entries, depth + 1);
    }

    fn unreadable(&mut self, file: &str, cause: &io::Error) {
        self.submission.flag_unread(say!(
            self.request.lang,
            "submission-unreadable",
            file = file,
            cause = cause.to_string()
        ));
    }
}
