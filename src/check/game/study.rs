//! The experiments on one program, in order: talk, bind, survey, steer, diagnose, confirm.

use std::collections::HashSet;
use std::rc::Rc;

use super::bind::{self, Binding, Bindings, Source};
use super::diagnose::{Diagnosis, Doctor, state_read_by};
use super::endings;
use super::follow::{Follower, Seen};
use super::lab::{Dice, HIGHEST, LOWEST, Lab, Orders, Plan, Run};
use super::luck::{Lever, Surveyor};
use super::resurvey::Resurveys;
use super::rules::{Fix, Readings, Simulator, Terms, Variant, has};
use super::steer::{MOST_TURNS, Pilot, Start};
use super::talk;
use crate::play::Halt;
use crate::rubric::game::{Model, Phase};

/// Each round plans again with what the last one learnt.
const MOST_ROUNDS: usize = 4;
/// The shares tried for a draw that is made once for the whole game.
const STALE_SHARES: [f64; 4] = [0.35, 0.65, LOWEST, HIGHEST];

pub struct Study<'a, 'b> {
    pub lab: &'a mut Lab<'b>,
    pub model: &'a Model,
    pub bindings: Bindings,
    pub surveyor: Surveyor<'a>,
    pub diagnosis: Diagnosis,
    /// Which of the moves the program offers.
    pub offered: Vec<bool>,
    /// The plays that are judged, the shortest first.
    pub runs: Vec<Rc<Run>>,
    /// A few plain turns, to show what a program lacks.
    pub glimpse: Rc<Run>,
    pub is_stuck: bool,
    starts: Vec<Start>,
}

impl<'a, 'b> Study<'a, 'b> {
    pub fn make(lab: &'a mut Lab<'b>, model: &'a Model) -> Result<Self, Halt> {
        let numbers = bind::typed_numbers(model);
        let talk = talk::learn(lab, model, &numbers)?;
        let plain = Orders { action: 0, numbers: numbers.iter().map(|it| it[1]).collect(), dice: talk.dice.clone() };
        let glimpse = lab.play(&Plan::new(talk.dice.clone(), [plain.clone(), plain.clone()]))?;
        let (bindings, surveyor) = (Bindings::none(model), Surveyor::new(model));
        let (diagnosis, offered, runs, starts) = Default::default();
        let mut study =
            Self { lab, model, bindings, surveyor, diagnosis, offered, runs, glimpse, is_stuck: talk.is_stuck, starts };
        if study.is_stuck || (study.glimpse.turns() == 0 && study.glimpse.ending().is_some_and(super::lab::is_broken)) {
            return Ok(study);
        }
        let exploration = bind::explore(study.lab, &talk.dice, &numbers)?;
        study.bindings = bind::bind(study.lab, model, &exploration, &numbers, &[]);
        study.offered = bind::match_moves(study.lab, model, &talk.offers, &study.bindings, &exploration);
        talk::find_early_draws(study.lab, &study.bindings, &talk.dice, &plain)?;
        let plain = Orders { numbers: bind::telling_numbers(model, &numbers), ..plain };
        study.survey(&talk.dice, &plain)?;
        study.try_twins(&talk.dice, &plain)?;
        let doubtful = study.unmoved_by_luck();
        if !doubtful.is_empty() {
            let other = bind::bind(study.lab, model, &exploration, &numbers, &doubtful);
            study.try_instead(other, &doubtful, &talk.dice, &plain)?;
        }
        study.steer()?;
        study.confirm()?;
        Ok(study)
    }

    pub fn follower<'s>(&'s self, variant: &'s Variant) -> Follower<'s> {
        Follower::new(self.model, &self.bindings, &self.surveyor.levers, variant, self.lab.manner())
    }

    pub fn followed(&self, variant: &Variant) -> Vec<(Rc<Run>, Vec<Seen>)> {
        let follower = self.follower(variant);
        self.runs.iter().map(|run| (run.clone(), follower.follow(run))).collect()
    }

    fn moves(&self) -> Vec<usize> {
        let offered = (0..self.offered.len()).filter(|&it| self.offered[it] && self.lab.manner().asks_for_moves());
        Some(offered.collect::<Vec<_>>()).filter(|moves| !moves.is_empty()).unwrap_or_else(|| vec![0])
    }

    /// Surveys the opening, and the first turn with each move.
    fn survey(&mut self, opening: &Dice, plain: &Orders) -> Result<(), Halt> {
        self.surveyor = Surveyor::new(self.model);
        // An optional rule that the program lacks may be due from the first turn, and hide its draws.
        let (as_written, glimpse) = (Variant::default(), [self.glimpse.clone()]);
        let as_written =
            Doctor::new(&self.follower(&as_written), &glimpse, &[]).without_idle_rules(self.missing_moves());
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
                self.starts
                    .push(Start { dice, carried: seen.map_or_else(|| self.model.initial.clone(), |seen| seen.after) });
            }
        }
        Ok(())
    }

    /// The surveyed plays that break a rule, and the required draws that nothing decides.
    fn misfits(&self) -> usize {
        let as_written = self.missing_rules();
        let follower = self.follower(&as_written);
        let is_stuck = |lever: &&Lever| lever.key.is_none() && !self.model.is_optional_draw(lever.draw);
        let wrong = self.surveyor.runs.iter().filter(|run| follower.follow(run).iter().any(Seen::is_wrong));
        wrong.count() + self.surveyor.levers.all.iter().filter(is_stuck).count()
    }

    /// Swaps two states that look alike, if the rules then hold more often.
    fn try_twins(&mut self, opening: &Dice, plain: &Orders) -> Result<(), Halt> {
        let Some(twins) = self.bindings.twins else { return Ok(()) };
        let misfits @ 1.. = self.misfits() else { return Ok(()) };
        let first = self.bindings.clone();
        twins.into_iter().for_each(|(state, link)| self.bindings.each[state] = Binding::Likely(link));
        self.survey(opening, plain)?;
        if self.misfits() >= misfits {
            self.bindings = first;
            self.survey(opening, plain)?;
        }
        Ok(())
    }

    /// The links to state that luck should move, and that no draw of the program moves as the rules say.
    fn unmoved_by_luck(&self) -> Vec<(usize, Source)> {
        let is_unmoved = |&state: &usize| {
            let needs = |draw: &usize| has(self.model.state_decided_by(*draw), state);
            let is_its_own = |draw: &usize| !self.model.is_optional_draw(*draw) || self.model.is_optional_state(state);
            let draws: Vec<usize> = (0..self.model.draws.len()).filter(needs).filter(is_its_own).collect();
            // A count of misses follows the luck of required state, which optional state does not.
            let is_apart = |changed: u64| {
                !self.model.is_optional_state(state)
                    || self.bindings.bound().all(|it| !has(changed, it) || self.model.is_optional_state(it))
            };
            let moves_it = self
                .surveyor
                .contrasts
                .iter()
                .any(|it| it.stray.is_none() && has(it.changed & it.concerns, state) && is_apart(it.changed));
            self.bindings.is_lucky[state]
                && !draws.is_empty()
                && !moves_it
                && draws.iter().all(|&draw| self.surveyor.levers.of(draw).next().is_some())
        };
        self.bindings
            .bound()
            .filter(is_unmoved)
            .filter_map(|state| Some((state, self.bindings.link(state)?.source)))
            .collect()
    }

    /// Keeps other bindings if luck moves more of them. State of an optional rule that luck does not move is not there.
    fn try_instead(
        &mut self,
        other: Bindings,
        doubtful: &[(usize, Source)],
        opening: &Dice,
        plain: &Orders,
    ) -> Result<(), Halt> {
        let mut first = std::mem::replace(&mut self.bindings, other);
        let is_complete = |study: &Self| {
            doubtful
                .iter()
                .all(|&(state, _)| study.bindings.link(state).is_some() || study.model.is_optional_state(state))
        };
        if is_complete(self) {
            self.survey(opening, plain)?;
            if self.unmoved_by_luck().is_empty() {
                return Ok(());
            }
        }
        doubtful
            .iter()
            .filter(|(state, _)| self.model.is_optional_state(*state))
            .for_each(|&(state, _)| first.each[state] = Binding::Absent);
        self.bindings = first;
        self.survey(opening, plain)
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

    /// The rules whose state is missing and whose draws are too.
    fn missing_rules(&self) -> Variant {
        let is_missing = |&rule: &usize| {
            let written = self.model.state_written_by(rule);
            let mut draws =
                (0..self.model.draws.len()).filter(|&draw| self.model.rule_of_draw(draw) == rule).peekable();
            let is_unbound = !written.is_empty() && written.iter().all(|&state| self.bindings.link(state).is_none());
            self.missing_move(rule).is_some()
                || (is_unbound && draws.peek().is_some() && !draws.any(|draw| self.surveyor.levers.can_vary(draw)))
        };
        Variant((0..self.model.rules.len()).filter(is_missing).map(|rule| Fix::Off { rule }).collect())
    }

    fn plans(&self, variant: &Variant, with_walks: bool) -> Vec<Plan> {
        let simulator =
            Simulator { model: self.model, variant, shifts: &self.bindings.shifts, readings: Readings::First };
        let stale = &self.lab.manner().stale;
        let mut plans = Vec::new();
        for share in STALE_SHARES.into_iter().take(if stale.is_empty() { 1 } else { usize::MAX }) {
            let fixed = stale.iter().fold(Dice::all(share), |dice, &key| dice.with(key, share));
            let pilot =
                Pilot { simulator, levers: &self.surveyor.levers, starts: &self.starts, moves: self.moves(), fixed };
            plans.extend(pilot.plans(MOST_TURNS));
            plans.extend(if with_walks { pilot.walks() } else { Vec::new() });
        }
        plans
    }

    fn add_runs(&mut self, runs: impl IntoIterator<Item = Rc<Run>>) {
        self.runs.extend(runs);
        self.runs.sort_by_key(|run| run.turns());
        let mut met = HashSet::new();
        self.runs.retain(|run| met.insert(super::lab::digest(&run.plan)));
    }

    fn diagnose(&mut self) {
        let stuck =
            self.surveyor.levers.all.iter().filter(|it| it.key.is_none()).map(|it| self.model.rule_of_draw(it.draw));
        let broken: Vec<usize> = stuck.filter(|&rule| !self.model.rules[rule].optional).collect();
        let as_written = Variant::default();
        self.diagnosis = Doctor::new(&self.follower(&as_written), &self.runs, &broken).diagnose(self.missing_rules());
    }

    fn steer(&mut self) -> Result<(), Halt> {
        self.add_runs(self.surveyor.runs.clone());
        self.diagnose();
        let (mut planned_by, mut resurveys) = (self.diagnosis.variant.clone(), Resurveys::default());
        for round in 0..MOST_ROUNDS {
            let played = self
                .plans(&planned_by, round == 0)
                .iter()
                .map(|plan| self.lab.play(plan))
                .collect::<Result<Vec<_>, _>>()?;
            self.add_runs(played);
            let mut has_learnt = false;
            while let Some((plan, again)) = resurveys.next(self) {
                let levers = self.surveyor.levers.all.len();
                self.surveyor.survey(self.lab, &self.bindings, &self.diagnosis.variant, &plan, again)?;
                has_learnt |= self.surveyor.levers.all.len() > levers;
            }
            self.add_runs(self.surveyor.runs.clone());
            // A fix made from fewer plays may be the wrong one, so it starts afresh.
            self.diagnose();
            let variant = &self.diagnosis.variant;
            let plays = self.followed(variant);
            let endings =
                endings::examine(self.follower(variant).simulator, &plays, &|rule| variant.changes(rule, self.model));
            let is_open = endings
                .records
                .iter()
                .zip(&self.model.endings)
                .any(|(it, ending)| !it.is_honoured && it.missed.is_empty() && !variant.is_off(ending.rule));
            let next = Variant([&variant.0[..], &endings.borders].concat());
            let matters =
                |fix: &Fix| is_open || !matches!(fix, Fix::Off { .. } | Fix::Anything { .. } | Fix::Erratic { .. });
            if !has_learnt && !next.0.iter().any(|fix| matters(fix) && !planned_by.0.contains(fix)) {
                break;
            }
            planned_by = next;
        }
        Ok(())
    }

    fn confirm(&mut self) -> Result<(), Halt> {
        let plays = self.followed(&self.diagnosis.variant);
        let endings = endings::examine(self.follower(&self.diagnosis.variant).simulator, &plays, &|_| false);
        let is_followed =
            |record: &endings::Record| record.is_honoured || record.late.is_some() || record.early.len() > 1;
        let followed = endings.records.iter().enumerate().filter(|(_, record)| is_followed(record));
        let mut is_followed = followed.fold(0, |set, (ending, _)| set | state_read_by(self.model, ending));
        // So is state that decides what a sound rule does to other state.
        for (index, entry) in
            self.model.entries.iter().enumerate().filter(|(_, it)| !self.diagnosis.variant.changes(it.rule, self.model))
        {
            let changes = |seen: &Seen, other: usize| {
                !seen.is_wrong()
                    && seen.outcome().writes.iter().any(|it| {
                        it.entry == index && it.changed && it.slot != other && self.bindings.link(it.slot).is_some()
                    })
            };
            for state in entry.conditions().flat_map(|it| it.slots()).filter(|&slot| slot < self.model.state.len()) {
                is_followed |=
                    u64::from(plays.iter().flat_map(|(_, steps)| steps).any(|seen| changes(seen, state))) << state;
            }
        }
        let least: Vec<f64> = bind::typed_numbers(self.model).iter().map(|it| it[0]).collect();
        bind::confirm(self.lab, &mut self.bindings, &self.runs, &self.surveyor.contrasts, is_followed, &least)
    }
}
