//! Searches the model, turn by turn, for the plainest situation that meets each goal.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use fastrand::Rng;

use crate::check::game::lab::Dice;
use crate::check::game::luck::Levers;
use crate::check::game::rules::{Given, Simulated, Simulator, Terms, bit, has};
use crate::rubric::game::{Expr, Model, Moment, Phase, Show, Shown, Watcher};

/// The search stops after this many turns that brought it no nearer to anything.
const PATIENCE: usize = 8;
/// The different turns tried from each situation.
const MOST_OPTIONS: usize = 96;
/// The situations kept on each turn only for being new.
const NOVEL: usize = 3;
/// A border is tried at it, and at this many units on each side.
const REACH: f64 = 2.0;
/// For each move, however many moves there are.
const FEWEST_OPTIONS: usize = 16;
/// Where in its valid range a typed number is tried, the plainest first.
const TYPED_PARTS: [f64; 5] = [0.2, 0.0, 0.5, 0.75, 1.0];
/// A play that runs into another rule's ending is worse than any that only meets other rules.
const OTHER_ENDING: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    /// With the gap, and whether the state that its rule assigns has left its start.
    Border(usize, i8, bool),
    /// With the move, and whether the entry did not act, acted, or changed something.
    Entry(usize, usize, u8),
    Ending(usize),
    /// One of the cases that the last screen must tell apart.
    Case(usize),
}

/// A situation, and the turn that led to it.
pub(super) struct Situation {
    pub parent: Option<Rc<Situation>>,
    pub start: usize,
    pub turns: usize,
    pub chosen: usize,
    pub numbers: Vec<f64>,
    pub outcome: Simulated,
    /// For each rule, the turns so far in which it was in play.
    exposure: Vec<u16>,
    /// The endings that hold.
    pub ends: u64,
    /// How far it is from every ending.
    safety: f64,
}

pub struct Opening {
    pub dice: Dice,
    /// The state and the memory.
    pub carried: Vec<f64>,
}

pub struct Pilot<'a> {
    pub simulator: Simulator<'a>,
    pub levers: &'a Levers,
    /// The plainest first.
    pub starts: &'a [Opening],
    pub moves: Vec<usize>,
    /// The shares of the draws that are made once for the whole game.
    pub fixed: Dice,
}

/// One way to play a turn: a move, and for each draw an index into the values that can be had.
pub(super) type Way = (usize, Vec<usize>);

/// The values that a draw can be given, under a move and with some terms.
type Choices = (usize, Terms, Rc<[f64]>);

pub(super) struct Search<'a> {
    pilot: &'a Pilot<'a>,
    model: &'a Model,
    /// The rules that are kept out of plays that are not about them: the optional and the broken.
    avoided: u64,
    choices: Vec<Vec<Choices>>,
    /// For each rule, the state that it assigns.
    assigned: Vec<Vec<usize>>,
    /// The gaps of the endings' borders at the start.
    first_gaps: Vec<f64>,
    /// The cases that the last screen must tell apart, each with its rule.
    last_cases: Vec<(usize, &'a Expr)>,
}

fn cases_of(show: &Show) -> Vec<(usize, &Expr)> {
    match &show.what {
        Shown::Cases(cases) => cases.iter().map(|case| (show.rule, &case.when)).collect(),
        _ => Vec::new(),
    }
}

/// How far a condition is from holding: the sum of the gaps at its borders.
fn remoteness(when: &Expr, slots: &[f64]) -> f64 {
    struct Sum(f64);
    impl Watcher for Sum {
        fn border(&mut self, _: usize, gap: f64) -> f64 {
            self.0 += gap.abs();
            gap
        }
    }
    let mut sum = Sum(0.0);
    if when.holds(slots, &mut sum) { 0.0 } else { sum.0 }
}

impl<'a> Search<'a> {
    pub fn new(pilot: &'a Pilot<'a>) -> Self {
        let Simulator { model, variant, .. } = pilot.simulator;
        let rules = 0..model.rules.len();
        let avoided = rules
            .clone()
            .filter(|&rule| model.rules[rule].optional || variant.changes(rule, model))
            .fold(0, |set, rule| set | bit(rule.min(63)));
        let mut search = Self {
            pilot,
            model,
            avoided,
            choices: vec![Vec::new(); model.draws.len()],
            assigned: rules.map(|rule| model.state_written_by(rule)).collect(),
            first_gaps: vec![1.0; model.borders.len()],
            last_cases: model.shows.iter().filter(|show| show.at == Moment::End).flat_map(cases_of).collect(),
        };
        let mut gaps = Vec::new();
        pilot.simulator.endings(&search.root(0).outcome.slots, Some(&mut gaps));
        gaps.into_iter().for_each(|(border, gap)| search.first_gaps[border] = gap.abs().max(1.0));
        search
    }

    pub fn root(&self, start: usize) -> Rc<Situation> {
        let slots = self.pilot.simulator.slots(&self.pilot.starts[start].carried, Given::default());
        let (outcome, exposure) = (Simulated { slots, ..Simulated::default() }, vec![0; self.model.rules.len()]);
        Rc::new(Situation {
            parent: None,
            start,
            turns: 0,
            chosen: 0,
            numbers: Vec::new(),
            outcome,
            exposure,
            ends: 0,
            safety: 0.0,
        })
    }

    pub fn options(&self) -> Vec<Way> {
        let Pilot { levers, moves, fixed, .. } = self.pilot;
        let (mut options, mut random) = (Vec::new(), Rng::with_seed(4));
        for &chosen in moves {
            let count = |draw: usize| match self.model.phase_of_draw(draw) {
                Phase::Start => 1,
                Phase::Turn if self.pilot.simulator.variant.is_off(self.model.rule_of_draw(draw)) => 1,
                Phase::Turn => {
                    levers.of(draw).map(|it| levers.choices(draw, &it.terms, chosen, fixed).len()).max().unwrap_or(2)
                }
            };
            let counts: Vec<usize> = (0..self.model.draws.len()).map(count).collect();
            let all = counts.iter().fold(1usize, |product, &count| product.saturating_mul(count));
            let room = (MOST_OPTIONS / moves.len()).max(FEWEST_OPTIONS);
            let nth = |mut index: usize| counts.iter().map(|&count| (index % count, index /= count).0).collect();
            if all <= room {
                options.extend((0..all).map(|index| (chosen, nth(index))));
                continue;
            }
            // The corners move the state fastest, and half of the rest have no event by chance.
            options.extend([(chosen, nth(0)), (chosen, nth(all - 1))]);
            for index in 2..room {
                let mut pick =
                    |(draw, &count): (usize, &usize)| match self.model.entries[self.model.draws[draw].entry].chance {
                        Some(chance) if chance == draw && index % 2 == 0 => 0,
                        _ if index % 3 == 0 => random.usize(..count),
                        _ => (count - 1) * random.usize(..2),
                    };
                options.push((chosen, counts.iter().enumerate().map(&mut pick).collect()));
            }
        }
        options
    }

    /// The valid numbers worth typing: the ends, the middle, and those at and beside the state.
    pub fn numbers(&self, node: &Situation) -> Vec<Vec<f64>> {
        let mut sets = vec![Vec::new()];
        for typed in &self.model.typed {
            let mut extended = Vec::new();
            for set in sets {
                let slots =
                    self.pilot.simulator.slots(&node.outcome.slots, Given { numbers: &set, ..Given::default() });
                let (from, to) = (typed.from.value(&slots, &mut ()).ceil(), typed.to.value(&slots, &mut ()).floor());
                let near = slots[..self.model.state.len()].iter().flat_map(|it| [it - 1.0, *it, it + 1.0]);
                let parts = TYPED_PARTS.map(|part| (from + part * (to - from)).ceil());
                let mut numbers: Vec<f64> = Vec::new();
                for number in parts.into_iter().chain(near.filter(|_| self.model.typed.len() == 1).map(f64::round)) {
                    if (from..=to).contains(&number) && !numbers.contains(&number) {
                        numbers.push(number);
                    }
                }
                extended.extend(numbers.into_iter().map(|number| [&set[..], &[number]].concat()));
            }
            sets = extended;
        }
        sets
    }

    pub fn child(&mut self, parent: &Rc<Situation>, (chosen, picks): &Way, numbers: Vec<f64>) -> Situation {
        let Pilot { simulator, levers, starts, fixed, .. } = self.pilot;
        let given =
            Given { chosen: Some(*chosen), numbers: &numbers, unasked: false, first: &starts[parent.start].carried };
        let mut luck = |draw: usize, terms: &Terms| {
            let known = &mut self.choices[draw];
            let at = known.iter().position(|(other, own, _)| other == chosen && own == terms).unwrap_or_else(|| {
                known.push((*chosen, terms.clone(), levers.choices(draw, terms, *chosen, fixed).into()));
                known.len() - 1
            });
            known[at].2.get(picks[draw]).or(known[at].2.last()).copied().into_iter().collect()
        };
        let mut outcome =
            simulator.run(Phase::Turn, simulator.slots(&parent.outcome.slots, given), &mut luck).swap_remove(0);
        let of_the_turn = outcome.gaps.len();
        let ends = simulator.endings(&outcome.slots, Some(&mut outcome.gaps)).0;
        let margin = |&(border, gap): &(usize, f64)| ((gap.abs() + 0.5) / self.first_gaps[border]).min(1.0).ln();
        let safety = outcome.gaps[of_the_turn..].iter().map(margin).filter(|it| !it.is_nan()).sum();
        let mut exposure = parent.exposure.clone();
        for (index, entry) in
            self.model.entries.iter().enumerate().filter(|(_, entry)| has(self.avoided, entry.rule.min(63)))
        {
            let acts =
                has(outcome.effective, index) || (simulator.variant.is_off(entry.rule) && has(outcome.held, index));
            // What happens on every turn, or only to the memory, cannot be avoided or does no harm.
            let is_avoidable = entry.is_conditional()
                && (entry.skips || entry.statements().any(|it| it.slot < self.model.state.len()));
            exposure[entry.rule] += u16::from(acts && is_avoidable);
        }
        Situation {
            parent: Some(parent.clone()),
            start: parent.start,
            turns: parent.turns + 1,
            chosen: *chosen,
            numbers,
            outcome,
            exposure,
            ends,
            safety,
        }
    }

    /// How much a play for one rule brings in others that are avoided, or other endings.
    fn clutter(&self, node: &Situation, rule: usize) -> u32 {
        let others = node.exposure.iter().map(|&it| u32::from(it)).sum::<u32>() - u32::from(node.exposure[rule]);
        let foreign =
            self.model.endings.iter().enumerate().any(|(it, ending)| has(node.ends, it) && ending.rule != rule);
        others + OTHER_ENDING * u32::from(foreign)
    }

    fn goals(&self, node: &Situation) -> impl Iterator<Item = (Goal, usize)> {
        let start = &self.pilot.starts[node.start].carried;
        let borders = node.outcome.gaps.iter().filter(|(_, gap)| gap.abs() < REACH + 0.5).map(move |&(border, gap)| {
            let rule = self.model.borders[border];
            let has_left = self.assigned[rule]
                .iter()
                .all(|&state| node.parent.as_ref().is_some_and(|it| it.outcome.slots[state] != start[state]));
            (
                Goal::Border(
                    border,
                    if gap.abs() < 1e-9 { 0 } else { (gap.abs().round().max(1.0) * gap.signum()) as i8 },
                    has_left,
                ),
                rule,
            )
        });
        let entries = self.model.entries.iter().enumerate().filter(|(_, entry)| entry.phase == Phase::Turn).map(
            |(index, entry)| {
                let acted = u8::from(has(node.outcome.fired, index)) + u8::from(has(node.outcome.effective, index));
                (Goal::Entry(index, node.chosen, acted), entry.rule)
            },
        );
        let endings = self.model.endings.iter().enumerate().filter(|(it, _)| has(node.ends, *it));
        let cases = self.last_cases.iter().enumerate();
        let cases = cases.filter(|(_, (_, when))| node.ends != 0 && when.holds(&node.outcome.slots, &mut ()));
        borders
            .chain(entries)
            .chain(endings.map(|(index, ending)| (Goal::Ending(index), ending.rule)))
            .chain(cases.map(|(index, (rule, _))| (Goal::Case(index), *rule)))
    }

    /// Goes on from a few situations on each turn: those nearest to each border, the safest, and some new ones.
    pub fn reach_goals(&mut self, most_turns: usize) -> BTreeMap<Goal, (u32, Rc<Situation>)> {
        let options = self.options();
        let mut reached: BTreeMap<Goal, (u32, Rc<Situation>)> = BTreeMap::new();
        let mut layer: Vec<Rc<Situation>> = (0..self.pilot.starts.len()).map(|start| self.root(start)).collect();
        let mut nearest = vec![[f64::INFINITY; 2]; self.model.borders.len()];
        let (mut met, mut idle) = (HashSet::new(), 0);
        for _ in 0..most_turns {
            let (mut children, mut states) = (Vec::new(), HashSet::new());
            for node in &layer {
                let numbers = self.numbers(node);
                let stride = (numbers.len() * options.len()).div_ceil(2 * MOST_OPTIONS).max(1);
                for (nth, (option, numbers)) in
                    options.iter().flat_map(|it| numbers.iter().map(move |numbers| (it, numbers))).enumerate()
                {
                    if (nth + nth / stride + node.turns).is_multiple_of(stride) {
                        children.push(Rc::new(self.child(node, option, numbers.clone())));
                    }
                }
            }
            idle += 1;
            for child in &children {
                for (goal, rule) in self.goals(child) {
                    let clutter = self.clutter(child, rule);
                    if reached.get(&goal).is_none_or(|(least, _)| clutter < *least) {
                        reached.insert(goal, (clutter, child.clone()));
                        idle = 0;
                    }
                }
            }
            let clutter = |node: &Situation| node.exposure.iter().sum::<u16>();
            children.retain(|child| child.ends == 0);
            children.sort_by(|a, b| {
                (clutter(a), -a.safety).partial_cmp(&(clutter(b), -b.safety)).unwrap_or(std::cmp::Ordering::Equal)
            });
            children.retain(|child| {
                states
                    .insert(child.outcome.slots[..self.model.carried].iter().map(|it| it.to_bits()).collect::<Vec<_>>())
            });
            let mut kept: Vec<usize> = vec![0];
            for (border, nearest) in nearest.iter_mut().enumerate() {
                let rule = self.model.borders[border];
                let is_covered = |gap| {
                    [false, true]
                        .iter()
                        .any(|&left| reached.get(&Goal::Border(border, gap, left)).is_some_and(|it| it.0 == 0))
                };
                let gap = |node: &Situation| {
                    node.outcome.gaps.iter().find(|it| it.0 == border).map(|it| it.1.abs()).filter(|gap| !gap.is_nan())
                };
                let rated = children
                    .iter()
                    .enumerate()
                    .filter_map(|(at, child)| Some((at, self.clutter(child, rule), gap(child)?)));
                let plainest = rated.clone().reduce(|a, b| if (b.1, b.2) < (a.1, a.2) { b } else { a });
                let closest = rated.reduce(|a, b| if (b.2, b.1) < (a.2, a.1) { b } else { a });
                if let (Some(plainest), Some(closest), false) = (plainest, closest, (-1..=1).all(is_covered)) {
                    kept.extend([plainest.0, closest.0]);
                    // A plain way that is slower than a cluttered one is still worth waiting for.
                    let gaps = [closest.2, if plainest.1 == 0 { plainest.2 } else { f64::INFINITY }];
                    for (nearest, gap) in nearest.iter_mut().zip(gaps).filter(|(nearest, gap)| gap < nearest) {
                        (*nearest, idle) = (gap, 0);
                    }
                }
            }
            // To end on a case such as a tie, situations that meet it are kept, the nearest to an ending first.
            for (index, (_, when)) in self.last_cases.iter().enumerate() {
                let rating = |&at: &usize| (remoteness(when, &children[at].outcome.slots), children[at].safety);
                let best = (0..children.len()).reduce(|a, b| if rating(&b) < rating(&a) { b } else { a });
                kept.extend(best.filter(|_| !reached.contains_key(&Goal::Case(index))));
            }
            let atoms = |node: &Situation| {
                node.outcome.slots[..self.model.carried]
                    .iter()
                    .map(|it| it.round() as i64)
                    .enumerate()
                    .collect::<Vec<_>>()
            };
            let room = kept.len() + NOVEL;
            for (at, child) in children.iter().enumerate() {
                if kept.contains(&at) || (kept.len() < room && atoms(child).iter().any(|atom| !met.contains(atom))) {
                    met.extend(atoms(child));
                    kept.push(at);
                }
            }
            layer =
                children.into_iter().enumerate().filter(|(at, _)| kept.contains(at)).map(|(_, child)| child).collect();
            if layer.is_empty() || idle >= PATIENCE {
                break;
            }
        }
        reached
    }
}
