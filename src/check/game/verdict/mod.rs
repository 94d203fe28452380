//! Gives each rule its verdict, from its `draws`, what it does to the `state`, its `ends` and what it `shows`.

mod draws;
mod ends;
mod evidence;
mod finding;
mod screen;
mod state;
mod titles;

use std::rc::Rc;

use evidence::Proof;
use finding::Loss;
pub use finding::{Finding, outcome};
use titles::Titles;

use super::bind::Binding;
use super::follow::Seen;
use super::lab::{Run, is_broken};
use super::rules::{Variant, has};
use super::study::Study;
use crate::check::current::Context;
use crate::play::{Halt, describe_end};
use crate::rubric::game::{Model, Phase};

struct Judge<'s, 'a, 'b> {
    study: &'s mut Study<'a, 'b>,
    model: &'a Model,
    variant: &'s Variant,
    /// Every play, beside the rules as the program has them.
    plays: &'s [(Rc<Run>, Vec<Seen>)],
    titles: Titles<'s>,
    findings: Vec<Finding>,
}

/// One for each rule.
pub fn judge(study: &mut Study, context: Context) -> Result<Vec<Finding>, Halt> {
    let (model, variant) = (study.model, study.diagnosis.variant.clone());
    let (plays, findings) = (study.plays.clone(), vec![Finding::default(); model.rules.len()]);
    let mut judge =
        Judge { study, model, variant: &variant, plays: &plays, titles: Titles::new(model, context), findings };
    if judge.study.is_stuck {
        let proof = judge.glimpse(say!(context.lang, "probe-cannot-start"));
        return Ok(vec![Finding { doubts: vec![proof], ..Finding::default() }; model.rules.len()]);
    }
    judge.what_is_missing();
    judge.draws()?;
    judge.state()?;
    judge.ends()?;
    judge.screen();
    judge.loose_ends()?;
    Ok(judge.findings)
}

impl Judge<'_, '_, '_> {
    fn is_at_fault(&self, rule: usize) -> bool {
        !self.findings[rule].losses.is_empty()
    }

    /// Takes points if the bindings of `states` warrant it, and otherwise leaves the matter to a person.
    fn charge(&mut self, rule: usize, states: Vec<usize>, proof: Proof, share: Option<f64>) {
        let finding = &mut self.findings[rule];
        match (self.study.bindings.warrant(states), share) {
            (Ok(warrant), Some(share)) => finding.losses.push(Loss::counterexample(warrant, proof, share)),
            (Ok(warrant), None) => finding.losses.push(Loss::absence(warrant, proof)),
            (Err(state), _) => {
                let is_unreadable = self.study.bindings.each[state] == Binding::Unreadable;
                let (lang, what) = (self.titles.lang, self.titles.state(state));
                let why = if is_unreadable {
                    say!(lang, "game-unreadable", what = what)
                } else {
                    say!(lang, "game-unconfirmed", what = what)
                };
                finding.doubts.push(proof.explained(why, is_unreadable));
            }
        }
    }

    fn fault(&mut self, rule: usize, states: Vec<usize>, proof: Proof, share: f64) {
        self.charge(rule, states, proof, Some(share));
    }

    fn absence(&mut self, rule: usize, states: Vec<usize>, proof: Proof) {
        self.charge(rule, states, proof, None);
    }

    /// A sentence about the whole program, with its first turns.
    fn glimpse(&self, message: String) -> Proof {
        let (run, lang) = (&self.study.glimpse, self.titles.lang);
        let broken = run.ending().filter(|end| is_broken(end)).map(|end| describe_end(end, lang));
        let message = [message].into_iter().chain(broken).collect::<Vec<_>>().join(" ");
        Proof::new(run, run.turns(), message.clone(), say!(lang, "game-expect-rule"), message)
            .found_by(|trail| trail.loop_round(&trail.first_draw()?))
    }

    fn has_turns(&self) -> bool {
        self.plays.iter().any(|(run, _)| run.turns() > 0)
    }

    /// The rules that need turns, a choice, a move or some state that the program does not have.
    fn what_is_missing(&mut self) {
        let (model, lang) = (self.model, self.titles.lang);
        for rule in 0..model.rules.len() {
            let is_of_the_start = model.entries_of(rule).next().is_some()
                && model.entries_of(rule).all(|it| it.phase == Phase::Start)
                && model.endings.iter().all(|it| it.rule != rule);
            let unused = model
                .state_written_by(rule)
                .into_iter()
                .find(|&state| matches!(self.study.bindings.each[state], Binding::Unused(_)));
            if self.plays.is_empty() || (!self.has_turns() && !is_of_the_start) {
                self.absence(rule, Vec::new(), self.glimpse(say!(lang, "game-no-turns")));
            } else if model.rules[rule].chosen && !self.study.lab.manner().asks_for_moves() {
                self.fault(rule, Vec::new(), self.glimpse(say!(lang, "game-never-asks")), 0.0);
            } else if let Some(it) = self.study.missing_move(rule).map(|chosen| &model.moves[chosen]) {
                self.absence(
                    rule,
                    Vec::new(),
                    self.glimpse(say!(lang, "game-not-offered", choice = it.title.get(lang))),
                );
            } else if let Some(state) = unused {
                let proof = self.glimpse(say!(lang, "game-unused", variable = self.variable(state)));
                self.fault(rule, vec![state], proof, 0.0);
            }
        }
    }

    /// What the program calls some state, or else what the rubric does.
    fn variable(&self, state: usize) -> String {
        self.study
            .bindings
            .link(state)
            .and_then(|link| link.name(self.study.lab))
            .unwrap_or_else(|| self.titles.state(state))
    }

    /// A rule that no play could try: it is absent if the program lacks what it needs, and otherwise in doubt.
    fn untried(&mut self, rule: usize, needs: Vec<usize>) {
        let (lang, levers) = (self.titles.lang, &self.study.surveyor.levers);
        let is_required = |draw: usize| !self.model.is_optional_draw(draw);
        // A stuck draw explains an untried rule only if no draw of its own rule works.
        let is_lost = |rule: usize| {
            (0..self.model.draws.len()).all(|draw| self.model.rule_of_draw(draw) != rule || !levers.can_vary(draw))
        };
        let is_stuck = |draw: usize| {
            is_required(draw)
                && self.model.phase_of_draw(draw) == Phase::Turn
                && needs.iter().any(|&state| has(self.model.state_decided_by(draw), state))
                && levers.of(draw).next().is_some()
                && is_lost(self.model.rule_of_draw(draw))
        };
        let is_missing = |binding: Binding| binding.link().is_none() || matches!(binding, Binding::Unused(_));
        let missing = needs.iter().copied().find(|&state| is_missing(self.study.bindings.each[state]));
        match (missing, (0..self.model.draws.len()).any(is_stuck)) {
            _ if self.is_at_fault(rule) => {}
            (Some(state), _) => self.absence(
                rule,
                vec![state],
                self.glimpse(say!(lang, "game-no-state", what = self.titles.state(state))),
            ),
            _ if self.study.runs.iter().chain([&self.study.glimpse]).all(|run| run.turns() <= 1) => {
                self.absence(rule, Vec::new(), self.glimpse(say!(lang, "game-no-turns")));
            }
            (None, true) => self.absence(
                rule,
                Vec::new(),
                self.glimpse(say!(lang, "game-never-comes", rule = self.titles.rule(rule))),
            ),
            (None, false) => {
                let proof = self.glimpse(say!(lang, "game-not-reached", rule = self.titles.rule(rule)));
                self.findings[rule].doubts.push(proof);
            }
        }
    }
}
