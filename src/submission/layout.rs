//! Recognises how a folder or an archive is laid out, from its list of files.

use std::collections::{BTreeMap, BTreeSet};

use super::current::Submission;
use super::error::Error;
use super::forks::{self, StudentFolder, Upstream};
use super::git::Repository;
use super::platform::Platform;
use super::request::Request;
use super::store::{Entry, Store};
use super::{archive, checkout, intake, names};
use crate::model::Language;

/// More source files than this, side by side, are a class and not one program.
const MOST_LOOSE_SOURCES: usize = 32;

pub struct Recognised {
    /// What it was recognised as.
    pub kind: String,
    pub submissions: Vec<Submission>,
    /// Paths that might have been someone's work.
    pub left_out: Vec<String>,
    pub is_one_project: bool,
}

impl Recognised {
    pub fn new(kind: impl Into<String>, (submissions, left_out): (Vec<Submission>, Vec<String>)) -> Self {
        Self { kind: kind.into(), submissions, left_out, is_one_project: false }
    }
}

/// A folder or an archive, and what is known of it besides its files.
pub struct Listing<'a, Key> {
    pub name: &'a str,
    pub entries: Vec<Entry<Key>>,
    pub repository: Option<&'a Repository>,
    /// It also holds students' clones, which are read apart.
    pub has_clones: bool,
}

pub fn recognise<S: Store>(
    store: &mut S,
    listing: Listing<S::Key>,
    upstream: &Upstream,
    request: &Request,
) -> Result<Recognised, Error> {
    let sources = listing.entries.iter().filter(|entry| names::language(&entry.path).is_some());
    let tops = sources.filter_map(|entry| Some(entry.path.split_once('/')?.0));
    let skipped: BTreeSet<String> = tops.filter(|top| names::may_hide_work(top)).map(str::to_owned).collect();
    let mut found = by_shape(store, listing, upstream, request)?;
    if !found.is_one_project {
        found.left_out.extend(skipped);
    }
    Ok(found)
}

fn by_shape<S: Store>(
    store: &mut S,
    listing: Listing<S::Key>,
    upstream: &Upstream,
    request: &Request,
) -> Result<Recognised, Error> {
    let Listing { name, mut entries, repository, has_clones } = listing;
    entries.retain(|entry| {
        let top = entry.path.split_once('/').map(|(top, _)| top);
        top.map_or_else(|| !names::is_litter(&entry.path), |top| !names::is_tool_folder(top))
    });
    let under = request.under();
    // People zip the folder, not its contents. On disk, an only folder may just as well be the only student's.
    if let Some(inner) = unwrapped(&entries).filter(|_| !has_clones && !checkout::holds_deliveries(&entries, under))
        && Platform::of(&entries).is_none()
        && (S::DEPTH > 0 || Platform::of(&inner).is_some())
    {
        return recognise(store, Listing { name, entries: inner, repository: None, has_clones }, upstream, request);
    }
    if let Some(platform) = Platform::of(&entries) {
        return Ok(Recognised::new(format!("a {platform:?} download"), platform.gather(store, entries, request)));
    }
    if !has_clones && checkout::holds_deliveries(&entries, under) {
        let (submissions, left_out) = checkout::gather(store, entries, repository, request)?;
        let timed = submissions.iter().any(|submission| submission.handed_in().is_some());
        let times = if timed { "" } else { ", and no history to tell their times" };
        let kind = format!("a checkout with a folder for each student under {under}/{times}");
        return Ok(Recognised::new(kind, (submissions, left_out)));
    }
    if let Some(found) = only_download(store, &entries, upstream, request).filter(|_| !has_clones) {
        return found;
    }
    if let Some(submission) = one_project(store, name, &entries, request).filter(|_| !has_clones) {
        return Ok(Recognised {
            is_one_project: true,
            ..Recognised::new("one student's work", (vec![submission], Vec::new()))
        });
    }
    Ok(students(store, entries, has_clones, upstream, request))
}

/// The contents of the only folder, if nothing lies beside it.
fn unwrapped<Key: Clone>(entries: &[Entry<Key>]) -> Option<Vec<Entry<Key>>> {
    const DEEPEST: usize = 64;
    let (wrapper, _) = entries.first()?.path.split_once('/')?;
    let inner = entries.iter().map(|entry| {
        let path = names::inside(wrapper, &entry.path).filter(|path| path.matches('/').count() < DEEPEST)?;
        Some(entry.clone().at(path))
    });
    inner.collect()
}

/// A folder in which the instructor saved a platform's zip.
fn only_download<S: Store>(
    store: &mut S,
    entries: &[Entry<S::Key>],
    upstream: &Upstream,
    request: &Request,
) -> Option<Result<Recognised, Error>> {
    let wanted = |entry: &&Entry<S::Key>| entry.path.contains('/') || names::looks_like_code(&entry.path);
    let [only] = entries.iter().filter(wanted).collect::<Vec<_>>()[..] else { return None };
    if S::DEPTH > 0 || only.is_link || !names::is_zip(&only.path) {
        return None;
    }
    let (mut zip, entries) = store.spool(&only.key, request.archive_bytes()).and_then(archive::open).ok()?;
    Platform::of(&entries)?;
    let listing = Listing { name: names::stem(&only.path), entries, repository: None, has_clones: false };
    Some(recognise(&mut zip, listing, upstream, request))
}

/// The whole as one submission, if it is laid out like a project or all its sources make one program.
fn one_project<S: Store>(
    store: &mut S,
    name: &str,
    entries: &[Entry<S::Key>],
    request: &Request,
) -> Option<Submission> {
    let files = intake::without_litter(entries.to_vec());
    let with_code = || files.iter().filter(|entry| names::looks_like_code(&entry.path));
    let top = |entry: &Entry<S::Key>| entry.path.split_once('/').map(|(top, _)| top.to_owned());
    let in_project = with_code().filter_map(top).all(|top| names::is_project_folder(&top));
    let has_project = in_project && with_code().filter_map(top).any(|top| top == "src");
    let has_top_source = files.iter().any(|entry| top(entry).is_none() && names::looks_like_code(&entry.path));
    if !has_project
        && (!has_top_source
            || with_code().any(|entry| names::is_zip(&entry.path))
            || with_code().count() > MOST_LOOSE_SOURCES)
    {
        return None;
    }
    let mut submission = Submission::of(name);
    intake::take(&mut submission, store, files, request);
    let programs = submission.programs(&Language::ALL);
    let mut sources = submission.files.iter().filter(|file| names::language(&file.path).is_some());
    let is_one = match &programs[..] {
        [only] => sources.all(|file| only.units.iter().any(|unit| unit.source.path == file.path)),
        _ => false,
    };
    (has_project || is_one).then_some(submission)
}

/// One student for each folder, archive and source file at the top.
fn students<S: Store>(
    store: &mut S,
    entries: Vec<Entry<S::Key>>,
    has_clones: bool,
    upstream: &Upstream,
    request: &Request,
) -> Recognised {
    let mut folders: BTreeMap<String, Vec<Entry<S::Key>>> = BTreeMap::new();
    let mut loose = Vec::new();
    for entry in entries {
        match entry.path.clone().split_once('/') {
            Some((folder, path)) => folders.entry(folder.to_owned()).or_default().push(entry.at(path)),
            None => loose.push(entry),
        }
    }
    let mut left_out: Vec<String> = folders.keys().filter(|folder| names::is_solutions(folder)).cloned().collect();
    folders.retain(|name, entries| !names::is_solutions(name) && !holds_results(entries));
    let has_folders = has_clones || !folders.is_empty();
    let folders = folders
        .into_iter()
        .map(|(name, entries)| StudentFolder { submission: Submission::of(&name), entries })
        .collect();
    let (mut submissions, fork_count) = forks::gather(store, folders, upstream, request);
    let folder_count = submissions.len();
    for entry in loose {
        let mut submission = Submission::of(names::stem(&entry.path));
        let path = entry.path.clone();
        let is_work =
            entry.is_link || names::is_zip(&path) || names::is_notebook(&path) || names::language(&path).is_some();
        intake::take(&mut submission, store, vec![entry], request);
        let is_readme = names::squash(&path).starts_with("readme");
        let is_other_work = names::is_other_work(&path) || names::is_other_language(&path);
        if is_work && has_folders && names::is_solutions(&path) {
            left_out.push(path);
        } else if is_work || (submission.has_code() && !is_readme && !has_folders) {
            submissions.push(submission);
        } else if !is_readme && (!has_folders || is_other_work || submission.has_code() || !submission.notes.is_empty())
        {
            left_out.push(path);
        }
    }
    let kind = match (fork_count, folder_count, submissions.len() - folder_count) {
        (1.., _, _) => "a folder of forks without git history",
        (_, 0, 1..) => "a folder of loose files",
        (_, _, 0) => "a folder with one subfolder per student",
        _ => "a folder with a subfolder or a file per student",
    };
    Recognised::new(kind, (submissions, left_out))
}

/// Whether a folder beside the students' holds an earlier run's results.
fn holds_results<Key>(entries: &[Entry<Key>]) -> bool {
    let has = |name: &str| entries.iter().any(|entry| entry.path == name);
    has("results.json") && has("grades.csv") && entries.iter().all(|entry| names::language(&entry.path).is_none())
}
