//! The numbers of one draw, in one situation.

use crate::rubric::game::Odds;

/// A whole range with more values than this is not gone through value by value.
const FEW_VALUES: f64 = 12.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Terms {
    Range(f64, f64),
    /// In percent.
    Chance(f64),
    /// Each with its chance in percent.
    Values(Vec<(f64, f64)>),
}

/// Equal, but for the rounding of sums.
pub fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-6 * (1.0 + a.abs())
}

impl Terms {
    pub fn of(odds: &Odds, slots: &[f64]) -> Self {
        match odds {
            Odds::Range { from, to, .. } => Self::Range(from.value(slots, &mut ()), to.value(slots, &mut ())),
            Odds::Chance(chance) => Self::Chance(chance.value(slots, &mut ()).clamp(0.0, 100.0)),
            Odds::Values(listed) => {
                let mut values: Vec<(f64, f64)> = Vec::with_capacity(listed.len());
                for (value, weight) in listed {
                    let (value, weight) = (value.value(slots, &mut ()), weight.value(slots, &mut ()));
                    match values.iter_mut().find(|(known, _)| *known == value) {
                        _ if weight.is_nan() || weight <= 0.0 => {}
                        Some((_, known)) => *known += weight,
                        None => values.push((value, weight)),
                    }
                }
                let total: f64 = values.iter().map(|(_, weight)| weight).sum();
                values.iter_mut().for_each(|(_, weight)| *weight *= 100.0 / total);
                Self::Values(values)
            }
        }
    }

    /// Its value, if it leaves nothing to chance.
    pub fn certain(&self) -> Option<f64> {
        match *self {
            Self::Range(from, to) if from < to => None,
            Self::Range(from, to) => Some(if to.is_nan() { to } else { from }),
            Self::Chance(chance) if chance > 0.0 && chance < 100.0 => None,
            Self::Chance(chance) => Some(chance / 100.0),
            Self::Values(ref values) => (values.len() < 2).then(|| values.first().map_or(0.0, |(value, _)| *value)),
        }
    }

    /// Each value with its chance in percent. A range has none.
    pub fn chances(&self) -> Vec<(f64, f64)> {
        match self {
            Self::Range(..) => Vec::new(),
            Self::Chance(chance) => vec![(0.0, 100.0 - chance), (1.0, *chance)],
            Self::Values(values) => values.clone(),
        }
    }

    /// Its values; of a range, its two ends.
    pub fn corners(&self) -> Vec<f64> {
        match *self {
            Self::Range(from, to) => vec![from, to],
            _ => self.chances().into_iter().map(|(value, _)| value).collect(),
        }
    }

    /// All its values, if they are few enough to list.
    pub fn listed(&self) -> Option<Vec<f64>> {
        match *self {
            Self::Range(from, to) if from.fract() == 0.0 && to.fract() == 0.0 && to - from <= FEW_VALUES => {
                Some((0..=(to - from) as u32).map(|step| from + f64::from(step)).collect())
            }
            Self::Range(..) => None,
            _ => Some(self.corners()),
        }
    }

    /// Adds the values that `values` lacks. NaN stands for those of a range too wide to list.
    pub fn add_others(&self, values: &mut Vec<f64>) {
        let mut others = self.listed().unwrap_or_else(|| vec![f64::NAN]);
        others.retain(|value| !values.contains(value));
        values.append(&mut others);
    }

    /// The value at a share of its whole chance.
    pub fn at(&self, share: f64, whole: bool) -> f64 {
        if let Self::Range(from, to) = *self {
            return if whole {
                (from + (share * (to - from + 1.0)).floor()).min(to)
            } else {
                from + share * (to - from)
            };
        }
        let mut left = share * 100.0;
        let reached = self.chances().into_iter().find(|(_, chance)| {
            left -= chance;
            left < 1e-9
        });
        reached.map_or(0.0, |(value, _)| value)
    }

    pub fn has_whole_ends(&self) -> bool {
        self.corners().iter().all(|value| value.fract() == 0.0)
    }
}
