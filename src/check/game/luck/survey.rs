//! Varies each draw of one step, and then those that only come, or only matter, after some outcome of another.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::contrast::Contrast;
use super::label::{Account, Fit, Labeller};
use super::levers::{Lever, Levers, Notch};
use super::sweep::{Sweep, Sweeper, hangs, last_step};
use crate::check::game::bind::Bindings;
use crate::check::game::follow::Follower;
use crate::check::game::lab::{Dice, HIGHEST, LOWEST, Lab, Plan, Run, Step};
use crate::check::game::rules::{Met, Readings, Simulator, Terms, Variant, bit, has};
use crate::play::{DrawKey, Halt};
use crate::rubric::game::{Model, Odds, Phase};
use crate::runtime::Site;

const MOST_DRAWS: usize = 14;
/// The outcomes of one draw that are kept.
const MOST_OUTCOMES: usize = 6;
const MOST_BASES: usize = 14;
/// A draw that has done nothing this often is not varied again.
const IDLE_SWEEPS: usize = 2;
const MOST_IDLE_SWEEPS: usize = 6;
/// The turns in which the effect of a draw on the memory shows.
const LATER_TURNS: usize = 3;
/// A new draw's commonest outcome is the one that most of these give. The first three may stand for it.
const VOTING_SHARES: [f64; 5] = [LOWEST, HIGHEST, 0.5005, 0.2505, 0.7505];

/// The luck of the step from which the draws are varied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Footing {
    /// Each draw at its commonest outcome.
    #[default]
    Usual,
    Low,
    High,
}

/// How a theory wants a survey done, where that differs from the usual way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SurveyOptions {
    pub footing: Footing,
    /// Places in the program that are not to be taken for some draw of the model.
    pub vetoes: Vec<(Site, usize)>,
    /// Faults to take as known from the start.
    pub assumed: Variant,
    /// A draw that seems to do nothing is tried at every hundredth of its range.
    pub is_thorough: bool,
}

pub struct Surveyor<'a> {
    model: &'a Model,
    pub options: SurveyOptions,
    pub levers: Levers,
    /// One play for each effect found.
    pub runs: Vec<Rc<Run>>,
    pub contrasts: Vec<Contrast>,
    /// The latest telling sweep of each draw that has been varied.
    swept: BTreeMap<DrawKey, Option<Sweep>>,
    /// For each draw and move, the sweeps made before it was known to decide anything.
    idle: BTreeMap<(DrawKey, usize), usize>,
    surveys: usize,
}

/// What stays the same during one survey.
struct Scene<'a> {
    bindings: &'a Bindings,
    variant: &'a Variant,
    chosen: usize,
    /// A draw to measure again, although it has a lever.
    again: Option<usize>,
}

impl<'a> Surveyor<'a> {
    pub fn new(model: &'a Model, options: SurveyOptions) -> Self {
        let (runs, contrasts, swept, idle) = Default::default();
        Self { model, options, levers: Levers::new(model), runs, contrasts, swept, idle, surveys: 0 }
    }

    /// One contrast for each draw that moves the state and is none of the model's.
    pub fn strays(&self) -> Vec<&Contrast> {
        let mut strays: Vec<&Contrast> = Vec::new();
        for contrast in self.contrasts.iter().filter(|it| it.is_stray && self.levers.on(it.key).next().is_none()) {
            strays.extend(Some(contrast).filter(|new| strays.iter().all(|it| it.key != new.key)));
        }
        strays
    }

    pub fn has_swept(&self, key: DrawKey) -> bool {
        self.swept.contains_key(&key)
    }

    /// Surveys the last step of `plan`, and gives the dice of its plainest outcome.
    pub fn survey(
        &mut self,
        lab: &mut Lab,
        bindings: &Bindings,
        variant: &Variant,
        plan: &Plan,
        again: Option<usize>,
    ) -> Result<Dice, Halt> {
        self.surveys += 1;
        let scene = Scene { bindings, variant, chosen: plan.at(usize::MAX).action, again };
        let root = self.settle(lab, &scene, plan)?;
        let mut waiting = VecDeque::from([root.clone()]);
        let mut stuck: Vec<Lever> = Vec::new();
        for _ in 0..MOST_BASES {
            let Some(base) = waiting.pop_front() else { break };
            let base = if Rc::ptr_eq(&base, &root) { base } else { self.settle(lab, &scene, &base.plan)? };
            if base.planned_last().is_some() {
                self.vary(lab, &scene, &base, &mut waiting, &mut stuck)?;
            }
        }
        for lever in stuck {
            if self.levers.exactly(lever.draw, &lever.terms, lever.chosen).next().is_none() {
                self.levers.all.push(lever);
            }
        }
        Ok(root.plan.at(usize::MAX).dice.clone())
    }

    fn sweeper<'s, 'l>(&self, lab: &'s mut Lab<'l>, bindings: &'s Bindings) -> Sweeper<'s, 'l> {
        let outcomes = self.model.draws.iter().map(|draw| match &draw.odds {
            Odds::Values(values) => values.len(),
            Odds::Chance(_) => 2,
            Odds::Range { .. } => 0,
        });
        let most_classes = outcomes.max().filter(|&most| most > 0).map_or(0, |most| most + 1);
        Sweeper { lab, bindings, most_classes, distrusts_silence: self.options.is_thorough }
    }

    fn is_a_range(&self, key: DrawKey) -> bool {
        self.levers.on(key).any(|lever| matches!(lever.terms, Terms::Range(..)))
    }

    /// Puts each new draw at its commonest outcome, and at an end of its range where that is one.
    fn settle(&mut self, lab: &mut Lab, scene: &Scene, plan: &Plan) -> Result<Rc<Run>, Halt> {
        let mut run = lab.play(plan)?;
        let mut settled: Vec<DrawKey> = Vec::new();
        loop {
            let mut dice = run.plan.at(usize::MAX).dice.clone();
            let rolls = &last_step(&run).rolls;
            dice.set.retain(|&key, _| self.has_swept(key));
            dice.set.extend(rolls.iter().take(MOST_DRAWS).map(|roll| (roll.key, roll.share)));
            dice.in_order = rolls.iter().map(|roll| roll.share).collect();
            let open = rolls
                .iter()
                .take(MOST_DRAWS)
                .find(|roll| !settled.contains(&roll.key) && (!self.has_swept(roll.key) || self.is_a_range(roll.key)));
            let Some(roll) = open.copied().filter(|_| !hangs(&run) && settled.len() < MOST_DRAWS) else {
                return Ok(Rc::new(Run { plan: plan.ending_with(dice), steps: run.steps.clone() }));
            };
            settled.push(roll.key);
            // A copy of a draw that is known keeps the outcome that it inherited.
            let is_inherited = settled.len() <= MOST_DRAWS
                && [LOWEST, HIGHEST].contains(&roll.share)
                && !self.levers.all.is_empty()
                && self.levers.all.iter().any(|it| it.survey == self.surveys);
            // Steering chose this share so that some draw would act, and it must stay.
            let is_read =
                |lever: &Lever| scene.again.is_none() && lever.notches.iter().any(|it| it.share == roll.share);
            let is_known = [LOWEST, HIGHEST].contains(&roll.share) || self.levers.on(roll.key).any(is_read);
            let share = if is_inherited || (self.is_a_range(roll.key) && is_known) {
                roll.share
            } else if self.is_a_range(roll.key) {
                LOWEST
            } else if self.options.footing != Footing::Usual {
                if self.options.footing == Footing::Low { LOWEST } else { HIGHEST }
            } else {
                let base = Run { plan: plan.ending_with(dice.clone()), steps: Vec::new() };
                let mut sweeper = self.sweeper(lab, scene.bindings);
                let shares = VOTING_SHARES;
                let classes = shares
                    .map(|share| sweeper.point(&base, roll.key, share).map(|it| it.class))
                    .into_iter()
                    .collect::<Result<Vec<_>, _>>()?;
                let wins =
                    |&nth: &usize| 2 * classes.iter().filter(|&&class| class == classes[nth]).count() > shares.len();
                let commonest = [1, 0, 2].into_iter().find(wins).unwrap_or(0);
                shares[commonest]
            };
            run = lab.play(&plan.ending_with(dice.with(roll.key, share)))?;
        }
    }

    fn is_wanted(&self, scene: &Scene, step: &Step, draw: usize, terms: &Terms) -> bool {
        let mut levers = self.levers.exactly(draw, terms, scene.chosen).filter(|lever| lever.serves(step));
        !levers.any(|lever| lever.key.is_some() && (scene.again != Some(draw) || lever.survey == self.surveys))
    }

    fn vary(
        &mut self,
        lab: &mut Lab,
        scene: &Scene,
        base: &Rc<Run>,
        waiting: &mut VecDeque<Rc<Run>>,
        stuck: &mut Vec<Lever>,
    ) -> Result<(), Halt> {
        let (step, at) = (last_step(base), base.plan.turns());
        let follower = Follower::new(self.model, scene.bindings, &self.levers, scene.variant, lab);
        let Some(seen) = follower.follow(base).into_iter().find(|seen| seen.at == at) else { return Ok(()) };
        let (model, variant, shifts) = (self.model, scene.variant, &scene.bindings.shifts);
        let simulator = Simulator { model, variant, shifts, readings: Readings::All };
        let met = seen.outcomes.iter().flat_map(|outcome| &outcome.met);
        let wanted: Vec<usize> =
            met.filter(|met| self.is_wanted(scene, step, met.draw, &met.terms)).map(|met| met.draw).collect();
        let has_new_draws = step.rolls.iter().take(MOST_DRAWS).any(|roll| !self.has_swept(roll.key));
        // A draw may have done nothing so far only because its effect needed this outcome of another.
        let luck = seen.outcome().luck(self.model);
        let phase = if at == 0 { Phase::Start } else { Phase::Turn };
        let is_due = |met: &Met| {
            let is_required = !self.model.is_optional_draw(met.draw);
            is_required
                && wanted.contains(&met.draw)
                && simulator.reach(phase, &seen.before, &luck, met.draw, &met.terms) != 0
        };
        let patience = if seen.outcome().met.iter().any(is_due) { MOST_IDLE_SWEEPS } else { IDLE_SWEEPS };
        let mut sweeps = Vec::new();
        for &roll in
            step.rolls.iter().take(MOST_DRAWS).filter(|_| !hangs(base) && (has_new_draws || !wanted.is_empty()))
        {
            let earlier = self.swept.get(&roll.key).cloned().flatten();
            let idle = self.idle.get(&(roll.key, scene.chosen)).copied().unwrap_or(0);
            let serves: Vec<usize> = self.levers.on(roll.key).map(|lever| lever.draw).collect();
            let is_fixed = at > 1 && lab.manner().conduct.stale.contains(&roll.key);
            // One number may decide one thing under one move or condition, and another thing under the next.
            let is_a_matter_of_reading =
                |draw: usize| self.model.entries[self.model.draws[draw].entry].readings.len() > 1;
            let is_drawn = |draw| is_a_matter_of_reading(draw) || seen.outcomes.iter().any(|it| it.met(draw).is_some());
            let is_free = self.levers.on(roll.key).all(|it| it.chosen != scene.chosen || !is_drawn(it.draw));
            let is_of_use = (is_free && idle < patience) || serves.iter().any(|draw| wanted.contains(draw));
            if is_of_use && !is_fixed {
                let is_sparse =
                    at > 2 && scene.again.is_some_and(|draw| matches!(self.model.draws[draw].odds, Odds::Range { .. }));
                let sweep = self.sweeper(lab, scene.bindings).sweep(base, roll, earlier.as_ref(), is_sparse)?;
                let tells = sweep.groups(|point| point.class).len() > 1;
                self.swept.insert(roll.key, Some(sweep.clone()).filter(|_| tells).or(earlier));
                self.idle.insert((roll.key, scene.chosen), idle + usize::from(is_free));
                sweeps.push(sweep);
            }
        }
        let is_agreed = |met: &&Met| wanted.contains(&met.draw) && !has(seen.undecided, met.draw);
        let mut met: Vec<Met> = seen.outcomes.iter().flat_map(|it| &it.met).filter(is_agreed).cloned().collect();
        // A reading may leave an optional draw out of this step, though the program makes it.
        for lever in self.levers.all.iter().filter(|it| self.model.is_optional_draw(it.draw)) {
            let is_constant = self.levers.of(lever.draw).all(|it| it.terms == lever.terms);
            if is_constant
                && met.iter().all(|it| it.draw != lever.draw)
                && self.is_wanted(scene, step, lever.draw, &lever.terms)
            {
                met.push(Met { draw: lever.draw, terms: lever.terms.clone(), value: f64::NAN });
            }
        }
        let inherited: Vec<Option<Fit>> = sweeps.iter().map(|sweep| self.inherited(scene, sweep, &met)).collect();
        let (heirs, sweeps): (Vec<_>, Vec<_>) = sweeps.into_iter().zip(inherited).partition(|(_, fit)| fit.is_some());
        let ((heirs, fits), sweeps): ((Vec<_>, Vec<_>), Vec<_>) =
            (heirs.into_iter().unzip(), sweeps.into_iter().map(|(sweep, _)| sweep).collect());
        self.record(lab, scene, base, &heirs, &fits, &met)?;
        self.follow_up(base, &heirs, &fits, waiting);
        // A new draw may take the place of a known one.
        let is_replaced = |draw: usize| {
            has_new_draws && !self.levers.of(draw).any(|it| it.key.is_some_and(|key| step.share(key).is_some()))
        };
        let known = |draw: usize, terms: &Terms| {
            let is_known = !self.is_wanted(scene, step, draw, terms) && !is_replaced(draw);
            is_known.then(|| self.levers.read(draw, terms, scene.chosen, step))
        };
        let mut labeller = Labeller {
            simulator,
            bindings: scene.bindings,
            phase,
            slots: &seen.before,
            base,
            known: &known,
            levers: &self.levers,
            vetoes: &self.options.vetoes,
            variables: lab.variables.len(),
        };
        let Some(mut account) = labeller.label(&sweeps) else { return Ok(()) };
        // A new draw may also join a known one in deciding something.
        let is_stray = |account: &Account| {
            sweeps
                .iter()
                .zip(&account.fits)
                .any(|(sweep, fit)| fit.is_none() && sweep.moves_state() && self.levers.on(sweep.key).next().is_none())
        };
        let unknown = |draw: usize, terms: &Terms| {
            known(draw, terms).filter(|_| {
                self.levers.of(draw).all(|it| it.survey != self.surveys) || matches!(terms, Terms::Range(..))
            })
        };
        if has_new_draws && is_stray(&account) {
            labeller.known = &unknown;
            account = labeller.label(&sweeps).filter(|other| !is_stray(other)).unwrap_or(account);
        }
        self.record(lab, scene, base, &sweeps, &account.fits, &account.outcome.met)?;
        for &draw in &account.acting {
            let Some(met) = account.outcome.met(draw) else { continue };
            let notches = vec![Notch { share: 0.0, weight: 1.0, value: Some(met.value), run: base.clone() }];
            stuck.push(Lever { key: None, notches, ..self.lever(scene, base, draw, met.terms.clone()) });
        }
        self.follow_up(base, &sweeps, &account.fits, waiting);
        self.runs.push(base.clone());
        Ok(())
    }

    /// Reuses what this draw was found to mean under another move, if its terms and its borders are the same here.
    fn inherited(&self, scene: &Scene, sweep: &Sweep, wanted: &[Met]) -> Option<Fit> {
        let is_due = |lever: &&Lever| wanted.iter().any(|met| (met.draw, &met.terms) == (lever.draw, &lever.terms));
        let mut levers = self.levers.on(sweep.key).filter(is_due).filter(|it| it.chosen != scene.chosen);
        let lever = levers.next().filter(|first| !first.is_doubtful && levers.all(|it| it.draw == first.draw))?;
        let values: Vec<Option<f64>> = sweep.points.iter().map(|point| lever.value_at(point.share)).collect();
        let has_same_borders = (1..values.len()).all(|at| {
            values[at].is_some()
                && (values[at] != values[at - 1] || sweep.points[at].class == sweep.points[at - 1].class)
        });
        let tells = sweep.groups(|point| point.class).len() > 1;
        (has_same_borders && tells).then_some(Fit {
            draw: lever.draw,
            cost: 0.0,
            values,
            error: lever.error,
            shared: None,
        })
    }

    /// Keeps a play of each outcome, and goes on from those after which other draws may matter.
    fn follow_up(&mut self, base: &Run, sweeps: &[Sweep], fits: &[Option<Fit>], waiting: &mut VecDeque<Rc<Run>>) {
        let step = last_step(base);
        for (sweep, fit) in sweeps.iter().zip(fits) {
            let is_a_range =
                fit.as_ref().is_some_and(|fit| matches!(self.model.draws[fit.draw].odds, Odds::Range { .. }));
            let groups = sweep.groups(|point| point.class);
            let others = groups.iter().skip(1).map(|group| sweep.points[group[0]].run.clone());
            if fit.is_some() {
                self.runs.extend(others.clone().take(MOST_OUTCOMES));
            }
            let has_other_draws =
                |run: &Rc<Run>| last_step(run).rolls.iter().any(|roll| step.share(roll.key).is_none());
            waiting.extend(
                others.filter(|run| (fit.is_some() && !is_a_range) || has_other_draws(run)).take(MOST_OUTCOMES),
            );
        }
    }

    fn lever(&self, scene: &Scene, base: &Rc<Run>, draw: usize, terms: Terms) -> Lever {
        Lever {
            draw,
            chosen: scene.chosen,
            terms,
            key: None,
            notches: Vec::new(),
            base: base.clone(),
            survey: self.surveys,
            error: 0.0,
            is_doubtful: false,
            moves_state: false,
            is_early: false,
        }
    }

    fn record(
        &mut self,
        lab: &mut Lab,
        scene: &Scene,
        base: &Rc<Run>,
        sweeps: &[Sweep],
        fits: &[Option<Fit>],
        met: &[Met],
    ) -> Result<(), Halt> {
        for (sweep, fit) in sweeps.iter().zip(fits) {
            for (draw, values) in
                fit.iter().flat_map(|fit| fit.shared.clone().into_iter().chain([(fit.draw, fit.values.clone())]))
            {
                let Some(terms) = met.iter().find(|it| it.draw == draw).map(|it| it.terms.clone()) else { continue };
                let notch = |(point, value): (&super::sweep::TriedShare, _)| Notch {
                    share: point.share,
                    weight: point.weight,
                    value,
                    run: point.run.clone(),
                };
                let (notches, error) =
                    (sweep.points.iter().zip(values).map(notch).collect(), fit.as_ref().map_or(0.0, |fit| fit.error));
                let is_doubtful = fit.as_ref().is_some_and(Fit::is_doubtful);
                let lever = Lever {
                    key: Some(sweep.key),
                    notches,
                    error,
                    is_doubtful,
                    moves_state: sweep.moves_state(),
                    is_early: lab.manner().conduct.early.contains(&sweep.key.site),
                    ..self.lever(scene, base, draw, terms)
                };
                let is_outdated = |it: &Lever| {
                    (it.draw, it.chosen, &it.terms) == (draw, lever.chosen, &lever.terms)
                        && (it.key.is_none() || (it.key, it.survey) == (lever.key, lever.survey))
                };
                self.levers.all.retain(|it| !is_outdated(it));
                self.levers.all.push(lever);
                if !sweep.moves_state() {
                    self.orient(lab, scene)?;
                }
            }
            let groups = sweep.groups(|point| if sweep.moves_state() { point.effect } else { point.class });
            let Some(other) =
                groups.iter().skip(1).map(|group| &sweep.points[group[0]].run).find(|run| run.ending().is_none())
            else {
                continue;
            };
            let at = base.plan.turns();
            let differs = |&state: &usize| {
                (scene.bindings.value(state, base, at) - scene.bindings.value(state, other, at)).abs() > 0.0
            };
            let changed = scene.bindings.bound().filter(differs).fold(0, |set, state| set | bit(state));
            let concerns = fit.as_ref().map_or(u64::MAX, |fit| self.model.state_decided_by(fit.draw));
            let later = if at == 0 { Default::default() } else { base.plan.at(at).clone() };
            let is_stray = fit.is_none() && changed != 0;
            self.contrasts.push(Contrast {
                plans: [base.plan.clone(), other.plan.clone()],
                later,
                changed,
                concerns,
                key: sweep.key,
                is_stray,
            });
        }
        Ok(())
    }

    /// The latest lever changes only words. The turns after it tell whether its two values are the wrong way round.
    fn orient(&mut self, lab: &mut Lab, scene: &Scene) -> Result<(), Halt> {
        let last = self.levers.all.len() - 1;
        let lever = self.levers.all[last].clone();
        let [a, b] = lever.values()[..] else { return Ok(()) };
        let mut runs = Vec::new();
        for notch in [a, b].iter().filter_map(|&value| lever.notches.iter().find(|notch| notch.value == Some(value))) {
            let later = vec![lever.base.plan.at(usize::MAX).clone(); LATER_TURNS];
            runs.push(lab.play(&Plan { orders: [&notch.run.plan.orders[..], &later].concat() })?);
        }
        let mut flipped = self.levers.clone();
        flipped.all[last].notches.iter_mut().for_each(|notch| notch.value = notch.value.map(|value| a + b - value));
        let mismatches = |levers: &Levers| {
            let follower = Follower::new(self.model, scene.bindings, levers, scene.variant, lab);
            runs.iter().flat_map(|run| follower.follow(run)).filter(|seen| seen.is_wrong()).count()
        };
        if mismatches(&flipped) == 0 && mismatches(&self.levers) > 0 {
            self.levers = flipped;
        }
        Ok(())
    }
}
