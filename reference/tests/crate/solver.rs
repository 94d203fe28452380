use corrige_reference::luces::{Board, Rules};
use corrige_reference::solver::{Answer, Error, Grid, Pattern, Puzzle, Solution};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A puzzle as plain numbers, with a press written apart from the solver's.
#[derive(Clone, Debug)]
struct Variant {
    states: u8,
    mask: [bool; 9],
    columns: usize,
    board: Vec<Option<u8>>,
    target: Vec<Option<u8>>,
}

impl Variant {
    fn press(&self, cells: &mut [Option<u8>], at: usize) {
        for (index, cell) in cells.iter_mut().enumerate() {
            let down = (index / self.columns + 1).wrapping_sub(at / self.columns);
            let across = (index % self.columns + 1).wrapping_sub(at % self.columns);
            if down < 3 && across < 3 && self.mask[down * 3 + across] {
                *cell = cell.map(|value| (value + 1) % self.states);
            }
        }
    }

    fn after(&self, presses: &[Option<u8>]) -> Vec<Option<u8>> {
        let mut cells = self.board.clone();
        for (at, times) in presses.iter().enumerate().filter(|&(at, _)| self.board[at].is_some()) {
            (0..times.unwrap()).for_each(|_| self.press(&mut cells, at));
        }
        cells
    }

    fn brute_force(&self, cells: &mut [Option<u8>], from: usize) -> Option<u32> {
        let Some(at) = (from..cells.len()).find(|&at| cells[at].is_some()) else {
            return (cells == self.target).then_some(0);
        };
        let tries = (0..u32::from(self.states)).filter_map(|times| {
            let rest = self.brute_force(cells, at + 1);
            self.press(cells, at);
            Some(times + rest?)
        });
        tries.min()
    }

    fn answer(&self) -> Answer {
        let grid = |cells: &[_]| Grid::from_rows(&cells.chunks(self.columns).map(<[_]>::to_vec).collect::<Vec<_>>());
        let (board, target) = (grid(&self.board).unwrap(), grid(&self.target).unwrap());
        Puzzle::new(board, self.states, Pattern(self.mask), Some(target)).unwrap().solve()
    }

    /// Checks the presses or the proof, and gives the solution.
    fn verified(&self) -> Option<Solution> {
        let proof = match self.answer() {
            Answer::Solved(solution) => {
                assert_eq!(self.after(solution.presses.cells()), self.target);
                assert_eq!(
                    solution.count,
                    solution.presses.cells().iter().flatten().map(|&n| u32::from(n)).sum::<u32>()
                );
                return Some(solution);
            }
            Answer::Unsolvable(proof) => proof,
        };
        let weigh = |cells: &[Option<u8>]| {
            let terms = cells.iter().flatten().zip(proof.weights.cells().iter().flatten());
            (terms.map(|(&value, &weight)| u32::from(value) * u32::from(weight)).sum::<u32>() % u32::from(self.states))
                as u8
        };
        assert_eq!((weigh(&self.board), weigh(&self.target)), (proof.on_board, proof.on_target));
        assert_ne!(proof.on_board, proof.on_target);
        for at in (0..self.board.len()).filter(|&at| self.board[at].is_some()) {
            let mut cells = self.board.clone();
            self.press(&mut cells, at);
            assert_eq!(weigh(&cells), proof.on_board);
        }
        None
    }
}

/// Half of them have a target that some presses reach, since few random ones do.
fn variants(shapes: Vec<(u8, usize, usize)>) -> impl Strategy<Value = Variant> {
    prop::sample::select(shapes).prop_flat_map(|(states, rows, columns)| {
        let cells = vec((prop::bool::weighted(0.85), 0..states, 0..states), rows * columns);
        let mask = prop_oneof![Just(Pattern::CROSS.0), any::<[bool; 9]>()];
        (cells, mask, any::<[bool; 2]>()).prop_map(move |(cells, mask, [obstacles, reachable])| {
            let pair = |&(open, from, to)| if open || !obstacles { (Some(from), Some(to)) } else { (None, None) };
            let (board, target) = cells.iter().map(pair).unzip();
            let variant = Variant { states, mask, columns, board, target };
            if reachable { Variant { target: variant.after(&variant.target), ..variant } } else { variant }
        })
    })
}

fn small_shapes() -> Vec<(u8, usize, usize)> {
    let sizes = |states| (1..=5).flat_map(move |rows| (1..=5).map(move |columns| (states, rows, columns)));
    let few = |&(states, rows, columns): &(u8, usize, usize)| f64::from(states).powi((rows * columns) as i32) < 21e3;
    [2, 3, 4, 5, 6, 8, 9, 12].into_iter().flat_map(sizes).filter(few).collect()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn agrees_with_brute_force_on_every_variant(variant in variants(small_shapes())) {
        let fewest = variant.brute_force(&mut variant.board.clone(), 0);
        prop_assert_eq!(variant.verified().map(|found| (found.count, found.minimal)), fewest.map(|count| (count, true)));
    }

    #[test]
    fn any_text_is_a_board_that_reads_back_or_an_error(text in "[0-9EAea#/,; \n\r\t\u{feff}é-]{0,12}|[01#/]{0,9}|\\PC{0,9}") {
        let _ = text.parse::<Pattern>();
        match text.parse::<Grid>() {
            Ok(grid) => {
                prop_assert_eq!(grid.to_string().parse(), Ok(grid.clone()));
                Puzzle::new(grid, 100, Pattern::CROSS, None).unwrap().solve();
            }
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn larger_boards_get_working_presses_or_a_sound_proof(
        variant in variants(vec![(2, 9, 9), (3, 5, 7), (4, 5, 5), (6, 4, 5), (8, 4, 4)]),
    ) {
        variant.verified();
    }

    #[test]
    fn luces_with_any_neighbours_agrees_with_brute_force(masks in any::<[u16; 9]>(), bits in any::<u16>()) {
        let rules = Rules { neighbours: masks.map(|mask| Board::from_bits(mask).rooms().collect()), ..Rules::default() };
        let board = Board::from_bits(bits);
        let darkens = |presses: &Board| presses.rooms().fold(board, |now, room| rules.press(now, room)) == Board::DARK;
        let found = rules.solve(board).map(Board::of);
        prop_assert!(found.iter().all(darkens));
        prop_assert_eq!(found.map(Board::lit), Board::all().filter(darkens).map(Board::lit).min());
    }
}

fn all_lit(side: usize) -> Puzzle {
    Puzzle::new(Grid::all_lit(side, side).unwrap(), 2, Pattern::CROSS, None).unwrap()
}

#[test]
fn all_lit_boards_take_the_known_fewest_presses() {
    for (side, count) in [(1, 1), (2, 4), (3, 5), (4, 4), (5, 15), (6, 28), (7, 33), (8, 40), (9, 25), (11, 55)] {
        let Answer::Solved(solution) = all_lit(side).solve() else { panic!("side {side}") };
        assert_eq!((solution.count, solution.minimal), (count, true), "side {side}");
    }
}

#[test]
fn a_large_board_is_darkened() {
    let puzzle = all_lit(100);
    let Answer::Solved(solution) = puzzle.solve() else { panic!() };
    assert_eq!(puzzle.row_by_row(&solution.presses).last().as_ref(), Some(puzzle.target()));
}

#[test]
fn the_chase_leaves_lights_in_the_last_row_only() {
    let puzzle = all_lit(5);
    let left = puzzle.row_by_row(&puzzle.chase().unwrap()).last().unwrap();
    assert_eq!(left.to_string(), "00000/00000/00000/00000/10001");
}

#[test]
fn every_spelling_of_a_board_reads_the_same() {
    for text in ["EA#/aee", "10#/011/", "\u{feff}10#\r\n011\r\n\r\n", " 1 0 #\n 0 1 1", "1;0;#\n0;1;1\n;;"] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), "10#/011", "{text:?}");
    }
    assert!(matches!("101 010".parse::<Grid>(), Err(Error::Cell { row: 1, column: 1, .. })));
    assert!(matches!("\"1\",,0".parse::<Grid>(), Err(Error::Cell { row: 1, column: 2, .. })));
    assert_eq!("1/".repeat(301).parse::<Grid>(), Err(Error::Oversized));
}
