//! Processes of ours that are killed from outside, and runtimes that are missing.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use corrige::model::Language;
use corrige::runtime::{Build, Event, Forecast, Options, Runtimes};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::*;

fn send(signal: Signal, process: u32) {
    kill(Pid::from_raw(process.cast_signed()), signal).unwrap();
}

fn await_death(process: u32) {
    let died = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        !is_running(process)
    });
    assert!(died, "process {process} lives on");
}

#[test]
fn a_host_killed_during_a_play_is_a_fault_and_the_next_play_works() {
    for mut program in [python("input()\nprint(1)"), java("System.in.read(); System.out.println(1);")] {
        for signal in [Signal::SIGKILL, Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP] {
            play(&mut program, &[]);
            send(signal, program.host_id().unwrap());
            await_death(program.host_id().unwrap());
            program.answer_read("").unwrap();
            let fault = program.advance(&mut String::new()).unwrap_err();
            assert!(fault.0.ends_with("was killed from outside"), "{signal}: {fault}");
            play(&mut program, &[""]).assert_exits_with("1\n");
        }
    }
}

#[test]
fn a_killed_compiler_is_replaced() {
    let runtimes = Runtimes::new(options()).unwrap();
    let program = candidate(&[("Juego.java", &java_source(""))]);
    assert!(matches!(runtimes.build(&program), Ok(Build::Ready(_))));
    let idle = runtimes.compiler_id().unwrap();
    send(Signal::SIGKILL, idle);
    await_death(idle);
    // Its last threads may still be on their way out, which costs one retry.
    assert!(matches!(runtimes.build(&program).or_else(|_| runtimes.build(&program)), Ok(Build::Ready(_))));

    // Stopped, it cannot finish the source that it is given before the kill.
    let busy = runtimes.compiler_id().unwrap();
    send(Signal::SIGSTOP, busy);
    std::thread::scope(|scope| {
        let building = scope.spawn(|| runtimes.build(&program));
        std::thread::sleep(Duration::from_millis(300));
        send(Signal::SIGKILL, busy);
        assert!(!matches!(building.join().unwrap(), Ok(Build::Broken(_))));
    });
    assert!(matches!(runtimes.build(&program), Ok(Build::Ready(_))));
}

#[test]
fn a_host_that_gets_no_processor_is_not_judged() {
    let mut program = python("input()\nprint(1)");
    play(&mut program, &[]);
    let host = program.host_id().unwrap();
    send(Signal::SIGSTOP, host);
    program.answer_read("").unwrap();
    let resume = std::thread::spawn(move || {
        // Longer than both the CPU limit and the wait for a stall.
        std::thread::sleep(Duration::from_secs(4));
        send(Signal::SIGCONT, host);
    });
    assert_eq!(program.advance(&mut String::new()).unwrap(), Event::End(corrige::runtime::End::Exited));
    resume.join().unwrap();
}

#[test]
fn no_child_outlives_a_killed_grader() {
    const AS_GRADER: &str = "CORRIGE_TEST_AS_GRADER";
    if std::env::var_os(AS_GRADER).is_some() {
        let deaf = "import signal\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\ninput()\nwhile True: pass";
        let mut programs = [python(deaf), java("System.in.read(); while (true) {}")];
        for program in &mut programs {
            program.begin(&Forecast::default()).unwrap();
            program.advance(&mut String::new()).unwrap();
            program.answer_read("").unwrap();
        }
        let children = [programs[0].host_id(), programs[1].host_id(), RUNTIMES.compiler_id()];
        println!("\nchildren {}", children.map(|id| id.unwrap().to_string()).join(" "));
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return;
    }
    let mut grader = Command::new(std::env::current_exe().unwrap())
        .args(["no_child_outlives_a_killed_grader", "--nocapture"])
        .env(AS_GRADER, "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(grader.stdout.take().unwrap()).lines().map(Result::unwrap);
    let children = lines.find(|line| line.starts_with("children ")).unwrap();
    let children: Vec<u32> = children.split(' ').skip(1).map(|id| id.parse().unwrap()).collect();
    assert!(children.iter().copied().all(is_running));
    grader.kill().unwrap();
    grader.wait().unwrap();
    children.into_iter().for_each(await_death);
}

#[test]
fn a_missing_runtime_is_one_line_with_its_fix() {
    let empty = tempfile::tempdir().unwrap();
    let (python, java_home) = (Some(empty.path().join("python")), Some(empty.path().to_owned()));
    let runtimes = Runtimes::new(Options { python, java_home, ..options() }).unwrap();
    for (language, fix) in [(Language::Python, "--python"), (Language::Java, "--java-home")] {
        let error = runtimes.version(language).unwrap_err().0;
        assert!(error.ends_with(fix) && !error.contains('\n'), "{error}");
    }
}
