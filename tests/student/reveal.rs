use crate::support::*;

/// The inputs, the expected and seen values, the advice and the deduction's sentence.
const DETAILS: [&str; 5] = ["7001", "7803", "6199", "plus sign", "not allowed"];
const UNTIL_DEADLINE: &str = "ci: {reveal: delivery, reveal_after_deadline: everything}\n";

/// Everything that a run makes public, without its random token.
fn published(exam: &Exam, ran: &Ran) -> String {
    let token = ran.out.lines().next().unwrap().rsplit("::").next().unwrap();
    let files = ["step-summary", "out/summary.md", "out/junit.xml", "out/results.json"].map(|file| exam.file(file));
    assert_eq!(std::fs::read_dir(exam.scratch.path().join("out")).unwrap().count(), 3);
    format!("{}{}{}", ran.out.replace(token, ""), ran.err, files.concat())
}

fn faulty(settings: &str) -> Exam {
    Exam::new(settings).hand_in(&format!("def f(): pass\n{SUBTRACTS}"))
}

#[test]
fn with_no_setting_everything_is_shown() {
    let exam = faulty("");
    let all = published(&exam, &exam.ci(&[]).exits(1));
    DETAILS.iter().for_each(|detail| assert!(all.contains(detail), "no {detail} in {all}"));
}

#[test]
fn delivery_gives_a_faulty_program_and_a_correct_one_the_same_feedback() {
    let feedback = |exam: Exam| {
        let ran = exam.ci(&[]).exits(0).says("does not say whether it works");
        let result = exam.result();
        let own = [result["fingerprint"].to_string(), result["sources"][0]["text"].to_string()];
        published(&exam, &ran).replace(&own[0], "").replace(&own[1], "")
    };
    let settings = format!("{DEADLINE}{UNTIL_DEADLINE}");
    assert_eq!(feedback(faulty(&settings)), feedback(Exam::new(&settings).hand_in(ADDS)));
}

#[test]
fn delivery_still_fails_a_program_that_does_not_build() {
    Exam::new(UNTIL_DEADLINE).hand_in("print(\n").ci(&[]).exits(1).says("SyntaxError");
}

#[test]
fn verdicts_come_without_messages_evidence_or_points() {
    let exam = faulty("ci: {reveal: verdicts}\n");
    let all = published(&exam, &exam.ci(&[]).exits(1).says("✗ It adds").says("✗ No functions"));
    DETAILS.iter().for_each(|detail| assert!(!all.contains(detail), "{detail} in {all}"));
    assert!(exam.file("out/junit.xml").contains("failures=\"2\""));
    let deducted = Exam::new("ci: {reveal: verdicts}\n").hand_in(&format!("def f(): pass\n{ADDS}"));
    deducted.ci(&[]).exits(1);
    assert_eq!(deducted.result()["score"], 0);
}

#[test]
fn an_event_after_the_deadline_opens_everything() {
    let exam = faulty(&format!("{DEADLINE}{UNTIL_DEADLINE}"));
    exam.ci_on(&exam.event("reopened", "11:00", "12:01"), &[]).exits(1).says("Use a plus sign.");
}

#[test]
fn no_option_and_no_change_in_the_pull_request_reveals_more_than_the_base_allows() {
    let exam = Exam::with(&[("corrige.yaml", &format!("extends: sum.yaml\n{UNTIL_DEADLINE}")), ("sum.yaml", RUBRIC)]);
    exam.commit("s01", "10:00", &[("corrige.yaml", "extends: sum.yaml\n"), (OWN_FILE, SUBTRACTS)]);
    for options in [&[][..], &["--reveal", "everything"], &["--rubric", "sum.yaml"]] {
        assert!(!published(&exam, &exam.ci(options)).contains("It adds"), "{options:?}");
    }
}
