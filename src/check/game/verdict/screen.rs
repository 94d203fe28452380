//! What the screen must show, judged on the program's own state.

use std::collections::{BTreeMap, BTreeSet};

use super::Judge;
use super::evidence::Proof;
use super::titles::tidy;
use crate::check::game::follow::Seen;
use crate::check::game::lab::{digest, is_broken};
use crate::check::game::rules::Fix;
use crate::check::game::shows::{self, Confusion, Sample, View};
use crate::model::Lang;
use crate::play::Trail;
use crate::rubric::game::{Case, Expr, Moment, Show, Shown};
use crate::screen::wording;

/// A figure cannot be said to follow fewer values than this.
const FEWEST_VALUES: usize = 3;
/// What is left of something that is shown wrongly on some turns only.
const SOMETIMES: f64 = 0.5;

fn screen_proof(lang: Lang, sample: &Sample, message: String) -> Proof {
    Proof::new(sample.run, sample.at, message.clone(), say!(lang, "game-expect-shown"), message)
        .found_by(Trail::last_printing)
}

impl<'s> Judge<'s, '_, '_> {
    pub(super) fn screen(&mut self) {
        for show in self.model.shows.iter().filter(|_| self.has_turns()).collect::<Vec<_>>() {
            match &show.what {
                Shown::Number { value, title, shift } => self.number(show, value, title.get(self.titles.lang), *shift),
                Shown::Place { value, title } => self.place(show, value, title.get(self.titles.lang)),
                Shown::Cases(cases) => self.cases(show, cases),
            }
        }
    }

    fn states_in(&self, value: &Expr) -> Vec<usize> {
        value.slots().into_iter().filter(|&slot| slot < self.model.state.len()).collect()
    }

    /// A value in a step, with the program's own state, if every outcome that matches agrees on it.
    fn agreed(&self, seen: &Seen, value: impl Fn(&[f64]) -> f64) -> f64 {
        let values = seen.outcomes.iter().map(|outcome| {
            let mut slots = outcome.slots.clone();
            self.study.bindings.bound().for_each(|state| slots[state] = seen.after[state]);
            value(&slots)
        });
        values.reduce(|a, b| if a == b { a } else { f64::NAN }).unwrap_or(f64::NAN)
    }

    fn samples(&self, show: &Show, value: impl Fn(&[f64]) -> f64) -> Vec<Sample<'s>> {
        let applies = |slots: &[f64]| f64::from(show.when.as_ref().is_none_or(|when| when.holds(slots, &mut ())));
        let mut samples = Vec::new();
        for (run, steps) in self.plays {
            // Past an ending that the program ignored, anything may be shown.
            let due = steps
                .iter()
                .position(|seen| seen.must_end != 0 && !seen.ended && show.at != Moment::End)
                .unwrap_or(steps.len());
            for seen in steps[..due].iter().filter(|seen| seen.at > 0 && self.agreed(seen, applies) == 1.0) {
                let ending = &run.steps[seen.at].ending;
                if ending.as_ref().is_some_and(is_broken) || (seen.ended && (seen.may_end == 0 || ending.is_none())) {
                    continue;
                }
                let mut earlier = seen.after.clone();
                earlier[..self.model.carried].copy_from_slice(&seen.before[..self.model.carried]);
                let before = if applies(&earlier) == 1.0 { value(&earlier) } else { f64::NAN };
                let figures = self.study.bindings.bound().filter(|&state| !self.model.is_a_count(state));
                let others = figures.map(|state| seen.after[state]).collect();
                let (own, also) =
                    (self.agreed(seen, &value), if seen.ended { value(&seen.outcome().slots) } else { f64::NAN });
                samples.push(Sample { run, at: seen.at, value: own, before, also, others });
            }
        }
        samples
    }

    /// Whether every turn adds the same to it, so that even a last turn that is cut short counts.
    fn steps_evenly(&self, value: &Expr) -> bool {
        let Expr::Slot(slot) = *value else { return false };
        let mut writers =
            self.model.entries.iter().filter(|entry| entry.statements().any(|it| it.slot == slot)).peekable();
        writers.peek().is_some()
            && writers.all(|entry| {
                !self.variant.changes(entry.rule, self.model)
                    && !entry.is_conditional()
                    && entry.statements().all(|it| it.adds_a_number())
            })
    }

    /// Whether the value rests on state that the program lacks, and that cannot be worked out for it.
    fn lacks_state(&mut self, show: &Show, value: &Expr) -> bool {
        let is_worked_out = |state: usize| {
            (0..self.model.draws.len())
                .all(|draw| self.model.state_decided_by(draw) >> state & 1 == 0 || self.model.is_optional_draw(draw))
        };
        let is_off = |state: usize| {
            (0..self.model.rules.len())
                .any(|rule| self.variant.is_off(rule) && self.model.state_written_by(rule).contains(&state))
        };
        let is_lacking =
            |&state: &usize| self.study.bindings.link(state).is_none() && (!is_worked_out(state) || is_off(state));
        let lacking: Vec<usize> = self.states_in(value).into_iter().filter(is_lacking).collect();
        if !lacking.is_empty() {
            self.untried(show.rule, lacking.clone());
        }
        !lacking.is_empty()
    }

    /// A value that is not state comes from the model alone. A program with a broken rule may rightly show another.
    fn may_be_worked_out_otherwise(&self, show: &Show, value: &Expr) -> bool {
        let is_broken = |rule: usize| {
            rule != show.rule && !self.model.rules[rule].optional && self.variant.changes(rule, self.model)
        };
        let is_the_models = value.slots().iter().any(|&slot| slot >= self.model.state.len());
        is_the_models && !self.steps_evenly(value) && (0..self.model.rules.len()).any(is_broken)
    }

    fn lapse(&mut self, show: &Show, states: Vec<usize>, sample: &Sample, message: String, is_ever_shown: bool) {
        let proof = screen_proof(self.titles.lang, sample, message);
        let proof = if matches!(show.what, Shown::Place { .. }) { proof.found_by(Trail::drawing) } else { proof };
        self.findings[show.rule].is_attempted |= is_ever_shown;
        self.charge(show.rule, states, proof, is_ever_shown.then_some(SOMETIMES));
    }

    fn number(&mut self, show: &Show, value: &Expr, title: &str, shift: u8) {
        if self.lacks_state(show, value) {
            return;
        }
        let (lang, states) = (self.titles.lang, self.states_in(value));
        let mut samples = shows::varied(self.samples(show, |slots| value.value(slots, &mut ())));
        if self.steps_evenly(value) {
            samples.iter_mut().filter(|it| !it.also.is_nan()).for_each(|it| it.value = it.also);
        }
        let link = if let Expr::Slot(slot) = *value { self.study.bindings.link(slot) } else { None };
        match shows::unshown(&samples, &View::all(shift, link), show.at) {
            // A rule's other items speak for one whose condition never came up.
            None if show.when.is_some() && self.findings[show.rule].is_attempted => {}
            None => self.untried(show.rule, states),
            Some((missing, is_ever_shown)) => match missing.iter().find(|it| it.value != it.before).or(missing.first())
            {
                None => self.findings[show.rule].is_attempted = true,
                Some(_) if self.may_be_worked_out_otherwise(show, value) && is_ever_shown => {
                    self.findings[show.rule].is_attempted = true
                }
                Some(sample) => {
                    let id = match (show.at, is_ever_shown) {
                        (Moment::End, _) => "game-unshown-at-end",
                        (_, true) => "game-unshown-once",
                        (_, false) => "game-unshown",
                    };
                    let message = say!(lang, id, what = title, value = tidy(sample.value), turn = sample.at);
                    if self.may_be_worked_out_otherwise(show, value)
                        && (show.at != Moment::End || self.closes_with_a_number(&samples))
                    {
                        let proof = screen_proof(lang, sample, message);
                        return self.findings[show.rule]
                            .doubts
                            .push(proof.explained(say!(lang, "game-other-fault"), false));
                    }
                    // The model knows a count by itself, so its absence is proved without a variable.
                    self.lapse(
                        show,
                        if self.steps_evenly(value) || shift > 0 { Vec::new() } else { states },
                        sample,
                        message,
                        is_ever_shown,
                    );
                }
            },
        }
    }

    fn place(&mut self, show: &Show, value: &Expr, title: &str) {
        if self.lacks_state(show, value) {
            return;
        }
        let (lang, states) = (self.titles.lang, self.states_in(value));
        let samples = shows::varied(self.samples(show, |slots| value.value(slots, &mut ())));
        if samples.iter().map(|it| it.value.to_bits()).collect::<BTreeSet<_>>().len() < FEWEST_VALUES {
            return self.untried(show.rule, states);
        }
        // What is in its place less often than not is there by accident.
        let mut wrong = shows::misplaced(&samples).filter(|wrong| wrong.len() * 2 <= samples.len());
        // If a rule moves the state by a wrong amount after the drawing, the track's ends are drawn elsewhere.
        let is_shifted = |fix: &Fix| {
            matches!(*fix, Fix::Amount { entry, only: None, .. }
                if !self.model.entries[entry].is_conditional()
                    && self.model.entries[entry].statements().any(|it| states.contains(&it.slot)))
        };
        if let Some(wrong) = wrong.as_mut().filter(|_| self.variant.0.iter().any(is_shifted)) {
            let right = samples.iter().filter(|it| !it.is_last() && wrong.iter().all(|other| other.value != it.value));
            let (low, high) =
                right.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it.value), high.max(it.value)));
            wrong.retain(|it| (low..=high).contains(&it.value));
        }
        match wrong.as_deref() {
            Some([]) => self.findings[show.rule].is_attempted = true,
            Some([sample, ..]) => self.lapse(
                show,
                states,
                sample,
                say!(lang, "game-misplaced", what = title, value = tidy(sample.value), turn = sample.at),
                true,
            ),
            None => {
                let sample = samples.iter().find(|it| it.at > 1 && it.value != it.before).unwrap_or(&samples[0]);
                let message = say!(lang, "game-undrawn", what = title, value = tidy(sample.value), turn = sample.at);
                let proof = screen_proof(lang, sample, message).found_by(Trail::drawing);
                self.fault(show.rule, states, proof, 0.0);
            }
        }
    }

    /// The wording of every line that is printed while a game goes on.
    fn lines_of_turns(&self) -> BTreeSet<u64> {
        let turns = self.plays.iter().flat_map(|(run, _)| &run.steps).filter(|step| step.ending.is_none());
        turns.flat_map(|step| step.wording().iter().copied()).collect()
    }

    /// Whether any of these last screens has a line of its own with a number that may be a total.
    fn closes_with_a_number(&self, samples: &[Sample]) -> bool {
        let (earlier, mut numbers) = (self.lines_of_turns(), BTreeMap::new());
        let lines = samples.iter().flat_map(|it| it.run.steps[it.at].screen.raw().lines());
        lines.filter(|line| !earlier.contains(&digest(&wording(line)))).any(|line| {
            let digits: String = line.chars().filter(char::is_ascii_digit).collect();
            *numbers.entry(wording(line)).or_insert_with(|| digits.clone()) != digits
        })
    }

    fn cases(&mut self, show: &Show, cases: &[Case]) {
        let lang = self.titles.lang;
        let which = |slots: &[f64]| {
            let mut holding = (0..cases.len()).filter(|&case| cases[case].when.holds(slots, &mut ()));
            holding.next().filter(|_| holding.next().is_none()).map_or(f64::NAN, |case| case as f64)
        };
        let mut samples = self.samples(show, which);
        let ends = |sample: &Sample| sample.run.steps[sample.at].ending.is_some();
        samples.retain(|it| !it.value.is_nan() && (show.at == Moment::Any || ends(it) == (show.at == Moment::End)));
        let earlier = if show.at == Moment::End { self.lines_of_turns() } else { BTreeSet::new() };
        let states: Vec<usize> = cases.iter().flat_map(|case| self.states_in(&case.when)).collect();
        let title = |sample: &Sample| cases[sample.value as usize].title.get(lang);
        // Where luck makes the case and the state goes alike, the fault is in the luck or in its effect.
        let (bindings, model) = (&self.study.bindings, self.model);
        let is_by_luck = cases.iter().flat_map(|it| it.when.slots()).all(|slot| slot >= model.carried);
        let change =
            |it: &Sample, state| bindings.value(state, it.run, it.at) - bindings.value(state, it.run, it.at - 1);
        let went_differently = |a: &Sample, b: &Sample| {
            !is_by_luck || bindings.bound().any(|state| !bindings.agree(state, change(a, state), change(b, state)))
        };
        match shows::confusion(&samples, cases, show.at, &earlier, went_differently) {
            Some(Confusion::Alike(first, second)) => {
                let proof =
                    screen_proof(lang, second, say!(lang, "game-alike", first = title(first), second = title(second)));
                self.fault(show.rule, states, proof, 0.0);
            }
            Some(Confusion::Swapped(sample, other)) => {
                let proof = screen_proof(
                    lang,
                    sample,
                    say!(lang, "game-swapped", case = title(sample), other = cases[other].title.get(lang)),
                );
                self.fault(show.rule, states, proof, 0.0);
            }
            Some(Confusion::Unknown(sample)) => self.findings[show.rule].doubts.push(screen_proof(
                lang,
                sample,
                say!(lang, "game-unknown-words", case = title(sample)),
            )),
            // Cases that a fault elsewhere keeps from coming up cost nothing here.
            None if samples.is_empty()
                && !self.findings[show.rule].is_attempted
                && self.model.shows.iter().filter(|it| it.rule == show.rule).count() == 1 =>
            {
                self.untried(show.rule, states)
            }
            None => self.findings[show.rule].is_attempted |= !samples.is_empty(),
        }
    }
}
