//! Where the evidence does not decide, the verdict is `unsure`, says why and shows the play.

use corrige::model::{SubmissionResult, Verdict};

use crate::class::{LUCES, Variant, played, reworded};

const LOCK: &str = "while input('Clave: ') != 'x9!': pass";
const DRAW: &str = "random.randint(0, 1) == 1";
const NO_COUNTS: (&str, &str) =
    ("        print(f\"Encendidas: {lit}\")\n        print(f\"Apagadas: {9 - lit}\")\n", "");
const NO_END: (&str, &str) = ("while lit > 0:", "while True:");

/// A program, and words of the message of each check that must be undecided.
type Case = (Variant, &'static [(&'static str, &'static str)]);

fn assert_undecided(cases: Vec<Case>) -> Vec<SubmissionResult> {
    let (variants, doubts): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let results = LUCES.grade(&variants).submissions;
    assert_eq!(results.len(), doubts.len());
    for (result, doubts) in results.iter().zip(doubts) {
        for (id, words) in doubts {
            let check = result.check(id).unwrap();
            let is_explained = check.message.contains(words) && !check.evidence.is_empty();
            assert!(check.verdict == Verdict::Unsure && is_explained, "{}: {id}: {}", result.id, check.message);
        }
    }
    results
}

fn assert_nothing_is_lost(results: &[SubmissionResult]) {
    for check in results.iter().flat_map(played) {
        assert!(matches!(check.verdict, Verdict::Pass | Verdict::Unsure), "{}: {}", check.id, check.message);
    }
}

fn before(line: &str, inserted: &str) -> Variant {
    reworded(&[(line, &format!("{inserted}\n{line}"))])
}

#[test]
fn a_question_that_cannot_be_answered_costs_nothing_behind_it() {
    const UNKNOWN: &str = "a question that the grader cannot answer";
    let hidden_menu = ("    print(\"[1] Modo", "    if played > 50: print(\"[1] Modo");
    assert_nothing_is_lost(&assert_undecided(vec![
        (before("    again = input(", &format!("    {LOCK}")), &[("statistics", UNKNOWN), ("hints", UNKNOWN)]),
        (before("print(f\"Partidas jugadas", LOCK), &[("statistics", UNKNOWN), ("hints", UNKNOWN)]),
        (before("    attempts = 0", &format!("    if mode == '4':\n        {LOCK}")), &[("demo", UNKNOWN)]),
        (before("    attempts = 0", &format!("    if mode == '2':\n        {LOCK}")), &[("modes", UNKNOWN)]),
        (
            reworded(&[("input(\"¿Quieres una pista? (s/n) \") == \"s\"", "input('Clave de la pista: ') == 'x9!'")]),
            &[("hints", "no way to ask for one")],
        ),
        (
            reworded(&[hidden_menu, ("input(\"Opción: \")", "input('Opción: ') if played > 50 else '1'")]),
            &[("modes", "no play reached it"), ("demo", "no play reached it")],
        ),
    ]));
}

#[test]
fn a_fair_start_that_cannot_be_tried_in_full_costs_nothing() {
    const UNREADABLE: &[(&str, &str)] = &[("random_start", "which draw decides each room")];
    let from_one_number = |number: &str| {
        let drawn = format!("    bits = {number} if mode in '14' else 0\n    # Starting floor");
        reworded(&[("    # Starting floor", &drawn), (DRAW, "bits >> int(room) - 1 & 1")])
    };
    let results = assert_undecided(vec![
        (reworded(&[(DRAW, "random.randint(0, 1) != random.randint(0, 1)")]), UNREADABLE),
        (from_one_number("random.randrange(10**9) * 2654435761 >> 11"), UNREADABLE),
        (from_one_number("int(random.random() * 512)"), &[]),
    ]);
    assert_nothing_is_lost(&results);
    assert_eq!(results[2].check("random_start").unwrap().verdict, Verdict::Pass);
}

#[test]
fn a_fault_leaves_undecided_what_it_hides() {
    let room_stays_lit =
        [("if room in group:", "if room in group and room != '5':"), (DRAW, "room == '5' or random.random() < 0.5")];
    let no_menu = ("mode = input(\"Opción: \")", "mode = '1'");
    assert_undecided(vec![
        (
            reworded(&[NO_COUNTS, NO_END]),
            &[("adjacency", "Neither the counts nor the end"), ("victory", "no telling"), ("demo", "not reliable")],
        ),
        (reworded(&[NO_END]), &[("attempts", "never seen"), ("statistics", "no play reached it")]),
        (reworded(&[("        lit = 0\n", "")]), &[("victory", "no telling"), ("statistics", "never offered")]),
        (reworded(&room_stays_lit), &[("victory", "could not be darkened")]),
        (reworded(&[(DRAW, "random.randrange(1) == 1"), no_menu]), &[("adjacency", "always starts dark")]),
    ]);
}
