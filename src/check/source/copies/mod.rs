//! Programs whose tokens match after renaming and reformatting, for a person to judge.

mod class;
mod fingerprint;
mod tokens;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use class::{ClassIndex, Profile};
use fingerprint::Fingerprint;

use crate::model::{Identity, Language, Match, MatchSide, Source, SubmissionResult};

/// A student with this many pairs gets another only to link two groups, so a large group stays a short list.
const PAIRS_EACH: usize = 3;

/// A student's file or a sample.
struct Document<'a> {
    /// The student's place in the order of ids. A sample has none.
    student: Option<usize>,
    id: &'a str,
    source: &'a Source,
    print: &'a Fingerprint,
    profile: Profile,
}

struct Pair<'a> {
    left: &'a Document<'a>,
    right: &'a Document<'a>,
    share: f64,
}

pub fn find(submissions: &[SubmissionResult], samples: &[Source]) -> Vec<Match> {
    let mut students: Vec<_> = submissions.iter().collect();
    students.sort_by_key(|student| &student.id);
    let mut matches: Vec<_> =
        Language::ALL.into_iter().flat_map(|language| find_in(language, &students, samples)).collect();
    matches.sort_by(Match::closest_first);
    matches
}

fn find_in(language: Language, students: &[&SubmissionResult], samples: &[Source]) -> Vec<Match> {
    let files =
        students.iter().enumerate().flat_map(|(at, student)| student.sources.iter().map(move |source| (at, source)));
    let files: Vec<_> = files.filter(|(_, source)| source.language == language).collect();
    let samples: Vec<_> = samples.iter().filter(|sample| sample.language == language && !files.is_empty()).collect();
    let mut prints = BTreeMap::new();
    for source in files.iter().map(|&(_, source)| source).chain(samples.iter().copied()) {
        prints.entry(source.text.as_str()).or_insert_with(|| Fingerprint::of(source));
    }
    let print = |source: &Source| &prints[source.text.as_str()];
    let authors = files.chunk_by(|a, b| a.0 == b.0).count();
    let class = ClassIndex::new(authors, &files.iter().map(|(_, source)| print(source)).collect::<Vec<_>>());
    let document = |student, id, source| Document {
        student,
        id,
        source,
        print: print(source),
        profile: class.profile(print(source)),
    };
    let files: Vec<_> =
        files.iter().map(|&(at, source)| document(Some(at), students[at].id.as_str(), source)).collect();
    let samples: Vec<_> = samples.iter().map(|sample| document(None, sample.path.as_str(), sample)).collect();

    let mut pairs = Vec::new();
    for (at, right) in files.iter().enumerate() {
        let author = |file: &Document| file.student.map(|at| &students[at].student);
        let is_another = |other: usize| {
            let is_resent = author(&files[other]).zip(author(right)).is_some_and(|(a, b)| is_one_author(a, b));
            files[other].student != right.student && !is_resent
        };
        for other in class.candidates(at, &right.profile, is_another) {
            let left = &files[other];
            pairs.extend(left.profile.likeness(&right.profile).map(|share| Pair { left, right, share }));
        }
    }
    let with_samples = files.chunk_by(|a, b| a.student == b.student).filter_map(|own| closest_sample(own, &samples));
    thin(pairs, students.len()).into_iter().chain(with_samples).map(|pair| pair.shown()).collect()
}

/// A student's second pull request is no copy of their first.
fn is_one_author(one: &Identity, other: &Identity) -> bool {
    let has_one_login = one.login.is_some() && one.login == other.login;
    let has_one_signature = !one.emails.is_empty() && (&one.emails, &one.names) == (&other.emails, &other.names);
    one.pull_request.is_some() && (has_one_login || has_one_signature)
}

fn closest_sample<'a>(own: &'a [Document], samples: &'a [Document]) -> Option<Pair<'a>> {
    let pairs = own.iter().flat_map(|left| samples.iter().map(move |right| (left, right)));
    let alike = pairs.filter_map(|(left, right)| {
        // A sample handed in whole is pointed out even if most of the class did the same.
        let share = match left.print.whole == right.print.whole {
            true => Profile::flat(left.print).likeness(&Profile::flat(right.print)),
            false => left.profile.likeness(&right.profile),
        };
        share.map(|share| Pair { left, right, share })
    });
    alike.min_by_key(|pair| (pair.rank(), &pair.right.source.path))
}

/// The closest pairs, a few for each student, that still link everyone who is linked.
fn thin(mut pairs: Vec<Pair<'_>>, students: usize) -> Vec<Pair<'_>> {
    pairs.sort_by_key(|pair| (pair.rank(), pair.left.student, pair.right.student));
    let mut leaders: Vec<usize> = (0..students).collect();
    let mut counts = vec![0; students];
    let mut seen = BTreeSet::new();
    pairs.retain(|pair| {
        let Some((left, right)) = pair.left.student.zip(pair.right.student) else { return false };
        let groups = [left, right].map(|student| leader(&mut leaders, student));
        let keep =
            seen.insert((left, right)) && (groups[0] != groups[1] || counts[left].max(counts[right]) < PAIRS_EACH);
        if keep {
            leaders[groups[1]] = groups[0];
            counts[left] += 1;
            counts[right] += 1;
        }
        keep
    });
    pairs
}

fn leader(leaders: &mut [usize], mut student: usize) -> usize {
    while leaders[student] != student {
        leaders[student] = leaders[leaders[student]];
        student = leaders[student];
    }
    student
}

impl Pair<'_> {
    /// The closest sorts first.
    fn rank(&self) -> Reverse<(u32, bool)> {
        Reverse(((self.share * 100.0).round() as u32, self.left.print.whole == self.right.print.whole))
    }

    fn shown(&self) -> Match {
        let identical = self.left.print.whole == self.right.print.whole;
        let side = |this: &Document, other: &Document| MatchSide {
            id: this.id.to_owned(),
            file: this.source.path.clone(),
            lines: this.print.lines_shared_with(other.print, |run| identical || this.profile.has(run)),
            sample: this.student.is_none().then(|| this.source.text.clone()),
        };
        Match { left: side(self.left, self.right), right: side(self.right, self.left), share: self.share }
    }
}
