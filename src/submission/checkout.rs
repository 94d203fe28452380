//! One checkout in which every student has a folder under the delivery folder.

use std::collections::{BTreeMap, BTreeSet};

use super::current::Submission;
use super::error::Error;
use super::git::Repository;
use super::git::history::History;
use super::git::objects::Objects;
use super::git::work::Work;
use super::place::Place;
use super::request::Request;
use super::store::{Entry, Store};
use super::{intake, names, place};

/// Whether anyone has handed in under `under`.
pub fn holds_deliveries<Key>(entries: &[Entry<Key>], under: &str) -> bool {
    entries.iter().any(|entry| delivery_of(under, &entry.path).is_some())
}

/// The folder under `under` that holds `path`, or the path itself for a source file left directly there.
pub fn delivery_of<'a>(under: &str, path: &'a str) -> Option<&'a str> {
    let loose = || (names::inside(under, path).is_some() && names::looks_like_code(path)).then_some(path);
    place::folder_of(under, path).filter(|folder| !names::is_tool_folder(names::base(folder))).or_else(loose)
}

/// The submissions, and the paths with code that belong to none.
pub fn gather<S: Store>(
    store: &mut S,
    entries: Vec<Entry<S::Key>>,
    repository: Option<&Repository>,
    request: &Request,
) -> Result<(Vec<Submission>, Vec<String>), Error> {
    let under = request.under();
    let mut deliveries: BTreeMap<String, Vec<Entry<S::Key>>> = BTreeMap::new();
    let mut left_out = BTreeSet::new();
    for entry in entries {
        match delivery_of(under, &entry.path) {
            Some(folder) if names::is_solutions(folder) => drop(left_out.insert(folder.to_owned())),
            Some(delivery) => deliveries.entry(delivery.to_owned()).or_default().push(entry),
            None if names::language(&entry.path).is_some() && !names::is_litter(&entry.path) => {
                left_out.insert(entry.path);
            }
            None => {}
        }
    }
    let mut history = History::default();
    let head = repository.filter(|repository| repository.is_shallow().is_ok_and(|shallow| !shallow));
    let head = head.and_then(|repository| history.load_one(repository, "HEAD").ok());
    let mut commits = head.map(|head| commits_by_delivery(&history, head, under)).unwrap_or_default();

    let mut submissions = Vec::new();
    for (delivery, entries) in deliveries {
        let is_folder = entries.iter().any(|entry| entry.path != delivery);
        let mut submission = Submission::of(if is_folder { names::base(&delivery) } else { names::stem(&delivery) });

        let work =
            head.zip(commits.remove(&delivery)).map(|(head, own)| Work::new(&history, head, own).only(&delivery));
        if let Some((earlier, repository)) =
            work.as_ref().and_then(|work| work.cut(&mut submission, request)).zip(repository)
        {
            earlier.deliver_whole(&mut submission, &mut Objects::new(repository)?, request)?;
        } else {
            intake::take(&mut submission, store, entries, request);
            work.inspect(|work| work.sign(&mut submission));
        }
        let changed = submission.files.iter().map(|file| file.path.clone()).collect();
        let folder = is_folder.then(|| delivery.clone());
        submission.place = Some(Place { folder, changed, foreign: Vec::new(), inferred: repository.is_none() });
        submissions.push(submission);
    }
    Ok((submissions, left_out.into_iter().collect()))
}

/// Each delivery's commits, less those of the instructor filing it or of a classmate touching it.
fn commits_by_delivery(history: &History, head: usize, under: &str) -> BTreeMap<String, Vec<usize>> {
    let nodes = &history.commits;
    let mut touching: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut staff = vec![&nodes[history.root(head)]];
    for (commit, node) in nodes.iter().enumerate() {
        let deliveries: BTreeSet<&str> = node.edits().filter_map(|change| delivery_of(under, &change.path)).collect();
        deliveries.iter().for_each(|delivery| touching.entry(names::clean(delivery)).or_default().push(commit));
        let makes_folder = node.edits().any(|change| names::inside(under, &change.path).is_some());
        if touching.is_empty() && makes_folder {
            staff.push(node);
        }
    }
    let starters: Vec<usize> = touching.values().map(|commits| commits[0]).collect();
    for commits in touching.values_mut() {
        commits.retain(|&commit| !staff.iter().any(|member| member.same_author(&nodes[commit])));
        let Some(&first) = commits.first() else { continue };
        let by = |author: usize, commit: usize| nodes[author].same_author(&nodes[commit]);
        commits.retain(|&commit| by(first, commit) || !starters.iter().any(|&starter| by(starter, commit)));
    }
    touching
}
