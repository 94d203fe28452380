//! Whether the game ends when each ending says, and no sooner.

use super::Judge;
use super::evidence::Proof;
use super::titles::tidy;
use crate::check::game::diagnose::state_read_by;
use crate::check::game::endings::{self, Fate, StepOf};
use crate::check::game::rules::has;
use crate::messages::list;
use crate::play::{Halt, describe_end};

/// What is left of an ending that works in some games, as on passing the goal but not on landing on it.
const SOMETIMES: f64 = 0.5;

fn shortest<'a>(moments: &[StepOf<'a>]) -> Option<StepOf<'a>> {
    moments.iter().copied().min_by_key(|it| it.seen.at)
}

impl Judge<'_, '_, '_> {
    pub(super) fn ends(&mut self) -> Result<(), Halt> {
        let (model, lang, plays) = (self.model, self.titles.lang, self.plays);
        let found =
            endings::examine(self.study.follower(self.variant).simulator, plays, &|rule| self.is_at_fault(rule));
        for (ending, fate) in found.fates.iter().enumerate() {
            self.judge_ending(ending, fate)?;
        }
        for rule in 0..model.rules.len() {
            let mut fates = found
                .fates
                .iter()
                .zip(&model.endings)
                .filter(|(_, it)| it.rule == rule)
                .map(|(fate, _)| fate)
                .peekable();
            if fates.peek().is_none() || !fates.all(Fate::is_untried) {
                continue;
            }
            let overdue = self.study.overdue.iter().find(|it| model.endings[it.0].rule == rule).cloned();
            match overdue {
                _ if model.endings[0].rule == rule && !found.unexplained.is_empty() => {}
                Some((ending, run, at)) => {
                    let message = say!(lang, "game-out-of-reach", what = self.titles.ending(ending), turn = at);
                    let proof = Proof::new(&run, at, message, say!(lang, "state-over"), say!(lang, "game-continues"));
                    self.fault(rule, Vec::new(), proof, 0.0);
                }
                None => self.untried(rule, self.state_of_endings(rule)),
            }
        }
        for &(entry, moment) in &found.fatal {
            let rule = model.entries[entry].rule;
            if !self.is_at_fault(rule) {
                let proof =
                    self.ending_proof(moment, say!(lang, "game-fatal", event = self.titles.entry(entry)), false)?;
                self.fault(rule, Vec::new(), proof, 0.0);
            }
        }
        let crashes: Vec<StepOf> = found.unexplained.iter().copied().filter(|it| it.is_broken()).collect();
        if let (Some(moment), Some(first)) =
            (shortest(&crashes).or(shortest(&found.unexplained)), model.endings.first())
        {
            let message = say!(lang, "game-ends-early", turn = moment.seen.at, state = self.describe(0, moment));
            let proof = self.ending_proof(moment, message, false)?;
            let works =
                found.fates.iter().zip(&model.endings).any(|(it, ending)| it.is_honoured && ending.rule == first.rule);
            match (moment.is_broken() || !works, self.is_at_fault(first.rule)) {
                (_, true) => {}
                (true, false) => self.fault(first.rule, Vec::new(), proof, 0.0),
                (false, false) => {
                    self.findings[first.rule].doubts.push(proof.explained(say!(lang, "game-unexplained"), false))
                }
            }
        }
        Ok(())
    }

    /// The state that a rule changes, or that its endings read.
    fn state_of_endings(&self, rule: usize) -> Vec<usize> {
        let endings = (0..self.model.endings.len()).filter(|&it| self.model.endings[it].rule == rule);
        let read = endings.fold(0, |set, ending| set | state_read_by(self.model, ending));
        let written = self.model.state_written_by(rule);
        (0..self.model.state.len()).filter(|state| has(read, *state) || written.contains(state)).collect()
    }

    fn judge_ending(&mut self, ending: usize, fate: &Fate) -> Result<(), Halt> {
        let (rule, lang, what) = (self.model.endings[ending].rule, self.titles.lang, self.titles.ending(ending));
        let states: Vec<usize> =
            (0..self.model.state.len()).filter(|&it| has(state_read_by(self.model, ending), it)).collect();
        self.findings[rule].is_attempted |= fate.is_honoured || fate.late.is_some() || !fate.early.is_empty();
        if let Some(moment) = shortest(&fate.early) {
            let proof = self.ending_proof(
                moment,
                say!(lang, "game-ends-before", what = &what, state = self.describe(ending, moment)),
                false,
            )?;
            self.fault(rule, states.clone(), proof, 0.0);
        }
        let Some(moment) = shortest(&fate.missed) else { return Ok(()) };
        let proof = if moment.seen.is_wrong() && moment.seen.may_end == 0 {
            self.explain_step(None, moment.run, moment.seen)?.explained(say!(lang, "game-evades", what = what), false)
        } else {
            let missed = say!(lang, "game-goes-on", what = what, state = self.describe(ending, moment));
            let late = fate
                .late
                .filter(|_| !fate.is_honoured)
                .map(|late| say!(lang, "game-ends-late", state = self.describe(ending, late)));
            self.ending_proof(moment, [missed].into_iter().chain(late).collect::<Vec<_>>().join(" "), true)?
        };
        let is_absent = self.model.rules[rule].optional && !self.findings[rule].is_attempted;
        self.charge(rule, states, proof, (!is_absent).then_some(if fate.is_honoured { SOMETIMES } else { 0.0 }));
        Ok(())
    }

    /// The state that an ending reads, as the program has it.
    fn describe(&self, ending: usize, moment: StepOf) -> String {
        let states = (0..self.model.state.len()).filter(|&it| has(state_read_by(self.model, ending), it));
        let value = |state: usize| {
            // A count is told as the rules have it, since a program may keep its own one ahead.
            let link = self.study.bindings.link(state).filter(|link| link.scale != 1.0 || link.offset == 0.0);
            let name = if link.is_some() { self.variable(state) } else { self.titles.state(state) };
            format!(
                "{name} = {}",
                tidy(link.map_or(moment.seen.after[state], |link| link.own(moment.seen.after[state])))
            )
        };
        let typed = self
            .model
            .typed
            .iter()
            .map(|it| say!(self.titles.lang, "game-typed", number = tidy(moment.seen.after[it.slot])));
        let parts: Vec<String> = states.map(value).chain(typed).collect();
        if parts.is_empty() {
            say!(self.titles.lang, "game-turn", turn = moment.seen.at)
        } else {
            list(self.titles.lang, parts)
        }
    }

    fn ending_proof(&mut self, moment: StepOf, message: String, should_end: bool) -> Result<Proof, Halt> {
        let (lang, at) = (self.titles.lang, moment.seen.at);
        let run = self.study.lab.play_by_lines(&moment.run.plan.up_to(at))?;
        let (goes_on, ends) = (say!(lang, "game-continues"), say!(lang, "state-over"));
        let broken = moment.run.ending().filter(|_| moment.is_broken()).map(|end| describe_end(end, lang));
        let message = [message].into_iter().chain(broken.clone()).collect::<Vec<_>>().join(" ");
        let (expected, seen) = if should_end { (ends, goes_on) } else { (goes_on, ends) };
        let place = run.steps.get(at).and_then(|step| step.place.as_ref());
        Ok(Proof::new(&run, at, message, expected, broken.unwrap_or(seen)).at(place))
    }
}
