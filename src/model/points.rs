use std::borrow::Cow;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const MOST: f64 = 1_000_000.0;

/// Points or décimas, never negative, kept in hundredths so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);

    pub fn new(points: f64) -> Self {
        Self((points * 100.0).round() as u64)
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub fn is_zero(&self) -> bool {
        self.0 == 0
    }

    #[must_use]
    pub fn times(self, share: f64) -> Self {
        Self::new(self.value() * share)
    }
}

impl Add for Points {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at zero.
impl Sub for Points {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(100) {
            serializer.serialize_u64(self.0 / 100)
        } else {
            serializer.serialize_f64(self.value())
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(PointsVisitor)
    }
}

/// Checking inside a visitor lets the parser attach the value's own line and column.
struct PointsVisitor;

impl de::Visitor<'_> for PointsVisitor {
    type Value = Points;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a number from 0 to {MOST}, with a dot for decimals")
    }

    fn visit_f64<E: de::Error>(self, points: f64) -> Result<Points, E> {
        if (0.0..=MOST).contains(&points) {
            Ok(Points::new(points))
        } else {
            Err(E::invalid_value(de::Unexpected::Float(points), &self))
        }
    }

    fn visit_u64<E: de::Error>(self, points: u64) -> Result<Points, E> {
        self.visit_f64(points as f64)
    }

    fn visit_i64<E: de::Error>(self, points: i64) -> Result<Points, E> {
        self.visit_f64(points as f64)
    }
}

impl JsonSchema for Points {
    fn schema_name() -> Cow<'static, str> {
        "Points".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "number", "minimum": 0, "maximum": MOST})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_exact_and_whole_numbers_have_no_decimals() {
        let total: Points = [0.1, 0.2, 2.7].map(Points::new).into_iter().sum();
        assert_eq!(serde_json::to_string(&[total, Points::new(0.4)]).unwrap(), "[3,0.4]");
    }

    #[test]
    fn points_are_never_negative() {
        assert_eq!(Points::new(5.0) - Points::new(20.0), Points::ZERO);
        assert!(serde_json::from_str::<Points>("-1").is_err());
    }
}
