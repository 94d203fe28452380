use crate::class::{JAVA_RACE, reworded};

const BALL: &str = "double ball = Math.random();";
const HIT: &str = "ball * 100 < chance";
const ASK: &str = "System.out.print(\"Elija un agujero: \");";
const LANE: &str = "\"[J]| \" + \" \".repeat(square) + \";--;'\"";
const RIVAL_LANE: &str = "System.out.println(\"[O]| \" + \" \".repeat(rival) + \";--;'\");";
const SQUARE: &str = " + \" - Está en la casilla \" + square";
const RIVAL_SQUARE: &str = " + \" - Está en la casilla \" + rival";
const BANNER: &str = "System.out.println(\"CARRERA DE CAMELLOS\");";
const FAREWELL: &str = "System.out.println(\"El juego ha terminado\");";

#[test]
fn any_random_api_mapping_and_order() {
    JAVA_RACE.assert_verdicts(&[
        reworded(&[]),
        reworded(&[(HIT, "ball * 100 >= 100 - chance"), ("stone < 0.1", "stone >= 0.9")]),
        reworded(&[(BALL, "int ball = new java.util.Random().nextInt(10) + 1;"), (HIT, "ball * 10 <= chance")]),
        reworded(&[(BALL, "int ball = java.util.concurrent.ThreadLocalRandom.current().nextInt(1, 101);"), (HIT, "ball <= chance")]),
        reworded(&[(BALL, "int ball = (int) (Math.random() * 100);"), (HIT, "ball % 10 < chance / 10")]),
        reworded(&[("stone < 0.1", "(int) (stone * 10) == 5")]),
        reworded(&[(BALL, ""), (ASK, &format!("{BALL} {ASK}"))]),
        reworded(&[(BALL, ""), (BANNER, BALL), ("rival += step;", "rival += step; ball = Math.random();")]),
        reworded(&[(BALL, "double[] balls = new double[5]; for (int i = 1; i < 5; i++) balls[i] = Math.random(); double ball = balls[hole];")]),
    ]);
}

#[test]
fn any_way_to_show_the_race() {
    JAVA_RACE.assert_verdicts(&[
        reworded(&[(SQUARE, ""), (RIVAL_SQUARE, "")]),
        reworded(&[(SQUARE, ""), (LANE, "\"..\".repeat(square) + \"🐫\"")]),
        reworded(&[
            (SQUARE, ""),
            (LANE, "\"|\" + \"-\".repeat(square / 2) + \"C\" + \"-\".repeat(40 - square / 2) + \"|\""),
        ]),
        reworded(&[(LANE, "\" \".repeat(70 - square) + \"\\033[33m@\\033[0m\"")]),
        reworded(&[("\"Acierto: avanza \" + advance", "\"Acierto: avanza \" + hole")]),
        reworded(&[(RIVAL_LANE, ""), (RIVAL_SQUARE, "")]),
 reworded(&[("\"Turno \" + turn + \" - Está en la casilla", "\"T\" + turn + \" -> casilla")]),
 reworded(&[("\"Fallo\"", "\"La bola cae fuera\"")]),
        reworded(&[
            ("\"Turno \" + turn + \" - Está", "\"Está"),
            (FAREWELL, "System.out.println(turn + \" rondas en total\");"),
        ]),
        reworded(&[
            ("Turno ", "Round#"),
            ("Está en la casilla", "tile"),
            ("El ordenador avanza", "Other camel:"),
            ("tropieza", "oops"),
        ]),
        // Both camels share a lane, and the player's covers the other.
 reworded(&[(RIVAL_LANE, ""), (RIVAL_SQUARE, ""), ("\"El ordenador avanza \" + step", "\"\""), (LANE, "new StringBuilder(\"_\".repeat(70)).replace(rival, rival + 1, \"O\").replace(square, square + 1, \"J\")")]),
 // The camel is drawn again for every square that it moves.
 reworded(&[("square += advance;", &format!("while (advance-- > 0) {{ square++; System.out.println({LANE}); }}"))]),
 // The board lags one turn, and the last move is never drawn.
        reworded(&[
            ("turn++;", "turn++; int was = square;"),
            ("repeat(square)", "repeat(was)"),
            ("casilla \" + square", "casilla \" + was"),
        ]),
    ]);
}

#[test]
fn any_questions_around_the_race() {
    JAVA_RACE.assert_verdicts(&[
        reworded(&[(ASK, "")]),
 // The lost turns go round the loop, drawing again before the next question.
 reworded(&[(BALL, ""), (BANNER, "int rest = 0;"), (ASK, &format!("{BALL} if (rest > 0) {{ rest--; turn++; continue; }} {ASK}")), ("turn += 2;", "rest = 2;")]),
 // Each turn is a call of its own.
 reworded(&[("public static void main(String[] args) {", "public static void main(String[] args) { play(0, 0, 0, 0); }\n static void play(int square, int rival, int turn, int misses) {"), ("int square = 0;", ""), ("int rival = 0;", ""), ("int turn = 0;", ""), ("int misses = 0;", ""), ("while (square", "if (square"), ("casilla \" + rival);", "casilla \" + rival); play(square, rival, turn, misses); return;")]),
        reworded(&[("keyboard.nextInt()", "Integer.parseInt(new Scanner(System.in).nextLine())")]),
        reworded(&[(BANNER, "System.out.println(\"FERIA 2026: gana quien llega a 60\\nTu nombre:\"); keyboard.nextLine();")]),
        reworded(&[(BANNER, "System.out.println(\"1. Reglas\\n2. Jugar\"); while (keyboard.nextInt() != 2) System.out.println(\"Tira y avanza\");")]),
        reworded(&[(BALL, &format!("keyboard.nextLine(); System.out.println(\"Pulsa Enter para lanzar\"); keyboard.nextLine(); {BALL}"))]),
        reworded(&[(FAREWELL, "System.out.println(\"¿Otra carrera? (s/n)\"); if (keyboard.next().equals(\"s\")) main(args);")]),
    ]);
}

#[test]
fn fields_with_no_first_value_and_drawings_beside_text() {
    let fields = "static int square, rival, turn, misses; public static void main(";
    JAVA_RACE.assert_verdicts(&[
        reworded(&[
            ("public static void main(", fields),
            ("int square = 0;", ""),
            ("int rival = 0;", ""),
            ("int turn = 0;", ""),
            ("int misses = 0;", ""),
            (SQUARE, ""),
        ]),
        reworded(&[(LANE, "turn + \" {\" + \"-\".repeat(square / 3) + \"Ñ}\"")]),
        reworded(&[(LANE, "\"Fila de \" + (turn % 2 == 0 ? \"hoy\" : \"ahora\") + \"*\".repeat(square)")]),
    ]);
}
