//! Turns a student's own commits into a submission.

use std::collections::{BTreeMap, BTreeSet};

use super::history::{Change, History, Node};
use super::objects::Objects;
use crate::model::Pick;
use crate::submission::current::Submission;
use crate::submission::intake;
use crate::submission::store::Entry;
use crate::submission::{Commit, Error, Request, names};

/// The digits by which git and GitHub show a commit.
const SHORT_ID: usize = 7;

/// One student's commits, ancestors first.
#[derive(Clone)]
pub struct Work<'a> {
    pub(super) history: &'a History,
    /// Where the student's branch stands, which may be past their last commit.
    pub(super) head: usize,
    commits: Vec<usize>,
    /// In a history that holds the whole class, the one path that is this student's.
    scope: Option<&'a str>,
}

/// What became of one path over all the commits.
pub struct NetChange<'a> {
    pub existed: bool,
    pub last: &'a Change,
}

impl<'a> Work<'a> {
    pub fn new(history: &'a History, head: usize, commits: Vec<usize>) -> Self {
        Self { history, head, commits, scope: None }
    }

    #[must_use]
    pub fn only(self, path: &'a str) -> Self {
        Self { scope: Some(path), ..self }
    }

    pub(super) fn nodes(&self) -> impl DoubleEndedIterator<Item = &'a Node> {
        self.commits.iter().map(|&commit| &self.history.commits[commit])
    }

    fn edits(&self, node: &'a Node) -> impl Iterator<Item = &'a Change> {
        node.edits().filter(|change| {
            self.scope.is_none_or(|scope| {
                let path = names::clean(&change.path);
                path == scope || names::inside(scope, &path).is_some()
            })
        })
    }

    /// The work as it stood at `request.as_of`, if it held code by then and was changed afterwards.
    pub fn cut(&self, submission: &mut Submission, request: &Request) -> Option<Self> {
        let limit = request.as_of?;
        let mut late = BTreeSet::new();
        for (&commit, node) in self.commits.iter().zip(self.nodes()) {
            if node.time > limit || node.parents.iter().any(|parent| late.contains(parent)) {
                late.insert(commit);
            }
        }
        late.iter().find(|&&commit| self.edits(&self.history.commits[commit]).next().is_some())?;
        let head = *self.commits.iter().rfind(|commit| !late.contains(commit))?;
        let reached = self.history.reach([head]);
        let commits = self.commits.iter().copied().filter(|&commit| reached[commit] && !late.contains(&commit));
        let earlier = Self { head, commits: commits.collect(), ..*self };
        earlier.has_code().then(|| {
            submission.pick = Some(Pick { has_later_work: true, ..Pick::default() });
            submission.remark(say!(
                request.lang,
                "submission-earlier-commit",
                commit = &self.history.commits[head].id[..SHORT_ID]
            ));
            earlier
        })
    }

    pub fn has_code(&self) -> bool {
        self.changes().iter().any(|(path, change)| change.last.after.is_some() && names::looks_like_code(path))
    }

    /// Leaves out what was changed and then put back.
    pub fn changes(&self) -> BTreeMap<&'a str, NetChange<'a>> {
        let mut ends: BTreeMap<&str, (&Option<String>, &Change)> = BTreeMap::new();
        for change in self.nodes().flat_map(|node| self.edits(node)) {
            ends.entry(&change.path).or_insert((&change.before[0], change)).1 = change;
        }
        let lasting = ends.into_iter().filter(|(_, (before, last))| **before != last.after);
        lasting.map(|(path, (before, last))| (path, NetChange { existed: before.is_some(), last })).collect()
    }

    /// Fills in the files, their place, the times and the authors, as of `request.as_of`.
    pub fn deliver(&self, submission: &mut Submission, objects: &mut Objects, request: &Request) -> Result<(), Error> {
        let earlier = self.cut(submission, request);
        earlier.as_ref().unwrap_or(self).deliver_whole(submission, objects, request)
    }

    pub fn deliver_whole(
        &self,
        submission: &mut Submission,
        objects: &mut Objects,
        request: &Request,
    ) -> Result<(), Error> {
        let entries = self.entries(objects)?;
        intake::take(submission, objects, entries, request);
        self.locate(submission, &self.existed(), request);
        self.sign(submission);
        Ok(())
    }

    /// Whether each changed path was there before the student came.
    pub(super) fn existed(&self) -> BTreeMap<String, bool> {
        self.changes().iter().map(|(path, change)| (names::clean(path), change.existed)).collect()
    }

    pub(super) fn entries(&self, objects: &mut Objects) -> Result<Vec<Entry<String>>, Error> {
        let last_commit = self.nodes().next_back().map_or("", |node| &node.id);
        let mut entries = Vec::new();
        for (path, NetChange { last, .. }) in self.changes() {
            let Some(last_blob) = last.after.as_ref().filter(|_| !names::is_litter(path)) else { continue };
            // A merge from upstream may have removed the file, as when the instructor has filed it elsewhere.
            let blob = match objects.at(last_commit, path)?.filter(|object| object.is_blob) {
                Some(blob) => Some(blob),
                None => objects.find(last_blob)?,
            };
            let (key, size) = blob.map_or((last_blob.clone(), 0), |blob| (blob.id, blob.size));
            entries.push(Entry { path: names::clean(path), size, is_link: last.is_link, key });
        }
        Ok(entries)
    }

    /// Takes the authors, and the times of the commits that changed the student's own files.
    pub fn sign(&self, submission: &mut Submission) {
        let foreign = submission.place.as_ref().map_or(&[][..], |place| &place.foreign);
        let is_set_aside = |path: &str| submission.set_aside.iter().any(|file| file.path == path);
        let is_own = |path: &String| {
            let is_hidden = path.split('/').any(|part| part.starts_with('.'));
            !is_hidden && foreign.binary_search(path).is_err() && !is_set_aside(path)
        };
        let paths = |node: &'a Node| self.edits(node).map(|change| names::clean(&change.path));
        let mut has_code = false;
        for node in self.nodes() {
            let own: Vec<String> = paths(node).filter(is_own).collect();
            has_code |= own.iter().any(|path| names::looks_like_code(path));
            if !own.is_empty() {
                submission.times.commits.push(Commit { id: node.id.clone(), time: node.time, has_code });
                submission.touched.insert(node.id.clone(), own);
            }
        }
        let is_classmates = |node: &'a Node| {
            let last = self.nodes().next_back();
            paths(node).any(|path| is_set_aside(&path)) && last.is_some_and(|last| !last.same_author(node))
        };
        let signed: Vec<&Node> = self.nodes().filter(|node| node.parents.len() < 2 && !is_classmates(node)).collect();
        for node in signed {
            submission.known_as(&node.name);
            let (student, email) = (&mut submission.student, names::clean(&node.email));
            student.login = student.login.take().or(node.login().map(names::clean));
            if !email.is_empty() && !student.emails.contains(&email) {
                student.emails.push(email);
            }
        }
    }
}
