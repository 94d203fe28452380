//! The runtime as the commands show it.

use assert_cmd::Command;
use predicates::str::{contains, is_match};

fn corrige() -> Command {
    Command::new(env!("CARGO_BIN_EXE_corrige"))
}

#[test]
fn doctor_finds_what_this_computer_has() {
    let found = r"(?s)Python +ok +Python 3\..*JDK +ok +Java \d+.*git +ok +git version.*Sandbox";
    corrige().arg("doctor").assert().success().stdout(is_match(found).unwrap());
}

#[test]
fn doctor_names_the_fix_for_each_thing_that_is_missing() {
    let empty = tempfile::tempdir().unwrap();
    let report = corrige().arg("doctor").env("PATH", empty.path()).env_remove("JAVA_HOME").assert().code(2);
    report.stdout(contains("install Python 3.8")).stdout(contains("install a JDK")).stdout(contains("no working git"));
}

#[test]
fn doctor_fails_on_a_named_jdk_that_is_too_old() {
    let jdk = tempfile::tempdir().unwrap();
    std::fs::create_dir(jdk.path().join("bin")).unwrap();
    std::fs::write(jdk.path().join("bin/javac"), "").unwrap();
    std::fs::write(jdk.path().join("release"), "JAVA_VERSION=\"1.8.0_402\"\n").unwrap();
    corrige().args(["doctor", "--java-home"]).arg(jdk.path()).assert().code(2).stdout(contains("is version 1.8.0_402"));
}

#[test]
fn the_hidden_host_refuses_a_person() {
    corrige().arg("host").write_stdin("hola\n").assert().code(2).stderr(contains("corrige play"));
}
