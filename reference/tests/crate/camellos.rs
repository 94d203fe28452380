use corrige_reference::camellos::{Rules, play};

use crate::seat::Seat;

const HIT: &[u32] = &[9999, 0, 0];
const MISS: &[u32] = &[9999, 9999, 0];
const STUMBLE: &[u32] = &[999, 0];

fn played(rules: &Rules, hole: u8, turns: &[&[u32]]) -> Seat {
    let mut seat = Seat::new(&format!("{hole},").repeat(turns.len()), turns.concat());
    play(rules, &mut seat);
    seat
}

#[test]
fn the_track_has_a_column_for_each_square() {
    played(&Rules::default(), 3, &[HIT]).saw(
        "\
---+-----------+---------+---------+---------+---------+-----------+
---| 0.........1.........2.........3.........4.........5.........6 |
---| 0123456789012345678901234567890123456789012345678901234567890 |
---+-----------+---------+---------+---------+---------+-----------+
[J]|     ;--;'
---+-----------+---------+---------+---------+---------+-----------+
[O]|  ;--;'
---+-----------+---------+---------+---------+---------+-----------+
Turno 1 - Avanza 4 casillas - Esta en la casilla 4
El ordenador avanza 1 casilla - Esta en la casilla 1
Elija un agujero: ",
    );
}

#[test]
fn each_hole_hits_below_its_chance() {
    for (hole, edge, square) in [(1, 6000, 1), (2, 4000, 2), (3, 3000, 4), (4, 1000, 6)] {
        let seat = played(&Rules::default(), hole, &[&[1000, edge - 1, 0], &[1000, edge, 0]]);
        seat.saw(&format!("Turno 2 - No avanza ninguna casilla - Esta en la casilla {square}\n"));
    }
}

#[test]
fn only_three_misses_in_a_row_send_the_camel_back() {
    let seat = played(&Rules::default(), 2, &[MISS, MISS, HIT, MISS, MISS, MISS]);
    seat.saw("Turno 5 - No avanza ninguna casilla - Esta en la casilla 2");
    seat.saw("vuelve a la salida\nTurno 6 - No avanza ninguna casilla - Esta en la casilla 0");
}

#[test]
fn a_stumble_costs_two_more_turns() {
    played(&Rules::default(), 1, &[HIT, STUMBLE]).saw("Turno 4 - No avanza ninguna casilla - Esta en la casilla 1");
}

#[test]
fn each_ending_comes_on_its_turn() {
    let endings: [(&[u32], usize, &str); 3] =
        [(HIT, 10, "Has ganado"), (&[9999, 9999, 2], 20, "ganado el ordenador"), (MISS, 50, "agotado")];
    for (turn, throws, words) in endings {
        let seat = played(&Rules::default(), 4, &[turn; 60]);
        assert_eq!(seat.reads.len(), throws);
        seat.saw(words);
        assert!(seat.screen.ends_with("El juego ha terminado\n"));
    }
}

#[test]
fn the_rules_drive_the_race_and_passing_the_goal_ends_it() {
    let seat = played(&Rules { goal: 7, ..Rules::default() }, 3, &[HIT; 5]);
    seat.saw("---| 01234567 |");
    assert_eq!(seat.reads.len(), 2);
}

#[test]
fn unplayable_rules_are_named() {
    let mut rules = Rules::default();
    assert_eq!(rules.validate(), Ok(()));
    rules.holes[1].chance = f64::NAN;
    assert_eq!(rules.validate().unwrap_err().key, "holes.1.chance");
    rules.holes.clear();
    assert_eq!(rules.validate().unwrap_err().key, "holes");
}
