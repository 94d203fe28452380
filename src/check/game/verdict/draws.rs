//! Ranges and chances, as measured, beside those of the rules.

use std::rc::Rc;

use super::Judge;
use super::evidence::{Proof, last_draw};
use super::finding::SPELT_OUT;
use super::titles::{percent, tidy};
use crate::check::game::bind::Binding;
use crate::check::game::lab::Run;
use crate::check::game::luck::{Departure, Lever, Measure, Measured, measure};
use crate::check::game::rules::{Terms, close, has};
use crate::check::game::study::resurvey::replacer;
use crate::messages::list;
use crate::play::Halt;
use crate::rubric::game::Phase;

impl Judge<'_, '_, '_> {
    pub(super) fn draws(&mut self) -> Result<(), Halt> {
        let (model, levers) = (self.model, self.study.surveyor.levers.clone());
        let measures = measure(self.study.lab, model, &self.study.bindings, &levers, self.variant)?;
        for draw in 0..model.draws.len() {
            let own: Vec<&Measure> = measures.iter().filter(|it| it.lever.draw == draw).collect();
            let rule = model.rule_of_draw(draw);
            self.findings[rule].is_attempted |= levers.can_vary(draw);
            if own.is_empty() || (model.rules[rule].optional && !levers.can_vary(draw) && self.never_happens(&own)) {
                self.not_drawn(draw, own.first().copied());
            } else if !self.is_at_fault(rule) || levers.can_vary(draw) {
                self.judge_draw(draw, &own)?;
            }
            let is_tried = own.iter().any(|it| it.lever.terms != own[0].lever.terms && it.lever.key.is_some());
            if let Some(rule) = replacer(model, draw).filter(|&it| !is_tried && model.state_written_by(it).is_empty()) {
                self.untried(rule, self.decided_by(draw));
            }
        }
        self.fixed_seed();
        Ok(())
    }

    fn decided_by(&self, draw: usize) -> Vec<usize> {
        (0..self.model.state.len()).filter(|&state| has(self.model.state_decided_by(draw), state)).collect()
    }

    /// The state that must be confirmed before this draw can cost a point. None is needed if the screen shows the
    /// draw's effect, or if the turn draws nothing.
    fn grounds(&self, lever: &Lever) -> Vec<usize> {
        let screens = lever.notches.iter().map(|it| it.run.planned_last().map(|step| step.screen.raw()));
        let shows = screens.clone().any(|it| Some(it) != screens.clone().next());
        let is_a_range = matches!(lever.terms, Terms::Range(..));
        let draws_nothing = lever.base.planned_last().is_some_and(|step| step.rolls.is_empty());
        if (shows && !is_a_range) || draws_nothing { Vec::new() } else { self.decided_by(lever.draw) }
    }

    fn never_happens(&self, measures: &[&Measure]) -> bool {
        let entry = &self.model.entries[self.model.draws[measures[0].lever.draw].entry];
        self.variant.is_off(entry.rule) || measures.iter().all(|it| it.measured == Measured::Stuck(0.0))
    }

    fn not_drawn(&mut self, draw: usize, measure: Option<&Measure>) {
        let (rule, lang) = (self.model.rule_of_draw(draw), self.titles.lang);
        match measure {
            Some(_) if !self.is_at_fault(rule) => {
                let what = self.titles.entry(self.model.draws[draw].entry);
                self.absence(rule, self.decided_by(draw), self.glimpse(say!(lang, "game-never-happens", what = what)));
            }
            Some(_) => {}
            // A draw that only some readings make, or that a broken rule leads to, is not missed.
            None if (0..self.model.draws.len())
                .any(|it| self.model.rule_of_draw(it) == rule && self.study.surveyor.levers.can_vary(it)) => {}
            None => self.untried(rule, self.decided_by(draw)),
        }
    }

    /// The rule to charge: an optional move or a replacing rule takes what only happens under it.
    fn owner(&self, measure: &Measure, first: &Measure) -> usize {
        let (model, lever) = (self.model, measure.lever);
        let flag = model.moves.get(lever.chosen).filter(|it| it.optional).map(|it| it.sets[0].0);
        let reads_flag = |entry: &&crate::rubric::game::Entry| {
            entry.conditions().any(|it| flag.is_some_and(|flag| it.slots().contains(&flag)))
        };
        let of_move =
            model.entries.iter().filter(reads_flag).map(|entry| entry.rule).find(|&rule| model.rules[rule].optional);
        let is_later = lever.base.plan.turns() > first.lever.base.plan.turns() || lever.terms != first.lever.terms;
        replacer(model, lever.draw).filter(|_| is_later).or(of_move).unwrap_or(model.rule_of_draw(lever.draw))
    }

    fn judge_draw(&mut self, draw: usize, measures: &[&Measure]) -> Result<(), Halt> {
        let (first, own_rule, lang) = (measures[0], self.model.rule_of_draw(draw), self.titles.lang);
        let mut faults: Vec<(usize, &Measure, Departure)> = Vec::new();
        let mut cases: Vec<(usize, &Terms, bool)> = Vec::new();
        for &measure in measures {
            let (rule, terms) = (self.owner(measure, first), &measure.lever.terms);
            let is_absent = |&state: &usize| self.study.bindings.each[state] == Binding::Absent;
            let missing =
                self.decided_by(draw).into_iter().filter(|&it| !self.model.is_a_count(it)).collect::<Vec<_>>();
            let missing = missing.first().copied().filter(|_| missing.iter().all(is_absent));
            if let (Measured::TooManyDraws, Some(state)) = (&measure.measured, missing) {
                // Many draws that decide nothing lasting have no odds to be measured.
                let proof = self.glimpse(say!(lang, "game-no-state", what = self.titles.state(state)));
                self.absence(rule, vec![state], proof);
                continue;
            } else if measure.measured == Measured::TooManyDraws {
                let message = say!(lang, "game-too-many-draws", what = self.titles.entry(self.model.draws[draw].entry));
                self.findings[rule].doubts.push(Proof::new(
                    &measure.lever.base,
                    usize::MAX,
                    message.clone(),
                    say!(lang, "game-expect-rule"),
                    message,
                ));
                continue;
            }
            let is_inherited = rule != own_rule
                && measures.iter().any(|other| self.owner(other, first) == own_rule && inherits(measure, other));
            let departure = measure
                .departure(&self.study.follower(self.variant), self.study.lab.manner())
                .filter(|_| !is_inherited);
            self.findings[rule].is_attempted |= rule != own_rule && measure.measured != first.measured;
            match cases.iter_mut().find(|case| (case.0, case.1) == (rule, terms)) {
                Some(case) if case.2 => continue,
                Some(case) => case.2 = departure.is_some(),
                None => cases.push((rule, terms, departure.is_some())),
            }
            faults.extend(departure.map(|departure| (rule, measure, departure)));
        }
        faults.dedup_by(|a, b| matches!((&a.2, &b.2), (Departure::Stale, Departure::Stale)));
        for (rule, measure, departure) in faults.into_iter().take(SPELT_OUT) {
            let of_rule = cases.iter().filter(|case| case.0 == rule);
            let share = if rule == own_rule {
                of_rule.clone().filter(|case| !case.2).count() as f64 / of_rule.count() as f64
            } else {
                0.0
            };
            let proof =
                self.explain(measure, &departure, cases.len() > 1 || measure.lever.chosen != first.lever.chosen)?;
            let is_absent = rule != own_rule && !self.findings[rule].is_attempted;
            self.charge(rule, self.grounds(measure.lever), proof, Some(share).filter(|_| !is_absent));
        }
        let mut figures: Vec<String> =
            measures.iter().filter(|it| self.owner(it, first) == own_rule).filter_map(|it| figure(it)).collect();
        figures.dedup();
        self.findings[own_rule]
            .figures
            .extend((!figures.is_empty()).then(|| say!(lang, "game-measured", figures = list(lang, figures))));
        Ok(())
    }

    fn explain(&mut self, measure: &Measure, departure: &Departure, names_the_move: bool) -> Result<Proof, Halt> {
        let (lever, lang) = (measure.lever, self.titles.lang);
        let draw = &self.model.draws[lever.draw];
        let by_move = draw
            .odds
            .slots()
            .iter()
            .any(|slot| self.model.moves.iter().flat_map(|it| &it.sets).any(|it| it.0 == *slot));
        let chosen = Some(lever.chosen)
            .filter(|&it| names_the_move && (by_move || it > 0) && !matches!(departure, Departure::Stale));
        let mut what = self.titles.with_move(self.titles.entry(draw.entry), chosen);
        let at = lever.base.plan.turns();
        if at > 1 && self.study.surveyor.levers.follows_state(lever.draw) {
            what = say!(lang, "game-on-turn", what = what, turn = at);
        }
        let is_a_chance = matches!(lever.terms, Terms::Chance(_));
        let expected = match &lever.terms {
            &Terms::Range(from, to) => say!(lang, "game-figure-range", low = tidy(from), high = tidy(to)),
            Terms::Chance(chance) => format!("{} %", percent(*chance)),
            Terms::Values(values) => {
                list(lang, values.iter().map(|(value, chance)| format!("{} ({} %)", tidy(*value), percent(*chance))))
            }
        };
        let ends = lever.terms.corners();
        let (message, shown) = match *departure {
            Departure::Range { low, high } => {
                let message =
                    say!(lang, "game-range", what = what, low = tidy(low), high = tidy(high), wanted = &expected);
                (message, Some(if (low - ends[0]).abs() > (high - ends[1]).abs() { low } else { high }))
            }
            Departure::Gaps(ref gaps) => {
                (say!(lang, "game-gaps", what = what, values = list(lang, gaps.iter().map(|&it| tidy(it)))), None)
            }
            Departure::Decimals { are_wanted: true } => (say!(lang, "game-needs-decimals", what = what), None),
            Departure::Decimals { are_wanted: false } => (say!(lang, "game-needs-whole", what = what), None),
            Departure::Chance { value, seen, wanted } if is_a_chance => (
                say!(lang, "game-chance", what = what, seen = percent(seen), wanted = percent(wanted)),
                Some(if seen > wanted { value } else { 1.0 - value }),
            ),
            Departure::Chance { value, seen: 0.0, .. } => {
                (say!(lang, "game-gaps", what = what, values = tidy(value)), None)
            }
            Departure::Chance { value, seen, wanted } => (
                say!(
                    lang,
                    "game-value-chance",
                    what = what,
                    value = tidy(value),
                    seen = percent(seen),
                    wanted = percent(wanted)
                ),
                Some(value),
            ),
            Departure::Stuck(value) if is_a_chance => (
                say!(
                    lang,
                    "game-chance",
                    what = what,
                    seen = percent(100.0 * value),
                    wanted = percent(lever.terms.chances()[1].1)
                ),
                None,
            ),
            Departure::Stuck(_) => (say!(lang, "game-not-random", what = what), None),
            Departure::Stale => (say!(lang, "game-drawn-once", what = what), None),
        };
        // Of the shares with the value at fault, the one nearest to the border.
        let notches =
            lever.notches.iter().filter(|notch| notch.value.zip(shown).is_some_and(|(own, shown)| close(own, shown)));
        let run: &Rc<Run> = notches
            .max_by(|a, b| a.share.min(1.0 - a.share).total_cmp(&b.share.min(1.0 - b.share)))
            .map_or(&lever.base, |it| &it.run);
        let at = at + usize::from(matches!(departure, Departure::Stale));
        let run = self.study.lab.play_by_lines(&run.plan.up_to(at))?;
        let place = last_draw(&run, at, &|site| lever.key.is_some_and(|key| key.site == site))
            .or(run.steps.get(at).and_then(|it| it.place.as_ref()));
        let seen = figure(measure).unwrap_or_else(|| message.clone());
        Ok(Proof::new(&run, at, message, expected, seen).at(place))
    }

    /// A generator that is seeded with a constant draws the same on every run, or on every turn.
    fn fixed_seed(&mut self) {
        let run = self.study.glimpse.clone();
        let phase = if run.steps.iter().skip(1).filter(|step| step.fixed_seed.is_some()).count() > 1 {
            Phase::Turn
        } else {
            Phase::Start
        };
        let place = run.steps.iter().rev().find_map(|step| step.fixed_seed.as_ref());
        let draw = (0..self.model.draws.len())
            .find(|&draw| self.model.phase_of_draw(draw) == phase && self.study.surveyor.levers.can_vary(draw));
        if let (Some(place), Some(draw)) = (place, draw) {
            let proof = self.glimpse(say!(self.titles.lang, "game-seeded")).at(Some(place));
            self.fault(self.model.rule_of_draw(draw), Vec::new(), proof, 0.0);
        }
    }
}

fn figure(measure: &Measure) -> Option<String> {
    match (&measure.measured, &measure.lever.terms) {
        (Measured::Range(values, _), _) => Some(format!("{}..{}", tidy(*values.first()?), tidy(*values.last()?))),
        (Measured::Chances(chances), Terms::Chance(_)) => {
            Some(format!("{} %", percent(chances.iter().find(|it| it.0 == 1.0)?.1)))
        }
        (Measured::Chances(chances), terms) => {
            let chance = |value: f64| percent(chances.iter().find(|it| it.0 == value).map_or(0.0, |it| it.1));
            Some(format!("{} %", terms.corners().into_iter().map(chance).collect::<Vec<_>>().join("/")))
        }
        _ => None,
    }
}

/// Whether a measure is off only as its draw already is under the plain rule.
fn inherits(measure: &Measure, plain: &Measure) -> bool {
    let errors = |measure: &Measure| match (&measure.measured, &measure.lever.terms) {
        (Measured::Range(values, _), &Terms::Range(from, to)) => Some([values.first()? - from, values.last()? - to]),
        _ => None,
    };
    let is_off_alike = errors(measure).zip(errors(plain)).is_some_and(|(a, b)| close(a[0], b[0]) && close(a[1], b[1]));
    is_off_alike || (measure.lever.terms == plain.lever.terms && figure(measure) == figure(plain))
}
