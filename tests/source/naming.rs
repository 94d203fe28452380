use corrige::model::{Source, Verdict};
use corrige::rubric::StylePart;

use crate::{java, java_main, marked_lines, python, run, style_part};

fn marked(source: Source) -> Vec<u32> {
    marked_lines(&run(&style_part("luces", StylePart::Naming), source))
}

#[test]
fn conventional_names_in_any_language_are_right() {
    let code = "s1 = s9 = 0\naño = número_sala = 1\nMÁXIMO = 9\nE = 'E'\nfor k in 'ab': pass\n\
        i = 0\nwhile i < 9:\n    i += 1\ndef contar_luces(piso): pass\n_ = 1";
    assert_eq!(marked(python(code)), [0; 0]);
    let body = "final int META_FINAL = 60, máximo = 5; int posiciónAño, agujero1; Scanner sc; for (int i = 0;;) {} \
        try {} catch (Exception e) {}";
    assert_eq!(marked(java_main(body)), [0; 0]);
}

#[test]
fn meaningless_and_unconventional_names_are_marked_once_each() {
    let code = "x = 1\nx = 2\naaa = 1\ncosa2 = 1\nnumeroSala = 1\nTOTAL = 0\nTOTAL += 1\ndef Contar(): pass";
    assert_eq!(marked(python(code)), [1, 3, 4, 5, 6, 8]);
    let code =
        "class carrera {\nstatic final int meta = 60;\nint Turno;\nint mi_turno;\nint p1, p2;\nvoid Pintar() {}\n}";
    assert_eq!(marked(java(code)), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn nine_numbered_rooms_are_one_choice_of_name() {
    let rooms =
        |stem: &str| python(&(1..=9).map(|room| format!("{stem}{room} = 0\n{stem}{room} = 1\n")).collect::<String>());
    assert_eq!(marked(rooms("l")), [0; 0]);
    assert_eq!(marked(rooms("Sala")), [1]);
}

#[test]
fn a_part_is_full_at_ninety_percent_and_proportional_below() {
    let check = style_part("luces", StylePart::Naming);
    let good = "uno = dos = tres = cuatro = cinco = seis = siete = ocho = nueve = 0\n";
    assert_eq!(run(&check, python(&format!("{good}x = 0"))).verdict, Verdict::Pass);
    let share = run(&check, python(&format!("{good}x = y = z = 0"))).share;
    assert!((share - 0.75 / 0.9).abs() < 1e-9, "{share}");
}
