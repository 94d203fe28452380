use std::process::{Command, Stdio};

use rexpect::session::{PtySession, spawn_command};
use unicode_width::UnicodeWidthStr;

use crate::support::*;

const LUCES: &str = "luces_laboratorio.py";

/// rexpect reads bytes as Latin-1, so the expected texts are ASCII.
fn sit_at(command: Command) -> PtySession {
    spawn_command(command, Some(120_000)).unwrap()
}

fn correct_luces() -> String {
    read(project("fixtures/luces/submissions/d01").join(LUCES))
}

/// Pressing room 6 leaves room 3 as it is.
fn faulty_luces() -> String {
    let faulty = correct_luces().replace("sala == 3 or sala == 2 or sala == 6", "sala == 3 or sala == 2");
    assert_ne!(faulty, correct_luces());
    faulty
}

#[test]
fn a_student_in_a_terminal_is_led_from_the_checklist_to_the_fault_and_its_replay() {
    let work = folder(&[(LUCES, &faulty_luces())]);
    let mut terminal = sit_at(corrige(work.path(), &["check"]));
    for words in [
        "Luces del Laboratorio",
        "Estado inicial aleatorio",
        "Niveles 2, 3 y 4: sin intentar",
        "Elegir la sala 6 no invierte la sala 3.",
        "Se esperaba:",
        "Se vio:",
        "tabla de adyacencias",
        "corrige replay adjacency",
        "Puntos: 97,22 de 100",
        "Falta 1 arreglo obligatorio",
    ] {
        terminal.exp_string(words).unwrap();
    }
    terminal.exp_eof().unwrap();
    assert!(format!("{:?}", terminal.process().wait().unwrap()).ends_with(", 1)"));
    run(work.path(), &["replay", "adjacency"]).exits(0).says("6⏎").says("Sigue ocurriendo.");
}

#[test]
fn a_correct_program_fits_one_screen_and_levels_not_attempted_do_not_fail_it() {
    let ran = run(folder(&[(LUCES, &correct_luces())]).path(), &["check"]).exits(0).says("Puntos: 100 de 100");
    assert!(ran.out.lines().count() < 23 && ran.err.is_empty(), "{}{}", ran.out, ran.err);
}

#[test]
fn the_verdicts_are_those_of_grade() {
    let scratch = folder(&[]);
    let work = project("fixtures/camellos/submissions/w04");
    let checked = run(&work, &["check", "--format", "json"]).exits(1).json();
    run(scratch.path(), &["grade", "camellos", work.to_str().unwrap(), "--no-cache", "--out", "."]).exits(0);
    let graded: serde_json::Value = serde_json::from_str(&read(scratch.path().join("results.json"))).unwrap();
    assert_eq!(checked["rubric"], graded["rubric"]);
    for field in ["id", "status", "score", "bonus", "checks", "deductions", "notes"] {
        assert_eq!(checked["submissions"][0][field], graded["submissions"][0][field], "{field}");
    }
}

#[test]
fn watching_checks_again_after_a_save_even_of_a_broken_rubric() {
    let work = folder(&[("corrige.yaml", RUBRIC), ("sum.py", SUBTRACTS)]);
    let mut terminal = sit_at(corrige(work.path(), &["check", "--watch"]));
    for (words, file, next) in [
        ("Points: 0 of 100", "sum.py", ADDS),
        ("Points: 100 of 100", "corrige.yaml", "- format"),
        ("this is not a rubric", "corrige.yaml", &RUBRIC.replace("100", "50")),
    ] {
        terminal.exp_string(words).unwrap();
        terminal.exp_string("Ctrl+C").unwrap();
        write(work.path(), file, next);
    }
    terminal.exp_string("Points: 50 of 50").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_eof().unwrap();
}

#[test]
fn colours_need_a_terminal_and_give_way_to_no_color() {
    let work = folder(&[("corrige.yaml", RUBRIC), ("sum.py", SUBTRACTS)]);
    assert!(sit_at(corrige(work.path(), &["check"])).exp_eof().unwrap().contains("\x1b["));
    let mut plain = corrige(work.path(), &["check"]);
    plain.env("NO_COLOR", "1");
    assert!(!sit_at(plain).exp_eof().unwrap().contains('\x1b'));
    assert!(!run(work.path(), &["check"]).out.contains('\x1b'));
}

#[test]
fn every_line_fits_a_narrow_terminal() {
    let noisy = format!("print('🐫' * 300, '\\x1b]0;title\\x07\\x1b[2J')\n{}", faulty_luces());
    let work = folder(&[(LUCES, &noisy)]);
    for columns in [30, 80] {
        let ran = Ran::of(corrige(work.path(), &["check"]).env("COLUMNS", columns.to_string())).exits(1);
        assert!(ran.out.lines().all(|line| line.width() <= columns) && !ran.out.contains('\x1b'), "{}", ran.out);
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_code_nor_the_silence_and_ends_a_watch() {
    let work = folder(&[("corrige.yaml", RUBRIC), ("sum.py", SUBTRACTS)]);
    for (arguments, code) in [(&["check"][..], 1), (&["check", "--watch"], 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::of(corrige(work.path(), arguments).stdout(Stdio::from(writer))).exits(code);
        assert_eq!(ran.err, "");
    }
}

#[test]
fn anywhere_in_a_fork_it_finds_the_work_and_warns_of_a_rejection_in_time() {
    let exam = Exam::new("deadline: 2999-01-01T00:00:00Z\n");
    write(&exam.repository, "sum.py", SUBTRACTS);
    let ran = run(&exam.repository.join("entregas"), &["check"]).exits(1);
    let ran = ran.says("1. Delivery: as it stands, the work is rejected").says("2. It adds");
    ran.says("not committed").says("The deadline is 299");

    std::fs::remove_file(exam.repository.join("sum.py")).unwrap();
    let exam = exam.hand_in(ADDS);
    assert!(!run(&exam.repository, &["check"]).exits(0).says(OWN_FILE).out.contains("not committed"));
}

#[test]
fn a_program_that_does_not_build_has_one_thing_to_fix() {
    let work = folder(&[("corrige.yaml", RUBRIC), ("sum.py", "if True\n    print(1)\n")]);
    let ran = run(work.path(), &["check"]).exits(1).says("line 1 │ if True").says("1 more check will be made");
    ran.says("1 required fix is left: \"It runs\"");
}

#[test]
fn what_is_left_out_is_shown_by_the_command_that_it_prints() {
    let functions: String = (1..=5).map(|number| format!("def f{number}(): pass\n")).collect();
    let work = folder(&[("r.yaml", RUBRIC), ("my work/sum.py", &format!("{functions}{ADDS}"))]);
    let short = run(work.path(), &["check", "my work", "--rubric", "r.yaml"]).exits(1).says("2 more marked lines");
    assert!(!short.says("corrige check --all 'my work' --rubric r.yaml").out.contains("f5"));
    run(work.path(), &["check", "--all", "my work", "--rubric", "r.yaml"]).says("line 5 │ def f5(): pass");
}

#[test]
fn with_nothing_to_go_by_it_says_what_to_type() {
    run(folder(&[("sum.py", ADDS)]).path(), &["check"]).exits(2).says("--rubric luces");
    run(folder(&[]).path(), &["check"]).exits(2).says("No hay ningún programa tuyo");
    run(folder(&[]).path(), &["check", "--rubric", "luces", "--lang", "en"]).exits(1).says("Save your program");
    run(folder(&[]).path(), &["check", "missing.py"]).exits(2).says("missing.py");
}

#[test]
fn the_handout_in_a_fork_tells_the_assignment_of_a_program_that_does_not() {
    let exam = Exam::with(&[("README.md", "Una carrera de camellos con cuatro agujeros.\n")]).hand_in("print(\n");
    run(&exam.repository, &["check"]).exits(1).says("Carrera de camellos");
}

/// The child is given a kernel that has no Landlock.
#[cfg(target_os = "linux")]
#[test]
fn with_no_sandbox_check_says_so_once_and_runs_but_ci_refuses() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let exam = Exam::new("").hand_in(ADDS);
    let rules = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, missing, std::env::consts::ARCH.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    // A filter binds one thread and the processes that it starts.
    let thread = std::thread::spawn(move || {
        seccompiler::apply_filter(&filter).unwrap();
        let ran = run(&exam.repository, &["check"]).exits(0).says("Points: 100 of 100");
        assert_eq!(ran.err.matches("cannot isolate the program").count(), 1, "{}", ran.err);
        exam.ci(&[]).exits(2).says("--no-sandbox");
    });
    thread.join().unwrap();
}
