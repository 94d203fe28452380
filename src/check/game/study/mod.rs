//! The experiments on one program under one theory, in order: survey, steer, diagnose, confirm.

mod confirming;
mod long_games;
pub mod resurvey;
mod steering;

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::acquaintance::Acquaintance;
use super::bind::{self, Binding, Bindings};
use super::diagnose::{Diagnosis, Doctor, Workload};
use super::follow::{Follower, Seen};
use super::lab::{Dice, HIGHEST, LOWEST, Lab, Orders, Plan, Run};
use super::luck::{self, Measure, SurveyOptions, Surveyor};
use super::rules::{Fix, Readings, Simulator, Terms, Variant, has};
use super::steer::{Opening, Pilot};
use super::talk;
use super::theory::choices::Theory;
use crate::play::Halt;
use crate::rubric::game::{Model, Phase};

/// The shares tried for a draw that is made once for the whole game.
const STALE_SHARES: [f64; 4] = [0.35, 0.65, LOWEST, HIGHEST];

type Plays = Rc<[(Rc<Run>, Vec<Seen>)]>;

pub struct Study<'a, 'b> {
    pub lab: &'a mut Lab<'b>,
    pub model: &'a Model,
    pub bindings: Bindings,
    pub surveyor: Surveyor<'a>,
    pub diagnosis: Diagnosis,
    /// The rules whose ranges or chances are wrong.
    pub wrongly_drawn: Vec<usize>,
    /// Each required ending that a play should have come to and did not, with that play and the turn.
    pub overdue: Vec<(usize, Rc<Run>, usize)>,
    /// Which of the moves the program offers.
    pub offered: Vec<bool>,
    /// The plays that are judged, the shortest first.
    pub runs: Vec<Rc<Run>>,
    /// Each of them beside the rules as the program has them.
    pub plays: Plays,
    /// A few plain turns, to show what a program lacks.
    pub glimpse: Rc<Run>,
    pub is_stuck: bool,
    starts: Vec<Opening>,
    /// What the diagnosis was made from: its effort, the missing rules and those with wrong draws.
    grounds: Option<(Workload, Variant, Vec<usize>)>,
}

impl<'a, 'b> Study<'a, 'b> {
    /// The first half: the draws of the opening and of a first turn.
    pub fn survey(lab: &'a mut Lab<'b>, model: &'a Model, known: &Acquaintance, theory: &Theory) -> Result<Self, Halt> {
        let Acquaintance { talk, numbers, plain, .. } = known;
        let options = SurveyOptions { is_thorough: known.has_rare_luck, ..theory.options.clone() };
        let (bindings, surveyor) = (Bindings::none(model), Surveyor::new(model, options.clone()));
        let (diagnosis, wrongly_drawn, overdue, offered, runs, plays, starts) = Default::default();
        let (glimpse, is_stuck) = (known.glimpse.clone(), talk.is_stuck);
        let mut study = Self {
            lab,
            model,
            bindings,
            surveyor,
            diagnosis,
            wrongly_drawn,
            overdue,
            offered,
            runs,
            plays,
            glimpse,
            is_stuck,
            starts,
            grounds: None,
        };
        let Some((exploration, _)) = &known.explored else { return Ok(study) };
        study.lab.adopt(known.conduct.clone());
        study.bindings = bind::with_habits(study.lab, model, exploration, numbers, &theory.each);
        study.offered = bind::match_moves(study.lab, model, &talk.offers, &study.bindings, exploration);
        talk::find_early_draws(study.lab, &study.bindings, &talk.dice, plain)?;
        let plain = Orders { numbers: bind::telling_numbers(model, numbers), ..plain.clone() };
        study.survey_first_turns(&talk.dice, &plain)?;
        let mistaken = study.unmoved_by_luck();
        if !mistaken.is_empty() {
            mistaken.into_iter().for_each(|state| study.bindings.each[state] = Binding::Absent);
            study.surveyor = Surveyor::new(model, options);
            study.survey_first_turns(&talk.dice, &plain)?;
        }
        study.add_runs(study.surveyor.runs.clone());
        // A first turn does not tell a total from what is added to it.
        let dice = study.surveyor.levers.plain[0].clone().unwrap_or_else(|| plain.dice.clone());
        let steady = Plan::new(study.starts[0].dice.clone(), [Orders { dice, ..known.plain.clone() }]);
        let steady = study.lab.play(&steady.up_to(bind::STEADY_TURNS))?;
        study.add_runs([steady]);
        study.diagnose(Workload::Quick)?;
        Ok(study)
    }

    /// The second half: plays to every rule.
    pub fn complete(&mut self) -> Result<(), Halt> {
        if self.starts.is_empty() {
            return Ok(());
        }
        self.steer()?;
        self.play_blindly()?;
        self.play_to_the_end()?;
        self.confirm()
    }

    /// Equal for two studies that have come to the same links and levers.
    pub fn fingerprint(&self) -> u64 {
        let values =
            |lever: &luck::Lever| lever.notches.iter().map(|it| it.value.map(f64::to_bits)).collect::<Vec<_>>();
        let ends = |lever: &luck::Lever| (values(lever).first().copied(), values(lever).last().copied());
        let levers: BTreeSet<_> =
            self.surveyor.levers.all.iter().map(|it| (it.draw, it.chosen, it.key, ends(it))).collect();
        super::lab::digest(&(format!("{:?}", self.bindings.each), levers))
    }

    /// Each play that hangs costs its whole time limit.
    pub fn hangs(&self) -> bool {
        self.runs.iter().any(|run| super::luck::hangs(run))
    }

    /// How often a required draw was found to be decided by no draw of the program.
    pub fn stuck_draws(&self, phase: Phase) -> usize {
        let is_required = |draw| !self.model.is_optional_draw(draw) && self.model.phase_of_draw(draw) == phase;
        self.surveyor.levers.all.iter().filter(|it| it.key.is_none() && is_required(it.draw)).count()
    }

    pub fn has_a_stuck_draw(&self, rule: usize) -> bool {
        self.surveyor.levers.all.iter().any(|it| it.key.is_none() && self.model.rule_of_draw(it.draw) == rule)
    }

    pub fn follower<'s>(&'s self, variant: &'s Variant) -> Follower<'s> {
        Follower::new(self.model, &self.bindings, &self.surveyor.levers, variant, self.lab)
    }

    fn moves(&self) -> Vec<usize> {
        let offered = (0..self.offered.len()).filter(|&it| self.offered[it] && self.lab.manner().asks_for_moves());
        Some(offered.collect::<Vec<_>>()).filter(|moves| !moves.is_empty()).unwrap_or_else(|| vec![0])
    }

    /// Surveys the opening, and the first turn with each move.
    fn survey_first_turns(&mut self, opening: &Dice, plain: &Orders) -> Result<(), Halt> {
        // An optional rule that the program lacks may be due from the first turn, and hide its draws.
        let known = Variant([&self.missing_moves().0[..], &self.surveyor.options.assumed.0].concat());
        let (as_written, glimpse) = (Variant::default(), [self.glimpse.clone()]);
        let as_written = Doctor::new(&self.follower(&as_written), &glimpse, &[]).without_idle_rules(known);
        let opening =
            self.surveyor.survey(self.lab, &self.bindings, &as_written, &Plan::new(opening.clone(), []), None)?;
        self.find_starts(&opening)?;
        for action in self.moves() {
            let dice = self.surveyor.levers.plain[0].clone().unwrap_or_else(|| plain.dice.clone());
            let turns =
                vec![Orders { action, dice, ..plain.clone() }; 1 + usize::from(self.bindings.first_turn_is_idle)];
            let plan = Plan::new(self.starts[0].dice.clone(), turns);
            self.surveyor.levers.plain[action] =
                Some(self.surveyor.survey(self.lab, &self.bindings, &as_written, &plan, None)?);
        }
        Ok(())
    }

    /// A middling start, and then the least and the greatest that the rules allow.
    fn find_starts(&mut self, opening: &Dice) -> Result<(), Halt> {
        self.starts.clear();
        for share in [0.5, 0.0, 1.0] {
            let levers = self.surveyor.levers.all.iter().filter(|it| self.model.phase_of_draw(it.draw) == Phase::Start);
            let luck: Vec<(usize, Terms, f64)> =
                levers.map(|it| (it.draw, it.terms.clone(), it.terms.at(share, false))).collect();
            let dice = self.surveyor.levers.dice(opening, 0, &luck);
            if self.starts.iter().all(|known| known.dice != dice) {
                let run = self.lab.play(&Plan::new(dice.clone(), []))?;
                let seen = self.follower(&Variant::default()).follow(&run).into_iter().next();
                self.starts.push(Opening {
                    dice,
                    carried: seen.map_or_else(|| self.model.initial.clone(), |seen| seen.after),
                });
            }
        }
        Ok(())
    }

    /// Whether some draw of the program moves the state as a draw of the model should, and has no other job. A count of
    /// misses only follows the luck of other state.
    pub fn has_luck_of_its_own(&self, state: usize) -> bool {
        let decides = |draw: usize| has(self.model.state_decided_by(draw), state);
        let is_apart =
            |changed: u64| self.bindings.bound().all(|it| !has(changed, it) || self.model.is_optional_state(it));
        let is_its_own = |key| self.surveyor.levers.on(key).all(|lever| decides(lever.draw));
        let mut moving =
            self.surveyor.contrasts.iter().filter(|it| !it.is_stray && has(it.changed & it.concerns, state));
        moving.any(|it| is_apart(it.changed) || is_its_own(it.key))
    }

    /// The optional state that luck should move and does not. Its variable must be something else.
    fn unmoved_by_luck(&self) -> Vec<usize> {
        let is_unmoved = |&state: &usize| {
            let decides = |&draw: &usize| has(self.model.state_decided_by(draw), state);
            let waits = |draw: usize| self.model.entries[self.model.draws[draw].entry].conditions().next().is_some();
            let mut draws = (0..self.model.draws.len()).filter(decides).peekable();
            self.bindings.is_lucky[state]
                && draws.peek().is_some()
                && draws.all(|draw| !waits(draw) || self.surveyor.levers.of(draw).next().is_some())
                && !self.has_luck_of_its_own(state)
        };
        self.bindings.bound().filter(|&state| self.model.is_optional_state(state)).filter(is_unmoved).collect()
    }

    /// The optional rules that are about a move which the program does not offer.
    fn missing_moves(&self) -> Variant {
        Variant(
            (0..self.model.rules.len())
                .filter(|&rule| self.missing_move(rule).is_some())
                .map(|rule| Fix::Off { rule })
                .collect(),
        )
    }

    /// The optional move that an optional rule is about, if the program does not offer it.
    pub fn missing_move(&self, rule: usize) -> Option<usize> {
        let reads = |slot: usize| self.model.tested_by(rule).any(|it| it == slot);
        let is_offered =
            |chosen: usize| self.offered.get(chosen).is_none_or(|&it| it && self.lab.manner().asks_for_moves());
        let is_missing = |&chosen: &usize| {
            self.model.moves[chosen].optional && !is_offered(chosen) && reads(self.model.moves[chosen].sets[0].0)
        };
        (0..self.model.moves.len()).find(is_missing).filter(|_| self.model.rules[rule].optional)
    }

    /// The rules whose state is missing and whose draws are too, and the optional events that never happen.
    fn missing_rules(&self) -> Variant {
        let is_missing = |&rule: &usize| {
            let written = self.model.state_written_by(rule);
            let mut draws =
                (0..self.model.draws.len()).filter(|&draw| self.model.rule_of_draw(draw) == rule).peekable();
            let is_unbound = !written.is_empty() && written.iter().all(|&state| self.bindings.link(state).is_none());
            let events = || self.model.entries_of(rule).filter_map(|entry| entry.chance);
            let never_happens = |draw: usize| {
                let mut levers = self.surveyor.levers.of(draw).peekable();
                levers.peek().is_some() && levers.all(|it| it.key.is_none() && it.values() == [0.0])
            };
            self.missing_move(rule).is_some()
                || (self.model.rules[rule].optional && events().next().is_some() && events().all(never_happens))
                || (is_unbound && draws.peek().is_some() && !draws.any(|draw| self.surveyor.levers.can_vary(draw)))
        };
        Variant((0..self.model.rules.len()).filter(is_missing).map(|rule| Fix::Off { rule }).collect())
    }

    fn pilot<'s>(&'s self, variant: &'s Variant, fixed: Dice) -> Pilot<'s> {
        let simulator =
            Simulator { model: self.model, variant, shifts: &self.bindings.shifts, readings: Readings::First };
        Pilot { simulator, levers: &self.surveyor.levers, starts: &self.starts, moves: self.moves(), fixed }
    }

    fn add_runs(&mut self, runs: impl IntoIterator<Item = Rc<Run>>) {
        self.runs.extend(runs);
        self.runs.sort_by_key(|run| run.turns());
        let mut met = HashSet::new();
        self.runs.retain(|run| met.insert(super::lab::digest(&run.plan)));
    }

    fn diagnose(&mut self, effort: Workload) -> Result<(), Halt> {
        let (as_written, levers) = (Variant::default(), &self.surveyor.levers);
        let measures = luck::measure(self.lab, self.model, &self.bindings, levers, &self.diagnosis.variant)?;
        let follower = self.follower(&as_written);
        let is_off = |it: &&Measure| {
            (it.lever.key.is_some() || !self.model.is_optional_draw(it.lever.draw))
                && it.departure(&follower, self.lab.manner()).is_some()
        };
        let broken: Vec<usize> =
            measures.iter().filter(is_off).map(|it| self.model.rule_of_draw(it.lever.draw)).collect();
        let grounds = (effort, self.missing_rules(), broken.clone());
        let wrong = |plays: &Plays| plays.iter().flat_map(|(_, steps)| steps).filter(|seen| seen.is_wrong()).count();
        let plays = self.followed();
        // A fix made from fewer plays may be the wrong one, so a new wrong step starts it afresh.
        if self.grounds.as_ref() == Some(&grounds) && wrong(&plays) == wrong(&self.plays) {
            self.plays = plays;
            return Ok(());
        }
        self.diagnosis = Doctor::new(&follower, &self.runs, &broken).diagnose(grounds.1.clone(), effort);
        (self.plays, self.wrongly_drawn, self.grounds) = (self.followed(), broken, Some(grounds));
        Ok(())
    }

    fn followed(&self) -> Plays {
        let follower = self.follower(&self.diagnosis.variant);
        self.runs.iter().map(|run| (run.clone(), follower.follow(run))).collect()
    }
}
