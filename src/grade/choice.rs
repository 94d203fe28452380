//! Which of a submission's programs is graded: the one that behaves most like the assignment.

use crate::messages::list;
use crate::model::{
    CheckKind, Findings, Lang, Language, Note, NoteKind, Presence, SubmissionResult, Verdict, Worth, printable,
};
use crate::rubric::current::Rubric;
use crate::submission::current::Submission;
use crate::submission::{Candidate, File};

/// The programs of one submission that are played in search of the best.
pub const MOST_TRIED: usize = 8;

pub struct Tried<'a> {
    pub program: &'a Candidate,
    pub found: Findings,
    pub result: SubmissionResult,
}

/// How surely a program is an attempt at the assignment, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// What an editor writes in a new project.
    Stub,
    /// It runs, and does nothing that was asked.
    Unlike,
    /// It does not build, so it may be anything.
    Broken,
    /// It earns nothing for sure, but some check is undecided.
    Doubtful,
    /// It earns something on a few of the base checks.
    Slight,
    /// This computer stopped it.
    Stopped,
    /// It earns something on half of them or more.
    Close,
    /// The grader failed on it, so no other may be taken for it.
    Unknown,
}

impl Likeness {
    fn of(tried: &Tried, scoring: &[Worth]) -> Self {
        let played = || scoring.iter().filter(|check| check.role == CheckKind::Play);
        let base_level = played().map(|check| check.info.level).min();
        let base = played().filter(|check| Some(check.info.level) == base_level);
        let verdict = |check: &Worth| Some(tried.found.outcomes.get(&check.info.id)?.verdict);
        let verdicts: Vec<Verdict> = base.filter_map(verdict).collect();
        let earned = verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Pass | Verdict::Partial)).count();
        let fails_to_build = |check: &Worth| check.role == CheckKind::Builds && verdict(check) == Some(Verdict::Fail);
        let is_broken = match verdicts.is_empty() {
            true => tried.program.repairs.is_empty() && scoring.iter().any(fails_to_build),
            false => verdicts.iter().all(|&verdict| verdict == Verdict::Skipped),
        };
        match () {
            () if tried.found.program == Presence::Failed => Self::Unknown,
            () if earned > 0 && earned * 2 >= verdicts.len() => Self::Close,
            () if tried.program.is_stub() && !is_broken => Self::Stub,
            () if tried.found.obstacle.is_some() => Self::Stopped,
            () if is_broken => Self::Broken,
            // Where nothing is played, running is all that can be asked.
            () if verdicts.is_empty() => Self::Close,
            () if earned > 0 => Self::Slight,
            () if verdicts.contains(&Verdict::Unsure) => Self::Doubtful,
            () => Self::Unlike,
        }
    }

    /// Whether the best program can stand for the submission. If not, its mark waits for a person.
    pub fn is_enough(self, submission: &Submission, is_recognised: bool, languages: &[Language]) -> bool {
        self >= Self::Stopped || (is_recognised && (self > Self::Stub || !submission.has_unread_work(languages)))
    }
}

/// The program most like the assignment. A tie goes to the one that attempts more, and then to the higher score.
pub fn best<'a>(rubric: &Rubric, scoring: &[Worth], tried: Vec<Tried<'a>>) -> Option<(Tried<'a>, Likeness)> {
    let merit = |(Tried { program, result, .. }, likeness): &(Tried, Likeness)| {
        let count = |wanted: fn(Verdict) -> bool| result.checks.iter().filter(|check| wanted(check.verdict)).count();
        let attempted = count(|verdict| !matches!(verdict, Verdict::Absent | Verdict::Skipped));
        let passed = count(|verdict| verdict == Verdict::Pass);
        // Failing a check is an attempt at it only in a program that is surely the assignment.
        let attempted = if *likeness == Likeness::Close { attempted } else { 0 };
        (*likeness, attempted, result.score, result.bonus, passed, is_named(rubric, program))
    };
    let judged = tried.into_iter().map(|tried| (Likeness::of(&tried, scoring), tried));
    // Reversed, so that a tie goes to the program that came first as the likeliest.
    judged.map(|(likeness, tried)| (tried, likeness)).rev().max_by_key(merit)
}

/// The check that asks for a file name, and that name.
fn wanted_name(rubric: &Rubric) -> Option<(&str, &str)> {
    rubric.checks.iter().find_map(|check| Some((check.id.as_str(), check.delivery.as_ref()?.file_name.as_deref()?)))
}

fn is_called(path: &str, name: &str) -> bool {
    path.rsplit('/').next() == Some(name)
}

/// Whether the program has the file that the rubric names.
fn is_named(rubric: &Rubric, program: &Candidate) -> bool {
    wanted_name(rubric).is_some_and(|(_, name)| program.units.iter().any(|unit| is_called(&unit.source.path, name)))
}

/// None if `graded` is the only program and no other file has the name that the rubric asks for.
pub fn note(
    rubric: &Rubric,
    submission: &Submission,
    programs: &[Candidate],
    graded: &Candidate,
    likeness: Likeness,
    lang: Lang,
) -> Option<Note> {
    let path = |program: &Candidate| printable(&program.units[0].source.path);
    let file = path(graded);
    let others: Vec<String> = programs.iter().filter(|program| *program != graded).map(path).collect();
    let several = (!others.is_empty()).then(|| {
        say!(lang, "grade-several-programs", count = programs.len(), file = &file, others = list(lang, &others))
    });
    // The same file delivered twice is graded once, under either name.
    let is_copy = |file: &File| {
        file.text
            .as_ref()
            .is_some_and(|text| graded.units.iter().any(|it| it.source.text.trim() == text.content.trim()))
    };
    let passed_over = wanted_name(rubric).filter(|(_, name)| {
        let named = || submission.files.iter().filter(|file| is_called(&file.path, name));
        !is_named(rubric, graded) && named().next().is_some() && !named().any(is_copy)
    });
    let Some((check, name)) = passed_over else {
        let has_rival = programs.iter().any(|program| program != graded && !program.is_stub());
        let review = programs.len() > MOST_TRIED || (has_rival && likeness < Likeness::Close);
        return several.map(|message| Note { message, review, ..Note::default() });
    };
    let warning = say!(lang, "grade-named-not-graded", name = name, file = &file);
    let message = std::iter::once(warning).chain(several).collect::<Vec<_>>().join(" ");
    Some(Note { check: check.into(), message, review: true, kind: Some(NoteKind::OtherProgram), ..Note::default() })
}
