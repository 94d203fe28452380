use corrige::model::Verdict;

use crate::class::{JAVA_RACE, PYTHON_RACE, mutant, reworded};

#[test]
fn each_holes_odds_and_advance() {
    let mut mutants = Vec::new();
    for (hole, (chance, advance)) in (1..).zip([(60, 1), (40, 2), (30, 4), (10, 6)]) {
        let says = format!("(hole {hole}) is {} %, and should be {chance} %.", chance + 3);
        mutants.push(mutant("hole_odds", &format!("chance = {chance};"), &format!("chance = {};", chance + 3), &says));
        let says = format!("`square` went from 0 to {} (line 30). It should go to {advance}.", advance + 1);
        mutants.push(mutant(
            "hole_advance",
            &format!("advance = {advance};"),
            &format!("advance = {};", advance + 1),
            &says,
        ));
    }
    mutants.push(mutant(
        "hole_odds",
        "ball * 100 < chance",
        "ball * 100 > chance",
        "(hole 3) is 70 %, and should be 30 %.",
    ));
    mutants.push(mutant(
        "hole_advance",
        "square += advance;",
        "square = hole == 2 ? advance : square + advance;",
        "(hole 2)",
    ));
    mutants.push(mutant("hole_advance", "square += advance;", "square += hole;", "It should go to 6."));
    mutants.push(mutant(
        "hole_odds",
        "ball * 100 < chance",
        "ball * 100 < chance && Math.random() * 100 < chance",
        "(hole 1) is 36 %",
    ));
    JAVA_RACE.assert_verdicts(&mutants);
}

#[test]
fn each_boundary() {
    JAVA_RACE.assert_verdicts(&[
        mutant("finish", "square < 60", "square <= 60", "`square` = 60"),
        mutant("finish", "square < 60", "square != 60", "does not end"),
        mutant("finish", "square < 60", "square < 59", "`square` = 59"),
        mutant("finish", "int square = 0;", "int square = 1;", "It should be 0."),
        mutant("turn_limit", "turn < 50", "turn <= 50", "`turn` = 50"),
        mutant("turn_limit", "turn < 50", "turn < 49", "`turn` = 49"),
        mutant("turn_limit", " && turn < 50", "", "does not end"),
        mutant("turn_limit", "turn < 50", "(turn < 50 || misses == 0)", "does not end"),
        mutant("computer", "rival < 60", "rival <= 60", "`rival` = 60"),
        mutant("computer", "rival < 60", "rival != 60", "does not end"),
        mutant("computer", "rival < 60", "rival < 59", "`rival` = 59"),
    ]);
}

#[test]
fn counters_streaks_and_drawings() {
    JAVA_RACE.assert_verdicts(&[
        mutant("turn_count", "\"Turno \" + turn", "\"Turno \" + turn + 1", "the count of turns"),
        mutant("turn_count", "\"Turno \" + turn + \" - Está", "\"Está", "No number"),
        mutant("track", "repeat(square)", "repeat(0)", "the camel's square"),
        mutant("track", "repeat(square)", "repeat(turn)", ""),
        mutant(
            "track",
            "\" \".repeat(square) + \";--;'\"",
            "\";--;'\" + \" \".repeat(square) + \"|\"",
            "the camel's square",
        ),
        mutant("turn_count", "\"Turno \" + turn", "\"Turno \" + (turn + misses)", "the count of turns"),
        mutant("track", "repeat(square)", "repeat(Math.min(square, 30))", "out of place"),
        mutant("three_misses", "misses >= 3", "misses >= 2", "It should stay at"),
        mutant("three_misses", "misses >= 3", "misses > 3", "It should go to 0."),
        mutant("three_misses", "                misses = 0;\n", "", "It should stay at"),
        mutant("three_misses", "misses >= 3", "false", "It should go to 0."),
    ]);
}

#[test]
fn stumbles_and_the_computer() {
    JAVA_RACE.assert_verdicts(&[
        mutant("stumble", "stone < 0.1", "stone < 0.2", "is 20 %"),
        mutant("stumble", "stone < 0.1", "stone > 0.1", "is 90 %"),
        mutant("stumble", "stone < 0.1", "stone < 0.1 && hole != 3", "hole 3"),
        mutant("stumble", "turn += 2;", "turn += 1;", "a lost turn"),
        mutant("stumble", "turn += 2;", "turn += 2; square += advance;", "It should stay at 0."),
        mutant("stumble", "turn += 2;", "square = 0;", "It should stay at"),
        mutant("stumble", "stone < 0.1", "false", "No random number brings a stumble"),
        mutant("computer", "Math.random() * 3", "Math.random() * 2", "never gives 3"),
        mutant("computer", "1 + (int) (Math.random() * 3)", "(int) (Math.random() * 4)", "`rival`"),
        mutant("computer", "Math.random() * 3", "hole == 3 ? Math.random() * 4 : Math.random() * 3", "`rival`"),
        mutant("computer", "rival += step", "rival = step", ""),
    ]);
}

#[test]
fn a_draw_made_once_fails_the_odds_alone() {
    let once =
        [("double ball = Math.random();", ""), ("int misses = 0;", "int misses = 0; double ball = Math.random();")];
    JAVA_RACE.assert_verdicts(&[reworded(&once).losing(&["hole_odds"], "drawn only once")]);
}

#[test]
fn a_confused_program_keeps_what_it_earned() {
    JAVA_RACE.assert_verdicts(&[
        mutant("hole_odds", "ball * 100 < chance", "(int) (ball * 100) == chance", "(hole 1) is 1 %"),
        mutant("stumble", "stone < 0.1", "turn == 10", ""),
        reworded(&[("keyboard.nextInt()", "1")])
            .losing(&["hole_odds", "hole_advance", "finish"], "never lets the player choose"),
    ]);
    let results =
        JAVA_RACE.grade(&[reworded(&[("ball * 100 < chance", "true"), ("square += advance;", "square += hole;")])]);
    let is_lost = |id| {
        let verdict = results.submissions[0].check(id).unwrap().verdict;
        !matches!(verdict, Verdict::Pass | Verdict::Unsure)
    };
    assert_eq!(["hole_odds", "hole_advance"].map(is_lost), [true; 2]);
    assert_eq!(["finish", "turn_count", "track", "turn_limit", "computer"].map(is_lost), [false; 5]);
}

#[test]
fn holes_that_were_never_written_earn_no_advance() {
    let results = JAVA_RACE.grade(&[reworded(&[("ball * 100 < chance", "hole == 1 && ball < 0.6")])]);
    let advance = results.submissions[0].check("hole_advance").unwrap();
    assert!(advance.points.value() == 3.75 && advance.message.contains("never changes: hole 2"), "{advance:?}");
}

#[test]
fn the_same_rules_serve_python() {
    PYTHON_RACE.assert_verdicts(&[
        reworded(&[]),
        mutant("hole_odds", "[60, 40, 30, 10]", "[60, 40, 20, 10]", "(hole 3) is 20 %"),
        mutant("hole_advance", "[1, 2, 4, 6]", "[1, 2, 3, 6]", "It should go to 4."),
        mutant("three_misses", "misses == 3", "misses == 4", ""),
        mutant("computer", "[3, 1, 2]", "[3, 1]", "never gives 2"),
    ]);
}
