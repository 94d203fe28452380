//! The rules as one program has them, so that its other rules are judged on its own behaviour.

use super::terms::close;
use crate::rubric::game::{Entry, Model, Phase};

/// One way in which a program departs from a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fix {
    /// The rule never acts.
    Off { rule: usize },
    /// The rule acts at other times than it should.
    Erratic { rule: usize },
    /// A comparison has another limit.
    Border { border: usize, by: f64 },
    /// An assignment has another amount: always, or `only` where the rules give that one.
    Amount { entry: usize, statement: usize, only: Option<f64>, times: f64, plus: f64 },
    /// The entry does nothing in turns in which a draw has this value, as if it were inside the wrong `if`.
    Unless { entry: usize, draw: usize, value: f64 },
    /// When the entry acts, it also adds to some state, or sets it.
    Also { entry: usize, state: usize, adds: bool, amount: f64 },
    /// When the entry acts, some state may become anything.
    Anything { entry: usize, state: usize },
    /// A draw may have another value than its lever says.
    Luck { draw: usize },
    /// After the entry, a value that it works out is what one of the program's variables holds.
    Held { entry: usize, slot: usize, variable: usize },
}

impl Fix {
    /// The rule that is broken.
    pub fn rule(self, model: &Model) -> usize {
        match self {
            Self::Off { rule } | Self::Erratic { rule } => rule,
            Self::Border { border, .. } => model.borders[border],
            Self::Luck { draw } => model.rule_of_draw(draw),
            Self::Amount { entry, .. } | Self::Unless { entry, .. } | Self::Held { entry, .. } => {
                model.entries[entry].rule
            }
            Self::Also { entry, state, .. } | Self::Anything { entry, state } => keeper(model, entry, state),
        }
    }

    pub fn is_a_lack(self) -> bool {
        matches!(self, Self::Off { .. })
    }

    /// Whether it only says that something may go otherwise, and not how.
    pub fn is_vague(self) -> bool {
        matches!(self, Self::Erratic { .. } | Self::Anything { .. } | Self::Luck { .. } | Self::Held { .. })
    }
}

/// The rule that pays when an entry comes with a wrong state: its own, except that a count which jumps on a miss is a
/// wrong count. An extension pays for all that it brings.
fn keeper(model: &Model, entry: usize, state: usize) -> usize {
    let is_required = |entry: &&Entry| !model.rules[entry.rule].optional && entry.phase == Phase::Turn;
    let counter = model.entries.iter().filter(is_required).find(|it| it.statements().any(|it| it.slot == state));
    let own = &model.entries[entry];
    counter.filter(|_| is_required(&own) && model.is_a_count(state)).unwrap_or(own).rule
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant(pub Vec<Fix>);

impl Variant {
    #[must_use]
    pub fn with(&self, fix: Fix) -> Self {
        Self([&self.0[..], &[fix]].concat())
    }

    #[must_use]
    pub fn without(&self, rule: usize, model: &Model) -> Self {
        Self(self.0.iter().copied().filter(|fix| fix.rule(model) != rule).collect())
    }

    /// Only the fixes that say how a rule goes.
    #[must_use]
    pub fn exact(&self) -> Self {
        Self(self.0.iter().copied().filter(|fix| !fix.is_vague()).collect())
    }

    pub fn is_off(&self, rule: usize) -> bool {
        self.0.iter().any(|fix| matches!(*fix, Fix::Off { rule: off } if off == rule))
    }

    pub fn changes(&self, rule: usize, model: &Model) -> bool {
        self.0.iter().any(|fix| fix.rule(model) == rule)
    }

    /// The variables that stand in for values of the model, in the order of their fixes.
    pub fn held(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(|fix| if let Fix::Held { variable, .. } = *fix { Some(variable) } else { None })
    }

    pub(super) fn amount(&self, id: usize, amount: f64) -> f64 {
        self.0.iter().fold(amount, |so_far, fix| match *fix {
            Fix::Amount { statement, only, times, plus, .. }
                if statement == id && only.is_none_or(|only| close(only, amount)) =>
            {
                so_far * times + plus
            }
            _ => so_far,
        })
    }

    pub(super) fn gap(&self, at: usize, gap: f64) -> f64 {
        self.0.iter().fold(gap, |gap, fix| match *fix {
            Fix::Border { border, by } if border == at => gap - by,
            _ => gap,
        })
    }
}
