//! A person's decisions, kept in a file so that they survive regrading.

mod entry;
mod file;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use jiff::Timestamp;

pub(crate) use self::entry::Entry;
use self::entry::{ANY_SOURCE, Change};
pub(crate) use self::file::OverridesText;
use super::digest::digest;
use super::error::Error;
use crate::model::{
    AppliedOverride, CheckKind, Lang, Pick, Points, RejectionRule, Results, Subject, SubmissionResult, Worth, printable,
};

#[derive(Clone, Debug, Default)]
pub struct Overrides {
    file: String,
    entries: Vec<(Entry, Change)>,
    /// The places of each submission's entries.
    by_id: BTreeMap<String, Vec<usize>>,
}

/// What holds for one submission.
#[derive(Clone, Debug, Default)]
pub(super) struct Decisions {
    pub points: BTreeMap<String, Points>,
    pub waived_checks: BTreeSet<String>,
    pub deadline: Option<Timestamp>,
    pub applied: Vec<AppliedOverride>,
    /// What each of `applied` is about.
    pub subjects: Vec<Subject>,
    waived_rules: BTreeSet<RejectionRule>,
}

impl Decisions {
    pub fn waives(&self, rule: RejectionRule) -> bool {
        self.waived_rules.contains(&rule)
    }
}

impl Overrides {
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(&OverridesText::read(path)?)
    }

    pub(crate) fn parse(text: &OverridesText) -> Result<Self, Error> {
        let (file, entries) = (text.name(), text.entries()?);
        let mut overrides = Self { file, ..Self::default() };
        for entry in entries {
            let change = entry.change().map_err(|reason| overrides.refuse(&entry, &reason))?;
            overrides.by_id.entry(composed(&entry.submission)).or_default().push(overrides.entries.len());
            overrides.entries.push((entry, change));
        }
        Ok(overrides)
    }

    fn refuse(&self, entry: &Entry, reason: &str) -> Error {
        let Entry { line, submission, .. } = entry;
        Error::Overrides(format!("{}:{line}: the override for {submission}: {reason}", self.file).replace('\n', " "))
    }

    /// Up to when a student's commits count, if the class's count up to `deadline`. `None` takes them all.
    ///
    /// A stale decision counts too: which work is stale is only known once the commit has been chosen.
    pub fn cutoff(&self, id: &str, deadline: Timestamp) -> Option<Timestamp> {
        self.shared_cutoff(id, &[], deadline)
    }

    /// The same for a student who also sent the `others`.
    pub(crate) fn shared_cutoff(&self, id: &str, others: &[String], deadline: Timestamp) -> Option<Timestamp> {
        self.about(id, others).try_fold(deadline, |cutoff, (_, change)| match change {
            Change::WaiveRule(RejectionRule::Late, _) => None,
            Change::Deadline(time, _) => Some(deadline.max(*time)),
            _ => Some(cutoff),
        })
    }

    /// The first submission that was graded without some decision of this file.
    pub fn first_unapplied<'a>(&self, results: &'a Results) -> Option<&'a str> {
        let lacks_one = |submission: &&SubmissionResult| {
            let wanted = self.for_submission(submission, None, None, results.language).applied;
            wanted.iter().any(|decision| !submission.overrides.contains(decision))
        };
        results.submissions.iter().find(lacks_one).map(|submission| submission.id.as_str())
    }

    /// The same for two files that differ only in comments and layout.
    pub(super) fn digest(&self) -> String {
        digest(&self.entries.iter().map(|(entry, _)| entry).collect::<Vec<_>>())
    }

    /// In the order of the file. A decision about time holds for whichever of a student's submissions is graded.
    fn about(&self, id: &str, others: &[String]) -> impl Iterator<Item = &(Entry, Change)> {
        let of = |id: &str| self.by_id.get(&composed(id)).into_iter().flatten().copied();
        let shared = others.iter().flat_map(|other| of(other)).filter(|&at| self.entries[at].1.is_about_time());
        of(id).chain(shared).collect::<BTreeSet<usize>>().into_iter().map(|at| &self.entries[at])
    }

    pub(crate) fn check_against(&self, scoring: &[Worth]) -> Result<(), Error> {
        for (entry, change) in &self.entries {
            let (Change::Points(id, _) | Change::WaiveDeductions(id)) = change else { continue };
            let Some(check) = scoring.iter().find(|check| check.info.id == *id) else {
                let mut known: Vec<&str> = scoring.iter().map(|check| check.info.id.as_str()).collect();
                known.extend(entry.waive.iter().flat_map(|_| ["late", "place", "extension", "foreign_files"]));
                return Err(self.refuse(entry, &format!("`{id}` is not one of {}", known.join(", "))));
            };
            let most = check.info.most();
            match change {
                Change::Points(_, points) if *points > most => {
                    return Err(self.refuse(entry, &format!("`{id}` is worth {most} at most, not {points}")));
                }
                Change::Points(..) if most.is_zero() && matches!(check.role, CheckKind::Delivery { .. }) => {
                    let fix = "to accept the work, waive late, place, extension or foreign_files";
                    return Err(self.refuse(entry, &format!("`{id}` has no points; {fix}")));
                }
                Change::WaiveDeductions(_) if check.role != (CheckKind::Source { deducts: true }) => {
                    let fix = "set its `points` instead, or waive late, place, extension or foreign_files";
                    return Err(self.refuse(entry, &format!("`{id}` makes no deductions; {fix}")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives the ids that no decision of theirs reaches. `fingerprint` takes a place in the `class`.
    pub(super) fn check_against_class<'a>(
        &self,
        class: impl Iterator<Item = (&'a str, Option<&'a Pick>)>,
        fingerprint: &dyn Fn(usize) -> String,
    ) -> Result<BTreeSet<String>, Error> {
        let mut used = BTreeSet::new();
        for (at, (id, pick)) in class.enumerate() {
            for (entry, _) in self.about(id, pick.map_or(&[], |pick| &pick.supersedes)) {
                if entry.source.is_none() {
                    let (now, any) = (fingerprint(at), ANY_SOURCE);
                    let fix = format!("add `source: \"{now}\"` to tie it to the present work, or `source: {any}`");
                    return Err(self.refuse(entry, &fix));
                }
                used.insert(&entry.submission);
            }
        }
        Ok(self.entries.iter().map(|(entry, _)| &entry.submission).filter(|id| !used.contains(id)).cloned().collect())
    }

    /// The entry that holds on each subject.
    fn latest(&self, work: &SubmissionResult, others: &[String]) -> BTreeMap<Subject, &(Entry, Change)> {
        let mut latest = BTreeMap::new();
        for decision @ (entry, change) in self.about(&work.id, others) {
            let kept = latest.entry(change.subject()).or_insert(decision);
            // A decision about this very work renews a stale one, wherever in the file it was pasted.
            if !(entry.is_stale(&work.fingerprint) && kept.0.names_source(&work.fingerprint)) {
                *kept = decision;
            }
        }
        latest
    }

    /// The entry that holds on `subject`, stale or not, and its place in the file.
    pub(crate) fn holding(
        &self,
        work: &SubmissionResult,
        others: &[String],
        subject: &Subject,
    ) -> Option<(usize, &Entry)> {
        let held = *self.latest(work, others).get(subject)?;
        Some((self.entries.iter().position(|entry| std::ptr::eq(entry, held))?, &held.0))
    }

    /// Why a pair is no copy, if a person said so and neither has changed since. A sample has no `work`.
    pub(super) fn dismissal(&self, sides: [(&str, Option<&SubmissionResult>); 2]) -> Option<String> {
        let about = |work: Option<&SubmissionResult>, other: &str| {
            let (entry, _) = *self.latest(work?, &[]).get(&Subject::Dismiss(other.to_owned()))?;
            Some((!entry.is_stale(&work?.fingerprint)).then(|| printable(entry.reason.trim())))
        };
        let [(left, left_work), (right, right_work)] = sides;
        let reasons: Option<Vec<String>> =
            [about(left_work, right), about(right_work, left)].into_iter().flatten().collect();
        reasons?.pop()
    }

    /// Each with what it was given for, the latest first.
    pub(crate) fn reasons(&self) -> Vec<(Subject, String)> {
        self.entries.iter().rev().map(|(entry, change)| (change.subject(), printable(entry.reason.trim()))).collect()
    }

    pub(super) fn for_submission(
        &self,
        work: &SubmissionResult,
        pick: Option<&Pick>,
        deadline: Option<Timestamp>,
        lang: Lang,
    ) -> Decisions {
        let (fingerprint, others) = (work.fingerprint.as_str(), pick.map_or(&[][..], |pick| &pick.supersedes));
        let mut decisions = Decisions::default();
        for (subject, (entry, change)) in self.latest(work, others) {
            if let Subject::Dismiss(_) = subject {
                continue;
            }
            decisions.subjects.push(subject);
            let stale = entry.is_stale(fingerprint);
            let check = match change {
                Change::Points(check, _) | Change::WaiveDeductions(check) => Some(check.clone()),
                _ => None,
            };
            let reason = printable(entry.reason.trim());
            decisions.applied.push(AppliedOverride { check, change: change.describe(lang), reason, stale });
            match change {
                _ if stale => {}
                Change::Points(check, points) => drop(decisions.points.insert(check.clone(), *points)),
                Change::WaiveRule(rule, _) => drop(decisions.waived_rules.insert(*rule)),
                Change::WaiveDeductions(check) => drop(decisions.waived_checks.insert(check.clone())),
                Change::Deadline(time, _) => decisions.deadline = Some(*time),
                Change::Dismiss(_) => {}
            }
        }
        let picks_other_work = pick.zip(deadline).is_some_and(|(pick, deadline)| {
            let cutoff = self.shared_cutoff(&work.id, others, deadline);
            cutoff != pick.cutoff && (pick.has_later_work || (cutoff.is_some() && cutoff < work.handed_in))
        });
        if picks_other_work {
            let (change, reason) = (say!(lang, "override-other-work"), String::new());
            decisions.applied.push(AppliedOverride { check: None, change, reason, stale: true });
        }
        decisions
    }
}

/// An editor and a file system may spell one accent in two ways.
fn composed(id: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    id.nfc().collect()
}
