use predicates::str::contains;
use serde_json::{Value, json};

use crate::run;

fn solve(line: &str) -> assert_cmd::assert::Assert {
    run(&["solve"].into_iter().chain(line.split(' ')).collect::<Vec<_>>(), "")
}

fn answer(line: &str, code: i32) -> Value {
    serde_json::from_slice(&solve(&format!("{line} --format json")).code(code).get_output().stdout).unwrap()
}

#[test]
fn the_presses_are_drawn_beside_the_board() {
    solve("EEE/EEE/EEE").success().stdout(
        "Board      Presses\n1 1 1      X . X\n1 1 1      . X .\n1 1 1      X . X\n\nSolved in 5 presses, the fewest possible.\n",
    );
}

#[test]
fn json_has_the_presses_and_their_count() {
    let expected = json!({"solvable": true, "presses": [[0, 0, 3]], "count": 3, "minimal": true});
    assert_eq!(answer("1#3 --states 6 --target 1#0", 0), expected);
    assert_eq!(answer("01 --pattern 000/001/000", 0)["presses"], json!([[1, 0]]));
}

#[test]
fn an_unsolvable_board_shows_why() {
    solve("10").code(1).stdout(contains("X X")).stdout(contains("stays odd, and in the target it is even"));
    assert_eq!(answer("10", 1)["invariant"], json!({"weights": [[1, 1]], "board": 1, "target": 0}));
    solve("10 --states 4").code(1).stdout(contains("modulo 4"));
}

#[test]
fn a_limit_on_presses_is_kept() {
    assert_eq!(answer("--size 5x5 --max-presses 15", 0)["count"], 15);
    assert_eq!(answer("--size 5x5 --max-presses 14", 1)["solvable"], false);
    solve("--size 5x5 --max-presses 14").stdout(contains("the fewest possible is 15"));
}

#[test]
fn a_search_that_is_too_large_says_so() {
    solve("--size 5x5 --states 100 --pattern 111/111/111").success().stdout(contains("not proven minimal"));
}

#[test]
fn the_steps_show_the_chase_and_then_the_solution() {
    let steps = solve("--size 3x3 --steps").success().stdout(contains("Row 2: press columns 1, 2, 3."));
    steps.stdout(contains("Row 1: press columns 1, 3.")).stdout(contains("That reaches the target."));
    assert_eq!(answer("--size 3x3 --steps", 0)["steps"], json!(["010/010/111", "000/101/101", "000/000/000"]));
}

#[test]
fn a_board_comes_from_a_file_or_standard_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{feff}11\r\n10\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    run(&["solve", file.path().to_str().unwrap()], "").success().stdout(contains("1 press,"));
    run(&["solve", "-"], "11\n10\n").success().stdout(contains("1 press,"));
}

#[test]
fn bad_boards_get_a_clear_error() {
    for (line, words) in [
        ("101/10", "row 2 has 2 cells but row 1 has 3"),
        ("1x1", "row 1, column 2 is \"x\""),
        ("/", "no cells"),
        ("12", "change the cell or --states"),
        ("missing.txt", "is not a file"),
        ("--size 301x2", "the most is 300x300"),
        ("--size 99999999999999999999x2", "the most is 300x300"),
        ("--size 0x2", "such as 5x5"),
        ("11 --target 1/1", "the target is 2x1 but the board is 1x2"),
        ("11 --target 1#", "an obstacle in the target"),
        ("11 --pattern 11/11", "three rows of three"),
    ] {
        solve(line).code(2).stdout("").stderr(contains(words));
    }
}
