use serde_json::json;

use crate::support::*;

/// The lines that the runner would act on.
fn commands(log: &str) -> Vec<&str> {
    let mut resume: Option<String> = None;
    let mut found = Vec::new();
    for line in log.split(['\n', '\r']).map(str::trim_start) {
        match (&resume, line.strip_prefix("::stop-commands::")) {
            (Some(marker), _) if line == marker => resume = None,
            (Some(_), _) => {}
            (None, Some(token)) => resume = Some(format!("::{token}::")),
            (None, None) => found.extend((line.starts_with("::") || line.contains("##[")).then_some(line)),
        }
    }
    assert_eq!(resume, None);
    found
}

#[test]
fn a_fault_reaches_the_log_the_students_line_the_summary_and_junit() {
    let exam = Exam::new("").hand_in(&ADDS.replace("a + b", "a + c"));
    let ran = exam.ci(&[]).exits(1).says("corrige replay adds");
    let [annotation] = commands(&ran.out)[..] else { panic!("{}", ran.out) };
    assert!(annotation.starts_with("::error file=entregas/s01/sum.py,line=3,title=It adds::"), "{annotation}");
    assert!(exam.file("step-summary").contains("| It adds | ✗ fail | 0/100 |"), "{}", exam.file("step-summary"));
    assert_eq!(exam.file("step-summary"), exam.file("out/summary.md"));
    assert!(exam.file("out/junit.xml").contains("failures=\"1\""));
    assert_eq!((&exam.result()["id"], &exam.result()["student"]["login"]), (&json!("pr-7"), &json!("s01")));
}

#[test]
fn only_what_the_pull_request_adds_is_graded_also_from_githubs_merge_commit() {
    let exam = Exam::new("").hand_in(SUBTRACTS);
    exam.git(&["checkout", "-q", "main"]);
    exam.commit("s02", "10:30", &[("entregas/s02/sum.py", ADDS)]);
    exam.git(&["checkout", "-q", "--detach"]);
    exam.git(&["merge", "-q", "--no-ff", "work", "-m", "Merge"]);
    for event in [exam.event("opened", "11:00", "11:00"), json!({})] {
        exam.ci_on(&event, &[]).exits(1);
        let result = exam.result();
        assert_eq!((&result["status"], &result["sources"][0]["path"]), (&json!("graded"), &json!(OWN_FILE)));
    }
}

#[test]
fn the_rubric_comes_from_the_base_and_changes_to_it_and_the_workflow_are_flagged() {
    let exam = Exam::with(&[("corrige.yaml", "extends: rubrics/sum.yaml\n"), ("rubrics/sum.yaml", RUBRIC)]);
    let easier = RUBRIC.replace("7803", "6199");
    let changes = [("rubrics/sum.yaml", &*easier), (".github/workflows/mine.yml", "on: push\n"), (OWN_FILE, SUBTRACTS)];
    exam.commit("s01", "10:00", &changes);
    let absolute = exam.repository.join("rubrics/sum.yaml");
    for options in [&[][..], &["--rubric", "rubrics/sum.yaml"], &["--rubric", absolute.to_str().unwrap()]] {
        let ran = exam.ci(options).exits(1).says("changes the rubric: rubrics/sum.yaml");
        ran.says("::warning file=.github/workflows/mine.yml");
        assert_eq!(exam.result()["score"], 0);
    }
}

#[test]
fn a_rubric_that_only_the_pull_request_has_is_never_read() {
    let exam = Exam::with(&[]);
    exam.commit("s01", "10:00", &[("corrige.yaml", RUBRIC), ("mine.yaml", RUBRIC), (OWN_FILE, ADDS)]);
    exam.ci(&[]).exits(2).says("the base commit has no corrige.yaml");
    exam.ci(&["--rubric", "mine.yaml"]).exits(2).says("not in the base commit");
}

#[test]
fn a_change_to_a_classmates_folder_is_flagged_even_where_no_rule_rejects_it() {
    let exam = Exam::with(&[("corrige.yaml", &RUBRIC.replace("own_files_only: true", "own_files_only: false"))]);
    exam.git(&["checkout", "-q", "main"]);
    exam.commit("s02", "09:00", &[("entregas/s02/sum.py", ADDS)]);
    exam.git(&["checkout", "-q", "-B", "work"]);
    exam.commit("s01", "10:00", &[("entregas/s02/sum.py", SUBTRACTS), (OWN_FILE, ADDS)]);
    exam.ci(&[]).exits(0).says("changes files that are not yours: entregas/s02/sum.py");
}

#[test]
fn the_opening_of_the_pull_request_decides_lateness_and_a_late_push_is_only_flagged() {
    let exam = Exam::new(DEADLINE).hand_in(ADDS);
    exam.ci_on(&exam.event("opened", "12:05", "12:05"), &[]).exits(1).says("5 minutes");
    assert_eq!(exam.result()["status"], "rejected");
    exam.ci_on(&exam.event("synchronize", "11:00", "13:00"), &[]).exits(0).says("last push after the deadline");
    exam.ci_on(&json!({"pull_request": {}}), &[]).exits(0).says("not known when the pull request was opened");
    exam.ci_on(&json!({"pull_request": {"created_at": "soon"}}), &[]).exits(2).says("cannot read the event");
}

#[test]
fn nothing_that_a_student_prints_or_names_is_a_workflow_command() {
    let exam = Exam::new("");
    let prints = "print('::notice::forged\\r::add-mask::a ##[error]forged')\nprint('``` <img src=x>')\n";
    let program = format!("{prints}input()\ninput()\nraise Exception('\\n::notice::forged ##[group]')\n");
    exam.commit("s01", "10:00", &[("entregas/s01/##[notice]a,line=9.py", &program)]);
    let (ran, again) = (exam.ci(&[]).exits(1).says("::notice::forged"), exam.ci(&[]));
    assert!(commands(&ran.out).iter().all(|line| line.starts_with("::error file=")), "{}", ran.out);
    assert!(!ran.out.contains("##[") && ran.err.is_empty(), "{}", ran.out);
    assert_ne!(ran.out.lines().next(), again.out.lines().next(), "the token must be new each time");
    assert!(exam.file("step-summary").contains("````text"));
}

#[test]
fn annotations_keep_to_githubs_limit_and_every_fault_gets_one() {
    let functions: String = (1..=30).map(|number| format!("def f{number}(): pass\n")).collect();
    let ran = Exam::new("").hand_in(&format!("{functions}{SUBTRACTS}")).ci(&[]).exits(1);
    let commands = commands(&ran.out);
    assert!(commands.len() == 10 && commands.iter().any(|line| line.contains("title=It adds")), "{commands:#?}");
}

#[test]
fn a_shallow_checkout_is_told_the_fix() {
    let exam = Exam::new("").hand_in(ADDS);
    let (base, url) = (exam.git(&["rev-parse", "main"]), format!("file://{}", exam.repository.display()));
    exam.git(&["clone", "-q", "--depth", "1", &url, "../shallow"]);
    run(&exam.scratch.path().join("shallow"), &["ci", "--base", &base]).exits(2).says("fetch-depth: 0");
}

#[test]
fn a_link_in_the_pull_request_cannot_redirect_the_output() {
    let exam = Exam::new("");
    write(exam.scratch.path(), "elsewhere/junit.xml", "kept");
    std::os::unix::fs::symlink("../elsewhere", exam.repository.join("corrige-out")).unwrap();
    let exam = exam.hand_in(ADDS);
    run(&exam.repository, &["ci", "--base", "main"]).exits(2).says("choose another --out");
    assert_eq!(exam.file("elsewhere/junit.xml"), "kept");
}
