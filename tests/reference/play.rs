use predicates::str::contains;
use rexpect::session::{PtySession, spawn_command};

use crate::{corrige, run};

/// rexpect reads bytes as Latin-1, so the expected texts are ASCII.
fn sit_at(args: &[&str]) -> PtySession {
    spawn_command(corrige(args), Some(60_000)).unwrap()
}

fn answer(game: &mut PtySession, prompt: &str, line: &str) {
    game.exp_string(prompt).unwrap();
    game.send_line(line).unwrap();
}

#[test]
fn a_person_wins_luces_in_hard_mode_and_reads_the_summary() {
    let mut game = sit_at(&["play", "luces", "--level", "4"]);
    answer(&mut game, "Elige una", "2");
    for room in ["1", "hola", "3", "5", "7", "9"] {
        answer(&mut game, "sala (1-9): ", room);
    }
    game.exp_string("Intentos realizados: 5").unwrap();
    answer(&mut game, "(s/n): ", "n");
    assert!(game.exp_eof().unwrap().contains("Mejor resultado: 5"));
}

#[test]
fn a_person_races_to_the_end() {
    let mut game = sit_at(&["play", "camellos", "--seed", "1"]);
    let mut throws = 0;
    while game.exp_regex("Elija un agujero: |El juego ha terminado").unwrap().1.starts_with("Elija") {
        game.send_line("3").unwrap();
        throws += 1;
    }
    assert!((15..=50).contains(&throws), "{throws}");
    assert_eq!(game.exp_eof().unwrap().trim(), "");
}

#[test]
fn control_d_leaves_quietly() {
    let mut game = sit_at(&["play", "camellos"]);
    game.exp_string("Elija un agujero: ").unwrap();
    game.send_control('d').unwrap();
    assert_eq!(game.exp_eof().unwrap().trim(), "");
    run(&["play", "luces", "--level", "3"], "").success().stderr("");
}

#[test]
fn a_seed_repeats_the_game() {
    let race = |seed| run(&["play", "camellos", "--seed", seed], "2\n".repeat(50)).get_output().stdout.clone();
    assert_eq!(race("7"), race("7"));
    assert_ne!(race("7"), race("8"));
}

#[test]
fn odd_bytes_and_long_lines_are_one_invalid_answer_each() {
    let input = [b"\xff\xfe\n".as_slice(), &[b'9'; 10_000], b"\r\n"].concat();
    let output = run(&["play", "camellos"], input).success().get_output().stdout.clone();
    assert_eq!(String::from_utf8(output).unwrap().matches("Entrada inválida").count(), 2);
}

#[test]
fn a_rubric_sets_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("short.yaml");
    std::fs::write(&path, include_str!("../../rubrics/camellos.yaml").replace("goal: 60", "goal: 5")).unwrap();
    run(&["play", "camellos", "--rubric", path.to_str().unwrap()], "").success().stdout(contains("| 012345 |"));
    run(&["play", "luces", "--rubric", "camellos"], "").code(2).stderr(contains("no `luces` section"));
}
