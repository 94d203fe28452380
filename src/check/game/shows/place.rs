//! Finds the figure whose place follows a value: across a line, down the rows, or along a track that wraps.
//!
//! Any scale and direction will do. The same value must give the same place, and more must never lead back.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use super::sample::Sample;
use crate::check::game::lab::digest;
use crate::screen::{Slot, wording};

const FEWEST_VALUES: usize = 3;
/// The screens that figures are looked for on.
const SEARCHES: usize = 3;
const MOST_ROWS: usize = 300;
const MOST_MARKS: usize = 40;
const MOST_ANCHORS: usize = 10;
/// A figure that is wrong more often than this does not follow the value at all.
const MOST_WRONG: f64 = 0.5;
/// A figure on a shared lane may cover another that is this near.
const WIDEST_FIGURE: f64 = 6.0;
/// A step of one row counts for more than any number of columns.
const ROW: i64 = 10_000;
/// Most figures can be ruled out on this many screens.
const FIRST_LOOK: usize = 12;
/// A character on more rows than this is background.
const ROWS_OF_A_FIGURE: usize = 2;
/// Prose has more than this many words of more than this many letters.
const FEW: usize = 2;
/// Two figures on one lane must be apart on one screen in this many.
const SELDOM_APART: usize = 4;

/// The first or last row that has some character, or that has some shape.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Glyph(char, bool),
    Shape(u64, bool),
    Top,
    Bottom,
}

#[derive(Clone, Copy)]
enum Locator {
    Across(Slot),
    /// Its row is counted from an anchor's. With the flag, its column counts too.
    Down(Mark, Mark, bool),
    /// The first such character of a row, whatever numbers stand before it.
    Beside(char),
    /// A bar of this character, wherever it begins.
    Bar(char),
}

struct Drawing<'s, 'a> {
    sample: &'s Sample<'a>,
    /// Each row with the digest of its shape.
    rows: OnceCell<Vec<(String, u64)>>,
}

impl Drawing<'_, '_> {
    fn rows(&self) -> &[(String, u64)] {
        let row = |row: &str| {
            (
                row.to_owned(),
                digest(&row.chars().filter(|c| !c.is_ascii_digit() && !c.is_whitespace()).collect::<String>()),
            )
        };
        self.rows.get_or_init(|| self.sample.step().screen.rows().lines().take(MOST_ROWS).map(row).collect())
    }

    fn row_of(&self, mark: Mark) -> Option<usize> {
        let mut rows = self.rows().iter();
        match mark {
            Mark::Glyph(glyph, false) => rows.position(|row| row.0.contains(glyph) && !is_prose(&row.0)),
            Mark::Glyph(glyph, true) => rows.rposition(|row| row.0.contains(glyph) && !is_prose(&row.0)),
            Mark::Shape(shape, false) => rows.position(|row| row.1 == shape),
            Mark::Shape(shape, true) => rows.rposition(|row| row.1 == shape),
            Mark::Top => Some(0),
            Mark::Bottom => Some(rows.len()),
        }
    }

    fn place(&self, figure: Locator) -> Option<i64> {
        match figure {
            Locator::Across(slot) => self.sample.step().screen.read(slot).map(|column| column as i64),
            Locator::Beside(glyph) => {
                let row = &self.rows()[self.row_of(Mark::Glyph(glyph, false))?].0;
                row.chars().filter(|c| !c.is_ascii_digit()).position(|c| c == glyph).map(|column| column as i64)
            }
            Locator::Bar(glyph) => {
                let runs = self.rows().iter().flat_map(|(row, _)| row.split(|c| c != glyph));
                runs.map(|run| run.chars().count() as i64).max()
            }
            Locator::Down(mark, anchor, wraps) => {
                let row = self.row_of(mark)?;
                let column = match mark {
                    Mark::Glyph(glyph, _) if wraps => self.rows()[row].0.chars().position(|c| c == glyph)?,
                    _ => 0,
                };
                Some((row as i64 - self.row_of(anchor)? as i64) * ROW + column as i64)
            }
        }
    }

    /// The characters and the shapes that few rows have.
    fn marks(&self) -> BTreeSet<Mark> {
        let mut rows_with: BTreeMap<Mark, usize> = BTreeMap::new();
        for (row, shape) in self.rows().iter().filter(|(row, _)| !wording(row).is_empty()) {
            let is_prose = is_prose(row);
            let glyphs: BTreeSet<char> =
                row.chars().filter(|c| !c.is_whitespace() && !c.is_ascii_digit() && !is_prose).collect();
            for mark in glyphs.into_iter().map(|glyph| Mark::Glyph(glyph, false)).chain([Mark::Shape(*shape, false)]) {
                *rows_with.entry(mark).or_default() += 1;
            }
        }
        let both_ends = |mark| match mark {
            Mark::Glyph(glyph, _) => [mark, Mark::Glyph(glyph, true)],
            Mark::Shape(shape, _) => [mark, Mark::Shape(shape, true)],
            _ => [mark; 2],
        };
        rows_with
            .into_iter()
            .filter(|&(mark, rows)| rows <= ROWS_OF_A_FIGURE || matches!(mark, Mark::Shape(..)))
            .flat_map(|(mark, _)| both_ends(mark))
            .collect()
    }
}

/// Whether a row has several words, and so is no part of a drawing.
fn is_prose(row: &str) -> bool {
    row.split_whitespace().filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > FEW).count() > FEW
}

/// The samples on which the best figure is missing or out of place. `None` if no figure follows the value.
pub fn misplaced<'s, 'a>(samples: &'s [Sample<'a>]) -> Option<Vec<&'s Sample<'a>>> {
    let drawings: Vec<Drawing> =
        samples.iter().filter(|it| !it.is_last()).map(|sample| Drawing { sample, rows: OnceCell::new() }).collect();
    let moved: Vec<&Drawing> = drawings.iter().filter(|it| !it.sample.may_be_left_out()).collect();
    let searched: Vec<&Drawing> = moved.iter().copied().step_by(moved.len().div_ceil(SEARCHES).max(1)).collect();
    let mut best: Option<Vec<usize>> = None;
    for figures in [across, down, in_a_row] {
        for figure in figures(&searched) {
            let most = best.as_ref().map_or((drawings.len() as f64 * MOST_WRONG) as usize, |wrong| wrong.len() - 1);
            let glimpse = moved
                .iter()
                .step_by(moved.len().div_ceil(FIRST_LOOK))
                .filter_map(|it| it.place(figure))
                .collect::<BTreeSet<_>>();
            if glimpse.len() < FEWEST_VALUES.min(moved.len()) {
                continue;
            }
            let places: Vec<Option<i64>> = drawings.iter().map(|drawing| drawing.place(figure)).collect();
            let lanes = std::iter::once(None).chain((0..samples[0].others.len()).map(Some));
            let readings = lanes.flat_map(|lane| [(false, lane), (true, lane)]);
            if let Some(wrong) = readings
                .filter_map(|(lags, lane)| faults(&drawings, &places, lags, lane))
                .min_by_key(Vec::len)
                .filter(|it| it.len() <= most)
            {
                if wrong.is_empty() {
                    return Some(Vec::new());
                }
                best = Some(wrong);
            }
        }
    }
    best.map(|wrong| wrong.into_iter().map(|at| drawings[at].sample).collect())
}

fn across(searched: &[&Drawing]) -> Vec<Locator> {
    let mut slots = BTreeSet::new();
    for (drawing, other) in searched.iter().zip(searched.iter().cycle().skip(1)) {
        slots.extend(drawing.sample.step().screen.moving_columns(&other.sample.step().screen));
    }
    slots
        .into_iter()
        .filter(|slot| !matches!(slot, Slot::Column(column) if column.is_a_border()))
        .map(Locator::Across)
        .collect()
}

/// For a drawing that shares its row with text of changing width.
fn in_a_row(searched: &[&Drawing]) -> Vec<Locator> {
    let rows = searched.iter().flat_map(|drawing| drawing.rows());
    let glyphs: BTreeSet<char> =
        rows.flat_map(|(row, _)| row.chars()).filter(|c| !c.is_whitespace() && !c.is_ascii_digit()).collect();
    glyphs
        .into_iter()
        .rev()
        .take(2 * MOST_MARKS)
        .flat_map(|glyph| [Locator::Bar(glyph), Locator::Beside(glyph)])
        .collect()
}

fn down(searched: &[&Drawing]) -> Vec<Locator> {
    let marks: Vec<BTreeSet<Mark>> = searched.iter().map(|drawing| drawing.marks()).collect();
    let is_common = |mark: &&Mark| marks.iter().filter(|others| others.contains(mark)).count() * 2 > marks.len();
    let common: BTreeSet<Mark> = marks.iter().flatten().filter(is_common).copied().collect();
    let shapes = common.iter().copied().filter(|mark| matches!(mark, Mark::Shape(..)));
    let anchors: Vec<Mark> = [Mark::Bottom, Mark::Top].into_iter().chain(shapes.take(2 * MOST_ANCHORS)).collect();
    let pairs =
        common.iter().rev().take(2 * MOST_MARKS).flat_map(|&mark| anchors.iter().map(move |&anchor| (mark, anchor)));
    let ways = |(mark, anchor)| {
        [Some(false), matches!(mark, Mark::Glyph(..)).then_some(true)]
            .into_iter()
            .flatten()
            .map(move |wraps| Locator::Down(mark, anchor, wraps))
    };
    pairs.flat_map(ways).collect()
}

/// The pictures that are wrong. With a `lane`, the figure shares it with that other state, which may push it along.
fn faults(drawings: &[Drawing], places: &[Option<i64>], lags: bool, lane: Option<usize>) -> Option<Vec<usize>> {
    let (mut wrong, mut sides) = (Vec::new(), [Vec::new(), Vec::new()]);
    for (at, (drawing, place)) in drawings.iter().zip(places).enumerate() {
        let sample = drawing.sample;
        let value = if lags { sample.before } else { sample.value };
        let lead = lane.map_or(f64::INFINITY, |other| value - sample.others[other]);
        match place {
            _ if value.is_nan() || lead.abs() <= WIDEST_FIGURE => {}
            Some(place) => sides[usize::from(lead > 0.0)].push((value, *place, at)),
            None if sample.may_be_left_out() && !lags => {}
            None => wrong.push(at),
        }
    }
    if lane.is_some() && sides.iter().map(Vec::len).sum::<usize>() * SELDOM_APART < drawings.len() {
        return None;
    }
    let mut follows = false;
    for side in &mut sides {
        side.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (astray, places) = out_of_line(side);
        follows |= places >= FEWEST_VALUES;
        wrong.extend(astray);
    }
    wrong.sort_unstable();
    follows.then_some(wrong)
}

/// Of points by rising value, those that break the line that the others make; and the places on that line.
fn out_of_line(points: &[(f64, i64, usize)]) -> (Vec<usize>, usize) {
    let usual = |same: &[(f64, i64, usize)]| {
        let times = |place: i64| same.iter().filter(|it| it.1 == place).count();
        (same[0].0, same.iter().map(|it| it.1).max_by_key(|&place| times(place)).unwrap_or(0))
    };
    let by_value: Vec<(f64, i64)> = points.chunk_by(|a, b| a.0 == b.0).map(usual).collect();
    let mut line =
        [1, -1].map(|sign| longest_run(&by_value, sign)).into_iter().max_by_key(Vec::len).unwrap_or_default();
    let (Some(first), Some(last)) = (line.first(), line.last()) else { return (Vec::new(), 0) };
    // A coarse drawing stands still for a few values everywhere; one that is stuck does so in one stretch.
    let places = line.chunk_by(|a, b| a.1 == b.1).count();
    let longest_rest = 2.0 * (last.0 - first.0) / places as f64 + 1.0;
    line = line
        .chunk_by(|a, b| a.1 == b.1)
        .flat_map(|rest| rest.iter().filter(|it| it.0 - rest[0].0 < longest_rest))
        .copied()
        .collect();
    (points.iter().filter(|it| !line.contains(&(it.0, it.1))).map(|it| it.2).collect(), places)
}

/// The longest selection whose places never go against `sign`.
fn longest_run(points: &[(f64, i64)], sign: i64) -> Vec<(f64, i64)> {
    let mut best: Vec<(usize, Option<usize>)> = Vec::new();
    for (at, point) in points.iter().enumerate() {
        let previous = (0..at).filter(|&it| (point.1 - points[it].1) * sign >= 0).max_by_key(|&it| best[it].0);
        best.push((previous.map_or(1, |it| best[it].0 + 1), previous));
    }
    let last = (0..points.len()).max_by_key(|&it| best[it].0);
    let mut run: Vec<(f64, i64)> = std::iter::successors(last, |&it| best[it].1).map(|it| points[it]).collect();
    run.reverse();
    run
}

#[cfg(test)]
mod tests {
    use super::out_of_line;

    fn astray(place: impl Fn(i64) -> i64) -> usize {
        out_of_line(&(0..40).map(|value| (value as f64, place(value), 0)).collect::<Vec<_>>()).0.len()
    }

    #[test]
    fn any_scale_and_direction_is_a_line() {
        assert_eq!([astray(|it| 3 * it), astray(|it| 70 - it), astray(|it| it / 3)], [0; 3]);
    }

    #[test]
    fn a_figure_that_sticks_or_jumps_back_is_not() {
        assert!(astray(|it| it.min(20)) > 10);
        assert_eq!(astray(|it| if it == 7 { 0 } else { it }), 1);
    }
}
