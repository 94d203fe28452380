//! Plays one step with the shares of one draw, and finds the borders between its effects by bisection.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use crate::check::game::bind::Bindings;
use crate::check::game::lab::{HIGHEST, LOWEST, Lab, Roll, Run, Step, digest};
use crate::play::{DrawKey, Halt, scattered};
use crate::runtime::{End, Range};

/// A range is cut into at most this many cells: a tenth of a percentage point each.
const CELLS: u64 = 1000;
/// The cells tried first. No gap between them is as wide as a tenth.
const GRID: u64 = 16;
/// Enough for a range whose only use is its two ends.
const SPARSE_GRID: u64 = 4;
/// The cells tried when effects alternate, as with `n % 10 == 0`.
const THOROUGH: u64 = 200;
const FEW_CLASSES: usize = 7;
/// Two values of the state are one effect if they agree to one part in this many of a unit.
const STATE_PRECISION: f64 = 1e4;
/// With more stretches than this beyond one for each class, effects alternate.
const SPARE_STRETCHES: usize = 2;

#[derive(Clone)]
pub struct TriedShare {
    pub share: f64,
    pub weight: f64,
    pub run: Rc<Run>,
    /// What it does to the state and to the game's course.
    pub effect: u64,
    /// That, and its words and further draws.
    pub class: u64,
}

#[derive(Clone)]
pub struct Sweep {
    pub key: DrawKey,
    pub range: Range,
    /// By rising share.
    pub points: Vec<TriedShare>,
    /// The point of the play that it varies.
    pub base: usize,
}

pub fn last_step(run: &Run) -> &Step {
    run.planned_last().unwrap_or(&run.steps[run.turns()])
}

pub fn hangs(run: &Run) -> bool {
    run.ending().is_some_and(|end| end.is_a_hang() || *end == End::Flooding)
}

pub struct Sweeper<'a, 'b> {
    pub lab: &'a mut Lab<'b>,
    pub bindings: &'a Bindings,
    /// With more classes than this a draw is a range, whose borders do not matter.
    pub most_classes: usize,
    /// A draw with one effect in the first cells is tried in many more.
    pub distrusts_silence: bool,
}

impl Sweeper<'_, '_> {
    pub fn point(&mut self, base: &Run, key: DrawKey, share: f64) -> Result<TriedShare, Halt> {
        let run = self.lab.play(&base.plan.ending_with(base.plan.at(usize::MAX).dice.with(key, share)))?;
        let step = last_step(&run);
        let state: Vec<i64> = self
            .bindings
            .values(&run, run.plan.turns())
            .iter()
            .map(|it| (it * STATE_PRECISION).round() as i64)
            .collect();
        let effect = digest(&(state, step.ending.is_some(), step.chosen.is_some()));
        let class = digest(&(effect, step.wording(), step.draws().collect::<Vec<_>>()));
        Ok(TriedShare { share, weight: 0.0, run, effect, class })
    }

    /// `earlier` is a sweep of the same draw, whose borders are tried first.
    pub fn sweep(&mut self, base: &Run, roll: Roll, earlier: Option<&Sweep>, is_sparse: bool) -> Result<Sweep, Halt> {
        let count = match roll.range {
            Range::Integers { count, .. } => count.clamp(1, CELLS),
            Range::Unit => CELLS,
        };
        let cell_of = |share: f64| ((share * count as f64) as u64).min(count - 1);
        let share_of = |cell: u64| match cell {
            _ if cell == cell_of(roll.share) => roll.share,
            0 => LOWEST,
            _ if cell == count - 1 => HIGHEST,
            _ => (cell as f64 + 0.5) / count as f64,
        };
        let distrusts_silence = self.distrusts_silence;
        let mut points: BTreeMap<u64, TriedShare> = BTreeMap::new();
        let mut play = |cells: Vec<u64>, points: &mut BTreeMap<u64, TriedShare>| {
            for cell in cells {
                if let Entry::Vacant(place) = points.entry(cell) {
                    place.insert(self.point(base, roll.key, share_of(cell))?);
                }
            }
            Ok::<_, Halt>(())
        };
        play(vec![0, cell_of(roll.share), count - 1], &mut points)?;
        // Each play that hangs costs its whole time limit.
        let mut is_done = points.values().any(|point| hangs(&point.run));
        if let Some(earlier) = earlier.filter(|it| !is_done && it.range == roll.range) {
            let edges = earlier.edges();
            play(edges.iter().map(|point| cell_of(point.share)).collect(), &mut points)?;
            if let Some(sweep) = earlier.repeated(&edges, &|point| points[&cell_of(point.share)].clone(), roll.share) {
                return Ok(sweep);
            }
        }
        let mut is_thorough = false;
        if !is_done {
            play(spread(count, if is_sparse { SPARSE_GRID } else { GRID }), &mut points)?;
            is_thorough = alternates(&points) || (distrusts_silence && classes(points.values()) == 1);
            if is_thorough {
                play(spread(count, THOROUGH), &mut points)?;
            }
        }
        let most_classes = self.most_classes;
        while !is_done && !is_thorough && !is_sparse && classes(points.values()) <= most_classes {
            let cells: Vec<(u64, u64)> = points.iter().map(|(&cell, point)| (cell, point.class)).collect();
            let borders = cells.windows(2).filter(|pair| pair[1].0 - pair[0].0 > 1 && pair[0].1 != pair[1].1);
            let middles: Vec<u64> = borders.flat_map(|pair| probe_between(pair[0].0, pair[1].0, count)).collect();
            is_done = middles.is_empty();
            for cell in middles {
                points.insert(cell, self.point(base, roll.key, share_of(cell))?);
            }
        }
        weigh(&mut points, count, is_thorough);
        let base = points.keys().position(|&cell| cell == cell_of(roll.share)).unwrap_or(0);
        Ok(Sweep { key: roll.key, range: roll.range, points: points.into_values().collect(), base })
    }
}

/// Cells spread over a range, unevenly so that they do not fall in step with a modulus.
fn spread(count: u64, wanted: u64) -> Vec<u64> {
    let cell =
        |nth: u64| ((nth as f64 + 0.25 + 0.5 * scattered(nth as usize + 1)) / wanted as f64 * count as f64) as u64;
    if count <= wanted + wanted / 2 { (0..count).collect() } else { (0..wanted).map(cell).collect() }
}

/// Borders lie at round percentages far more often than not, so the cells beside one of those are tried first.
fn probe_between(low: u64, high: u64, count: u64) -> Option<u64> {
    let middle = low.midpoint(high);
    let round = [count / 10, count / 20, count / 100].into_iter().filter(|&step| step > 1).find_map(|step| {
        let border = (middle + step / 2) / step * step;
        [border, border.saturating_sub(1)].into_iter().find(|cell| (low + 1..high).contains(cell))
    });
    round.or(Some(middle))
}

fn classes<'a>(points: impl Iterator<Item = &'a TriedShare>) -> usize {
    points.map(|point| point.class).collect::<std::collections::BTreeSet<_>>().len()
}

fn alternates(points: &BTreeMap<u64, TriedShare>) -> bool {
    let points: Vec<&TriedShare> = points.values().collect();
    points.chunk_by(|a, b| a.class == b.class).count() > classes(points.iter().copied()) + SPARE_STRETCHES
}

fn weigh(points: &mut BTreeMap<u64, TriedShare>, count: u64, is_thorough: bool) {
    if is_thorough {
        let even = spread(count, THOROUGH);
        points.iter_mut().for_each(|(cell, point)| point.weight = f64::from(even.contains(cell)) / even.len() as f64);
        return;
    }
    let cells: Vec<f64> = points.keys().map(|&cell| cell as f64).collect();
    for (at, point) in points.values_mut().enumerate() {
        let from = at.checked_sub(1).map_or(-0.5, |before| cells[before].midpoint(cells[at]));
        let to = cells.get(at + 1).map_or(count as f64 - 0.5, |next| next.midpoint(cells[at]));
        point.weight = (to - from) / count as f64;
    }
}

impl Sweep {
    /// The first and last point of each of the first stretches of one class. None if there are many classes.
    fn edges(&self) -> Vec<&TriedShare> {
        let stretches = self.points.chunk_by(|a, b| a.class == b.class).take(FEW_CLASSES);
        let edges = stretches.flat_map(|stretch| [&stretch[0], &stretch[stretch.len() - 1]]);
        if classes(self.points.iter()) <= FEW_CLASSES { edges.collect() } else { Vec::new() }
    }

    /// This sweep in another situation, if its `edges` fall into classes there as they do here.
    fn repeated(&self, edges: &[&TriedShare], there: &dyn Fn(&TriedShare) -> TriedShare, base: f64) -> Option<Self> {
        let pairs = edges.iter().flat_map(|a| edges.iter().map(move |b| (a, b)));
        let is_alike = pairs.into_iter().all(|(a, b)| (a.class == b.class) == (there(a).class == there(b).class));
        let moved = |point: &TriedShare| {
            let same_class = edges.iter().filter(|edge| edge.class == point.class);
            let nearest =
                same_class.min_by(|a, b| (a.share - point.share).abs().total_cmp(&(b.share - point.share).abs()))?;
            Some(TriedShare { share: point.share, weight: point.weight, ..there(nearest) })
        };
        let base = self.points.iter().position(|point| point.share == base).filter(|_| is_alike)?;
        Some(Self { points: self.points.iter().map(moved).collect::<Option<_>>()?, base, ..*self })
    }

    pub fn moves_state(&self) -> bool {
        self.points.iter().any(|point| point.effect != self.points[0].effect)
    }

    /// The points grouped by `kind`, the base's group first. A group's first point is the nearest to an end.
    pub fn groups(&self, kind: impl Fn(&TriedShare) -> u64) -> Vec<Vec<usize>> {
        let mut order: Vec<usize> = (0..self.points.len()).collect();
        let rank = |at: usize| (at != self.base, self.points[at].share.min(1.0 - self.points[at].share));
        order.sort_by(|&a, &b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for at in order {
            match groups.iter_mut().find(|group| kind(&self.points[group[0]]) == kind(&self.points[at])) {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
        }
        groups
    }

    /// In percent.
    pub fn chance(&self, group: &[usize]) -> f64 {
        100.0 * group.iter().map(|&at| self.points[at].weight).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bisection_finds_any_border_and_a_round_one_soonest() {
        let probes = |border: u64| {
            let (mut low, mut high, mut probes) = (0, CELLS - 1, 0);
            while high - low > 1 {
                let cell = probe_between(low, high, CELLS).unwrap();
                (low, high, probes) = if cell < border { (cell, high, probes + 1) } else { (low, cell, probes + 1) };
            }
            assert_eq!(high, border);
            probes
        };
        assert!((1..CELLS).all(|border| probes(border) <= 20) && probes(600) < probes(607));
    }

    #[test]
    fn no_gap_in_the_first_cells_hides_a_tenth_of_the_range() {
        let cells = [vec![0], spread(CELLS, GRID), vec![CELLS - 1]].concat();
        assert!(cells.windows(2).all(|pair| pair[1] - pair[0] < CELLS / 10), "{cells:?}");
    }
}
