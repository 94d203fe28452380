//! Telling whose a submission is, without guessing.

use super::names::{Likeness, Name};
use crate::model::{SubmissionResult, fold};

/// What is known of someone: a row of a roster or a gradebook, or the author of a submission.
#[derive(Clone, Debug, Default)]
pub struct Person {
    /// How to call them in a notice.
    pub label: String,
    /// Submission ids, folded.
    pub submissions: Vec<String>,
    pub moodle_id: Option<String>,
    pub canvas_id: Option<String>,
    /// Logins, email addresses and student numbers, folded.
    pub accounts: Vec<String>,
    pub names: Vec<Name>,
    /// The name is the institution's, so an exact match beats a longer name that holds it.
    pub official: bool,
}

#[derive(Debug, PartialEq)]
pub enum Ties {
    None,
    One { index: usize, by_part: bool },
    Several(Vec<usize>),
}

impl Ties {
    pub fn candidates(self) -> Vec<usize> {
        match self {
            Self::None => Vec::new(),
            Self::One { index, .. } => vec![index],
            Self::Several(indices) => indices,
        }
    }

    pub fn or_by_part(self, also: bool) -> Self {
        match self {
            Self::One { index, by_part } => Self::One { index, by_part: by_part || also },
            other => other,
        }
    }
}

impl Person {
    pub fn listed(name: &str) -> Self {
        Self { label: name.to_owned(), names: vec![Name::new(name)], official: true, ..Self::default() }
    }

    pub fn author_of(submission: &SubmissionResult) -> Self {
        let student = &submission.student;
        let spellings = || std::iter::once(&submission.id).chain(&student.names);
        let mut author = Self {
            label: submission.id.clone(),
            submissions: vec![fold(&submission.id)],
            moodle_id: student.moodle_id.clone(),
            canvas_id: student.canvas_id.clone(),
            names: spellings().chain(&student.login).map(|name| Name::new(name)).collect(),
            ..Self::default()
        };
        author.submissions.extend(student.pull_request.map(|number| format!("pr-{number}")));
        for account in spellings().chain(&student.login).chain(&student.emails) {
            author.add_account(account);
        }
        author
    }

    /// Takes a login, also as `@login` or a profile's address, an email address or a student number.
    pub fn add_account(&mut self, account: &str) {
        let account = fold(account.trim());
        let login = match account.split_once("github.com/") {
            Some((_, path)) => path.split('/').next(),
            None => account.strip_suffix("@users.noreply.github.com").and_then(|user| user.rsplit('+').next()),
        };
        let account = login.unwrap_or(&account).trim_start_matches('@');
        if account.contains(char::is_alphanumeric) {
            self.accounts.push(account.to_owned());
        }
    }

    /// This row of the roster, with the platform's own ids that came with a submission.
    pub fn with_ids_of(&self, author: &Self) -> Self {
        Self {
            moodle_id: author.moodle_id.clone().or_else(|| self.moodle_id.clone()),
            canvas_id: author.canvas_id.clone().or_else(|| self.canvas_id.clone()),
            ..self.clone()
        }
    }

    /// Whether their platform ids agree, if both have one.
    fn same_platform_id(&self, other: &Self) -> Option<bool> {
        let agree = |ours: &Option<String>, theirs: &Option<String>| Some(ours.as_ref()? == theirs.as_ref()?);
        agree(&self.moodle_id, &other.moodle_id).or_else(|| agree(&self.canvas_id, &other.canvas_id))
    }
}

pub fn has_platform_id(author: &Person, people: &[Person]) -> bool {
    people.iter().any(|person| author.same_platform_id(person) == Some(true))
}

/// An id that the instructor or the platform gave decides. Otherwise each account and name that fits anyone
/// is a witness, and exactly one person must fit them all.
pub fn tie(author: &Person, people: &[Person]) -> Ties {
    let those = |fits: &dyn Fn(&Person) -> bool| -> Vec<usize> {
        (0..people.len()).filter(|&index| fits(&people[index])).collect()
    };
    let named = those(&|person| person.submissions.iter().any(|id| author.submissions.contains(id)));
    let decided = if named.is_empty() { those(&|person| author.same_platform_id(person) == Some(true)) } else { named };
    match decided[..] {
        [] => {}
        [index] => return Ties::One { index, by_part: false },
        _ => return Ties::Several(decided),
    }

    // Someone with another id on the same platform is someone else, however alike the names.
    let possible = |person: &Person| author.same_platform_id(person).is_none();
    let alike = |name: &Name, person: &Person, least| person.names.iter().any(|theirs| name.likeness(theirs) >= least);
    let mut witnesses: Vec<Vec<usize>> = Vec::new();
    for account in &author.accounts {
        witnesses.push(those(&|person| possible(person) && person.accounts.contains(account)));
    }
    for name in &author.names {
        let fitting = |least| those(&|person| possible(person) && alike(name, person, least));
        let exact = if author.official { fitting(Likeness::Same) } else { Vec::new() };
        witnesses.push(if exact.is_empty() { fitting(Likeness::Part) } else { exact });
    }
    witnesses.retain(|fitting| !fitting.is_empty());

    let mut candidates = witnesses.concat();
    candidates.sort_unstable();
    candidates.dedup();
    let agreed: Vec<usize> =
        candidates.iter().copied().filter(|index| witnesses.iter().all(|fitting| fitting.contains(index))).collect();
    match agreed[..] {
        [] if candidates.is_empty() => Ties::None,
        [] => Ties::Several(candidates),
        [index] => {
            let person = &people[index];
            let sure = author.accounts.iter().any(|account| person.accounts.contains(account))
                || author.names.iter().any(|name| alike(name, person, Likeness::Same));
            Ties::One { index, by_part: !sure }
        }
        _ => Ties::Several(agreed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Identity;

    fn tie_to_class(id: &str, student: Identity) -> Ties {
        let mut people = ["Ana Pérez", "Ana Pérez Gómez", "Luis Soto"].map(Person::listed);
        people[2].add_account("https://github.com/LSoto/");
        people[2].moodle_id = Some("7".into());
        tie(&Person::author_of(&SubmissionResult { id: id.into(), student, ..Default::default() }), &people)
    }

    #[test]
    fn a_name_that_fits_two_needs_another_witness() {
        assert_eq!(tie_to_class("perezAna", Identity::default()), Ties::Several(vec![0, 1]));
        let committed_as = Identity { names: vec!["Ana Gómez".into()], ..Identity::default() };
        assert_eq!(tie_to_class("perezAna", committed_as), Ties::One { index: 1, by_part: true });
    }

    #[test]
    fn witnesses_that_disagree_decide_nothing() {
        let emails = vec!["12+lsoto@users.noreply.github.com".into()];
        let student = Identity { emails, ..Identity::default() };
        assert_eq!(tie_to_class("pr-1", student.clone()), Ties::One { index: 2, by_part: false });
        assert_eq!(tie_to_class("gomezAna", student), Ties::Several(vec![1, 2]));
    }

    #[test]
    fn the_platforms_id_outranks_any_name() {
        let with_id = |id: &str| Identity { moodle_id: Some(id.into()), ..Identity::default() };
        assert_eq!(tie_to_class("perezAna", with_id("7")), Ties::One { index: 2, by_part: false });
        assert_eq!(tie_to_class("sotoLuis", with_id("8")), Ties::None);
    }
}
