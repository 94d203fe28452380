//! All of `results.json`: the results, and what they rest on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::found::{Findings, Worth};
use super::results::{Match, Results, SubmissionResult};
use super::source::Language;
use super::waiting::Obstacle;

/// The successor of [`Results`].
#[derive(Clone, Debug, Serialize)]
pub struct ResultsFile {
    #[serde(flatten)]
    pub results: Results,
    #[serde(flatten)]
    pub basis: Basis,
}

/// What the marks rest on. With it they can be worked out again, with no rubric and no program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Basis {
    /// The versions that programs were run with. Shards may have had several.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub runtimes: BTreeMap<Language, BTreeSet<String>>,
    /// By submission, for those whose mark waits.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub waiting: BTreeMap<String, Obstacle>,
    /// The pairs that a person has taken out of `copies`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dismissed: Vec<Dismissed>,
    /// The file given to `--overrides`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrides_file: Option<PathBuf>,
    /// The ids that overrides name and the class lacks.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unknown_ids: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scoring: Vec<Worth>,
    /// By submission.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub found: BTreeMap<String, Findings>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dismissed {
    pub pair: Match,
    pub reason: String,
}

impl Basis {
    /// Keeps what `result` was scored from.
    pub fn record(&mut self, found: Findings, result: &SubmissionResult, scoring: &[Worth]) {
        match found.obstacle.clone().filter(|_| result.is_pending()) {
            Some(obstacle) => self.waiting.insert(result.id.clone(), obstacle),
            None => self.waiting.remove(&result.id),
        };
        self.found.insert(result.id.clone(), found.packed(result, scoring));
    }

    /// Adds that of other submissions, graded alike.
    pub fn absorb(&mut self, other: Self) {
        for (language, versions) in other.runtimes {
            self.runtimes.entry(language).or_default().extend(versions);
        }
        self.waiting.extend(other.waiting);
        self.found.extend(other.found);
        self.dismissed.extend(other.dismissed);
        self.unknown_ids.extend(other.unknown_ids);
        self.overrides_file = self.overrides_file.take().or(other.overrides_file);
        if self.scoring.is_empty() {
            self.scoring = other.scoring;
        }
    }
}
