//! The fields of `results.json`, and what a bad environment gets.

use serde_json::{Value, json};

use crate::support::*;

/// `value` with only the given keys.
fn only(value: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| (key, value[key].clone())).collect()
}

#[test]
fn results_have_the_fields_of_the_contract() {
    let course = Course::new(&[("s04", "print("), ("s02", LAMBDA), ("s01", SQUARES)]);
    course.write("class/s03/notes.txt", "I could not finish");
    let results = course.grade("");
    assert_eq!((&results.0["format"], &results.0["rubric"]["id"]), (&json!(1), &json!("doubling")));
    assert!(results.0["rubric"]["hash"].is_string());
    assert_eq!(results.all().iter().map(|it| &it["id"]).collect::<Vec<_>>(), ["s01", "s02", "s03", "s04"]);
    assert_eq!(results.statuses(), ["graded", "graded", "no_program", "graded"]);
    assert_eq!(
        only(results.of("s01"), "late score max bonus deductions"),
        json!({"late": false, "score": 40, "max": 100, "bonus": 0, "deductions": []})
    );
    let large = results.check("s01", "large");
    assert_eq!(only(large, "verdict points max"), json!({"verdict": "fail", "points": 0, "max": 60}));
    assert!(large["message"].is_string() && large["evidence"][0]["seen"].as_str().unwrap().contains("250000"));
    let deduction = &results.of("s02")["deductions"][0];
    assert_eq!(
        only(deduction, "check points file line"),
        json!({"check": "forbidden", "points": 15, "file": "main.py", "line": 1})
    );
    assert!(deduction["message"].as_str().unwrap().contains("lambda"));
    for (id, builds) in [("s03", "absent"), ("s04", "fail")] {
        assert_eq!(results.check(id, "builds")["verdict"], builds);
        assert_eq!(results.check(id, "small")["verdict"], "skipped");
    }
}

#[test]
fn results_hold_no_time_or_path_and_do_not_depend_on_jobs() {
    let students = [("s01", SQUARES), ("s02", "input()\nprint(1 / 0)\n"), ("s03", LAMBDA)];
    let (one, other) = (Course::new(&students), Course::new(&students));
    assert_eq!(one.grade("--jobs 1"), other.grade("--jobs 3"));
}

#[test]
fn a_missing_path_python_or_jdk_is_one_line() {
    let course = Course::new(&[("s01", RIGHT), ("s02", SQUARES)]);
    let without_tools = || {
        let mut command = course.grading("");
        command.env("PATH", course.path("nothing")).env_remove("JAVA_HOME");
        command
    };
    refuses(course.command("grade rubric.yaml nowhere --out out"), &["nowhere"]);
    refuses(course.command("grade nothing.yaml class --out out"), &["nothing.yaml"]);
    refuses(course.command("grade rubric.yaml class --out rubric.yaml/out"), &["--out"]);
    refuses(course.grading("--python nowhere/python"), &["nowhere/python", "--python"]);
    refuses(without_tools(), &["python3", "--python"]);
    assert!(!course.path("out/results.json").exists());

    // A JDK is only asked for when somebody hands in Java.
    course.grade("--java-home nowhere");
    std::fs::remove_dir_all(course.path("class")).unwrap();
    course.write("class/s01/Main.java", JAVA);
    refuses(course.grading("--java-home nowhere"), &["nowhere", "--java-home"]);
    refuses(without_tools(), &["JDK", "--java-home"]);
    assert_eq!(course.results("out").scores(), [100.0, 40.0]);
}
