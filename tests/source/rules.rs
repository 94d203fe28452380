//! Rules that an instructor writes.

use corrige::check::source::judge;
use corrige::model::{Lang, Verdict};

use crate::{custom, java, java_main, marked_lines, python, run};

#[test]
fn java_constructs_are_found_by_name() {
    let code = "import java.util.Scanner;
        import java.io.*;
        class Game { public static void main(String[] args) {
            do { System.exit(0); } while (a);
            for (int x : xs) exit(1);
            if (a) {} else if (b) {}
            switch (a) { default: }
            try (var in = new Scanner(System.in)) { run(() -> 1); }
        } }
        record Camel() {}";
    for (pattern, lines) in [
        ("construct: imports, except: [Scanner]", &[2][..]),
        ("construct: imports, names: [java.util]", &[1]),
        ("construct: loops", &[4, 5]),
        ("construct: loops, names: [while]", &[]),
        ("construct: calls, names: [System.exit]", &[4]),
        ("construct: calls, names: [exit], values: ['1']", &[5]),
        ("construct: conditionals", &[6, 7]),
        ("construct: try", &[8]),
        ("construct: lambdas", &[8]),
        ("construct: variables", &[]),
        ("construct: classes", &[10]),
        ("construct: loops, language: python", &[]),
    ] {
        let outcome = run(&custom(&format!("source: {{penalty: 1, forbid: [{{{pattern}}}]}}")), java(code));
        assert_eq!(marked_lines(&outcome), lines, "{pattern}");
    }
}

#[test]
fn a_query_is_placed_at_its_use_capture_and_filtered_by_name() {
    let query = "(while_statement condition: (_) @name body: (block (break_statement) @use))";
    let check = custom(&format!("source: {{penalty: 1, forbid: [{{query: '{query}', names: ['True']}}]}}"));
    assert_eq!(marked_lines(&run(&check, python("while True:\n    break\nwhile x:\n    break\n"))), [2]);
    let check = custom(r#"source: {penalty: 1, forbid: [{query: '((identifier) @use (#eq? @use "goto"))'}]}"#);
    assert_eq!(marked_lines(&run(&check, python("x = 'goto'\ngoto = 1\n"))), [2]);
}

#[test]
fn the_cap_limits_the_total_and_every_use_is_still_shown() {
    let check = custom("source: {penalty: 2, cap: 5, forbid: [{construct: loops}, {construct: loops, names: [for]}]}");
    let outcome = run(&check, java_main(&"for (;;) {}\n".repeat(4)));
    assert_eq!(outcome.deductions.iter().map(|it| it.points.value()).collect::<Vec<_>>(), [2.0, 2.0, 1.0]);
    assert_eq!(marked_lines(&outcome), [1, 2, 3, 4]);
}

#[test]
fn points_follow_the_rules_met() {
    let rules = "forbid: [{construct: try}], require: [{construct: loops}, {construct: functions, at_least: 2}, {construct: calls}]";
    let check = custom(&format!("points: 8, source: {{{rules}}}"));
    let outcome = run(&check, python("def f():\n    while True: f()\n"));
    assert_eq!((outcome.verdict, outcome.share, outcome.deductions.len()), (Verdict::Partial, 0.75, 0));
    assert_eq!(outcome.evidence.len(), 1);
    assert_eq!(run(&check, python("def f():\n    while True: f()\ndef g(): pass\n")).verdict, Verdict::Pass);
}

#[test]
fn a_missing_requirement_is_deducted_only_when_the_code_parses() {
    let check = custom("source: {penalty: 5, require: [{construct: loops}]}");
    assert_eq!(run(&check, python("x = 1\n")).deductions.len(), 1);
    let broken = run(&check, python("whil x < 3:\n    x = 1\n"));
    assert_eq!((broken.verdict, broken.deductions.len()), (Verdict::Unsure, 0));
}

#[test]
fn every_file_counts_and_messages_follow_the_language() {
    let (rubric, check) = custom("source: {penalty: 1, forbid: [{construct: collections}]}");
    let rule = check.source.as_ref().unwrap();
    let mut other = python("x = []");
    other.path = "other.py".to_owned();
    let outcome = judge(&rubric, &check, rule, &[python("x = []"), other], Lang::Es);
    assert_eq!(outcome.deductions.iter().map(|it| it.file.as_str()).collect::<Vec<_>>(), ["game.py", "other.py"]);
    assert!(outcome.deductions[0].message.contains("una lista"));
    assert_eq!(judge(&rubric, &check, rule, &[], Lang::Es).verdict, Verdict::Absent);
}
