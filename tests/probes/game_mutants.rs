//! Games described in YAML: each planted fault costs its own check, and no other.

use corrige::model::{Evidence, Verdict};

use crate::class::{BATTLE, GUESS, JAVA_RACE, Original, SNAIL, mutant, played, reworded};

#[test]
fn a_lost_point_has_the_shortest_play_and_then_the_line() {
    let results = JAVA_RACE.grade(&[reworded(&[("misses++;", "misses++; square++;")])]);
    let check = results.submissions[0].check("hole_advance").unwrap();
    assert_eq!(check.message, "After a miss, `square` went from 0 to 1 (line 34). It should stay at 0.");
    assert!(matches!(check.evidence[..], [Evidence::Play { .. }, Evidence::Source { .. }]), "{check:?}");
}

#[test]
fn a_rule_inside_the_wrong_branch_is_the_one_charged() {
    let on_hits =
        |statement| [(statement, ""), ("square += advance;", &*format!("square += advance; {statement}").leak())];
    JAVA_RACE.assert_verdicts(&[reworded(&on_hits("rival += step;")).losing(&["computer"], "`rival` stayed at 0")]);
}

#[test]
fn what_happens_on_every_turn_is_charged_to_the_rule_that_assigns() {
    JAVA_RACE.assert_verdicts(&[mutant("hole_advance", "turn++;", "turn++; if (stone >= 0.1) square++;", "`square`")]);
}

#[test]
fn a_shuffled_bag_goes_to_a_person_and_costs_nothing() {
    let bag =
        "java.util.List<Integer> bag = new java.util.ArrayList<>(java.util.List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));
        java.util.Collections.shuffle(bag); double ball = bag.get(0) / 10.0 + 0.01;";
    let results = JAVA_RACE.grade(&[reworded(&[("double ball = Math.random();", bag)])]);
    let result = &results.submissions[0];
    assert_eq!(result.check("hole_odds").unwrap().verdict, Verdict::Unsure);
    assert!(played(result).all(|it| matches!(it.verdict, Verdict::Pass | Verdict::Unsure)), "{:?}", result.checks);
}

#[test]
fn the_snail() {
    SNAIL.assert_verdicts(&[
        mutant(
            "start",
            "10 + (int) (Math.random() * 11)",
            "(int) (Math.random() * 20 - 10 + 1) + 11",
            "should go from 10 to 20",
        ),
        mutant("climb", "depth -= 1 + (int)", "depth -= (int)", "from 0 to 3"),
        mutant("slip", "Math.random() * 3", "Math.random() * 2", "from 0 to 1"),
        mutant("escape", "depth > 0 &&", "depth != 0 &&", "does not end"),
        mutant("report", "\"Jornada \" + day + \": el", "\"El", "No number"),
        mutant("drawing", "row == depth", "row == 3", "the snail's depth"),
        mutant("tiredness", "best = 2;", "best = 3;", "should go from 1 to 2"),
        mutant("death", "day < 50", "day < 40", "40"),
        mutant("car", "< 0.35", "< 0.3", "is 30 %"),
        mutant("car", "depth += 2;", "depth += 3;", "It should go to"),
        mutant("rain", "sky < 0.15", "sky < 0.10", "comes up 5 %"),
        mutant("floor", "if (depth > well - water) depth = well - water;", "", "`depth`"),
    ]);
}

#[test]
fn the_battle() {
    BATTLE.assert_verdicts(&[
        mutant("start", "int vampire = 60;", "int vampire = 70;", "It should be 60."),
        mutant("weapon_odds", "{50, 25, 12}", "{50, 35, 12}", "is 35 %"),
        mutant("weapon_damage", "{7, 15, 30}", "{7, 14, 30}", "It should go to 45."),
        mutant("vampire_choice", "Math.random() * 3", "Math.random() * 2", "50 % of the time"),
        mutant("vampire_odds", "{90, 60, 40}", "{90, 50, 40}", "is 50 %"),
        mutant("vampire_damage", "{5, 10, 20}", "{5, 15, 20}", "It should go to 140."),
        mutant("ending", "hero > 0 ? \"Gana el héroe\" : \"Gana el vampiro\"", "\"Fin\"", "the same"),
        mutant("report", "El vampiro falla", "El vampiro acierta", "the same"),
        mutant("defence", "< 0.8", "< 0.5", "is 50 %"),
        mutant("faint", "vampire += 2;", "vampire += 3;", "`vampire`"),
        mutant("potion", "if (brewing == 0) hero = 150;", "", "`hero`"),
    ]);
}

#[test]
fn the_guessing_game() {
    GUESS.assert_verdicts(&[
        mutant("secret", "randint(1, 100)", "randint(1, 99)", "from 1 to 99"),
        mutant("hints", "print(\"Muy alto.\")", "print(\"Muy bajo.\")", ""),
        mutant("attempts", " en {intentos} intentos", "", "does not show"),
        mutant("attempts", "intentos += 1", "intentos += 2", "It should go to 1."),
    ]);
}

/// The checks that a program of `tests/probes/games` does not pass, under the rubric beside it.
fn not_passed(game: &str, text: &'static str, edits: &[(&str, &str)]) -> Vec<String> {
    let rubric = format!("tests/probes/games/{game}.yaml");
    let results = Original { rubric: &rubric, file: "game.py", text }.grade(&[reworded(edits)]);
    let checks = results.submissions[0].checks.iter().filter(|it| it.verdict != Verdict::Pass);
    checks.map(|it| format!("{} {:?}", it.id, it.verdict)).collect()
}

#[test]
fn a_value_worked_out_wrongly_is_charged_to_its_own_rule() {
    let mill = |edits: &[(&str, &str)]| not_passed("mill", include_str!("games/mill.py"), edits);
    assert_eq!(mill(&[]), [""; 0]);
    assert_eq!(mill(&[("min(wind, 6)", "wind")]), ["grinding Fail"]);
    assert_eq!(mill(&[("        factor = 1\n", "")]), ["gale Fail"]);
    assert_eq!(mill(&[("flour += ground * factor", "flour += ground * factor - 1")]), ["storing Fail"]);
}

#[test]
fn a_move_that_draws_nothing_is_found_and_each_fault_costs_once() {
    let quarry = |edits: &[(&str, &str)]| not_passed("quarry", include_str!("games/quarry.py"), edits);
    assert_eq!(quarry(&[]), [""; 0]);
    assert_eq!(quarry(&[("range(1, 13)", "range(1, 12)")]), ["limit Fail"]);
    assert_eq!(quarry(&[("            cart = 0\n", "            cart = yard = 0\n")]), ["rockfall Fail"]);
    assert_eq!(quarry(&[("cart >= 10", "cart > 10")]), ["bonus Fail"]);
}

#[test]
fn state_that_only_the_last_screen_shows_is_judged() {
    let orchard = |edits: &[(&str, &str)]| not_passed("orchard", include_str!("games/orchard.py"), edits);
    assert_eq!(orchard(&[]), [""; 0]);
    assert_eq!(orchard(&[("randint(4, 9)", "randint(4, 8)")]), ["selling Fail"]);
}

#[test]
fn a_question_of_its_own_that_takes_none_of_our_answers_costs_nothing() {
    let insists = [
        ("if choice == \"1\" and apples < 5:", "while choice == \"1\" and apples < 5:"),
        ("\"Too few\")\n        continue", "\"Too few, so only 2 will do\")\n        choice = input()"),
    ];
    assert_eq!(not_passed("orchard", include_str!("games/orchard.py"), &insists), ["empty Unsure"]);
}

#[test]
fn an_extension_is_not_earned_by_a_fault_that_always_does_its_work() {
    let always = ("if shift == 6:\n            yard = 0", "yard = 0");
    let lost = not_passed("quarry", include_str!("games/quarry.py"), &[always]);
    assert!(lost.contains(&"thieves Absent".to_owned()), "{lost:?}");
}
