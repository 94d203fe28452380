//! What needs a person.

use askama::Template;

use super::{Words, anchor, check_anchor, check_title};
use crate::model::{CheckInfo, Note, NoteKind, Results, Status, SubmissionResult};
use crate::report::mark;

#[derive(Template)]
#[template(path = "queue.html")]
pub struct Queue<'a> {
    t: Words,
    notices: &'a [String],
    copies: usize,
    /// Those that hold up a mark come first.
    groups: Vec<Group<'a>>,
}

struct Group<'a> {
    /// Names its messages in the catalogue.
    kind: &'static str,
    items: Vec<Item<'a>>,
}

struct Item<'a> {
    id: &'a str,
    anchor: String,
    title: &'a str,
    message: &'a str,
}

/// A submission's entries in one group, each as a check's id, or none, and a message.
type Entries = fn(&SubmissionResult) -> Vec<(&str, &str)>;

const GROUPS: [(&str, Entries); 7] = [
    ("error", |s| with_status(s, Status::Error)),
    ("stale", |s| {
        let stale = s.overrides.iter().filter(|applied| applied.stale);
        stale.map(|applied| (applied.check.as_deref().unwrap_or_default(), applied.change.as_str())).collect()
    }),
    ("unread", |s| s.notes.iter().filter(|note| holds_up(s, note)).map(|note| ("", &*note.message)).collect()),
    ("unsure", |s| {
        let unsure = mark::undecided(s).filter(|_| s.status != Status::Error);
        unsure.map(|check| (check.id.as_str(), check.message.as_str())).collect()
    }),
    ("notes", |s| {
        s.notes
            .iter()
            .filter(|note| note.review && !holds_up(s, note))
            .map(|note| (&*note.check, &*note.message))
            .collect()
    }),
    ("rejected", |s| s.rejections.iter().map(|rejection| ("", rejection.message.as_str())).collect()),
    (
        "empty",
        |s| if s.awaits_reading() || !s.score.is_zero() { Vec::new() } else { with_status(s, Status::NoProgram) },
    ),
];

fn holds_up(submission: &SubmissionResult, note: &Note) -> bool {
    note.kind == Some(NoteKind::Unread) && submission.awaits_reading()
}

fn with_status(submission: &SubmissionResult, status: Status) -> Vec<(&str, &str)> {
    let note = submission.notes.iter().find(|note| note.check.is_empty()).map(|note| note.message.as_str());
    let check = || mark::undecided(submission).chain(&submission.checks).next().map(|check| check.message.as_str());
    if submission.status == status { vec![("", note.or_else(check).unwrap_or_default())] } else { Vec::new() }
}

impl<'a> Queue<'a> {
    pub fn new(results: &'a Results, checks: &'a [CheckInfo]) -> Self {
        let group = |(kind, entries): (&'static str, Entries)| {
            let items = results.submissions.iter().flat_map(|submission| {
                entries(submission).into_iter().map(|(check, message)| Item {
                    id: &submission.id,
                    anchor: check_anchor(&anchor(&submission.id), checks, check),
                    title: check_title(checks, check),
                    message,
                })
            });
            Group { kind, items: items.collect() }
        };
        Self {
            t: Words(results.language),
            notices: &results.notices,
            copies: results.copies.len(),
            groups: GROUPS.map(group).into_iter().filter(|group| !group.items.is_empty()).collect(),
        }
    }

    /// Each kind that has anything, with how many.
    pub fn counts(&self) -> Vec<(&'static str, usize)> {
        let groups = self.groups.iter().map(|group| (group.kind, group.items.len()));
        groups
            .chain([("copies", self.copies), ("notices", self.notices.len())])
            .filter(|&(_, count)| count > 0)
            .collect()
    }

    pub fn total(&self) -> usize {
        self.counts().iter().map(|(_, count)| count).sum()
    }
}

pub fn needs_a_person(submission: &SubmissionResult) -> bool {
    GROUPS.iter().any(|(_, entries)| !entries(submission).is_empty())
}
