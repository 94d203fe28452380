//! Where a program keeps each state of the model, and how sure that is.

use crate::check::game::lab::{Lab, Run, Step};
use crate::rubric::game::Model;
use crate::screen::Slot;

/// Programs round decimals to a couple of places.
const ROUNDING: f64 = 0.011;
/// What a `float` loses, relative to its size.
const PRECISION: f64 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    Variable(usize),
    Difference(usize, usize),
    Screen(Slot),
}

/// The state is `scale * source + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub source: Holder,
    pub scale: f64,
    pub offset: f64,
}

/// What is known of where a program keeps some state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    /// It behaves like the state. Nothing on the screen or in the ending has been seen to follow it yet.
    Likely(Link),
    /// The screen or the ending follows it.
    Confirmed(Link),
    /// Another variable, with other values, is as likely.
    Ambiguous(Link),
    /// It behaves like the state, but changing it changes nothing on the screen or in the ending.
    Unused(Link),
    /// Some draw has a lasting effect that no variable holds.
    Unreadable,
    /// Nothing behaves like it.
    Absent,
}

/// Leave to take points for a rule. Only [`Bindings::warrant`] gives one, and a lost point cannot be made without it.
#[derive(Clone, Copy, Debug)]
pub struct Warrant(());

#[derive(Clone, Debug, Default)]
pub struct Bindings {
    pub each: Vec<Binding>,
    /// For each state, how far from the rules its value may be.
    pub(super) within: Vec<f64>,
    /// For each state, what the program adds to it when it shows it.
    pub shifts: Vec<f64>,
    /// The state that hardly ever changes between a turn's start and its question. Such a change ends the last turn.
    pub settles_late: Vec<bool>,
    /// The state that only has its meaning from the first turn on.
    pub(super) starts_late: Vec<bool>,
    /// The state that luck moves even without the optional rules that are about other state.
    pub is_lucky: Vec<bool>,
    /// The first turn only shows the game as it begins.
    pub first_turn_is_idle: bool,
}

impl Holder {
    fn read(self, step: &Step, variable: fn(&Step, usize) -> f64) -> f64 {
        match self {
            Self::Variable(only) => variable(step, only),
            Self::Difference(first, second) => variable(step, first) - variable(step, second),
            Self::Screen(slot) => step.screen.read(slot).unwrap_or(f64::NAN),
        }
    }
}

impl Link {
    /// NaN where it cannot be read.
    pub fn after(self, step: &Step) -> f64 {
        self.scale * self.source.read(step, Step::after) + self.offset
    }

    pub fn at_question(self, step: &Step) -> f64 {
        self.scale * self.source.read(step, Step::at_question) + self.offset
    }

    /// A value of the state as the program has it.
    pub fn own(self, value: f64) -> f64 {
        (value - self.offset) / self.scale
    }

    pub fn variables(self) -> Vec<usize> {
        match self.source {
            Holder::Variable(only) => vec![only],
            Holder::Difference(first, second) => vec![first, second],
            Holder::Screen(_) => Vec::new(),
        }
    }

    /// The variables as the student wrote them. `None` for the screen.
    pub fn name(self, lab: &Lab) -> Option<String> {
        let names: Vec<String> = self.variables().into_iter().map(|variable| lab.name(variable)).collect();
        (!names.is_empty()).then(|| format!("`{}`", names.join(" - ")))
    }
}

impl Binding {
    pub fn link(self) -> Option<Link> {
        match self {
            Self::Likely(link) | Self::Confirmed(link) | Self::Ambiguous(link) | Self::Unused(link) => Some(link),
            Self::Unreadable | Self::Absent => None,
        }
    }
}

impl Bindings {
    pub fn none(model: &Model) -> Self {
        let count = model.state.len();
        Self {
            each: vec![Binding::Absent; count],
            within: model.state.iter().map(|state| state.within).collect(),
            shifts: vec![0.0; count],
            settles_late: vec![false; count],
            starts_late: vec![false; count],
            is_lucky: vec![false; count],
            first_turn_is_idle: false,
        }
    }

    pub fn link(&self, state: usize) -> Option<Link> {
        self.each.get(state)?.link()
    }

    pub fn bound(&self) -> impl Iterator<Item = usize> {
        (0..self.each.len()).filter(|&state| self.link(state).is_some())
    }

    /// NaN where it cannot be read.
    pub fn value(&self, state: usize, run: &Run, at: usize) -> f64 {
        let step = run.steps.get(at).filter(|_| at > 0 || !self.starts_late[state]);
        self.link(state).zip(step).map_or(f64::NAN, |(link, step)| link.after(step))
    }

    pub fn values(&self, run: &Run, at: usize) -> Vec<f64> {
        (0..self.each.len()).map(|state| self.value(state, run, at)).collect()
    }

    pub fn tolerance(&self, state: usize) -> f64 {
        self.within[state] + ROUNDING
    }

    /// A value that is unknown agrees with any.
    pub fn agree(&self, state: usize, expected: f64, seen: f64) -> bool {
        let error = (expected - seen).abs();
        error.is_nan() || error <= self.tolerance(state) + PRECISION * seen.abs()
    }

    /// Given only if each of `states` is confirmed, or proven to be missing. Otherwise, the one in doubt.
    pub fn warrant(&self, states: impl IntoIterator<Item = usize>) -> Result<Warrant, usize> {
        let is_in_doubt = |&state: &usize| {
            matches!(self.each[state], Binding::Likely(_) | Binding::Ambiguous(_) | Binding::Unreadable)
        };
        states.into_iter().find(is_in_doubt).map_or(Ok(Warrant(())), Err)
    }
}
