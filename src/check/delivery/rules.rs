//! Holds a submission against one delivery rule.

use regex::Regex;

use crate::messages::some;
use crate::model::{Lang, Note, Outcome, Rejection, RejectionRule, Verdict, printable};
use crate::rubric::DeliveryRule;
use crate::submission::current::Submission;
use crate::submission::{File, Place, folder_of};

/// Broken rules are in the outcome's `rejections`, and warnings in its `notes`. Lateness is left to [`with_lateness`].
pub(crate) fn outcome(rule: &DeliveryRule, submission: &Submission, has_deadline: bool, lang: Lang) -> Outcome {
    let mut breaches = Breaches { rule, submission, lang, rejections: Vec::new(), notes: Vec::new() };
    if rule.on_time && !has_deadline && submission.times.marked_late {
        breaches.warn(&say!(lang, "delivery-canvas-no-deadline"), true);
    }
    if let Some(place) = &submission.place {
        breaches.folder(place);
        breaches.foreign_files(place);
    }
    breaches.extension();
    let misnamed = breaches.file_name();

    let Breaches { rejections, notes, .. } = breaches;
    let only_names = *rule == DeliveryRule { file_name: rule.file_name.clone(), ..DeliveryRule::default() };
    let (verdict, message) = match (misnamed, &rule.file_name) {
        _ if !rejections.is_empty() => (Verdict::Fail, joined(&rejections)),
        (Some(warning), _) if only_names => (Verdict::Fail, warning),
        (None, Some(name)) if only_names => (Verdict::Pass, say!(lang, "delivery-named", name = name)),
        _ if notes.is_empty() => (Verdict::Pass, say!(lang, "delivery-fine")),
        _ => (Verdict::Pass, say!(lang, "delivery-warned")),
    };
    Outcome { rejections, notes, ..Outcome::new(verdict, message) }
}

pub(crate) fn with_lateness(mut outcome: Outcome, lateness: Option<Rejection>) -> Outcome {
    if let Some(lateness) = lateness {
        outcome.rejections.insert(0, lateness);
        (outcome.verdict, outcome.share, outcome.message) = (Verdict::Fail, 0.0, joined(&outcome.rejections));
    }
    outcome
}

fn joined(rejections: &[Rejection]) -> String {
    rejections.iter().map(|rejection| &*rejection.message).collect::<Vec<_>>().join(" ")
}

struct Breaches<'a> {
    rule: &'a DeliveryRule,
    submission: &'a Submission,
    lang: Lang,
    rejections: Vec<Rejection>,
    notes: Vec<Note>,
}

impl Breaches<'_> {
    fn reject(&mut self, rule: RejectionRule, message: &str) {
        self.rejections.push(Rejection { rule, message: printable(message) });
    }

    fn warn(&mut self, message: &str, review: bool) {
        self.notes.push(Note { message: printable(message), review, ..Note::default() });
    }

    /// The files with code or, where there are none, whatever was handed in.
    fn work(&self) -> Vec<&str> {
        let files = &self.submission.files;
        let any_code = files.iter().any(|file| file.text.is_some());
        files.iter().filter(|file| file.text.is_some() || !any_code).map(|file| file.path.as_str()).collect()
    }

    fn folder(&mut self, place: &Place) {
        let (rule, lang) = (self.rule, self.lang);
        let example = rule.folder_example.clone().unwrap_or_else(|| say!(lang, "delivery-your-folder"));
        if let Some(under) = &rule.folder_under {
            let is_placed = |path: &str| folder_of(under, path).is_some_and(|it| Some(it) == place.folder.as_deref());
            let home = format!("{}/{example}/", under.trim_end_matches('/'));
            let work = self.work();
            if !work.is_empty() && !work.iter().any(|path| is_placed(path)) {
                let message = say!(lang, "delivery-misplaced", files = some(lang, work), folder = home);
                if place.inferred { self.warn(&message, true) } else { self.reject(RejectionRule::Place, &message) }
            } else {
                let files = self.submission.files.iter().map(|file| file.path.as_str());
                let strays: Vec<&str> = files.filter(|path| !is_placed(path)).collect();
                if !strays.is_empty() {
                    self.warn(&say!(lang, "delivery-strays", files = some(lang, strays)), false);
                }
            }
        }
        let name = place.folder.as_deref().map(base);
        let pattern = rule.folder_pattern.as_deref().and_then(|pattern| Regex::new(pattern).ok());
        if let Some((name, pattern)) = name.zip(pattern).filter(|(name, pattern)| !pattern.is_match(name)) {
            let form = rule.folder_example.as_deref().unwrap_or(pattern.as_str());
            self.warn(&say!(lang, "delivery-folder-name", name = name, form = form), false);
        }
    }

    fn foreign_files(&mut self, place: &Place) {
        if self.rule.own_files_only && !place.foreign.is_empty() {
            let files = some(self.lang, place.foreign.iter().map(String::as_str).collect());
            self.reject(RejectionRule::ForeignFiles, &say!(self.lang, "delivery-foreign", files = files));
        }
    }

    fn extension(&mut self) {
        let (lang, endings) = (self.lang, &self.rule.extensions);
        let has_ending = |file: &File| endings.iter().any(|it| file.path.to_lowercase().ends_with(&it.to_lowercase()));
        if endings.is_empty() || self.submission.files.iter().any(has_ending) {
            return;
        }
        let endings =
            endings.iter().cloned().reduce(|first, last| say!(lang, "delivery-or", first = first, last = last));
        let (endings, with_code) =
            (endings.unwrap_or_default(), self.submission.files.iter().find(|it| it.text.is_some()));
        let message = match with_code {
            Some(file) => say!(lang, "delivery-extension", endings = endings, file = &file.path),
            None => say!(lang, "delivery-no-source", endings = endings),
        };
        self.reject(RejectionRule::Extension, &message);
    }

    /// The warning, if no file has the name that the rule asks for.
    fn file_name(&mut self) -> Option<String> {
        let name = self.rule.file_name.as_deref()?;
        if self.submission.files.iter().any(|file| base(&file.path) == name) {
            return None;
        }
        let with_code = self.submission.files.iter().filter(|file| file.text.is_some());
        let message = match with_code.max_by_key(|file| file.text.as_ref().map(|text| text.content.len())) {
            Some(file) => say!(self.lang, "delivery-misnamed", file = base(&file.path), name = name),
            None => say!(self.lang, "delivery-name-missing", name = name),
        };
        self.warn(&message, false);
        Some(printable(&message))
    }
}

fn base(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
