//! Keeping classmates' names out of what one student reads.
//!
//! The grader's own sentences can name them: a pull request may touch a classmate's folder.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{CheckResult, Evidence, Lang, RejectionRule, Results, SubmissionResult, fold};

const HIDDEN: &str = "[…]";
const LONGEST_NAME_IN_WORDS: usize = 8;
const SHORTEST_NAME: usize = 3;

static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\p{L}\p{M}\p{N}]+").expect("the pattern is fixed"));

/// Every id, name, login and address in the class.
pub struct Classmates {
    names: HashSet<String>,
    lang: Lang,
}

impl Classmates {
    pub fn of(results: &Results) -> Self {
        Self { names: results.submissions.iter().flat_map(spellings).collect(), lang: results.language }
    }

    /// The submission as its author may read it.
    pub fn view_of(&self, submission: &SubmissionResult) -> SubmissionResult {
        let mut view = submission.clone();
        view.notes.retain(|note| !(note.review && note.check.is_empty()));
        let own: Vec<String> = spellings(submission).collect();
        let mut texts: Vec<&mut String> = Vec::new();
        texts.extend(view.rejections.iter_mut().map(|rejection| &mut rejection.message));
        texts.extend(view.overrides.iter_mut().map(|applied| &mut applied.reason));
        texts.extend(view.notes.iter_mut().flat_map(|note| note.file.iter_mut().chain([&mut note.message])));
        // The other checks speak only of the student's program.
        let is_about_delivery = |check: &CheckResult| {
            check.max.is_zero() || submission.rejections.iter().any(|found| check.message.contains(&found.message))
        };
        for check in view.checks.iter_mut().filter(|check| is_about_delivery(check)) {
            texts.push(&mut check.message);
            for evidence in &mut check.evidence {
                if let Evidence::Source { file, message, .. } = evidence {
                    texts.extend([file, message]);
                }
            }
        }
        for text in texts.into_iter().filter(|text| submission.sources.iter().all(|source| source.path != **text)) {
            // The files may be those of someone who is not in these results, so no name would give them away.
            for rejection in submission.rejections.iter().filter(|found| found.rule == RejectionRule::ForeignFiles) {
                *text = text.replace(&rejection.message, &say!(self.lang, "report-foreign-files"));
            }
            *text = self.hide(text, &own);
        }
        view
    }

    fn hide(&self, text: &str, own: &[String]) -> String {
        let words: Vec<_> = WORD.find_iter(text).collect();
        let folded: Vec<String> = words.iter().map(|word| fold(word.as_str())).collect();
        let (mut shown, mut copied, mut start) = (String::new(), 0, 0);
        while start < words.len() {
            let longest = (start + 1..=words.len().min(start + LONGEST_NAME_IN_WORDS))
                .rev()
                .map(|end| (end, folded[start..end].join(" ")))
                .find(|(_, name)| self.names.contains(name));
            match longest {
                Some((end, name)) if own.contains(&name) => start = end,
                Some((end, _)) => {
                    shown.extend([&text[copied..words[start].start()], HIDDEN]);
                    (copied, start) = (words[end - 1].end(), end);
                }
                None => start += 1,
            }
        }
        shown + &text[copied..]
    }
}

fn spellings(submission: &SubmissionResult) -> impl Iterator<Item = String> {
    let student = &submission.student;
    std::iter::once(&submission.id)
        .chain(&student.names)
        .chain(&student.emails)
        .chain(&student.login)
        .map(|name| WORD.find_iter(&fold(name)).map(|word| word.as_str()).collect::<Vec<_>>().join(" "))
        .filter(|name| name.len() >= SHORTEST_NAME && name.contains(char::is_alphabetic))
}
