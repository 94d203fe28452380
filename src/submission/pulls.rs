//! Pull requests: each one's files are those that its own commits changed.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use jiff::Timestamp;

use super::error::Error;
use super::git::history::History;
use super::git::objects::Objects;
use super::git::work::Work;
use super::git::{GitRef, Repository, too_shallow};
use super::names;
use super::request::Request;
use super::work::Submission;

/// What `head` adds to `base`. Its id is the student's folder; `place` has every path that it changes.
pub fn pull_request(
    repository: &Path,
    base: &str,
    head: &str,
    (server_time, login): (Option<Timestamp>, Option<String>),
    request: &Request,
) -> Result<Submission, Error> {
    let repository = Repository::holding(repository)?;
    let mut history = History::default();
    let (base_commit, head) = (history.load_one(&repository, base)?, history.load_one(&repository, head)?);
    let adds_nothing = history.first_parents(base_commit).any(|commit| commit == head);
    let own = if adds_nothing { Vec::new() } else { history.own_commits(head, &[base_commit], &HashSet::new()) };
    if is_cut_short(&history, &own, &repository)? {
        return Err(too_shallow(base));
    }
    let mut submission = Submission::default();
    submission.student.login = login;
    Work::new(&history, head, own).deliver(&mut submission, &mut Objects::new(&repository)?, request)?;
    let folder = submission.place.as_ref().and_then(|place| place.folder.as_deref());
    submission.id = folder.map_or("pull-request", names::base).to_owned();
    submission.times.server = server_time;
    Ok(submission)
}

/// Where a shallow history stops, a commit seems to add every file of the repository.
fn is_cut_short(history: &History, own: &[usize], repository: &Repository) -> Result<bool, Error> {
    Ok(own.iter().any(|&commit| history.commits[commit].parents.is_empty()) && repository.is_shallow()?)
}

pub fn all(repository: &Repository, references: &[GitRef], request: &Request) -> Result<Vec<Submission>, Error> {
    let pulls: Vec<(u64, &str)> =
        references.iter().filter_map(|pull| Some((pull.pull_request()?, &*pull.commit))).collect();
    let mut history = History::default();
    let branches = history.load_branches(repository)?;
    history.load(repository, pulls.iter().map(|pull| pull.1))?;
    // The instructor may have one of the pull requests checked out.
    let main = ["refs/heads/main", "refs/heads/master", "HEAD"]
        .iter()
        .find_map(|name| history.load_one(repository, name).ok());
    let heads: HashSet<usize> = pulls.iter().filter_map(|pull| history.find(pull.1)).collect();
    let roots: BTreeSet<usize> = branches.iter().map(|&tip| history.root(tip)).collect();

    let mut submissions = Vec::new();
    let mut objects = Objects::new(repository)?;
    for (number, head) in pulls {
        let Some(head) = history.find(head) else { continue };
        let mut submission = Submission::named(&format!("pr-{number}"));
        submission.student.pull_request = Some(number);
        let mut merges = history.commits.iter().filter(|node| node.parents.get(1) == Some(&head));
        submission.student.login = merges.find_map(|merge| merge.merged_login()).map(names::clean);
        // The student's own branch may be in the shared repository too.
        let is_own_branch = |tip: usize| {
            let author = |commit: usize| history.commits[tip].same_author(&history.commits[commit]);
            tip == head || (author(head) && !roots.iter().any(|&root| author(root)))
        };
        let upstream: Vec<usize> = branches.iter().copied().filter(|&tip| !is_own_branch(tip)).chain(main).collect();
        let own = history.own_commits(head, &upstream, &heads);
        if is_cut_short(&history, &own, repository)? {
            return Err(too_shallow(&format!("the base of pull request {number}")));
        }
        if let Err(error) = Work::new(&history, head, own).deliver(&mut submission, &mut objects, request) {
            submission.flag(say!(
                request.lang,
                "submission-unreadable",
                file = &submission.id,
                cause = error.to_string()
            ));
            objects = Objects::new(repository)?;
        }
        submissions.push(submission);
    }
    Ok(submissions)
}
