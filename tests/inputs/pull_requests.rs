use corrige::submission::{Request, collect, git, pull_request};

use crate::support::*;

#[test]
fn merging_in_either_direction_brings_in_no_files_and_no_lateness() {
    let exam = Exam::new();
    exam.upstream.merge_pull_request(2, "login2");
    exam.upstream.git(&["rm", "-rq", "entregas/s01"]);
    exam.upstream.git_as("teacher", "23:00", &["commit", "-qm", "Tidy"]);
    for path in [exam.upstream.0.display().to_string(), format!("file://{}", exam.upstream.0.display())] {
        let class = class(path);
        assert!(class.recognised[0].contains("pull requests (3 submissions)"));
        assert_own_files(&class);
        let second = student(&class, "pr-2");
        assert_eq!(second.handed_in(), Some(at("10:02")));
        assert_eq!((second.student.login.as_deref(), second.student.pull_request), (Some("login2"), Some(2)));
        assert_eq!(
            (&second.student.names[..], &second.student.emails[..]),
            (&["s02".into()][..], &["s02@example.org".into()][..])
        );
    }
}

#[test]
fn fast_forwards_squashes_and_students_branches_keep_every_own_commit() {
    let root = empty();
    let upstream = Repo::exam(root.path().join("upstream"));
    for (number, author) in [(1, "s01"), (2, "s02"), (3, "s03")] {
        let fork = upstream.fork(root.path().join(author));
        fork.hand_in(author, "10:00");
        fork.commit(author, "10:30", &[(&format!("entregas/{author}/notas.txt"), "Hola")]);
        upstream.open_pull_request(number, &fork);
    }
    upstream.git(&["merge", "-q", "--ff-only", "pull/1/head"]);
    upstream.git(&["merge", "-q", "--squash", "pull/2/head"]);
    upstream.git_as("teacher", "20:00", &["commit", "-qm", "Squashed"]);
    upstream.git(&["branch", "s03", "pull/3/head~"]);
    let class = class(&upstream.0);
    for (submission, author) in class.submissions.iter().zip(["s01", "s02", "s03"]) {
        assert_eq!(paths(submission), [format!("entregas/{author}/juego.py"), format!("entregas/{author}/notas.txt")]);
    }
    assert_eq!(class.submissions.len(), 3);
}

#[test]
fn an_edit_hidden_in_a_merge_counts_with_its_time() {
    let exam = Exam::new();
    let fork = &exam.forks[2];
    fork.sync("s03", "22:00");
    write(&fork.0, "entregas/s03/juego.py", game("better"));
    fork.git_as("s03", "22:10", &["commit", "-qa", "--amend", "--no-edit"]);
    exam.upstream.open_pull_request(3, fork);
    let class = class(&exam.upstream.0);
    assert_eq!(
        (source(student(&class, "pr-3")), student(&class, "pr-3").handed_in()),
        (game("better"), Some(at("22:10")))
    );
}

#[test]
fn two_pull_requests_from_one_student_are_pointed_out() {
    let exam = Exam::new();
    exam.forks[2].commit("s03", "11:00", &[("entregas/s03/juego.py", game("again"))]);
    exam.upstream.open_pull_request(4, &exam.forks[2]);
    let class = class(&exam.upstream.0);
    assert_eq!(class.notices, ["pr-3 and pr-4 seem to come from the same student. Only one of them should count."]);
    assert_eq!(class.submissions.iter().map(|it| it.notes.len()).collect::<Vec<_>>(), [0, 0, 1, 1]);
}

#[test]
fn a_repository_without_pull_requests_names_the_fix() {
    let exam = Exam::new();
    let error = |path| collect(&Request { pull_requests: true, ..request(exam.path(path)) }).unwrap_err().to_string();
    assert!(error("forks/f1").contains("git fetch origin '+refs/pull/*/head:refs/pull/*/head'"));
    assert!(error("forks").contains("is not a git repository"));
    assert!(
        collect(&request(format!("file://{}", exam.path("nowhere").display())))
            .unwrap_err()
            .to_string()
            .starts_with("cannot clone")
    );
}

#[test]
fn one_pull_request_is_what_it_adds_with_the_other_paths_that_it_changes() {
    let exam = Exam::new();
    let fork = &exam.forks[1];
    fork.commit(
        "s02",
        "23:00",
        &[(".github/workflows/x.yml", "on: push"), ("entregas/s01/juego.py", GAME), ("README.md", "Mine")],
    );
    let work = pull_request(&fork.0.join("entregas"), "origin/main", "HEAD", Some(at("10:30")), &request("")).unwrap();
    assert_eq!(
        (&work.id[..], paths(&work), work.handed_in()),
        ("s02", vec!["entregas/s02/juego.py"], Some(at("10:30")))
    );
    let place = work.place.unwrap();
    assert_eq!(place.foreign, ["README.md", "entregas/s01/juego.py"]);
    assert_eq!(place.changed[0], ".github/workflows/x.yml");
    assert_eq!(pull_request(&fork.0, "HEAD", "HEAD", None, &request("")).unwrap().files, []);
}

#[test]
fn a_shallow_checkout_names_the_fix() {
    let exam = Exam::new();
    let (base, url) = (exam.upstream.git(&["rev-parse", "HEAD"]), format!("file://{}", exam.forks[2].0.display()));
    exam.upstream.git(&["clone", "-q", "--depth=1", &url, "../shallow"]);
    let error = || pull_request(&exam.path("shallow"), &base, "HEAD", None, &request("")).unwrap_err().to_string();
    assert!(error().contains("fetch-depth: 0"), "{}", error());
    Repo(exam.path("shallow")).git(&["fetch", "-q", "--depth=1", &format!("file://{}", exam.upstream.0.display())]);
    assert!(error().contains("fetch-depth: 0"), "{}", error());
}

#[test]
fn git_helpers_find_the_root_and_a_file_at_a_revision() {
    let root = empty();
    let repo = Repo::exam(root.path());
    repo.commit("teacher", "09:00", &[("README.md", "Changed")]);
    assert_eq!(git::root(&repo.0.join("entregas/README.md")), repo.0.canonicalize().ok());
    assert_eq!(git::file_at(&repo.0, "HEAD~", "README.md").unwrap().unwrap(), b"The exam\n");
    assert_eq!(git::file_at(&repo.0, "HEAD", "no such file").unwrap(), None);
    assert_eq!(git::file_at(&repo.0, "HEAD", "entregas").unwrap(), None);
    assert!(git::file_at(&repo.0, "--help", "README.md").unwrap_err().to_string().contains("has no commit"));
}
