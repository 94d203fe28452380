//! A race that runs by itself earns nothing for its throws, but may still count its turns and draw its camel.

use std::collections::{BTreeMap, BTreeSet};

use super::lab::Lab;
use crate::screen::{Screen, wording};

const FEWEST_TURNS: usize = 5;

fn screen<'a>(lab: &Lab<'a>) -> &'a Screen {
    &lab.setup.opening.turns[0].screen
}

/// The values that follow each phrase, in order.
fn series(screen: &Screen) -> BTreeMap<String, Vec<f64>> {
    let mut series: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for number in screen.numbers().iter().take(3000) {
        series.entry(screen.around(number).0.trim().to_owned()).or_default().push(number.value);
    }
    series.retain(|_, values| values.len() >= FEWEST_TURNS);
    series
}

pub fn counts_turns(lab: &Lab) -> bool {
    // The dice are not steady for long here, so only the first turns are surely free of stumbles.
    let counts =
        |values: &[f64]| values[0] <= 1.0 && values[..FEWEST_TURNS].windows(2).all(|pair| pair[1] - pair[0] == 1.0);
    series(screen(lab)).iter().any(|(phrase, values)| lab.words.turns.found_in(phrase) && counts(values))
}

/// Whether some line grows just as the square does.
pub fn draws_the_camel(lab: &Lab) -> bool {
    let mut lanes: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for line in screen(lab).lines().iter().filter(|line| !line.contains(|c: char| c.is_ascii_digit())) {
        lanes.entry(wording(line)).or_default().push(line.chars().count() as f64);
    }
    let follows = |lane: &[f64], squares: &[f64]| {
        let gaps: BTreeSet<i64> = lane.iter().zip(squares).map(|(width, square)| (width - square) as i64).collect();
        gaps.len() == 1 && lane.len() >= FEWEST_TURNS && lane.first() != lane.last()
    };
    let mut squares = series(screen(lab)).into_iter().filter(|(phrase, _)| lab.words.position.found_in(phrase));
    squares.any(|(_, squares)| lanes.values().any(|lane| follows(lane, &squares) || follows(&lane[1..], &squares)))
}
