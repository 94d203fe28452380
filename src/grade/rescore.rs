//! Applies a person's decisions to stored results. No program is run, and the marks are those of a fresh grading.

use std::collections::HashMap;

use super::error::Error;
use super::overrides::Overrides;
use super::score::Scorer;
use crate::model::{Dismissed, Match, ResultsFile, printable};
use crate::report;

/// Submissions, by their place in the results.
#[derive(Default)]
pub struct Rescored {
    pub changed: Vec<usize>,
    /// Those that were graded by a release that kept too little to score them again.
    pub unapplied: Vec<usize>,
    pub changed_copies: bool,
}

/// Nothing is changed if `overrides` has a mistake.
pub fn rescore(file: &mut ResultsFile, overrides: &Overrides) -> Result<Rescored, Error> {
    let ResultsFile { results, basis } = &*file;
    if !basis.scoring.is_empty() {
        overrides.check_against(&basis.scoring)?;
    }
    let pick = |id: &str| basis.found.get(id).and_then(|found| found.pick.as_ref());
    let members = results.submissions.iter().map(|it| (it.id.as_str(), pick(&it.id)));
    let unknown_ids = overrides.check_against_class(members, &|at| results.submissions[at].fingerprint.clone())?;
    let mut rescored = Rescored::default();
    notices_again(file, |ResultsFile { results, basis }| {
        let (lang, deadline, scoring) = (results.language, results.deadline, &basis.scoring.clone());
        for (at, result) in results.submissions.iter_mut().enumerate() {
            let found = basis.found.get(&result.id);
            let decisions = overrides.for_submission(result, found.and_then(|it| it.pick.as_ref()), deadline, lang);
            match found {
                _ if decisions.applied == result.overrides => {}
                None => rescored.unapplied.push(at),
                Some(found) => {
                    let mut found = found.clone().unpacked(result);
                    *result = Scorer { scoring, lang, deadline, decisions }.score(&mut found, std::mem::take(result));
                    basis.record(found, result, scoring);
                    rescored.changed.push(at);
                }
            }
        }
        // A shard cannot tell who is in the other parts.
        if results.shard.is_none() {
            basis.unknown_ids = unknown_ids;
        }
    });
    rescored.changed_copies = dismiss_copies(file, overrides);
    Ok(rescored)
}

/// Moves the pairs that a person has dismissed out of `copies`, and the others back. Tells whether any moved.
pub fn dismiss_copies(ResultsFile { results, basis }: &mut ResultsFile, overrides: &Overrides) -> bool {
    let by_id: HashMap<&str, _> = results.submissions.iter().map(|it| (it.id.as_str(), it)).collect();
    let earlier = std::mem::take(&mut basis.dismissed);
    let mut pairs = std::mem::take(&mut results.copies);
    pairs.extend(earlier.iter().map(|dismissed| dismissed.pair.clone()));
    pairs.sort_by(Match::closest_first);
    pairs.dedup();
    for pair in pairs {
        match overrides.dismissal([&pair.left, &pair.right].map(|it| (&*it.id, by_id.get(&*it.id).copied()))) {
            Some(reason) => basis.dismissed.push(Dismissed { pair, reason }),
            None => results.copies.push(pair),
        }
    }
    earlier != basis.dismissed
}

/// Makes a `change`, and writes anew the notices that follow from the decisions.
pub fn notices_again(file: &mut ResultsFile, change: impl FnOnce(&mut ResultsFile)) {
    let notices = |file: &ResultsFile| -> Vec<String> {
        let unknown = |id: &String| say!(file.results.language, "override-unused", id = printable(id));
        file.basis.unknown_ids.iter().map(unknown).chain(report::waiting(file)).collect()
    };
    let earlier = notices(file);
    file.results.notices.retain(|notice| !earlier.contains(notice));
    change(file);
    file.results.notices.extend(notices(file));
}
