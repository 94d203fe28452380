//! Measures a probability as the share of a draw's range that has an effect. Nothing is sampled at random.

use super::dice::scattered;
use super::halt::Halt;
use crate::runtime::Range;

/// A range is cut into at most this many cells: half a percentage point each.
const CELLS: usize = 200;
const COARSE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A coarse grid, then bisection at each border. Right for thresholds, which nearly every program uses.
    Quick,
    /// Every cell. Needed for tests such as `n % 10 == 0`, so it comes before any point is taken.
    Thorough,
}

/// What each equally likely cell of a range leads to.
#[derive(Clone, Debug)]
pub struct Spread<C> {
    cells: Vec<(f64, C)>,
}

fn cell_count(range: Range) -> usize {
    match range {
        Range::Integers { count, .. } if count <= CELLS as u64 => (count as usize).max(1),
        _ => CELLS,
    }
}

fn cell_share(range: Range, cell: usize) -> f64 {
    // An uneven offset keeps the cells from falling in step with a modulus.
    let exact = matches!(range, Range::Integers { count, .. } if count <= CELLS as u64);
    let offset = if exact { 0.5 } else { 0.02 + 0.96 * scattered(cell + 1) };
    (cell as f64 + offset) / cell_count(range) as f64
}

fn coarse_cells(cells: usize) -> Vec<usize> {
    if cells <= COARSE + 2 {
        return (0..cells).collect();
    }
    let mut chosen: Vec<usize> = (0..COARSE).map(|tenth| (2 * tenth + 1) * cells / (2 * COARSE)).collect();
    chosen.extend([0, cells - 1]);
    chosen.sort_unstable();
    chosen.dedup();
    chosen
}

/// Every value of a small range; otherwise both ends and one share from each tenth.
pub fn coarse_shares(range: Range) -> Vec<f64> {
    coarse_cells(cell_count(range)).into_iter().map(|cell| cell_share(range, cell)).collect()
}

impl<C: Clone + PartialEq> Spread<C> {
    pub fn measure(range: Range, effort: Effort, mut effect: impl FnMut(f64) -> Result<C, Halt>) -> Result<Self, Halt> {
        let count = cell_count(range);
        let mut known: Vec<Option<C>> = vec![None; count];
        let mut wanted = if effort == Effort::Thorough { (0..count).collect() } else { coarse_cells(count) };
        while !wanted.is_empty() {
            for cell in wanted {
                known[cell] = Some(effect(cell_share(range, cell))?);
            }
            let tried: Vec<usize> = (0..count).filter(|&cell| known[cell].is_some()).collect();
            let borders = tried.windows(2).filter(|pair| pair[1] - pair[0] > 1 && known[pair[0]] != known[pair[1]]);
            wanted = borders.map(|pair| pair[0].midpoint(pair[1])).collect();
        }
        let mut last = None;
        let cells = known.into_iter().enumerate().filter_map(|(cell, effect)| {
            if let Some(effect) = effect {
                last = Some((cell_share(range, cell), effect));
            }
            last.clone()
        });
        Ok(Self { cells: cells.collect() })
    }

    /// The chance of an effect, in percent.
    pub fn percent(&self, wanted: impl Fn(&C) -> bool) -> f64 {
        100.0 * self.cells.iter().filter(|(_, effect)| wanted(effect)).count() as f64 / self.cells.len() as f64
    }

    /// The shares that were seen to have an effect, rising.
    pub fn shares(&self, wanted: impl Fn(&C) -> bool) -> Vec<f64> {
        let mut shares: Vec<f64> = self.cells.iter().filter(|(_, effect)| wanted(effect)).map(|cell| cell.0).collect();
        shares.dedup();
        shares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percent(range: Range, effort: Effort, hit: impl Fn(f64) -> bool) -> f64 {
        Spread::measure(range, effort, |share| Ok(hit(share))).unwrap().percent(|&hit| hit)
    }

    #[test]
    fn thresholds_are_found_exactly_with_few_plays() {
        let mut plays = 0;
        let spread = Spread::measure(Range::Unit, Effort::Quick, |share| {
            plays += 1;
            Ok(share >= 0.7)
        });
        assert_eq!(spread.unwrap().percent(|&hit| hit), 30.0);
        assert!(plays < 20, "{plays}");
        let eleven = Range::Integers { low: 0, count: 11 };
        assert_eq!(percent(eleven, Effort::Quick, |share| (share * 11.0) as u32 <= 1), 200.0 / 11.0);
    }

    #[test]
    fn a_modulus_is_measured_by_the_thorough_pass() {
        for scale in [100.0, 1000.0, 10_000.0] {
            let measured = percent(Range::Unit, Effort::Thorough, |share| (share * scale) as u32 % 10 < 3);
            assert!((measured - 30.0).abs() <= 2.0, "{scale}: {measured}");
        }
    }
}
