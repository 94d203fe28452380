//! A rubric without `game`, and a check without `rules`.

use std::io;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::script::Script;
use crate::model::{Lang, Language, Limits, Points, RubricInfo, Scale, Source, Text};
use crate::rubric::check::Probe;
use crate::rubric::ci::Ci;
use crate::rubric::current::{self, base_level};
use crate::rubric::delivery::DeliveryRule;
use crate::rubric::games::{Camellos, Luces};
use crate::rubric::lines::Lines;
use crate::rubric::problem::{Error, Problem};
use crate::rubric::sample::Sample;
use crate::rubric::script::Aside;
use crate::rubric::source::SourceRule;
use crate::rubric::vocabulary::Vocabulary;

/// A rubric for `corrige`. Its newer keys, such as `game`, are not here: grading reads them again from the first of `files`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    /// The version of this file format: 1.
    pub format: u32,
    /// `luces`, `camellos` or the path of another rubric, of which this one changes only what it names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extends: Option<String>,
    /// A short name, recorded in the results.
    pub id: String,
    pub title: Text,
    /// The language of what students read.
    #[serde(default)]
    pub language: Lang,
    /// The programming languages that students may use, the usual one first.
    pub runtimes: Vec<Language>,
    /// Work handed in after this time is late, such as `2026-11-22T14:15:00+01:00`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<Scale>,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub ci: Ci,
    /// The parameters of the `luces.*` probes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub luces: Option<Luces>,
    /// The parameters of the `camellos.*` probes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub camellos: Option<Camellos>,
    #[serde(default)]
    pub vocabulary: Vocabulary,
    /// The file, or files, of the instructor's solution, from which scripts can take expected values.
    #[serde(default, skip_serializing_if = "Lines::is_empty")]
    pub reference: Lines,
    /// Questions that scripts answer whenever a program asks them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub asides: Vec<Aside>,
    pub checks: Vec<Check>,
    /// Submissions with known verdicts, for `corrige rubric test`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<Sample>,
    /// The files that `reference` names.
    #[serde(skip)]
    pub reference_sources: Vec<Source>,
    /// Every file that it was loaded from, as its path was given to the reader: its own first, then what it extends,
    /// its reference solution and its samples. Built-in rubrics add none.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The rubric's public sample programs, each named by its `path`, which submissions are compared with.
    #[serde(skip)]
    pub sample_sources: Vec<Source>,
}

/// One kind of rubric with the fields named, and the rest moved from the other kind.
macro_rules! with_shared_fields {
    ($from:ident, $($kind:ident)::+ { $($own:ident),+ }) => {
        $($kind)::+ {
            $($own,)+
            format: $from.format,
            extends: $from.extends,
            id: $from.id,
            title: $from.title,
            language: $from.language,
            runtimes: $from.runtimes,
            deadline: $from.deadline,
            scale: $from.scale,
            limits: $from.limits,
            ci: $from.ci,
            luces: $from.luces,
            camellos: $from.camellos,
            vocabulary: $from.vocabulary,
            reference: $from.reference,
            asides: $from.asides,
            samples: $from.samples,
            reference_sources: $from.reference_sources,
            files: $from.files,
            sample_sources: $from.sample_sources,
        }
    };
}

impl Rubric {
    /// A digest of everything that can change a result. Comments and layout do not count.
    pub fn hash(&self) -> String {
        self.current().hash()
    }

    pub fn info(&self, lang: Lang) -> RubricInfo {
        self.current().info(lang)
    }

    pub(crate) fn current(&self) -> current::Rubric {
        let written = self.files.first().and_then(|path| current::load(&path.to_string_lossy()).ok());
        let checks = self.checks.iter().map(|check| {
            let as_written = written.iter().flat_map(|written| &written.checks).find(|it| it.id == check.id);
            let rules = as_written.filter(|_| check.kind().is_none()).map(|it| it.rules.clone());
            let script = as_written.and_then(|it| it.script.clone());
            let unchanged = script.filter(|script| check.script == Some(script.clone().into()));
            let check = check.current();
            current::Check { rules: rules.unwrap_or_default(), script: unchanged.or(check.script), ..check }
        });
        let checks = checks.collect();
        let (versions, assignment) =
            written.as_ref().map(|it| (it.versions.clone(), it.assignment.clone())).unwrap_or_default();
        let (packages, today, attachments) = written
            .as_ref()
            .map(|it| (it.packages.clone(), it.today.clone(), it.attachments.clone()))
            .unwrap_or_default();
        let game = written.map_or_else(|| self.camellos.as_ref().and_then(|_| current::race()), |written| written.game);
        let rubric = self.clone();
        with_shared_fields!(
            rubric,
            current::Rubric { checks, game, versions, assignment, packages, today, attachments }
        )
    }
}

impl From<current::Rubric> for Rubric {
    fn from(rubric: current::Rubric) -> Self {
        let checks = rubric.checks.into_iter().map(Check::from).collect();
        with_shared_fields!(rubric, Rubric { checks })
    }
}

/// One line of the rubric. It has exactly one of `probe`, `script`, `source` and `delivery`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// A short word that names it in results, in `depends_on` and in rubrics that extend this one.
    pub id: String,
    /// What students see in place of the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<Text>,
    #[serde(default)]
    pub points: Points,
    /// Décimas, kept apart from the points. They count only when the lower levels work.
    #[serde(default)]
    pub bonus: Points,
    /// 1 is the base assignment; higher levels are optional parts.
    #[serde(default = "base_level")]
    pub level: u8,
    /// Not earning it makes `check` and `ci` exit with 1.
    #[serde(default)]
    pub required: bool,
    /// Earlier checks that must pass first; otherwise this one is skipped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depends_on: Vec<String>,
    /// The next step for a student who did not earn it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<Probe>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<Script>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceRule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delivery: Option<DeliveryRule>,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind<'a> {
    Probe(Probe),
    Script(&'a Script),
    Source(&'a SourceRule),
    Delivery(&'a DeliveryRule),
}

impl Check {
    pub(crate) fn current(&self) -> current::Check {
        let Self { id, title, points, bonus, level, required, depends_on, advice, probe, script, source, delivery } =
            self.clone();
        current::Check {
            rules: Lines::default(),
            id,
            title,
            points,
            bonus,
            level,
            required,
            depends_on,
            advice,
            probe,
            script: script.as_ref().map(Script::current),
            source,
            delivery,
        }
    }

    /// `None` unless exactly one kind is given. A check that pays for a game's rules has none of these.
    pub fn kind(&self) -> Option<Kind<'_>> {
        match (self.probe, &self.script, &self.source, &self.delivery) {
            (Some(probe), None, None, None) => Some(Kind::Probe(probe)),
            (None, Some(script), None, None) => Some(Kind::Script(script)),
            (None, None, Some(rule), None) => Some(Kind::Source(rule)),
            (None, None, None, Some(rule)) => Some(Kind::Delivery(rule)),
            _ => None,
        }
    }
}

impl From<current::Check> for Check {
    fn from(check: current::Check) -> Self {
        let current::Check {
            rules: _,
            id,
            title,
            points,
            bonus,
            level,
            required,
            depends_on,
            advice,
            probe,
            script,
            source,
            delivery,
        } = check;
        let script = script.map(Script::from);
        Self { id, title, points, bonus, level, required, depends_on, advice, probe, script, source, delivery }
    }
}

/// Loads `luces`, `camellos` or a YAML file.
pub fn load(name_or_path: &str) -> Result<Rubric, Error> {
    current::load(name_or_path).map(Rubric::from)
}

/// Like [`load`], with every file coming from `reader`: the rubric, what it extends, its reference solution and
/// its samples. `reader` gets paths joined to the rubric's own, with `.` and `..` resolved.
pub fn load_with(
    name_or_path: impl AsRef<Path>,
    reader: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Rubric, Error> {
    current::load_with(name_or_path, reader).map(Rubric::from)
}

/// Like [`load`], keeping what is needed to point at the rubric's lines.
pub fn inspect(name_or_path: &str) -> Result<Loaded, Error> {
    current::inspect(name_or_path).map(|current| Loaded { rubric: current.rubric.clone().into(), current })
}

pub struct Loaded {
    pub rubric: Rubric,
    current: current::Loaded,
}

impl Loaded {
    /// A problem with the value at `key`, such as `deadline` or `checks.2.points`.
    pub fn problem(&self, key: &str, message: String) -> Problem {
        self.current.problem(key, message)
    }
}
