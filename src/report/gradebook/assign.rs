//! Ties each submission to a row, and says what could not be tied.

use std::collections::BTreeSet;

use super::matching;
use super::matching::{Person, Ties};
use super::notices::{ids, listing};
use super::roster::Roster;
use crate::model::{Results, SubmissionResult};

/// What goes in one student's row.
pub(super) enum Entry<'a> {
    One(&'a SubmissionResult),
    /// Which of them counts is for the instructor to say.
    Several(Vec<&'a SubmissionResult>),
    /// These may be this student's, or somebody else's.
    Doubtful(Vec<&'a SubmissionResult>),
    Nothing,
}

/// Submissions tied to the rows of a roster or a gradebook.
pub(super) struct Assigned<'a> {
    /// One for each person.
    pub(super) entries: Vec<Entry<'a>>,
    /// Submissions that are in no row.
    pub(super) loose: Vec<&'a SubmissionResult>,
    pub(super) notices: Vec<String>,
}

/// Ties submissions to `people`, by what the `roster` adds to each where there is one.
pub(super) fn assign<'a>(results: &'a Results, people: &[Person], roster: Option<&Roster>) -> Assigned<'a> {
    let mut owned = vec![Vec::new(); people.len()];
    let mut doubtful = vec![Vec::new(); people.len()];
    let (mut loose, mut unknown, mut ambiguous, mut partial) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut renamed = Vec::new();
    for submission in &results.submissions {
        let author = Person::author_of(submission);
        let listed = roster.map(|roster| (&roster.people, matching::tie(&author, &roster.people)));
        let ties = match listed {
            Some((listed, Ties::One { index, by_part })) => {
                matching::tie(&listed[index].with_ids_of(&author, people), people).or_by_part(by_part)
            }
            Some((listed, Ties::Team(members))) => {
                let row = |&member: &usize| match matching::tie(&listed[member], people) {
                    Ties::One { index, .. } => Some(index),
                    _ => None,
                };
                let strays = members.iter().filter(|member| row(member).is_none());
                unknown.extend(strays.map(|&member| format!("{}, for {}", submission.id, listed[member].label)));
                Ties::Team(members.iter().filter_map(row).collect::<BTreeSet<_>>().into_iter().collect())
            }
            Some((listed, Ties::Several(indices))) if !matching::has_platform_id(&author, people) => {
                let rows = indices.iter().flat_map(|&index| matching::tie(&listed[index], people).candidates());
                Ties::Several(rows.collect())
            }
            _ => matching::tie(&author, people),
        };
        match ties {
            Ties::One { index, by_part } => {
                owned[index].push(submission);
                partial.extend(by_part.then(|| format!("{} is {}", submission.id, people[index].label)));
                let is_renamed = author.canvas_id.is_some() && author.other_holder_of_id(people).is_some();
                renamed.extend(is_renamed.then(|| format!("{} is {}", submission.id, people[index].label)));
            }
            Ties::Team(members) if !members.is_empty() => members.iter().for_each(|&at| owned[at].push(submission)),
            Ties::Several(indices) if !indices.is_empty() => {
                indices.iter().for_each(|&index| doubtful[index].push(submission));
                let labels: Vec<&str> = indices.iter().map(|&index| people[index].label.as_str()).collect();
                ambiguous.push(format!("{}: {}", submission.id, labels.join(" | ")));
                loose.push(submission);
            }
            _ => {
                let holder = author.other_holder_of_id(people).map(|it| format!(" (its id is that of {})", it.label));
                unknown.push(format!("{}{}", submission.id, holder.unwrap_or_default()));
                loose.push(submission);
            }
        }
    }
    let entries: Vec<Entry> = std::iter::zip(owned, doubtful)
        .map(|(owned, doubtful)| match owned[..] {
            [one] => Entry::One(one),
            [] if doubtful.is_empty() => Entry::Nothing,
            [] => Entry::Doubtful(doubtful),
            _ => Entry::Several(owned),
        })
        .collect();

    let rows = || std::iter::zip(people, &entries);
    let several = rows().filter_map(|(person, entry)| match entry {
        Entry::Several(submissions) => Some(format!("{}: {}", person.label, ids(submissions))),
        _ => None,
    });
    let nothing = rows().filter(|(_, entry)| matches!(entry, Entry::Nothing)).map(|(person, _)| person.label.clone());
    let name_it = "put each id in its student's row, in a `submission` column of the --roster";
    let notices = [
        listing("Tied by part of a name; check these", partial),
        listing(
            "Tied by Canvas's id, under another name such as a team's; a --roster can name the other members",
            renamed,
        ),
        listing(&format!("Submissions that match no student; {name_it}"), unknown),
        listing(&format!("Submissions that could be more than one student's; {name_it}"), ambiguous),
        listing("No mark, for having more than one submission; drop the others with --leave-out ID", several),
        listing("No mark, as no submission was found", nothing),
    ];
    Assigned { entries, loose, notices: notices.into_iter().flatten().collect() }
}
