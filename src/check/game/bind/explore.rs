//! First plays of the program and of the model, made alike, so that their variables can be compared.

use std::collections::BTreeSet;
use std::rc::Rc;

use fastrand::Rng;

use crate::check::game::lab::{Dice, HIGHEST, LOWEST, Lab, Orders, Plan, Run};
use crate::check::game::rules::Valid;
use crate::check::game::rules::{Given, Readings, Simulator, Terms, Variant};
use crate::play::Halt;
use crate::rubric::game::{Model, NumberKind, Odds, Phase};

const RANDOM_PLAYS: u64 = 8;
const RANDOM_TURNS: usize = 9;
/// The turns of a play with the same move and the same dice throughout. Three tell a total from what is added to it.
pub const STEADY_TURNS: usize = 3;
const MODEL_PLAYS: usize = 40;
/// The pairs of draws in a turn that get high and low shares by turns.
const DRAWS_IN_TURN: usize = 8;
/// Steady dice that are at neither end of a range.
const MIDDLING_SHARES: [f64; 2] = [0.3, 0.7];

pub struct Exploration {
    /// With dice that look random.
    pub random: Vec<Rc<Run>>,
    /// With the same action and the same dice on every turn.
    pub steady: Vec<Rc<Run>>,
}

impl Exploration {
    pub fn all(&self) -> impl Iterator<Item = &Rc<Run>> {
        self.random.iter().chain(&self.steady)
    }
}

fn simulator<'a>(model: &'a Model, variant: &'a Variant) -> Simulator<'a> {
    Simulator { model, variant, shifts: &[], readings: Readings::First }
}

/// The state and memory after one step of the model, with each draw at the share given.
fn step(simulator: Simulator, phase: Phase, carried: &[f64], given: Given, share: &mut dyn FnMut() -> f64) -> Vec<f64> {
    let mut luck = |draw: usize, terms: &Terms| {
        let is_real = matches!(simulator.model.draws[draw].odds, Odds::Range { kind: NumberKind::Real, .. });
        vec![terms.at(share(), !is_real && terms.has_whole_ends())]
    };
    simulator.run(phase, simulator.slots(carried, given), &mut luck).swap_remove(0).slots
}

pub fn typed_numbers(model: &Model) -> Vec<Valid> {
    let slots =
        step(simulator(model, &Variant::default()), Phase::Start, &model.initial, Given::default(), &mut || 0.5);
    let limits = model.typed.iter().map(|it| (it.from.value(&slots, &mut ()), it.to.value(&slots, &mut ())));
    limits.map(|(from, to)| Valid::between(from, to)).collect()
}

/// The least valid numbers, which stay valid as the game goes on.
pub fn least_numbers(model: &Model) -> Vec<f64> {
    typed_numbers(model).iter().map(|it| it.least).collect()
}

/// The numbers with which luck makes the most difference to a first turn. With a small stock, demand would not show.
pub fn telling_numbers(model: &Model, numbers: &[Valid]) -> Vec<f64> {
    let as_written = Variant::default();
    let simulator = simulator(model, &as_written);
    let start = step(simulator, Phase::Start, &model.initial, Given::default(), &mut || 0.5);
    let results = |numbers: &Vec<f64>| {
        let slots = simulator.slots(&start, Given { chosen: Some(0), numbers, unasked: false, first: &start });
        let outcomes = simulator.run(Phase::Turn, slots, &mut |_, terms| terms.corners());
        let going_on = outcomes.iter().filter(|it| simulator.endings(&it.slots, None).0 == 0);
        going_on
            .map(|it| it.slots[..model.state.len()].iter().map(|it| it.to_bits()).collect::<Vec<_>>())
            .collect::<BTreeSet<_>>()
            .len()
    };
    let at = |tenths: u8| {
        numbers
            .iter()
            .map(|Valid { least, greatest, .. }| (least + (greatest - least) * f64::from(tenths) / 10.0).ceil())
            .collect()
    };
    // A tie goes to the lowest, which is nearest to the usual number.
    (2..=10).rev().map(at).max_by_key(results).unwrap_or_default()
}

/// The limits are known for the first turn only, so later numbers are small.
fn random_numbers(numbers: &[Valid], is_first: bool, random: &mut Rng) -> Vec<f64> {
    let number = |&Valid { least, usual, greatest }: &Valid| {
        let span = if is_first { greatest - least } else { 2.0 * (usual - least) };
        (least + random.f64() * span).round().min(greatest)
    };
    numbers.iter().map(number).collect()
}

pub fn explore(lab: &mut Lab, opening: &Dice, numbers: &[Valid]) -> Result<Exploration, Halt> {
    let (actions, mut random) = (lab.manner().conduct.actions.len(), Rng::with_seed(1));
    let mut exploration = Exploration { random: Vec::new(), steady: Vec::new() };
    for _ in 0..RANDOM_PLAYS {
        let opening = Dice::seeded(random.u64(..1 << 32));
        let mut turn = |nth| {
            let (action, numbers) = (random.usize(..actions), random_numbers(numbers, nth == 0, &mut random));
            Orders { action, numbers, dice: Dice::seeded(random.u64(..1 << 32)) }
        };
        exploration.random.push(lab.play(&Plan::new(opening, (0..RANDOM_TURNS).map(&mut turn)))?);
    }
    let alternating = |first, second| Dice { in_order: [first, second].repeat(DRAWS_IN_TURN), ..Dice::all(first) };
    let steady = [Dice::all(LOWEST), Dice::all(HIGHEST), alternating(LOWEST, HIGHEST), alternating(HIGHEST, LOWEST)];
    let of_first_action = MIDDLING_SHARES.map(|share| (0, Dice::all(share)));
    for (action, dice) in
        (0..actions).flat_map(|action| steady.clone().map(|dice| (action, dice))).chain(of_first_action)
    {
        let orders = Orders { action, numbers: numbers.iter().map(|it| it.usual).collect(), dice };
        exploration.steady.push(lab.play(&Plan::new(opening.clone(), vec![orders; STEADY_TURNS]))?);
    }
    Ok(exploration)
}

/// Tries every hundredth of the dice, and keeps the plays that change a variable which no other play does. Gives
/// whether there were any.
pub fn explore_rare_luck(
    lab: &mut Lab,
    exploration: &mut Exploration,
    opening: &Dice,
    plain: &Orders,
) -> Result<bool, Halt> {
    let changes = |run: &Run, it: usize| run.steps.windows(2).any(|pair| pair[0].differs_from(&pair[1], it));
    let still: Vec<usize> =
        (0..lab.variables.len()).filter(|&it| !exploration.all().any(|run| changes(run, it))).collect();
    let known = exploration.steady.len();
    let draws = exploration.all().any(|run| run.steps.iter().skip(1).any(|step| !step.rolls.is_empty()));
    for percent in (0..100u8).filter(|_| draws && !still.is_empty()) {
        let orders = Orders { dice: Dice::all((f64::from(percent) + 0.5) / 100.0), ..plain.clone() };
        let run = lab.play(&Plan::new(opening.clone(), [orders.clone()]))?;
        if still.iter().any(|&it| changes(&run, it)) {
            exploration.steady.push(lab.play(&Plan::new(opening.clone(), vec![orders; STEADY_TURNS]))?);
        }
    }
    Ok(exploration.steady.len() > known)
}

/// For each of many random plays of the model, its state and memory at the start and after each turn.
pub fn model_plays(model: &Model, variant: &Variant, numbers: &[Valid]) -> Vec<Vec<Vec<f64>>> {
    let (simulator, mut random) = (simulator(model, variant), Rng::with_seed(2));
    let play = |_| {
        let mut states = vec![step(simulator, Phase::Start, &model.initial, Given::default(), &mut || random.f64())];
        while states.len() <= RANDOM_TURNS
            && (states.len() == 1 || simulator.endings(&states[states.len() - 1], None).0 == 0)
        {
            let (chosen, numbers) = (
                Some(random.usize(..model.moves.len().max(1))),
                random_numbers(numbers, states.len() == 1, &mut random),
            );
            let given = Given { chosen, numbers: &numbers, unasked: false, first: &states[0] };
            states.push(step(simulator, Phase::Turn, &states[states.len() - 1], given, &mut || random.f64()));
        }
        states
    };
    (0..MODEL_PLAYS).map(play).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::game::rules::tests::model;

    #[test]
    fn the_number_typed_in_a_survey_lets_every_draw_show() {
        let shop = "{state: {sold: 0}, numbers: [{number: stock, from: 0, to: 10}],
            turn: [{rule: r, draw: {buyers: {from: 4, to: 8}}, do: 'sold += min(stock, buyers)'}]}";
        let model = model(shop);
        assert_eq!(
            typed_numbers(&model),
            [crate::check::game::rules::Valid { least: 0.0, usual: 2.0, greatest: 10.0 }]
        );
        assert_eq!(telling_numbers(&model, &typed_numbers(&model)), [5.0]);
    }
}
