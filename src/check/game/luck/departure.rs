//! How a measured range or chance departs from the rule's.

use super::measure::{Measure, Measured};
use crate::check::game::follow::Follower;
use crate::check::game::lab::Manner;
use crate::check::game::rules::Terms;
use crate::rubric::game::{NumberKind, Odds, Phase};

/// In percentage points: the chance divided by [`TOLERATED_PART`], within these.
const TOLERANCE: (f64, f64) = (1.0, 2.0);
/// Of a real range's width.
const RANGE_TOLERANCE: f64 = 0.004;
const TOLERATED_PART: f64 = 4.0;

pub enum Departure {
    Range {
        low: f64,
        high: f64,
    },
    Gaps(Vec<f64>),
    Decimals {
        are_wanted: bool,
    },
    Chance {
        value: f64,
        seen: f64,
        wanted: f64,
    },
    Stuck(f64),
    /// It is drawn once for the whole game.
    Stale,
}

impl Measure<'_> {
    pub fn departure(&self, follower: &Follower, manner: &Manner) -> Option<Departure> {
        let (lever, model) = (self.lever, follower.simulator.model);
        let draw = &model.draws[lever.draw];
        let seen = follower.follow(&lever.base).pop();
        let is_stale = lever.key.is_some_and(|key| manner.conduct.stale.contains(&key));
        match (&self.measured, &lever.terms, &draw.odds) {
            _ if is_stale && model.phase_of_draw(lever.draw) == Phase::Turn => Some(Departure::Stale),
            (&Measured::Stuck(value), ..) => Some(Departure::Stuck(value)),
            (Measured::Range(values, error), terms, &Odds::Range { ends_are_optional, kind, .. }) => {
                range_departure(values, *error, terms, ends_are_optional, kind)
            }
            (Measured::Chances(chances), terms, _) => {
                let tolerance =
                    draw.tolerance.as_ref().zip(seen).map(|(tolerance, seen)| tolerance.value(&seen.after, &mut ()));
                // Where one number decides something else too, the chance may be meant with that part or without it.
                let visible: f64 = chances.iter().map(|(_, chance)| chance).sum();
                let wanted = terms.chances();
                let judged = if matches!(terms, Terms::Chance(_)) { &wanted[1..] } else { &wanted[..] };
                chance_departure(chances, judged, 1.0, tolerance).and(chance_departure(
                    chances,
                    judged,
                    100.0 / visible,
                    tolerance,
                ))
            }
            _ => None,
        }
    }
}

fn range_departure(
    values: &[f64],
    error: f64,
    terms: &Terms,
    ends_are_optional: bool,
    kind: NumberKind,
) -> Option<Departure> {
    let (&Terms::Range(from, to), &low, &high) = (terms, values.first()?, values.last()?) else { return None };
    let is_whole = values.iter().all(|value| value.fract() == 0.0);
    let error = error + RANGE_TOLERANCE * (to - from) * f64::from(!is_whole) + 1e-6;
    let shortfall = error + f64::from(ends_are_optional);
    if !(from - error..=from + shortfall).contains(&low) || !(to - shortfall..=to + error).contains(&high) {
        return Some(Departure::Range { low, high });
    }
    let gaps: Vec<f64> = terms
        .listed()
        .unwrap_or_default()
        .into_iter()
        .filter(|it| is_whole && (low..=high).contains(it) && !values.contains(it))
        .collect();
    match kind {
        NumberKind::Real if is_whole => Some(Departure::Decimals { are_wanted: true }),
        NumberKind::Whole if !is_whole && error < 0.5 => Some(Departure::Decimals { are_wanted: false }),
        _ => (!gaps.is_empty()).then_some(Departure::Gaps(gaps)),
    }
}

fn chance_departure(
    chances: &[(f64, f64)],
    wanted: &[(f64, f64)],
    scale: f64,
    tolerance: Option<f64>,
) -> Option<Departure> {
    let seen = |value: f64| scale * chances.iter().find(|it| it.0 == value).map_or(0.0, |it| it.1);
    let allowed = |wanted: f64| tolerance.unwrap_or((wanted / TOLERATED_PART).clamp(TOLERANCE.0, TOLERANCE.1)) + 1e-6;
    let wrong =
        wanted.iter().filter(|&&(value, wanted)| seen(value) == 0.0 || (seen(value) - wanted).abs() > allowed(wanted));
    // The rarest value says the most.
    wrong.min_by(|a, b| a.1.total_cmp(&b.1)).map(|&(value, wanted)| Departure::Chance {
        value,
        seen: seen(value),
        wanted,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn optional_ends_may_be_missed_but_never_passed() {
        let holds =
            |values: &[f64], lax| range_departure(values, 0.0, &Terms::Range(1.0, 4.0), lax, NumberKind::Any).is_none();
        assert!(
            holds(&[1.0, 2.0, 3.0, 4.0], false) && holds(&[1.0, 2.0, 3.0], true) && holds(&[1.001, 2.5, 3.999], false)
        );
        assert!(!holds(&[1.0, 2.0, 3.0], false) && !holds(&[0.0, 1.0, 2.0, 3.0], true) && !holds(&[1.0, 4.0], false));
    }

    #[test]
    fn a_small_chance_has_a_small_tolerance_and_every_value_must_come_up() {
        let holds =
            |seen, wanted, tolerance| chance_departure(&[(1.0, seen)], &[(1.0, wanted)], 1.0, tolerance).is_none();
        assert!(holds(62.0, 60.0, None) && holds(6.0, 5.0, None) && holds(1.0, 33.0, Some(100.0)));
        assert!(!holds(62.1, 60.0, None) && !holds(7.0, 5.0, None) && !holds(0.0, 33.0, Some(100.0)));
    }
}
