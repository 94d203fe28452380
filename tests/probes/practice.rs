//! The practice classes in `fixtures/`, against their labels.

use std::path::Path;

use corrige::model::{Results, Verdict};

use crate::class::grade;

fn assert_labels(game: &str, flags: &[&str]) -> Results {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(game);
    let labels: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(folder.join("labels.json")).unwrap()).unwrap();
    let results = grade(game.split('-').next().unwrap(), &folder.join("submissions"), flags);
    assert_eq!(results.submissions.len(), labels.len());
    for (result, entry) in results.submissions.iter().zip(&labels) {
        assert_eq!(entry["id"], result.id.as_str());
        for (id, label) in entry["labels"].as_object().unwrap().iter().filter(|(_, label)| *label != "unsure") {
            let check = result.check(id).unwrap();
            let lost = matches!(check.verdict, Verdict::Partial | Verdict::Fail | Verdict::Absent);
            assert!(
                if label == "pass" { check.verdict == Verdict::Pass } else { lost },
                "{} is labelled {label}: {check:?}",
                result.id
            );
        }
        if let Some(uses) = entry["forbidden_uses"].as_u64() {
            assert_eq!(result.deductions.len() as u64, uses, "{}", result.id);
        }
        for check in result
            .checks
            .iter()
            .filter(|check| matches!(check.verdict, Verdict::Partial | Verdict::Fail) && !check.max.is_zero())
        {
            assert!(
                !check.evidence.is_empty() && check.advice.is_some(),
                "{} loses points unproven: {check:?}",
                result.id
            );
        }
    }
    results
}

#[test]
fn luces_agrees_and_is_the_same_with_any_number_of_jobs() {
    let results = assert_labels("luces", &["--jobs", "8"]);
    assert_eq!(results.submissions[0].score.value(), 100.0);
    assert_eq!(results.submissions, assert_labels("luces", &["--jobs", "1"]).submissions);
}

#[test]
fn camellos_agrees_and_is_the_same_with_any_number_of_jobs_and_twice() {
    let results = assert_labels("camellos", &["--jobs", "8"]);
    assert_eq!(results.submissions, assert_labels("camellos", &["--jobs", "1"]).submissions);
    assert_eq!(results.submissions, assert_labels("camellos", &["--jobs", "8"]).submissions);
}
