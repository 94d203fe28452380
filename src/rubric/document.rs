use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::check::{Check, Probe};
use super::ci::Ci;
use super::flaw::Flaw;
use super::game::{self, Game, Model};
use super::games::{Camellos, Luces};
use super::lines::Lines;
use super::packages::Packages;
use super::sample::Sample;
use super::script::Aside;
use super::versions::Versions;
use super::vocabulary::Vocabulary;
use crate::model::{
    Attachment, CheckInfo, CheckKind, Lang, Language, Limits, RubricInfo, Scale, Source, Text, Worth, hex_digest,
};

/// The version of the file format that this build reads.
pub const FORMAT: u32 = 1;

/// A rubric for `corrige`.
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
    #[serde(default, skip_serializing_if = "Versions::is_empty")]
    pub versions: Versions,
    #[serde(default, skip_serializing_if = "Packages::is_empty")]
    pub packages: Packages,
    /// The date that a program finds on its clock in a script, such as `2030-03-01`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub today: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assignment: Option<Assignment>,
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
    /// A game of turns, for checks with `rules`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Game>,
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
    /// The files of `packages`, and then those that scripts copy.
    #[serde(skip)]
    pub attachments: Vec<Attachment>,
}

impl Rubric {
    /// The date of a script that names none.
    pub fn date(&self) -> Option<jiff::civil::Date> {
        super::start::date(self.today.as_deref()?).ok()
    }

    /// Whether the check with this id plays the program.
    pub fn plays(&self, id: &str) -> bool {
        self.checks.iter().any(|check| check.id == id && check.plays())
    }

    pub fn uses_game(&self) -> bool {
        self.checks.iter().any(Check::uses_game)
    }

    /// Its `game` is one of ours, filled in from that game's section.
    pub fn has_built_in_game(&self) -> bool {
        self.camellos.is_some()
    }

    /// The model of its game. A loaded rubric that uses one gives no flaw.
    pub fn model(&self) -> Option<Result<Model, Flaw>> {
        let game = match (self.game.clone()?, &self.camellos) {
            (game, Some(race)) => game::with_race(game, race, &self.vocabulary),
            (game, None) => game,
        };
        Some(game::compile(&game).map_err(|flaw| flaw.under("game")))
    }

    /// A digest of everything that can change a result. Comments and layout do not count.
    pub fn hash(&self) -> String {
        let policy = Self { ci: Ci::default(), samples: Vec::new(), ..self.clone() };
        let mut bytes = serde_json::to_vec(&(policy, &self.reference_sources)).unwrap_or_default();
        bytes.extend(self.attachments.iter().flat_map(|attachment| attachment.digest.bytes()));
        hex_digest(bytes)[..16].to_owned()
    }

    pub fn scoring(&self, lang: Lang) -> Vec<Worth> {
        let worth = |(check, info): (&Check, CheckInfo)| Worth {
            info,
            role: match (&check.source, &check.delivery) {
                (Some(rule), _) => CheckKind::Source { deducts: !rule.penalty.is_zero() },
                (_, Some(rule)) => CheckKind::Delivery { on_time: rule.on_time },
                _ if check.probe == Some(Probe::Builds) => CheckKind::Builds,
                _ => CheckKind::Play,
            },
            depends_on: check.depends_on.clone(),
            advice: check.advice.as_ref().map(|advice| advice.get(lang).to_owned()),
        };
        self.checks.iter().zip(self.info(lang).checks).map(worth).collect()
    }

    pub fn info(&self, lang: Lang) -> RubricInfo {
        let describe = |check: &Check| CheckInfo {
            id: check.id.clone(),
            title: check.title.as_ref().map_or(&*check.id, |title| title.get(lang)).to_owned(),
            max: check.points,
            max_bonus: check.bonus,
            level: check.level,
            required: check.required,
            suggestion: check.source.as_ref().is_some_and(|rule| rule.style.is_some()),
        };
        RubricInfo {
            id: self.id.clone(),
            hash: self.hash(),
            title: self.title.get(lang).to_owned(),
            checks: self.checks.iter().map(describe).collect(),
            scale: self.scale,
            runtimes: self.runtimes.clone(),
        }
    }
}
