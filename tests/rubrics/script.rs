//! The `script` check, on small programs.

use corrige::check::script::submission_of;
use corrige::grade::{Error, Grader, Settings};
use corrige::model::{CheckResult, Evidence, Language, Points, Source, Step, SubmissionResult, Verdict};

use crate::load;

fn grader(top: &str, script: &str, solution: &str) -> Result<Grader, Error> {
    let text = format!(
        "format: 1\nid: t\ntitle: t\nlanguage: en\nruntimes: python\nreference: s.py\n{top}\n\
         checks: [{{id: it, points: 12, script: {{{script}}}}}]"
    );
    let rubric = load(&[("r.yaml", text.as_bytes()), ("s.py", solution.as_bytes())]).unwrap();
    Grader::new(rubric, Settings::default())
}

fn graded(top: &str, script: &str, solution: &str, program: &str) -> SubmissionResult {
    let source = Source { path: "p.py".into(), language: Language::Python, text: program.into() };
    grader(top, script, solution).unwrap().grade(&submission_of("s01", &[source])).unwrap()
}

fn judged(script: &str, program: &str) -> CheckResult {
    graded("limits: {turn_cpu_seconds: 0.3}", script, "", program).checks.remove(0)
}

#[track_caller]
fn verdicts(script: &str, programs: &[(&str, Verdict)]) {
    for &(program, verdict) in programs {
        let check = judged(script, program);
        assert_eq!(check.verdict, verdict, "{program}\n{}", check.message);
        assert_eq!(check.evidence.is_empty(), verdict == Verdict::Pass, "{program}");
    }
}

fn typed(check: &CheckResult) -> Vec<&str> {
    let Evidence::Play { steps, .. } = &check.evidence[0] else { panic!("{check:?}") };
    steps.iter().filter_map(|step| if let Step::Input { text } = step { Some(&**text) } else { None }).collect()
}

#[test]
fn text_is_blind_to_case_accents_and_spacing_unless_asked() {
    let (loose, exact) = ("print('ADIOS ,  mundo')", "print('Adiós, mundo')");
    verdicts("steps: {expect: 'Adiós, mundo'}", &[(loose, Verdict::Pass), ("print('Hola')", Verdict::Fail)]);
    verdicts("steps: {expect: 'Adiós, mundo', exact: true}", &[(loose, Verdict::Fail), (exact, Verdict::Pass)]);
    verdicts(r"steps: {regex: '^adiós ?, \S+$'}", &[(loose, Verdict::Pass), ("print('adios')", Verdict::Fail)]);
}

#[test]
fn a_repeated_question_is_not_an_answer() {
    let asks = |reply: &str| format!("while True:\n    input('Even or odd? ')\n    {reply}");
    let (silent, odd) = (asks("pass"), asks("print('odd')"));
    verdicts("steps: {send: 2, message: true}", &[(&silent, Verdict::Fail), (&odd, Verdict::Pass)]);
    verdicts("steps: {send: 2, absent: odd}", &[(&silent, Verdict::Pass), (&odd, Verdict::Fail)]);
    verdicts(
        "steps: {send: 2, expect: even, instead_of: odd}",
        &[(&silent, Verdict::Fail), (&odd, Verdict::Fail), (&asks("print('par')"), Verdict::Unsure)],
    );
}

#[test]
fn a_last_question_is_still_an_ending_but_a_crash_is_not() {
    verdicts(
        "steps: {send: 1, then: end}",
        &[
            ("while True:\n    input('n: ')\n    if input('More? (yes/no) ') == 'no': break", Verdict::Pass),
            ("while True: input('n: ')", Verdict::Fail),
            ("input('n: ')\nprint(1 / 0)", Verdict::Fail),
            ("input('n: ')\nwhile input('Command: ') != 'quit': pass", Verdict::Unsure),
        ],
    );
}

#[test]
fn questions_that_the_script_does_not_foresee_cost_nothing() {
    let script = "steps: {send: 4, numbers: {near: double, equals: 8}}";
    let after = |question: &str| format!("input('{question}')\nprint('double:', 2 * int(input('n: ')))");
    verdicts(script, &[(&after("Your name? "), Verdict::Pass), (&after("Level: "), Verdict::Unsure)]);
    verdicts(script, &[("print('double', 2 * int(input('Type it and press Enter')))", Verdict::Pass)]);
    verdicts("steps: {send: Eva, expect: hi Eva}", &[("print('Hi', input('Name: '))", Verdict::Pass)]);
    let with_aside = graded("asides: {when: level, send: 1}", script, "", &after("Level: "));
    assert_eq!(with_aside.checks[0].verdict, Verdict::Pass);
}

#[test]
fn a_draw_is_fixed_however_it_is_made() {
    let shows = |draw: &str| format!("from random import *\nprint('die', {draw})");
    let script = |required| {
        let draws = format!("draws: {{value: $n, from: 1, to: 6, required: {required}}}");
        format!("{draws}, steps: {{numbers: {{near: die, equals: $n}}}}, cases: [{{n: 1}}, {{n: 4}}]")
    };
    for (draw, lenient, strict) in [
        ("int(random() * 6) + 1", Verdict::Pass, Verdict::Pass),
        ("choice('123456')", Verdict::Pass, Verdict::Pass),
        ("[randint(1, 6), randint(1, 6)][1]", Verdict::Pass, Verdict::Pass),
        ("randint(0, 6)", Verdict::Pass, Verdict::Fail),
        ("randrange(6)", Verdict::Pass, Verdict::Fail),
        ("7", Verdict::Unsure, Verdict::Fail),
        ("randrange(6000) // 1000 + 11", Verdict::Unsure, Verdict::Unsure),
    ] {
        verdicts(&script(false), &[(&shows(draw), lenient)]);
        verdicts(&script(true), &[(&shows(draw), strict)]);
    }
    verdicts(&script(true), &[(&shows("seed(3) or randint(1, 6)"), Verdict::Fail)]);
    verdicts(
        "draws: {share: 0.05}, steps: {expect: hit, instead_of: miss}",
        &[(&shows("'hit' if random() < 0.1 else 'miss'"), Verdict::Pass)],
    );
}

#[test]
fn a_secret_drawn_anew_on_every_turn_is_a_fault() {
    let script = "draws: {value: 42, from: 1, to: 100}, steps: {send: [30, 42], then: end}";
    let anew = "from random import *\nwhile int(input('n: ')) != randint(1, 100): pass";
    verdicts(script, &[(anew, Verdict::Fail)]);
}

#[test]
fn a_table_gives_partial_credit_and_shows_the_shortest_failure() {
    let table = "steps: {send: $lines, numbers: {equals: $sum}}, cases: [{lines: [5, 6, -7, 0], sum: 4}, \
                 {lines: [2, 3, 0], sum: 5}, {lines: [-1, 0], sum: -1}]";
    let program = "t = 0\nwhile n := int(input()): t += abs(n)\nprint(t)";
    let check = judged(table, program);
    assert_eq!((check.verdict, check.points), (Verdict::Partial, Points::new(4.0)));
    assert_eq!(check.message, "The program fails 2 of 3 cases. The program should show the number -1. It shows 1.");
    assert_eq!(typed(&check), ["-1", "0"]);
    assert_eq!(judged(&format!("{table}, all_or_nothing: true"), program).points, Points::ZERO);
}

#[test]
fn a_program_that_hangs_is_not_played_again() {
    let table = "steps: {send: $n, expect: ok}, cases: [{n: 1}, {n: 2}, {n: 3}]";
    let always = judged(table, "input()\nwhile True: pass");
    assert_eq!((always.verdict, typed(&always)), (Verdict::Fail, vec!["1"]));
    assert!(!always.message.contains("cases"), "{}", always.message);
    let sometimes = judged(table, "n = input()\nwhile n == '2': pass\nprint('ok')");
    assert_eq!((sometimes.verdict, sometimes.points), (Verdict::Unsure, Points::new(4.0)));
}

#[test]
fn values_come_from_the_reference_whose_failure_is_never_the_students() {
    let script = "steps: {send: $n, numbers: {near: half, equals: reference}}, \
                  generate: {count: 6, seed: 1, values: {n: {from: 1, to: 99}}}";
    let (exact, whole) = ("print('half:', int(input()) / 2)", "print(int(input()) // 2, 'is half')");
    assert_eq!(graded("", script, exact, exact).checks[0].verdict, Verdict::Pass);
    assert_eq!(graded("", script, exact, whole).checks[0].verdict, Verdict::Partial);
    assert_eq!(graded("", script, whole, whole).checks[0].verdict, Verdict::Pass);
    assert!(matches!(grader("", script, "print(int(input()) / 0)"), Err(Error::Reference(_))));
}

#[test]
fn a_program_that_waits_for_the_end_of_its_input_is_undecided() {
    let reads_all = "import sys\nprint(sum(map(int, sys.stdin.read().split())))";
    let asks_again = "while True: input('Number? ')";
    let script = "steps: {send: [2, 3], numbers: {equals: 5}, then: end}";
    verdicts(script, &[(reads_all, Verdict::Unsure), (asks_again, Verdict::Fail)]);
}
