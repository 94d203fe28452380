use proptest::prelude::*;

use super::*;

fn screen(text: &str) -> Screen {
    Screen::new(text.to_owned())
}

fn values(text: &str) -> Vec<f64> {
    screen(text).numbers().iter().map(|number| number.value).collect()
}

#[test]
fn signs_decimals_ranges_and_rulers() {
    assert_eq!(values("(1-9): -3, 2.5. Turno-4 0.....1 01234567890123"), [1.0, 9.0, -3.0, 2.5, 4.0, 0.0, 1.0]);
    assert_eq!(values("\x1b[31mON: 7\x1b[0m"), [7.0]);
}

#[test]
fn a_slot_survives_a_change_of_wording_beside_it() {
    let hit = screen("Turno 3 - Avanza 2 casillas - Está en la casilla 12");
    let miss = screen("Turno 4 - No avanza - Esta en la casilla 12");
    let slots = hit.numbers()[2].slots;
    assert!(slots.iter().any(|&slot| miss.read(slot) == Some(12.0)));
}

#[test]
fn two_lanes_with_one_glyph_are_told_apart() {
    let before = screen("[J]| ;--;'\n[O]| ;--;'");
    let after = screen("¡Dentro; bien!\n[J]|     ;--;'\n[O]|   ;--;'");
    let moves: Vec<f64> = after
        .moving_columns(&before)
        .into_iter()
        .filter_map(|slot| Some(after.read(slot)? - before.read(slot)?))
        .collect();
    assert!(moves.contains(&4.0) && moves.contains(&2.0), "{moves:?}");
}

#[test]
fn yes_or_no_questions_are_told_from_sentences() {
    let (yes, no) = (|word: &str| ["s", "si"].contains(&word), |word: &str| ["n", "no"].contains(&word));
    for question in ["¿Otra? (S/N)", "¿Seguimos?\n1. Sí\n2. No\nOpción:", "responde si o no"] {
        assert!(Prompt::new(question).is_yes_or_no(&yes, &no), "{question}");
    }
    assert!(!Prompt::new("Si no aciertas no avanzas. Agujero:").is_yes_or_no(&yes, &no));
}

#[test]
fn options_are_read_with_their_words_on_either_side() {
    let leaving = |label: &str| label.contains("salir");
    assert_eq!(Prompt::new("[1] Jugar  [2] Salir\n>").option(&leaving).as_deref(), Some("2"));
    assert_eq!(Prompt::new("Salir (0), jugar (1):").option(&leaving).as_deref(), Some("0"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn any_text_can_be_read(first in "(\\PC|[-0-9. \n\x1b\\[/]){0,200}", second in "(?s).{0,80}") {
        let (first, second) = (screen(&first), screen(&second));
        for number in first.numbers() {
            prop_assert_eq!(first.read(number.slots[0]), Some(number.value));
            let (before, after) = first.around(number);
            prop_assert!(before.len() + after.len() < first.lines()[number.line].len());
        }
        for slot in first.moving_columns(&second) {
            prop_assert!(first.read(slot).is_some());
        }
        let prompt = Prompt::new(first.raw());
        prop_assert!(prompt.options().iter().all(|(digit, _)| digit.len() == 1));
        prop_assert!(!prompt.is_yes_or_no(&|_| true, &|_| false));
    }
}
