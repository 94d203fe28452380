use crate::class::{JAVA_RACE, PYTHON_RACE, mutant, reworded};

#[test]
fn each_holes_odds_and_advance() {
    let mut mutants = Vec::new();
    for (hole, (chance, advance)) in (1..).zip([(60, 1), (40, 2), (30, 4), (10, 6)]) {
        let says = format!("Hole {hole} hits {} % of the time, expected {chance} %.", chance + 3);
        mutants.push(mutant("hole_odds", &format!("chance = {chance};"), &format!("chance = {};", chance + 3), &says));
        let says = format!("A hit on hole {hole} adds {} to the position, and should add {advance}.", advance + 1);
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
        "Hole 3 hits 70 % of the time, expected 30 %.",
    ));
    mutants.push(mutant(
        "hole_advance",
        "square += advance;",
        "square = hole == 2 ? advance : square + advance;",
        "hole 2 adds 0",
    ));
    mutants.push(mutant("hole_advance", "square += advance;", "square += hole;", "hole 4 adds 4"));
    mutants.push(mutant(
        "hole_odds",
        "ball * 100 < chance",
        "ball * 100 < chance && Math.random() * 100 < chance",
        "Hole 1 hits 36 %",
    ));
    JAVA_RACE.assert_verdicts(&mutants);
}

#[test]
fn each_boundary() {
    JAVA_RACE.assert_verdicts(&[
        mutant("finish", "square < 60", "square <= 60", "Landing exactly on square 60"),
        mutant("finish", "square < 60", "square != 60", "Passing square 60"),
        mutant("finish", "square < 60", "square < 59", "stops on square 59"),
        mutant("finish", "int square = 0;", "int square = 1;", "starts on square 1"),
        mutant("turn_limit", "turn < 50", "turn <= 50", "allows 51 throws"),
        mutant("turn_limit", "turn < 50", "turn < 49", "allows 49 throws"),
        mutant("turn_limit", " && turn < 50", "", "does not end after 50"),
        mutant("turn_limit", "turn < 50", "(turn < 50 || misses == 0)", "only tested after some throws"),
        mutant("computer", "rival < 60", "rival <= 60", "lands exactly"),
        mutant("computer", "rival < 60", "rival != 60", "passes square 60"),
        mutant("computer", "rival < 60", "rival < 59", "ends before"),
    ]);
}

#[test]
fn counters_streaks_and_drawings() {
    JAVA_RACE.assert_verdicts(&[
        mutant("turn_count", "\"Turno \" + turn", "\"Turno \" + turn + 1", "does not go up one by one"),
        mutant("turn_count", "\"Turno \" + turn + \" - Está", "\"Está", "No count"),
        mutant("track", "repeat(square)", "repeat(0)", "does not follow"),
        mutant("track", "repeat(square)", "repeat(turn)", ""),
        mutant(
            "track",
            "\" \".repeat(square) + \";--;'\"",
            "\";--;'\" + \" \".repeat(square) + \"|\"",
            "does not follow",
        ),
        mutant("turn_count", "\"Turno \" + turn", "\"Turno \" + (turn + misses)", "does not go up one by one"),
        mutant("track", "repeat(square)", "repeat(Math.min(square, 30))", "not drawn where"),
        mutant("three_misses", "misses >= 3", "misses >= 2", "only 2 misses"),
        mutant("three_misses", "misses >= 3", "misses > 3", "After 3 misses"),
        mutant("three_misses", "                misses = 0;\n", "", "does not clear"),
        mutant("three_misses", "misses >= 3", "false", "does not send"),
    ]);
}

#[test]
fn stumbles_and_the_computer() {
    JAVA_RACE.assert_verdicts(&[
        mutant("stumble", "stone < 0.1", "stone < 0.2", "stumbles 20 %"),
        mutant("stumble", "stone < 0.1", "stone > 0.1", "stumbles 90 %"),
        mutant("stumble", "stone < 0.1", "stone < 0.1 && hole != 3", "hole 3"),
        mutant("stumble", "turn += 2;", "turn += 1;", "are 1, and should be 2"),
        mutant("stumble", "turn += 2;", "turn += 2; square += advance;", "advances"),
        mutant("stumble", "turn += 2;", "square = 0;", "more squares"),
        mutant("stumble", "stone < 0.1", "false", "never stumbles"),
        mutant("computer", "Math.random() * 3", "Math.random() * 2", "steps of 1 and 2"),
        mutant("computer", "1 + (int) (Math.random() * 3)", "(int) (Math.random() * 4)", "steps of 0, 1, 2 and 3"),
        mutant(
            "computer",
            "Math.random() * 3",
            "hole == 3 ? Math.random() * 4 : Math.random() * 3",
            "steps of 1, 2, 3 and 4",
        ),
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
    let never_throws = ["hole_odds", "hole_advance", "finish", "three_misses", "stumble", "turn_limit", "computer"];
    let no_rival = ("System.out.println(\"El ordenador avanza \" + step + \" - Está en la casilla \" + rival);", "");
    JAVA_RACE.assert_verdicts(&[
        mutant("hole_odds", "ball * 100 < chance", "(int) (ball * 100) == chance", "Hole 1 hits 1 %"),
        mutant("stumble", "stone < 0.1", "turn == 10", ""),
        reworded(&[
            ("ball * 100 < chance", "true"),
            ("square += advance;", "square += hole;"),
            ("Está en la casilla", "va por"),
            ("turn += 2;", "turn += 2; square += hole;"),
        ])
        .losing(&["hole_odds", "hole_advance", "three_misses", "stumble"], "hits 100 %"),
        reworded(&[("keyboard.nextInt()", "1"), no_rival]).losing(&never_throws, "never lets the player choose"),
    ]);
}

#[test]
fn holes_that_were_never_written_earn_no_advance() {
    let results = JAVA_RACE.grade(&[reworded(&[("ball * 100 < chance", "hole == 1 && ball < 0.6")])]);
    let advance = results.submissions[0].check("hole_advance").unwrap();
    assert!(advance.points.value() == 3.75 && advance.message.contains("No throw at hole 2 ever moves"), "{advance:?}");
}

#[test]
fn the_same_probes_serve_python() {
    PYTHON_RACE.assert_verdicts(&[
        reworded(&[]),
        mutant("hole_odds", "[60, 40, 30, 10]", "[60, 40, 20, 10]", "Hole 3 hits 20 %"),
        mutant("hole_advance", "[1, 2, 4, 6]", "[1, 2, 3, 6]", "hole 3 adds 3"),
        mutant("three_misses", "misses == 3", "misses == 4", ""),
        mutant("computer", "[3, 1, 2]", "[3, 1]", "steps of 1 and 3"),
    ]);
}
