use corrige::submission::own_work;

use crate::support::*;

#[test]
fn anywhere_in_a_fork_gives_the_students_work_as_it_is_on_disk() {
    let exam = Exam::new();
    let fork = &exam.forks[1].0;
    write(fork, "entregas/s02/juego.py", game("unsaved"));
    for path in ["", "entregas", "entregas/s01", "entregas/solucionesDelCurso", "entregas/s02/juego.py"] {
        let work = own_work(&fork.join(path), &request("")).unwrap();
        assert_eq!((&work.id[..], source(&work), work.times.uncommitted), ("s02", game("unsaved"), true), "{path}");
    }
    let error = own_work(&fork.join("entregas/s01/juego.py"), &request("")).unwrap_err();
    assert!(error.to_string().contains("is not your own work"));
}

#[test]
fn before_the_first_commit_only_new_files_are_the_students() {
    let exam = Exam::new();
    let fork = exam.upstream.fork(exam.path("fresh"));
    assert_eq!(own_work(&fork.0, &request("")).unwrap().files, []);
    write(&fork.0, "entregas/s04/juego.py", GAME);
    write(&fork.0, "entregas/README.md", "Hand in here\r\n");
    write(&fork.0, "README.md", "Mine");
    std::fs::remove_dir_all(fork.0.join("entregas/s01")).unwrap();
    let work = own_work(&fork.0, &request("")).unwrap();
    assert_eq!(paths(&work), ["entregas/s04/juego.py"]);
    assert_eq!(work.place.unwrap().foreign, ["README.md", "entregas/s01/juego.py"]);
}

#[test]
fn work_that_the_upstream_has_merged_is_still_the_students() {
    let exam = Exam::new();
    exam.forks[0].sync("s01", "23:00");
    exam.forks[0].git(&["config", "user.email", "s01@example.org"]);
    assert_eq!(paths(&own_work(&exam.forks[0].0, &request("")).unwrap()), ["entregas/s01/juego.py"]);
}

#[test]
fn a_file_brings_its_helpers_and_not_its_neighbours() {
    let root = folder(&[("a.py", "import util\nprint(1)\n"), ("util.py", "N = 9\n"), ("b.py", GAME), ("big.rar", "")]);
    let work = own_work(&root.path().join("a.py"), &request("")).unwrap();
    assert_eq!((&work.id[..], paths(&work), notes(&work)), ("a", vec!["a.py", "util.py"], String::new()));
    assert_eq!(programs(&own_work(root.path(), &request("")).unwrap()).len(), 2);
}

#[test]
fn an_unrelated_repository_around_the_folder_is_of_no_account() {
    let root = empty();
    Repo::new(root.path()).commit("someone", "09:00", &[("lab1/a.py", GAME), ("lab2/b.py", GAME)]);
    let work = own_work(&root.path().join("lab2"), &request("")).unwrap();
    assert_eq!((paths(&work), &work.place), (vec!["b.py"], &None));
}

#[test]
fn a_downloaded_copy_needs_the_student_to_stand_in_their_folder() {
    let root = folder(&[("entregas/s01/a.py", GAME), ("entregas/s02/a.py", GAME), ("entregas/soluciones/a.py", GAME)]);
    assert_eq!(paths(&own_work(&root.path().join("entregas/s02"), &request("")).unwrap()), ["entregas/s02/a.py"]);
    assert!(own_work(root.path(), &request("")).unwrap_err().to_string().contains("run this inside it"));
}
