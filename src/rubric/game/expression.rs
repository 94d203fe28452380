//! Expressions over numbered slots. Everything is a number: false is 0, and a value that may be anything is NaN.

use std::sync::Arc;

/// Sums of decimals that differ by less than this are equal.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug)]
pub enum Expr {
    Number(f64),
    Slot(usize),
    /// An index outside the table gives 0.
    Item(Arc<[f64]>, Box<Expr>),
    Unary(fn(f64) -> f64, Box<Expr>),
    Binary(fn(f64, f64) -> f64, Box<[Expr; 2]>),
    /// Each comparison, `min` and `max` of a game has a number: it is a border that plays are steered to.
    Compare(usize, Comparison, Box<[Expr; 2]>),
    Least(usize, Box<[Expr; 2]>),
    Greatest(usize, Box<[Expr; 2]>),
    /// The condition, then each branch. It also stands for `and` and `or`.
    If(Box<[Expr; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
}

impl Comparison {
    /// `gap` is the left side less the right.
    pub fn holds(self, gap: f64) -> bool {
        match self {
            Self::Less => gap < -ROUNDING,
            Self::AtMost => gap <= ROUNDING,
            Self::Equal => gap.abs() <= ROUNDING,
            Self::Unequal => gap.abs() > ROUNDING,
            Self::AtLeast => gap >= -ROUNDING,
            Self::More => gap > ROUNDING,
        }
    }
}

/// Sees the gap at each border, and may move it.
pub trait Watcher {
    fn border(&mut self, border: usize, gap: f64) -> f64;
}

impl Watcher for () {
    fn border(&mut self, _: usize, gap: f64) -> f64 {
        gap
    }
}

/// `slot = amount`, or `slot += amount`.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Its number among all those of the game.
    pub id: usize,
    pub slot: usize,
    pub adds: bool,
    pub amount: Expr,
}

impl Statement {
    pub fn adds_a_number(&self) -> bool {
        self.adds && matches!(self.amount, Expr::Number(_))
    }

    /// Whether it is `slot = any`.
    pub fn frees(&self) -> bool {
        matches!(self.amount, Expr::Number(number) if number.is_nan())
    }
}

impl Expr {
    pub fn value(&self, slots: &[f64], watcher: &mut impl Watcher) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Slot(slot) => slots[*slot],
            Self::Item(table, index) => match index.value(slots, watcher).round() {
                index if index >= 0.0 => table.get(index as usize).copied().unwrap_or(0.0),
                index => index * 0.0,
            },
            Self::Unary(function, inner) => function(inner.value(slots, watcher)),
            Self::Binary(function, sides) => function(sides[0].value(slots, watcher), sides[1].value(slots, watcher)),
            Self::Compare(border, comparison, sides) => {
                let gap = sides[0].value(slots, watcher) - sides[1].value(slots, watcher);
                f64::from(comparison.holds(watcher.border(*border, gap)))
            }
            Self::Least(border, sides) | Self::Greatest(border, sides) => {
                let (left, right) = (sides[0].value(slots, watcher), sides[1].value(slots, watcher));
                watcher.border(*border, left - right);
                if left.is_nan() || (left < right) == matches!(self, Self::Least(..)) { left } else { right }
            }
            Self::If(parts) => parts[if parts[0].holds(slots, watcher) { 1 } else { 2 }].value(slots, watcher),
        }
    }

    pub fn holds(&self, slots: &[f64], watcher: &mut impl Watcher) -> bool {
        self.value(slots, watcher).abs() > 0.0
    }

    /// Calls `visit` on itself and on all that it contains.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let parts: &[Self] = match self {
            Self::Number(_) | Self::Slot(_) => &[],
            Self::Item(_, inner) | Self::Unary(_, inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) | Self::Compare(.., sides) | Self::Least(_, sides) | Self::Greatest(_, sides) => {
                &sides[..]
            }
            Self::If(parts) => &parts[..],
        };
        parts.iter().for_each(|part| part.walk(visit));
    }

    pub fn border(&self) -> Option<usize> {
        if let Self::Compare(border, ..) = self { Some(*border) } else { None }
    }

    /// The slots that it reads.
    pub fn slots(&self) -> Vec<usize> {
        let mut slots = Vec::new();
        self.walk(&mut |part| {
            if let Self::Slot(slot) = part {
                slots.push(*slot);
            }
        });
        slots
    }
}
