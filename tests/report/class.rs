//! A small class with one submission of every kind.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use corrige::model::*;
use corrige::report::write_all;
use serde_json::json;
use tempfile::TempDir;

/// Markup, a formula and terminal commands at once. If any of it runs in a browser, `window.broken` is set.
pub const HOSTILE: &str = "=1+1\"'></noscript></pre></title></script><img src=x onerror='window.broken=1'>\
                           <script>window.broken=1</script>]]>\x1b[31m\x1b]0;x\x07\x08\u{202e}\x1b";
/// What a reader sees of it.
pub const HOSTILE_AS_TEXT: &str = "</noscript></pre></title></script><img src=x onerror='window.broken=1'>";

const CHECKS: [(&str, &str, f64, f64); 5] = [
    ("adjacency", "A press inverts its neighbours", 60.0, 0.0),
    ("finish", "The race ends at the goal", 25.0, 0.0),
    ("style", "Tidy code", 15.0, 0.0),
    ("forbidden", "No forbidden constructs", 0.0, 0.0),
    ("hints", "Hints", 0.0, 2.0),
];

pub fn perfect(id: &str) -> SubmissionResult {
    let check = |(id, _, max, bonus): (&str, &str, f64, f64)| CheckResult {
        id: id.into(),
        verdict: Verdict::Pass,
        points: Points::new(max),
        max: Points::new(max),
        bonus: Points::new(bonus),
        message: "It works.".into(),
        advice: None,
        evidence: Vec::new(),
        overridden: false,
    };
    let text = format!("# the work of {id}\nimport random\n\ndef press(room):\n\tprint(room)\n");
    SubmissionResult {
        id: id.into(),
        score: Points::new(100.0),
        highest: Points::new(100.0),
        max: Points::new(100.0),
        bonus: Points::new(2.0),
        checks: CHECKS.map(check).into(),
        fingerprint: "0123abcd".into(),
        sources: vec![Source { path: "luces.py".into(), language: Language::Python, text }],
        ..SubmissionResult::default()
    }
}

fn losing(id: &str, check: usize, verdict: Verdict, lost: f64, evidence: Vec<Evidence>) -> SubmissionResult {
    let mut submission = perfect(id);
    let (lost, check) = (Points::new(lost), &mut submission.checks[check]);
    (check.verdict, check.points, check.evidence) = (verdict, check.points - lost, evidence);
    check.message = "Room 6 does not invert room 9.".into();
    submission.score = submission.score - lost;
    if verdict != Verdict::Unsure {
        submission.highest = submission.score;
    }
    submission
}

fn play(turns: usize, printed: &str, picture: Picture) -> Evidence {
    let turn = [
        Step::Draw { share: 0.5, outcomes: Some(2), text: "randint(0, 1) = 1".into(), line: 2 },
        Step::Output { text: format!("{printed}\nRoom? ") },
        Step::Input { text: "6".into() },
    ];
    let steps = std::iter::repeat_n(turn, turns).flatten().collect();
    Evidence::Play { steps, expected: "4 rooms lit".into(), seen: printed.into(), picture: Some(picture) }
}

fn board() -> Picture {
    Picture::Board {
        before: vec![1],
        press: Some(6),
        expected: vec![1, 3, 5, 6, 9],
        seen: Some(vec![1, 3, 5, 6]),
        seen_lit: Some(4),
    }
}

pub fn of(mut submissions: Vec<SubmissionResult>) -> Results {
    submissions.sort_by(|a, b| a.id.cmp(&b.id));
    let checks = CHECKS.map(|(id, title, max, bonus)| {
        json!({"id": id, "title": title, "max": max, "max_bonus": bonus, "level": 1,
               "required": max > 15.0, "suggestion": id == "style"})
    });
    let scale = json!({"min": 1, "max": 7, "pass_mark": 4, "pass_at": 60});
    let rubric = json!({"id": "luces", "hash": "abc", "title": "Lab 1", "checks": checks, "scale": scale});
    serde_json::from_value(json!({"format": 1, "language": "en", "rubric": rubric, "submissions": submissions}))
        .unwrap()
}

pub fn class() -> Results {
    let mut faulty = losing("nunezBea", 0, Verdict::Partial, 7.5, vec![play(1, "Lit: 4", board())]);
    faulty.checks[3].verdict = Verdict::Fail;
    let (points, file) = (Points::new(20.0), "luces.py".into());
    faulty.deductions = vec![Deduction { check: "forbidden".into(), points, file, line: 4, message: "No def.".into() }];
    (faulty.score, faulty.highest) = (Points::new(72.5), Points::new(72.5));
    faulty.student.moodle_id = Some("12".into());

    let track = Picture::Track { goal: 60, expected: 60, seen: Some(54) };
    let plays = vec![play(1, "Square 54", track.clone()), play(30, "Square 54", track)];
    let unsure = losing("rojasCarlos", 1, Verdict::Unsure, 25.0, plays);

    let mut rejected = SubmissionResult { status: Status::Rejected, late: true, ..perfect("pr-7") };
    rejected.rejections = vec![
        Rejection { rule: RejectionRule::Late, message: "It came 5 minutes late.".into() },
        Rejection { rule: RejectionRule::ForeignFiles, message: "It changes entregas/perezAna/luces.py.".into() },
    ];
    rejected.handed_in = "2026-11-22T13:20:00Z".parse().ok();
    rejected.student = Identity { login: Some("ddiaz".into()), pull_request: Some(7), ..Identity::default() };

    let decision = |stale| AppliedOverride {
        check: Some("finish".into()),
        change: "finish is set to 25 points.".into(),
        reason: "Played by hand, like that of Nuñez Bea.".into(),
        stale,
    };
    let mut overridden = SubmissionResult { overrides: vec![decision(false)], ..perfect("vegaEva") };
    overridden.checks[1].overridden = true;
    faulty.student.names = vec!["Nuñez Bea".into()];

    let mut results = of(vec![
        perfect("perezAna"),
        faulty,
        unsure,
        rejected,
        overridden,
        SubmissionResult { overrides: vec![decision(true)], ..perfect("stale") },
        SubmissionResult { status: Status::Error, score: Points::ZERO, checks: Vec::new(), ..perfect("crashed") },
    ]);
    let side = |id: &str| MatchSide { id: id.into(), file: "luces.py".into(), lines: vec![(2, 4)], sample: None };
    let sample = MatchSide { sample: Some("# a sample\nimport random\n".into()), ..side("correct") };
    results.copies = vec![
        Match { left: side("nunezBea"), right: side("perezAna"), share: 0.93 },
        Match { left: side("vegaEva"), right: sample, share: 0.8 },
    ];
    results.notices = vec!["stale and pr-7 come from one login.".into()];
    results.deadline = "2026-11-22T13:15:00Z".parse().ok();
    results
}

/// The class, and one more submission with [`HOSTILE`] wherever a student's text can reach.
pub fn with_hostile() -> Results {
    let text = || HOSTILE.to_owned();
    let evidence = vec![play(1, HOSTILE, board()), Evidence::Source { file: text(), line: 1, message: text() }];
    let mut hostile = losing(HOSTILE, 1, Verdict::Fail, 25.0, evidence);
    hostile.checks[1].message = text();
    hostile.sources = vec![Source { path: text(), language: Language::Python, text: text() }];
    hostile.notes = vec![Note { message: text(), review: true, ..Note::default() }];
    hostile.status = Status::Rejected;
    hostile.rejections = vec![Rejection { rule: RejectionRule::Place, message: text() }];
    hostile.student = Identity { names: vec![text()], moodle_id: Some("66".into()), ..Identity::default() };
    let side = || MatchSide { id: text(), file: text(), lines: vec![(1, 1)], sample: None };
    let mut results = class();
    results.copies.insert(0, Match { left: side(), right: side(), share: 1.0 });
    results.notices.push(text());
    results.submissions.insert(0, hostile);
    results
}

/// A folder that holds a class's results.
pub struct Graded(TempDir);

impl Graded {
    pub fn new(results: &Results) -> Self {
        let folder = tempfile::tempdir().unwrap();
        write_all(results, folder.path()).unwrap();
        Self(folder)
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs `corrige export` in the folder, and gives what it printed on each stream.
    pub fn export(&self, arguments: &str, code: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_corrige"));
        let ran = command.current_dir(self.folder()).arg("export").args(arguments.split(' ')).assert().code(code);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        (text(&ran.get_output().stdout), text(&ran.get_output().stderr))
    }
}

/// The cells under some headings, a row to a string.
pub fn columns(csv: &str, headings: &[&str]) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let header = reader.headers().unwrap().clone();
    let at: Vec<usize> =
        headings.iter().map(|wanted| header.iter().position(|cell| cell == *wanted).unwrap()).collect();
    reader
        .records()
        .map(Result::unwrap)
        .map(|row| at.iter().map(|&at| &row[at]).collect::<Vec<_>>().join("|"))
        .collect()
}

pub fn assert_no_control_characters(text: &str) {
    assert_eq!(text.chars().find(|&c| (c.is_control() && c != '\n' && c != '\t') || c == '\u{202e}'), None);
}
