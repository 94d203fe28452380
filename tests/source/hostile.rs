//! Sources that nobody writes in good faith.

use corrige::check::source::copies;
use corrige::model::{Outcome, Points, Source, SubmissionResult, Verdict};
use proptest::prelude::*;

use crate::{built_in, custom, java, java_main, python, run};

fn everything(source: &Source) -> Vec<Outcome> {
    let submission = |id: &str| SubmissionResult { id: id.into(), sources: vec![source.clone()], ..Default::default() };
    assert!(copies(&[submission("a"), submission("b")], &[]).len() <= 1);
    CHECKS.with(|checks| checks.iter().map(|check| run(check, source.clone())).collect())
}

thread_local! {
    static CHECKS: [(corrige::rubric::Rubric, corrige::rubric::Check); 5] = [
        built_in("luces", "forbidden"),
        built_in("luces", "concepts"),
        built_in("luces", "style"),
        built_in("camellos", "style"),
        custom("source: {penalty: 1, forbid: [{query: '(block (_) @use)'}]}"),
    ];
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let nested = |open: &str, close: &str| format!("{}{}", open.repeat(3_000), close.repeat(3_000));
    let sources = [python(&format!("x = {}", nested("[", "]"))), java_main(&nested("if (a) {", "}"))];
    let small_stack = std::thread::Builder::new().stack_size(256 * 1024);
    let outcomes = small_stack.spawn(move || sources.map(|source| everything(&source))).unwrap().join().unwrap();
    let deductions = &outcomes[0][0].deductions;
    assert_eq!(deductions.len(), 200);
    assert_eq!(deductions.iter().map(|it| it.points).sum::<Points>(), Points::new(60_000.0));
}

#[test]
fn what_is_beyond_the_parser_goes_to_a_person() {
    let blocks: String = (0..600).map(|depth| format!("{}if 'a':\n", " ".repeat(depth))).collect();
    for outcome in everything(&python(&blocks)) {
        assert_eq!((outcome.verdict, outcome.deductions.len()), (Verdict::Unsure, 0));
        assert!(outcome.notes[0].review);
    }
}

#[test]
fn a_students_text_stays_text() {
    let check = custom("source: {penalty: 1, forbid: [{query: '(string) @use'}]}");
    let outcome = run(&check, python(&format!("x = '\x1b[2J\u{202e}{}'", "a".repeat(500))));
    let message = &outcome.deductions[0].message;
    assert!(message.len() < 150 && !message.contains(['\x1b', '\u{202e}']), "{message}");
}

#[test]
fn an_empty_program_earns_no_style() {
    assert_eq!(run(&built_in("luces", "style"), python("# inicio\n")).verdict, Verdict::Absent);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(150) })]

    #[test]
    fn any_jumble_is_judged_within_its_own_lines(
        text in r#"(if |else|for |while |def |class |import |int |try|ñ|x|60|f\(|[ \t\n]|\n  |[-+=(){}\[\]:;,.#"'\\\r\x00]|//|/\*|""")*"#,
    ) {
        for outcome in [python(&text), java(&text)].iter().flat_map(everything) {
            prop_assert!((0.0..=1.0).contains(&outcome.share));
            prop_assert!(crate::marked_lines(&outcome).iter().all(|&line| line as usize <= text.split('\n').count()));
        }
    }
}
