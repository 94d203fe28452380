//! Telling whose a submission is, without guessing.

use super::names::{Name, NameMatch};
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
    /// The team that they hand in with.
    pub team: Option<Name>,
    /// What a platform called the submission: a student, or a team.
    pub filed_as: Option<Name>,
    /// The name is the institution's, so an exact match beats a longer name that holds it.
    pub official: bool,
}

#[derive(Debug, PartialEq)]
pub enum Ties {
    None,
    One {
        index: usize,
        by_part: bool,
    },
    /// It is the work of all of them.
    Team(Vec<usize>),
    /// It may be any one's.
    Several(Vec<usize>),
}

impl Ties {
    pub fn candidates(self) -> Vec<usize> {
        match self {
            Self::None => Vec::new(),
            Self::One { index, .. } => vec![index],
            Self::Team(indices) | Self::Several(indices) => indices,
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
        let names = Vec::from_iter((!name.trim().is_empty() && !is_anonymous(name)).then(|| Name::new(name)));
        Self { label: name.to_owned(), names, official: true, ..Self::default() }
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
            filed_as: student.names.first().filter(|name| !is_anonymous(name)).map(|name| Name::new(name)),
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

    /// This row of the roster, with the platform's ids that came with a submission, if they tell whose it is.
    pub fn with_ids_of(&self, author: &Self, people: &[Self]) -> Self {
        let is_sure = people.iter().any(|person| author.has_id_of(person) && author.may_be_named_as(person));
        let ids = |theirs: &Option<String>, own: &Option<String>| theirs.clone().filter(|_| is_sure).or(own.clone());
        Self {
            moodle_id: ids(&author.moodle_id, &self.moodle_id),
            canvas_id: ids(&author.canvas_id, &self.canvas_id),
            ..self.clone()
        }
    }

    /// Whether their platform ids agree, if both have one.
    fn same_platform_id(&self, other: &Self) -> Option<bool> {
        let agree = |ours: &Option<String>, theirs: &Option<String>| Some(ours.as_ref()? == theirs.as_ref()?);
        agree(&self.moodle_id, &other.moodle_id).or_else(|| agree(&self.canvas_id, &other.canvas_id))
    }

    /// Moodle numbers a team's folder as it does a participant's, so there the name must agree too. Canvas gives
    /// a team's files the id of one member.
    fn has_id_of(&self, other: &Self) -> bool {
        let is_moodle = self.moodle_id.is_some() && other.moodle_id.is_some();
        self.same_platform_id(other) == Some(true) && (!is_moodle || self.may_be_named_as(other))
    }

    fn may_be_named_as(&self, other: &Self) -> bool {
        let is_alike = |name: &Name| other.names.iter().any(|theirs| name.likeness(theirs) >= NameMatch::Part);
        self.filed_as.as_ref().is_none_or(|name| is_alike(name) || (other.names.is_empty() && other.team.is_none()))
    }

    /// The person who has this submission's id, under another name.
    pub fn other_holder_of_id<'a>(&self, people: &'a [Self]) -> Option<&'a Self> {
        people.iter().find(|person| self.same_platform_id(person) == Some(true) && !self.may_be_named_as(person))
    }
}

/// Blind marking puts this word in the place of a name.
fn is_anonymous(name: &str) -> bool {
    ["participant", "participante"].contains(&fold(name).trim_end_matches(|c: char| !c.is_alphabetic()))
}

pub fn has_platform_id(author: &Person, people: &[Person]) -> bool {
    people.iter().any(|person| author.has_id_of(person))
}

/// An id that the instructor gave decides, then a team's name, then the platform's id. Otherwise each account and
/// name that fits anyone is a clue, and exactly one person must fit them all.
pub fn tie(author: &Person, people: &[Person]) -> Ties {
    let those = |fits: &dyn Fn(&Person) -> bool| -> Vec<usize> {
        (0..people.len()).filter(|&index| fits(&people[index])).collect()
    };
    let named = those(&|person| person.submissions.iter().any(|id| author.submissions.contains(id)));
    let in_team = |person: &Person| person.team.as_ref().zip(author.filed_as.as_ref()).is_some_and(|(a, b)| a.is(b));
    let members = if named.is_empty() { those(&in_team) } else { named };
    match (&members[..], &those(&|person| author.has_id_of(person))[..]) {
        ([], []) => {}
        (&[index], _) | ([], &[index]) => return Ties::One { index, by_part: false },
        ([], holders) => return Ties::Several(holders.to_vec()),
        _ => return Ties::Team(members),
    }
    // Someone with another id on the same platform is someone else, however alike the names.
    let possible = |person: &Person| author.same_platform_id(person).is_none();
    let alike = |name: &Name, person: &Person, least| person.names.iter().any(|theirs| name.likeness(theirs) >= least);
    let mut clues: Vec<Vec<usize>> = Vec::new();
    for account in &author.accounts {
        clues.push(those(&|person| possible(person) && person.accounts.contains(account)));
    }
    for name in &author.names {
        let fitting = |least| those(&|person| possible(person) && alike(name, person, least));
        let exact = if author.official { fitting(NameMatch::Same) } else { Vec::new() };
        clues.push(if exact.is_empty() { fitting(NameMatch::Part) } else { exact });
    }
    clues.retain(|fitting| !fitting.is_empty());

    let mut candidates = clues.concat();
    candidates.sort_unstable();
    candidates.dedup();
    let agreed: Vec<usize> =
        candidates.iter().copied().filter(|index| clues.iter().all(|fitting| fitting.contains(index))).collect();
    match agreed[..] {
        [] if candidates.is_empty() => Ties::None,
        [] => Ties::Several(candidates),
        [index] => {
            let person = &people[index];
            let sure = author.accounts.iter().any(|account| person.accounts.contains(account))
                || author.names.iter().any(|name| alike(name, person, NameMatch::Same));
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
    fn an_id_is_trusted_unless_its_name_disagrees() {
        let with_id = |id: &str| Identity { moodle_id: Some(id.into()), ..Identity::default() };
        assert_eq!(tie_to_class("perezAna", with_id("7")), Ties::One { index: 2, by_part: false });
        assert_eq!(tie_to_class("sotoLuis", with_id("8")), Ties::None);
        let named = |name: &str| Identity { names: vec![name.into()], ..with_id("7") };
        assert_eq!(tie_to_class("a", named("Group A")), Ties::None);
        assert_eq!(tie_to_class("a", named("Participant")), Ties::One { index: 2, by_part: false });
    }
}
