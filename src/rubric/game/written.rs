//! The `game` section as it is written.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::model::Text;
use crate::rubric::{Lines, Words};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A game of turns, which checks with `rules` pay for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Game {
    /// The quantities that every program must keep, each with its first value.
    pub state: BTreeMap<String, Brief<State>>,
    /// What the rules remember between turns, and a program may keep in any way.
    #[serde(skip_serializing_if = "is_default")]
    pub memory: BTreeMap<String, f64>,
    /// Numbers and tables. A rule may change a number for the rest of the turn.
    #[serde(skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, Numbers>,
    /// What the player chooses among, each turn.
    #[serde(skip_serializing_if = "is_default")]
    pub moves: Vec<Move>,
    /// The numbers that the player types each turn, in the order asked.
    #[serde(skip_serializing_if = "is_default")]
    pub numbers: Vec<Typed>,
    /// The rules that run once, first.
    #[serde(skip_serializing_if = "is_default")]
    pub start: Vec<Rule>,
    /// The rules of a turn, in order.
    pub turn: Vec<Rule>,
    /// When the game ends.
    #[serde(skip_serializing_if = "is_default")]
    pub ends: Vec<Ending>,
    /// What the screen must show.
    #[serde(skip_serializing_if = "is_default")]
    pub shows: Vec<Show>,
}

/// An expression, or assignments parted by `;`, as Python or Java would write it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(extend("type" = ["string", "number", "boolean"]))]
pub struct Formula(pub String);

/// One number, or a table of them.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Numbers(pub Vec<f64>);

impl Serialize for Numbers {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0[..] {
            [one] => one.serialize(serializer),
            _ => self.0.serialize(serializer),
        }
    }
}

impl JsonSchema for Numbers {
    fn schema_name() -> Cow<'static, str> {
        "Numbers".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["number", "array"], "items": {"type": "number"}})
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct State {
    /// Its first value. It is judged only if a rule under `start` sets it.
    pub start: f64,
    /// What to call it in messages.
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<Text>,
    /// Words that a variable for it may have in its name. They only break ties.
    #[serde(skip_serializing_if = "is_default")]
    pub words: Words,
    /// A program may start it elsewhere, and the rules then apply to its own value.
    #[serde(skip_serializing_if = "is_default")]
    pub any_start: bool,
    /// How far from the rules a program's value may be after a turn, as when it rounds.
    #[serde(skip_serializing_if = "is_default")]
    pub within: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// Its name, which is true in the turns in which it is chosen.
    #[serde(rename = "move")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Text>,
    /// What the player types for it, where the assignment fixes that.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub keys: Lines,
    /// Words that a menu may name it by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub words: Words,
    /// Its own numbers. They are 0 in turns with another move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: BTreeMap<String, f64>,
    /// A program may not offer it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Typed {
    /// Its name in the rules.
    pub number: String,
    /// The least that is valid, which may depend on the state.
    pub from: Formula,
    pub to: Formula,
    /// Words in its question, for a turn that asks several things.
    #[serde(default, skip_serializing_if = "is_default")]
    pub words: Words,
}

/// One step of the game. Several may have the same name, and are then judged as one rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub rule: String,
    /// What happens, to follow "after" in messages: "a miss".
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Text>,
    /// An extension, which many programs leave out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// A program that never asks for a move does not earn it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chosen: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Option<Formula>,
    /// Random values, by name, for this step and the later ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub draw: BTreeMap<String, Draw>,
    /// The percentage of times that it happens.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Option<Formula>,
    /// How far a program's chances may be from this step's, in percentage points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tolerance: Option<Formula>,
    #[serde(rename = "do", default, skip_serializing_if = "is_default")]
    pub then: Lines,
    /// What happens instead, when `when` or `chance` says no.
    #[serde(rename = "else", default, skip_serializing_if = "is_default")]
    pub otherwise: Lines,
    /// The player loses this turn's move, and need not be asked for one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip: bool,
    /// Acceptable readings, the intended one first: each a further condition, further assignments, or both.
    #[serde(default, skip_serializing_if = "is_default")]
    pub either: Vec<Brief<Reading>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Reading {
    #[serde(skip_serializing_if = "is_default")]
    pub when: Option<Formula>,
    #[serde(rename = "do", skip_serializing_if = "is_default")]
    pub then: Lines,
}

/// A range (`from` and `to`), a `chance`, or one of some `values`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Draw {
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<Formula>,
    /// Whether a range has to reach its end values.
    #[serde(skip_serializing_if = "is_default")]
    pub ends: Ends,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: NumberKind,
    /// The percentage of times that it is true.
    #[serde(skip_serializing_if = "is_default")]
    pub chance: Option<Formula>,
    /// A list of numbers, or the name of a table.
    #[serde(skip_serializing_if = "is_default")]
    pub values: Lines,
    /// One for each value. Without them, the values are equally likely.
    #[serde(skip_serializing_if = "is_default")]
    pub weights: Lines,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ends {
    #[default]
    Required,
    /// It may fall short of each by 1.
    Optional,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum NumberKind {
    /// Whole numbers or decimals.
    #[default]
    Any,
    Whole,
    Real,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub rule: String,
    /// What ends the game, for messages: "reaching the goal".
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// A program that never asks for a move does not earn it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chosen: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Option<Formula>,
    /// Acceptable conditions. The game may end when one holds, and must when all do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub either: Vec<Formula>,
}

/// It has one of `numbers`, `place` and `says`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Show {
    pub rule: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// Only the turns in which this holds are looked at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Option<Formula>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Moment,
    /// Each must be printed as a number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub numbers: Lines,
    /// The numbers may be off by up to this much, if they always are: a count from 0 or from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: u8,
    /// A figure must be drawn at a place that follows this, across or down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Option<Formula>,
    /// Cases that must be worded differently from each other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub says: Vec<Brief<Case>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Moment {
    /// On every turn.
    #[default]
    Turn,
    /// When the game ends.
    End,
    /// Either will do.
    Any,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SaidCase")]
pub struct Case {
    pub when: Formula,
    /// The case, for messages: "a guess that is too low".
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Text>,
    /// Words that mean this case and not the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub words: Words,
}

/// Keys, or one scalar that stands for the usual key.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Brief<T>(pub T);

pub trait FromScalar: Sized {
    fn from_scalar(text: &str) -> Result<Self, String>;
}

impl FromScalar for State {
    fn from_scalar(text: &str) -> Result<Self, String> {
        let start = text.parse().ok().filter(|start: &f64| start.is_finite());
        let start =
            start.ok_or("expected its first value as a number; a rule under `start` can draw or compute one")?;
        Ok(Self { start, ..Self::default() })
    }
}

impl FromScalar for Reading {
    fn from_scalar(text: &str) -> Result<Self, String> {
        let without_comparisons =
            ["==", "<=", ">=", "!="].iter().fold(text.to_owned(), |text, it| text.replace(it, ""));
        Ok(if ["=", "++", "--"].iter().any(|assignment| without_comparisons.contains(assignment)) {
            Self { when: None, then: Lines(vec![text.into()]) }
        } else {
            Self { when: Some(Formula(text.into())), then: Lines::default() }
        })
    }
}

impl FromScalar for Case {
    fn from_scalar(text: &str) -> Result<Self, String> {
        Ok(Self { when: Formula(text.into()), ..Self::default() })
    }
}

impl<'de, T: FromScalar + Deserialize<'de>> Deserialize<'de> for Brief<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BriefVisitor(PhantomData)).map(Self)
    }
}

struct BriefVisitor<T>(PhantomData<T>);

impl<'de, T: FromScalar + Deserialize<'de>> de::Visitor<'de> for BriefVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("one value, or keys with their values")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::from_scalar(text).map_err(E::custom)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, keys: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(keys))
    }
}

impl<T: JsonSchema> JsonSchema for Brief<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("Brief{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": ["string", "number", "boolean"]}, generator.subschema_for::<T>()]})
    }
}
