//! Forks with their history, where a student's files are those that their own commits changed.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::trunk;
use super::upstream::{Upstream, is_most};
use crate::submission::current::Submission;
use crate::submission::git::Repository;
use crate::submission::git::history::{History, Node};
use crate::submission::git::objects::Objects;
use crate::submission::git::work::Work;
use crate::submission::{Error, Request, names};

pub struct Fork {
    folder: PathBuf,
    repository: Repository,
    head: usize,
    /// The tips of its other branches, by name.
    branches: Vec<(String, usize)>,
    /// The tips of a remote called `upstream`.
    upstream: Vec<usize>,
    login: Option<String>,
    /// The name and address that git would sign the student's next commit with.
    signature: Vec<String>,
}

impl Fork {
    pub fn load(folder: &Path, repository: Repository, history: &mut History) -> Result<Self, Error> {
        if repository.is_shallow()? {
            return Err(Error::new("the clone is shallow; run `git fetch --unshallow` in it"));
        }
        let head = history.load_one(&repository, "HEAD")?;
        let references: Vec<_> = repository.references()?.into_iter().filter(|it| it.is_branch()).collect();
        history.load(&repository, references.iter().map(|reference| &*reference.commit))?;
        let tips = references.into_iter().filter_map(|it| Some((it.name, history.find(&it.commit)?)));
        let (upstream, branches): (Vec<_>, _) = tips.partition(|(name, _)| name.starts_with("refs/remotes/upstream/"));
        let (upstream, login) = (upstream.into_iter().map(|(_, tip)| tip).collect(), repository.origin_login());
        Ok(Self { folder: folder.to_owned(), repository, head, branches, upstream, login, signature: Vec::new() })
    }

    fn is_student(&self, node: &Node) -> bool {
        self.signature.iter().any(|part| part.eq_ignore_ascii_case(&node.email) || *part == node.name)
    }

    /// Whether the fork's folder or its origin is named after `name`.
    fn is_named(&self, name: &str) -> bool {
        let folder = names::of(&self.folder);
        self.login.iter().chain([&folder]).any(|known| names::same_person(name, known))
    }

    /// The commits past the upstream, and the same student's earlier ones that the upstream has merged.
    fn work<'a>(&self, history: &'a History, head: usize, upstream: &[usize]) -> Work<'a> {
        let nodes = &history.commits;
        let mut on_trunk = vec![false; nodes.len()];
        for &tip in upstream {
            let mut line = history.first_parents(tip);
            while line.next().is_some_and(|commit| !std::mem::replace(&mut on_trunk[commit], true)) {}
        }
        let past = if on_trunk[head] { Vec::new() } else { history.own_commits(head, upstream, &HashSet::new()) };
        let reached = history.reach([head]);
        let commits = || (0..=head).filter(|&commit| reached[commit]);
        let from_fork =
            commits().filter(|&merge| nodes[merge].merged_login().is_some_and(|login| self.is_named(login)));
        let merged = from_fork.filter_map(|merge| nodes[merge].parents.get(1).copied());
        let known = trunk::authors(past.iter().copied().chain(merged).map(|commit| &nodes[commit]));
        let instructor = &nodes[history.root(head)];
        let is_own = |node: &Node| {
            let is_named = || self.is_named(&node.name) || node.login().is_some_and(|login| self.is_named(login));
            !node.same_author(instructor)
                && (known.iter().any(|known| known.same_author(node)) || self.is_student(node) || is_named())
        };
        let staff = trunk::authors(commits().filter(|&commit| on_trunk[commit]).map(|commit| &nodes[commit]));
        let earlier = commits().filter(|&commit| {
            let node = &nodes[commit];
            // A commit on the upstream's own line is the student's only if it was merged without a merge commit.
            is_own(node) && (!on_trunk[commit] || self.is_student(node) || self.is_named(&node.name))
        });
        let is_feedback = |commit: &usize| {
            staff.iter().any(|member| member.same_author(&nodes[*commit]) && !is_own(member))
                && past.iter().any(|&other| !nodes[other].same_author(&nodes[*commit]) && is_own(&nodes[other]))
        };
        let own: BTreeSet<usize> = past.iter().copied().filter(|commit| !is_feedback(commit)).chain(earlier).collect();
        Work::new(history, head, own.into_iter().collect())
    }

    fn submission(&self, history: &History, upstream: &[usize], request: &Request) -> Result<Submission, Error> {
        let mut submission = Submission::of(names::of(&self.folder).trim_end_matches(".git"));

        let mut work = self.work(history, self.head, upstream);
        let mut is_checked_out = !self.repository.is_bare();
        if !work.has_code() {
            let mut branches: Vec<_> = self.branches.iter().filter(|(_, tip)| *tip != self.head).collect();
            branches.sort_by_key(|(_, tip)| history.commits[*tip].time);
            let mut others = branches.iter().rev().map(|(name, tip)| (name, self.work(history, *tip, upstream)));
            if let Some((name, other)) = others.find(|(_, other)| other.has_code()) {
                submission.flag(say!(request.lang, "submission-other-branch", branch = names::base(name)));
                (work, is_checked_out) = (other, false);
            }
        }
        if is_checked_out && !(request.as_of.is_some() && work.has_code()) {
            work.deliver_checkout(&mut submission, (&self.repository, &self.folder), false, request)?;
        } else {
            work.deliver(&mut submission, &mut Objects::new(&self.repository)?, request)?;
        }
        if submission.times.uncommitted {
            submission.flag(say!(request.lang, "submission-uncommitted"));
        }
        if !submission.has_code() && request.upstream.is_none() && !upstream.is_empty() {
            submission.flag(say!(request.lang, "submission-no-own-commits"));
        }
        Ok(submission)
    }
}

/// A folder whose history cannot be used, and why.
pub type Unusable = (PathBuf, Error);

pub fn gather(
    clones: Vec<(PathBuf, Repository)>,
    upstream: &Upstream,
    request: &Request,
) -> Result<(Vec<Submission>, Vec<Unusable>), Error> {
    let mut history = History::default();
    let given = upstream.repository.as_ref().map(|it| history.load_branches(it)).transpose()?.unwrap_or_default();
    let given_roots: HashSet<usize> = given.iter().map(|&tip| history.root(tip)).collect();
    let mut families: BTreeMap<usize, Vec<Fork>> = BTreeMap::new();
    let (mut submissions, mut unusable) = (Vec::new(), Vec::new());
    for (folder, repository) in clones {
        match Fork::load(&folder, repository, &mut history) {
            Ok(fork) => families.entry(history.root(fork.head)).or_default().push(fork),
            Err(error) => unusable.push((folder, error)),
        }
    }
    let templates = template_roots(&history, &families, &given);
    for (root, forks) in &families {
        let heads: Vec<usize> = forks.iter().map(|fork| fork.head).collect();
        let holds_deliveries = || forks[0].folder.join(request.under()).is_dir();
        let trunk = match heads[..] {
            _ if given_roots.contains(root) => given.clone(),
            [_] if templates.contains(root) => vec![*root],
            [head] if holds_deliveries() => {
                trunk::of_one(&history, head, request.under(), |node| forks[0].is_named(&node.name))
            }
            [_] => Vec::new(),
            _ => trunk::of_class(&history, &heads),
        };
        for fork in forks {
            let trunk: Vec<usize> = trunk.iter().chain(&fork.upstream).copied().collect();
            match fork.submission(&history, &trunk, request) {
                Ok(mut submission) => {
                    // An origin that several clones share is an organisation, not a student.
                    let is_personal =
                        families.values().flatten().filter(|other| other.login == fork.login).count() == 1;
                    submission.student.login = fork.login.clone().filter(|_| is_personal).or(submission.student.login);
                    submissions.push(submission);
                }
                Err(error) => unusable.push((fork.folder.clone(), error)),
            }
        }
    }
    Ok((submissions, unusable))
}

/// Repositories made from a template, as GitHub Classroom's are, share no commit, but begin with the same files.
fn template_roots(history: &History, families: &BTreeMap<usize, Vec<Fork>>, given: &[usize]) -> HashSet<usize> {
    let files = |commit: usize| history.commits[commit].changes.iter().map(|change| (&change.path, &change.after));
    let in_upstream = history.reach(given.iter().copied());
    let given: HashSet<_> = (0..in_upstream.len()).filter(|&commit| in_upstream[commit]).flat_map(files).collect();
    let mut continued: HashMap<Vec<_>, usize> = HashMap::new();
    for (&root, _) in families.iter().filter(|(root, forks)| forks.iter().any(|fork| fork.head != **root)) {
        *continued.entry(files(root).collect()).or_default() += 1;
    }
    let is_template = |&root: &usize| {
        let count = continued.get(&files(root).collect::<Vec<_>>()).copied().unwrap_or(0);
        is_most(count, families.len()) || files(root).all(|file| given.contains(&file))
    };
    families.keys().copied().filter(is_template).collect()
}

/// The work of whoever is sitting at the checkout `root`, committed or not.
pub fn at_hand(
    root: &Path,
    repository: Repository,
    upstream: &Upstream,
    request: &Request,
) -> Result<Submission, Error> {
    let mut history = History::default();
    let fork = Fork { signature: repository.signature(), ..Fork::load(root, repository, &mut history)? };
    let mut trunk = fork.upstream.clone();
    if let Some(upstream) = &upstream.repository {
        trunk.extend(history.load_branches(upstream)?);
    }
    trunk.extend(trunk::of_one(&history, fork.head, request.under(), |node| fork.is_student(node)));
    let mut submission = Submission::named(&names::of(root));
    fork.work(&history, fork.head, &trunk).deliver_checkout(
        &mut submission,
        (&fork.repository, root),
        true,
        request,
    )?;
    submission.student.login = submission.student.login.take().or(fork.login);
    Ok(submission)
}
