//! Pull requests: each one's files are those that its own commits changed.

use std::collections::HashSet;

use super::git::history::History;
use super::git::objects::Objects;
use super::git::work::Work;
use super::git::{Reference, Repository};
use super::{Error, Request, Submission};

/// The number in `refs/pull/N/head`.
pub fn number(reference: &Reference) -> Option<u64> {
    reference.name.strip_prefix("refs/pull/")?.strip_suffix("/head")?.parse().ok()
}

pub fn all(repository: &Repository, references: &[Reference], request: &Request) -> Result<Vec<Submission>, Error> {
    let is_branch = |name: &str| name.starts_with("refs/heads/") || name.starts_with("refs/remotes/");
    let branches: Vec<&Reference> = references.iter().filter(|reference| is_branch(&reference.name)).collect();
    let pulls: Vec<(u64, &str)> = references.iter().filter_map(|pull| Some((number(pull)?, &*pull.commit))).collect();
    let main = repository.commit("HEAD").ok();

    let mut history = History::default();
    let tips = branches.iter().map(|branch| &*branch.commit).chain(main.as_deref());
    history.load(repository, tips.chain(pulls.iter().map(|pull| pull.1)))?;
    let main = main.and_then(|main| history.find(&main));
    let branches: Vec<usize> = branches.iter().filter_map(|branch| history.find(&branch.commit)).collect();
    let heads: HashSet<usize> = pulls.iter().filter_map(|pull| history.find(pull.1)).collect();

    let mut objects = Objects::new(repository)?;
    let mut submissions = Vec::new();
    for (number, head) in pulls {
        let Some(head) = history.find(head) else { continue };
        let mut submission = Submission::named(&format!("pr-{number}"));
        submission.student.pull_request = Some(number);
        submission.student.login = merged_from(&history, head);
        // A branch that ends in the same author's commit is the student's own, pushed to the shared repository.
        let others = branches.iter().filter(|&&tip| !history.commits[tip].same_author(&history.commits[head]));
        let upstream: Vec<usize> = others.copied().chain(main).collect();
        let work = Work::new(&history, history.own_commits(head, &upstream, &heads)).cut(&mut submission, request);
        work.deliver(&mut submission, &mut objects, request)?;
        submissions.push(submission);
    }
    Ok(submissions)
}

/// The login in the message that GitHub writes when it merges a pull request.
pub fn merged_login(subject: &str) -> Option<&str> {
    let (_, source) = subject.strip_prefix("Merge pull request #")?.split_once(" from ")?;
    Some(source.split_once('/')?.0)
}

fn merged_from(history: &History, head: usize) -> Option<String> {
    let mut merges = history.commits.iter().filter(|node| node.parents.get(1) == Some(&head));
    merges.find_map(|merge| merged_login(&merge.subject)).map(super::names::clean)
}
