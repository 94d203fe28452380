//! `forbid`, `require` and `note`: from uses to a verdict, deductions and notes.

use std::collections::BTreeSet;

use super::constructs::{Scope, Use};
use super::remark::{Remark, excerpt, undecided};
use super::syntax::File;
use super::uses;
use crate::messages::list;
use crate::model::{Deduction, Lang, Note, Outcome, Points, Verdict};
use crate::rubric::{Construct, Pattern, SourceRule};

/// Past this many, the last deduction carries the penalties of the rest.
const MOST_DEDUCTIONS: usize = 200;
const MOST_NOTES: usize = 20;

/// `counts` says that the verdict itself matters: the check has points or is required.
pub fn judge(rule: &SourceRule, counts: bool, files: &[File], lang: Lang) -> Outcome {
    let mut gathered = Gathered { lang, costs: counts || !rule.penalty.is_zero(), ..Gathered::default() };
    let scopes: Vec<_> = files.iter().map(Scope::of).collect();
    match gathered.gather(rule, &scopes) {
        Some(()) => gathered.outcome(rule, counts),
        None => undecided(say!(lang, "source-too-complex")),
    }
}

#[derive(Default)]
struct Gathered {
    lang: Lang,
    costs: bool,
    /// Each use of something forbidden, and whether it is for review.
    used: Vec<(Remark, bool)>,
    missing: Vec<(Remark, bool)>,
    notes: Vec<Note>,
    rules: usize,
    broken: usize,
    /// Rules that a syntax error leaves open.
    doubtful: usize,
}

impl Gathered {
    fn gather(&mut self, rule: &SourceRule, scopes: &[Scope]) -> Option<()> {
        let applies = |pattern: &&Pattern| scopes.iter().any(|scope| pattern.applies_to(scope.file.language));
        let find = |pattern: &Pattern| {
            let scopes = scopes.iter().filter(|scope| pattern.applies_to(scope.file.language));
            let found: Option<Vec<_>> = scopes.map(|scope| uses::find(pattern, scope)).collect();
            Some(found?.into_iter().flatten().collect::<Vec<_>>())
        };
        // A piece of code is mentioned once, by the first pattern that finds it.
        let mut mentioned = BTreeSet::new();
        let mut is_new = |found: &Use| {
            let bytes = found.node.bytes();
            mentioned.insert((std::ptr::from_ref(found.node.file), bytes.start, bytes.end))
        };
        for pattern in rule.forbid.iter().filter(applies) {
            self.forbid(pattern, &find(pattern)?, &mut is_new);
        }
        for pattern in rule.require.iter().filter(applies) {
            self.require(pattern, &find(pattern)?, scopes);
        }
        for pattern in rule.note.iter().filter(applies) {
            let mut names = BTreeSet::new();
            let found = find(pattern)?.into_iter().filter(|found| !found.node.is_guess() && is_new(found));
            for found in found.filter(|found| names.insert(found.name) || pattern.review).take(MOST_NOTES) {
                let message = say!(self.lang, "source-noted", what = describe(pattern, &found, self.lang));
                self.notes.push(remark(&found, message).note(pattern.review));
            }
        }
        Some(())
    }

    fn forbid(&mut self, pattern: &Pattern, uses: &[Use], is_new: &mut impl FnMut(&Use) -> bool) {
        let (guesses, sure): (Vec<_>, Vec<_>) = uses.iter().partition(|found| found.node.is_guess());
        self.rules += 1;
        self.broken += usize::from(!sure.is_empty());
        for found in sure.iter().filter(|found| is_new(found)) {
            let what = describe(pattern, found, self.lang);
            let message = match self.costs {
                true => say!(self.lang, "source-forbidden", what = what),
                false => say!(self.lang, "source-unexpected", what = what),
            };
            self.used.push((remark(found, message), pattern.review));
        }
        if self.costs {
            self.doubtful += usize::from(sure.is_empty() && !guesses.is_empty());
            for found in guesses.iter().filter(|found| is_new(found)).take(MOST_NOTES) {
                let message = say!(self.lang, "source-guess", what = describe(pattern, found, self.lang));
                self.notes.push(remark(found, message).note(true));
            }
        }
    }

    fn require(&mut self, pattern: &Pattern, uses: &[Use], scopes: &[Scope]) {
        self.rules += 1;
        let needed = pattern.at_least.unwrap_or(1);
        if uses.len() >= needed {
            return;
        }
        let what = describe_missing(pattern, self.lang);
        if self.costs && scopes.iter().any(|scope| scope.file.root().has_error()) {
            self.doubtful += 1;
            let message = say!(self.lang, "source-missing-guess", what = what);
            self.notes.push(Note { message, review: true, ..Note::default() });
            return;
        }
        let message = match needed {
            1 => say!(self.lang, "source-missing", what = what),
            _ => say!(self.lang, "source-too-few", what = what, found = uses.len(), needed = needed),
        };
        self.broken += 1;
        self.missing.push((Remark::new(scopes[0].file, 0, message), pattern.review));
    }

    fn outcome(mut self, rule: &SourceRule, counts: bool) -> Outcome {
        let lang = self.lang;
        self.used.sort_by(|(a, _), (b, _)| (&a.file, a.line).cmp(&(&b.file, b.line)));
        let (used, missing) = (self.used.len(), self.missing.len());
        if !self.costs {
            let used = self.used.into_iter().take(MOST_NOTES).map(|(remark, review)| remark.note(review));
            let missing =
                self.missing.into_iter().map(|(remark, review)| Note { file: None, line: None, ..remark.note(review) });
            let notes: Vec<_> = used.chain(missing).chain(self.notes).collect();
            let message = match notes.len() {
                0 => say!(lang, "source-rules-met"),
                count => say!(lang, "source-only-notes", count = count),
            };
            return Outcome { notes, ..Outcome::new(Verdict::Pass, message) };
        }

        let breaches: Vec<_> = self.used.into_iter().chain(self.missing).collect();
        let deductions = deductions(rule, &breaches, lang);
        let taken: Points = deductions.iter().map(|deduction| deduction.points).sum();
        let sentences = [
            (used + missing + self.doubtful == 0).then(|| say!(lang, "source-rules-met")),
            (used > 0).then(|| say!(lang, "source-forbidden-count", count = used)),
            (missing > 0).then(|| say!(lang, "source-missing-count", count = missing)),
            (!taken.is_zero()).then(|| say!(lang, "source-taken", points = taken.value())),
            (self.doubtful > 0).then(|| say!(lang, "source-doubtful")),
        ];
        let message = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let share = 1.0 - (self.broken + self.doubtful) as f64 / self.rules.max(1) as f64;
        let mut outcome = Outcome::earning(if counts || self.broken == 0 { share } else { 0.0 }, message);
        if self.doubtful > 0 && (counts || self.broken == 0) {
            outcome.verdict = Verdict::Unsure;
        }
        for (remark, review) in breaches.into_iter().take(MOST_DEDUCTIONS) {
            if review {
                self.notes.push(remark.clone().note(true));
            }
            outcome.evidence.push(remark.evidence());
        }
        Outcome { deductions, notes: self.notes, ..outcome }
    }
}

fn deductions(rule: &SourceRule, breaches: &[(Remark, bool)], lang: Lang) -> Vec<Deduction> {
    let total = rule.penalty.times(breaches.len() as f64);
    let mut left = rule.cap.map_or(total, |cap| cap.min(total));
    let mut deductions = Vec::new();
    for (index, (remark, _)) in breaches.iter().enumerate() {
        if left.is_zero() {
            break;
        }
        let (points, message) = match index + 1 == MOST_DEDUCTIONS && left > rule.penalty {
            true => (left, say!(lang, "source-remaining", count = breaches.len() - index)),
            false => (left.min(rule.penalty), remark.message.clone()),
        };
        left = left - points;
        deductions.push(Deduction {
            check: String::new(),
            points,
            file: remark.file.clone(),
            line: remark.line,
            message,
        });
    }
    deductions
}

fn remark(found: &Use, message: String) -> Remark {
    Remark::new(found.node.file, found.node.row(), message)
}

fn describe(pattern: &Pattern, found: &Use, lang: Lang) -> String {
    let name = excerpt(found.name);
    match (&pattern.label, pattern.construct) {
        (Some(label), _) => say!(lang, "source-labelled", label = label.get(lang), name = name),
        (None, Some(Construct::Collections)) => say!(lang, "source-collection", name = name),
        (None, construct) => say!(lang, "source-use", construct = selector(construct), name = name),
    }
}

fn describe_missing(pattern: &Pattern, lang: Lang) -> String {
    if let Some(label) = &pattern.label {
        return label.get(lang).to_owned();
    }
    let kind = say!(lang, "source-kind", construct = selector(pattern.construct));
    let details = match &pattern.query {
        Some(query) if pattern.names.is_empty() => query.split_whitespace().collect::<Vec<_>>().join(" "),
        _ => pattern.names.join(" / "),
    };
    let kind = if details.is_empty() { kind } else { say!(lang, "source-labelled", label = kind, name = details) };
    if pattern.values.is_empty() {
        kind
    } else {
        say!(lang, "source-with-values", what = kind, values = list(lang, &pattern.values))
    }
}

fn selector(construct: Option<Construct>) -> String {
    construct.map_or_else(|| "query".to_owned(), |construct| format!("{construct:?}").to_lowercase())
}
