//! The grader, a host or the compiler is killed in mid-run. Only the grader that a test started, and its
//! children, are ever signalled.

use std::process::{Child, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::*;

/// Only bounds a test that has already failed.
const PATIENCE: usize = 60_000;

#[track_caller]
fn until<T>(mut happened: impl FnMut() -> Option<T>) -> T {
    for _ in 0..PATIENCE {
        if let Some(outcome) = happened() {
            return outcome;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("it never happened");
}

/// The parent of a process that is running.
fn parent(process: i32) -> Option<u32> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let mut fields = stat.rsplit_once(") ")?.1.split(' ');
    fields.next().filter(|&state| state != "Z").and(fields.next())?.parse().ok()
}

fn send(signal: Signal, process: i32) {
    kill(Pid::from_raw(process), signal).unwrap();
}

struct Grader(Child);

impl Grader {
    fn start(course: &Course, options: &str) -> Self {
        let mut command = course.grading(&format!("--jobs 1 {options}"));
        Self(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn children(&self) -> Vec<i32> {
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        let processes = processes.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        processes.filter(|&process| parent(process) == Some(self.0.id())).collect()
    }

    fn child_running(&self, class: &str) -> Option<i32> {
        let command = |child: &i32| std::fs::read_to_string(format!("/proc/{child}/cmdline")).unwrap_or_default();
        self.children().into_iter().find(|child| command(child).contains(class))
    }

    fn exit_code(mut self) -> Option<i32> {
        until(|| self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Grader {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A right program that, in mid-play, writes its process id to `host` and spins until there is a file `go`.
/// It needs `--no-sandbox` to do so.
fn held(course: &Course) -> String {
    course.write("rubric.yaml", format!("{RUBRIC}limits: {{turn_cpu_seconds: 120, submission_cpu_seconds: 120}}\n"));
    let (host, go) = (course.path("host"), course.path("go"));
    format!(
        "import os\nn = int(input('Number: '))\nwith open({host:?}, 'w') as file:\n    file.write(str(os.getpid()))\n\
         while not os.path.exists({go:?}):\n    pass\nprint('Double:', n * 2)\n"
    )
}

fn held_host(course: &Course, grader: &Grader) -> Option<i32> {
    let host = std::fs::read_to_string(course.path("host")).ok()?.parse().ok()?;
    grader.children().contains(&host).then_some(host)
}

#[test]
fn a_killed_grader_leaves_no_child_and_the_next_run_resumes() {
    for signal in [Signal::SIGKILL, Signal::SIGTERM] {
        let course = Course::new(&[("s03", SQUARES)]);
        course.hand_in("s01", &format!("open({:?}, 'w').close()\n{RIGHT}", course.path("ran")));
        course.hand_in("s02", &held(&course));
        course.write("out/results.json", "earlier results");
        let grader = Grader::start(&course, "--no-sandbox");
        let host = until(|| held_host(&course, &grader));
        send(signal, grader.0.id().cast_signed());
        assert_ne!(grader.exit_code(), Some(0));
        until(|| parent(host).is_none().then_some(()));
        assert_eq!(course.read("out/results.json"), "earlier results");

        std::fs::remove_file(course.path("ran")).unwrap();
        course.write("go", "");
        assert_eq!(course.grade("--no-sandbox").scores(), [100.0, 100.0, 40.0]);
        assert!(!course.path("ran").exists(), "a finished submission was run again");
    }
}

#[test]
fn a_host_killed_once_costs_nothing() {
    let course = Course::new(&[("s01", SQUARES)]);
    course.hand_in("s02", &held(&course));
    let grader = Grader::start(&course, "--no-sandbox --no-cache");
    send(Signal::SIGKILL, until(|| held_host(&course, &grader)));
    course.write("go", "");
    assert_eq!(grader.exit_code(), Some(0));
    let disturbed = course.results("out");
    assert_eq!(disturbed.scores(), [40.0, 100.0]);
    assert_eq!(disturbed, course.grade("--no-sandbox --no-cache"));
}

/// Kills each new child that `victim` finds, until the grader ends.
fn kill_every(mut grader: Grader, victim: impl Fn(&Grader) -> Option<i32>) -> Option<i32> {
    let mut last = None;
    let status = until(|| {
        if let Some(child) = victim(&grader).filter(|&child| last != Some(child)) {
            send(Signal::SIGKILL, child);
            last = Some(child);
        }
        grader.0.try_wait().unwrap()
    });
    status.code()
}

#[track_caller]
fn assert_error_and_no_failure(course: &Course, id: &str) {
    let results = course.results("out");
    assert_eq!(results.of(id)["status"], "error");
    assert_eq!(results.of(id)["highest"], 100);
    assert!(results.of(id)["checks"].as_array().unwrap().iter().all(|check| check["verdict"] == "unsure"));
    assert_eq!(course.exported(id, "score"), "");
}

#[test]
fn a_host_killed_every_time_is_our_error_and_is_not_cached() {
    let course = Course::new(&[("s01", SQUARES), ("s03", RIGHT)]);
    course.hand_in("s02", &held(&course));
    assert_eq!(kill_every(Grader::start(&course, "--no-sandbox"), |grader| held_host(&course, grader)), Some(3));
    assert_error_and_no_failure(&course, "s02");
    assert_eq!(course.results("out").statuses(), ["graded", "error", "graded"]);

    course.write("go", "");
    assert_eq!(course.grade("--no-sandbox").scores(), [40.0, 100.0, 100.0]);
}

#[test]
fn java_survives_its_compiler_and_never_outlives_its_grader() {
    const COMPILER: &str = "corrige.host.Compiler";
    let course = Course::new(&[("s01", SQUARES)]);
    course.write("class/s02/Main.java", JAVA);

    // Stopped, the compiler holds the grader in mid-run with a Java host waiting, and cannot notice its death.
    let grader = Grader::start(&course, "");
    send(Signal::SIGSTOP, until(|| grader.child_running(COMPILER)));
    let children = grader.children();
    assert_eq!(children.len(), 2);
    drop(grader);
    until(|| children.iter().all(|&child| parent(child).is_none()).then_some(()));
    assert_eq!(course.cached().len(), 1);

    assert_eq!(kill_every(Grader::start(&course, ""), |grader| grader.child_running(COMPILER)), Some(3));
    assert_error_and_no_failure(&course, "s02");

    for class in [COMPILER, "corrige.host.Host"] {
        let grader = Grader::start(&course, "--no-cache");
        send(Signal::SIGKILL, until(|| grader.child_running(class)));
        assert_eq!(grader.exit_code(), Some(0), "{class}");
        assert_eq!(course.results("out").scores(), [40.0, 100.0], "{class}");
    }
}
