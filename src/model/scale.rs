use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::points::Points;

const MOST_DECIMALS: u8 = 4;
const HIGHEST_MARK: f64 = 1_000_000.0;
/// What binary fractions may be off by.
const ROUNDING: f64 = 1e-9;

/// Turns a score into a mark, such as 0 to 10, or 1.0 to 7.0 with 4.0 at 60 %.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    /// The mark for no points.
    pub min: f64,
    /// The mark for all the points.
    pub max: f64,
    /// The lowest passing mark. Goes with `pass_at`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass_mark: Option<f64>,
    /// The percentage of the points that earns `pass_mark`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass_at: Option<f64>,
    /// The decimals that a mark is rounded to.
    #[serde(default = "one")]
    pub decimals: u8,
}

fn one() -> u8 {
    1
}

impl Scale {
    /// Says what is wrong with the scale, and how to put it right.
    pub fn validate(&self) -> Result<(), String> {
        let Self { min, max, decimals, .. } = *self;
        if ![min, max].iter().all(|mark| (0.0..=HIGHEST_MARK).contains(mark)) {
            return Err(format!("the scale's `min` and `max` must be numbers from 0 to {HIGHEST_MARK}"));
        }
        if min >= max {
            return Err(format!("the scale's `min` ({min}) must be below its `max` ({max})"));
        }
        if decimals > MOST_DECIMALS {
            return Err(format!("the scale's `decimals` ({decimals}) must be from 0 to {MOST_DECIMALS}"));
        }
        match (self.pass_mark, self.pass_at) {
            (Some(_), None) | (None, Some(_)) => {
                return Err("the scale's `pass_mark` and `pass_at` go together: give both or neither".into());
            }
            (Some(mark), _) if !(mark > min && mark < max) => {
                return Err(format!("the scale's `pass_mark` ({mark}) must be above {min} and below {max}"));
            }
            (_, Some(at)) if !(1.0..100.0).contains(&at) => {
                return Err(format!(
                    "the scale's `pass_at` ({at}) must be a percentage from 1 to under 100, such as 60"
                ));
            }
            _ => {}
        }
        match [min, max].into_iter().chain(self.pass_mark).find(|&mark| (self.round(mark) - mark).abs() > ROUNDING) {
            Some(mark) => Err(format!("the scale's mark {mark} needs more than {decimals} decimals: raise `decimals`")),
            None => Ok(()),
        }
    }

    /// The mark for `score` out of `out_of`: one straight line, or two that meet at the pass mark.
    pub fn mark(&self, score: Points, out_of: Points) -> f64 {
        let percent = if out_of.is_zero() { 0.0 } else { (100.0 * score.value() / out_of.value()).min(100.0) };
        self.round(match self.pass_mark.zip(self.pass_at) {
            Some((pass, at)) if percent < at => self.min + (pass - self.min) * percent / at,
            Some((pass, at)) => pass + (self.max - pass) * (percent - at) / (100.0 - at),
            None => self.min + (self.max - self.min) * percent / 100.0,
        })
    }

    /// The mark raised by a tenth for each décima, up to the top of the scale.
    pub fn with_bonus(&self, mark: f64, bonus: Points) -> f64 {
        self.round((mark + bonus.value() / 10.0).min(self.max))
    }

    /// The mark with all its decimals, such as `7.0`.
    pub fn format(&self, mark: f64) -> String {
        format!("{mark:.*}", usize::from(self.decimals))
    }

    /// Halves go up, also those that binary fractions leave a hair short, such as 3.95.
    fn round(&self, mark: f64) -> f64 {
        let unit = 10f64.powi(self.decimals.into());
        (mark * unit + ROUNDING).round() / unit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHILE: Scale = Scale { min: 1.0, max: 7.0, pass_mark: Some(4.0), pass_at: Some(60.0), decimals: 1 };
    const TEN: Scale = Scale { min: 0.0, max: 10.0, pass_mark: None, pass_at: None, decimals: 1 };

    fn marks<const N: usize>(scale: Scale, scores: [f64; N]) -> [String; N] {
        scores.map(|score| scale.format(scale.mark(Points::new(score), Points::new(100.0))))
    }

    #[test]
    fn the_chilean_scale_bends_at_the_pass_mark() {
        assert_eq!(marks(CHILE, [0.0, 30.0, 58.0, 59.0, 60.0]), ["1.0", "2.5", "3.9", "4.0", "4.0"]);
        assert_eq!(marks(CHILE, [62.0, 80.0, 100.0, 120.0]), ["4.2", "5.5", "7.0", "7.0"]);
    }

    #[test]
    fn halves_round_up() {
        assert_eq!(marks(TEN, [11.5, 44.5, 49.49, 100.0]), ["1.2", "4.5", "4.9", "10.0"]);
    }

    #[test]
    fn a_rubric_without_points_gives_the_lowest_mark() {
        assert_eq!(CHILE.mark(Points::ZERO, Points::ZERO), 1.0);
    }

    #[test]
    fn a_bonus_stops_at_the_top() {
        assert_eq!([5.5, 6.9].map(|mark| CHILE.with_bonus(mark, Points::new(2.3))), [5.7, 7.0]);
    }

    #[test]
    fn each_impossible_scale_is_refused_by_name() {
        assert_eq!((CHILE.validate(), TEN.validate()), (Ok(()), Ok(())));
        for (scale, cause) in [
            (Scale { max: 0.0, ..TEN }, "must be below"),
            (Scale { max: f64::NAN, ..TEN }, "must be numbers"),
            (Scale { min: -1.0, ..TEN }, "must be numbers"),
            (Scale { decimals: 200, ..TEN }, "`decimals` (200)"),
            (Scale { pass_at: None, ..CHILE }, "go together"),
            (Scale { pass_mark: Some(7.0), ..CHILE }, "`pass_mark` (7)"),
            (Scale { pass_at: Some(0.6), ..CHILE }, "such as 60"),
            (Scale { pass_at: Some(100.0), ..CHILE }, "such as 60"),
            (Scale { pass_mark: Some(3.95), ..CHILE }, "raise `decimals`"),
        ] {
            assert!(scale.validate().unwrap_err().contains(cause), "{scale:?}");
        }
    }
}
