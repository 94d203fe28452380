use tempfile::TempDir;

use crate::support::*;

fn graded_class(rubric_file: &str) -> TempDir {
    let work = folder(&[(rubric_file, RUBRIC), ("class/s01/sum.py", SUBTRACTS), ("class/s02/sum.py", ADDS)]);
    run(work.path(), &["grade", rubric_file, "class", "--no-cache", "--out", "out"]).exits(0);
    work
}

#[test]
fn recorded_evidence_follows_the_students_source_from_faulty_to_fixed() {
    let work = graded_class("corrige.yaml");
    let replay = || run(work.path(), &["replay", "out", "s01", "adds"]).exits(0);
    let first = replay().says("Current source: class/s01").says("A? 7001⏎").says("Sum: 6199");
    first.says("Expected:").says("Seen:").says("It still happens.");
    for (program, verdict) in [
        (ADDS.replace('+', "*"), "The check still does not pass."),
        (ADDS.replace(')', ""), "This check cannot be made right now."),
        (ADDS.to_owned(), "It no longer happens"),
    ] {
        write(work.path(), "class/s01/sum.py", &program);
        replay().says(verdict);
    }
}

#[test]
fn a_classmates_file_of_the_same_name_is_never_taken_for_the_current_source() {
    let work = graded_class("corrige.yaml");
    std::fs::remove_dir_all(work.path().join("class/s01")).unwrap();
    let ran = run(&work.path().join("class/s02"), &["replay", "../../out", "s01", "adds"]).exits(0);
    ran.says("the one stored in the results is used").says("It still happens.");
}

#[test]
fn in_a_checkout_that_holds_the_class_a_folder_stands_for_its_own_student() {
    let exam = Exam::new("").hand_in(SUBTRACTS);
    exam.commit("s02", "10:30", &[("entregas/s02/sum.py", ADDS)]);
    run(&exam.repository, &["grade", "corrige.yaml", ".", "--no-cache", "--out", "../out"]).exits(0);
    let ran = run(&exam.repository, &["replay", "../out", "s01", "adds"]).exits(0);
    ran.says("Current source: entregas/s01").says("Sum: 6199").says("It still happens.");
    run(&exam.repository, &["check", "entregas/s01"]).exits(1).says("Sum: 6199");
    run(&exam.repository, &["check", "entregas/s02"]).exits(0);
}

#[test]
fn without_the_rubric_it_claims_no_verdict() {
    let work = graded_class("other.yaml");
    write(work.path(), "new/sum.py", ADDS);
    run(work.path(), &["replay", "out", "s01", "adds"]).says("It still happens.");
    let changed = ["replay", "out", "s01", "adds", "--source", "new"];
    run(work.path(), &changed).exits(0).says("Sum: 7803").says("add --rubric");
    Ran::of(corrige(work.path(), &changed).args(["--rubric", "other.yaml"])).says("It no longer happens");
}

#[test]
fn a_student_needs_only_the_name_of_the_check() {
    let work = folder(&[("corrige.yaml", RUBRIC), ("sum.py", &format!("def f(): pass\n{SUBTRACTS}"))]);
    run(work.path(), &["replay", "adds"]).exits(0).says("B? 802⏎").says("Use a plus sign.");
    run(work.path(), &["replay", "builds"]).exits(0).says("there is no fault to replay");
    run(work.path(), &["replay", "forbidden"]).exits(0).says("def f(): pass");
}

#[test]
fn a_wrong_name_or_number_is_answered_with_the_right_ones() {
    let work = graded_class("corrige.yaml");
    run(work.path(), &["replay", "out", "s03", "adds"]).exits(2).says("choose from s01, s02");
    run(work.path(), &["replay", "out", "s01", "add"]).exits(2).says("choose from adds,");
    run(work.path(), &["replay", "out", "s01", "adds", "--evidence", "9"]).exits(2).says("no evidence 9");
    run(work.path(), &["replay", "out", "s01"]).exits(2).says("give a check's id alone");
}

#[test]
fn results_cannot_make_it_write_outside_its_own_folder() {
    let work = graded_class("corrige.yaml");
    let target = work.path().join("planted.py");
    let edited = read(work.path().join("out/results.json")).replace("\"sum.py\"", &format!("{target:?}"));
    write(work.path(), "out/results.json", &edited);
    run(work.path(), &["replay", "out", "s01", "adds"]).exits(2).says("outside the submission");
    assert!(!target.exists());
}
