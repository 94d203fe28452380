//! Writing a `game`: its mistakes, its limits and the commands for it.

use std::fs;
use std::path::Path;

use predicates::prelude::*;
use predicates::str::contains;
use tempfile::tempdir;

use crate::errors::refused;
use crate::{corrige, load_text, stdout};

const HEAD: &str = "format: 1\nid: g\ntitle: g\nruntimes: [python]\nchecks: [{id: c, points: 1, rules: go}]\ngame:\n";
const EXAMPLES: [&str; 3] = ["batalla/rubric.yaml", "caracol/rubric.yaml", "guess/game.yaml"];

fn with_steps(steps: &str) -> String {
    format!("{HEAD}  state: {{miles: 0}}\n  ends: [{{rule: go, when: miles > 9}}]\n  turn:\n{steps}\n")
}

fn examples() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("rubrics/examples")
}

#[test]
fn mistakes_in_a_step_are_pointed_at() {
    for (step, words) in [
        ("do: »mils += 1", "did you mean `miles`?"),
        ("do: »miles + 1", "write an assignment"),
        ("do: »miles += (1", "cannot read"),
        ("do: »miles += cos(1)", "no function `cos`"),
        ("when: »miles = 1, do: miles += 1", "to compare, write `==`"),
        ("do: »'miles += miles[0]'", "is not a table"),
        ("»chanse: 5, do: miles += 1", "did you mean `chance`?"),
        ("draw: {»miles: {from: 1, to: 2}}", "declared twice"),
    ] {
        let (text, marked) = (with_steps(&format!("  - {{rule: go, {step}}}")), step.contains("{»"));
        match marked {
            true => assert!(load_text(&text.replace('»', "")).unwrap_err().to_string().contains(words)),
            false => refused(&text, words),
        }
    }
}

#[test]
fn a_check_pays_only_for_rules_that_exist() {
    refused(
        &with_steps("  - {rule: go, do: miles += 1}").replace("rules: go}", "rules: [»goo]}"),
        "did you mean `go`?",
    );
    refused("format: 1\nid: g\ntitle: g\nruntimes: [python]\nchecks: [{id: c, rules: »go}]", "needs a `game` section");
}

#[test]
fn what_is_past_a_limit_gets_a_clear_error() {
    let formula = |text: String| format!("  - {{rule: go, do: 'miles += {text}'}}");
    for (steps, words) in [
        ("  - {rule: go, do: miles += 1}\n".repeat(65), "at most 64"),
        (formula("1 + ".repeat(200) + "1"), "at most 500 characters"),
        (formula("(-".repeat(60) + "1" + &")".repeat(60)), "24"),
        (format!("  - {{rule: go, draw: {{d: {{values: [{}1]}}}}}}", "1, ".repeat(20)), "at most 20"),
    ] {
        let error = load_text(&with_steps(&steps)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn lint_warns_of_a_rule_that_no_check_pays_for() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("r.yaml"), with_steps("  - {rule: sail, do: miles += 1}")).unwrap();
    corrige(folder.path(), "rubric lint r.yaml").success().stderr(contains("no check has `sail`"));
}

#[test]
fn show_prints_a_game_that_loads_the_same() {
    let folder = tempdir().unwrap();
    for example in EXAMPLES {
        let shown = stdout(&corrige(&examples(), &format!("rubric show {example}")).success());
        let mut rubric: serde_yaml::Mapping = serde_yaml::from_str(&shown).unwrap();
        rubric.retain(|key, _| key != "reference" && key != "samples");
        fs::write(folder.path().join("r.yaml"), serde_yaml::to_string(&rubric).unwrap()).unwrap();
        let again = stdout(&corrige(folder.path(), "rubric show r.yaml").success());
        let again: serde_yaml::Mapping = serde_yaml::from_str(&again).unwrap();
        assert!(rubric.contains_key("game") && again["game"] == rubric["game"] && again["checks"] == rubric["checks"]);
    }
}

#[test]
fn the_examples_have_no_warnings_and_their_samples_go_as_expected() {
    for example in EXAMPLES {
        corrige(&examples(), &format!("rubric lint {example}")).success().stderr("");
        corrige(&examples(), &format!("rubric test {example} --no-faults"))
            .success()
            .stdout(contains("Planting").not());
    }
}

#[test]
fn a_new_game_works_in_both_languages() {
    for runtime in ["python", "java"] {
        let folder = tempdir().unwrap();
        corrige(folder.path(), &format!("rubric new --game --runtime {runtime}")).success();
        corrige(folder.path(), "rubric test rubric.yaml --no-faults")
            .success()
            .stdout(contains("As expected: 2 of 2."));
    }
}

#[test]
fn planted_faults_show_the_rule_that_no_check_pays_for() {
    let folder = tempdir().unwrap();
    corrige(folder.path(), "rubric new --game").success();
    let uncaught = || {
        let report = stdout(&corrige(folder.path(), "rubric test rubric.yaml").success());
        assert!(report.contains("Caught by exactly one check"), "{report}");
        report.contains("randint(1, 7)")
    };
    assert!(!uncaught());
    let path = folder.path().join("rubric.yaml");
    let text = fs::read_to_string(&path).unwrap().replace("[rowing, sailing]", "rowing");
    fs::write(&path, text.split_once("samples:").unwrap().0).unwrap();
    assert!(uncaught());
}
