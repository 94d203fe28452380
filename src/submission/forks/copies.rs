//! Students' folders without history, where whose a file is shows only in who else has it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::upstream::{Upstream, Version, digest, is_most, version};
use crate::messages::list;
use crate::model::Language;
use crate::submission::checkout::delivery_of;
use crate::submission::current::Submission;
use crate::submission::store::{Entry, Store};
use crate::submission::{File, Place, Request, intake, names, place};

pub struct StudentFolder<Key> {
    pub submission: Submission,
    pub entries: Vec<Entry<Key>>,
}

/// How a fork's file stands among the class, from most to least surely the student's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rarity {
    Unique,
    /// Other forks have it and the upstream is not known to.
    Shared,
    /// The upstream has it, which it would if it had merged this student's work.
    Upstream,
}

/// The deliveries that one fork holds, each with its rarest file.
type Deliveries = BTreeMap<String, Rarity>;

/// The submissions, and how many of the folders were copies of a repository with a delivery folder.
pub fn gather<S: Store>(
    store: &mut S,
    folders: Vec<StudentFolder<S::Key>>,
    upstream: &Upstream,
    request: &Request,
) -> (Vec<Submission>, usize) {
    let under = request.under();
    let (mut forks, mut submissions) = (Vec::new(), Vec::new());
    for StudentFolder { mut submission, entries } in folders {
        match as_fork(&entries, under) {
            Some(entries) => forks.push(StudentFolder { submission, entries }),
            None => {
                intake::take(&mut submission, store, entries, request);
                submissions.push(submission);
            }
        }
    }
    let count = forks.len();
    submissions.extend(own_parts(store, forks, upstream, request));
    (submissions, count)
}

/// The files by their path in the repository, which GitHub's "Download ZIP" wraps in one more folder.
fn as_fork<Key: Clone>(entries: &[Entry<Key>], under: &str) -> Option<Vec<Entry<Key>>> {
    let root = entries.iter().find_map(|entry| {
        let wrapper = entry.path.split('/').next().unwrap_or_default();
        ["", wrapper].into_iter().find(|root| names::inside(&names::join(root, under), &entry.path).is_some())
    })?;
    let rooted = entries.iter().map(|entry| entry.clone().at(names::inside(root, &entry.path).unwrap_or(&entry.path)));
    Some(intake::without_litter(rooted.collect()))
}

fn own_parts<S: Store>(
    store: &mut S,
    forks: Vec<StudentFolder<S::Key>>,
    upstream: &Upstream,
    request: &Request,
) -> Vec<Submission> {
    let (under, size) = (request.under(), forks.len());
    let mut holders: HashMap<Version, usize> = HashMap::new();
    let mut digests: Vec<Vec<u64>> = Vec::new();
    for fork in &forks {
        let versions = fork.entries.iter().map(|entry| version(store, entry, request));
        digests.push(
            versions.inspect(|version| *holders.entry(version.clone()).or_default() += 1).map(|it| it.1).collect(),
        );
    }
    let rarity = |entry: &Entry<S::Key>, digest: u64| match (entry.path.clone(), digest) {
        version if upstream.versions.contains(&version) => Rarity::Upstream,
        version if holders[&version] > 1 => Rarity::Shared,
        _ => Rarity::Unique,
    };
    let mut held: Vec<Deliveries> = Vec::new();
    for (fork, digests) in forks.iter().zip(&digests) {
        let mut deliveries = Deliveries::new();
        for (entry, &digest) in fork.entries.iter().zip(digests) {
            // Code outside the delivery folder is the instructor's unless nobody else has it.
            let rarity = rarity(entry, digest);
            let misplaced = (rarity == Rarity::Unique && names::looks_like_code(&entry.path)).then_some("");
            let delivery = delivery_of(under, &entry.path).or(misplaced);
            if let Some(delivery) = delivery.filter(|_| !entry.path.split('/').any(names::is_solutions)) {
                deliveries
                    .entry(delivery.to_owned())
                    .and_modify(|rarest| *rarest = rarity.min(*rarest))
                    .or_insert(rarity);
            }
        }
        held.push(deliveries);
    }
    let choices = assign(&forks.iter().map(|fork| fork.submission.id.as_str()).collect::<Vec<_>>(), &held);

    let mut submissions = Vec::with_capacity(size);
    for ((StudentFolder { mut submission, entries }, digests), choice) in forks.into_iter().zip(digests).zip(choices) {
        let is_own = |(entry, digest): &(Entry<S::Key>, u64)| match delivery_of(under, &entry.path) {
            Some(delivery) => choice.own.contains(delivery),
            None => choice.own.contains("") && rarity(entry, *digest) == Rarity::Unique,
        };
        let own = entries.into_iter().zip(digests).filter(is_own).map(|(entry, _)| entry).collect();
        intake::take(&mut submission, store, own, request);
        let folder = place::own_folder(under, &submission.files, |_| true, |_| true);
        let coded = submission.files.iter().filter(|file| file.text.is_some());
        let coded: BTreeSet<_> = coded.filter_map(|file| place::folder_of(under, &file.path)).collect();
        let doubts = if coded.len() > 1 { coded.into_iter().map(str::to_owned).collect() } else { choice.doubts };
        if !doubts.is_empty() {
            submission.flag(say!(request.lang, "submission-whose", folders = list(request.lang, doubts)));
        } else if let Some(folder) = &folder {
            submission.known_as(names::base(folder));
        }
        let changed = submission.files.iter().map(|file| file.path.clone()).collect();
        submission.place = Some(Place { folder, changed, foreign: Vec::new(), inferred: true });
        submissions.push(submission);
    }
    submissions
}

#[derive(Clone, Default)]
struct Choice {
    own: BTreeSet<String>,
    /// Deliveries that may be this student's or another's.
    doubts: BTreeSet<String>,
}

/// Gives each fork the delivery that bears its name, or that only it has, or that is left when the rest are given.
fn assign(ids: &[&str], held: &[Deliveries]) -> Vec<Choice> {
    let mut choices = vec![Choice::default(); ids.len()];
    let mut given: BTreeSet<String> = BTreeSet::new();
    for ((id, deliveries), choice) in ids.iter().zip(held).zip(&mut choices) {
        choice.own = deliveries.keys().filter(|delivery| names::same_person(delivery, id)).cloned().collect();
        given.extend(choice.own.iter().cloned());
    }
    let named = given.clone();
    for (deliveries, choice) in held.iter().zip(&mut choices).filter(|(_, choice)| choice.own.is_empty()) {
        let unique =
            deliveries.iter().filter(|(delivery, rarity)| **rarity == Rarity::Unique && !named.contains(*delivery));
        choice.own = unique.map(|(delivery, _)| delivery.clone()).collect();
        given.extend(choice.own.iter().cloned());
    }
    loop {
        let mut claims: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (fork, choice) in choices.iter_mut().enumerate().filter(|(_, choice)| choice.own.is_empty()) {
            choice.doubts = held[fork].keys().filter(|delivery| !given.contains(*delivery)).cloned().collect();
            if let Some(only) = choice.doubts.first().filter(|_| choice.doubts.len() == 1) {
                claims.entry(only.clone()).or_default().push(fork);
            }
        }
        if claims.is_empty() {
            break;
        }
        for (delivery, forks) in claims {
            for &fork in &forks {
                choices[fork].own.insert(delivery.clone());
                if forks.len() == 1 {
                    choices[fork].doubts.clear();
                }
            }
            given.insert(delivery);
        }
    }
    // What no other fork holds is graded, though the doubt stays.
    for choice in choices.iter_mut().filter(|choice| choice.own.is_empty()) {
        let is_only_here = |delivery: &&String| held.iter().filter(|fork| fork.contains_key(*delivery)).count() == 1;
        choice.own = choice.doubts.iter().filter(is_only_here).cloned().collect();
    }
    choices
}

/// Drops the code that students were given, such as a template or the solution, unless their own code uses it.
///
/// Without an upstream, that is a file that most of the class has beside code of their own. Files that are merely
/// the same in several folders stay: they are copies, for a person to judge.
pub fn without_shared_code(submissions: &mut [Submission], upstream: &Upstream, request: &Request) {
    let version = |file: &File| file.text.as_ref().map(|text| (file.path.clone(), digest(&text.content)));
    let held: Vec<Vec<Version>> = submissions.iter().map(|it| it.files.iter().filter_map(version).collect()).collect();
    let mut holders: HashMap<&Version, usize> = HashMap::new();
    held.iter().flatten().for_each(|version| *holders.entry(version).or_default() += 1);
    let mut beside_own: HashMap<&Version, usize> = HashMap::new();
    for versions in held.iter().filter(|versions| versions.iter().any(|version| holders[version] == 1)) {
        versions.iter().for_each(|version| *beside_own.entry(version).or_default() += 1);
    }
    let was_given = |version: &Version| {
        is_most(beside_own.get(version).copied().unwrap_or(0), held.len())
            || (holders[version] > 1 && names::parent(&version.0).split('/').any(names::is_solutions))
    };
    for (submission, versions) in submissions.iter_mut().zip(&held) {
        // Two histories have already told a clone's files apart, and the upstream may have merged them since.
        let is_settled =
            upstream.repository.is_some() && submission.place.as_ref().is_some_and(|place| !place.inferred);
        let is_given = |version: &&Version| was_given(version) || (!is_settled && upstream.versions.contains(version));
        let mut given: BTreeSet<&str> = versions.iter().filter(is_given).map(|(path, _)| path.as_str()).collect();
        // What lies in a folder of the student's own is theirs, even if the upstream has merged it since.
        let under = request.under();
        given.retain(|path| submission.place.is_none() || names::inside(under, path).is_none());
        if given.is_empty() {
            continue;
        }
        let programs = submission.programs(&Language::ALL);
        let paths = programs.iter().map(|program| program.units.iter().map(|unit| unit.source.path.as_str()));
        let used: Vec<&str> = paths.filter(|paths| paths.clone().any(|path| !given.contains(path))).flatten().collect();
        given.retain(|path| !used.contains(path));
        submission.files.retain(|file| !given.contains(file.path.as_str()));
        if !given.is_empty() {
            let message = say!(request.lang, "submission-given-code", files = list(request.lang, given));
            if submission.has_code() { submission.remark(message) } else { submission.flag(message) }
        }
    }
}
