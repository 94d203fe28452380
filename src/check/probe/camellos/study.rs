//! What is known of a race: dice that force a hit or a miss on each hole, and the means to read what follows.

use std::collections::{BTreeMap, BTreeSet};

use super::lab::{Lab, Throw};
use super::survey::Trial;
use super::witness::{Shown, Witness};
use crate::check::probe::tally::{Flaw, tidy};
use crate::model::Picture;
use crate::play::{DrawKey, Halt, Record, Roll, Turn};
use crate::rubric::Vocabulary;
use crate::runtime::Site;
use crate::screen::{Slot, wording};

/// How to make one hole hit and miss.
#[derive(Clone, Debug)]
pub struct Hole {
    pub hit: Trial,
    /// The squares that a hit moves in this program.
    pub advance: f64,
    /// The draws that can turn the hit into a plain miss, each with such a race. The likeliest comes first.
    pub misses: Vec<(Roll, Trial)>,
}

impl Hole {
    pub fn squares(&self) -> usize {
        self.advance.round() as usize
    }
}

pub struct Study {
    pub trials: Vec<Trial>,
    pub witness: Option<Witness>,
    /// `None` for a hole that never hits.
    pub holes: Vec<Option<Hole>>,
    /// A miss for each of those.
    pub barren_misses: BTreeMap<usize, Throw>,
    /// The wordings that the usual dice bring on some holes only: those of hits and misses, never of stumbles.
    pub throw_words: BTreeSet<String>,
    /// The number that grows by one on every turn.
    pub counter: Option<Slot>,
    /// The counter jumps on a miss too, so a jump is no sign of a stumble.
    pub misses_cost_turns: bool,
    /// The draws that are made before the prompt of the throw that they decide.
    pub early: BTreeSet<Site>,
}

impl Study {
    pub fn speed(&self, lab: &Lab, trial: &Trial) -> f64 {
        self.witness.as_ref().and_then(|witness| witness.speed(lab, trial)).unwrap_or(0.0)
    }

    /// Whether a race has stumbles that `calm` has not: turns go by faster, or a new line speaks of one.
    pub fn stumbles(&self, lab: &Lab, record: &Record, calm: &Record) -> bool {
        let at = record.moves().min(calm.moves());
        let count = |record: &Record| {
            self.counter.filter(|_| !self.misses_cost_turns).and_then(|slot| record.turns[at].screen.read(slot))
        };
        let said = |record: &Record| -> BTreeSet<String> {
            let lines = record.turns.iter().take(at + 1).flat_map(|turn| turn.screen.lines());
            lines
                .filter(|line| lab.words.stumble.found_in(line))
                .map(|line| wording(line))
                .filter(|words| !self.throw_words.contains(words))
                .collect()
        };
        at == 0
            || count(record).zip(count(calm)).is_some_and(|(count, calm)| count > calm)
            || !said(record).is_subset(&said(calm))
    }

    /// Whether a turn tells of a stumble that the dice did not ask for, as one on every tenth turn would.
    pub fn stumbles_unasked(&self, lab: &Lab, turn: &Turn) -> bool {
        let calm = self.working().flat_map(|hole| hole.misses.iter().map(|(_, miss)| miss).chain([&hole.hit]));
        let usual = calm.flat_map(|trial| &trial.record.turns).flat_map(|turn| turn.screen.lines());
        let mut said = turn.screen.lines().iter().filter(|line| lab.words.stumble.found_in(line));
        self.fastest().is_some() && said.any(|line| usual.clone().all(|other| wording(other) != wording(line)))
    }

    /// Whether the square is shown but never adds up: it is only ever the advance of the last hit.
    pub fn square_is_last_advance(&self, lab: &Lab) -> bool {
        let Some(best) = self.fastest().filter(|best| !self.sees_position() && best.hit.record.moves() > 1) else {
            return false;
        };
        let screen = &best.hit.record.turns[2].screen;
        screen
            .numbers()
            .iter()
            .any(|it| lab.words.position.found_in(screen.word_before(it)) && it.value == best.advance)
    }

    pub fn working(&self) -> impl DoubleEndedIterator<Item = &Hole> + Clone {
        self.holes.iter().flatten()
    }

    /// The hole that moves the farthest.
    pub fn fastest(&self) -> Option<&Hole> {
        self.working().max_by(|a, b| a.advance.total_cmp(&b.advance))
    }

    /// The farthest hole of which `hits` hits stay short of the goal, or else the slowest.
    pub fn fastest_within(&self, lab: &Lab, hits: u8) -> Option<&Hole> {
        let short = self.working().filter(|hole| hole.advance * f64::from(hits) < lab.goal());
        short.max_by(|a, b| a.advance.total_cmp(&b.advance)).or_else(|| self.slowest())
    }

    pub fn slowest(&self) -> Option<&Hole> {
        self.working().min_by(|a, b| a.advance.total_cmp(&b.advance))
    }

    /// A throw that misses this hole, if any is known.
    pub fn miss(&self, hole: usize) -> Option<&Throw> {
        match &self.holes[hole] {
            Some(known) => known.misses.first().map(|(_, trial)| &trial.throw),
            None => self.barren_misses.get(&hole),
        }
    }

    /// On a hole that never gains ground, a race whose throws are treated as hits all the same.
    pub fn false_hit(&self, lab: &Lab, hole: usize) -> Option<&Trial> {
        let Vocabulary { hit, miss, computer, stumble, .. } = lab.words;
        let says_hit =
            |line: &&String| hit.found_in(line) && ![miss, computer, stumble].iter().any(|it| it.found_in(line));
        let hit_lines = |trial: &Trial| trial.record.turns[1].screen.lines().iter().filter(says_hit).count();
        let is_moved =
            |trial: &&Trial| self.position(lab, &trial.record, &trial.throw.times(1), 1).is_some_and(|it| it > 0.0);
        let trials = || self.trials.iter().filter(|trial| trial.throw.hole == hole && trial.record.moves() > 0);
        let fewest = trials().map(hit_lines).min()?;
        trials().find(is_moved).or_else(|| trials().find(|trial| hit_lines(trial) > fewest))
    }

    /// Whether a draw is made afresh on later turns.
    pub fn is_redrawn(trial: &Trial, key: DrawKey) -> bool {
        trial.record.moves() < 2
            || trial.record.turns[2..].iter().any(|turn| turn.rolls.iter().any(|roll| roll.key == key))
    }

    /// Whether hits and misses can be mixed at will, which they cannot if the program draws once a game.
    pub fn can_mix(&self) -> bool {
        self.working().all(|hole| hole.misses.first().is_none_or(|(roll, _)| Self::is_redrawn(&hole.hit, roll.key)))
    }

    pub fn play(&self, lab: &mut Lab, plan: &[Throw]) -> Result<Record, Halt> {
        lab.play(plan, &self.early)
    }

    /// Plays `plan`, which should end in a hit, and reads the position after it.
    pub fn position_after(&self, lab: &mut Lab, plan: &[Throw]) -> Result<(Record, Option<f64>), Halt> {
        let lag = self.lag();
        let padded: Vec<Throw> = plan.iter().chain(plan.last().into_iter().cycle().take(lag)).cloned().collect();
        let record = self.play(lab, &padded)?;
        let position = self.position(lab, &record, plan, plan.len());
        Ok((record, position))
    }

    pub fn position(&self, lab: &Lab, record: &Record, plan: &[Throw], throws: usize) -> Option<f64> {
        self.witness.as_ref()?.position(lab, record, plan, throws)
    }

    /// Whether two positions are the same, as far as the screen can tell.
    pub fn near(&self, a: f64, b: f64) -> bool {
        (a - b).abs() <= self.witness.as_ref().map_or(0.0, Witness::blur)
    }

    /// The throws by which the screen's position is behind.
    pub fn lag(&self) -> usize {
        self.shown().map_or(0, |shown| shown.lag)
    }

    pub fn shown(&self) -> Option<&Shown> {
        self.witness.as_ref().and_then(Witness::shown)
    }

    /// Whether the position itself is on the screen, as a number or a column.
    pub fn sees_position(&self) -> bool {
        self.shown().is_some()
    }

    /// The camel ends `record` on another square than `expected`.
    pub fn misplaced(lab: &Lab, record: &Record, message: String, expected: f64, seen: Option<f64>) -> Flaw {
        let lang = lab.lang;
        let wanted = say!(lang, "camellos-expect-square", square = tidy(expected));
        let flaw = match seen {
            Some(seen) => {
                Flaw::at(record, usize::MAX, message, wanted, say!(lang, "camellos-seen-square", square = tidy(seen)))
            }
            None => Flaw::in_state(record, usize::MAX, message, wanted, lang),
        };
        flaw.pictured(Picture::Track {
            goal: lab.rules.goal,
            expected: expected.round() as i64,
            seen: seen.map(|it| it.round() as i64),
        })
    }
}
