//! The commit graph with what each commit changed, and which commits are one student's.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use super::repository::{GitRef, Repository, is_link};
use crate::model::encoding::utf8_or_windows;
use crate::submission::Error;

/// Commits are referred to by their position, and parents stand before their children.
#[derive(Debug, Default)]
pub struct History {
    pub commits: Vec<Node>,
    positions: HashMap<String, usize>,
    /// The commits that added each path.
    additions: HashMap<String, Vec<usize>>,
}

#[derive(Debug)]
pub struct Node {
    pub id: String,
    pub parents: Vec<usize>,
    /// The committer's date, which also moves when a commit is amended.
    pub time: Timestamp,
    pub name: String,
    pub email: String,
    pub subject: String,
    /// For a merge, only the files that differ from every parent.
    pub changes: Vec<Change>,
}

#[derive(Debug)]
pub struct Change {
    pub path: String,
    /// The blob in each parent.
    pub before: Vec<Option<String>>,
    pub after: Option<String>,
    pub is_link: bool,
}

impl Node {
    pub fn same_author(&self, other: &Self) -> bool {
        (!self.email.is_empty() && self.email.eq_ignore_ascii_case(&other.email)) || self.name == other.name
    }

    /// The login in the address that GitHub gives to commits made on its site.
    pub fn login(&self) -> Option<&str> {
        self.email.strip_suffix("@users.noreply.github.com")?.rsplit('+').next()
    }

    /// The login in the message that GitHub writes when it merges a pull request.
    pub fn merged_login(&self) -> Option<&str> {
        let (_, source) = self.subject.strip_prefix("Merge pull request #")?.split_once(" from ")?;
        Some(source.split_once('/')?.0)
    }

    /// What the author changed. In a merge, a file that both sides had changed is git's doing.
    pub fn edits(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| change.before.iter().flatten().collect::<HashSet<_>>().len() < 2)
    }
}

impl History {
    /// Adds `tips` and their ancestors, with two git processes however many they are.
    pub fn load<'a>(&mut self, from: &Repository, tips: impl IntoIterator<Item = &'a str>) -> Result<(), Error> {
        let wanted: String =
            tips.into_iter().filter(|tip| self.find(tip).is_none()).flat_map(|tip| [tip, "\n"]).collect();
        if wanted.is_empty() {
            return Ok(());
        }
        let format = "--format=%H%x00%P%x00%ct%x00%an%x00%ae%x00%s";
        let log =
            from.run(&["rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", format, "--stdin"], &wanted)?;
        let log = utf8_or_windows(&log);
        let rows = log.split('\n').filter_map(|line| <[&str; 6]>::try_from(line.split('\0').collect::<Vec<_>>()).ok());
        let rows: Vec<_> = rows.filter(|row| self.find(row[0]).is_none()).collect();
        let ids: String = rows.iter().flat_map(|row| [row[0], "\n"]).collect();
        let diff = ["diff-tree", "--stdin", "-r", "-c", "--root", "--raw", "-z", "--no-renames", "--no-abbrev"];
        let mut changes = parse_changes(&utf8_or_windows(&from.run(&diff, &ids)?));
        for [id, parents, time, name, email, subject] in rows {
            let seconds = time.parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok());
            self.push(Node {
                id: id.to_owned(),
                parents: parents.split(' ').filter_map(|parent| self.find(parent)).collect(),
                time: seconds.unwrap_or(Timestamp::MAX),
                name: name.to_owned(),
                email: email.to_owned(),
                subject: subject.to_owned(),
                changes: changes.remove(id).unwrap_or_default(),
            });
        }
        Ok(())
    }

    fn push(&mut self, node: Node) {
        let position = self.commits.len();
        for change in node.changes.iter().filter(|change| change.before.iter().all(Option::is_none)) {
            self.additions.entry(change.path.clone()).or_default().push(position);
        }
        self.positions.insert(node.id.clone(), position);
        self.commits.push(node);
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    pub fn additions(&self, path: &str) -> &[usize] {
        self.additions.get(path).map_or(&[], Vec::as_slice)
    }

    /// For each commit, whether it is one of `tips` or an ancestor of one.
    pub fn reach(&self, tips: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut reached = vec![false; self.commits.len()];
        let mut pending: Vec<usize> = tips.into_iter().collect();
        while let Some(commit) = pending.pop() {
            if !std::mem::replace(&mut reached[commit], true) {
                pending.extend(&self.commits[commit].parents);
            }
        }
        reached
    }

    pub fn first_parents(&self, tip: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tip), |&commit| self.commits[commit].parents.first().copied())
    }

    /// The commit that began the history of `tip`.
    pub fn root(&self, tip: usize) -> usize {
        self.first_parents(tip).last().unwrap_or(tip)
    }

    /// Loads every branch of `repository` and gives their tips.
    pub fn load_branches(&mut self, repository: &Repository) -> Result<Vec<usize>, Error> {
        let branches = repository.references()?.into_iter().filter(GitRef::is_branch);
        let tips: Vec<String> = branches.map(|branch| branch.commit).chain(repository.commit("HEAD").ok()).collect();
        self.load(repository, tips.iter().map(String::as_str))?;
        Ok(tips.iter().filter_map(|tip| self.find(tip)).collect())
    }

    /// Loads one revision and gives its position.
    pub fn load_one(&mut self, repository: &Repository, revision: &str) -> Result<usize, Error> {
        let id = repository.commit(revision)?;
        self.load(repository, [id.as_str()])?;
        self.find(&id).ok_or_else(|| Error::new(format!("git does not list the commit {revision}; run `git fsck`")))
    }

    /// The commits of `head` that `bases` lack, ancestors first.
    pub fn beyond(&self, head: usize, bases: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let (ours, theirs) = (self.reach([head]), self.reach(bases));
        (0..=head).filter(|&commit| ours[commit] && !theirs[commit]).collect()
    }

    /// The commits that `head` brought to the `upstream` branches, or would bring, ancestors first.
    /// `other_heads` end the work of others, which matters where no merge commit marks the boundary.
    pub fn own_commits(&self, head: usize, upstream: &[usize], other_heads: &HashSet<usize>) -> Vec<usize> {
        let mut holds_head = vec![false; self.commits.len()];
        for (position, commit) in self.commits.iter().enumerate().skip(head) {
            holds_head[position] = position == head || commit.parents.iter().any(|&parent| holds_head[parent]);
        }
        let mut own = if upstream.iter().any(|&tip| self.first_parents(tip).any(|commit| commit == head)) {
            self.fast_forwarded(head, other_heads)
        } else {
            // A branch that has merged the head is taken as it stood just before.
            let in_upstream = self.reach(upstream.iter().copied());
            let merges = (head + 1..self.commits.len()).filter(|&commit| holds_head[commit] && in_upstream[commit]);
            let before = merges.map(|merge| self.commits[merge].parents[0]);
            self.beyond(head, before.chain(upstream.iter().copied()).filter(|&base| !holds_head[base]))
        };
        own.sort_unstable();
        own
    }

    /// The run of commits by the head's author.
    fn fast_forwarded(&self, head: usize, other_heads: &HashSet<usize>) -> Vec<usize> {
        let run = self.first_parents(head).take_while(|&commit| {
            let node = &self.commits[commit];
            !node.parents.is_empty()
                && (commit == head || (node.same_author(&self.commits[head]) && !other_heads.contains(&commit)))
        });
        run.collect()
    }
}

/// Reads `diff-tree --raw -z`: a commit's id, then for each file `:modes ids status` and its path.
fn parse_changes(output: &str) -> HashMap<String, Vec<Change>> {
    let mut changes: HashMap<String, Vec<Change>> = HashMap::new();
    let mut fields = output.split('\0');
    let mut commit = "";
    while let Some(field) = fields.next() {
        let parents = field.bytes().take_while(|&byte| byte == b':').count();
        if parents == 0 {
            commit = field.trim();
            continue;
        }
        let words: Vec<&str> = field[parents..].split(' ').collect();
        let (Some(path), Some(ids)) = (fields.next(), words.get(parents + 1..2 * parents + 2)) else { break };
        let blob = |id: &&str| id.bytes().any(|digit| digit != b'0').then(|| (*id).to_owned());
        changes.entry(commit.to_owned()).or_default().push(Change {
            path: path.to_owned(),
            before: ids[..parents].iter().map(blob).collect(),
            after: blob(&ids[parents]),
            is_link: is_link(words[parents]),
        });
    }
    changes
}
