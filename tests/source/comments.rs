use corrige::model::Verdict;
use corrige::rubric::StylePart;

use crate::{built_in, marked_lines, python, run, style_part};

/// A program with a line of its own above each key part.
fn program([start, input, inversion, count, victory]: [&str; 5]) -> String {
    format!(
        "import random
{start}
s1 = random.randint(0, 1)
quedan = 9
while quedan > 0:
    {input}
    sala = input()
    {inversion}
    if sala == '1':
        s1 = 1 - s1
    {count}
    quedan = s1 + s2 + s3 + s4 + s5 + s6 + s7 + s8 + s9
{victory}
print('bravo')
"
    )
}

fn marked(code: &str) -> Vec<u32> {
    marked_lines(&run(&style_part("luces", StylePart::Comments), python(code)))
}

#[test]
fn a_comment_above_the_code_counts_whatever_its_words() {
    let code = program(["# una moneda", "# le pregunto", "# al revés", "'''las sumo'''", "# listo"]);
    assert_eq!(run(&built_in("luces", "style"), python(&code)).verdict, Verdict::Pass);
}

#[test]
fn a_comment_that_names_a_part_counts_anywhere() {
    assert_eq!(marked(&(program([""; 5]) + "\n# INVERSIÓN y validación\n")), [3, 12, 5]);
}

#[test]
fn a_trailing_comment_counts_for_its_line() {
    assert_eq!(marked(&program([""; 5]).replace("1 - s1", "1 - s1  # al revés")), [3, 7, 12, 5]);
}

#[test]
fn titles_rulers_and_switched_off_code_do_not_count() {
    let code = program(["# -----", "# entrada = input()", "# invertir(s1)", "# if quedan == 0:", "# print('fin')"]);
    assert_eq!(marked(&code).len(), 5);
    assert_eq!(marked(&format!("# Tarea de apellidoNombre\n{}", program([""; 5]))).len(), 5);
}

#[test]
fn a_legend_is_prose_although_it_parses() {
    assert_eq!(marked(&program(["# E = prendida", "# Sala (texto)", "# ok", "# ok", "# ok"])), [0; 0]);
}
