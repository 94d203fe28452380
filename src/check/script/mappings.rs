//! Whether a program would be right if the script's draws meant something else to it.

use std::ops::RangeInclusive;

use super::case::{best_trial, trial};
use super::dealer::Deal;
use super::talk::Player;
use super::used_range::HIGHEST_SHARE;
use crate::play::{Halt, Stage, coarse_shares};
use crate::rubric::current::FilledScript;
use crate::rubric::{DrawOutcome, WantedDraw};

/// Every order is tried of up to this many draws, or values; of more, only the reverse.
const MOST_REORDERED: usize = 5;

enum Mapping {
    /// Where each of the script's draws comes.
    Order(Vec<usize>),
    /// Which place in this range stands for each value, as in a list written in another order.
    Values(RangeInclusive<i64>, Vec<usize>),
    /// High for low.
    Mirror,
}

impl Mapping {
    fn apply(&self, draws: &[WantedDraw]) -> Vec<WantedDraw> {
        let mut draws = match self {
            Self::Order(order) if order.len() == draws.len() => order.iter().map(|&at| draws[at].clone()).collect(),
            _ => draws.to_vec(),
        };
        for draw in &mut draws {
            match (self, &mut draw.outcome) {
                (Self::Values(mapped, places), DrawOutcome::Value { value, range }) if range == mapped => {
                    *value = range.start() + places[(*value - range.start()) as usize] as i64;
                }
                (Self::Mirror, DrawOutcome::Value { value, range }) => *value = range.start() + range.end() - *value,
                (Self::Mirror, DrawOutcome::Share(share)) => *share = 1.0 - *share,
                _ => {}
            }
        }
        draws
    }
}

/// Every order of so many things, the plain one first.
fn orders(count: usize) -> Vec<Vec<usize>> {
    if count > MOST_REORDERED {
        return vec![(0..count).collect(), (0..count).rev().collect()];
    }
    (0..count).fold(vec![Vec::new()], |orders, next| {
        let insertions = |order: &Vec<usize>| -> Vec<Vec<usize>> {
            (0..=next).rev().map(|at| [&order[..at], &[next], &order[at..]].concat()).collect()
        };
        orders.iter().flat_map(insertions).collect()
    })
}

/// Whether one other reading of the draws passes every case. `failed` is a case that fails as they are.
pub fn has_another(
    cases: &[FilledScript],
    failed: &FilledScript,
    player: Player,
    stage: &mut Stage,
) -> Result<bool, Halt> {
    let mut mappings = vec![Mapping::Mirror];
    mappings.extend(orders(failed.draws.len()).into_iter().skip(1).map(Mapping::Order));
    let mut ranges = Vec::new();
    for draw in &failed.draws {
        if let DrawOutcome::Value { range, .. } = &draw.outcome
            && range.end().abs_diff(*range.start()) < MOST_REORDERED as u64
            && !ranges.contains(&range)
        {
            ranges.push(range);
            mappings
                .extend(orders(range.clone().count()).into_iter().skip(1).map(|it| Mapping::Values(range.clone(), it)));
        }
    }
    'mappings: for mapping in mappings {
        for case in [failed].into_iter().chain(cases) {
            let mapped = FilledScript {
                start: case.start.clone(),
                draws: mapping.apply(&case.draws),
                steps: case.steps.clone(),
            };
            let tried = best_trial(&mapped, player, stage)?;
            if tried.hung() {
                return Ok(false);
            } else if tried.fails() || (!tried.passes() && std::ptr::eq(case, failed)) {
                continue 'mappings;
            }
        }
        return Ok(true);
    }
    happens_mid_range(failed, player, stage)
}

/// A share stands for an outcome at one end of a range. A program may have it in the middle, as `draw == 5` does.
fn happens_mid_range(case: &FilledScript, player: Player, stage: &mut Stage) -> Result<bool, Halt> {
    let dealt = player.type_lines(stage, case, &super::typed::lines_of(case, usize::MAX))?.dealer.dealt;
    for (index, dealt) in dealt.iter().enumerate().filter(|(_, dealt)| dealt.belief.is_none()).take(MOST_REORDERED) {
        let mut passes = |share: f64| {
            let deal = Deal { forced: Some((index, share)), ..Deal::default() };
            trial(case, Player { deal, ..player }, stage).map(|trial| trial.passes())
        };
        if !passes(0.0)? && !passes(HIGHEST_SHARE)? {
            for share in coarse_shares(dealt.range) {
                if passes(share)? {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}
