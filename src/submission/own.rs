//! One student's own work, for the student to check before handing it in.

use std::path::Path;

use super::candidate::Candidate;
use super::error::Error;
use super::folder::{self, Disk};
use super::forks::{self, Upstream};
use super::git::history::History;
use super::git::{self, Repository};
use super::place::Place;
use super::request::Request;
use super::work::Submission;
use super::{checkout, data, intake, names, place};
use crate::model::{Language, fold};

/// The work at `path`: a file, the student's folder, or anywhere in their fork, with uncommitted changes.
///
/// In a fork, paths are relative to its root and `place` tells what delivery rules need. A file stands for the
/// programs that it is part of.
pub fn own_work(path: &Path, request: &Request) -> Result<Submission, Error> {
    let given = path;
    let path = &path.canonicalize().map_err(|cause| Error::reading(path, cause))?;
    let is_source = path.is_file() && !names::is_zip(&names::of(path));
    let home = if is_source { path.parent().unwrap_or(path) } else { path };
    let (mut submission, root) = match fork_root(home, request).filter(|root| {
        // Beside a delivery folder and with no git, a file is just a file, as in a Downloads folder.
        home.is_dir() && !(is_source && *root == home && Repository::at(root).is_none())
    }) {
        Some(root) => (in_fork(root, home, request)?, root),
        None if is_source => (beside(path, home, request), home),
        None => (plain(path, folder::list(path, request), request), home),
    };
    if is_source {
        let file = folder::relative_name(path.strip_prefix(root).unwrap_or(path));
        if submission.place.is_some() && submission.files.iter().all(|own| own.path != file) {
            return Err(Error::new(format!(
                "{} came with the repository and is not your own work; to check it anyway, copy it to another folder",
                given.display()
            )));
        }
        keep_programs_of(&mut submission, &file);
    }
    if let Some(folder) = submission.place.as_ref().and_then(|place| place.folder.as_ref()) {
        submission.id = names::base(folder).to_owned();
    }
    Ok(submission)
}

/// [`own_work`], or the delivery that `path` is.
///
/// In a fork, the work is that of whoever made its commits. But someone who names another folder of deliveries, or
/// stands in one with no work of their own, as an instructor does, means that folder.
pub fn work_at(path: &Path, is_named: bool, request: &Request) -> Result<Submission, Error> {
    let own = own_work(path, request)?;
    let under = request.under();
    let other = own.place.as_ref().and_then(|own_place| {
        let root = git::root(path)?;
        let inside = format!("{}/", path.canonicalize().ok()?.strip_prefix(&root).ok()?.to_str()?);
        let folder = place::folder_of(under, &inside).filter(|_| path.is_dir())?;
        let is_this = |other: &str| fold(other) == fold(folder);
        let code = own.files.iter().filter(|file| file.text.is_some());
        let is_own = own_place.folder.as_deref().is_some_and(is_this)
            && code.filter_map(|file| place::folder_of(under, &file.path)).all(is_this);
        (!is_own && (is_named || own_place.changed.is_empty())).then(|| root.join(folder))
    });
    let Some(folder) = other else { return Ok(own) };
    let class = super::class::collect(&Request { paths: vec![folder], ..request.clone() }).unwrap_or_default();
    let mut found = class.submissions.into_iter();
    let Some(mut work) = found.next() else { return Ok(own) };
    // Programs side by side may have been taken for a class.
    for other in found {
        work.files.extend(other.files);
        work.data.extend(other.data);
    }
    work.files.sort_by(|left, right| left.path.cmp(&right.path));
    Ok(work)
}

/// The top of the assignment's repository. Any other repository that happens to hold the work is of no account.
fn fork_root<'a>(home: &'a Path, request: &Request) -> Option<&'a Path> {
    let has_deliveries = |folder: &&Path| folder.join(request.under()).is_dir();
    let checkout = git::root(home).and_then(|root| home.ancestors().find(|folder| *folder == root));
    let is_assignment = |root: &&Path| {
        has_deliveries(root) || root.join("corrige.yaml").is_file() || request.upstream.is_some() || {
            let references = Repository::at(root).and_then(|repository| repository.references().ok());
            *root == home && references.iter().flatten().any(|it| it.name.starts_with("refs/remotes/upstream/"))
        }
    };
    // Without git, only a path that is the top or lies in the delivery folder shows that it is in a fork.
    let holds_home = |folder: &&Path| *folder == home || home.starts_with(folder.join(request.under()));
    checkout.filter(is_assignment).or_else(|| home.ancestors().filter(holds_home).find(has_deliveries))
}

fn in_fork(root: &Path, home: &Path, request: &Request) -> Result<Submission, Error> {
    let has_history = |repository: &Repository| {
        repository.is_shallow().is_ok_and(|shallow| !shallow) && History::default().load_one(repository, "HEAD").is_ok()
    };
    match Repository::at(root).filter(has_history) {
        Some(repository) => forks::clones::at_hand(root, repository, &Upstream::open(request)?, request),
        None => without_history(root, home, request),
    }
}

/// With no history, the student's folder is the one they are in, or the only one.
fn without_history(root: &Path, home: &Path, request: &Request) -> Result<Submission, Error> {
    let under = request.under();
    let mut entries = intake::without_litter(folder::list(root, request));
    entries.retain(|entry| !names::parent(&entry.path).split('/').any(names::is_solutions));
    let here = folder::relative_name(home.strip_prefix(root).unwrap_or(home)) + "/";
    let mut deliveries: Vec<&str> =
        entries.iter().filter_map(|entry| checkout::delivery_of(under, &entry.path)).collect();
    deliveries.dedup();
    let standing_in = place::folder_of(under, &here).filter(|folder| !names::is_solutions(folder));
    let own = match (standing_in, &deliveries[..]) {
        (Some(own), _) | (None, &[own]) => Some(own.to_owned()),
        (None, []) => None,
        _ => {
            return Err(Error::new(format!(
                "cannot tell which folder under {under}/ is yours, as this copy has no git history; run this inside it"
            )));
        }
    };
    entries.retain(|entry| checkout::delivery_of(under, &entry.path) == own.as_deref());
    let mut submission = plain(root, entries, request);
    let folder = place::own_folder(under, &submission.files, |_| true, |_| true);
    let changed = submission.files.iter().map(|file| file.path.clone()).collect();
    submission.place = Some(Place { folder, changed, foreign: Vec::new(), inferred: true });
    Ok(submission)
}

fn plain(path: &Path, entries: Vec<super::store::Entry<std::path::PathBuf>>, request: &Request) -> Submission {
    let name = names::of(path);
    let mut submission = Submission::named(if path.is_dir() { &name } else { names::stem(&name) });
    intake::take(&mut submission, &mut Disk, entries, request);
    submission
}

/// A file with the sources near it that it may use. Its folder may be as large as a home or Downloads folder.
fn beside(file: &Path, home: &Path, request: &Request) -> Submission {
    const DEPTH: usize = 3;
    let (name, top) = (names::of(file), home.components().count());
    let mut entries = folder::list_except(home, request, |folder| folder.components().count() > top + DEPTH);
    let (own, others): (Vec<_>, Vec<_>) = entries.drain(..).partition(|entry| entry.path == name);
    let near = others.iter().filter(|entry| names::language(&entry.path).is_some()).cloned().collect();
    let mut submission = plain(file, own, request);
    data::take(&mut submission, &mut Disk, &intake::without_litter(others), request);
    // What is wrong with the neighbours is nothing to do with this file.
    submission.files.extend(plain(home, near, request).files);
    submission.files.sort_by(|left, right| left.path.cmp(&right.path));
    submission
}

fn keep_programs_of(submission: &mut Submission, file: &str) {
    let programs = super::programs::all(&submission.files, &Language::ALL, &|path| path == file);
    let starting = |program: &&Candidate| program.units[0].source.path == file;
    let using = programs.iter().filter(|program| program.units.iter().any(|unit| unit.source.path == file));
    let chosen: Vec<_> =
        if programs.iter().any(|it| starting(&it)) { using.filter(starting).collect() } else { using.collect() };
    let needed = |path: &str| chosen.iter().flat_map(|program| &program.units).any(|unit| unit.source.path == path);
    submission.files.retain(|own| own.path == file || needed(&own.path));
}
