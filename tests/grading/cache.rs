//! What is run again and what is not, and outputs that stay whole.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::*;

/// Programs that note in `ID.ran` that they ran, which they can only do without the sandbox.
struct Watched(Course);

impl Watched {
    fn new() -> Self {
        let watched = Self(Course::new(&[]));
        watched.hand_in("s01", RIGHT);
        watched.hand_in("s02", SQUARES);
        watched
    }

    fn hand_in(&self, id: &str, program: &str) {
        self.0.hand_in(id, &format!("open({:?}, 'w').close()\n{program}", self.0.path(&format!("{id}.ran"))));
    }

    fn ran(&self, command: Command) -> Vec<&'static str> {
        succeeds(command);
        ["s01", "s02"]
            .into_iter()
            .filter(|id| std::fs::remove_file(self.0.path(&format!("{id}.ran"))).is_ok())
            .collect()
    }

    fn runs(&self, options: &str) -> Vec<&'static str> {
        self.ran(self.0.grading(&format!("--no-sandbox {options}")))
    }
}

const BOTH: [&str; 2] = ["s01", "s02"];
const NOBODY: [&str; 0] = [];

#[test]
fn regrading_runs_only_what_changed() {
    let watched = Watched::new();
    let course = &watched.0;
    assert_eq!(watched.runs(""), BOTH);
    let first = files(&course.path("out"));
    assert_eq!(watched.runs("--jobs 1"), NOBODY);
    assert!(files(&course.path("out")) == first);

    course.write("rubric.yaml", format!("# A comment\n{RUBRIC}"));
    course.write("out/overrides.yaml", course.results("out").decide("s01", "check: small, points: 1"));
    assert_eq!(watched.runs("--deadline 2030-03-01T12:00:00Z"), NOBODY);

    watched.hand_in("s02", RIGHT);
    assert_eq!(watched.runs(""), ["s02"]);
    assert_eq!(course.results("out").scores(), [61.0, 100.0]);
}

#[test]
fn the_key_has_the_rubric_the_language_the_sandbox_the_grader_and_the_runtime() {
    let watched = Watched::new();
    let course = &watched.0;
    // The sandbox stops the programs at their first line.
    assert_eq!(course.grade("").scores(), [0.0, 0.0]);
    assert_eq!(watched.runs(""), BOTH);
    assert_eq!(watched.runs("--lang es"), BOTH);
    course.write("rubric.yaml", RUBRIC.replace("500", "501"));
    assert_eq!(watched.runs(""), BOTH);

    // An interpreter answers with its version first.
    course.write("newer", "#!/bin/sh\npython3 \"$@\" | sed '1s/$/.1/'\n");
    // Made by another process, so that no thread of this one can hold it open for writing while it is run.
    let copy = |from: &str, to: &str| {
        assert!(Command::new("cp").arg(course.path(from)).arg(course.path(to)).status().unwrap().success());
        std::fs::set_permissions(course.path(to), PermissionsExt::from_mode(0o755)).unwrap();
    };
    copy("newer", "python");
    assert_eq!(watched.runs("--python ./python"), BOTH);
    assert_eq!(watched.runs("--python ./python"), NOBODY);

    copy(env!("CARGO_BIN_EXE_corrige"), "rebuilt");
    let rebuilt = || {
        let mut command = Command::new(course.path("rebuilt"));
        command.args(course.grading("--no-sandbox").get_args());
        command.current_dir(course.path("")).env("XDG_CACHE_HOME", course.path("cache"));
        command
    };
    assert_eq!(watched.ran(rebuilt()), BOTH);
    assert_eq!(watched.ran(rebuilt()), NOBODY);
    std::fs::File::open(course.path("rebuilt")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(watched.ran(rebuilt()), BOTH);
}

#[test]
fn no_cache_neither_reads_nor_writes_it() {
    let watched = Watched::new();
    assert_eq!(watched.runs("--no-cache"), BOTH);
    assert_eq!(watched.runs(""), BOTH);
    assert_eq!(watched.runs("--no-cache"), BOTH);
}

#[test]
fn a_damaged_or_unusable_cache_only_costs_time() {
    let watched = Watched::new();
    let course = &watched.0;
    watched.runs("");
    let first = course.results("out");
    course.cached().iter().for_each(|entry| std::fs::write(entry, "{\"builds\": {\"verd").unwrap());
    assert_eq!(watched.runs(""), BOTH);
    assert_eq!(watched.runs(""), NOBODY);
    std::fs::remove_dir_all(course.path("cache")).unwrap();
    course.write("cache", "a file");
    assert_eq!(watched.runs(""), BOTH);
    assert_eq!(course.results("out"), first);
}

#[test]
fn a_compiled_host_that_was_cut_short_is_made_again() {
    let watched = Watched::new();
    watched.runs("--no-cache");
    let kept = files(&watched.0.path("cache/corrige"));
    let [(path, host)] = &Vec::from_iter(kept)[..] else { panic!("only the Python host should be kept") };
    std::fs::write(path, &host[..host.len() / 2]).unwrap();
    assert_eq!(watched.runs("--no-cache"), BOTH);
    assert_eq!(std::fs::read(path).unwrap().len(), host.len());
}

#[test]
fn what_has_not_been_added_to_for_long_is_dropped() {
    let course = Course::new(&[("s01", RIGHT)]);
    course.write("cache/corrige/findings/old/entry", "");
    course.write("cache/corrige/findings/recent/entry", "");
    let old = course.path("cache/corrige/findings/old");
    std::fs::File::open(&old).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    course.grade("");
    assert!(!old.exists() && course.path("cache/corrige/findings/recent/entry").exists());
}

#[test]
fn a_write_that_fails_leaves_every_earlier_output_whole() {
    let course = Course::new(&[("s01", RIGHT), ("s02", SQUARES)]);
    course.grade("");
    let before = files(&course.path("out"));
    course.hand_in("s02", RIGHT);
    course.hand_in("s03", LAMBDA);
    // Room for the feedback pages, which are written first, and not for the report.
    let blocks = before[&course.path("out/report.html")].len() / 1024;
    assert!(before[&course.path("out/feedback/s02.html")].len() < blocks * 1024);
    let mut cramped = Command::new("bash");
    cramped.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "bash"]);
    cramped.arg(env!("CARGO_BIN_EXE_corrige")).args(course.grading("--no-cache").get_args());
    cramped.current_dir(course.path(""));
    refuses(cramped, &["report.html", "nothing was replaced"]);
    assert!(files(&course.path("out")) == before);
}
