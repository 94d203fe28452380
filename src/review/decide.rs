//! From what the page asks for to entries of the overrides file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::error::Error;
use super::ledger::Ledger;
use crate::grade::Entry;
use crate::model::{CheckInfo, Points, Subject, SubmissionResult, printable};
use crate::submission::parse_time;

#[derive(Deserialize)]
pub struct Request {
    action: Action,
    /// The check, the rule or the other submission; empty for the work as a whole.
    #[serde(default)]
    about: String,
    #[serde(default)]
    works: Vec<Work>,
    #[serde(default)]
    reason: String,
    #[serde(default)]
    points: String,
    #[serde(default)]
    time: String,
    /// Those to undo or renew.
    #[serde(default)]
    decisions: Vec<Taken>,
}

/// A submission, as the page showed it.
#[derive(Deserialize)]
struct Work {
    id: String,
    source: String,
}

/// A decision, as the page knows it.
#[derive(Deserialize, Serialize)]
pub struct Taken {
    id: String,
    subject: Subject,
    reason: String,
}

/// Gives the decisions that it took, for the page to undo.
pub fn decide(ledger: &mut Ledger, request: &Request) -> Result<Vec<Taken>, Error> {
    let mut taken = Vec::new();
    ledger.edit(|ledger| {
        if ledger.file.basis.scoring.is_empty() {
            return Err(Error(say!(ledger.file.results.language, "review-too-old")));
        }
        let (mut removed, mut added) = (BTreeSet::new(), Vec::new());
        for decision in &request.decisions {
            let (held, other_half) = (holding(ledger, decision), other_half(ledger, decision));
            match held {
                Some((work, _, entry)) if request.action == Action::Renew => {
                    let (submission, source) = (work.id.clone(), Some(work.fingerprint.clone()));
                    added.push(Entry { submission, source, ..entry.clone() });
                }
                None if other_half.is_none() => {
                    return Err(Error(say!(ledger.file.results.language, "review-other-decision", id = &*decision.id)));
                }
                _ => removed.extend(held.map(|(_, at, _)| at).into_iter().chain(other_half)),
            }
        }
        for work in &request.works {
            added.extend(entries(ledger, request, work)?);
        }
        let as_taken = |entry: &Entry| {
            let (id, reason) = (entry.submission.clone(), printable(entry.reason.trim()));
            Some(Taken { id, subject: entry.change().ok()?.subject(), reason })
        };
        taken = added.iter().filter_map(as_taken).collect();
        Ok((removed, added))
    })?;
    Ok(taken)
}

fn find<'a>(ledger: &'a Ledger, id: &str) -> Option<&'a SubmissionResult> {
    ledger.file.results.submissions.iter().find(|submission| submission.id == id)
}

/// The entry behind a decision, if that is still the one that holds.
fn holding<'a>(ledger: &'a Ledger, decision: &Taken) -> Option<(&'a SubmissionResult, usize, &'a Entry)> {
    let work = find(ledger, &decision.id)?;
    let pick = ledger.file.basis.found.get(&work.id).and_then(|found| found.pick.as_ref());
    let (at, entry) = ledger.overrides.holding(work, pick.map_or(&[], |it| &it.supersedes), &decision.subject)?;
    let is_same = matches!(decision.subject, Subject::Dismiss(_)) || printable(entry.reason.trim()) == decision.reason;
    is_same.then_some((work, at, entry))
}

/// A pair is dismissed on both its sides, so that new work on either brings it back.
fn other_half(ledger: &Ledger, decision: &Taken) -> Option<usize> {
    let Subject::Dismiss(other) = &decision.subject else { return None };
    Some(ledger.overrides.holding(find(ledger, other)?, &[], &Subject::Dismiss(decision.id.clone()))?.0)
}

fn entries(ledger: &Ledger, request: &Request, work: &Work) -> Result<Vec<Entry>, Error> {
    let (lang, about) = (ledger.file.results.language, &request.about);
    let seen = find(ledger, &work.id).filter(|now| now.fingerprint == work.source);
    let seen = seen.ok_or_else(|| Error(say!(lang, "review-other-work", id = &*work.id)))?;
    let reason = match printable(request.reason.trim()) {
        given if given.is_empty() => request.action.plain_reason(lang),
        given => crate::rubric::decode::tidy(given),
    };
    let on = |work: &SubmissionResult| Entry {
        submission: work.id.clone(),
        source: Some(work.fingerprint.clone()),
        reason: reason.clone(),
        ..Entry::default()
    };
    Ok(match request.action {
        Action::Accept | Action::Fail | Action::Points => {
            let points = points(ledger, request)?.into_iter();
            points.map(|(check, points)| Entry { check: Some(check), points: Some(points), ..on(seen) }).collect()
        }
        Action::Waive => vec![Entry { waive: Some(about.clone()), ..on(seen) }],
        Action::Extend => {
            parse_time(&request.time).map_err(Error::of)?;
            vec![Entry { deadline: Some(request.time.clone()), ..on(seen) }]
        }
        Action::Dismiss => {
            let other = find(ledger, about).map(|other| Entry { dismiss: Some(seen.id.clone()), ..on(other) });
            [Entry { dismiss: Some(about.clone()), ..on(seen) }].into_iter().chain(other).collect()
        }
        Action::Renew | Action::Undo => Vec::new(),
    })
}

/// For one check; or for each that has points, in proportion, with what rounding leaves given to the last.
fn points(ledger: &Ledger, request: &Request) -> Result<Vec<(String, Points)>, Error> {
    let is_meant =
        |info: &&CheckInfo| if request.about.is_empty() { !info.max.is_zero() } else { info.id == request.about };
    let checks: Vec<&CheckInfo> = ledger.file.basis.scoring.iter().map(|it| &it.info).filter(is_meant).collect();
    let mut most: Points = checks.iter().map(|info| info.most()).sum();
    let mut left = match request.action {
        Action::Accept => most,
        Action::Fail => Points::ZERO,
        _ => {
            let typed = request.points.trim().replace(',', ".").parse().ok();
            let refusal = || Error(say!(ledger.file.results.language, "review-bad-points", most = most.to_string()));
            typed.filter(|typed| (0.0..=most.value()).contains(typed)).map(Points::new).ok_or_else(refusal)?
        }
    };
    let share = |info: &&CheckInfo| {
        let given = if most.is_zero() { most } else { info.most().times(left.value() / most.value()) };
        (left, most) = (left - given, most - info.most());
        (info.id.clone(), given)
    };
    Ok(checks.iter().map(share).collect())
}
