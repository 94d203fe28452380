//! Programs that cannot be played get a verdict with its reason, and the batch goes on.

use corrige::model::{Evidence, Status, Step, Verdict};

use crate::class::{LUCES, Variant, grade, reworded};

#[test]
fn each_kind_of_breakage_is_explained() {
    let cases: [(&str, &[u8], &str, &str); 6] = [
        ("crashes", b"print('hola')\nprint(1 / 0)\n", "adjacency", "line 2 with an error: ZeroDivisionError"),
        ("empty", b"", "builds", "No program"),
        ("floods", b"while True:\n    print('luz' * 100)\n", "adjacency", "prints without end"),
        ("loops", b"x = 0\nwhile True:\n    x += 1\n", "adjacency", "loop that neither ends"),
        ("odd-bytes", b"import sys\nsys.stdout.buffer.write(b'\\xff\\xfe')\n", "adjacency", "never asks for a room"),
        ("syntax", b"if x = 1:\n    print(x)\n", "builds", "line 1"),
    ];
    let class = tempfile::tempdir().unwrap();
    for (id, source, ..) in cases {
        std::fs::create_dir(class.path().join(id)).unwrap();
        std::fs::write(class.path().join(id).join("luces_laboratorio.py"), source).unwrap();
    }
    let results = grade("luces", class.path(), &[]);
    assert_eq!(results.submissions.len(), cases.len());
    for ((id, _, check, says), result) in cases.into_iter().zip(&results.submissions) {
        assert_eq!((result.id.as_str(), result.status == Status::Error), (id, false));
        let check = result.check(check).unwrap();
        assert!(check.verdict != Verdict::Pass && check.message.contains(says), "{id}: {check:?}");
    }
    let crash = &results.submissions[0].check("adjacency").unwrap().evidence;
    assert!(matches!(&crash[1], Evidence::Source { file, line: 2, .. } if file == "luces_laboratorio.py"), "{crash:?}");
    assert_eq!(results.submissions[5].check("victory").unwrap().verdict, Verdict::Skipped);
}

#[test]
fn a_program_that_prints_a_great_deal_on_every_move_is_referred() {
    let chatty = reworded(&[("# Inversion", "print('~' * 900_000)")]);
    let results = LUCES.grade(&[chatty]);
    let check = results.submissions[0].check("adjacency").unwrap();
    assert!(check.verdict == Verdict::Unsure && check.message.contains("printed too much"), "{check:?}");
}

/// It runs `code` on one press of one board, which only the walk over every board reaches.
fn on_one_move(code: &str) -> Variant {
    reworded(&[("# Inversion", &format!("if (floor, press) == ('EAEAAEEAA', 8):\n            {code}"))])
}

#[test]
fn a_play_that_breaks_among_rehearsed_ones_is_told_as_itself() {
    let results = LUCES.assert_verdicts(&[
        on_one_move("1 / 0").losing(&["adjacency"], "8"),
        on_one_move("while True: pass").losing(&["adjacency"], "8"),
        on_one_move("while True: print('luz' * 100)").losing(&["adjacency"], "8"),
    ]);
    for (result, ending) in results.submissions.iter().zip(["ZeroDivisionError", "in a loop", "prints without end"]) {
        let Evidence::Play { steps, seen, .. } = &result.check("adjacency").unwrap().evidence[0] else { panic!() };
        let typed = steps.iter().rev().find_map(|step| if let Step::Input { text } = step { Some(text) } else { None });
        assert!(seen.contains(ending) && typed.unwrap() == "8", "{seen}: {steps:?}");
    }
}

#[test]
fn a_correct_program_that_a_rehearsal_cannot_finish_loses_nothing() {
    LUCES.assert_verdicts(&[
        on_one_move("input('Pulsa Enter para continuar')"),
        on_one_move("sum(range(20_000_000))"),
        on_one_move("import _thread; held = _thread.allocate_lock(); held.acquire(); held.acquire(timeout=0.6)"),
    ]);
}
