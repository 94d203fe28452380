//! Each kind of input through `corrige grade`.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use assert_cmd::assert::Assert;
use corrige::model::{Results, Status, Verdict};
use predicates::str::contains;

use crate::support::*;

const RUBRIC: &str = "format: 1
id: inputs
title: Inputs
language: en
runtimes: [python, java]
checks:
  - id: delivery
    title: Delivery
    delivery: {on_time: true, folder_under: entregas, extensions: [.py, .java], own_files_only: true}
  - id: builds
    title: Builds
    probe: builds
";
const NOON: &str = "2030-03-01T13:00[Europe/Madrid]";

fn command(root: &Path) -> assert_cmd::Command {
    write(root, "rubric.yaml", RUBRIC);
    let mut corrige = assert_cmd::Command::new(env!("CARGO_BIN_EXE_corrige"));
    corrige.current_dir(root).args(["grade", "rubric.yaml", "--out", "out", "--no-cache"]);
    corrige
}

fn run(root: &Path, arguments: &[&str]) -> Assert {
    command(root).args(arguments).assert()
}

fn results_in(root: &Path) -> Results {
    serde_json::from_slice(&std::fs::read(root.join("out/results.json")).unwrap()).unwrap()
}

fn grade(root: &Path, arguments: &[&str], recognised: &str) -> Results {
    run(root, arguments).success().stderr(contains(recognised));
    results_in(root)
}

fn statuses(results: &Results) -> Vec<(&str, Status)> {
    results.submissions.iter().map(|result| (result.id.as_str(), result.status)).collect()
}

fn sources(results: &Results) -> Vec<String> {
    results.submissions.iter().flat_map(|result| &result.sources).map(|source| source.text.clone()).collect()
}

#[test]
fn every_form_of_an_exam_grades_the_same_programs() {
    let exam = Exam::new();
    exam.upstream.merge_pull_request(2, "login2");
    exam.upstream.merge_pull_request(3, "login3");
    exam.upstream.fork(exam.path("checkout"));
    for (number, fork) in exam.forks.iter().enumerate() {
        std::fs::remove_dir_all(fork.fork(exam.path(&format!("copies/c{number}"))).0.join(".git")).unwrap();
    }
    let url = format!("file://{}", exam.upstream.0.display());
    for (arguments, recognised) in [
        (&["upstream"][..], "pull requests"),
        (&[&url, "--pull-requests"], "pull requests"),
        (&["forks"], "a folder of forks"),
        (&["copies", "--upstream", &url], "forks without git history"),
        (&["checkout"], "a checkout"),
    ] {
        let results = grade(exam.root.path(), &[arguments, &["--deadline", NOON]].concat(), recognised);
        assert_eq!(sources(&results), ["s01", "s02", "s03"].map(game), "{arguments:?}");
        assert!(results.submissions.iter().all(|result| result.status == Status::Graded), "{arguments:?}");
    }
}

#[test]
fn loose_files_and_downloads_are_graded() {
    let own_zip = zip(&[("tarea/juego.py", GAME)]);
    let root = folder(&[
        ("loose/s01.PY", GAME.into()),
        ("loose/s02.py", Vec::new()),
        ("moodle.zip", zip(&[("s01_101_assignsubmission_file/tarea.zip", own_zip)])),
        ("canvas.zip", zip(&[("uno_LATE_1_5_juego.py", GAME), ("dos_2_6_juego.py", GAME)])),
    ]);
    let loose = grade(root.path(), &["loose"], "loose files");
    assert_eq!(statuses(&loose), [("s01", Status::Graded), ("s02", Status::NoProgram)]);
    let moodle = grade(root.path(), &["moodle.zip"], "a Moodle download");
    assert_eq!(
        (sources(&moodle), moodle.submissions[0].student.moodle_id.as_deref()),
        (vec![GAME.into()], Some("101"))
    );
    let canvas = grade(root.path(), &["canvas.zip", "--deadline", NOON], "a Canvas download");
    assert_eq!(statuses(&canvas), [("dos_2", Status::Graded), ("uno_1", Status::Rejected)]);
}

#[test]
fn what_is_found_in_students_folders_compiles_and_the_folders_are_not_written() {
    let main =
        "package juego;\nimport util.Dado;\nclass Inicio { public static void main(String[] a) { new Dado(); } }\n";
    let root = folder(&[
        ("class/s01/p/src/juego/mi examen.java", main.into()),
        ("class/s01/p/src/util/Dado.java", "package util;\r\npublic class Dado {}\r\n".into()),
        ("class/s01/p/src/Roto.java", "class Roto { ???".into()),
        ("class/s02/Carrera (1).java", java("Carrera")),
        ("class/s03/mi juego (1).py.txt", "\u{feff}import ayuda\nprint(ayuda.N)\n".into()),
        ("class/s03/ayuda.py", "N = 9\n".into()),
        ("class/s03/vacio.py", String::new()),
    ]);
    let before = snapshot(&root.path().join("class"));
    let results = grade(root.path(), &["class"], "one subfolder per student");
    let builds: Vec<_> = results.submissions.iter().map(|result| result.check("builds").unwrap()).collect();
    assert_eq!(builds.iter().map(|it| it.verdict).collect::<Vec<_>>(), [Verdict::Pass, Verdict::Fail, Verdict::Pass]);
    assert!(builds[1].message.contains("Carrera.java"), "{}", builds[1].message);
    assert!(before == snapshot(&root.path().join("class")));
}

#[test]
fn deadlines_take_server_times_and_the_commit_that_was_on_time() {
    let exam = Exam::new();
    exam.forks[2].commit("s03", "12:05", &[("entregas/s03/juego.py", game("late"))]);
    exam.upstream.open_pull_request(3, &exam.forks[2]);
    write(exam.root.path(), "times.json", r#"[{"number": 1, "createdAt": "2030-03-01T12:00:01Z"}]"#);
    let late = |more: &[&str]| {
        let results = grade(exam.root.path(), &[&["upstream", "--deadline", NOON], more].concat(), "pull requests");
        results.submissions.iter().map(|result| result.late).collect::<Vec<_>>()
    };
    assert_eq!(late(&[]), [false, false, true]);
    assert_eq!(late(&["--server-times", "times.json", "--on-time-commit"]), [true, false, false]);
}

#[test]
fn bad_arguments_name_the_fix() {
    let root = folder(&[("class/s01/a.py", GAME), ("broken.zip", "text")]);
    run(root.path(), &["class", "--deadline", "2030-03-01T12:00"]).code(2).stderr(contains("has no time zone"));
    run(root.path(), &["class", "--upstream", "nowhere"]).code(2).stderr(contains("give a folder or a git URL"));
    run(root.path(), &["broken.zip"]).code(2).stderr(contains("download it again"));
}

/// Only root can give a folder away, so git is told to act as if every one were another user's.
#[test]
fn clones_that_belong_to_another_user_keep_their_history() {
    let exam = Exam::new();
    let path = std::env::var("PATH").unwrap();
    let wrapper = format!("#!/bin/sh\nPATH='{path}' GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec git \"$@\"\n");
    write(exam.root.path(), "bin/git", wrapper);
    std::fs::set_permissions(exam.path("bin/git"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut plain_git = assert_cmd::Command::new(exam.path("bin/git"));
    plain_git.env_clear().env("GIT_CONFIG_NOSYSTEM", "1").current_dir(exam.path("forks/f3"));
    plain_git.arg("log").assert().failure().stderr(contains("dubious ownership"));

    let mut corrige = command(exam.root.path());
    corrige.env("PATH", format!("{}:{path}", exam.path("bin").display())).arg("forks").assert().success();
    let results = results_in(exam.root.path());
    assert_eq!(results.submissions[2].handed_in, Some(at("10:03")));
}
