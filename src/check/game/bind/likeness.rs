//! How like a state some quantity is, from 0 to 1: how it starts, and by how much it changes.

use std::collections::BTreeSet;

use crate::check::game::rules::close;

/// Below this, a variable is something else.
pub const ALIKE: f64 = 0.55;
/// With more different changes than this, only their span is compared.
const FEW_CHANGES: usize = 24;
/// A start may lie outside the model's by this share of their span.
const START_SLACK: f64 = 0.15;
/// The same for a change, as a share of the model's least or greatest.
const CHANGE_SLACK: f64 = 0.3;
/// What is left of the likeness of a variable that starts right and never moves.
const STILL: f64 = 0.6;
/// What is left if luck moves the state and not the variable.
const UNLUCKY: f64 = 0.5;
/// What a variable loses if it first moves a turn late, as a copy of the last value does.
const LATE: f64 = 0.1;
/// The parts of a likeness, which add up to 1. First, that its changes are among the model's.
const POSSIBLE: f64 = 0.2;
/// That it makes all the model's changes.
const COMPLETE: f64 = 0.12;
/// That it falls, stays and rises as often.
const DIRECTION: f64 = 0.23;
/// That it makes each change as often.
const OVERLAP: f64 = 0.1;
/// That its typical change is as large.
const SIZE: f64 = 0.1;
/// That it starts alike.
const START: f64 = 0.25;

/// How some quantity behaves over several plays.
#[derive(Default)]
pub struct Profile {
    pub starts: Vec<f64>,
    pub changes: Vec<f64>,
    /// Whether it ever changes in the first turn. A copy of last turn's value does not.
    pub moves_at_once: bool,
    /// Whether it goes differently from play to play.
    pub varies: bool,
}

impl Profile {
    pub fn of(plays: &[Vec<f64>]) -> Self {
        let mut profile = Self::default();
        for play in plays {
            profile.starts.extend(play.first().filter(|start| !start.is_nan()));
            let changes = play.windows(2).map(|pair| pair[1] - pair[0]);
            profile.moves_at_once |= changes.clone().next().is_some_and(|change| change != 0.0);
            profile.changes.extend(changes.filter(|change| !change.is_nan()));
            profile.varies |= play.iter().zip(&plays[0]).any(|(a, b)| (a - b).abs() > 0.0);
        }
        profile
    }

    pub fn moves(&self) -> impl Iterator<Item = f64> + Clone {
        self.changes.iter().copied().filter(|&change| change != 0.0)
    }

    /// The shares of its turns in which it falls, stays and rises.
    pub fn directions(&self) -> [f64; 3] {
        let share = |sign| self.changes.iter().filter(|&&it| it.partial_cmp(&0.0) == Some(sign)).count() as f64;
        use std::cmp::Ordering::{Equal, Greater, Less};
        [Less, Equal, Greater].map(|sign| share(sign) / self.changes.len().max(1) as f64)
    }

    fn typical_move(&self) -> f64 {
        let mut sizes: Vec<f64> = self.moves().map(f64::abs).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.get(sizes.len() / 2).copied().unwrap_or(0.0)
    }
}

pub fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

pub fn share_of(values: impl Iterator<Item = f64>, test: impl Fn(f64) -> bool) -> f64 {
    let (passed, all) = values.fold((0, 0), |(passed, all), value| (passed + u32::from(test(value)), all + 1));
    f64::from(passed) / f64::from(all.max(1))
}

pub fn start_likeness(model: &Profile, starts: impl Iterator<Item = f64>) -> f64 {
    let (low, high) = span(model.starts.iter().copied());
    let slack = (high - low) * START_SLACK + 1e-9;
    share_of(starts, |start| (low - slack..=high + slack).contains(&start))
}

/// `everything` has the steady plays too, which bring the rare changes.
pub fn likeness(model: &Profile, random: &Profile, everything: &Profile, start: f64) -> f64 {
    let luck = if model.varies == everything.varies || !model.varies { 1.0 } else { UNLUCKY };
    match (model.moves().next(), everything.moves().next()) {
        (None, None) => return if everything.varies == model.varies { start } else { start * ALIKE },
        (None, Some(_)) => return 0.0,
        // It may start right and never move.
        (Some(_), None) => {
            return if span(model.starts.iter().copied()).0 < span(model.starts.iter().copied()).1 && everything.varies {
                start * STILL
            } else {
                0.0
            };
        }
        _ => {}
    }
    let known: BTreeSet<u64> = model.moves().map(f64::to_bits).collect();
    let (least, greatest) = span(model.moves());
    let is_possible = |change: f64| match known.len() {
        ..=FEW_CHANGES => known.iter().any(|&bits| close(f64::from_bits(bits), change)),
        _ => (least - least.abs() * CHANGE_SLACK..=greatest + greatest.abs() * CHANGE_SLACK).contains(&change),
    };
    let possible = share_of(everything.moves(), is_possible);
    let direction: f64 = model.directions().iter().zip(random.directions()).map(|(a, b)| a.min(b)).sum();
    let chance = |profile: &Profile, change: f64| share_of(profile.changes.iter().copied(), |it| close(it, change));
    let overlap = match known.len() {
        ..=FEW_CHANGES => known
            .iter()
            .map(|&bits| f64::from_bits(bits))
            .chain([0.0])
            .map(|it| chance(model, it).min(chance(random, it)))
            .sum(),
        _ => direction,
    };
    let (usual, own) = (model.typical_move(), everything.typical_move());
    let size = usual.min(own) / usual.max(own);
    let lag = if model.moves_at_once && !everything.moves_at_once { LATE } else { 0.0 };
    let own_moves: Vec<f64> = everything.moves().collect();
    let complete = match known.len() {
        ..=FEW_CHANGES => share_of(model.moves(), |change| own_moves.iter().any(|&it| close(it, change))),
        _ => size,
    };
    (POSSIBLE * possible
        + COMPLETE * complete
        + DIRECTION * direction
        + OVERLAP * overlap
        + SIZE * size
        + START * start
        - lag)
        * luck
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faulty_position_is_more_like_the_position_than_a_count_of_misses_is() {
        let model = Profile::of(&[vec![0.0, 1.0, 1.0, 3.0, 3.0], vec![0.0, 0.0, 4.0, 4.0, 5.0]]);
        let rate = |plays: &[Vec<f64>]| likeness(&model, &Profile::of(plays), &Profile::of(plays), 1.0);
        let faulty = rate(&[vec![0.0, 1.0, 1.0, 3.0, 3.0], vec![0.0, 0.0, 5.0, 5.0, 6.0]]);
        let misses = rate(&[vec![0.0, 0.0, 1.0, 0.0, 1.0], vec![0.0, 1.0, 0.0, 1.0, 0.0]]);
        assert!(faulty > 0.75 && faulty > misses + 0.15, "{faulty} {misses}");
        assert_eq!(rate(&[vec![0.0; 5]]), 0.0);
    }
}
