//! The solution with the smallest sum. Effort is counted in steps, never in time, so the answer is always the same.

use std::collections::BTreeMap;

use super::system::{Freedom, System};

/// The steps spent on listing the ways in which solutions differ.
const LISTING: usize = 1 << 27;
/// The steps spent on trying every solution: enough for 2²⁰ of them on a 60x60 board.
const EXHAUSTING: u64 = 1 << 32;
/// The steps spent on improving a solution when there are too many to try.
const IMPROVING: u64 = 1 << 28;
/// The combinations tried together while improving.
const BLOCK: u64 = 1 << 10;

/// The values of the unknowns, and whether no other solution has a smaller sum.
pub fn fewest(system: &System) -> Option<(Vec<u8>, bool)> {
    let mut search = Search { values: system.solution()?, modulus: system.modulus() };
    let (mut freedoms, mut spent, mut proven) = (Vec::new(), 0, true);
    for (freedom, work) in system.freedoms() {
        if spent > LISTING {
            proven = false;
            break;
        }
        // Keeping a term costs more than visiting it.
        spent += work + 8 * freedom.terms.len();
        freedoms.push(freedom);
    }
    let mut groups = independent_groups(&freedoms, search.values.len());
    groups.sort_by_cached_key(|group| cost(group));
    let (mut exhausting, mut improving) = (EXHAUSTING, IMPROVING);
    for group in groups {
        if let Some(left) = exhausting.checked_sub(cost(&group)) {
            exhausting = left;
            search.try_all(&group);
        } else {
            proven = false;
            search.improve(&group, &mut improving);
        }
    }
    Some((search.values, proven))
}

/// Freedoms that share no unknown can be settled apart. Each group keeps their order.
fn independent_groups(freedoms: &[Freedom], unknowns: usize) -> Vec<Vec<&Freedom>> {
    fn root(parents: &mut [usize], mut index: usize) -> usize {
        while parents[index] != index {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        index
    }
    let mut parents: Vec<usize> = (0..freedoms.len()).collect();
    let mut owners = vec![None; unknowns];
    for (index, freedom) in freedoms.iter().enumerate() {
        for &(unknown, _) in &freedom.terms {
            if let Some(owner) = owners[unknown as usize].replace(index) {
                let joined = root(&mut parents, owner);
                parents[joined] = index;
            }
        }
    }
    let mut groups: BTreeMap<usize, Vec<&Freedom>> = BTreeMap::new();
    for (index, freedom) in freedoms.iter().enumerate() {
        groups.entry(root(&mut parents, index)).or_default().push(freedom);
    }
    groups.into_values().collect()
}

fn touched(group: &[&Freedom]) -> Vec<u32> {
    let mut unknowns: Vec<u32> = group.iter().flat_map(|freedom| &freedom.terms).map(|&(x, _)| x).collect();
    unknowns.sort();
    unknowns.dedup();
    unknowns
}

fn combinations(group: &[&Freedom]) -> u64 {
    group.iter().fold(1, |product, freedom| product.saturating_mul(freedom.order.into()))
}

/// The steps of [`Search::try_all`]. Each combination costs something however few unknowns it has.
fn cost(group: &[&Freedom]) -> u64 {
    match combinations(group) {
        count if count > EXHAUSTING => u64::MAX,
        count => count * (touched(group).len() as u64).max(128),
    }
}

struct Search {
    values: Vec<u8>,
    modulus: u8,
}

impl Search {
    /// Moves to the best combination of `group`, and says whether it is better than the present one.
    fn try_all(&mut self, group: &[&Freedom]) -> bool {
        let unknowns = touched(group);
        let spread = |freedom: &&Freedom| {
            let mut change = vec![0; unknowns.len()];
            for &(unknown, by) in &freedom.terms {
                change[unknowns.partition_point(|&other| other < unknown)] = by;
            }
            change
        };
        let changes: Vec<Vec<u8>> = group.iter().map(spread).collect();
        let mut current: Vec<u8> = unknowns.iter().map(|&unknown| self.values[unknown as usize]).collect();
        let before = sum(&current);
        let mut least = before;
        // A Gray code: every combination is one change away from the one before it.
        let mut counter = vec![1; group.len()];
        while let Some(digit) = counter.iter().zip(group).position(|(&count, freedom)| count < freedom.order) {
            counter[..digit].fill(1);
            counter[digit] += 1;
            for (value, by) in current.iter_mut().zip(&changes[digit]) {
                let raised = *value + by;
                *value = raised.min(raised.wrapping_sub(self.modulus));
            }
            let total = sum(&current);
            if total < least {
                least = total;
                unknowns.iter().zip(&current).for_each(|(&unknown, &value)| self.values[unknown as usize] = value);
            }
        }
        least < before
    }

    /// Tries a few freedoms at a time, for as long as that helps and the budget lasts.
    fn improve(&mut self, group: &[&Freedom], budget: &mut u64) {
        let mut improved = true;
        while std::mem::take(&mut improved) {
            let mut rest = group;
            while !rest.is_empty() {
                let length = (2..=rest.len()).take_while(|&length| combinations(&rest[..length]) <= BLOCK).count() + 1;
                let Some(left) = budget.checked_sub(cost(&rest[..length])) else { return };
                *budget = left;
                improved |= self.try_all(&rest[..length]);
                rest = &rest[length.div_ceil(2)..];
            }
        }
    }
}

/// Short runs are summed in 16 bits, which the compiler does many at a time.
fn sum(values: &[u8]) -> u32 {
    values.chunks(256).map(|run| u32::from(run.iter().map(|&value| u16::from(value)).sum::<u16>())).sum()
}
