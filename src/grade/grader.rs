//! A rubric with the runtimes and settings that it is graded with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::OnceLock;

use jiff::Timestamp;

use super::cache::Cache;
use super::error::Error;
use super::overrides::Overrides;
use crate::check::current::Context;
use crate::model::{Lang, Language, RESULTS_FORMAT, Results, SubmissionResult, Worth};
use crate::rubric::Recogniser;
use crate::rubric::current::Rubric;
use crate::runtime::{self, Runtimes};
use crate::submission::{self};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Instead of the rubric's language.
    pub lang: Option<Lang>,
    /// Instead of the rubric's deadline.
    pub deadline: Option<Timestamp>,
    pub python: Option<PathBuf>,
    pub java_home: Option<PathBuf>,
    pub no_sandbox: bool,
    /// Keep findings in the user's cache folder, and reuse them.
    pub cache: bool,
    pub overrides: Overrides,
    /// The `corrige` binary, which plays the reference game to prove the probes under a rubric's own rules.
    pub binary: Option<PathBuf>,
}

/// Grades submissions by one rubric. It can be shared between threads.
pub struct Grader {
    pub(crate) rubric: Rubric,
    /// What the released interface lends out.
    pub(crate) released: OnceLock<crate::rubric::Rubric>,
    pub(crate) recogniser: Option<Recogniser>,
    pub(super) scoring: Vec<Worth>,
    pub(super) lang: Lang,
    pub(super) deadline: Option<Timestamp>,
    pub(super) runtimes: Runtimes,
    pub(super) cache: Option<Cache>,
    pub(super) overrides: Overrides,
    pub(super) binary: Option<PathBuf>,
    pub(super) unproven: OnceLock<BTreeSet<String>>,
}

impl Grader {
    pub(crate) fn start(rubric: Rubric, settings: Settings) -> Result<Self, Error> {
        let Settings { python, java_home, no_sandbox, overrides, binary, .. } = settings;
        let lang = settings.lang.unwrap_or(rubric.language);
        let deadline = match settings.deadline {
            None => rubric.deadline.as_deref().map(submission::parse_time).transpose()?,
            given => given,
        };
        let scoring = rubric.scoring(lang);
        overrides.check_against(&scoring)?;
        let options = runtime::Options { python, java_home, sandbox: !no_sandbox, limits: rubric.limits };
        let runtimes = Runtimes::new(options)?.for_rubric(&rubric);
        // A package that is missing stops the run before anyone is graded.
        if !rubric.packages.python.is_empty() && rubric.runtimes.contains(&Language::Python) {
            runtimes.version(Language::Python)?;
        }
        let recogniser = rubric.assignment.as_ref().and_then(|assignment| assignment.recogniser().ok());
        let cache = settings.cache.then(|| Cache::open(&rubric, lang, !no_sandbox)).flatten();
        let (released, unproven) = Default::default();
        let grader = Self {
            rubric,
            released,
            recogniser,
            scoring,
            lang,
            deadline,
            runtimes,
            cache,
            overrides,
            binary,
            unproven,
        };
        // A reference solution that fails is the rubric's error, to be told before anyone is graded.
        crate::check::script::play_reference(&grader.context()).map_err(Error::Reference)?;
        Ok(grader)
    }

    pub fn lang(&self) -> Lang {
        self.lang
    }

    pub fn deadline(&self) -> Option<Timestamp> {
        self.deadline
    }

    pub fn runtimes(&self) -> &Runtimes {
        &self.runtimes
    }

    /// A request for `paths` with this rubric's limits, language and delivery folder.
    pub fn request(&self, paths: Vec<PathBuf>) -> submission::Request {
        let rules = self.rubric.checks.iter().filter_map(|check| check.delivery.as_ref());
        let delivery_folder = rules.filter_map(|rule| rule.folder_under.clone()).next();
        submission::Request {
            paths,
            delivery_folder,
            limits: self.rubric.limits,
            lang: self.lang,
            ..Default::default()
        }
    }

    /// A sentence for each runtime that was `used` in another version than the rubric names.
    pub(super) fn other_versions(&self, used: &BTreeMap<Language, BTreeSet<String>>) -> Vec<String> {
        let used = used.iter().flat_map(|(&language, versions)| versions.iter().map(move |it| (language, it)));
        let notice = |(language, found): (Language, &String)| {
            let wanted = self.rubric.versions.of(language).filter(|wanted| !runtime::is_version(found, wanted))?;
            Some(say!(self.lang, "grade-other-version", wanted = wanted, found = found))
        };
        used.filter_map(notice).collect()
    }

    /// The document for these results, with no search for copies.
    pub fn results(&self, submissions: Vec<SubmissionResult>) -> Results {
        Results {
            format: RESULTS_FORMAT,
            rubric: self.rubric.info(self.lang),
            grader: env!("CARGO_PKG_VERSION").into(),
            language: self.lang,
            deadline: self.deadline,
            shard: None,
            submissions,
            copies: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context { rubric: &self.rubric, lang: self.lang, runtimes: &self.runtimes }
    }
}
