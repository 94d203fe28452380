use corrige_reference::camellos::{Race, Rules, Throw};

use super::simulate::{Given, Readings, Simulated, Simulator};
use super::terms::Terms;
use super::variant::{Fix, Variant};
use crate::rubric::game::{Model, Phase, compile};
use crate::rubric::yaml;

pub fn model(game: &str) -> Model {
    let game = yaml::parse(game, 0).and_then(|tree| tree.read()).map_err(|mistake| mistake.message).unwrap();
    compile(&game).map_err(|flaw| flaw.message).unwrap()
}

pub fn simulator<'a>(model: &'a Model, variant: &'a Variant) -> Simulator<'a> {
    Simulator { model, variant, shifts: &[], readings: Readings::All }
}

/// Every outcome of a first turn, with each draw at each of its corners.
fn first_turns(model: &Model, variant: &Variant) -> Vec<Simulated> {
    let simulator = simulator(model, variant);
    simulator.run(Phase::Turn, simulator.slots(&model.initial, Given::default()), &mut |_, terms| terms.corners())
}

fn results(game: &str, fixes: &[Fix]) -> Vec<f64> {
    let mut results: Vec<f64> =
        first_turns(&model(game), &Variant(fixes.into())).iter().map(|it| it.slots[0]).collect();
    results.sort_by(f64::total_cmp);
    results
}

fn value_of(formula: &str) -> f64 {
    results(&format!("{{state: {{x: 3}}, values: {{t: [4, 5]}}, turn: [{{rule: r, do: 'x = {formula}'}}]}}"), &[])[0]
}

#[test]
fn formulas_read_as_python_and_as_java() {
    for (formula, value) in [
        ("1 + 2 * x", 7.0),
        ("x / 2", 1.5),
        ("x // 2 + x % 2", 2.0),
        ("x / 0", 0.0),
        ("5 if 0 < x < 3 else 6", 6.0),
        ("x > 2 && x != 4 ? 5 : 6", 5.0),
        ("(x in [3, 7]) + (x in t)", 1.0),
        ("t[1] + t[2]", 5.0),
        ("max(min(x, 2), abs(-1))", 2.0),
        ("before(x) ** 2", 9.0),
    ] {
        assert_eq!(value_of(formula), value, "{formula}");
    }
}

const STORM: &str =
    "{state: {x: 0}, turn: [{rule: row, either: [x += 1, x += 2]}, {rule: storm, chance: 20, do: x += 10}]}";

#[test]
fn each_reading_and_each_luck_gives_an_outcome() {
    assert_eq!(results(STORM, &[]), [1.0, 2.0, 11.0, 12.0]);
}

#[test]
fn a_fix_changes_only_its_own_rule() {
    assert_eq!(results(STORM, &[Fix::Off { rule: 1 }]), [1.0, 2.0]);
    assert_eq!(results(STORM, &[Fix::Also { entry: 1, state: 0, adds: true, amount: 5.0 }]), [1.0, 2.0, 16.0, 17.0]);
    assert_eq!(results(STORM, &[Fix::Unless { entry: 0, draw: 0, value: 1.0 }]), [1.0, 2.0, 10.0, 10.0]);
}

#[test]
fn an_ending_with_two_readings_is_allowed_before_it_is_required() {
    let (model, variant) = (
        model("{state: {x: 0}, turn: [{rule: r, do: x += 1}], ends: [{rule: r, either: [x >= 5, x > 5]}]}"),
        Variant::default(),
    );
    let simulator = simulator(&model, &variant);
    let endings = [4.0, 5.0, 6.0].map(|x| simulator.endings(&simulator.slots(&[x], Given::default()), None));
    assert_eq!(endings, [(0, 0), (1, 0), (1, 1)]);
}

#[test]
fn the_model_of_the_race_agrees_with_the_reference() {
    let model = crate::rubric::current::load("camellos").unwrap().model().unwrap().map_err(|it| it.message).unwrap();
    let (rules, variant, mut random) = (Rules::default(), Variant::default(), fastrand::Rng::with_seed(1));
    let simulator = Simulator { readings: Readings::First, ..simulator(&model, &variant) };
    let slot = |name: &str| model.names.iter().position(|it| it == name).unwrap();
    let mut winners = Vec::new();
    for game in 0..300 {
        let (mut race, mut slots) = (Race::default(), model.initial.clone());
        while rules.winner(race).is_none() {
            let (chosen, hits, stumbles) =
                (random.usize(..rules.holes.len()), random.usize(..3) <= game % 3, random.usize(..10) < game % 7);
            let (hole, step) = (rules.holes[chosen], *random.choice(&rules.computer_steps[..=game % 2 * 2]).unwrap());
            let mut luck = |draw: usize, terms: &Terms| {
                let steps =
                    rules.computer_steps.iter().map(|&it| (f64::from(it), 100.0 / rules.computer_steps.len() as f64));
                let (value, wanted) = match model.rules[model.rule_of_draw(draw)].name.as_str() {
                    "hole_odds" => (f64::from(hits), Terms::Chance(hole.chance)),
                    "stumble" => (f64::from(stumbles), Terms::Chance(rules.stumble.chance)),
                    _ => (f64::from(step), Terms::Values(steps.collect())),
                };
                assert_eq!(format!("{terms:.6?}"), format!("{wanted:.6?}"));
                vec![value]
            };
            let given = Given { chosen: Some(chosen), ..Given::default() };
            slots = simulator.run(Phase::Turn, simulator.slots(&slots, given), &mut luck).swap_remove(0).slots;
            let throw = if hits { Throw::Hit { advance: hole.advance } } else { Throw::Miss };
            race = rules.turn(race, if stumbles { Throw::Stumble } else { throw }, step);
            let state = ["square", "rival", "turn", "misses"].map(|name| slots[slot(name)]);
            assert_eq!(state, [race.player, race.computer, race.turns, race.misses_in_a_row].map(f64::from));
            assert_eq!(simulator.endings(&slots, None).1 != 0, rules.winner(race).is_some());
        }
        winners.extend(rules.winner(race).filter(|winner| !winners.contains(winner)));
    }
    assert_eq!(winners.len(), 3, "every ending comes up");
}
