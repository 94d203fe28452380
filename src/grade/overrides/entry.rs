//! One entry of the overrides file, and what it changes.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::grade::digest::FINGERPRINT_LENGTH;
use crate::model::{Lang, Points, RejectionRule, Subject};
use crate::report::yaml_entry;
use crate::submission::parse_time;

/// As `source`, it makes a decision hold whatever the student hands in.
pub const ANY_SOURCE: &str = "any";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(skip)]
    pub line: usize,
    pub submission: String,
    /// The fingerprint of the work that was looked at.
    pub source: Option<String>,
    pub check: Option<String>,
    pub points: Option<Points>,
    pub waive: Option<String>,
    pub deadline: Option<String>,
    /// The other side of a pair that is no copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dismiss: Option<String>,
    pub reason: String,
}

#[derive(Clone, Debug)]
pub enum Change {
    Points(String, Points),
    WaiveRule(RejectionRule, String),
    WaiveDeductions(String),
    Deadline(Timestamp, String),
    Dismiss(String),
}

impl Entry {
    pub fn names_source(&self, name: &str) -> bool {
        self.source.as_deref().is_some_and(|source| source.eq_ignore_ascii_case(name))
    }

    pub fn is_stale(&self, fingerprint: &str) -> bool {
        !self.names_source(fingerprint) && !self.names_source(ANY_SOURCE)
    }

    pub fn change(&self) -> Result<Change, String> {
        let placeholders = [Lang::Es, Lang::En].map(|lang| say!(lang, "report-reason-placeholder"));
        if self.reason.trim().is_empty() || placeholders.contains(&self.reason) {
            return Err("write a `reason`, which the student will read".into());
        }
        // A slip here would otherwise be reported as a change in the student's work.
        let is_fingerprint =
            |source: &String| source.len() == FINGERPRINT_LENGTH && source.chars().all(|c| c.is_ascii_hexdigit());
        if !self.source.as_ref().is_none_or(is_fingerprint) && !self.names_source(ANY_SOURCE) {
            return Err(format!("`source` must be the 12 characters that the report gives, or `{ANY_SOURCE}`"));
        }
        match (&self.check, self.points, &self.waive, &self.deadline, &self.dismiss) {
            (Some(check), Some(points), None, None, None) => Ok(Change::Points(check.clone(), points)),
            (None, None, Some(name), None, None) => Ok(match serde_json::from_value(name.as_str().into()) {
                Ok(rule) => Change::WaiveRule(rule, name.clone()),
                Err(_) => Change::WaiveDeductions(name.clone()),
            }),
            (None, None, None, Some(time), None) => {
                parse_time(time).map(|parsed| Change::Deadline(parsed, time.clone())).map_err(|error| error.to_string())
            }
            (None, None, None, None, Some(other)) => Ok(Change::Dismiss(other.clone())),
            _ => Err("give exactly one of `check` with `points`, `waive`, `deadline` and `dismiss`".into()),
        }
    }

    /// As an item of a block list.
    pub fn text(&self) -> String {
        let points = self.points.map(|points| points.to_string());
        let keys = [
            ("submission", Some(&self.submission)),
            ("source", self.source.as_ref()),
            ("check", self.check.as_ref()),
            ("points", points.as_ref()),
            ("waive", self.waive.as_ref()),
            ("deadline", self.deadline.as_ref()),
            ("dismiss", self.dismiss.as_ref()),
            ("reason", Some(&self.reason)),
        ];
        yaml_entry(keys.into_iter().filter_map(|(key, value)| Some((key, value?.as_str()))))
    }
}

impl Change {
    pub fn subject(&self) -> Subject {
        match self {
            Self::Points(check, _) => Subject::Points(check.clone()),
            Self::WaiveRule(_, name) | Self::WaiveDeductions(name) => Subject::Waive(name.clone()),
            Self::Deadline(..) => Subject::Deadline,
            Self::Dismiss(other) => Subject::Dismiss(other.clone()),
        }
    }

    pub fn is_about_time(&self) -> bool {
        matches!(self, Self::Deadline(..) | Self::WaiveRule(RejectionRule::Late, _))
    }

    pub fn describe(&self, lang: Lang) -> String {
        match self {
            Self::Points(check, points) => say!(lang, "override-points", check = check, points = points.to_string()),
            Self::WaiveRule(_, rule) => say!(lang, "override-waive-rule", rule = rule),
            Self::WaiveDeductions(check) => say!(lang, "override-waive-deductions", check = check),
            Self::Deadline(_, time) => say!(lang, "override-deadline", time = time),
            Self::Dismiss(other) => other.clone(),
        }
    }
}
