//! For a program whose board cannot be chosen: works each start out from the counts that follow it.

use std::ops::RangeInclusive;

use corrige_reference::luces::{Board, ROOMS, Room};

use super::fit::{Bench, Fit, Grounds, StartingBoard, TOURS};
use super::gauge::LitGauge;
use super::lab::{Lab, REHEARSED};
use super::starts::{BOARDS, Survey};
use super::wiring::{Wiring, index};
use crate::play::{Dice, HIGH, Halt, LOW, Record};
use crate::runtime::Range;

/// The starts that a model is chosen on.
const TRIAL_STARTS: usize = 6;
/// A lone draw with this many values picks the whole board, and each is tried.
const WHOLE_BOARD: RangeInclusive<u64> = 13..=1024;

struct Toured {
    dice: Dice,
    walks: Vec<(Vec<Room>, Record)>,
}

pub fn fit(lab: &mut Lab, bench: &Bench, survey: &Survey) -> Result<Fit, Halt> {
    let mut tours = Vec::new();
    let orders: Vec<Vec<Room>> = (0..TOURS.len()).map(|nth| bench.tour(nth)).collect();
    for starts in all_dice(lab, survey).chunks(REHEARSED / TOURS.len()) {
        lab.rehearse(starts.iter().flat_map(|dice| orders.iter().map(move |presses| (dice, &**presses))))?;
        for dice in starts {
            let mut walks = Vec::new();
            for presses in &orders {
                walks.push((presses.clone(), lab.play(dice, presses)?));
            }
            if !lab.redrew(&walks[0].1) {
                tours.push(Toured { dice: dice.clone(), walks });
            }
        }
    }
    let played: Vec<&Toured> = tours.iter().filter(|toured| toured.walks[0].1.moves() > 0).collect();
    let trial: Vec<&Toured> = played.iter().copied().step_by(played.len().div_ceil(TRIAL_STARTS).max(1)).collect();
    let reference = Wiring::of(lab.rules);
    let lit_gauges = LitGauge::candidates(&bench.gauges);
    let misses = |wiring: &Wiring, lit_gauge: &LitGauge| -> usize {
        trial.iter().map(|toured| best_board(toured, wiring, lit_gauge, survey).0).sum()
    };
    let exact = single_faults(&reference).find_map(|wiring| {
        let lit_gauge = lit_gauges.iter().find(|lit_gauge| misses(&wiring, lit_gauge) == 0)?;
        Some((wiring, lit_gauge))
    });
    let chosen = exact.or_else(|| {
        Some((reference.clone(), lit_gauges.iter().min_by_key(|lit_gauge| misses(&reference, lit_gauge))?))
    });
    let Some((wiring, lit_gauge)) = chosen.filter(|_| !tours.is_empty()) else {
        let starts = vec![StartingBoard { dice: lab.setup.dialect.dice.clone(), board: Board::ALL_LIT }];
        return Ok(Fit { survey: survey.clone(), starts, wiring: reference, grounds: Grounds::Nothing });
    };
    let start = |toured: &Toured| StartingBoard {
        dice: toured.dice.clone(),
        board: best_board(toured, &wiring, lit_gauge, survey).1,
    };
    let starts = tours.iter().map(start).collect();
    Ok(Fit { survey: survey.clone(), starts, wiring, grounds: Grounds::Counts(lit_gauge.clone()) })
}

/// Whether the starts that are tried are all that the program has.
pub fn tries_every_start(survey: &Survey) -> bool {
    match survey.switches[..] {
        [only] => matches!(only.roll.range, Range::Integers { count, .. } if count <= *WHOLE_BOARD.end()),
        _ => survey.switches.len() <= ROOMS.len(),
    }
}

/// How many values of a lone draw to try, if it may pick the whole board.
fn shares_of_a_lone_draw(range: Range) -> Option<u64> {
    match range {
        Range::Integers { count, .. } if count <= *WHOLE_BOARD.end() => WHOLE_BOARD.contains(&count).then_some(count),
        _ => Some(BOARDS),
    }
}

/// The values of a draw that picks the whole board, or else every mix of the first nine draws.
fn all_dice(lab: &Lab, survey: &Survey) -> Vec<Dice> {
    let base = &lab.setup.dialect.dice;
    if survey.switches.is_empty() {
        return vec![base.clone()];
    }
    if let [only] = survey.switches[..]
        && let Some(count) = shares_of_a_lone_draw(only.roll.range)
    {
        return (0..count).map(|value| base.with(only.roll.key, (value as f64 + 0.5) / count as f64)).collect();
    }
    let switches = survey.switches.iter().map(|switch| (switch.roll.key, [switch.dark, switch.lit]));
    let idle = lab.setup.rolls().iter().filter(|roll| survey.switches.iter().all(|switch| switch.roll.key != roll.key));
    let draws: Vec<_> = switches.chain(idle.map(|roll| (roll.key, [LOW, HIGH]))).take(ROOMS.count()).collect();
    let mix =
        |bits: usize| base.with_all(draws.iter().enumerate().map(|(at, (key, shares))| (*key, shares[bits >> at & 1])));
    (0..1 << draws.len()).rev().map(mix).collect()
}

/// The rules themselves; a room left out of the count, with another counted in its place or not; a wrong neighbour.
fn single_faults(reference: &Wiring) -> impl Iterator<Item = Wiring> + '_ {
    let pairs = ROOMS.flat_map(|room| ROOMS.map(move |other| (room, other)));
    let uncounted = pairs.map(|(room, instead)| {
        let mut wiring = reference.clone();
        wiring.weights[index(instead)] = 2;
        wiring.weights[index(room)] = 0;
        wiring
    });
    let miswired = ROOMS.flat_map(|press| ROOMS.map(move |room| (press, room))).map(|(press, room)| {
        let mut wiring = reference.clone();
        let effect = &mut wiring.effects[index(press)];
        effect.inverts = effect.inverts.inverting(Board::of([room]));
        wiring
    });
    std::iter::once(reference.clone()).chain(uncounted).chain(miswired)
}

/// The board that explains a sample's counts for longest, after the number of counts that it leaves unexplained.
fn best_board(toured: &Toured, wiring: &Wiring, lit_gauge: &LitGauge, survey: &Survey) -> (usize, Board) {
    let opening = &toured.walks[0].1.turns[0];
    let first = survey
        .lit_gauge
        .as_ref()
        .and_then(|lit_gauge| lit_gauge.lit(&opening.screen))
        .or(opening.is_over().then_some(0));
    let counts = |record: &Record| -> Vec<Option<i64>> {
        record.turns[1..].iter().map(|turn| lit_gauge.lit(&turn.screen)).collect()
    };
    let walks: Vec<(&[Room], Vec<Option<i64>>)> =
        toured.walks.iter().map(|(presses, record)| (&presses[..], counts(record))).collect();
    let unexplained = |start: Board| {
        let left_in = |(presses, counts): &(&[Room], Vec<Option<i64>>)| {
            let mut board = start;
            let explained = presses.iter().zip(counts).take_while(|&(&room, count)| {
                board = wiring.press(board, room);
                count.is_none_or(|count| count == wiring.count(board))
            });
            counts.len() - explained.count()
        };
        walks.iter().map(left_in).sum::<usize>()
    };
    let opens_right =
        |start: &Board| first.is_none_or(|first| first == wiring.count(*start) || first == i64::from(start.lit()));
    let best = |boards: &mut dyn Iterator<Item = Board>| boards.map(|board| (unexplained(board), board)).min();
    let with_a_wrong_opening = || best(&mut Board::all()).map(|(left, board)| (left + 1, board));
    best(&mut Board::all().filter(opens_right)).or_else(with_a_wrong_opening).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use corrige_reference::luces::Rules;

    use super::*;

    #[test]
    fn the_rules_are_tried_first_and_then_each_single_fault_once() {
        let reference = Wiring::of(&Rules::default());
        let tried: Vec<Wiring> = single_faults(&reference).collect();
        assert_eq!(tried[0], reference);
        assert!((1..tried.len()).all(|at| !tried[..at].contains(&tried[at])));
        let lacks_a_neighbour = |it: &Wiring| it.press(Board::DARK, 6) == Board::of([3, 5, 6]);
        let leaves_out_a_room = |it: &Wiring| it.count(Board::ALL_LIT) == 8 && it.count(Board::of([9])) == 0;
        assert!(tried.iter().any(lacks_a_neighbour) && tried.iter().any(leaves_out_a_room));
    }
}
