use corrige::check::delivery::{judge, lateness};
use corrige::model::RejectionRule::{Extension, ForeignFiles, Late, Place};
use corrige::model::{Lang, Outcome, RejectionRule, Verdict};
use corrige::rubric::DeliveryRule;
use corrige::submission::{Request, Submission, collect, parse_time, pull_request};

use crate::support::*;

fn judged(submission: &Submission) -> Outcome {
    let rule = DeliveryRule {
        on_time: true,
        folder_under: Some("entregas".into()),
        extensions: vec![".java".into(), ".py".into()],
        own_files_only: true,
        folder_pattern: Some("^[a-z]+([A-Z][a-z]+)+$".into()),
        folder_example: Some("apellidoNombre".into()),
        file_name: None,
    };
    judge(&rule, submission, Some(at("12:00")), Lang::En)
}

fn broken(outcome: &Outcome) -> Vec<RejectionRule> {
    outcome.rejections.iter().map(|rejection| rejection.rule).collect()
}

#[test]
fn each_rule_rejects_or_warns() {
    let exam = Exam::new();
    let repo = &exam.upstream;
    repo.commit("teacher", "21:00", &[("entregas/preparadaAntes/README.md", "Yours")]);
    let own = ("entregas/apellidoNombre/a.py", GAME);
    for (files, clock, rejections, warnings) in [
        (&[own][..], "12:00", &[][..], 0),
        (&[own], "12:00:01", &[Late], 0),
        (&[("entregas/Nombre Apellido/src/A.PY", GAME)], "11:00", &[], 1),
        (&[("entregas/preparadaAntes/a.py", GAME)], "11:00", &[], 0),
        (&[own, ("notas.txt", "Hola"), (".DS_Store", "")], "11:00", &[], 1),
        (&[("entregas/a.py", GAME)], "11:00", &[Place], 0),
        (&[("apellidoNombre/a.py", GAME), ("entregas/apellidoNombre/README.md", "")], "11:00", &[Place], 0),
        (&[("entregas/apellidoNombre/a.md", GAME)], "11:00", &[Extension], 0),
        (&[own, ("README.md", "Mine")], "11:00", &[ForeignFiles], 0),
        (&[own, ("entregas/s01/extra.py", GAME)], "11:00", &[ForeignFiles], 0),
        (&[("entregas/s01/juego.py", GAME)], "11:00", &[ForeignFiles, Extension], 0),
    ] {
        repo.git(&["checkout", "-q", "--detach", "main"]);
        repo.commit("s09", clock, files);
        let outcome = judged(&pull_request(&repo.0, "main", "HEAD", None, &request("")).unwrap());
        assert_eq!((&broken(&outcome)[..], outcome.notes.len()), (rejections, warnings), "{files:?} {outcome:#?}");
        assert_eq!(outcome.verdict == Verdict::Pass, rejections.is_empty());
    }
}

#[test]
fn place_rejects_only_where_there_is_a_repository() {
    let plain = class(folder(&[("s01/a.py", GAME)]).path());
    assert_eq!((broken(&judged(&plain.submissions[0])), judged(&plain.submissions[0]).notes.len()), (vec![], 0));
    let copied = judged(&class(folder(&[("f1/entregas/a.py", GAME)]).path()).submissions[0]);
    assert!(copied.rejections.is_empty() && copied.notes[0].review);
}

#[test]
fn a_wrong_file_name_is_a_warning() {
    let rule = DeliveryRule { file_name: Some("luces.py".into()), ..DeliveryRule::default() };
    let class = class(folder(&[("s01/p/luces.py", GAME), ("s02/luces (1).py", GAME)]).path());
    let [right, wrong] = [0, 1].map(|index| judge(&rule, &class.submissions[index], None, Lang::Es));
    assert_eq!((right.verdict, wrong.verdict, broken(&wrong)), (Verdict::Pass, Verdict::Fail, vec![]));
    assert_eq!(wrong.message, "Tu archivo se llama luces (1).py y debería llamarse luces.py.");
}

#[test]
fn a_late_commit_names_the_earlier_one_which_can_be_graded_instead() {
    let exam = Exam::new();
    exam.forks[2].commit("s03", "12:05", &[("entregas/s03/juego.py", game("late"))]);
    exam.upstream.open_pull_request(3, &exam.forks[2]);
    exam.upstream.merge_pull_request(3, "login3");
    exam.upstream.fork(exam.path("checkout"));
    for (path, id) in [("upstream", "pr-3"), ("forks", "f3"), ("checkout", "s03")] {
        let message = lateness(student(&class(exam.path(path)), id), at("12:00"), Lang::En).unwrap().message;
        for part in ["5 minutes after", "a student can set it", "(2030-03-01 10:03:00 UTC), was on time"] {
            assert!(message.contains(part), "{message}");
        }
        let as_of = |clock| collect(&Request { as_of: Some(at(clock)), ..request(exam.path(path)) }).unwrap();
        let earlier = student(&as_of("12:00"), id).clone();
        assert_eq!((source(&earlier), lateness(&earlier, at("12:00"), Lang::En)), (game("s03"), None));
        assert!(notes(&earlier).contains("Later changes do not count"));
        assert_eq!(source(student(&as_of("09:00"), id)), game("late"));
    }
}

#[test]
fn the_servers_opening_time_counts_and_its_update_time_does_not() {
    let exam = Exam::new();
    let json = r#"[{"number": 1, "createdAt": "2030-03-01T11:00:00Z", "updatedAt": "2030-03-09T11:00:00Z", "author": null},
                   {"number": 2, "createdAt": "2030-03-01T12:00:30Z", "author": {"login": "F2", "name": "Apellido Dos"}}]"#;
    let utf16: Vec<u8> = format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    write(exam.root.path(), "times.json", utf16);
    let timed = |path| collect(&Request { server_times: Some(exam.path("times.json")), ..request(exam.path(path)) });
    for path in ["upstream", "forks"] {
        let class = timed(path).unwrap();
        assert_eq!(
            class.submissions.iter().map(|it| broken(&judged(it))).collect::<Vec<_>>(),
            [vec![], vec![Late], vec![]]
        );
        assert!(class.submissions[1].student.names.contains(&"Apellido Dos".into()));
        assert!(class.notices[0].contains("3, so only commit dates count"));
    }
    write(exam.root.path(), "times.json", r#"[{"number": 1}]"#);
    assert!(timed("upstream").unwrap_err().to_string().contains("--json number,createdAt,author"));
}

#[test]
fn canvas_says_what_is_late() {
    let class = class(folder(&[("uno_LATE_1_5_a.py", GAME), ("dos_2_6_a.py", GAME)]).path());
    assert_eq!(class.submissions.iter().map(|it| broken(&judged(it))).collect::<Vec<_>>(), [vec![], vec![Late]]);
}

#[test]
fn a_deadline_needs_a_zone() {
    for text in [
        "2030-03-01T14:15:00+01:00",
        "2030-03-01 14:15 +01:00",
        "2030-03-01T14:15[Europe/Madrid]",
        "2030-03-01 10:15 [America/Santiago]",
    ] {
        assert_eq!(parse_time(text).unwrap(), at("13:15"), "{text}");
    }
    for (text, complaint) in [
        ("2030-03-01 14:15", "2030-03-01T14:15:00[Europe/Madrid]"),
        ("2030-03-01[Europe/Madrid]", "no time of day"),
        ("2030-03-01T14:15[Europe/Madird]", "Europe/Madird"),
        ("2030-03-31T02:30[Europe/Madrid]", "ambiguous"),
        ("1/3/2030", "is not a time"),
    ] {
        let error = parse_time(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}
