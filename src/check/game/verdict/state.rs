//! What each rule does to the state: its counterexamples, and whether it was ever seen to act.

use std::rc::Rc;

use super::Judge;
use super::evidence::{Proof, last_change, last_draw};
use super::finding::SPELT_OUT;
use super::titles::tidy;
use crate::check::game::diagnose::evaded_ending;
use crate::check::game::follow::Seen;
use crate::check::game::lab::{Plan, Run};
use crate::check::game::rules::{Fix, Variant, has};
use crate::check::game::study::Study;
use crate::check::game::study::resurvey::replacer;
use crate::play::Halt;
use crate::rubric::game::{Odds, Phase};

/// With more different amounts than this, they are not cases that can be counted.
const MOST_CASES: usize = 8;
/// Seldom is less than one step in this many.
const SELDOM: usize = 4;
const MOST_SHRINKS: usize = 14;

/// A step that only a fix to its rule explains.
struct Counterexample {
    run: Rc<Run>,
    seen: Seen,
    /// What the rule should have added or set there.
    amount: Option<f64>,
}

impl Judge<'_, '_, '_> {
    pub(super) fn state(&mut self) -> Result<(), Halt> {
        for rule in 0..self.model.rules.len() {
            let is_unbound =
                self.model.state_written_by(rule).iter().all(|&state| self.study.bindings.link(state).is_none());
            if self.variant.changes(rule, self.model)
                && !(self.variant.is_off(rule) && is_unbound && self.is_at_fault(rule))
            {
                self.broken_rule(rule)?;
            } else if self.needs_to_act(rule) && self.is_seen_to_act(rule) {
                self.findings[rule].is_attempted = true;
                self.idle_moves(rule);
            } else if self.needs_to_act(rule) && self.is_forestalled(rule) {
                let message = say!(self.titles.lang, "game-never-comes", rule = self.titles.rule(rule));
                self.absence(rule, self.model.state_written_by(rule), self.glimpse(message));
            } else if self.needs_to_act(rule) {
                let read = self.model.tested_by(rule);
                let needs = self
                    .model
                    .state_written_by(rule)
                    .into_iter()
                    .chain(read.filter(|&slot| slot < self.model.state.len()));
                self.untried(rule, needs.collect());
            }
        }
        Ok(())
    }

    /// Whether it does more than draw, or change the numbers of a draw.
    fn needs_to_act(&self, rule: usize) -> bool {
        let replaces = (0..self.model.draws.len()).any(|draw| replacer(self.model, draw) == Some(rule));
        // What a rule only works out is judged where it is shown.
        let is_judged_elsewhere = replaces || self.model.shows.iter().any(|show| show.rule == rule);
        self.model
            .entries_of(rule)
            .any(|it| it.skips || it.statements().any(|it| !is_judged_elsewhere || it.slot < self.model.state.len()))
    }

    /// Whether an extension never had anything to do, because a fault in another rule always sets its state first.
    fn is_forestalled(&self, rule: usize) -> bool {
        let (model, written) = (self.model, self.model.state_written_by(rule));
        let sets_it = |fix: &Fix| matches!(fix, Fix::Also { state, adds: false, .. } if written.contains(state));
        let writes = self.plays.iter().flat_map(|(_, steps)| steps).flat_map(|seen| &seen.outcome().writes);
        let mut own =
            writes.filter(|it| model.entries[it.entry].rule == rule && it.slot < model.state.len()).peekable();
        model.rules[rule].optional
            && self.variant.0.iter().any(sets_it)
            && own.peek().is_some()
            && !own.any(|it| it.changed)
    }

    /// Whether some play cannot be explained without it.
    fn is_seen_to_act(&self, rule: usize) -> bool {
        let written = self.model.state_written_by(rule);
        if self.model.entries_of(rule).all(|entry| entry.phase == Phase::Start) && !written.is_empty() {
            return written.iter().all(|&state| self.study.bindings.link(state).is_some());
        }
        // The model's own figures for state that the program lacks show nothing of the program.
        let bindings = &self.study.bindings;
        let is_lacking = |&state: &usize| bindings.link(state).is_none() && self.model.is_needed(state);
        if !written.is_empty() && written.iter().all(is_lacking) {
            return false;
        }
        // Where another fault leaves the state open, a draw that was seen to move it is enough.
        let Study { surveyor, .. } = &*self.study;
        let is_its_own = |key| surveyor.levers.on(key).any(|it| self.model.rule_of_draw(it.draw) == rule);
        let moves_state = surveyor.contrasts.iter().any(|it| it.changed & it.concerns != 0 && is_its_own(it.key));
        // If most steps are explained only by a vague fix, one more such step proves nothing.
        let outcomes = || self.plays.iter().flat_map(|(_, steps)| steps).map(Seen::outcome);
        let is_seldom_free =
            outcomes().filter(|it| it.liberties > 0).count() * SELDOM < outcomes().filter(|it| it.spared > 0).count();
        let without = self.variant.with(Fix::Off { rule });
        let follower = self.study.follower(&without);
        let is_amiss =
            |seen: &Seen| seen.is_wrong() || (seen.ended && seen.may_end == 0) || (!seen.ended && seen.must_end != 0);
        let acts_in = |seen: &Seen| {
            seen.outcome().writes.iter().any(|it| it.changed && self.model.entries[it.entry].rule == rule)
                || seen.outcome().skipped
        };
        let mut plays = self.plays.iter().filter(|(_, steps)| steps.iter().any(acts_in));
        plays.any(|(run, steps)| {
            follower.follow(run).iter().zip(steps).any(|(without, with)| {
                (is_amiss(without) || (is_seldom_free && without.outcome().liberties > with.outcome().liberties))
                    && !is_amiss(with)
            })
        }) || (moves_state && self.variant.0.iter().any(|fix| fix.is_vague()))
    }

    fn amount(&self, rule: usize, seen: &Seen) -> Option<f64> {
        let mut writes = seen
            .outcome()
            .writes
            .iter()
            .filter(|it| self.model.entries[it.entry].rule == rule && it.slot < self.model.state.len());
        writes.find(|it| seen.wrong == 0 || has(seen.wrong, it.slot)).map(|it| it.amount)
    }

    fn counterexamples(&self, rule: usize, as_written: &Variant, run: &Rc<Run>) -> Vec<Counterexample> {
        let (fixed, plain) =
            (self.study.follower(self.variant).follow(run), self.study.follower(as_written).follow(run));
        let found = plain
            .into_iter()
            .zip(fixed)
            .filter(|(plain, fixed)| plain.wrong & !fixed.wrong != 0 || (plain.unasked && !fixed.unasked));
        let example = |(mut seen, fixed): (Seen, Seen)| {
            seen.wrong &= !fixed.wrong;
            Counterexample { run: run.clone(), amount: self.amount(rule, &seen), seen }
        };
        found.map(example).collect()
    }

    fn broken_rule(&mut self, rule: usize) -> Result<(), Halt> {
        let (model, as_written) = (self.model, self.variant.without(rule, self.model));
        let mut examples: Vec<Counterexample> =
            self.plays.iter().flat_map(|(run, _)| self.counterexamples(rule, &as_written, run)).collect();
        examples.sort_by_key(|it| (it.seen.ended, it.seen.at));
        let steps = self.plays.iter().flat_map(|(_, steps)| steps);
        let mut cases: Vec<f64> =
            steps.filter_map(|seen| self.amount(rule, seen)).filter(|&amount| amount != 0.0).collect();
        cases.sort_by(f64::total_cmp);
        cases.dedup();
        let is_a_range = |draw: usize| {
            matches!(model.draws[draw].odds, Odds::Range { .. })
                && model.state_written_by(rule).iter().any(|&it| has(model.state_decided_by(draw), it))
        };
        let is_counted = cases.len() <= MOST_CASES
            && !model.rules[rule].optional
            && !(0..model.draws.len()).any(is_a_range)
            && !self.variant.is_off(rule);
        let mut wrong: Vec<Option<f64>> = Vec::new();
        examples.retain(|it| !wrong.contains(&it.amount) && (wrong.push(it.amount), true).1);
        let is_countable =
            is_counted && wrong.iter().all(|amount| amount.is_some_and(|amount| cases.contains(&amount)));
        let share = if is_countable { 1.0 - wrong.len() as f64 / cases.len().max(1) as f64 } else { 0.0 };
        let is_absent = self.variant.is_off(rule) && model.rules[rule].optional;
        self.findings[rule].is_attempted |= !self.variant.is_off(rule);
        if examples.is_empty() {
            self.untried(rule, model.state_written_by(rule));
        }
        let rivals: Vec<usize> = self
            .study
            .diagnosis
            .rivals
            .iter()
            .filter(|it| it[0] == rule && !self.variant.is_off(it[1]))
            .map(|it| it[1])
            .collect();
        for example in examples.into_iter().take(if is_countable { SPELT_OUT } else { 1 }) {
            let example = self.shrunk(rule, &as_written, example)?;
            let proof = self.explain_step(Some(rule), &example.run, &example.seen)?;
            match rivals.iter().find(|&&rival| !self.is_at_fault(rule) && rival != rule) {
                // Its fault may be that of a rule which is already lost.
                Some(&rival) if self.is_at_fault(rival) => {}
                Some(&rival) => {
                    let why = say!(
                        self.titles.lang,
                        "game-either-rule",
                        first = self.titles.rule(rule),
                        second = self.titles.rule(rival)
                    );
                    rivals
                        .iter()
                        .chain([&rule])
                        .for_each(|&it| self.findings[it].doubts.push(proof.clone().explained(why.clone(), false)));
                }
                None => {
                    let states = (0..model.state.len()).filter(|&state| has(example.seen.wrong, state)).collect();
                    self.charge(rule, states, proof, Some(share).filter(|_| !is_absent));
                }
            }
        }
        Ok(())
    }

    /// Drops turns, many at a time and then one by one, for as long as the fault still shows.
    fn shrunk(&mut self, rule: usize, as_written: &Variant, mut best: Counterexample) -> Result<Counterexample, Halt> {
        let (mut size, mut from) = (best.seen.at / 2, 1);
        for _ in 0..MOST_SHRINKS {
            if from + size > best.seen.at {
                (size, from) = (size / 2, 1);
            }
            if size == 0 {
                break;
            }
            let mut plan: Plan = best.run.plan.up_to(best.seen.at);
            plan.orders.drain(from..(from + size).min(best.seen.at));
            let run = self.study.lab.play(&plan)?;
            match self
                .counterexamples(rule, as_written, &run)
                .into_iter()
                .find(|it| it.amount == best.amount && !it.seen.ended)
            {
                Some(shorter) => best = shorter,
                None => from += size,
            }
        }
        Ok(best)
    }

    /// "After a miss, `square` went from 4 to 5 (line 22). It should stay at 4."
    pub(super) fn explain_step(&mut self, rule: Option<usize>, run: &Run, seen: &Seen) -> Result<Proof, Halt> {
        let (model, lang, at, outcome) = (self.model, self.titles.lang, seen.at, seen.outcome());
        let run = self.study.lab.play_by_lines(&run.plan.up_to(at))?;
        let step = &run.steps[at.min(run.turns())];
        let Some((state, link)) = (0..model.state.len())
            .filter(|&it| has(seen.wrong, it))
            .find_map(|it| Some((it, self.study.bindings.link(it)?)))
        else {
            let message = say!(lang, "game-unasked", turn = at);
            return Ok(
                Proof::new(&run, at, message.clone(), say!(lang, "state-asking"), message).at(step.place.as_ref())
            );
        };
        let is_titled = |&entry: &usize| has(outcome.fired, entry) && model.entries[entry].title.is_some();
        let assigns = |entry: &usize| outcome.writes.iter().any(|it| (it.entry, it.slot) == (*entry, state));
        let fired: Vec<usize> = (0..model.entries.len()).filter(is_titled).collect();
        let own = fired.iter().filter(|&&entry| Some(model.entries[entry].rule) == rule);
        let event = own
            .clone()
            .rfind(|it| assigns(it))
            .or(own.clone().next_back())
            .or(fired.iter().rfind(|it| assigns(it) && model.entries[**it].is_conditional()));
        let by_move = |entry: &usize| {
            model.entries[*entry]
                .statements()
                .flat_map(|it| it.amount.slots())
                .any(|slot| model.moves.iter().flat_map(|it| &it.sets).any(|it| it.0 == slot))
        };
        let when = match event {
            _ if at == 0 => say!(lang, "game-at-start"),
            Some(entry) => say!(
                lang,
                "game-after",
                event = self.titles.with_move(self.titles.entry(*entry), step.chosen.filter(|_| by_move(entry)))
            ),
            None => self.titles.with_move(say!(lang, "game-in-turn", turn = at), step.chosen),
        };
        let [before, own, wanted] =
            [seen.before[state], seen.after[state], outcome.slots[state]].map(|value| tidy(link.own(value)));
        let (variable, changed) = (self.variable(state), last_change(step, &link.variables()));
        let line = changed.map_or(String::new(), |place| format!(" {}", say!(lang, "game-line", line = place.line)));
        let did = match () {
            () if at == 0 => say!(lang, "game-is", when = when, variable = &variable, value = &own, line = line),
            () if own == before => say!(lang, "game-stayed", when = when, variable = &variable, value = &own),
            () => {
                say!(lang, "game-went", when = when, variable = &variable, before = &before, value = &own, line = line)
            }
        };
        let should = match () {
            () if at == 0 => say!(lang, "game-should-be", value = &wanted),
            () if wanted == before => say!(lang, "game-should-stay", value = &wanted),
            () => say!(lang, "game-should-go", value = &wanted),
        };
        let decides = |site| {
            self.study
                .surveyor
                .levers
                .all
                .iter()
                .any(|it| it.key.is_some_and(|key| key.site == site) && has(model.state_decided_by(it.draw), state))
        };
        let place = changed.or_else(|| last_draw(&run, at, &decides)).or(step.place.as_ref());
        Ok(Proof::new(
            &run,
            at,
            format!("{did} {should}"),
            format!("{variable} = {wanted}"),
            format!("{variable} = {own}"),
        )
        .at(place))
    }

    /// A required move with which a rule never acts, although it has numbers of its own for that rule.
    fn idle_moves(&mut self, rule: usize) {
        let (model, lang) = (self.model, self.titles.lang);
        let amounts: Vec<usize> =
            model.entries_of(rule).flat_map(|it| it.statements()).flat_map(|it| it.amount.slots()).collect();
        let has_numbers = |&chosen: &usize| {
            !model.moves[chosen].optional
                && model.moves[chosen].sets[1..].iter().any(|it| it.1 != 0.0 && amounts.contains(&it.0))
        };
        let moves: Vec<usize> = (0..model.moves.len()).filter(has_numbers).collect();
        let levers = &self.study.surveyor.levers;
        let is_idle = |&chosen: &usize| {
            let steps = self
                .plays
                .iter()
                .flat_map(|(run, steps)| steps.iter().filter(move |seen| run.steps[seen.at].chosen == Some(chosen)));
            let never_acts = steps.filter_map(|seen| self.amount(rule, seen)).all(|amount| amount == 0.0);
            !self.study.offered[chosen]
                || (never_acts
                    && levers
                        .all
                        .iter()
                        .any(|it| it.chosen == chosen && it.key.is_none() && !model.is_optional_draw(it.draw)))
        };
        let idle: Vec<usize> =
            moves.iter().copied().filter(|_| self.study.lab.manner().asks_for_moves()).filter(is_idle).collect();
        for &chosen in &idle {
            let (states, choice) = (model.state_written_by(rule), model.moves[chosen].title.get(lang));
            let run = self.study.runs.iter().find(|run| run.steps.last().is_some_and(|it| it.chosen == Some(chosen)));
            let proof = match run.zip(states.first()) {
                Some((run, &state)) => {
                    let message = say!(lang, "game-idle-move", choice = choice, variable = self.variable(state));
                    Proof::new(run, usize::MAX, message.clone(), say!(lang, "game-expect-rule"), message)
                }
                None => self.glimpse(say!(lang, "game-not-offered", choice = choice)),
            };
            self.fault(rule, states, proof, 1.0 - idle.len() as f64 / moves.len() as f64);
        }
    }

    /// An effect that no rule explains goes to a person if it changes a sound rule's result. Otherwise it costs nothing.
    pub(super) fn loose_ends(&mut self) -> Result<(), Halt> {
        let model = self.model;
        for (run, steps) in self.plays {
            for seen in steps.iter().filter(|it| it.is_wrong() && !it.ended && evaded_ending(model, it).is_none()) {
                let writes =
                    seen.outcome().writes.iter().filter(|it| it.slot < model.state.len() && has(seen.wrong, it.slot));
                let is_an_event =
                    |&entry: &usize| has(seen.outcome().fired, entry) && model.entries[entry].chance.is_some();
                let is_absorbed = writes
                    .clone()
                    .map(|it| it.entry)
                    .chain((0..model.entries.len()).filter(is_an_event))
                    .map(|entry| model.entries[entry].rule)
                    .any(|rule| self.is_at_fault(rule) && self.findings[rule].is_attempted);
                let touched: Vec<usize> =
                    writes.filter(|it| it.changed && !is_absorbed).map(|it| model.entries[it.entry].rule).collect();
                for rule in touched {
                    if self.findings[rule].doubts.is_empty() {
                        let proof = self.explain_step(None, run, seen)?;
                        self.findings[rule]
                            .doubts
                            .push(proof.explained(say!(self.titles.lang, "game-unexplained"), false));
                    }
                }
            }
        }
        for contrast in self.study.surveyor.strays().into_iter().cloned().collect::<Vec<_>>() {
            let run = self.study.lab.play(&contrast.plans[1])?;
            let Some(seen) = self.study.follower(self.variant).follow(&run).pop().filter(Seen::is_wrong) else {
                continue;
            };
            let bears_on =
                |draw: &usize| model.state_decided_by(*draw) & seen.wrong != 0 && !model.is_optional_draw(*draw);
            let is_absorbed =
                (0..model.draws.len()).filter(bears_on).any(|draw| self.is_at_fault(model.rule_of_draw(draw)));
            let writes = seen
                .outcome()
                .writes
                .iter()
                .filter(|it| it.slot < model.state.len() && has(seen.wrong, it.slot) && !is_absorbed);
            for rule in writes.map(|it| model.entries[it.entry].rule).collect::<Vec<_>>() {
                if self.findings[rule].doubts.is_empty() && !self.is_at_fault(rule) {
                    let proof = self.explain_step(None, &run, &seen)?;
                    self.findings[rule].doubts.push(proof.explained(say!(self.titles.lang, "game-stray-draw"), false));
                }
            }
        }
        Ok(())
    }
}
