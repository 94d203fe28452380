//! Which number goes in a gradebook's column.

use super::export::Options;
use crate::model::{Points, Results, Scale, SubmissionResult};
use crate::report::{Error, mark};

pub const NO_MAXIMUM: &str = "The file gives no maximum grade; check that the assignment has that one, or use --as.";
/// Gradebooks keep two decimals.
const HALF_A_HUNDREDTH: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Unit {
    /// The rubric's points
    Points,
    /// The mark on the rubric's scale
    Mark,
    /// The share of the points, times the gradebook's maximum
    Share,
}

pub enum Value {
    Points,
    Mark { scale: Scale, add_bonus: bool },
    ShareOf(f64),
}

impl Value {
    /// Unless a unit is asked for, the gradebook's `maximum` tells which one it holds.
    pub fn choose(
        results: &Results,
        options: &Options,
        unit: Option<Unit>,
        maximum: Option<f64>,
    ) -> Result<Self, Error> {
        let scale = results.rubric.scale;
        let points = most_points(results).value();
        let is_maximum = |top: f64| maximum.is_some_and(|maximum| (maximum - top).abs() < HALF_A_HUNDREDTH);
        let unit = unit.unwrap_or(match maximum {
            _ if options.add_bonus => Unit::Mark,
            _ if is_maximum(points) => Unit::Points,
            _ if scale.is_some_and(|scale| is_maximum(scale.max)) => Unit::Mark,
            Some(_) => Unit::Share,
            None => Unit::Points,
        });
        let refuse = |problem: &str| Err(Error(problem.to_owned()));
        let value = match (unit, scale, maximum) {
            (Unit::Mark, Some(scale), _) => Self::Mark { scale, add_bonus: options.add_bonus },
            (Unit::Mark, None, _) => return refuse("the rubric has no scale for marks; add `scale:` and grade again"),
            _ if options.add_bonus => return refuse("décimas are added to a mark, never to points; use --as mark"),
            (Unit::Points, ..) => Self::Points,
            (Unit::Share, _, Some(maximum)) => Self::ShareOf(maximum),
            (Unit::Share, _, None) => return refuse("the gradebook gives no maximum; use --as points or --as mark"),
        };
        let top = value.top(results);
        match maximum {
            Some(maximum) if top > maximum + HALF_A_HUNDREDTH => refuse(&format!(
                "grades would go up to {top}, over the gradebook's maximum of {maximum}; change that maximum or use --as share"
            )),
            _ => Ok(value),
        }
    }

    pub fn top(&self, results: &Results) -> f64 {
        match self {
            Self::Points => most_points(results).value(),
            Self::Mark { scale, .. } => scale.max,
            Self::ShareOf(maximum) => *maximum,
        }
    }

    /// None while it is pending.
    pub fn of(&self, results: &Results, submission: &SubmissionResult) -> Option<String> {
        let points = mark::points(submission)?;
        Some(match *self {
            Self::Points => points.to_string(),
            Self::Mark { scale, add_bonus } => {
                let bonus = if add_bonus { mark::bonus(&mark::checks(results), submission)? } else { Points::ZERO };
                scale.format(scale.with_bonus(scale.mark(points, submission.max), bonus))
            }
            Self::ShareOf(_) if submission.max.is_zero() => Points::ZERO.to_string(),
            Self::ShareOf(maximum) => {
                Points::new(maximum * (points.value() / submission.max.value()).min(1.0)).to_string()
            }
        })
    }

    pub fn describe(&self, results: &Results) -> String {
        let top = self.top(results);
        match self {
            Self::Points => format!("points out of {top}"),
            Self::Mark { scale, add_bonus: false } => format!("marks from {} to {top}", scale.min),
            Self::Mark { scale, add_bonus: true } => format!("marks from {} to {top}, décimas included", scale.min),
            Self::ShareOf(_) => format!("points rescaled to a maximum of {top}"),
        }
    }
}

fn most_points(results: &Results) -> Points {
    results.submissions.iter().map(|submission| submission.max).max().unwrap_or_default()
}
