//! Dice that force a hit or a miss on each hole, and the means to read what follows.

use std::collections::{BTreeMap, BTreeSet};

use super::lab::{Lab, Throw, draws_of};
use super::survey::{self, MOST_DRAWS, THROWS, Trial, same};
use super::witness::{Witness, is_called};
use crate::check::probe::tally::{Flaw, tidy};
use crate::model::Picture;
use crate::play::{Dice, DrawKey, HIGH, Halt, LOW, MIDDLE, Record, Roll, coarse_shares};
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
    barren_misses: BTreeMap<usize, Throw>,
    /// The number that grows by one on every turn.
    pub counter: Option<Slot>,
    /// The draws that are made before the prompt of the throw that they decide.
    pub early: BTreeSet<Site>,
}

impl Study {
    pub fn make(lab: &mut Lab) -> Result<Self, Halt> {
        let mut trials = survey::make(lab)?;
        let mut witness = Witness::find(lab, &trials);
        if witness.is_none() {
            // Perhaps a hit needs two draws at once, or a value that is neither low nor high.
            for hole in lab.holes() {
                for share in [LOW, 0.15, 0.25, 0.75, 0.85, HIGH] {
                    trials.push(Trial::play(lab, Throw { hole, dice: Dice::all(share) })?);
                }
            }
            witness = Witness::find(lab, &trials);
        }
        let early = lab.setup.opening.turns[0].rolls.iter().map(|roll| roll.key.site).collect();
        let counter = counter(lab, &trials, witness.as_ref());
        let mut study = Self { trials, witness, holes: Vec::new(), barren_misses: BTreeMap::new(), counter, early };
        study.survey_again_if_stumbling(lab)?;
        if study.witness.is_some() {
            study.search_for_hits(lab)?;
            study.witness = Witness::find(lab, &study.trials).or(study.witness);
            study.confirm_scale(lab)?;
        }
        for hole in lab.holes() {
            let found = study.learn_hole(lab, hole)?;
            study.holes.push(found);
        }
        if let Some(Witness::Shown(shown)) = &mut study.witness {
            shown.calibrate(&study.holes.iter().flatten().map(|hole| &hole.hit).collect::<Vec<_>>());
        }
        for hole in lab.holes().filter(|&hole| study.holes[hole].is_none()) {
            let false_hit = study.false_hit(lab, hole).map(Trial::first_words);
            let mut trials = study.trials.iter().filter(|trial| trial.throw.hole == hole && trial.record.moves() > 0);
            let miss = trials.find(|trial| Some(trial.first_words()) != false_hit).map(|trial| trial.throw.clone());
            study.barren_misses.extend(miss.map(|miss| (hole, miss)));
        }
        study.find_early_draws(lab)?;
        Ok(study)
    }

    pub fn speed(&self, lab: &Lab, trial: &Trial) -> f64 {
        self.witness.as_ref().and_then(|witness| witness.speed(lab, trial)).unwrap_or(0.0)
    }

    /// Whether a race has stumbles that `calm` has not: turns go by faster, or a new line speaks of one.
    pub fn stumbles(&self, lab: &Lab, record: &Record, calm: &Record) -> bool {
        let at = record.moves().min(calm.moves());
        let count = |record: &Record| self.counter.and_then(|slot| record.turns[at].screen.read(slot));
        let said = |record: &Record| -> BTreeSet<String> {
            let lines = record.turns.iter().take(at + 1).flat_map(|turn| turn.screen.lines());
            lines.filter(|line| lab.words.stumble.found_in(line)).map(|line| wording(line)).collect()
        };
        at == 0
            || count(record).zip(count(calm)).is_some_and(|(count, calm)| count > calm)
            || !said(record).is_subset(&said(calm))
    }

    pub fn working(&self) -> impl DoubleEndedIterator<Item = &Hole> + Clone {
        self.holes.iter().flatten()
    }

    /// The hole that moves the farthest.
    pub fn fastest(&self) -> Option<&Hole> {
        self.working().max_by(|a, b| a.advance.total_cmp(&b.advance))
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
        let lag = self.witness.as_ref().map_or(0, Witness::lag);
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

    /// Whether the position itself is on the screen, as a number or a column.
    pub fn sees_position(&self) -> bool {
        self.witness.as_ref().is_some_and(|witness| witness.shown().is_some())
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

    fn hits_on(&self, lab: &Lab, hole: usize) -> Vec<(&Trial, f64)> {
        let speeds =
            self.trials.iter().filter(|trial| trial.throw.hole == hole).map(|trial| (trial, self.speed(lab, trial)));
        speeds.filter(|(_, speed)| *speed > 0.0).collect()
    }

    /// Where the usual dice are the very ones that stumble, surveys that hole again around calm ones.
    fn survey_again_if_stumbling(&mut self, lab: &mut Lab) -> Result<(), Halt> {
        let surveyed = self.trials.len();
        for hole in lab.holes() {
            let mut trials = self.trials.iter().filter(|trial| trial.throw.hole == hole && trial.record.moves() > 0);
            let Some(usual) = trials.next() else { continue };
            let is_calmer = |it: &&Trial| {
                self.stumbles(lab, &usual.record, &it.record) && !self.stumbles(lab, &it.record, &usual.record)
            };
            // A counter that skips misses looks the same, but then the faster count is the right one.
            let jumps = self.counter.is_none_or(|slot| usual.slope(slot) != Some(1.0));
            if let Some(calm) = trials.find(is_calmer).filter(|_| jumps).map(|trial| trial.throw.clone()) {
                self.trials.splice(..0, survey::around(lab, calm, &[LOW, HIGH])?);
            }
        }
        if self.trials.len() > surveyed {
            self.witness = Witness::find(lab, &self.trials).or(self.witness.take());
        }
        Ok(())
    }

    /// For the holes that have not hit yet: starts from another hole's hit, then tries each draw all along its range.
    fn search_for_hits(&mut self, lab: &mut Lab) -> Result<(), Halt> {
        for hole in lab.holes() {
            let found = |study: &Self, lab: &Lab| {
                let hits = study.hits_on(lab, hole);
                hits.iter().any(|(trial, _)| {
                    study.counter.is_none_or(|slot| trial.slope(slot).is_none_or(|slope| slope <= 1.0))
                })
            };
            if found(self, lab) {
                continue;
            }
            let usual = lab.setup.dialect.dice.clone();
            let elsewhere =
                lab.holes().flat_map(|other| self.hits_on(lab, other)).map(|(trial, _)| trial.throw.dice.clone());
            let bases: Vec<_> =
                [elsewhere.min_by_key(|dice| dice.settings().len()), Some(usual)].into_iter().flatten().collect();
            // On a shared lane, a computer with the hole's own step would cover the player's camel.
            for share in [0.25, 0.8] {
                let trial = Trial::play(lab, Throw { hole, dice: Dice::all(share) })?;
                self.trials.extend((self.speed(lab, &trial) > 0.0).then_some(trial));
            }
            if found(self, lab) {
                continue;
            }
            let mut tried = Vec::new();
            'search: for (fine, dice) in
                [false, true].into_iter().flat_map(|fine| bases.iter().map(move |dice| (fine, dice)))
            {
                let base = Throw { hole, dice: dice.clone() };
                for roll in draws_of(&Trial::play(lab, base.clone())?.record).into_iter().take(MOST_DRAWS) {
                    let shares = if fine {
                        (0..23).map(|step| (f64::from(step) + 0.37) / 23.0).collect()
                    } else {
                        coarse_shares(roll.range)
                    };
                    for throw in shares.into_iter().map(|share| base.with(roll.key, share)) {
                        if !tried.contains(&throw) {
                            tried.push(throw.clone());
                            let trial = Trial::play(lab, throw)?;
                            if self.speed(lab, &trial) > 0.0 {
                                self.trials.push(trial);
                            }
                            if found(self, lab) {
                                break 'search;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// A stretched drawing and wrong advances look alike. The race ends when the real squares add up to the goal.
    fn confirm_scale(&mut self, lab: &mut Lab) -> Result<(), Halt> {
        let scale = self.witness.as_ref().and_then(Witness::shown).map_or(1.0, |shown| shown.scale);
        let hits = lab.holes().flat_map(|hole| self.hits_on(lab, hole));
        let Some((fastest, speed)) = hits.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| scale.abs() != 1.0) else {
            return Ok(());
        };
        let record = self.play(lab, &fastest.throw.times(lab.turn_limit()))?;
        let error = |speed: f64| (record.moves() as f64 - lab.goal() / speed).abs();
        let is_plain = record.last().is_over()
            && error(speed * scale.abs()) < 2.0
            && error(speed * scale.abs()) < error(lab.advance(fastest.throw.hole));
        if let (true, Some(Witness::Shown(shown))) = (is_plain, &mut self.witness) {
            shown.scale = scale.signum();
        }
        Ok(())
    }

    fn learn_hole(&self, lab: &mut Lab, hole: usize) -> Result<Option<Hole>, Halt> {
        let hits = self.hits_on(lab, hole);
        let coarse = self
            .witness
            .as_ref()
            .is_some_and(|witness| witness.shown().is_some_and(|shown| shown.scale.fract() != 0.0));
        let wanted = lab.advance(hole);
        let is_right = |speed: f64| same(speed, wanted) || (coarse && (speed - wanted).abs() <= 1.0);
        let jumps = |trial: &Trial| self.counter.and_then(|slot| trial.slope(slot)).is_some_and(|slope| slope > 1.0);
        // A camel that creeps on even after a miss hits when it goes faster than that.
        let always = hits.len() == self.trials.iter().filter(|trial| trial.throw.hole == hole).count();
        let creep = hits.iter().map(|(_, speed)| *speed).fold(f64::MAX, f64::min);
        let rank = |(trial, speed): &&(&Trial, f64)| {
            let length = trial.record.turns.iter().map(|turn| turn.screen.lines().len()).sum::<usize>();
            (
                always && same(*speed, creep),
                jumps(trial),
                !is_right(*speed),
                trial.throw.dice.settings().len(),
                trial.throw.dice.plain() != lab.setup.dialect.dice,
                length,
            )
        };
        let Some(&(hit, speed)) = hits.iter().min_by_key(rank) else { return Ok(None) };
        let hit = self.with_first_throw_hitting(lab, hit)?;

        let mut misses = Vec::new();
        let rolls: Vec<Roll> = draws_of(&hit.record).into_iter().take(MOST_DRAWS).collect();
        for wide in [false, true] {
            for &roll in &rolls {
                let shares = if wide { coarse_shares(roll.range) } else { vec![MIDDLE, HIGH, LOW] };
                for throw in shares.into_iter().map(|share| hit.throw.with(roll.key, share)) {
                    let known = self.trials.iter().find(|trial| trial.throw == throw).cloned();
                    let trial = known.map_or_else(|| Trial::play(lab, throw), Ok)?;
                    if self.speed(lab, &trial) < speed * 0.75 && !self.stumbles(lab, &trial.record, &hit.record) {
                        misses.push((roll, trial));
                        break;
                    }
                }
            }
            if !misses.is_empty() {
                break;
            }
        }
        // A stumble that says nothing and loses no turn looks like a miss, but it is the same for every hole.
        misses.sort_by_key(|(roll, _)| {
            !hit.throw.dice.settings().any(|(key, _)| key == roll.key) && !self.decides_a_harder_hole(lab, roll.key)
        });
        Ok(Some(Hole { hit, advance: if is_right(speed) { wanted } else { speed }, misses }))
    }

    fn decides_a_harder_hole(&self, lab: &Lab, key: DrawKey) -> bool {
        let only_that = |trial: &Trial| trial.throw.dice.settings().map(|(other, _)| other).eq([key]);
        lab.holes()
            .next_back()
            .is_some_and(|hardest| self.hits_on(lab, hardest).iter().any(|(trial, _)| only_that(trial)))
    }

    /// A first throw written apart from the loop has draws of its own, which the steady races did not need.
    fn with_first_throw_hitting(&self, lab: &mut Lab, hit: &Trial) -> Result<Trial, Halt> {
        let mut best = hit.clone();
        let reach = |trial: &Trial, lab: &Lab| {
            let plan = trial.throw.times(THROWS);
            self.position(lab, &trial.record, &plan, trial.record.moves().min(THROWS - 1)).unwrap_or(f64::MIN)
        };
        let first_only = draws_of(&hit.record).into_iter().filter(|roll| !Self::is_redrawn(hit, roll.key));
        for roll in first_only.filter(|roll| hit.throw.dice.settings().all(|(key, _)| key != roll.key)).take(MOST_DRAWS)
        {
            for (_, share) in hit.throw.dice.settings() {
                let trial = Trial::play(lab, best.throw.with(roll.key, share))?;
                if reach(&trial, lab) > reach(&best, lab) {
                    best = trial;
                }
            }
        }
        Ok(best)
    }

    /// A draw at the end of the loop decides the next throw. Missing once shows which throw it was.
    fn find_early_draws(&mut self, lab: &mut Lab) -> Result<(), Halt> {
        let mut tested = self.early.clone();
        for hole in self.holes.clone().iter().flatten().filter(|hole| hole.hit.record.moves() == THROWS) {
            let Some((roll, miss)) = hole.misses.first().filter(|(roll, _)| tested.insert(roll.key.site)) else {
                continue;
            };
            let hit = &hole.hit.throw;
            let plan = [hit, &miss.throw, hit, hit].map(Throw::clone);
            let record = self.play(lab, &plan)?;
            let unharmed = |throws: usize| {
                self.position(lab, &record, &plan, throws) == self.position(lab, &hole.hit.record, &plan, throws)
            };
            let drawn_before_use =
                draws_of(&hole.hit.record).iter().any(|other| !Self::is_redrawn(&hole.hit, other.key));
            if drawn_before_use && unharmed(2) && !unharmed(3) {
                self.early.insert(roll.key.site);
            }
        }
        Ok(())
    }
}

/// The number that grows by one in most races, on every hole.
fn counter(lab: &Lab, trials: &[Trial], witness: Option<&Witness>) -> Option<Slot> {
    let slots: BTreeSet<Slot> =
        trials.iter().flat_map(Trial::slots).filter(|slot| matches!(slot, Slot::Number(_))).collect();
    let is_position = |slot: &Slot| witness.and_then(Witness::shown).is_some_and(|shown| shown.slots.contains(slot));
    let score = |&slot: &Slot| {
        let steady: Vec<&Trial> = trials.iter().filter(|trial| trial.slope(slot) == Some(1.0)).collect();
        let screen = &steady.first()?.record.turns[1].screen;
        let named = is_called(screen, slot, &lab.words.turns);
        let share = steady.len() as f64 / trials.len() as f64;
        let on_most_holes =
            steady.iter().map(|trial| trial.throw.hole).collect::<BTreeSet<_>>().len() * 2 > lab.holes().len();
        let rivals = !named && screen.line_of(slot).is_some_and(|line| lab.words.computer.found_in(line));
        let rests = trials.iter().any(|trial| trial.slope(slot) == Some(0.0));
        (!rivals && ((named && !rests) || (on_most_holes && share >= 0.6 && (named || !rests))))
            .then_some((share + f64::from(u8::from(named)), slot))
    };
    slots
        .iter()
        .filter(|slot| !is_position(slot))
        .filter_map(score)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, slot)| slot)
}
