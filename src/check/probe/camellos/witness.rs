//! What on the screen tells where the player's camel is.
//!
//! The position is the one thing that grows at a rate that depends on the hole, and stands still on a miss.

use std::collections::BTreeSet;

use super::lab::{Lab, Throw};
use super::survey::{Trial, same};
use crate::play::Record;
use crate::rubric::Vocabulary;
use crate::screen::{Number, Screen, Slot, wording};

/// A value that is `scale * position + offset`, `lag` throws ago.
#[derive(Clone, Debug)]
pub struct Shown {
    /// The first that a screen has counts: a program may word each hole apart.
    pub slots: Vec<Slot>,
    pub scale: f64,
    pub offset: f64,
    pub lag: usize,
}

#[derive(Clone, Debug)]
pub enum Witness {
    /// The square as a number, or the camel's column.
    Shown(Shown),
    /// No position is shown, only each throw's advance.
    Announced(Slot),
    /// Only whether each throw hit: the wordings of the lines that say so.
    Told(BTreeSet<String>),
}

impl Shown {
    pub fn is_drawn(&self) -> bool {
        matches!(self.slots[0], Slot::Column(_))
    }

    fn value(&self, screen: &Screen) -> Option<f64> {
        self.slots.iter().find_map(|&slot| screen.read(slot))
    }

    /// Sets `lag` and `offset` from steady races at different speeds.
    pub fn calibrate(&mut self, hits: &[&Trial]) {
        let line = |trial: &&Trial| {
            let slope = self.slots.iter().find_map(|&slot| trial.slope(slot))?;
            let at = trial.record.moves().min(2);
            Some((slope, self.value(&trial.record.turns[at].screen)? - slope * at as f64))
        };
        let lines: Vec<(f64, f64)> = hits.iter().filter_map(line).collect();
        let offsets = |lag: usize| lines.iter().map(move |(slope, at_zero)| at_zero + slope * lag as f64);
        let spread = |lag: usize| offsets(lag).fold(f64::MIN, f64::max) - offsets(lag).fold(f64::MAX, f64::min);
        let undecided = same(spread(0), spread(1)) && !self.is_drawn() && offsets(1).all(|offset| same(offset, 0.0));
        self.lag = usize::from(spread(1) + 0.5 < spread(0) || undecided);
        self.offset = offsets(self.lag).next_back().unwrap_or(0.0);
    }
}

impl Witness {
    pub fn shown(&self) -> Option<&Shown> {
        if let Self::Shown(shown) = self { Some(shown) } else { None }
    }

    /// How far apart two readings of one square can be.
    pub fn blur(&self) -> f64 {
        self.shown()
            .map(|shown| 1.0 / shown.scale.abs())
            .filter(|&squares| squares > 1.0)
            .map_or(1e-6, |squares| squares - 1e-6)
    }

    /// The squares gained on each throw of a steady race.
    pub fn speed(&self, lab: &Lab, trial: &Trial) -> Option<f64> {
        match self {
            Self::Shown(shown) => {
                shown.slots.iter().find_map(|&slot| trial.slope(slot)).map(|slope| slope / shown.scale)
            }
            _ => {
                let last = trial.record.moves().min(2);
                (last > 0).then(|| self.gain(lab, &trial.record.turns[last].screen, trial.throw.hole))
            }
        }
    }

    /// The squares from the start after `throws` throws, if the screen tells.
    pub fn position(&self, lab: &Lab, record: &Record, plan: &[Throw], throws: usize) -> Option<f64> {
        match self {
            Self::Shown(shown) => {
                Some((shown.value(&record.turns.get(throws + shown.lag)?.screen)? - shown.offset) / shown.scale)
            }
            _ => Some(
                record
                    .turns
                    .get(1..=throws)?
                    .iter()
                    .zip(plan)
                    .map(|(turn, throw)| self.gain(lab, &turn.screen, throw.hole))
                    .sum(),
            ),
        }
    }

    fn gain(&self, lab: &Lab, screen: &Screen, hole: usize) -> f64 {
        match self {
            Self::Announced(slot) => screen.read(*slot).unwrap_or(0.0),
            Self::Told(hits) if screen.lines().iter().any(|line| hits.contains(&wording(line))) => lab.advance(hole),
            _ => 0.0,
        }
    }

    pub fn find(lab: &Lab, trials: &[Trial]) -> Option<Self> {
        let slots: BTreeSet<Slot> = trials.iter().flat_map(Trial::slots).collect();
        let profiles: Vec<Profile> = slots.iter().filter_map(|&slot| Profile::of(lab, trials, slot)).collect();
        shown(lab, &profiles).map(Self::Shown).or_else(|| announced(lab, trials, &slots)).or_else(|| told(lab, trials))
    }
}

/// Whether the words before a number, or failing that after it, name it as one of `words`.
pub fn is_called(screen: &Screen, slot: Slot, words: &crate::rubric::Words) -> bool {
    screen.number(slot).is_some_and(|number| {
        let (before, after) = screen.around(number);
        words.found_in(before) || (words.found_in(after) && (!before.contains(char::is_alphabetic) || after.len() < 14))
    })
}

/// How one slot behaves over the survey.
struct Profile {
    slot: Slot,
    /// For each hole, the slopes other than 0.
    growth: Vec<Vec<f64>>,
    named: bool,
    /// It shows the first throw's result at once, and in full.
    prompt: bool,
    /// The share of the races in which it can be read.
    coverage: f64,
    /// The share in which it grows. Of two equals, the other is a name that reaches the square on odd screens only.
    growing: f64,
}

impl Profile {
    fn of(lab: &Lab, trials: &[Trial], slot: Slot) -> Option<Self> {
        let played: Vec<(&Trial, Option<f64>)> =
            trials.iter().filter(|it| it.record.moves() > 1).map(|it| (it, it.slope(slot))).collect();
        let growth_of = |hole: usize| {
            let slopes = played.iter().filter(|(trial, _)| trial.throw.hole == hole).filter_map(|(_, slope)| *slope);
            let mut slopes: Vec<f64> = slopes.filter(|&slope| !same(slope, 0.0)).collect();
            slopes.sort_by(f64::total_cmp);
            slopes.dedup_by(|a, b| same(*a, *b));
            slopes
        };
        let growth: Vec<Vec<f64>> = lab.holes().map(growth_of).collect();
        let (example, _) = played.iter().find(|(_, slope)| slope.is_some_and(|slope| !same(slope, 0.0)))?;
        let screen = &example.record.turns[2].screen;
        let Vocabulary { position, computer, turns, .. } = lab.words;
        let on_its_line = |number: &Number| computer.found_in(&screen.lines()[number.line][..number.span.start]);
        // The player has one speed on each hole, or at least stands still often. The computer does neither.
        let holes_with = |speeds: fn(usize) -> bool| growth.iter().filter(|slopes| speeds(slopes.len())).count();
        let stands = played.iter().filter(|(_, slope)| *slope == Some(0.0)).count() * 5 >= played.len();
        let dice_decide = !stands && holes_with(|speeds| speeds > 1) > holes_with(|speeds| speeds == 1);
        let rivals = dice_decide || screen.number(slot).is_some_and(on_its_line) || is_called(screen, slot, computer);
        let named = is_called(screen, slot, position) && !rivals;
        let rests = |slope: &Option<f64>| slope.is_none_or(|slope| same(slope, 0.0));
        let speeds_differ = growth.iter().any(|slopes| *slopes != growth[0]);
        // With every hole at one speed, only its name or its drawing tells it from a count of hits.
        let hits_differ = (named || matches!(slot, Slot::Column(_)))
            && played.iter().any(|(a, slope_a)| {
                played.iter().any(|(b, slope_b)| {
                    a.throw.dice == b.throw.dice
                        && a.throw.dice.settings().len() == 0
                        && rests(slope_a) != rests(slope_b)
                })
            });
        // Every throw may hit, and then only a speed for each hole shows that it is no count of turns.
        let speed_for_each = growth.windows(2).all(|pair| pair[0].len() == 1 && pair[0] != pair[1]);
        let never_rests = !played.iter().any(|(_, slope)| rests(slope)) && !speed_for_each;
        let counts_turns = !named && (is_called(screen, slot, turns) || never_rests);

        let coverage = played.iter().filter(|(_, slope)| slope.is_some()).count() as f64 / played.len() as f64;
        let first_step = |trial: &Trial| {
            let start =
                if matches!(slot, Slot::Column(_)) { trial.record.turns[0].screen.read(slot) } else { Some(0.0) };
            Some(trial.record.turns[1].screen.read(slot)? - start?)
        };
        let prompt = played
            .iter()
            .all(|(trial, slope)| rests(slope) || first_step(trial).is_none_or(|step| Some(step) == *slope));
        let growing = played.iter().filter(|(_, slope)| !rests(slope)).count() as f64 / played.len() as f64;
        let profile = Self { slot, growth, named, prompt, coverage, growing };
        let plainly_right = profile.matches(lab, 1.0) >= 3;
        (plainly_right || ((speeds_differ || hits_differ) && !counts_turns && !rivals)).then_some(profile)
    }

    fn fits(lab: &Lab, hole: usize, scale: f64, slope: f64) -> bool {
        let margin = if scale.fract() == 0.0 { 1e-6 } else { 0.5_f64.min(scale.abs() + 1e-6) };
        (slope - scale * lab.advance(hole)).abs() <= margin
    }

    /// The holes on which it grows as the rules say.
    fn matches(&self, lab: &Lab, scale: f64) -> usize {
        lab.holes().filter(|&hole| self.growth[hole].iter().any(|&slope| Self::fits(lab, hole, scale, slope))).count()
    }

    fn score(&self, lab: &Lab, scale: f64) -> f64 {
        let forward = |hole: usize| self.growth[hole].iter().filter(move |&&slope| slope * scale > 0.0);
        let clean = lab.holes().filter(|&hole| forward(hole).count() == 1).count();
        let is_number = matches!(self.slot, Slot::Number(_));
        let preferred = [is_number && scale > 0.0, self.named, scale == 1.0].iter().filter(|&&it| it).count();
        (4 * self.matches(lab, scale) + 2 * clean + preferred) as f64
            + self.coverage * 0.5
            + self.growing * 0.05
            + if self.prompt { 0.4 } else { 0.0 }
    }

    /// The scales at which most holes grow as the rules say.
    fn ratios(&self, lab: &Lab) -> impl Iterator<Item = f64> {
        let ratios = lab
            .holes()
            .flat_map(move |hole| self.growth[hole].iter().map(move |slope| slope / lab.advance(hole).max(1.0)));
        ratios.filter(move |&scale| self.matches(lab, scale) >= 3)
    }

    /// A number may count down to the goal, and a drawing may have any scale and direction.
    fn scales(&self, lab: &Lab, any: bool) -> Vec<f64> {
        let mut scales = vec![1.0, -1.0];
        if any && matches!(self.slot, Slot::Column(_)) {
            scales.extend(self.ratios(lab));
        }
        scales.retain(|&scale| self.growth.iter().flatten().any(|slope| slope * scale > 0.0));
        scales.retain(|&scale| scale > 0.0 || self.matches(lab, scale) >= 2);
        scales
    }
}

fn shown(lab: &Lab, profiles: &[Profile]) -> Option<Shown> {
    // A stretched drawing cannot be told from a doubled advance, so it only counts where no number keeps its pace.
    let numbers = || profiles.iter().filter(|it| matches!(it.slot, Slot::Number(_)));
    let draws_it =
        |number: &Profile| profiles.iter().any(|it| matches!(it.slot, Slot::Column(_)) && it.growth == number.growth);
    let has_number = numbers().any(|it| draws_it(it) || it.ratios(lab).any(|scale| scale.fract() == 0.0));
    let scaled = profiles
        .iter()
        .flat_map(|profile| profile.scales(lab, !has_number).into_iter().map(move |scale| (profile, scale)));
    let (best, scale) =
        scaled.max_by(|(a, scale_a), (b, scale_b)| a.score(lab, *scale_a).total_cmp(&b.score(lab, *scale_b)))?;
    let mut slots = vec![best.slot];
    for hole in lab.holes().filter(|&hole| best.growth[hole].is_empty() && matches!(best.slot, Slot::Number(_))) {
        let only_here =
            |it: &&Profile| lab.holes().all(|other| best.growth[other].is_empty() || it.growth[other].is_empty());
        let right_here =
            |it: &&Profile| matches!(it.growth[hole][..], [slope] if Profile::fits(lab, hole, scale, slope));
        slots.extend(
            profiles
                .iter()
                .filter(|it| matches!(it.slot, Slot::Number(_)))
                .filter(only_here)
                .find(right_here)
                .map(|it| it.slot),
        );
    }
    Some(Shown { slots, scale, offset: 0.0, lag: 0 })
}

/// A number that is the hole's advance with some dice, and 0 or missing with others.
fn announced(lab: &Lab, trials: &[Trial], slots: &BTreeSet<Slot>) -> Option<Witness> {
    let holes_told = |slot: Slot| {
        let told = |&hole: &usize| {
            let values = || {
                trials
                    .iter()
                    .filter(|it| it.throw.hole == hole && it.record.moves() > 0)
                    .map(|it| it.steady(slot).unwrap_or(0.0))
            };
            values().any(|value| value == lab.advance(hole)) && values().any(|value| value == 0.0)
        };
        lab.holes().filter(told).count()
    };
    let numbers = slots.iter().copied().filter(|slot| matches!(slot, Slot::Number(_)));
    numbers
        .max_by_key(|&slot| holes_told(slot))
        .filter(|&slot| holes_told(slot) * 4 >= lab.holes().len() * 3)
        .map(Witness::Announced)
}

/// Lines that speak of a hit, and come with some dice only.
fn told(lab: &Lab, trials: &[Trial]) -> Option<Witness> {
    let Vocabulary { hit, miss, stumble, computer, .. } = lab.words;
    let screens = trials
        .iter()
        .filter(|trial| trial.record.moves() > 0)
        .map(|trial| (trial.throw.hole, &trial.record.turns[1].screen));
    let mut hits = BTreeSet::new();
    for (hole, screen) in screens.clone() {
        let speaks_of_a_hit =
            |line: &&String| hit.found_in(line) && ![miss, stumble, computer].iter().any(|words| words.found_in(line));
        let lacks = |other: &Screen, words: &String| other.lines().iter().all(|line| wording(line) != *words);
        let is_sometimes_missing =
            |words: &String| screens.clone().any(|(other_hole, other)| other_hole == hole && lacks(other, words));
        hits.extend(
            screen.lines().iter().filter(speaks_of_a_hit).map(|line| wording(line)).filter(is_sometimes_missing),
        );
    }
    (!hits.is_empty()).then_some(Witness::Told(hits))
}
