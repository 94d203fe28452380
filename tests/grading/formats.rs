//! Files of format 1, which every later release must open whole.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::*;

fn stored(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/formats/1").join(name)).unwrap()
}

/// Fields may have been added since, but none lost or changed.
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(key, field)| assert_holds(&now[key], field, &format!("{path}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, path));
        }
        (Value::Number(now), Value::Number(then)) => assert_eq!(now.as_f64(), then.as_f64(), "{path}"),
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn results_are_read_without_loss_and_exported() {
    let course = Course::new(&[]);
    course.write("out/results.json", stored("results.json"));
    let read = corrige::report::read_results(&course.path("out")).unwrap();
    assert_holds(&serde_json::to_value(read).unwrap(), &course.results("out").0, "results");

    succeeds(course.command("export csv out --out out/grades.csv"));
    let marks = ["pr-1", "pr-2", "pr-3", "pr-4", "pr-5", "pr-6"].map(|id| course.exported(id, "mark"));
    assert_eq!(marks, ["7.0", "5.7", "7.0", "", "", "1.0"]);
}

#[test]
fn the_rubric_and_the_overrides_give_the_same_marks_to_the_same_work() {
    let then = Results(serde_json::from_str(&stored("results.json")).unwrap());
    let course = Course::new(&[]);
    course.write("rubric.yaml", stored("rubric.yaml"));
    course.write("out/overrides.yaml", stored("overrides.yaml"));
    for submission in then.all() {
        let (id, text) = (submission["id"].as_str().unwrap(), submission["sources"][0]["text"].as_str());
        let name = if text.is_some() { "main.py" } else { "notes.txt" };
        course.write(&format!("class/{id}/{name}"), text.unwrap_or("I could not finish"));
    }
    let now = course.grade("");
    for key in ["id", "title", "checks", "scale"] {
        assert_holds(&now.0["rubric"][key], &then.0["rubric"][key], key);
    }
    assert_eq!(now.0["deadline"], then.0["deadline"]);
    // A fingerprint that changed between releases would make every override stale.
    let summary = |submission: &Value| {
        let overrides = submission["overrides"].as_array().unwrap().iter();
        let overrides: Vec<_> = overrides.map(|it| json!([it["check"], it["reason"], it["stale"]])).collect();
        json!([submission["fingerprint"], submission["score"], submission["bonus"], overrides])
    };
    assert_eq!(now.all().iter().map(summary).collect::<Vec<_>>(), then.all().iter().map(summary).collect::<Vec<_>>());
}
