use std::fs;

use corrige::rubric;
use predicates::str::contains;
use tempfile::tempdir;

use crate::{corrige, load_text, stdout};

#[test]
fn the_committed_schema_is_current() {
    let current = include_str!("../../rubrics/schema.json") == rubric::schema();
    assert!(current, "update it with: cargo run -q -- rubric schema > rubrics/schema.json");
}

#[test]
fn show_prints_a_rubric_that_loads_the_same() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.yaml"), "extends: luces\nid: mine\n").unwrap();
    for (name, expected) in [("camellos", "extends: camellos"), ("mine.yaml", "{extends: luces, id: mine}")] {
        let shown = stdout(&corrige(folder.path(), &format!("rubric show {name}")).success());
        assert_eq!(load_text(&shown).unwrap().hash(), load_text(expected).unwrap().hash());
    }
}

#[test]
fn new_writes_a_valid_rubric_and_overwrites_nothing() {
    let folder = tempdir().unwrap();
    corrige(folder.path(), "rubric new Práctica_1").success();
    corrige(folder.path(), "rubric new next.yaml --extends camellos").success();
    corrige(folder.path(), "rubric lint Práctica_1/rubric.yaml next.yaml luces")
        .success()
        .stderr("")
        .stdout(contains("rubric.yaml: valid, with 3 checks worth 100 points"));

    fs::write(folder.path().join("solution.py"), "mine").unwrap();
    corrige(folder.path(), "rubric new").code(2).stderr(contains("solution.py already exists"));
    assert!(!folder.path().join("rubric.yaml").exists());
}

#[test]
fn lint_points_at_the_line_and_suggests_the_key() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("r.yaml"), "extends: luces\nchecks:\n  - id: counts\n    ponits: 3\n").unwrap();
    corrige(folder.path(), "rubric lint r.yaml").code(2).stderr(
        "\
error: unknown key `ponits`
 --> r.yaml:4:5
  |
4 |     ponits: 3
  |     ^^^^^^
  |
  = help: did you mean `points`?
",
    );
}

#[test]
fn lint_points_at_a_deadline_that_is_not_a_time() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("r.yaml"), "extends: luces\ndeadline: Friday\n").unwrap();
    corrige(folder.path(), "rubric lint r.yaml").code(2).stderr(contains("r.yaml:2:11"));
}

#[test]
fn lint_warns_of_what_has_no_effect() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("r.yaml"), "extends: luces\nci: {reveal_after_deadline: verdicts}\n").unwrap();
    corrige(folder.path(), "rubric lint r.yaml").success().stderr(contains("warning: this has no effect"));
}

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish"] {
        corrige(".".as_ref(), &format!("completions {shell}")).success().stdout(contains("max-presses"));
    }
}

const MANUAL: &str = include_str!("../../docs/rubrics.md");

#[test]
fn the_manuals_examples_load() {
    let examples: Vec<&str> = MANUAL.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let base = "extends: luces\nchecks: [{id: hints, probe: null, script: {steps: {then: end}}}]";
        let text =
            if example.starts_with("extends") { example.to_owned() } else { format!("extends: base\n{example}") };
        let read = |path: &std::path::Path| match path.to_str() {
            Some("example") => Ok(text.clone().into()),
            Some("base") => Ok(base.into()),
            _ => Ok(Vec::new()),
        };
        rubric::load_with("example", read).unwrap_or_else(|error| panic!("{error}"));
    }
}
