//! The `script` check as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lines::Lines;
use super::written::{Row, Written, even_if_null};
use crate::model::{Content, Datum, Text};

const MOST_DECIMALS: u8 = 9;
/// Whole numbers up to here are exact in an `f64`.
const MOST_UNITS: f64 = 1e15;
/// Keeps an end such as 0.07, times 100, in its range.
const ROUNDING: f64 = 1e-6;

/// A fixed dialogue with any console program, or calls to its functions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Script {
    /// The program's command-line arguments.
    #[serde(default, skip_serializing_if = "Lines::is_empty")]
    pub args: Lines,
    /// The files that it finds, by name: a text, a list of lines, or `{from: PATH}` for a file beside the rubric.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, Written>,
    /// Today's date, instead of the rubric's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub today: Option<String>,
    /// What the program's random draws give, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draws: Vec<FixedDraw>,
    pub steps: Vec<ScriptStep>,
    /// The script is played once for each, with its values in the place of each `$name`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Row>,
    /// More cases, made at random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generate: Option<Generate>,
    /// One failing case loses all the points, instead of its share.
    #[serde(default, skip_serializing_if = "is_false")]
    pub all_or_nothing: bool,
    /// What each `from` leads to.
    #[serde(skip)]
    pub copied: BTreeMap<String, Content>,
}

pub const MOST_CASES: usize = 1000;
/// For `exit`: any status but 0.
pub const NONZERO: &str = "nonzero";
/// For `raises`.
pub const ANY_EXCEPTION: &str = "any";

pub fn is_false(flag: &bool) -> bool {
    !flag
}

/// A whole number (`value`, `from` and `to`), or a `share` of whatever range the program draws from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct FixedDraw {
    /// The number drawn. A list fixes several draws.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub value: Lines,
    /// The lowest number that the assignment draws.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<i32>,
    /// The highest number that the assignment draws.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<i32>,
    /// From 0, the lowest outcome, to 1, the highest.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub share: Lines,
    /// The case fails unless the program makes this draw, over just this range.
    #[serde(skip_serializing_if = "is_false")]
    pub required: bool,
}

/// Sends its lines, and then looks at what the program printed after the last one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ScriptStep {
    /// A function, a static method or a class to call; or `name.method` on what an earlier step kept with `as`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// The arguments of the call.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Written")]
    pub with: Vec<Written>,
    /// A name for what the call returns, so that later steps can call its methods.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub kept_as: Option<String>,
    /// Lines to type, one for each read.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub send: Lines,
    /// Closes the input after those lines, as Ctrl+D does.
    #[serde(skip_serializing_if = "is_false")]
    pub end_input: bool,
    /// The step's words and numbers are looked for in this file, which must exist, and not on the screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// One of these words or phrases must appear. A final `*` stands for any ending.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub expect: Lines,
    /// What a wrong answer would say. With it, wording that has neither these nor `expect` goes to a person.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub instead_of: Lines,
    /// None of these may appear.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub absent: Lines,
    /// A regular expression that must match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regex: Option<String>,
    /// What to call the `regex` or the `expect` words in messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Text>,
    /// Case, accents and spacing count in this step.
    #[serde(skip_serializing_if = "is_false")]
    pub exact: bool,
    /// Numbers that must appear.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<WantedNumber>,
    /// The possible answers, each a list of wordings. The program must give the one that the reference gives.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub same_answer: Vec<Lines>,
    /// The program must say something, in any words, besides asking again.
    #[serde(skip_serializing_if = "is_false")]
    pub message: bool,
    /// Other lines, such as valid ones. The program must say something that it says to none of them.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub unlike: Lines,
    /// What the program must do next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<Then>,
    /// The status that the program must end with: a number, or `nonzero`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("type" = ["string", "integer"]))]
    pub exit: Option<String>,
    /// The call, or else the program, must end with one of these exceptions, or with `any`.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub raises: Lines,
    /// What the call must return, or `reference` for what the reference solution returns.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "even_if_null")]
    pub returns: Option<Written>,
    /// How far each number in what it returns may be from the right one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<f64>,
    /// What `with` and `returns` mean, once a case is filled in.
    #[serde(skip)]
    pub arguments: Vec<Datum>,
    #[serde(skip)]
    pub result: Option<Datum>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Then {
    /// Wait for another line.
    Prompt,
    /// End without an error.
    End,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WantedNumber {
    /// Words that a program may name it by. The first is used in messages.
    #[serde(default, skip_serializing_if = "Lines::is_empty")]
    pub near: Lines,
    /// A number, a `$name`, or `reference` for the number that the reference solution prints near those words.
    #[schemars(extend("type" = ["string", "number"]))]
    pub equals: String,
    /// How far from it the program's number may be.
    #[serde(default)]
    pub within: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Generate {
    /// How many cases to make.
    pub count: usize,
    /// The same seed gives every student the same cases.
    #[serde(default)]
    pub seed: u64,
    /// How to make each `$name`.
    pub values: BTreeMap<String, Generator>,
}

/// A number (`from` and `to`), or `one_of` a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Generator {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<f64>,
    /// The number's decimals. None by default.
    pub decimals: u8,
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub one_of: Lines,
}

/// A question that the assignment does not ask for but some programs have, answered whenever it comes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Aside {
    /// Words in the question.
    pub when: Lines,
    #[schemars(extend("type" = ["string", "number"]))]
    pub send: String,
}

impl Script {
    /// The listed cases and then the generated ones; one case without values if there are neither.
    pub fn all_cases(&self) -> Vec<Row> {
        let mut cases = self.cases.clone();
        if let Some(Generate { count, seed, values }) = &self.generate {
            let mut dice = fastrand::Rng::with_seed(*seed);
            let mut case = || values.iter().map(|(name, from)| (name.clone(), from.make(&mut dice))).collect();
            cases.extend((0..*count).map(|_| Row(case())));
        }
        if cases.is_empty() { vec![Row::default()] } else { cases }
    }

    pub fn uses_reference(&self) -> bool {
        self.steps.iter().any(|step| {
            !step.same_answer.is_empty()
                || step.returns_as_reference()
                || step.numbers.iter().any(WantedNumber::is_from_reference)
        })
    }

    pub(super) fn has_too_many_cases(&self) -> bool {
        self.cases.len().saturating_add(self.generate.as_ref().map_or(0, |generate| generate.count)) > MOST_CASES
    }

    pub fn has_calls(&self) -> bool {
        self.steps.iter().any(|step| step.call.is_some())
    }
}

impl ScriptStep {
    pub fn returns_as_reference(&self) -> bool {
        matches!(&self.returns, Some(Written::Plain(word)) if word == "reference")
    }

    /// Whether it asks for a status or an exception.
    pub fn wants_an_ending(&self) -> bool {
        self.exit.is_some() || !self.raises.is_empty()
    }
}

impl WantedNumber {
    pub fn is_from_reference(&self) -> bool {
        self.equals == "reference"
    }
}

impl Generator {
    /// Its numbers in units of the last decimal, if it has any.
    pub(super) fn units(&self) -> Option<std::ops::RangeInclusive<i64>> {
        let scale = 10f64.powi(self.decimals.into());
        let (low, high) = ((self.from? * scale - ROUNDING).ceil(), (self.to? * scale + ROUNDING).floor());
        (self.decimals <= MOST_DECIMALS && -MOST_UNITS < low && low <= high && high < MOST_UNITS)
            .then_some(low as i64..=high as i64)
    }

    fn make(&self, dice: &mut fastrand::Rng) -> Written {
        let scale = 10f64.powi(self.decimals.into());
        let text = match self.units() {
            Some(units) => format!("{:.*}", self.decimals.into(), dice.i64(units) as f64 / scale),
            None => dice.choice(self.one_of.iter()).cloned().unwrap_or_default(),
        };
        if text.is_empty() { Written::Quoted(text) } else { Written::Plain(text) }
    }
}
