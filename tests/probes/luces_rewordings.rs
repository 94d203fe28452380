use crate::class::{LUCES, reworded};

const LIT: &str = "print(f\"Encendidas: {lit}\")";
const UNLIT: &str = "print(f\"Apagadas: {9 - lit}\")";
const BANNER: &str = "print(\"LUCES DEL LABORATORIO\")";
const DRAW: &str = "random.randint(0, 1) == 1";
const AGAIN: &str = "again = input(\"¿Otra partida? (s/n) \")";
const OFFER: &str = "if attempts > 10 and input(\"¿Quieres una pista? (s/n) \") == \"s\":";

#[test]
fn any_wording_of_the_counts() {
    LUCES.assert_verdicts(&[
        reworded(&[]),
        reworded(&[(LIT, "print(9 - lit, 'a oscuras y', lit, 'prendidas')"), (UNLIT, "pass")]),
        reworded(&[(LIT, "print(f'\\033[33m🟡 {lit}\\033[0m', end=' ')"), (UNLIT, "print(f'⚫ {9 - lit}')")]),
        reworded(&[(LIT, "print('LIGHTS ON\\n  ', lit)"), (UNLIT, "print('LIGHTS OFF\\n  ', 9 - lit)")]),
        reworded(&[(LIT, "print('Solo queda una luz' if lit == 1 else f'Quedan {lit} luces de 9')")]),
        reworded(&[("encendidas", "foo"), ("Encendidas", "Foo"), ("apagadas", "bar"), ("Apagadas", "Bar")]),
        reworded(&[
            ("print(f\"Sala {press} elegida\")", "print(attempts, press, lit, end='; ') if mode == '4' else 0"),
            (LIT, "mode == '4' or print('Encendidas:', lit)"),
            (UNLIT, "mode == '4' or print('Apagadas:', 9 - lit)"),
        ]),
        reworded(&[("Intentos: {attempts}", "Lo lograste en\\n{attempts}\\nmovidas")]),
    ]);
}

#[test]
fn any_draw_in_any_order() {
    LUCES.assert_verdicts(&[
        reworded(&[(DRAW, "random.randint(1, 2) == 1")]),
        reworded(&[(DRAW, "random.random() < 0.5")]),
        reworded(&[(DRAW, "(random.randint(0, 1) if played == 0 and mode != '4' else random.randint(0, 1)) == 1")]),
        reworded(&[(DRAW, "random.choice('AE') == 'E'")]),
        reworded(&[(DRAW, "random.randint(1, 100) % 2 == 0")]),
        reworded(&[(DRAW, "random.getrandbits(1) == int(room) % 2")]),
        reworded(&[(
            "        floor = floor + state\n    attempts",
            "        floor = floor + state if mode == '3' else state + floor\n    attempts",
        )]),
        reworded(&[(BANNER, "print(random.choice(['Hola', 'Buenas noches']))")]),
    ]);
}

#[test]
fn any_questions_around_the_game() {
    LUCES.assert_verdicts(&[
        reworded(&[(BANNER, "print('v2.0: ganas con 0 encendidas de 9'); name = input('¿Cómo te llamas? '); input('Pulsa Enter')")]),
        reworded(&[("input(\"Elige una sala (1-9): \")", "input()")]),
        reworded(&[("input(\"Elige una sala (1-9): \")", "input(f'Turno {attempts + 1} > ')")]),
        reworded(&[(UNLIT, "print(f'Apagadas: {9 - lit}'); input('Presiona Enter para seguir'); __import__('os').system('clear')")]),
        reworded(&[(AGAIN, "again = 's' if input('¿Revancha?\\n1. Sí\\n2. No\\n> ') == '1' else 'n'")]),
        reworded(&[(AGAIN, "again = 'n' if input('Enter para otra partida, X para salir: ') == 'X' else 's'")]),
        reworded(&[(AGAIN, "again = 's' if input('Escribe otra para seguir o fin para acabar: ') == 'otra' else 'n'")]),
 reworded(&[(AGAIN, "again = 'n' if input('¿Quieres salir? (s/n) ') == 's' and input('¿Seguro que quieres salir? (s/n) ') == 's' else 's'")]),
 reworded(&[("        press = int(text)", "        if mode != '4' and input('¿Seguro que la ' + text + '? (s/n) ') != 's': continue\n        press = int(text)")]),
 reworded(&[(BANNER, "while input('Escribe jugar o salir: ') != 'jugar': pass")]),
 reworded(&[("    attempts = 0\n", "    if mode == '3' and input('¿Confirmas? (s/n) ') != 's': continue\n    attempts = 0\n")]),
 reworded(&[(OFFER, "if attempts > 10 and input('Need a hint? [Y/N] ') == 'Y':")]),
        reworded(&[("Promedio: {total / won:.2f}\"", "Media: {total / won:.1f}\".replace('.', ',')")]),
        reworded(&[
            ("    floor = \"\"\n    for room in \"123456789\":\n        if mode", "    floor = \"\"\n    typed = ''.join(input('Fila (como EAE): ') for _ in '123') if mode == '3' else ''\n    for room in \"123456789\":\n        if mode"),
            ("input(\"Estado de la sala \" + room + \" (E/A): \").upper()", "(typed + '?' * 9)[int(room) - 1]"),
        ]),
    ]);
}
