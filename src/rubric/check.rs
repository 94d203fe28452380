use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::delivery::DeliveryRule;
use super::lines::Lines;
use super::script::Script;
use super::source::SourceRule;
use crate::model::{Points, Text};

/// One line of the rubric. It has exactly one of `rules`, `probe`, `script`, `source` and `delivery`.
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
    /// The rules of the `game` that it pays for, in equal parts.
    #[serde(default, skip_serializing_if = "Lines::is_empty")]
    pub rules: Lines,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<Probe>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<Script>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceRule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delivery: Option<DeliveryRule>,
}

pub fn base_level() -> u8 {
    1
}

#[derive(Clone, Copy, Debug)]
pub enum Kind<'a> {
    Rules(&'a [String]),
    Probe(Probe),
    Script(&'a Script),
    Source(&'a SourceRule),
    Delivery(&'a DeliveryRule),
}

impl Check {
    /// `None` unless exactly one kind is given, which loading makes sure of.
    pub fn kind(&self) -> Option<Kind<'_>> {
        match (self.probe, &self.script, &self.source, &self.delivery) {
            (None, None, None, None) if !self.rules.is_empty() => Some(Kind::Rules(&self.rules)),
            _ if !self.rules.is_empty() => None,
            (Some(probe), None, None, None) => Some(Kind::Probe(probe)),
            (None, Some(script), None, None) => Some(Kind::Script(script)),
            (None, None, Some(rule), None) => Some(Kind::Source(rule)),
            (None, None, None, Some(rule)) => Some(Kind::Delivery(rule)),
            _ => None,
        }
    }

    pub fn uses_game(&self) -> bool {
        !self.rules.is_empty() || self.probe.is_some_and(Probe::is_camellos)
    }

    /// Whether it is about what the program does, or about its building.
    pub fn plays(&self) -> bool {
        !self.rules.is_empty() || self.probe.is_some() || self.script.is_some()
    }
}

/// A built-in experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Probe {
    #[serde(rename = "builds")]
    Builds,
    #[serde(rename = "luces.random_start")]
    RandomStart,
    #[serde(rename = "luces.adjacency")]
    Adjacency,
    #[serde(rename = "luces.validation")]
    Validation,
    #[serde(rename = "luces.counts")]
    Counts,
    #[serde(rename = "luces.hidden_board")]
    HiddenBoard,
    #[serde(rename = "luces.victory")]
    Victory,
    #[serde(rename = "luces.attempts")]
    Attempts,
    #[serde(rename = "luces.statistics")]
    Statistics,
    #[serde(rename = "luces.modes")]
    Modes,
    #[serde(rename = "luces.hints")]
    Hints,
    #[serde(rename = "luces.demo")]
    Demo,
    #[serde(rename = "camellos.hole_odds")]
    HoleOdds,
    #[serde(rename = "camellos.hole_advance")]
    HoleAdvance,
    #[serde(rename = "camellos.finish")]
    Finish,
    #[serde(rename = "camellos.turn_count")]
    TurnCount,
    #[serde(rename = "camellos.track")]
    Track,
    #[serde(rename = "camellos.three_misses")]
    ThreeMisses,
    #[serde(rename = "camellos.stumble")]
    Stumble,
    #[serde(rename = "camellos.turn_limit")]
    TurnLimit,
    #[serde(rename = "camellos.computer")]
    Computer,
}

enum ProbeKind {
    Builds,
    Luces,
    Race(&'static str),
}

impl Probe {
    pub fn is_luces(self) -> bool {
        matches!(self.kind(), ProbeKind::Luces)
    }

    pub fn is_camellos(self) -> bool {
        self.rule_of_race().is_some()
    }

    /// A `camellos` probe pays for the rule of the same name.
    pub(crate) fn rule_of_race(self) -> Option<&'static str> {
        if let ProbeKind::Race(rule) = self.kind() { Some(rule) } else { None }
    }

    fn kind(self) -> ProbeKind {
        match self {
            Self::Builds => ProbeKind::Builds,
            Self::RandomStart
            | Self::Adjacency
            | Self::Validation
            | Self::Counts
            | Self::HiddenBoard
            | Self::Victory
            | Self::Attempts
            | Self::Statistics
            | Self::Modes
            | Self::Hints
            | Self::Demo => ProbeKind::Luces,
            Self::HoleOdds => ProbeKind::Race("hole_odds"),
            Self::HoleAdvance => ProbeKind::Race("hole_advance"),
            Self::Finish => ProbeKind::Race("finish"),
            Self::TurnCount => ProbeKind::Race("turn_count"),
            Self::Track => ProbeKind::Race("track"),
            Self::ThreeMisses => ProbeKind::Race("three_misses"),
            Self::Stumble => ProbeKind::Race("stumble"),
            Self::TurnLimit => ProbeKind::Race("turn_limit"),
            Self::Computer => ProbeKind::Race("computer"),
        }
    }
}
