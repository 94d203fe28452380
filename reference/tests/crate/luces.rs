use corrige_reference::luces::{Board, ROOMS, Rules, play};

use crate::seat::Seat;

/// One press on room 5 darkens it.
const CROSS: [u8; 5] = [2, 4, 5, 6, 8];

fn played(level: u8, boards: &[Board], lines: &str) -> Seat {
    let draws = boards.iter().flat_map(|&board| ROOMS.map(move |room| u32::from(board.has(room))));
    let mut seat = Seat::new(lines, draws);
    play(&Rules::default(), level, &mut seat);
    seat
}

#[test]
fn invalid_lines_cost_no_attempt_and_leave_the_board() {
    let seat = played(1, &[Board::of(CROSS)], "hola,,0,10,-1,2.5,+5,²,5");
    assert_eq!(seat.screen.matches("⚠ Entrada inválida. Ingresa un número entre 1 y 9.").count(), 8);
    seat.saw("Estado inicial:\n  Salas encendidas (E): 5\n  Salas apagadas  (A): 4");
    seat.saw("Jugada 1 — elegiste sala 5\n  Salas encendidas (E): 0\n  Salas apagadas  (A): 9");
    seat.saw("Intentos realizados: 1");
    assert_eq!(seat.reads, ["room"; 9]);
}

#[test]
fn a_dark_start_wins_without_a_question() {
    let seat = played(1, &[Board::DARK], "");
    seat.saw("Intentos realizados: 0");
    assert!(seat.reads.is_empty());
}

#[test]
fn the_summary_covers_every_game() {
    let seat = played(2, &[Board::of(CROSS); 3], "1,1,5,S,5,sí,5,n");
    for line in ["jugadas: 3", "ganadas: 3", "acumulados: 5", "Mejor resultado: 1", "ganada: 1.67"] {
        seat.saw(line);
    }
}

#[test]
fn modes_set_the_board_without_drawing() {
    let seat = played(3, &[], "4,2,1,3,5,7,9,s,3,e,E,A,x,E,A,A,A,A,A,1,n");
    seat.saw("entre 1 y 3");
    seat.saw("Estado inicial:\n  Salas encendidas (E): 9");
    seat.saw("Estado inicial:\n  Salas encendidas (E): 3");
    seat.saw("Ganadas sin pistas: 2");
}

#[test]
fn a_hint_comes_after_eleven_moves_and_is_free() {
    let seat = played(3, &[Board::of(CROSS)], &format!("1,{}s,2,1,n,5,n", "1,".repeat(11)));
    assert_eq!(seat.reads.iter().position(|&site| site == "hint"), Some(12));
    for line in ["cambiarían 4 salas", "Intentos realizados: 13", "con pistas: 1", "sin pistas: 0"] {
        seat.saw(line);
    }
}

#[test]
fn the_demonstration_solves_seventeen_lit_boards_and_gives_up_on_the_rest() {
    let screens: Vec<String> = Board::all().skip(1).map(|board| played(4, &[board], "4,n").screen).collect();
    let count = |text: &str| screens.iter().filter(|screen| screen.contains(text)).count();
    assert_eq!((count("apagó todas"), count("no pudo resolverlo en 50"), count("Jugada 51")), (17, 494, 0));
}

#[test]
fn the_fewest_presses_darken_every_board() {
    let rules = Rules::default();
    for presses in Board::all() {
        let board = presses.rooms().fold(Board::DARK, |board, room| rules.press(board, room));
        assert_eq!(rules.solve(board), Some(presses.rooms().collect()));
    }
}

#[test]
fn impossible_neighbours_are_named() {
    assert_eq!(Rules::default().validate(), Ok(()));
    for wrong in [vec![2, 10], vec![2, 3], vec![2, 2]] {
        let mut rules = Rules::default();
        rules.neighbours[2] = wrong;
        assert_eq!(rules.validate().unwrap_err().key, "neighbours.2.1");
    }
}
