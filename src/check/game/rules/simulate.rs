//! Plays one turn of the model. Several readings and undecided draws give several outcomes.

use super::terms::Terms;
use super::variant::{Fix, Variant};
use crate::rubric::game::{Derived, Entry, Model, Phase, Statement, Watcher};

/// Further outcomes of one turn are dropped.
const MOST_OUTCOMES: usize = 200;
/// How often an erratic rule may act out of turn, in one turn.
const MOST_LAPSES: u8 = 2;

/// In a set of slots, the bit that stands for the game's ending.
pub const ENDING: usize = 63;

pub fn bit(index: usize) -> u64 {
    1 << index
}

pub fn has(set: u64, index: usize) -> bool {
    set & bit(index) != 0
}

/// What the player did in a turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given<'a> {
    pub chosen: Option<usize>,
    pub numbers: &'a [f64],
    pub unasked: bool,
    /// The state when the game began.
    pub first: &'a [f64],
}

#[derive(Clone, Debug)]
pub struct Met {
    pub draw: usize,
    pub terms: Terms,
    pub value: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Write {
    pub entry: usize,
    pub statement: usize,
    pub slot: usize,
    /// As the rules give it, before any fix.
    pub amount: f64,
    pub changed: bool,
    /// What it added to the slot.
    pub gain: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Simulated {
    /// The model's, and then the value of each variable that the variant holds.
    pub slots: Vec<f64>,
    pub met: Vec<Met>,
    pub writes: Vec<Write>,
    /// Each border passed with its gap, under the first reading only.
    pub gaps: Vec<(usize, f64)>,
    /// The entries that acted.
    pub fired: u64,
    /// Those that changed the state or the memory, or took the move away.
    pub effective: u64,
    /// Those whose condition held, even if their rule is off.
    pub held: u64,
    /// The endings that held at some moment.
    pub could_end: u64,
    pub skipped: bool,
    /// How often an erratic rule acted out of turn, or a draw had another value than its lever's.
    pub lapses: u8,
    /// How often a fix let some state be anything.
    pub liberties: u8,
    /// How often such a fix was not needed.
    pub spared: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readings {
    All,
    /// The intended reading of each rule, and no fix that leaves the outcome open.
    First,
}

/// Gives the values that a draw may have.
pub type Luck<'a> = &'a mut dyn FnMut(usize, &Terms) -> Vec<f64>;

#[derive(Clone, Copy)]
pub struct Simulator<'a> {
    pub model: &'a Model,
    pub variant: &'a Variant,
    /// For each state, what the program adds to it when it shows it.
    pub shifts: &'a [f64],
    pub readings: Readings,
}

struct Borders<'a> {
    variant: &'a Variant,
    gaps: Option<&'a mut Vec<(usize, f64)>>,
}

impl Watcher for Borders<'_> {
    fn border(&mut self, border: usize, gap: f64) -> f64 {
        let gap = self.variant.gap(border, gap);
        if let Some(gaps) = &mut self.gaps {
            gaps.push((border, gap));
        }
        gap
    }
}

impl Simulated {
    pub fn met(&self, draw: usize) -> Option<&Met> {
        self.met.iter().find(|met| met.draw == draw)
    }

    /// By draw, with NaN for those that were not made.
    pub fn luck(&self, model: &Model) -> Vec<f64> {
        (0..model.draws.len()).map(|draw| self.met(draw).map_or(f64::NAN, |met| met.value)).collect()
    }

    /// How often it takes a vague fix.
    pub fn stretches(&self) -> u8 {
        self.lapses.saturating_add(self.liberties)
    }

    /// Whether an entry did something that it does not do on every turn. An extension that only assigns what was
    /// there already did not.
    pub fn stands_out(&self, model: &Model, index: usize) -> bool {
        let entry = &model.entries[index];
        let mut writes = self.writes.iter().filter(|it| it.entry == index).peekable();
        let is_idle = model.rules[entry.rule].optional
            && entry.chance.is_none()
            && writes.peek().is_some()
            && !writes.any(|it| it.changed);
        has(self.effective, index) || (has(self.fired, index) && entry.is_conditional() && !is_idle)
    }

    /// Whether an entry stands out, or is a required one that assigns the state.
    pub fn is_in_play(&self, model: &Model, index: usize, state: usize) -> bool {
        let assigns = self.writes.iter().any(|write| (write.entry, write.slot) == (index, state));
        self.stands_out(model, index) || (assigns && !model.rules[model.entries[index].rule].optional)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.skipped == other.skipped && self.slots.iter().zip(&other.slots).all(|(a, b)| a.to_bits() == b.to_bits())
    }
}

impl Simulator<'_> {
    /// The slots at the start of a turn. `carried` is the state and the memory.
    pub fn slots(&self, carried: &[f64], given: Given) -> Vec<f64> {
        let model = self.model;
        let mut slots = model.initial.clone();
        slots[..model.carried].copy_from_slice(&carried[..model.carried]);
        slots[model.asked] = f64::from(!given.unasked);
        for &(slot, value) in given.chosen.iter().filter_map(|&it| model.moves.get(it)).flat_map(|it| &it.sets) {
            slots[slot] = value;
        }
        for (typed, &number) in model.typed.iter().zip(given.numbers) {
            slots[typed.slot] = number;
        }
        for &(kind, slot, state) in &model.derived {
            slots[slot] = match kind {
                Derived::First => given.first.get(state).copied().unwrap_or(carried[state]),
                Derived::Before => carried[state],
                Derived::Shift => self.shifts.get(state).copied().unwrap_or(0.0),
            };
        }
        slots
    }

    /// At least one outcome, if `luck` always gives a value.
    pub fn run(&self, phase: Phase, slots: Vec<f64>, luck: Luck) -> Vec<Simulated> {
        let (mut outcomes, mut next) = (vec![Simulated { slots, ..Simulated::default() }], Vec::new());
        for (index, entry) in self.model.entries.iter().enumerate().filter(|(_, entry)| entry.phase == phase) {
            for outcome in outcomes.drain(..) {
                self.enter(index, entry, outcome, luck, &mut next);
            }
            std::mem::swap(&mut outcomes, &mut next);
        }
        outcomes.iter_mut().for_each(|outcome| self.undo_what_is_left_out(outcome));
        outcomes
    }

    /// It comes last, since the draw that decides may come after the entry.
    fn undo_what_is_left_out(&self, outcome: &mut Simulated) {
        for fix in &self.variant.0 {
            if let Fix::Unless { entry, draw, value } = *fix
                && outcome.met(draw).is_some_and(|met| met.value == value)
            {
                outcome.writes.iter().filter(|it| it.entry == entry).for_each(|it| outcome.slots[it.slot] -= it.gain);
            }
        }
    }

    /// The endings that allow the game to end here, and those that require it.
    pub fn endings(&self, slots: &[f64], mut gaps: Option<&mut Vec<(usize, f64)>>) -> (u64, u64) {
        let (mut may, mut must) = (0, 0);
        for (index, ending) in self.model.endings.iter().enumerate().filter(|(_, it)| !self.variant.is_off(it.rule)) {
            let mut holding = 0;
            for (nth, reading) in ending.readings.iter().enumerate() {
                let gaps = gaps.as_deref_mut().filter(|_| nth == 0);
                holding += usize::from(reading.holds(slots, &mut Borders { variant: self.variant, gaps }));
            }
            may |= u64::from(holding > 0) << index;
            must |= u64::from(holding == ending.readings.len()) << index;
        }
        (may, must)
    }

    /// The state and memory that one draw changes while the others are as `luck` has them, and whether the [`ENDING`].
    pub fn reach(&self, phase: Phase, slots: &[f64], luck: &[f64], draw: usize, terms: &Terms) -> u64 {
        let first = Self { readings: Readings::First, ..*self };
        let outcome = |value: f64| {
            let mut luck_now = |other: usize, terms: &Terms| match luck[other] {
                _ if other == draw => vec![value],
                unknown if unknown.is_nan() => terms.corners().pop().into_iter().collect(),
                known => vec![known],
            };
            first.run(phase, slots.to_vec(), &mut luck_now).swap_remove(0)
        };
        let outcomes: Vec<Simulated> = terms.corners().into_iter().map(outcome).collect();
        let differs = |slot: &usize| outcomes.iter().any(|it| (it.slots[*slot] - outcomes[0].slots[*slot]).abs() > 0.0);
        let ends = |outcome: &Simulated| first.endings(&outcome.slots, None).0;
        let changes_the_end = phase == Phase::Turn && outcomes.iter().any(|it| ends(it) != ends(&outcomes[0]));
        let changed = (0..self.model.carried).filter(differs);
        changed.fold(u64::from(changes_the_end) << ENDING, |set, slot| set | bit(slot.min(ENDING - 1)))
    }

    fn borders<'a>(&'a self, gaps: &'a mut Vec<(usize, f64)>) -> Borders<'a> {
        Borders { variant: self.variant, gaps: (self.readings == Readings::First).then_some(gaps) }
    }

    fn enter(&self, index: usize, entry: &Entry, mut outcome: Simulated, luck: Luck, next: &mut Vec<Simulated>) {
        let readings = if self.readings == Readings::All { &entry.readings[..] } else { &entry.readings[..1] };
        let mut holding = 0;
        for (nth, reading) in readings.iter().enumerate() {
            let holds =
                reading.when.as_ref().is_none_or(|it| it.holds(&outcome.slots, &mut self.borders(&mut outcome.gaps)));
            holding |= u64::from(holds) << nth;
        }
        if holding != 0 && entry.chance.is_none() {
            outcome.held |= bit(index);
        }
        if self.variant.is_off(entry.rule) {
            return keep(outcome, next);
        }
        let all = bit(readings.len()) - 1;
        if self.may_lapse(entry, &outcome, holding, all) {
            let lapsed = Simulated { lapses: outcome.lapses + 1, ..outcome.clone() };
            self.branch(index, entry, lapsed, all ^ holding, all, luck, next);
        }
        self.branch(index, entry, outcome, holding, all, luck, next);
    }

    /// An erratic rule may fail to act, and may act early where the state decides that.
    fn may_lapse(&self, entry: &Entry, outcome: &Simulated, holding: u64, all: u64) -> bool {
        let goes_by_state = || entry.conditions().flat_map(|it| it.slots()).any(|slot| slot < self.model.asked);
        self.readings == Readings::All
            && self.variant.0.iter().any(|fix| matches!(*fix, Fix::Erratic { rule } if rule == entry.rule))
            && outcome.lapses < MOST_LAPSES
            && (holding == all || (holding == 0 && goes_by_state()))
    }

    #[allow(clippy::too_many_arguments, reason = "the parts of one step of `run`")]
    fn branch(
        &self,
        index: usize,
        entry: &Entry,
        outcome: Simulated,
        holding: u64,
        all: u64,
        luck: Luck,
        next: &mut Vec<Simulated>,
    ) {
        if holding == 0 {
            return self.finish(index, None, outcome, next);
        }
        if holding != all {
            self.finish(index, None, outcome.clone(), next);
        }
        let act = |outcome: Simulated, next: &mut Vec<Simulated>| {
            if entry.chance.is_some_and(|draw| outcome.slots[self.model.draws[draw].slot] != 1.0) {
                return self.finish(index, None, outcome, next);
            }
            let first = holding.trailing_zeros() as usize;
            let others: Vec<_> = (first + 1..entry.readings.len())
                .filter(|&nth| has(holding, nth))
                .map(|nth| (nth, outcome.clone()))
                .collect();
            for (nth, outcome) in [(first, outcome)].into_iter().chain(others) {
                self.finish(index, Some(nth), outcome, next);
            }
        };
        if entry.draws.is_empty() && entry.chance.is_none() {
            return act(outcome, next);
        }
        let mut drawn = vec![outcome];
        for &draw in entry.draws.iter().chain(&entry.chance) {
            for at in 0..drawn.len() {
                self.draw(draw, at, &mut drawn, luck);
            }
        }
        drawn.into_iter().for_each(|outcome| act(outcome, next));
    }

    /// Gives `drawn[at]` the draw's first value, and adds an outcome for each of the others.
    fn draw(&self, draw: usize, at: usize, drawn: &mut Vec<Simulated>, luck: Luck) {
        let slot = self.model.draws[draw].slot;
        let terms = Terms::of(&self.model.draws[draw].odds, &drawn[at].slots);
        if let Some(value) = terms.certain() {
            drawn[at].slots[slot] = value;
            return;
        }
        let mut values = luck(draw, &terms);
        let read = values.len();
        if self.readings == Readings::All && self.variant.0.contains(&Fix::Luck { draw }) {
            terms.add_others(&mut values);
        }
        let value = values.first().copied().unwrap_or(f64::NAN);
        drawn[at].slots[slot] = value;
        drawn[at].met.push(Met { draw, terms, value });
        for (nth, &value) in values.iter().enumerate().skip(1).take(MOST_OUTCOMES.saturating_sub(drawn.len())) {
            let mut other = drawn[at].clone();
            other.slots[slot] = value;
            other.lapses += u8::from(nth >= read);
            other.met.last_mut().into_iter().for_each(|met| met.value = value);
            drawn.push(other);
        }
    }

    /// Does what the entry does under a reading, or else what it does otherwise.
    fn finish(&self, index: usize, reading: Option<usize>, mut outcome: Simulated, next: &mut Vec<Simulated>) {
        let entry = &self.model.entries[index];
        for statement in reading.map_or(&entry.otherwise, |nth| &entry.readings[nth].then) {
            self.assign(index, statement, &mut outcome);
        }
        if reading.is_some() {
            outcome.fired |= bit(index);
            outcome.held |= bit(index);
            if entry.skips {
                outcome.skipped = true;
                outcome.effective |= bit(index);
                self.model.moves.iter().flat_map(|it| &it.sets).for_each(|&(slot, _)| outcome.slots[slot] = 0.0);
            }
        }
        let free = self.apply_side_effects(index, &mut outcome);
        if has(outcome.effective, index) && entry.phase == Phase::Turn && self.readings == Readings::All {
            outcome.could_end |= self.endings(&outcome.slots, None).0;
        }
        let freed = (free != 0).then(|| {
            let mut freed = Simulated { liberties: outcome.liberties + 1, ..outcome.clone() };
            (0..self.model.state.len()).filter(|&it| has(free, it)).for_each(|it| freed.slots[it] = f64::NAN);
            freed
        });
        outcome.spared += u8::from(free != 0);
        [outcome].into_iter().chain(freed).for_each(|outcome| keep(outcome, next));
    }

    fn assign(&self, entry: usize, statement: &Statement, outcome: &mut Simulated) {
        let amount = statement.amount.value(&outcome.slots, &mut self.borders(&mut outcome.gaps));
        if amount.is_nan() && self.readings == Readings::First {
            return;
        }
        let (slot, fixed) = (statement.slot, self.variant.amount(statement.id, amount));
        let new = if statement.adds { outcome.slots[slot] + fixed } else { fixed };
        let old = std::mem::replace(&mut outcome.slots[slot], new);
        let (changed, gain) = (old != new, new - old);
        outcome.effective |= u64::from(changed && slot < self.model.carried) << entry;
        outcome.writes.push(Write { entry, statement: statement.id, slot, amount, changed, gain });
    }

    /// Gives the state that may be anything after the entry.
    fn apply_side_effects(&self, index: usize, outcome: &mut Simulated) -> u64 {
        let (mut free, mut held) = (0, self.model.initial.len()..);
        for fix in &self.variant.0 {
            match *fix {
                Fix::Also { entry, state, adds, amount } if entry == index && outcome.stands_out(self.model, index) => {
                    outcome.slots[state] = if adds { outcome.slots[state] + amount } else { amount };
                }
                Fix::Anything { entry, state } if entry == index && self.readings == Readings::All => {
                    free |= u64::from(outcome.is_in_play(self.model, index, state)) << state;
                }
                Fix::Held { entry, slot, .. } => {
                    let value = held.next().and_then(|at| outcome.slots.get(at).copied());
                    // An extension may leave its value behind for later turns.
                    let applies =
                        has(outcome.fired, index) || self.model.rules[self.model.entries[index].rule].optional;
                    if let Some(value) = value.filter(|it| entry == index && applies && !it.is_nan()) {
                        outcome.slots[slot] = value;
                    }
                }
                _ => {}
            }
        }
        free
    }
}

/// Whether a move has a required draw that some other move does not make with the same terms.
pub fn has_draws_of_its_own(model: &Model, chosen: usize) -> bool {
    let simulator = Simulator { model, variant: &Variant::default(), shifts: &[], readings: Readings::First };
    let mut least = |_, terms: &Terms| terms.corners().into_iter().take(1).collect();
    let start = simulator.run(Phase::Start, model.initial.clone(), &mut least).swap_remove(0).slots;
    let mut draws = |chosen: usize| {
        let slots = simulator.slots(&start, Given { chosen: Some(chosen), ..Given::default() });
        simulator.run(Phase::Turn, slots, &mut least).swap_remove(0).met
    };
    let own = draws(chosen);
    let mut own = own.iter().filter(|met| !model.is_optional_draw(met.draw));
    own.any(|met| {
        (0..model.moves.len()).any(|other| draws(other).iter().all(|it| (it.draw, &it.terms) != (met.draw, &met.terms)))
    })
}

fn keep(outcome: Simulated, kept: &mut Vec<Simulated>) {
    let has_room = kept.len() < MOST_OUTCOMES;
    match kept.iter_mut().find(|known| known.is_like(&outcome)) {
        Some(known) if outcome.stretches() < known.stretches() => *known = outcome,
        Some(known) => known.could_end |= outcome.could_end,
        None if has_room => kept.push(outcome),
        None => {}
    }
}
