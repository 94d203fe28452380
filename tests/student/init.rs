use crate::support::*;

const WORKFLOW: &str = ".github/workflows/corrige.yml";

#[test]
fn what_it_writes_makes_ci_show_only_the_delivery_until_the_deadline() {
    let exam = Exam::with(&[("rubrics/the sum.yaml", RUBRIC)]);
    exam.git(&["checkout", "-q", "main"]);
    let options = ["--rubric", "the sum.yaml", "--deadline", "2030-03-01T13:00[Europe/Madrid]", "--action", "a/b@v1"];
    Ran::of(corrige(&exam.repository.join("rubrics"), &["init"]).args(options)).exits(0);
    let workflow = read(exam.repository.join(WORKFLOW));
    assert!(workflow.contains("- uses: a/b@v1\n") && !workflow.contains("REPLACE"), "{workflow}");
    exam.commit("teacher", "09:00", &[]);
    exam.git(&["checkout", "-q", "-B", "work"]);
    let exam = exam.hand_in(SUBTRACTS);
    exam.ci(&[]).exits(0);
    exam.ci_on(&exam.event("reopened", "11:00", "12:01"), &[]).exits(1);
}

#[test]
fn it_overwrites_nothing_and_says_what_is_left_to_do() {
    let exam = folder(&[]);
    run(exam.path(), &["init", "--rubric", "camellos"]).exits(0).says("replace REPLACE__ME").says("Set `deadline`");
    write(exam.path(), "corrige.yaml", "extends: luces\n");
    write(exam.path(), WORKFLOW, "mine");
    run(exam.path(), &["init", "--rubric", "camellos"]).exits(0).says("exists already").says("show everything");
    let files = [read(exam.path().join("corrige.yaml")), read(exam.path().join(WORKFLOW))];
    assert_eq!(files, ["extends: luces\n", "mine"]);
}

#[test]
fn bad_options_write_nothing() {
    let work = folder(&[("outside.yaml", RUBRIC), ("exam/README.md", "")]);
    for (options, cause) in [
        (&[][..], "--rubric"),
        (&["--rubric", "lucez"], "luces"),
        (&["--rubric", "outside.yaml"], "outside the repository"),
        (&["--rubric", "luces", "--deadline", "2030-03-01T12:00"], "no time zone"),
        (&["--rubric", "luces", "--action", "corrige"], "OWNER/REPO@REF"),
    ] {
        Ran::of(corrige(work.path(), &["init", "exam"]).args(options)).exits(2).says(cause);
    }
    assert_eq!(std::fs::read_dir(work.path().join("exam")).unwrap().count(), 1);
}
