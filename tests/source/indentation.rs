use corrige::model::{Source, Verdict};
use corrige::rubric::StylePart;

use crate::{java, marked_lines, python, run, style_part};

fn marked(source: Source) -> Vec<u32> {
    marked_lines(&run(&style_part("camellos", StylePart::Indentation), source))
}

/// One program, with `|` for a line break and `>` for a step.
const STYLES: [&str; 6] = [
    "class A {|>void f() {|>>if (a|>>>>&& b) {|>>>g(1,|>>>>>2);|>>} else if (b) {|>>>g();|>>} else|>>>g();|>}|}",
    "class A|{|>void f()|>{|>>if (a)|>>{|>>>g();|>>}|>>else|>>{|>>>g();|>>}|>}|}",
    "class A|>{|>void f()|>>{|>>if (a)|>>>{|>>>g();|>>>}|>>}|>}",
    "class A|{|>void f()|>{|>>if (a)|>>>{|>>>>g();|>>>}|>}|}",
    "class A {|>void f() {|>>try {|>>>g(); }|>>catch (E e) {|>>>g(); } } }",
    "class A {|>void f() {|>>switch (a) {|>>case 1:|>>>g();|>>default: {|>>>g();|>>}|>>}|>>switch (a) {|>>>case 1 -> g();|>>}|>}|}",
];

fn written(layout: &str, step: &str) -> String {
    let line = |line: &str| {
        let code = line.trim_start_matches('>');
        step.repeat(line.len() - code.len()) + code + "\n"
    };
    layout.split('|').map(line).collect()
}

#[test]
fn any_consistent_step_and_brace_style_is_right() {
    for step in ["  ", "   ", "    ", "\t"] {
        for layout in STYLES {
            assert_eq!(marked(java(&written(layout, step))), [0; 0], "{}", written(layout, step));
        }
        let code = written("while a:|>if b: c()|>elif d:|>>e(1,|2)|# note|>else:|>>f()", step);
        assert_eq!(marked(python(&code)), [0; 0], "{code}");
    }
}

#[test]
fn tabs_that_line_up_with_spaces_are_right() {
    assert_eq!(marked(java("class A {\n    void f() {\n\t\tg();\n        g();\n\t}\n}")), [0; 0]);
}

#[test]
fn a_misplaced_line_is_marked_alone() {
    let marked = |layout| marked(java(&written(layout, "    ")));
    assert_eq!(marked("class A {|>void f() {|>>g();|>>>g();|>>g();|>}|}"), [4]);
    assert_eq!(marked("class A {|>void f() {|>>g();|>> if (a) {|>>>g();|>>}|>>g();|>}|}"), [4]);
    assert_eq!(marked("class A {|>void f() {|>>if (a) {|>>>g();|>>>}|>}|}"), [5]);
}

#[test]
fn a_block_with_another_step_is_one_fault() {
    assert_eq!(marked(python("if a:\n    b()\nif a:\n  b()\n  c()\n  d()\nif a:\n    b()\n")), [4]);
}

#[test]
fn code_with_no_indentation_earns_little() {
    let code = format!("class A {{\nvoid f() {{\n{}}}\n}}", "g();\n".repeat(30));
    let outcome = run(&style_part("camellos", StylePart::Indentation), java(&code));
    assert!(outcome.verdict == Verdict::Partial && outcome.share < 0.15, "{outcome:?}");
    assert_eq!(outcome.evidence.len(), 8);
}

#[test]
fn a_python_syntax_error_is_not_blamed_on_indentation() {
    let code = "while a:\n    if b == 1:\n        c()\n    else b == 2:\n        d()\n    e()\nf()\n";
    assert_eq!(marked(python(code)), [0; 0]);
}
