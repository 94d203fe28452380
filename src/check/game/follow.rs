//! Follows a play with the model, judging each step from the program's own state before it.

use std::cell::Cell;
use std::rc::Rc;

use super::bind::Bindings;
use super::lab::{Lab, Run, Step, is_broken};
use super::luck::Levers;
use super::rules::{Given, Met, Readings, Simulated, Simulator, Terms, Variant, bit, has};
use crate::rubric::game::{Model, Phase};

/// The memories kept where the readings of a rule lead to several.
const MOST_MEMORIES: usize = 6;
/// Turns without a question may run on inside one step of the program.
const MOST_SILENT_TURNS: usize = 20;

/// One step of a play, beside the model.
#[derive(Clone, Debug)]
pub struct Seen {
    pub at: usize,
    /// The slots as the step began.
    pub before: Vec<f64>,
    /// The model's outcomes that match it, or else the nearest. At least one.
    pub outcomes: Vec<Simulated>,
    /// The first outcome's slots, with the program's own state.
    pub after: Vec<f64>,
    /// The state that is not as the model has it.
    pub wrong: u64,
    /// It asked for no move, and no rule took the move away.
    pub unasked: bool,
    /// The draws whose terms depend on the reading.
    pub undecided: u64,
    pub ended: bool,
    /// The endings that allow the game to end here, and those that require it.
    pub may_end: u64,
    pub must_end: u64,
}

impl Seen {
    pub fn is_wrong(&self) -> bool {
        self.wrong != 0 || self.unasked
    }

    pub fn outcome(&self) -> &Simulated {
        &self.outcomes[0]
    }
}

pub struct Follower<'a> {
    pub simulator: Simulator<'a>,
    pub bindings: &'a Bindings,
    pub levers: &'a Levers,
    asks_for_moves: bool,
    /// The outcomes simulated so far, by which a search bounds its work.
    pub work: Rc<Cell<usize>>,
}

impl<'a> Follower<'a> {
    pub fn new(model: &'a Model, bindings: &'a Bindings, levers: &'a Levers, variant: &'a Variant, lab: &Lab) -> Self {
        let simulator = Simulator { model, variant, shifts: &bindings.shifts, readings: Readings::All };
        Self { simulator, bindings, levers, asks_for_moves: lab.manner().asks_for_moves(), work: lab.work.clone() }
    }

    pub fn under<'b>(&'b self, variant: &'b Variant) -> Follower<'b> {
        Follower { simulator: Simulator { variant, ..self.simulator }, work: self.work.clone(), ..*self }
    }

    /// It leaves out a step in which the program refused the move, and stops at a number that was not valid.
    pub fn follow(&self, run: &Run) -> Vec<Seen> {
        let model = self.simulator.model;
        let mut memories = vec![model.initial[..model.carried].to_vec()];
        let (mut first, mut followed) = (Vec::new(), Vec::<Seen>::new());
        for (at, step) in run.steps.iter().enumerate() {
            let state = self.bindings.values(run, at);
            let given = self.given(run, at, &first);
            if at > 0 && !self.are_valid(&self.simulator.slots(&memories[0], given)) {
                break;
            }
            if let Some(last) = followed.last_mut().filter(|last| last.may_end != 0 && self.is_winding_up(run, at)) {
                last.ended = true;
                break;
            }
            if !self.is_void(step, at, &memories[0], &state) {
                let seen = self.judge(run, at, &memories, given, state.clone());
                memories.clear();
                for outcome in &seen.outcomes {
                    let mut memory = outcome.slots[..model.carried].to_vec();
                    self.bindings.bound().for_each(|state| memory[state] = seen.after[state]);
                    if memories.len() < MOST_MEMORIES && !memories.iter().any(|known| is_identical(known, &memory)) {
                        memories.push(memory);
                    }
                }
                followed.push(seen);
            } else {
                memories.iter_mut().for_each(|memory| overwrite(memory, &state));
            }
            if at == 0 {
                first = memories[0].clone();
            }
        }
        followed
    }

    fn given<'r>(&self, run: &'r Run, at: usize, first: &'r [f64]) -> Given<'r> {
        let chosen = if self.asks_for_moves { run.steps[at].chosen } else { Some(0) };
        let unasked = chosen.is_none();
        Given { chosen: chosen.filter(|_| at > 0), numbers: &run.plan.at(at).numbers, unasked, first }
    }

    fn are_valid(&self, slots: &[f64]) -> bool {
        let mut typed = self.simulator.model.typed.iter();
        !typed.any(|it| slots[it.slot] < it.from.value(slots, &mut ()) || slots[it.slot] > it.to.value(slots, &mut ()))
    }

    /// Whether the rest of the play only closes the game.
    fn is_winding_up(&self, run: &Run, at: usize) -> bool {
        let (model, values) = (self.simulator.model, |at| self.bindings.values(run, at));
        let is_idle = || {
            let changed = self.mismatches(&values(at - 1), &values(at));
            at == run.turns()
                && run.steps[at].draws().next().is_none()
                && (0..model.state.len()).all(|state| !has(changed, state) || model.is_a_count(state))
        };
        let asks_no_more = || run.steps[at..].iter().all(|step| step.chosen.is_none());
        run.ending().is_some() && if self.asks_for_moves { asks_no_more() } else { is_idle() }
    }

    fn is_void(&self, step: &Step, at: usize, before: &[f64], state: &[f64]) -> bool {
        let is_optional = step.chosen.and_then(|it| self.simulator.model.moves.get(it)).is_some_and(|it| it.optional);
        let is_refused = is_optional && step.rolls.is_empty() && self.mismatches(before, state) == 0;
        (at == 1 && self.bindings.first_turn_is_idle) || (at > 0 && is_refused && step.ending.is_none())
    }

    fn mismatches(&self, expected: &[f64], state: &[f64]) -> u64 {
        let wrong = state.iter().enumerate().filter(|&(it, &seen)| !self.bindings.agree(it, expected[it], seen));
        wrong.fold(0, |set, (it, _)| set | bit(it))
    }

    fn judge(&self, run: &Run, at: usize, memories: &[Vec<f64>], given: Given, mut state: Vec<f64>) -> Seen {
        let step = &run.steps[at];
        let (phase, ended) = (if at == 0 { Phase::Start } else { Phase::Turn }, step.ending.is_some());
        let planned = given.chosen.unwrap_or(run.plan.at(at).action);
        let mut luck = |draw, terms: &Terms| self.levers.read(draw, terms, planned, step);
        let before = self.simulator.slots(&memories[0], given);
        // A loop's own counter does not move on after its last round.
        for count in (0..state.len()).filter(|&it| ended && at > 0 && self.simulator.model.is_a_count(it)) {
            state[count] = Some(state[count]).filter(|&own| own != before[count]).unwrap_or(f64::NAN);
        }
        let mut outcomes = Vec::new();
        for memory in memories {
            let mut slots = self.simulator.slots(memory, given);
            slots.extend(self.simulator.variant.held().map(|variable| step.after(variable)));
            outcomes.extend(self.simulator.run(phase, slots, &mut luck));
        }
        self.work.set(self.work.get() + outcomes.len());
        let differs = |met: &&Met| outcomes[0].met(met.draw).is_some_and(|first| first.terms != met.terms);
        let undecided =
            outcomes[1..].iter().flat_map(|it| &it.met).filter(differs).fold(0, |set, met| set | bit(met.draw));
        let judged = if at > 0 {
            u64::MAX
        } else {
            outcomes.iter().flat_map(|it| &it.writes).fold(0, |set, it| set | bit(it.slot.min(63)))
        };
        // A game may end in the middle of its last turn.
        let judged = if ended && at > 0 { self.mismatches(&before, &state) } else { judged };
        let is_broken = step.ending.as_ref().is_some_and(is_broken);
        let faults = |outcome: &Simulated, state: &[f64]| match is_broken || (ended && outcome.could_end != 0) {
            true => (0, false),
            false => (self.mismatches(&outcome.slots, state) & judged, at > 0 && given.unasked && !outcome.skipped),
        };
        let matches = |outcomes: &[Simulated], state: &[f64]| {
            outcomes.iter().any(|it| it.liberties == 0 && faults(it, state) == (0, false))
        };
        if !matches(&outcomes, &state) {
            if let Some(late) =
                run.steps.get(at + 1).map(|next| self.settled(&state, next)).filter(|late| matches(&outcomes, late))
            {
                state = late;
            } else if at > 0 && self.asks_for_moves {
                outcomes =
                    self.run_on(&outcomes, given, &mut luck, |further| matches(further, &state)).unwrap_or(outcomes);
            }
        }
        let rank = |outcome: &Simulated| {
            let (wrong, unasked) = faults(outcome, &state);
            let size: f64 =
                (0..state.len()).filter(|&it| has(wrong, it)).map(|it| (outcome.slots[it] - state[it]).abs()).sum();
            (wrong.count_ones() + u32::from(unasked), outcome.stretches(), size, ended && outcome.could_end == 0)
        };
        let best = outcomes.iter().map(rank).reduce(|a, b| if b < a { b } else { a });
        outcomes.retain(|outcome| Some(rank(outcome)) == best);
        outcomes.sort_by_key(|outcome| self.mismatches(&outcome.slots, &state).count_ones());
        let with_own_state = |outcome: &Simulated| {
            let mut slots = outcome.slots.clone();
            overwrite(&mut slots, &state);
            slots
        };
        let (mut may_end, mut must_end) = (0, u64::MAX);
        for outcome in outcomes.iter().filter(|_| at > 0) {
            let (may, must) = self.simulator.endings(&with_own_state(outcome), None);
            (may_end, must_end) = (may_end | may | if ended { outcome.could_end } else { 0 }, must_end & must);
        }
        let ((wrong, unasked), after) = (faults(&outcomes[0], &state), with_own_state(&outcomes[0]));
        Seen { at, before, outcomes, after, wrong, unasked, undecided, ended, may_end, must_end: must_end & may_end }
    }

    /// The state as it is by the next question, where the program finishes a turn just before that.
    fn settled(&self, state: &[f64], next: &Step) -> Vec<f64> {
        let late = |it: usize| {
            self.bindings.link(it).filter(|_| self.bindings.settles_late[it]).map(|link| link.at_question(next))
        };
        state.iter().enumerate().map(|(it, &value)| late(it).filter(|late| !late.is_nan()).unwrap_or(value)).collect()
    }

    /// Goes on through turns that take the move away, until one matches.
    fn run_on(
        &self,
        outcomes: &[Simulated],
        given: Given,
        luck: &mut dyn FnMut(usize, &Terms) -> Vec<f64>,
        matches: impl Fn(&[Simulated]) -> bool,
    ) -> Option<Vec<Simulated>> {
        let given = Given { chosen: None, unasked: true, ..given };
        let mut outcomes: Vec<Simulated> = outcomes.iter().filter(|it| it.stretches() == 0).cloned().collect();
        let exact = self.simulator.variant.exact();
        let simulator = Simulator { variant: &exact, ..self.simulator };
        // The luck of this step would bring such a turn again and again.
        let chances = self.simulator.model.entries.iter().enumerate().filter(|(_, entry)| entry.chance.is_some());
        let by_chance = chances.fold(0, |set, (entry, _)| set | bit(entry));
        let is_by_chance = |outcome: &Simulated| outcome.fired & by_chance != 0;
        for _ in 0..MOST_SILENT_TURNS * usize::from(self.simulator.model.entries.iter().any(|entry| entry.skips)) {
            let mut further = Vec::new();
            for earlier in outcomes.iter().take(MOST_MEMORIES) {
                let next = simulator.run(Phase::Turn, simulator.slots(&earlier.slots, given), luck);
                self.work.set(self.work.get() + next.len());
                let joined = |next: Simulated| Simulated {
                    fired: earlier.fired | next.fired,
                    effective: earlier.effective | next.effective,
                    ..next
                };
                further.extend(next.into_iter().filter(|next| next.skipped && !is_by_chance(next)).map(joined));
            }
            if further.is_empty() || matches(&further) {
                return Some(further).filter(|further| !further.is_empty());
            }
            further.dedup_by(|a, b| is_identical(&a.slots, &b.slots));
            outcomes = further;
        }
        None
    }
}

fn is_identical(a: &[f64], b: &[f64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits())
}

fn overwrite(slots: &mut [f64], state: &[f64]) {
    slots.iter_mut().zip(state).filter(|(_, own)| !own.is_nan()).for_each(|(slot, own)| *slot = *own);
}
