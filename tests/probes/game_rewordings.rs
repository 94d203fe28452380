//! Games described in YAML: other words, names, draws and ways of keeping the state change no verdict.

use crate::class::{BATTLE, GUESS, JAVA_RACE, SNAIL, reworded};

#[test]
fn the_race() {
    JAVA_RACE.assert_verdicts(&[
        reworded(&[]),
        reworded(&[("square", "a"), ("rival", "b"), ("turn", "c"), ("misses", "d")]),
        reworded(&[("Acierto: avanza", "Miss"), ("Fallo", "Hit"), ("Turno", "#"), ("Elija un agujero", "?")]),
        reworded(&[("ball * 100 < chance", "ball * 100 >= 100 - chance"), ("stone < 0.1", "stone > 0.9")]),
        reworded(&[("stone < 0.1", "(int) (stone * 100) % 10 == 3")]),
        reworded(&[("1 + (int) (Math.random() * 3)", "3 - new java.util.Random().nextInt(3)")]),
        reworded(&[("int square = 0;", "int[] at = {0};"), ("square", "at[0]")]),
        reworded(&[
            ("int misses = 0;", "int misses = 0, best = 0;"),
            ("rival += step;", "rival += step; best += advance;"),
        ]),
    ]);
}

#[test]
fn the_snail() {
    SNAIL.assert_verdicts(&[
        reworded(&[]),
        reworded(&[("depth", "p"), ("water", "q"), ("day", "r"), ("Jornada", "Day")]),
        reworded(&[("10 + (int) (Math.random() * 11)", "20 - (int) (Math.random() * 11)"), ("< 0.35", ">= 0.65")]),
        reworded(&[("sky < 0.05", "sky > 0.95"), ("sky < 0.15", "sky < 0.10")]),
        reworded(&[("está a \" + depth", "está a \" + -depth")]),
        reworded(&[("int row = 0; row <= well; row++", "int row = well; row >= 0; row--")]),
    ]);
}

#[test]
fn the_battle() {
    BATTLE.assert_verdicts(&[
        reworded(&[]),
        reworded(&[("hero", "one"), ("vampire", "two"), ("acierta", "¡zas!"), ("falla", "¡uy!")]),
        reworded(&[("(int) (Math.random() * 3)", "2 - (int) (Math.random() * 3)"), ("< 0.8", "> 0.2")]),
        reworded(&[
            ("4) Defenderse  5) Poción", "4) Poción  5) Escudo"),
            ("== 5", "== 9"),
            ("== 4", "== 5"),
            ("== 9", "== 4"),
        ]),
    ]);
}

#[test]
fn the_guessing_game() {
    GUESS.assert_verdicts(&[
        reworded(&[]),
        reworded(&[("Muy bajo.", "Go higher"), ("Muy alto.", "Go lower"), ("secreto", "x")]),
        reworded(&[("intentos!\")", "intentos!\")\ninput()")]),
        reworded(&[("random.randint(1, 100)", "100 - int(random.random() * 100)")]),
    ]);
}
