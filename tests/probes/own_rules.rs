//! Rubrics that change a game's rules.

use corrige::model::Verdict;

use crate::class::{JAVA_RACE, LUCES, Original, played, reworded};

/// The checks that a correct program for the changed rules does not pass.
fn not_passed(original: Original, changes: &str, edits: &[(&str, &str)]) -> Vec<(String, Verdict)> {
    let folder = tempfile::tempdir().unwrap();
    let rubric = folder.path().join("rubric.yaml");
    std::fs::write(&rubric, format!("extends: {0}\n{0}: {{rules: {changes}}}", original.rubric)).unwrap();
    let results = Original { rubric: rubric.to_str().unwrap(), ..original }.grade(&[reworded(edits)]);
    let checks = played(&results.submissions[0]).filter(|check| check.verdict != Verdict::Pass);
    checks.map(|check| (check.id.clone(), check.verdict)).collect()
}

#[test]
fn later_hints_and_a_longer_track_are_judged_in_full() {
    assert_eq!(not_passed(LUCES, "{hint_after: 20}", &[("attempts > 10", "attempts > 20")]), []);
    assert_eq!(not_passed(JAVA_RACE, "{goal: 100}", &[("< 60", "< 100")]), []);
}

#[test]
fn a_check_that_the_rules_make_impossible_costs_nothing() {
    assert_eq!(not_passed(JAVA_RACE, "{goal: 10}", &[("< 60", "< 10")]), [("turn_limit".into(), Verdict::Unsure)]);
    let cut_short = not_passed(JAVA_RACE, "{turn_limit: 5}", &[("turn < 50", "turn < 5")]);
    assert!(!cut_short.is_empty() && cut_short.iter().all(|(_, verdict)| *verdict == Verdict::Unsure), "{cut_short:?}");
}
