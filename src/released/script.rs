//! A script that only types lines and reads the screen.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::Text;
use crate::rubric::current::{self, is_false};
use crate::rubric::filled::WantedDraw;
use crate::rubric::flaw::Flaw;
use crate::rubric::lines::{Case, Lines};
use crate::rubric::script::{FixedDraw, Generate, Then, WantedNumber};
use crate::rubric::written::Row;

/// A fixed dialogue with any console program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Script {
    /// What the program's random draws give, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draws: Vec<FixedDraw>,
    pub steps: Vec<ScriptStep>,
    /// The script is played once for each, with its values in the place of each `$name`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Case>,
    /// More cases, made at random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generate: Option<Generate>,
    /// One failing case loses all the points, instead of its share.
    #[serde(default, skip_serializing_if = "is_false")]
    pub all_or_nothing: bool,
}

/// Sends its lines, and then looks at what the program printed after the last one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ScriptStep {
    /// Lines to type, one for each read.
    #[serde(skip_serializing_if = "Lines::is_empty")]
    pub send: Lines,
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
    /// What the program must do next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<Then>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FilledScript {
    pub draws: Vec<WantedDraw>,
    /// No `$name` is left in them, and each `equals` is a number or `reference`.
    pub steps: Vec<ScriptStep>,
}

impl Script {
    /// The listed cases and then the generated ones; one case without values if there are neither.
    pub fn all_cases(&self) -> Vec<Case> {
        self.current().all_cases().iter().map(Row::case).collect()
    }

    pub fn uses_reference(&self) -> bool {
        self.current().uses_reference()
    }

    /// Loading has tried every case, so a loaded rubric gives no error. Its key starts inside the script.
    pub fn filled(&self, case: &Case) -> Result<FilledScript, Flaw> {
        let current::FilledScript { draws, steps, .. } = self.current().filled(&case.into())?;
        Ok(FilledScript { draws, steps: steps.into_iter().map(ScriptStep::from).collect() })
    }

    pub(crate) fn current(&self) -> current::Script {
        let Self { draws, steps, cases, generate, all_or_nothing } = self.clone();
        let steps = steps.iter().map(ScriptStep::current).collect();
        current::Script {
            draws,
            steps,
            cases: cases.iter().map(Row::from).collect(),
            generate,
            all_or_nothing,
            ..Default::default()
        }
    }
}

impl From<current::Script> for Script {
    fn from(current::Script { draws, steps, cases, generate, all_or_nothing, .. }: current::Script) -> Self {
        let cases = cases.iter().map(Row::case).collect();
        Self { draws, steps: steps.into_iter().map(ScriptStep::from).collect(), cases, generate, all_or_nothing }
    }
}

impl ScriptStep {
    /// Whether the step's `regex` matches. One that it does not have matches anything.
    pub fn regex_matches(&self, screen: &str) -> Result<bool, regex::Error> {
        self.current().regex_matches(screen)
    }

    fn current(&self) -> current::ScriptStep {
        let Self { send, expect, instead_of, absent, regex, label, exact, numbers, same_answer, message, then } =
            self.clone();
        current::ScriptStep {
            send,
            expect,
            instead_of,
            absent,
            regex,
            label,
            exact,
            numbers,
            same_answer,
            message,
            then,
            ..Default::default()
        }
    }
}

impl From<current::ScriptStep> for ScriptStep {
    fn from(step: current::ScriptStep) -> Self {
        let current::ScriptStep {
            send,
            expect,
            instead_of,
            absent,
            regex,
            label,
            exact,
            numbers,
            same_answer,
            message,
            then,
            ..
        } = step;
        Self { send, expect, instead_of, absent, regex, label, exact, numbers, same_answer, message, then }
    }
}
