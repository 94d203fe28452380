//! A person's decisions, kept in a file so that they survive regrading.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use jiff::Timestamp;
use serde::Deserialize;

use super::Error;
use crate::model::{AppliedOverride, Lang, Points, RejectionRule, printable};
use crate::rubric::Rubric;
use crate::submission::{Submission, parse_time};

/// As `source`, it makes a decision hold whatever the student hands in.
const ANY_SOURCE: &str = "any";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    submission: String,
    /// The fingerprint of the work that was looked at.
    source: Option<String>,
    check: Option<String>,
    points: Option<Points>,
    waive: Option<String>,
    deadline: Option<String>,
    reason: String,
}

#[derive(Clone, Debug)]
enum Change {
    Points(String, Points),
    WaiveRule(RejectionRule, String),
    WaiveDeductions(String),
    Deadline(Timestamp, String),
}

#[derive(Clone, Debug, Default)]
pub struct Overrides {
    file: String,
    entries: Vec<(Entry, Change)>,
}

/// What holds for one submission.
#[derive(Clone, Debug, Default)]
pub(super) struct Decisions {
    pub points: BTreeMap<String, Points>,
    pub waived_checks: BTreeSet<String>,
    pub deadline: Option<Timestamp>,
    pub applied: Vec<AppliedOverride>,
    waived_rules: BTreeSet<RejectionRule>,
}

impl Decisions {
    pub fn waives(&self, rule: RejectionRule) -> bool {
        self.waived_rules.contains(&rule)
    }
}

impl Entry {
    fn change(&self) -> Result<Change, String> {
        if self.reason.trim().is_empty() {
            return Err("write a `reason`, which the student will read".into());
        }
        match (&self.check, self.points, &self.waive, &self.deadline) {
            (Some(check), Some(points), None, None) => Ok(Change::Points(check.clone(), points)),
            (None, None, Some(name), None) => Ok(match serde_json::from_value(name.as_str().into()) {
                Ok(rule) => Change::WaiveRule(rule, name.clone()),
                Err(_) => Change::WaiveDeductions(name.clone()),
            }),
            (None, None, None, Some(time)) => {
                parse_time(time).map(|parsed| Change::Deadline(parsed, time.clone())).map_err(|error| error.to_string())
            }
            _ => Err("give exactly one of `check` with `points`, `waive` and `deadline`".into()),
        }
    }
}

impl Change {
    /// Two decisions on one subject: the later one replaces the earlier.
    fn subject(&self) -> (u8, &str) {
        match self {
            Self::Points(check, _) => (0, check),
            Self::WaiveRule(_, name) | Self::WaiveDeductions(name) => (1, name),
            Self::Deadline(..) => (2, ""),
        }
    }

    fn describe(&self, lang: Lang) -> String {
        match self {
            Self::Points(check, points) => say!(lang, "override-points", check = check, points = points.to_string()),
            Self::WaiveRule(_, rule) => say!(lang, "override-waive-rule", rule = rule),
            Self::WaiveDeductions(check) => say!(lang, "override-waive-deductions", check = check),
            Self::Deadline(_, time) => say!(lang, "override-deadline", time = time),
        }
    }
}

impl Overrides {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let file = path.display().to_string();
        let refuse = |reason: String| Error::Overrides(format!("{file}: {reason}"));
        let bytes =
            std::fs::read(path).map_err(|error| refuse(format!("{error}; check the path given to --overrides")))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = if malformed { encoding_rs::WINDOWS_1252.decode(&bytes).0 } else { text };
        let entries: Option<Vec<Entry>> = serde_yaml::from_str(&text).map_err(|error| refuse(error.to_string()))?;
        let mut overrides = Self { file, entries: Vec::new() };
        for (at, entry) in entries.into_iter().flatten().enumerate() {
            let change = entry.change().map_err(|reason| overrides.refuse(at, &entry, &reason))?;
            overrides.entries.push((entry, change));
        }
        Ok(overrides)
    }

    fn refuse(&self, at: usize, entry: &Entry, reason: &str) -> Error {
        Error::Overrides(format!("{}: entry {} (for {}): {reason}", self.file, at + 1, entry.submission))
    }

    pub(super) fn check_against(&self, rubric: &Rubric) -> Result<(), Error> {
        for (at, (entry, change)) in self.entries.iter().enumerate() {
            let (Change::Points(id, _) | Change::WaiveDeductions(id)) = change else { continue };
            let Some(check) = rubric.checks.iter().find(|check| check.id == *id) else {
                let mut known: Vec<&str> = rubric.checks.iter().map(|check| check.id.as_str()).collect();
                known.extend(entry.waive.iter().flat_map(|_| ["late", "place", "extension", "foreign_files"]));
                return Err(self.refuse(at, entry, &format!("`{id}` is not one of {}", known.join(", "))));
            };
            let most = if check.points.is_zero() { check.bonus } else { check.points };
            match change {
                Change::Points(_, points) if *points > most => {
                    return Err(self.refuse(at, entry, &format!("`{id}` is worth {most} at most, not {points}")));
                }
                Change::WaiveDeductions(_) if check.source.is_none() => {
                    let fix = "set its `points` instead, or waive late, place, extension or foreign_files";
                    return Err(self.refuse(at, entry, &format!("`{id}` makes no deductions; {fix}")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives a notice for each decision about someone who is not in the class.
    pub(super) fn check_against_class(
        &self,
        class: &[Submission],
        fingerprint: &dyn Fn(&Submission) -> String,
        lang: Lang,
    ) -> Result<Vec<String>, Error> {
        let mut notices = Vec::new();
        for (at, (entry, _)) in self.entries.iter().enumerate() {
            match class.iter().find(|submission| same_id(&submission.id, &entry.submission)) {
                None => notices.push(say!(lang, "override-unused", id = printable(&entry.submission))),
                Some(submission) if entry.source.is_none() => {
                    let (now, any) = (fingerprint(submission), ANY_SOURCE);
                    let fix = format!("add `source: \"{now}\"` to tie it to the present work, or `source: {any}`");
                    return Err(self.refuse(at, entry, &fix));
                }
                Some(_) => {}
            }
        }
        Ok(notices)
    }

    pub(super) fn for_submission(&self, id: &str, fingerprint: &str, lang: Lang) -> Decisions {
        let theirs = self.entries.iter().filter(|(entry, _)| same_id(id, &entry.submission));
        let latest: BTreeMap<_, _> = theirs.map(|(entry, change)| (change.subject(), (entry, change))).collect();
        let mut decisions = Decisions::default();
        for (entry, change) in latest.into_values() {
            let stale = !entry.source.as_deref().is_some_and(|source| source == fingerprint || source == ANY_SOURCE);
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
            }
        }
        decisions
    }
}

/// An editor and a file system may spell one accent in two ways.
fn same_id(a: &str, b: &str) -> bool {
    use unicode_normalization::UnicodeNormalization;
    a.nfc().eq(b.nfc())
}
