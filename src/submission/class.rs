//! Recognises each path and gathers the class.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folder::{self, Disk};
use super::forks::{self, Folder, Upstream};
use super::git::objects::Objects;
use super::git::{Repository, remote};
use super::layout::{self, Found, Listing};
use super::{Class, Error, Request, Submission, archive, intake, names, pulls, server};
use crate::messages::list;
use crate::model::printable;

const FETCH_PULLS: &str = "git fetch origin '+refs/pull/*/head:refs/pull/*/head'";

pub fn collect(request: &Request) -> Result<Class, Error> {
    let openings = request.server_times.as_deref().map(server::read).transpose()?;
    let upstream = Upstream::open(request)?;
    let mut class = Class::default();
    let mut seen = HashSet::new();
    for given in request.paths.iter().filter(|path| seen.insert(path.canonicalize().unwrap_or((*path).clone()))) {
        let shown = printable(&remote::shown(&given.to_string_lossy())).replace('\n', " ");
        let mirror = remote::mirror(given)?;
        let mut found = recognise(mirror.as_ref().map_or(given, |mirror| mirror.path()), &shown, &upstream, request)?;
        if found.submissions.is_empty() && request.paths.len() == 1 {
            return Err(Error::new(format!(
                "{shown} holds no submissions; give a folder of students' folders or files, a zip or a git repository"
            )));
        }
        let count = found.submissions.len();
        let plural = if count == 1 { "" } else { "s" };
        class.recognised.push(format!("{shown}: {} ({count} submission{plural})", found.kind));
        if !found.left_out.is_empty() {
            class.notices.push(say!(request.lang, "submission-left-out", paths = list(request.lang, &found.left_out)));
        }
        class.submissions.append(&mut found.submissions);
    }
    make_ids_unique(&mut class, request);
    if let Some(openings) = openings {
        server::apply(&openings, &mut class, request.lang);
    }
    pulls::point_out_repeats(&mut class, request.lang);
    Ok(class)
}

fn recognise(path: &Path, shown: &str, upstream: &Upstream, request: &Request) -> Result<Found, Error> {
    let unreadable = |cause| Error::new(format!("cannot read {shown}: {cause}; check the path"));
    let name = names::of(path);
    let is_folder = path.metadata().map_err(unreadable)?.is_dir();
    let repository = Repository::at(path);
    // A class folder may be kept in a repository that git cannot read, or be graded where there is no git.
    let references = match repository.as_ref().map(Repository::references) {
        Some(Err(error)) if request.pull_requests => return Err(error),
        references => references.and_then(Result::ok).unwrap_or_default(),
    };
    if let Some(repository) = repository.as_ref().filter(|_| references.iter().any(|it| it.pull_request().is_some())) {
        let submissions = pulls::all(repository, &references, request)?;
        return Ok(Found::new("a git repository with pull requests", (submissions, Vec::new())));
    }
    if request.pull_requests {
        return Err(Error::new(match repository {
            Some(_) => format!("{shown} has no refs/pull/N/head; fetch them with `{FETCH_PULLS}`"),
            None => format!("{shown} is not a git repository; give its top folder or its URL, or drop --pull-requests"),
        }));
    }
    if let Some(repository) = repository.as_ref().filter(|repository| repository.is_bare()) {
        let name = names::base(shown.trim_end_matches('/')).trim_end_matches(".git");
        let entries = repository.tree(&repository.commit("HEAD")?)?;
        let listing = Listing { name, entries, repository: Some(repository), has_clones: false };
        return layout::recognise(&mut Objects::new(repository)?, listing, upstream, request);
    }
    if is_folder {
        std::fs::read_dir(path).map_err(unreadable)?;
        return in_folder(path, repository, upstream, request);
    }
    if path.is_file() && names::is_zip(&name) {
        let (mut zip, entries) = archive::open(std::fs::File::open(path).map_err(unreadable)?)
            .map_err(|cause| Error::new(format!("cannot open {shown} as a zip ({cause}); download it again")))?;
        let listing = Listing { name: names::stem(&name), entries, repository: None, has_clones: false };
        let mut found = layout::recognise(&mut zip, listing, upstream, request)?;
        forks::without_shared_code(&mut found.submissions, upstream, request);
        return Ok(found);
    }
    let mut submission = Submission::named(names::stem(&name));
    submission.known_as(names::stem(&name));
    intake::take(&mut submission, &mut Disk, folder::list(path, request), request);
    Ok(Found::new("one file", (vec![submission], Vec::new())))
}

fn in_folder(
    path: &Path,
    repository: Option<Repository>,
    upstream: &Upstream,
    request: &Request,
) -> Result<Found, Error> {
    let path = &path.canonicalize().map_err(|cause| Error::reading(path, cause))?;
    // The delivery folder of a checkout stands for the checkout, whose history has the times.
    let root = super::git::root(path).filter(|root| root.join(request.under()) == *path && root != path);
    if let Some(root) = root {
        return in_folder(&root, Repository::at(&root), upstream, request);
    }
    let given_upstream = request.upstream.as_ref().and_then(|upstream| upstream.canonicalize().ok());
    let is_upstream = |folder: &Path| Some(folder) == given_upstream.as_deref();
    let clones = clones_in(path, is_upstream);
    let cloned: HashSet<PathBuf> = clones.iter().map(|(folder, _)| folder.clone()).collect();
    let entries = folder::list_except(path, request, |folder| cloned.contains(folder) || is_upstream(folder));
    let name = names::of(path);
    let listing = Listing { name: &name, entries, repository: repository.as_ref(), has_clones: !clones.is_empty() };
    let mut found = layout::recognise(&mut Disk, listing, upstream, request)?;
    if !clones.is_empty() {
        found.kind = "a folder of forks".into();
        let (submissions, unusable) = forks::clones::gather(clones, upstream, request)?;
        found.submissions.extend(submissions);
        let as_copy = |(folder, error): (PathBuf, Error)| {
            let mut submission = Submission::named(&names::of(&folder));
            submission.known_as(&names::of(&folder));
            submission.flag(say!(request.lang, "submission-no-history", cause = error.to_string()));
            Folder { submission, entries: folder::list(&folder, request) }
        };
        found
            .submissions
            .extend(forks::gather(&mut Disk, unusable.into_iter().map(as_copy).collect(), upstream, request).0);
    }
    forks::without_shared_code(&mut found.submissions, upstream, request);
    Ok(found)
}

fn clones_in(path: &Path, skip: impl Fn(&Path) -> bool) -> Vec<(PathBuf, Repository)> {
    let children = std::fs::read_dir(path).into_iter().flatten().flatten().map(|child| child.path());
    let mut folders: Vec<PathBuf> = children.filter(|child| !child.is_symlink() && !skip(child)).collect();
    folders.retain(|folder| !names::is_tool_folder(&names::of(folder)) && !names::is_solutions(&names::of(folder)));
    folders.sort();
    folders.into_iter().filter_map(|folder| Repository::within(&folder).map(|clone| (folder, clone))).collect()
}

/// Ids name files too, so two that differ only in case are the same.
fn make_ids_unique(class: &mut Class, request: &Request) {
    let wanted: HashSet<String> = class.submissions.iter().map(|submission| submission.id.to_lowercase()).collect();
    let mut taken = HashSet::new();
    for submission in &mut class.submissions {
        if submission.id.is_empty() {
            submission.id.push('_');
        }
        if taken.insert(submission.id.to_lowercase()) {
            continue;
        }
        let mut ids = (2..).map(|count| format!("{}-{count}", submission.id));
        let id =
            ids.find(|id| !wanted.contains(&id.to_lowercase()) && taken.insert(id.to_lowercase())).unwrap_or_default();
        class.notices.push(say!(request.lang, "submission-same-id", id = &submission.id, other = &id));
        submission.id = id;
    }
    class.submissions.sort_by(|left, right| left.id.cmp(&right.id));
}
