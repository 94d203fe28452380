//! A game ready to be run. Its names have become slots: first the state, then the memory, then what lasts one turn.

use super::expression::{Expr, Statement};
use super::written::{Moment, NumberKind};
use crate::model::Text;
use crate::rubric::Words;

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub names: Vec<String>,
    /// Each slot's value before any rule has run.
    pub initial: Vec<f64>,
    pub state: Vec<State>,
    /// The slots that last from turn to turn.
    pub carried: usize,
    /// The slot that says whether the program asked for a move.
    pub asked: usize,
    /// Each with its slot and that of the state that it is about.
    pub derived: Vec<(Derived, usize, usize)>,
    pub rules: Vec<Rule>,
    pub moves: Vec<Move>,
    pub typed: Vec<Typed>,
    pub entries: Vec<Entry>,
    pub draws: Vec<Draw>,
    pub endings: Vec<Ending>,
    pub shows: Vec<Show>,
    /// The rule that each border belongs to.
    pub borders: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub title: Text,
    pub words: Words,
    pub within: f64,
    /// Whether the program's own first value counts. Otherwise only its changes do.
    pub is_absolute: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derived {
    /// Its value when the game began.
    First,
    /// Its value when the turn began.
    Before,
    /// What the program adds to it when it shows it.
    Shift,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub optional: bool,
    pub chosen: bool,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub title: Text,
    pub keys: Vec<String>,
    pub words: Words,
    pub optional: bool,
    /// The slots that it sets, its own name's first.
    pub sets: Vec<(usize, f64)>,
}

#[derive(Clone, Debug)]
pub struct Typed {
    pub slot: usize,
    pub from: Expr,
    pub to: Expr,
    pub words: Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Start,
    Turn,
}

/// One item of `start` or `turn`.
#[derive(Clone, Debug)]
pub struct Entry {
    pub rule: usize,
    pub phase: Phase,
    pub title: Option<Text>,
    pub draws: Vec<usize>,
    /// The draw that must come out true.
    pub chance: Option<usize>,
    pub skips: bool,
    /// At least one.
    pub readings: Vec<Reading>,
    pub otherwise: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub when: Option<Expr>,
    pub then: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub entry: usize,
    pub slot: usize,
    pub odds: Odds,
    pub tolerance: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Odds {
    Range {
        from: Expr,
        to: Expr,
        ends_are_optional: bool,
        kind: NumberKind,
    },
    Chance(Expr),
    /// Each value with its weight.
    Values(Vec<(Expr, Expr)>),
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub rule: usize,
    pub title: Option<Text>,
    /// At least one.
    pub readings: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct Show {
    pub rule: usize,
    pub when: Option<Expr>,
    pub at: Moment,
    pub what: Shown,
}

#[derive(Clone, Debug)]
pub enum Shown {
    Number { value: Expr, title: Text, shift: u8 },
    Place { value: Expr, title: Text },
    Cases(Vec<Case>),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub when: Expr,
    pub title: Text,
    pub words: Words,
}

impl Model {
    pub fn takes_input(&self) -> bool {
        !self.moves.is_empty() || !self.typed.is_empty()
    }

    pub fn rule_named(&self, name: &str) -> Option<usize> {
        self.rules.iter().position(|rule| rule.name == name)
    }

    pub fn rule_of_draw(&self, draw: usize) -> usize {
        self.entries[self.draws[draw].entry].rule
    }

    pub fn is_optional_draw(&self, draw: usize) -> bool {
        self.rules[self.rule_of_draw(draw)].optional
    }

    /// Whether an entry is of an optional rule, and comes by chance or changes the state as a condition or a
    /// draw decides.
    pub fn is_an_optional_event(&self, entry: usize) -> bool {
        let entry = &self.entries[entry];
        let changes_state = entry.statements().any(|it| it.slot < self.state.len() && !it.frees());
        let is_occasional = entry.is_conditional() || !entry.draws.is_empty();
        self.rules[entry.rule].optional && (entry.chance.is_some() || (changes_state && is_occasional))
    }

    /// The slots that a rule's conditions read.
    pub fn tested_by(&self, rule: usize) -> impl Iterator<Item = usize> {
        self.entries_of(rule).flat_map(Entry::conditions).flat_map(Expr::slots)
    }

    /// Whether the state or the memory decides when a rule acts.
    pub fn goes_by_state(&self, rule: usize) -> bool {
        self.tested_by(rule).any(|slot| slot < self.carried)
    }

    pub fn phase_of_draw(&self, draw: usize) -> Phase {
        self.entries[self.draws[draw].entry].phase
    }

    pub fn entries_of(&self, rule: usize) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.rule == rule)
    }

    /// The state that a draw bears on, through any chain of rules, as bits.
    pub fn state_decided_by(&self, draw: usize) -> u64 {
        let mut reached = vec![self.draws[draw].slot];
        // Twice, as the memory reaches rules that come earlier in the next turn.
        for (index, entry) in self.entries.iter().enumerate().cycle().take(2 * self.entries.len()) {
            let reads = |expression: &Expr, reached: &[usize]| expression.slots().iter().any(|it| reached.contains(it));
            let is_decided = entry.conditions().any(|it| reads(it, &reached))
                || (self.draws[draw].entry == index && entry.chance == Some(draw));
            for statement in entry.statements().filter(|it| !it.frees()) {
                if is_decided || reads(&statement.amount, &reached) {
                    reached.push(statement.slot);
                }
            }
        }
        reached.into_iter().filter(|&slot| slot < self.state.len()).fold(0, |set, state| set | 1 << state)
    }

    /// Whether only optional rules change it.
    pub fn is_optional_state(&self, state: usize) -> bool {
        (0..self.rules.len()).all(|rule| self.rules[rule].optional || !self.state_written_by(rule).contains(&state))
    }

    /// Whether required rules cannot be judged without a link to it.
    pub fn is_needed(&self, state: usize) -> bool {
        !self.is_optional_state(state) && !self.is_a_count(state)
    }

    /// Whether the required rules only add a fixed number to it on every turn.
    pub fn is_a_count(&self, state: usize) -> bool {
        let is_required = |entry: &&Entry| entry.phase == Phase::Turn && !self.rules[entry.rule].optional;
        let writes = |entry: &&Entry| entry.statements().any(|it| it.slot == state);
        let mut writers = self.entries.iter().filter(is_required).filter(writes).peekable();
        let counts = |entry: &Entry| entry.statements().filter(|it| it.slot == state).all(Statement::adds_a_number);
        writers.peek().is_some() && writers.all(|entry| !entry.is_conditional() && counts(entry))
    }

    /// The state that a rule assigns, that its draws decide, or that its conditions, endings and screens go by.
    pub fn state_touched_by(&self, rule: usize) -> Vec<usize> {
        let endings = self.endings.iter().filter(|it| it.rule == rule).flat_map(|it| &it.readings);
        let shown = self.shows.iter().filter(|it| it.rule == rule).filter_map(|show| match &show.what {
            Shown::Number { value, .. } | Shown::Place { value, .. } => Some(value),
            Shown::Cases(_) => None,
        });
        let conditions = self.shows.iter().filter(|it| it.rule == rule).filter_map(|show| show.when.as_ref());
        let read = endings.chain(shown).chain(conditions).flat_map(Expr::slots).chain(self.tested_by(rule));
        let slots: Vec<usize> = read.chain(self.state_written_by(rule)).collect();
        let draws = (0..self.draws.len()).filter(|&draw| self.rule_of_draw(draw) == rule);
        let decided = draws.fold(0, |set, draw| set | self.state_decided_by(draw));
        (0..self.state.len()).filter(|state| slots.contains(state) || decided >> state & 1 == 1).collect()
    }

    /// The state that a rule assigns.
    pub fn state_written_by(&self, rule: usize) -> Vec<usize> {
        let statements = self.entries_of(rule).flat_map(Entry::statements);
        statements
            .filter(|it| !it.frees())
            .map(|statement| statement.slot)
            .filter(|&slot| slot < self.state.len())
            .collect()
    }
}

impl Entry {
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.readings.iter().flat_map(|reading| &reading.then).chain(&self.otherwise)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.readings.iter().filter_map(|reading| reading.when.as_ref())
    }

    pub fn is_conditional(&self) -> bool {
        self.chance.is_some() || self.conditions().next().is_some()
    }
}

impl Odds {
    /// The slots that its numbers depend on.
    pub fn slots(&self) -> Vec<usize> {
        match self {
            Self::Range { from, to, .. } => [from.slots(), to.slots()].concat(),
            Self::Chance(chance) => chance.slots(),
            Self::Values(values) => {
                values.iter().flat_map(|(value, weight)| [value.slots(), weight.slots()].concat()).collect()
            }
        }
    }
}
