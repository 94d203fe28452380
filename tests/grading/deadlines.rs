//! A person's decisions about delivery, on a repository with pull requests.

use std::process::Command;

use crate::support::*;

const DEADLINE: &str = "--deadline 2030-03-01T12:00:00Z";
const FILE: &str = "out/overrides.yaml";

fn git(course: &Course, author: &str, clock: &str, arguments: &str) {
    let mut git = Command::new("git");
    git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
    for role in ["AUTHOR", "COMMITTER"] {
        git.env(format!("GIT_{role}_NAME"), author).env(format!("GIT_{role}_EMAIL"), format!("{author}@example.org"));
        git.env(format!("GIT_{role}_DATE"), format!("2030-03-01T{clock}:00Z"));
    }
    git.args(["-c", "maintenance.auto=false"]).args(arguments.split(' ')).current_dir(course.path("class"));
    succeeds(git);
}

/// `pr-1` to `pr-3` have a faulty commit on time and a right one at 13:00. `pr-4` is on time and misplaced.
fn exam() -> Course {
    let course = Course::new(&[]);
    let delivery = "  - {id: delivery, delivery: {on_time: true, folder_under: entregas}}\n";
    course.write("rubric.yaml", format!("{RUBRIC}{delivery}"));
    let commit = |author: &str, clock: &str, path: &str, text: &str| {
        course.write(&format!("class/{path}"), text);
        git(&course, author, clock, "add -A");
        git(&course, author, clock, "commit -q -m Work");
    };
    course.write("class/README.md", "");
    git(&course, "teacher", "08:00", "init -q -b main");
    commit("teacher", "08:00", "README.md", "The exam\n");
    for number in 1..=4 {
        let author = format!("s0{number}");
        git(&course, &author, "09:00", "checkout -q --detach main");
        if number == 4 {
            commit(&author, "11:00", "main.py", RIGHT);
        } else {
            commit(&author, "11:00", &format!("entregas/{author}/main.py"), SQUARES);
            commit(&author, "13:00", &format!("entregas/{author}/main.py"), RIGHT);
        }
        git(&course, &author, "13:00", &format!("update-ref refs/pull/{number}/head HEAD"));
    }
    git(&course, "teacher", "14:00", "checkout -q main");
    course
}

#[test]
fn a_rule_is_waived_or_a_deadline_extended_for_one_student() {
    let course = exam();
    let before = course.grade(DEADLINE);
    assert_eq!((before.statuses(), before.scores()), (vec!["rejected"; 4], vec![100.0; 4]));
    assert_eq!(course.exported("pr-1", "score"), "0");
    let decisions = [
        before.decide("pr-1", "waive: late"),
        before.decide("pr-2", "deadline: 2030-03-01T14:00:00+01:00"),
        before.decide("pr-3", "deadline: 2030-03-01T12:59:59Z"),
        before.decide("pr-3", "waive: place"),
        before.decide("pr-4", "waive: place"),
    ];
    course.write(FILE, decisions.concat());
    let after = course.grade(DEADLINE);
    assert_eq!(after.statuses(), ["graded", "graded", "rejected", "graded"]);
    assert_eq!(after.all().iter().map(|it| it["late"] == true).collect::<Vec<_>>(), [true, false, true, false]);
    assert_eq!(after.check("pr-1", "delivery")["verdict"], "pass");
    assert_eq!(course.exported("pr-1", "score"), "100");

    for later_or_none in ["--deadline 2030-03-02T12:00:00Z", ""] {
        assert_eq!(course.grade(later_or_none).statuses(), ["graded"; 4], "an extension made someone late");
    }
}

#[test]
fn the_last_commit_on_time_is_chosen_by_the_students_own_deadline() {
    let course = exam();
    let options = format!("{DEADLINE} --on-time-commit");
    assert_eq!(course.grade(&options).scores(), [40.0, 40.0, 40.0, 100.0]);
    course.write(
        FILE,
        "- {submission: pr-1, source: any, deadline: 2030-03-01T13:30:00Z, reason: Ill}\n\
         - {submission: pr-2, source: any, waive: late, reason: Ill}\n",
    );
    let results = course.grade(&options);
    assert_eq!(results.scores(), [100.0, 100.0, 40.0, 100.0]);
    assert_eq!(results.statuses(), ["graded", "graded", "graded", "rejected"]);
    refuses(course.grading("--on-time-commit"), &["needs a deadline"]);
}
