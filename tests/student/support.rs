use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_corrige");
pub const ADDS: &str = "a = int(input('A? '))\nb = int(input('B? '))\nprint('Sum:', a + b)\n";
pub const SUBTRACTS: &str = "a = int(input('A? '))\nb = int(input('B? '))\nprint('Sum:', a - b)\n";
pub const OWN_FILE: &str = "entregas/s01/sum.py";
pub const DEADLINE: &str = "deadline: 2030-03-01T12:00:00Z\n";

/// Quick to grade, with one check of each kind.
pub const RUBRIC: &str = "
format: 1
id: sum
title: Sums
language: en
runtimes: [python]
checks:
  - id: delivery
    title: Delivery
    delivery: {on_time: true, folder_under: entregas, extensions: [.py], own_files_only: true}
  - {id: builds, title: It runs, required: true, probe: builds}
  - id: adds
    title: It adds
    points: 100
    required: true
    script:
      steps:
        - send: ['7001', '802']
          numbers: {near: [sum], equals: 7803}
    advice: Use a plus sign.
  - id: forbidden
    title: No functions
    source: {penalty: 20, forbid: [{construct: functions}]}
";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub fn write(root: &Path, path: &str, contents: &str) {
    let path = root.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, contents).unwrap();
}

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::Builder::new().prefix("work").tempdir().unwrap();
    files.iter().for_each(|(path, contents)| write(root.path(), path, contents));
    root
}

/// The suite may itself run on GitHub Actions, whose settings must not reach the program.
pub fn isolated(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for name in ["GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    command.current_dir(folder).envs([("COLUMNS", "80"), ("TERM", "xterm"), ("GIT_CONFIG_GLOBAL", "/dev/null")]);
    command
}

pub fn corrige(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = isolated(BINARY, folder);
    command.args(arguments);
    command
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Wherever the lines happen to break.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let all = format!("{} {}", self.out, self.err);
        assert!(all.split_whitespace().collect::<Vec<_>>().join(" ").contains(words), "no {words:?} in:\n{all}");
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

pub fn run(folder: &Path, arguments: &[&str]) -> Ran {
    Ran::of(&mut corrige(folder, arguments))
}

/// An exam's repository with a student's branch checked out, and room beside it for what CI provides.
pub struct Exam {
    pub scratch: TempDir,
    pub repository: PathBuf,
}

impl Exam {
    pub fn new(settings: &str) -> Self {
        Self::with(&[("corrige.yaml", &format!("{RUBRIC}{settings}"))])
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = folder(&[("exam/entregas/README.md", "Hand in here.\n")]);
        let exam = Self { repository: scratch.path().join("exam"), scratch };
        exam.git(&["init", "-q", "-b", "main"]);
        exam.commit("teacher", "08:00", files);
        exam.git(&["checkout", "-q", "-b", "work"]);
        exam
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        self.git_as("teacher", "08:30", arguments)
    }

    fn git_as(&self, who: &str, clock: &str, arguments: &[&str]) -> String {
        let mut command = isolated("git", &self.repository);
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), who).env(format!("GIT_{role}_EMAIL"), format!("{who}@example.org"));
            command.env(format!("GIT_{role}_DATE"), format!("2030-03-01T{clock}:00Z"));
        }
        Ran::of(command.args(arguments)).exits(0).out.trim().to_owned()
    }

    pub fn commit(&self, who: &str, clock: &str, files: &[(&str, &str)]) {
        files.iter().for_each(|(path, contents)| write(&self.repository, path, contents));
        self.git(&["add", "-A"]);
        self.git_as(who, clock, &["commit", "-q", "-m", "Work"]);
    }

    pub fn hand_in(self, program: &str) -> Self {
        self.commit("s01", "10:00", &[(OWN_FILE, program)]);
        self
    }

    /// A payload in the shape that GitHub sends, with this branch's commit.
    pub fn event(&self, action: &str, opened: &str, updated: &str) -> Value {
        let mut event: Value = serde_json::from_str(include_str!("pull_request.json")).unwrap();
        event["action"] = json!(action);
        event["pull_request"]["created_at"] = json!(format!("2030-03-01T{opened}:00Z"));
        event["pull_request"]["updated_at"] = json!(format!("2030-03-01T{updated}:00Z"));
        event["pull_request"]["head"]["sha"] = json!(self.git(&["rev-parse", "work"]));
        event
    }

    pub fn on_github(&self, command: &mut Command, event: &Value) -> Ran {
        write(self.scratch.path(), "event.json", &event.to_string());
        write(self.scratch.path(), "step-summary", "");
        command.env("GITHUB_EVENT_PATH", self.scratch.path().join("event.json"));
        Ran::of(command.env("GITHUB_STEP_SUMMARY", self.scratch.path().join("step-summary")))
    }

    pub fn ci_on(&self, event: &Value, options: &[&str]) -> Ran {
        self.on_github(corrige(&self.repository, &["ci", "--base", "main", "--out", "../out"]).args(options), event)
    }

    pub fn ci(&self, options: &[&str]) -> Ran {
        self.ci_on(&self.event("opened", "11:00", "11:00"), options)
    }

    pub fn file(&self, path: &str) -> String {
        read(self.scratch.path().join(path))
    }

    pub fn result(&self) -> Value {
        serde_json::from_str::<Value>(&self.file("out/results.json")).unwrap()["submissions"][0].take()
    }
}
