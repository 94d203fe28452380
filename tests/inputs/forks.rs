use std::os::unix::fs::PermissionsExt;

use corrige::submission::{Class, Request, collect};

use crate::support::*;

fn with_upstream(exam: &Exam) -> Class {
    collect(&Request { upstream: Some(exam.upstream.0.clone()), ..request(exam.path("forks")) }).unwrap()
}

#[test]
fn clones_give_each_student_their_own_files_and_times() {
    let exam = Exam::new();
    for class in [class(exam.path("forks")), with_upstream(&exam)] {
        assert_own_files(&class);
        assert!(class.recognised[0].ends_with("a folder of forks (3 submissions)"));
        assert_eq!(
            (student(&class, "f2").handed_in(), notes(student(&class, "f2"))),
            (Some(at("10:02")), String::new())
        );
    }
}

#[test]
fn copies_without_git_give_each_student_their_own_files() {
    let exam = Exam::new();
    exam.forks.iter().for_each(|fork| std::fs::remove_dir_all(fork.0.join(".git")).unwrap());
    for class in [class(exam.path("forks")), with_upstream(&exam)] {
        assert_own_files(&class);
        assert!(class.recognised[0].contains("forks without git history"));
        assert!(class.submissions.iter().all(|submission| submission.notes.is_empty()));
    }
}

#[test]
fn a_fork_that_has_become_the_upstream_is_known_by_its_login_or_has_nothing() {
    let exam = Exam::new();
    exam.forks[0].sync("s01", "23:00");
    exam.forks[0].git(&["remote", "set-url", "origin", "git@example.org:login1/exam.git"]);
    exam.upstream.fork(exam.path("forks/idle"));
    for class in [class(exam.path("forks")), with_upstream(&exam)] {
        assert_eq!(paths(student(&class, "f1")), ["entregas/s01/juego.py"]);
        assert_eq!(student(&class, "f1").student.login.as_deref(), Some("login1"));
        assert_eq!(student(&class, "idle").files, []);
    }
}

#[test]
fn doubt_is_flagged_and_the_upstream_settles_it() {
    let (own, answer) = (game("1"), game("teacher"));
    let root = folder(&[
        ("forks/f1/entregas/s01/a.py", &own[..]),
        ("forks/f1/entregas/ejemplo/a.py", &answer),
        ("forks/f2/exam-main/entregas/s02/a.py", GAME),
        ("upstream/entregas/ejemplo/a.py", &answer.replace('\n', "\r\n")),
    ]);
    let unaided = class(root.path().join("forks"));
    assert!(notes(student(&unaided, "f1")).contains("entregas/ejemplo and entregas/s01"));
    assert_eq!(paths(student(&unaided, "f2")), ["entregas/s02/a.py"]);
    let aided =
        collect(&Request { upstream: Some(root.path().join("upstream")), ..request(root.path().join("forks")) })
            .unwrap();
    assert_eq!((source(student(&aided, "f1")), notes(student(&aided, "f1"))), (own, String::new()));
}

#[test]
fn code_that_the_whole_class_was_given_counts_only_as_a_helper() {
    let root = empty();
    for id in ["s01", "s02", "s03"] {
        write(root.path(), &format!("{id}/ejemplo.py"), GAME);
        write(root.path(), &format!("{id}/util.py"), "def ayuda(): pass\n");
    }
    write(root.path(), "s01/mio.py", "import util\nprint(1)\n");
    write(root.path(), "s02/mio.py", game("2"));
    let class = class(root.path());
    assert_eq!(
        class.submissions.iter().map(paths).collect::<Vec<_>>(),
        [vec!["mio.py", "util.py"], vec!["mio.py"], vec![]]
    );
}

#[test]
fn repositories_made_from_a_template_share_no_commit() {
    let root = empty();
    for author in ["s01", "s02"] {
        let repo = Repo::new(root.path().join(author));
        repo.commit(&format!("bot-{author}"), "08:00", &[("juego.py", "# Your code here\n"), ("ejemplo.py", GAME)]);
        repo.commit(author, "10:00", &[("juego.py", game(author))]);
    }
    let class = collect(&Request { delivery_folder: None, ..request(root.path()) }).unwrap();
    assert_eq!(class.submissions.iter().map(source).collect::<Vec<_>>(), [game("s01"), game("s02")]);
    assert_eq!(class.submissions[0].student.emails, ["s01@example.org"]);
}

#[test]
fn work_on_another_branch_uncommitted_or_in_a_broken_clone_is_graded_and_flagged() {
    let exam = Exam::new();
    exam.forks[0].git(&["branch", "examen"]);
    exam.forks[0].git(&["reset", "-q", "--hard", "HEAD~"]);
    write(&exam.forks[1].0, "entregas/s02/juego.py", game("newer"));
    std::fs::remove_dir_all(exam.path("forks/f3/.git/objects")).unwrap();
    let class = class(exam.path("forks"));
    assert_own_files(&class);
    assert_eq!(source(student(&class, "f2")), game("newer"));
    for (id, note) in [("f1", "the branch examen"), ("f2", "not in any commit"), ("f3", "history could not be used")] {
        assert!(notes(student(&class, id)).contains(note), "{}", notes(student(&class, id)));
    }
}

#[test]
fn a_students_git_settings_run_nothing_and_their_folder_is_not_written() {
    let exam = Exam::new();
    let (fork, script) = (&exam.forks[2], exam.path("mark.sh"));
    write(exam.root.path(), "mark.sh", format!("#!/bin/sh\necho ran > {}\n", exam.path("ran").display()));
    std::fs::set_permissions(&script, std::fs::Permissions::from_mode(0o755)).unwrap();
    fork.commit("s03", "10:04", &[(".gitattributes", "* filter=x diff=x\n"), ("entregas/s03/lost.txt", "lost")]);
    let lost = fork.git(&["rev-parse", "HEAD:entregas/s03/lost.txt"]);
    std::fs::remove_file(fork.0.join(format!(".git/objects/{}/{}", &lost[..2], &lost[2..]))).unwrap();
    for hook in ["post-index-change", "reference-transaction", "post-checkout"] {
        std::fs::copy(&script, fork.0.join(".git/hooks").join(hook)).unwrap();
    }
    fork.git(&["config", "remote.origin.promisor", "true"]);
    fork.git(&["config", "log.showSignature", "true"]);
    let programs = ["remote.origin.uploadpack", "core.pager", "diff.external", "diff.x.textconv", "filter.x.clean"];
    for key in programs.into_iter().chain(["gpg.program", "core.fsmonitor"]) {
        fork.git(&["config", key, script.to_str().unwrap()]);
    }
    let before = snapshot(exam.root.path());
    let class = class(exam.path("forks"));
    assert_eq!((source(student(&class, "f3")), student(&class, "f3").handed_in()), (game("s03"), Some(at("10:04"))));
    assert!(before == snapshot(exam.root.path()));
}

#[test]
fn a_git_folder_that_points_at_a_classmate_is_ignored() {
    let exam = Exam::new();
    write(exam.root.path(), "forks/f4/.git", "gitdir: ../f1/.git\n");
    assert_eq!(student(&class(exam.path("forks")), "f4").files, []);
}

#[test]
fn forks_given_one_by_one_are_forks_and_groups_checkouts_are_checkouts() {
    let exam = Exam::new();
    exam.upstream.fork(exam.path("forks/not-given"));
    let paths = exam.forks.iter().map(|fork| fork.0.clone()).collect();
    assert_own_files(&collect(&Request { paths, ..request("") }).unwrap());

    let groups = ["a/entregas/s01", "a/entregas/s02", "b/entregas/s03", "b/entregas/s04"];
    groups.iter().for_each(|folder| write(exam.root.path(), &format!("{folder}/a.py"), GAME));
    let class = collect(&Request { paths: vec![exam.path("a"), exam.path("b")], ..request("") }).unwrap();
    assert_eq!(ids(&class), ["s01", "s02", "s03", "s04"]);
    assert!(class.recognised[0].contains("no history to tell their times"));
}

#[test]
fn one_students_repository_has_its_times() {
    let root = empty();
    Repo::new(root.path().join("s01")).commit("s01", "10:00", &[("juego.py", GAME)]);
    let class = class(root.path().join("s01"));
    assert_eq!((source(student(&class, "s01")), class.submissions[0].handed_in()), (GAME.into(), Some(at("10:00"))));
}

#[test]
fn a_file_that_the_upstream_has_merged_stays_the_students_outside_a_delivery_folder() {
    let exam = Exam::new();
    exam.forks[2].commit("s03", "11:00", &[("s03.py", GAME)]);
    exam.upstream.open_pull_request(3, &exam.forks[2]);
    exam.upstream.merge_pull_request(3, "login3");
    assert_eq!(paths(student(&with_upstream(&exam), "f3")), ["entregas/s03/juego.py", "s03.py"]);
}
