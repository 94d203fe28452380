use std::fmt::Display;
use std::ops::RangeInclusive;

/// A parameter with which a game cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct InvalidRules {
    /// The parameter, with dots between keys and list positions from 0, such as `holes.2.chance`.
    pub key: String,
    pub problem: String,
}

impl InvalidRules {
    pub(crate) fn unless(holds: bool, key: impl Display, problem: impl Display) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self { key: key.to_string(), problem: problem.to_string() }) }
    }

    pub(crate) fn unless_within<T>(range: RangeInclusive<T>, value: T, key: impl Display) -> Result<(), Self>
    where
        T: Display + PartialOrd,
    {
        let (low, high) = (range.start(), range.end());
        Self::unless(range.contains(&value), key, format_args!("must be from {low} to {high}, not {value}"))
    }
}
