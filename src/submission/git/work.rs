//! Turns a student's own commits into a submission.

use std::collections::{BTreeMap, BTreeSet};

use super::history::{Change, History, Node};
use super::objects::Objects;
use crate::submission::intake::{self, Entry};
use crate::submission::{Commit, Error, Place, Request, Submission, names, place};

/// One student's commits, ancestors first.
pub struct Work<'a> {
    history: &'a History,
    commits: Vec<usize>,
}

/// What became of one path over all the commits.
pub struct NetChange<'a> {
    pub existed: bool,
    pub last: &'a Change,
}

impl<'a> Work<'a> {
    pub fn new(history: &'a History, commits: Vec<usize>) -> Self {
        Self { history, commits }
    }

    fn nodes(&self) -> impl DoubleEndedIterator<Item = &'a Node> {
        self.commits.iter().map(|&commit| &self.history.commits[commit])
    }

    /// The work as it stood at `request.as_of`, if it had been begun by then and was changed afterwards.
    pub fn cut(self, submission: &mut Submission, request: &Request) -> Self {
        let Some(limit) = request.as_of else { return self };
        let mut late = BTreeSet::new();
        for (&commit, node) in self.commits.iter().zip(self.nodes()) {
            if node.time > limit || node.parents.iter().any(|parent| late.contains(parent)) {
                late.insert(commit);
            }
        }
        let Some(&head) = self.commits.iter().rfind(|commit| !late.contains(commit)) else { return self };
        let reached = self.history.reach([head]);
        let earlier = Self::new(self.history, self.commits.iter().copied().filter(|&commit| reached[commit]).collect());
        let changed_later = late.iter().any(|&commit| edits(&self.history.commits[commit]).next().is_some());
        if !changed_later || earlier.changes().values().all(|change| change.last.after.is_none()) {
            return self;
        }
        let id = &self.history.commits[head].id;
        submission.remark(say!(request.lang, "submission-earlier-commit", commit = &id[..7]));
        earlier
    }

    /// Leaves out what was changed and then put back.
    pub fn changes(&self) -> BTreeMap<&'a str, NetChange<'a>> {
        let mut ends: BTreeMap<&str, (&Option<String>, &Change)> = BTreeMap::new();
        for change in self.nodes().flat_map(edits) {
            ends.entry(&change.path).or_insert((&change.before[0], change)).1 = change;
        }
        let lasting = ends.into_iter().filter(|(_, (before, last))| **before != last.after);
        lasting.map(|(path, (before, last))| (path, NetChange { existed: before.is_some(), last })).collect()
    }

    /// Fills in the files, their place, the times and the authors.
    pub fn deliver(&self, submission: &mut Submission, objects: &mut Objects, request: &Request) -> Result<(), Error> {
        let changes = self.changes();
        let head = self.nodes().next_back().map_or("", |node| &node.id);
        let mut entries = Vec::new();
        for (path, NetChange { last, .. }) in &changes {
            let Some(last_blob) = last.after.as_ref().filter(|_| !names::is_litter(path)) else { continue };
            // A merge from upstream may have removed the file, as when the instructor has filed it elsewhere.
            let blob = match objects.at(head, path)?.filter(|object| object.is_blob) {
                Some(blob) => Some(blob),
                None => objects.find(last_blob)?,
            };
            let (key, size) = blob.map_or((last_blob.clone(), 0), |blob| (blob.id, blob.size));
            entries.push(Entry { path: names::clean(path), size, is_link: last.is_link, key });
        }
        intake::take(submission, objects, entries, request);
        let existed = changes.iter().map(|(path, change)| ((*path).to_owned(), change.existed)).collect();
        self.locate(submission, &existed, request);
        self.sign(submission);
        Ok(())
    }

    /// Finds the student's folder and drops the files of others. `changed` tells whether each path existed before.
    pub fn locate(&self, submission: &mut Submission, changed: &BTreeMap<String, bool>, request: &Request) {
        let under = request.delivery_folder.as_deref();
        let taken = under.map(|under| self.folders_of_others(under)).unwrap_or_default();
        let folder =
            under.and_then(|under| place::own_folder(under, &submission.files, |folder| taken.contains(folder)));
        let is_foreign = |path: &str, existed: bool| {
            let cleaned = names::clean(path);
            match under.and_then(|under| place::folder_of(under, &cleaned)) {
                Some(holder) if Some(holder) == folder.as_deref() => false,
                Some(holder) if taken.contains(holder) => true,
                // With no folder to hand in under, completing the instructor's template is the assignment.
                _ if under.is_none() && names::language(path).is_some() => false,
                _ => existed && !self.history.additions(path).iter().any(|&commit| self.is_by_student(commit)),
            }
        };
        let foreign = changed.iter().filter(|(path, existed)| is_foreign(path, **existed));
        let foreign: Vec<String> = foreign.map(|(path, _)| names::clean(path)).collect();
        let is_own = |file: &crate::submission::File| !foreign.contains(&file.path);
        // Work done in the wrong file is still marked, so that the rejection shows what it would have earned.
        if submission.files.iter().any(|file| is_own(file) && file.text.is_some()) {
            submission.files.retain(is_own);
        }
        if let Some(folder) = &folder {
            submission.known_as(names::base(folder));
        }
        submission.place =
            Some(Place { folder, changed: changed.keys().map(|path| names::clean(path)).collect(), foreign });
    }

    fn is_by_student(&self, commit: usize) -> bool {
        self.nodes().any(|node| node.same_author(&self.history.commits[commit]))
    }

    /// The folders under `under` that someone else had started in the history that this work builds on.
    fn folders_of_others(&self, under: &str) -> BTreeSet<String> {
        let reached = self.history.reach(self.commits.last().copied());
        let mut starters: BTreeMap<String, usize> = BTreeMap::new();
        for (commit, node) in self.history.commits.iter().enumerate().filter(|&(commit, _)| reached[commit]) {
            for folder in node.changes.iter().filter_map(|change| place::folder_of(under, &change.path)) {
                starters.entry(names::clean(folder)).or_insert(commit);
            }
        }
        starters.into_iter().filter(|&(_, commit)| !self.is_by_student(commit)).map(|(folder, _)| folder).collect()
    }

    /// Takes the times and the authors from the commits that changed the submission's files.
    pub fn sign(&self, submission: &mut Submission) {
        let paths: BTreeSet<&str> = submission.files.iter().map(|file| file.path.as_str()).collect();
        let is_delivered = |change: &Change| {
            let path = names::clean(&change.path);
            let unpacked = || paths.iter().any(|file| names::inside(&path, file).is_some());
            paths.contains(path.as_str()) || (names::is_zip(&path) && unpacked())
        };
        let counted = self.nodes().filter(|node| edits(node).any(is_delivered));
        submission.times.commits = counted.map(|node| Commit { id: node.id.clone(), time: node.time }).collect();
        for node in self.nodes().filter(|node| node.parents.len() < 2) {
            submission.known_as(&node.name);
            let email = names::clean(&node.email);
            if let Some(account) = email.strip_suffix("@users.noreply.github.com") {
                let login = account.rsplit('+').next().unwrap_or(account);
                submission.student.login.get_or_insert_with(|| login.to_owned());
            }
            if !email.is_empty() && !submission.student.emails.contains(&email) {
                submission.student.emails.push(email);
            }
        }
    }
}

/// What the author changed. In a merge, a file that both sides had changed is git's doing.
fn edits(node: &Node) -> impl Iterator<Item = &Change> {
    node.changes.iter().filter(|change| {
        let versions: BTreeSet<&String> = change.before.iter().flatten().collect();
        versions.len() < 2
    })
}
