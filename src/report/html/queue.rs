//! What needs a person. What has been decided stays in its place, marked as done.

use askama::Template;

use super::alike::{Symptom, grouped, wording};
use super::anchors::{anchor, check_anchor, check_title};
use super::catalogue::Catalogue;
use super::view::View;
use crate::model::{CheckResult, Note, NoteKind, Status, SubmissionResult, Verdict};
use crate::report::mark;

/// A fault that many share lists only this many of them: any one leads to the whole group.
const MOST_NAMED: usize = 8;

#[derive(Template)]
#[template(path = "queue.html")]
pub struct Queue<'a> {
    t: Catalogue,
    notices: &'a [String],
    copies: usize,
    /// Those that hold up a mark come first.
    sections: Vec<Section<'a>>,
    /// Faults that several students have. They need nobody, but one decision can cover each.
    shared: Vec<Vec<Item<'a>>>,
    is_live: bool,
}

struct Section<'a> {
    /// Names its messages in the catalogue.
    kind: &'static str,
    /// Each holds the items that tell of the same thing.
    groups: Vec<Vec<Item<'a>>>,
}

struct Item<'a> {
    id: &'a str,
    anchor: String,
    title: &'a str,
    message: &'a str,
    is_done: bool,
}

/// Where in a student's page an entry leads.
enum Target<'a> {
    Top,
    Check(&'a str),
    /// The letter and the number that follow the student's anchor.
    Part(char, usize),
}

/// A submission's entries in one section, each with a message.
type Entries = fn(&SubmissionResult) -> Vec<(Target<'_>, &str)>;

/// The sections in which a decision gives a student their mark.
const HOLDING: [&str; 3] = ["stale", "unread", "unsure"];

const SECTIONS: [(&str, Entries); 7] = [
    ("error", |s| with_status(s, Status::Error)),
    ("stale", |s| {
        let stale = s.overrides.iter().enumerate().filter(|(_, applied)| applied.stale);
        stale.map(|(at, applied)| (Target::Part('o', at), applied.change.as_str())).collect()
    }),
    ("unread", |s| Vec::from_iter(unread(s).filter(|_| s.awaits_reading()))),
    ("unsure", |s| {
        let unsure = mark::undecided(s).filter(|_| s.status != Status::Error);
        unsure.map(|check| (Target::Check(&check.id), check.message.as_str())).collect()
    }),
    ("notes", |s| {
        let notes = s.notes.iter().filter(|note| note.review && !is_the_work(s, note));
        notes.map(|note| (Target::Check(&note.check), &*note.message)).collect()
    }),
    ("rejected", |s| s.rejections.iter().enumerate().map(|(at, it)| (Target::Part('r', at), &*it.message)).collect()),
    (
        "empty",
        |s| if unread(s).is_some() || !s.score.is_zero() { Vec::new() } else { with_status(s, Status::NoProgram) },
    ),
];

fn is_the_work(submission: &SubmissionResult, note: &Note) -> bool {
    note.kind == Some(NoteKind::Unread) && submission.status == Status::NoProgram
}

fn unread(submission: &SubmissionResult) -> Option<(Target<'_>, &str)> {
    let note = submission.notes.iter().find(|note| is_the_work(submission, note))?;
    Some((Target::Part('w', 0), &note.message))
}

fn with_status(submission: &SubmissionResult, status: Status) -> Vec<(Target<'_>, &str)> {
    let note = submission.notes.iter().find(|note| note.check.is_empty()).map(|note| note.message.as_str());
    let check = || mark::undecided(submission).chain(&submission.checks).next().map(|check| check.message.as_str());
    Vec::from_iter((submission.status == status).then(|| (Target::Top, note.or_else(check).unwrap_or_default())))
}

/// The entries that a section had before a person decided them.
fn done<'a>(kind: &str, view: &View, submission: &'a SubmissionResult) -> Vec<(Target<'a>, &'a str)> {
    let was_unsure = |check: &&CheckResult| {
        let own = view.found(submission).and_then(|found| found.outcomes.get(&check.id));
        check.overridden && own.is_some_and(|own| own.verdict == Verdict::Unsure || own.message.is_empty())
    };
    match kind {
        "unread" => Vec::from_iter(unread(submission).filter(|_| !submission.awaits_reading())),
        "unsure" => {
            submission.checks.iter().filter(was_unsure).map(|it| (Target::Check(&it.id), &*it.message)).collect()
        }
        _ => Vec::new(),
    }
}

impl<'a> Queue<'a> {
    pub fn new(view: &'a View) -> Self {
        let (submissions, checks) = (&view.results.submissions, &*view.checks);
        let item = |submission: &'a SubmissionResult, (target, message), is_done| {
            let top = anchor(&submission.id);
            let (anchor, title) = match target {
                Target::Top => (top, ""),
                Target::Check(id) => (check_anchor(&top, checks, id), check_title(checks, id)),
                Target::Part(letter, at) => (format!("{top}-{letter}{at}"), ""),
            };
            Item { id: &submission.id, anchor, title, message, is_done }
        };
        let section = |(kind, entries): (&'static str, Entries)| {
            let items = submissions.iter().flat_map(|submission| {
                let open = entries(submission).into_iter().map(|entry| item(submission, entry, false));
                let done = done(kind, view, submission).into_iter().map(|entry| item(submission, entry, true));
                let mut own: Vec<Item> = open.chain(done).collect();
                own.sort_by(|a, b| a.anchor.cmp(&b.anchor));
                own
            });
            Section { kind, groups: grouped(items.map(|item| ((item.title, wording(item.message)), item))) }
        };
        let faults = checks.iter().filter(|info| view.takes_decisions() && !info.suggestion).flat_map(|info| {
            grouped(submissions.iter().filter_map(|submission| {
                let check =
                    submission.check(&info.id).filter(|it| matches!(it.verdict, Verdict::Fail | Verdict::Partial))?;
                Some((Symptom::of(submission, check)?, (submission, check)))
            }))
        });
        let of_fault = |(submission, check): (_, &'a CheckResult)| {
            item(submission, (Target::Check(&check.id), &*check.message), false)
        };
        let mut shared: Vec<Vec<Item>> =
            faults.filter(|group| group.len() > 1).map(|group| group.into_iter().map(of_fault).collect()).collect();
        shared.sort_by_key(|group| std::cmp::Reverse(group.len()));
        Self {
            t: view.t,
            notices: &view.results.notices,
            copies: view.results.copies.len(),
            sections: SECTIONS.map(section).into_iter().filter(|section| !section.groups.is_empty()).collect(),
            shared,
            is_live: view.live.is_some(),
        }
    }

    /// Each kind that has anything open, with how many.
    pub fn counts(&self) -> Vec<(&'static str, usize)> {
        let sections = self.sections.iter().map(|section| (section.kind, section.open()));
        let all = sections.chain([("copies", self.copies), ("notices", self.notices.len())]);
        all.filter(|&(_, count)| count > 0).collect()
    }

    pub fn total(&self) -> usize {
        self.counts().iter().map(|(_, count)| count).sum()
    }

    /// How many of the entries that hold up a mark are done, and how many there are.
    fn progress(&self) -> (usize, usize) {
        let items = self.sections.iter().filter(|it| it.holds()).flat_map(|section| section.groups.iter().flatten());
        items.fold((0, 0), |(done, all), item| (done + usize::from(item.is_done), all + 1))
    }
}

impl Section<'_> {
    fn open(&self) -> usize {
        self.groups.iter().flatten().filter(|item| !item.is_done).count()
    }

    fn holds(&self) -> bool {
        HOLDING.contains(&self.kind)
    }
}

pub fn needs_a_person(submission: &SubmissionResult) -> bool {
    SECTIONS.iter().any(|(_, entries)| !entries(submission).is_empty())
}
