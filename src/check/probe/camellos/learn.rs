//! Turns the survey into a [`Study`].

use std::collections::{BTreeMap, BTreeSet};

use super::counter;
use super::lab::{Lab, Throw, draws_of};
use super::study::{Hole, Study};
use super::survey::{self, MOST_DRAWS, THROWS, Trial, same};
use super::witness::Witness;
use crate::play::{Dice, DrawKey, HIGH, Halt, LOW, MIDDLE, Roll, coarse_shares};
use crate::screen::wording;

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
        if witness.is_none() {
            trials.extend(survey::rare_outcomes(lab, &trials)?);
            witness = Witness::find(lab, &trials);
        }
        let early = lab.setup.opening.turns[0].rolls.iter().map(|roll| roll.key.site).collect();
        let throw_words = throw_words(lab, &trials);
        let counter = counter::find(lab, &trials, witness.as_ref());
        let misses_cost_turns = counter.is_some_and(|slot| counter::jumps_on_a_miss(lab, &trials, slot));
        let mut study = Self {
            trials,
            witness,
            holes: Vec::new(),
            barren_misses: BTreeMap::new(),
            throw_words,
            counter,
            misses_cost_turns,
            early,
        };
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
        let scale = self.shown().map_or(1.0, |shown| shown.scale);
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
        let coarse = self.shown().is_some_and(|shown| shown.scale.fract() != 0.0);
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
                    // A shorter hit is no miss.
                    let stands = self.speed(lab, &trial) <= if always { creep.min(speed * 0.75) } else { 0.0 };
                    if stands && !self.stumbles(lab, &trial.record, &hit.record) {
                        misses.push((roll, trial));
                        break;
                    }
                }
            }
            if !misses.is_empty() {
                break;
            }
        }
        // A stumble that says nothing and loses no turn looks like a miss, but never makes a hard hole hit.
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

/// A miss may be worded as a fall ("la bola cae fuera"), but only a miss depends on the hole.
fn throw_words(lab: &Lab, trials: &[Trial]) -> BTreeSet<String> {
    let usual = trials.iter().filter(|trial| trial.throw.dice == lab.setup.dialect.dice);
    let said = |trial: &Trial| {
        trial.record.turns.iter().flat_map(|turn| turn.screen.lines()).map(|line| wording(line)).collect()
    };
    let by_hole: Vec<BTreeSet<String>> = usual.map(said).collect();
    by_hole.iter().flatten().filter(|words| !by_hole.iter().all(|said| said.contains(*words))).cloned().collect()
}
