//! From the rubric and the verdicts to a score.

use serde_json::json;

use crate::support::*;

const RACE: &str = "\
import random
casilla = 0
while casilla < 60:
    agujero = int(input('Agujero (1-4): ')) - 1
    if random.random() < [0.6, 0.4, 0.3, 0.2][agujero]:
        casilla += [1, 2, 4, 6][agujero]
    print('Casilla:', casilla)
print('Fin')
";

#[test]
fn a_holes_chance_and_a_checks_points_come_from_the_yaml() {
    let course = Course::new(&[("s01", RACE)]);
    let rubric = include_str!("../../rubrics/camellos.yaml");
    let odds = |rubric: &str| {
        course.write("rubric.yaml", rubric);
        let odds = course.grade("").check("s01", "hole_odds").clone();
        json!([odds["verdict"], odds["points"], odds["max"]])
    };
    assert_eq!(odds(rubric), json!(["partial", 11.25, 15]));
    assert_eq!(odds(&rubric.replace("{chance: 10, advance: 6}", "{chance: 20, advance: 6}")), json!(["pass", 15, 15]));
    assert_eq!(odds(&rubric.replacen("points: 15", "points: 40", 1)), json!(["partial", 30, 40]));
}

#[test]
fn of_several_programs_the_best_is_graded_and_named() {
    let course = Course::new(&[("s01", SQUARES), ("s02", LAMBDA)]);
    course.write("class/s01/broken.py", "print(");
    course.write("class/s01/second.py", RIGHT);
    let results = course.grade("");
    assert_eq!(results.scores(), [100.0, 85.0]);
    assert_eq!(results.of("s01")["sources"][0]["path"], "second.py");
    let note = results.of("s01")["notes"][0]["message"].as_str().unwrap();
    assert!(note.contains("3 programs") && note.contains("second.py"), "{note}");
}

#[test]
fn deductions_stop_at_zero() {
    let course = Course::new(&[("s01", &format!("{}{SQUARES}", "f = lambda: 0\n".repeat(3)))]);
    let results = course.grade("");
    assert_eq!((results.scores()[0], results.of("s01")["deductions"].as_array().unwrap().len()), (0.0, 3));
}

#[test]
fn checks_past_the_cpu_budget_are_pending_until_a_person_decides() {
    let slow = format!("import os\nwhile sum(os.times()[:2]) < 0.6:\n    pass\n{RIGHT}");
    let course = Course::new(&[("s01", &slow)]);
    course.write("rubric.yaml", format!("{RUBRIC}limits: {{submission_cpu_seconds: 0.5}}\n"));
    let results = course.grade("");
    assert_eq!(results.check("s01", "small")["verdict"], "pass");
    assert_eq!(results.check("s01", "large")["verdict"], "unsure");
    assert!(results.check("s01", "large")["message"].as_str().unwrap().contains("CPU"));
    assert_eq!(["score", "lowest", "highest"].map(|column| course.exported("s01", column)), ["", "40", "100"]);

    course.write("out/overrides.yaml", results.decide("s01", "check: large, points: 60"));
    course.grade("");
    assert_eq!(course.exported("s01", "score"), "100");
}

#[test]
fn a_bonus_is_apart_from_the_score_and_needs_the_levels_below() {
    const LEVELS: &str =
        "  - {id: thanks, level: 2, bonus: 1, script: {steps: [{send: 2, expect: thanks, instead_of: nothing}]}}
  - {id: bye, level: 3, bonus: 0.4, script: {steps: [{send: 2, expect: bye, instead_of: stay}]}}\n";
    let course = Course::new(&[
        ("s01", &format!("{RIGHT}print('Thanks, bye')\n")),
        ("s02", &format!("{SQUARES}print('Thanks, bye')\n")),
        ("s03", &format!("{RIGHT}print('Nothing more, bye')\n")),
        ("s04", &format!("{RIGHT}print('Much obliged, bye')\n")),
    ]);
    course.write("rubric.yaml", format!("{RUBRIC}{LEVELS}"));
    let results = course.grade("");
    assert_eq!(results.scores(), [100.0, 40.0, 100.0, 100.0]);
    let bonuses: Vec<_> = results.all().iter().map(|it| json!([it["bonus"], it["highest_bonus"]])).collect();
    assert_eq!(bonuses, [json!([1.4, 1.4]), json!([0, 0]), json!([0, 0]), json!([0, 1.4])]);
    assert_eq!(results.check("s02", "thanks")["verdict"], "pass");
    assert_eq!(results.check("s04", "thanks")["verdict"], "unsure");
    assert_eq!([course.exported("s04", "score"), course.exported("s04", "bonus")], ["100", ""]);

    let decisions = [
        results.decide("s02", "check: large, points: 60"),
        results.decide("s03", "check: bye, points: 0.2"),
        results.decide("s04", "check: thanks, points: 1"),
    ];
    course.write("out/overrides.yaml", decisions.concat());
    course.grade("");
    assert_eq!(["s02", "s03", "s04"].map(|id| course.exported(id, "bonus")), ["1.4", "0.2", "1.4"]);
}
