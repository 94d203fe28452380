//! Recognises each path and gathers the class.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::error::Error;
use super::folder::{self, Disk};
use super::forks::{self, StudentFolder, Upstream};
use super::git::objects::Objects;
use super::git::{Repository, remote};
use super::layout::{self, Listing, Recognised};
use super::programs::MOST_PROGRAMS;
use super::request::Request;
use super::selection::Selection;
use super::work::{Class, Submission};
use super::{archive, intake, names, nesting, pulls, server};
use crate::messages::{list, some};
use crate::model::{Language, printable};

const FETCH_PULLS: &str = "git fetch origin '+refs/pull/*/head:refs/pull/*/head'";

pub fn collect(request: &Request) -> Result<Class, Error> {
    let mut class = select(request, &Selection::default())?;
    class.point_out_repeats(request.lang);
    Ok(class)
}

/// The part of the class that is wanted, with every pull request of each student.
pub fn select(request: &Request, selection: &Selection) -> Result<Class, Error> {
    let pulls_on_server = request.server_times.as_deref().map(server::read).transpose()?;
    let upstream = Upstream::open(request)?;
    let mut class = Class::default();
    let mut seen = HashSet::new();
    let mut paths: Vec<&PathBuf> = request.paths.iter().collect();
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or((*path).clone())));
    if let Some(parent) = parent_of_forks(&seen, request) {
        let found = in_folder(parent, None, |child| seen.contains(child), &upstream, request)?;
        add(&mut class, &format!("{} paths", paths.len()), found, selection, request);
        paths.clear();
    }
    for given in paths {
        let shown = printable(&remote::shown(&given.to_string_lossy())).replace('\n', " ");
        let mirror = remote::mirror(given)?;
        let found = recognise(mirror.as_ref().map_or(given, |mirror| mirror.path()), &shown, &upstream, request)?;
        if found.submissions.is_empty() && request.paths.len() == 1 {
            return Err(Error::new(format!(
                "{shown} holds no submissions; give a folder of students' folders or files, a zip or a git repository"
            )));
        }
        add(&mut class, &shown, found, selection, request);
    }
    make_ids_unique(&mut class, request);
    if let Some(pulls_on_server) = pulls_on_server {
        server::apply(&pulls_on_server, &mut class, request.lang);
    }
    let count = class.submissions.len();
    class.submissions.retain(|submission| selection.has_time(submission));
    if let count @ 1.. = count - class.submissions.len() {
        class.notices.push(say!(request.lang, "submission-other-dates", count = count));
    }
    Ok(class)
}

fn add(class: &mut Class, shown: &str, found: Recognised, selection: &Selection, request: &Request) {
    let count = found.submissions.len();
    let plural = if count == 1 { "" } else { "s" };
    class.recognised.push(format!("{shown}: {} ({count} submission{plural})", found.kind));
    if !found.left_out.is_empty() {
        class.notices.push(say!(request.lang, "submission-left-out", paths = list(request.lang, &found.left_out)));
    }
    let mut with_workflows = Vec::new();
    for mut submission in found.submissions.into_iter().filter(|submission| selection.has_number(submission)) {
        let workflows = submission.changed_workflows();
        if !workflows.is_empty() {
            submission.flag(say!(request.lang, "ci-changes-workflow", files = some(request.lang, workflows)));
            with_workflows.push(submission.id.clone());
        }
        match selection.assignment.map(|(wanted, languages)| submission.narrowed(wanted, languages)) {
            Some(Some(narrowed)) => submission = narrowed,
            Some(None) if submission.student.pull_request.is_some() => {
                class.other_exercises.push(submission.id);
                continue;
            }
            _ => {}
        }
        let sources = submission.files.iter().filter(|file| file.text.is_some()).count();
        if sources > MOST_PROGRAMS && submission.programs(&Language::ALL).len() >= MOST_PROGRAMS {
            submission.flag(say!(request.lang, "submission-many-programs", limit = MOST_PROGRAMS));
        }
        let siblings = if submission.place.is_none() { nesting::sibling_programs(&submission) } else { Vec::new() };
        if !siblings.is_empty() {
            let folders = list(request.lang, &siblings);
            submission.flag(say!(request.lang, "submission-sibling-programs", folders = &folders));
            class.notices.push(say!(request.lang, "submission-maybe-group", id = &submission.id, folders = &folders));
        }
        class.submissions.push(submission);
    }
    if !with_workflows.is_empty() {
        class.notices.push(say!(request.lang, "submission-workflows", ids = list(request.lang, with_workflows)));
    }
}

/// The folder that holds all of `paths`, if they are forks, as after `forks/*`, and not each a group's checkout.
fn parent_of_forks<'a>(paths: &'a HashSet<PathBuf>, request: &Request) -> Option<&'a Path> {
    let parent = paths.iter().next()?.parent().filter(|_| paths.len() > 1 && !request.pull_requests)?;
    let (mut holders, mut with_one) = (HashMap::<String, usize>::new(), 0);
    for path in paths {
        let (deliveries, repository) = (path.join(request.under()), Repository::at(path));
        let has_pulls =
            repository.iter().flat_map(Repository::references).flatten().any(|it| it.pull_request().is_some());
        if path.parent() != Some(parent) || has_pulls || !(deliveries.is_dir() || repository.is_some()) {
            return None;
        }
        let folders = subfolders(if deliveries.is_dir() { &deliveries } else { path });
        let mut students: Vec<String> = folders.iter().map(|folder| names::of(folder)).collect();
        students.retain(|name| !names::is_project_folder(name));
        with_one += usize::from(students.len() <= 1);
        students.into_iter().for_each(|name| *holders.entry(name).or_default() += 1);
    }
    let shared = holders.values().filter(|&&count| count > 1).count();
    (with_one * 2 > paths.len() || shared + paths.len() >= holders.len()).then_some(parent)
}

fn recognise(path: &Path, shown: &str, upstream: &Upstream, request: &Request) -> Result<Recognised, Error> {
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
        return Ok(Recognised::new("a git repository with pull requests", (submissions, Vec::new())));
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
        let path = path.canonicalize().map_err(unreadable)?;
        // The delivery folder of a checkout stands for the checkout, whose history has the times.
        let path = super::git::root(&path).filter(|root| root.join(request.under()) == path).unwrap_or(path);
        // Among several paths, each may well be one student's.
        if let Some(inner) = (request.paths.len() == 1).then(|| nesting::wrapped_class(&path, request)).flatten() {
            let found = in_folder(&inner, None, |_| true, upstream, request)?;
            let wrapper = folder::relative_name(inner.strip_prefix(&path).unwrap_or(&inner));
            return Ok(Recognised { kind: format!("{}, inside {wrapper}/", found.kind), ..found });
        }
        return in_folder(&path, Repository::at(&path), |_| true, upstream, request);
    }
    if path.is_file() && names::is_zip(&name) {
        let (mut zip, entries) = archive::open(std::fs::File::open(path).map_err(unreadable)?)
            .map_err(|cause| Error::new(format!("cannot open {shown} as a zip ({cause}); download it again")))?;
        let listing = Listing { name: names::stem(&name), entries, repository: None, has_clones: false };
        let mut found = layout::recognise(&mut zip, listing, upstream, request)?;
        forks::without_shared_code(&mut found.submissions, upstream, request);
        return Ok(found);
    }
    let mut submission = Submission::of(names::stem(&name));
    intake::take(&mut submission, &mut Disk, folder::list(path, request), request);
    Ok(Recognised::new("one file", (vec![submission], Vec::new())))
}

/// Reads the folder `path`, and of the things directly in it those that are `wanted`.
fn in_folder(
    path: &Path,
    repository: Option<Repository>,
    wanted: impl Fn(&Path) -> bool,
    upstream: &Upstream,
    request: &Request,
) -> Result<Recognised, Error> {
    let given_upstream = request.upstream.as_ref().and_then(|upstream| upstream.canonicalize().ok());
    let is_wanted = |child: &Path| Some(child) != given_upstream.as_deref() && wanted(child);
    let folders = subfolders(path).into_iter().filter(|folder| is_wanted(folder));
    let mut clones: Vec<_> = folders.filter_map(|folder| Repository::within(&folder).map(|it| (folder, it))).collect();
    let cloned: HashSet<PathBuf> = clones.iter().map(|(folder, _)| folder.clone()).collect();
    let is_skipped = |child: &Path| child.parent() == Some(path) && (cloned.contains(child) || !is_wanted(child));
    let mut entries = folder::list_except(path, request, is_skipped);
    entries.retain(|entry| !is_skipped(&entry.key));
    let name = names::of(path);
    let listing = Listing { name: &name, entries, repository: repository.as_ref(), has_clones: !clones.is_empty() };
    let mut found = layout::recognise(&mut Disk, listing, upstream, request)?;
    if !found.is_one_project {
        found.left_out.extend(nesting::skipped_folders(path).iter().filter(|it| is_wanted(it)).map(|it| names::of(it)));
    }
    if !clones.is_empty() {
        found.kind = "a folder of forks".into();
    } else if let Some(repository) = repository.filter(|_| found.is_one_project) {
        // Read again as a clone, for its times and authors.
        found.submissions.clear();
        clones.push((path.to_owned(), repository));
    }
    if !clones.is_empty() {
        let (submissions, unusable) = forks::clones::gather(clones, upstream, request)?;
        let as_copy = |(folder, error): (PathBuf, Error)| {
            let mut submission = Submission::of(&names::of(&folder));
            submission.flag(say!(request.lang, "submission-no-history", cause = error.to_string()));
            StudentFolder { submission, entries: folder::list(&folder, request) }
        };
        let (copies, _) = forks::gather(&mut Disk, unusable.into_iter().map(as_copy).collect(), upstream, request);
        found.submissions.extend(submissions.into_iter().chain(copies));
    }
    forks::without_shared_code(&mut found.submissions, upstream, request);
    Ok(found)
}

/// Those that may be a student's, in order.
fn subfolders(path: &Path) -> Vec<PathBuf> {
    let children = std::fs::read_dir(path).into_iter().flatten().flatten().map(|child| child.path());
    let mut folders: Vec<PathBuf> = children.filter(|child| !child.is_symlink() && child.is_dir()).collect();
    folders.retain(|folder| !names::is_tool_folder(&names::of(folder)) && !names::is_solutions(&names::of(folder)));
    folders.sort();
    folders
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
