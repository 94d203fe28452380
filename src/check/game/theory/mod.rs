//! Tries more than one way of matching a program to the model, and keeps the one under which it has the fewest faults.
//!
//! Binding and surveying choose from a few plays, and one wrong choice makes a sound program look broken in many rules.
//! So where a theory finds much amiss, its doubtful choices are changed one at a time. Each new theory is surveyed,
//! which is cheap, and the most promising are played out in full. Costs are counted in broken rules.

pub mod choices;
mod cost;
mod neighbours;

use choices::Theory;
use cost::Cost;
use neighbours::neighbours;

use super::acquaintance::Acquaintance;
use super::lab::Lab;
use super::luck::SurveyOptions;
use super::study::Study;
use super::verdict::{self, Finding};
use crate::check::current::Context;
use crate::play::Halt;
use crate::rubric::game::{Model, Phase};

const MOST_SURVEYED: usize = 24;
const MOST_TESTED: usize = 4;
/// No further theory is tried once this many steps have been played, or this many outcomes of the model compared.
const MOST_STEPS: usize = 12_000;
const MOST_WORK: usize = 1_500_000;
/// One broken rule is ordinary. From this cost up, a survey is questioned before it is played out.
const QUESTIONABLE: f64 = 1.8;
/// A theory must be better by this much to replace a likelier one. Within it, the two are rivals.
const MARGIN: f64 = 0.3;
/// A theory is not played out if its survey is this far behind the best one's, and further for each fault that the
/// best one showed only when played out.
const HOPELESS: f64 = 1.1;
const LATER_FAULT: f64 = 0.5;

struct Surveyed {
    theory: Theory,
    cost: f64,
    is_questionable: bool,
    /// The draws of the program that stand for nothing, and the draws and state of the model that nothing stands for.
    loose_ends: usize,
    broken: usize,
    fingerprint: u64,
    /// The theories that differ from it in one doubtful choice, until they have been surveyed.
    neighbours: Vec<Theory>,
    is_tested: bool,
}

struct Tested {
    /// Its place among the surveyed.
    index: usize,
    findings: Vec<Finding>,
    cost: Cost,
    amiss: usize,
    /// `None` if it leaves no reason to look further.
    neighbours: Option<Vec<Theory>>,
}

struct Inquiry<'a, 'b> {
    lab: &'a mut Lab<'b>,
    model: &'a Model,
    context: Context<'a>,
    acquaintance: &'a Acquaintance,
    tried: Vec<Theory>,
    /// The likelier first, and no two that come to the same.
    surveyed: Vec<Surveyed>,
}

/// One finding for each rule.
pub fn judge(lab: &mut Lab, model: &Model, context: Context) -> Result<Vec<Finding>, Halt> {
    let acquaintance = &Acquaintance::make(lab, model)?;
    let first = Theory { each: acquaintance.likeliest(model), options: SurveyOptions::default(), unlikeness: 0.0 };
    let study = Study::survey(lab, model, acquaintance, &first)?;
    let outline = Surveyed::of(&study, acquaintance, &first);
    let at_once = (!outline.is_questionable).then(|| Tested::of(study, acquaintance, &first, 0, context));
    let at_once = at_once.transpose()?;
    let surveyed = vec![Surveyed { is_tested: at_once.is_some(), ..outline }];
    let mut inquiry = Inquiry { lab, model, context, acquaintance, tried: vec![first], surveyed };
    let mut tested = vec![match at_once {
        Some(tested) => tested,
        None => inquiry.descend().and_then(|index| inquiry.test(index))?,
    }];
    match inquiry.look_further(&mut tested) {
        Ok(()) | Err(Halt::OutOfBudget) => {}
        Err(halt) => return Err(halt),
    }
    let mut best = tested.remove(0);
    for rival in tested.iter().filter(|it| it.cost.total() < best.cost.total() + MARGIN) {
        // A rule may also seem to hold because poorer levers never brought its fault about.
        let [theirs, own] = [rival.index, best.index].map(|index| inquiry.surveyed[index].cost);
        if rival.cost.misfit <= best.cost.misfit && theirs < own + MARGIN {
            best.findings.iter_mut().zip(&rival.findings).for_each(|(own, other)| own.contest(other, context.lang));
        }
    }
    Ok(best.findings)
}

impl Surveyed {
    fn of(study: &Study, acquaintance: &Acquaintance, theory: &Theory) -> Self {
        let amiss = cost::broken_in_survey(study);
        let cost = Cost::of_survey(study, theory, &amiss).total();
        let (cost, is_questionable) = (cost + cost::lacks(study), cost >= QUESTIONABLE);
        let neighbours = neighbours(study, acquaintance, theory, &amiss);
        let unbound = study.model.state.len() - study.bindings.bound().count();
        let (loose_ends, fingerprint) = (
            study.surveyor.strays().len() + study.stuck_draws(Phase::Start) + study.stuck_draws(Phase::Turn) + unbound,
            study.fingerprint(),
        );
        Self {
            theory: theory.clone(),
            cost,
            is_questionable,
            loose_ends,
            broken: amiss.len(),
            fingerprint,
            neighbours,
            is_tested: false,
        }
    }
}

impl Tested {
    fn of(
        mut study: Study,
        acquaintance: &Acquaintance,
        theory: &Theory,
        index: usize,
        context: Context,
    ) -> Result<Self, Halt> {
        let in_survey = cost::broken_in_survey(&study);
        study.complete()?;
        let findings = verdict::judge(&mut study, context)?;
        let cost = Cost::of_findings(&study, theory, &findings, &in_survey);
        let is_plainly_missing = |rule: usize| study.model.rules[rule].optional && findings[rule].is_absent();
        let amiss: Vec<usize> =
            (0..findings.len()).filter(|&rule| !findings[rule].holds() && !is_plainly_missing(rule)).collect();
        let is_doubtful = amiss.len() > 1 || cost.leaves_something() || findings.iter().any(Finding::is_in_doubt);
        let neighbours = (is_doubtful && !study.hangs()).then(|| neighbours(&study, acquaintance, theory, &amiss));
        Ok(Self { index, findings, cost, amiss: amiss.len(), neighbours })
    }
}

impl Inquiry<'_, '_> {
    fn has_time(&self) -> bool {
        self.lab.steps_played <= MOST_STEPS && self.lab.work.get() <= MOST_WORK
    }

    /// Goes from survey to neighbouring survey for as long as they get better.
    fn descend(&mut self) -> Result<usize, Halt> {
        let mut index = 0;
        while self.surveyed[index].is_questionable {
            let neighbours = std::mem::take(&mut self.surveyed[index].neighbours);
            self.survey(neighbours, index)?;
            match self.cheapest(|it| it.cost < self.surveyed[index].cost - MARGIN) {
                Some(better) => index = better,
                None => break,
            }
        }
        Ok(index)
    }

    /// Plays out further theories while the best, which is kept first, is doubtful.
    fn look_further(&mut self, tested: &mut Vec<Tested>) -> Result<(), Halt> {
        while tested.len() < MOST_TESTED {
            let best = tested[0].index;
            let Some(neighbours) = &mut tested[0].neighbours else { break };
            self.survey(std::mem::take(neighbours), best)?;
            // A theory with the same links must have a better survey. One with other links gets some slack, since it
            // may also mend the faults that were found after the survey.
            let own = &self.surveyed[best];
            let slack = HOPELESS + LATER_FAULT * tested[0].amiss.saturating_sub(own.broken) as f64;
            let is_promising = |it: &Surveyed| {
                let is_alike = it.theory.each == own.theory.each && it.theory.options != SurveyOptions::default();
                it.cost < own.cost + if is_alike { -MARGIN } else { slack }
            };
            let Some(next) = self.cheapest(is_promising).filter(|_| self.has_time()) else { break };
            let other = self.test(next)?;
            let is_better = other.cost.total() < tested[0].cost.total() - MARGIN;
            tested.insert(if is_better { 0 } else { tested.len() }, other);
        }
        Ok(())
    }

    /// Of those that have not been played out.
    fn cheapest(&self, is_fit: impl Fn(&Surveyed) -> bool) -> Option<usize> {
        let open = (0..self.surveyed.len()).filter(|&it| !self.surveyed[it].is_tested && is_fit(&self.surveyed[it]));
        open.min_by(|&a, &b| self.surveyed[a].cost.total_cmp(&self.surveyed[b].cost))
    }

    fn survey(&mut self, theories: Vec<Theory>, parent: usize) -> Result<(), Halt> {
        for theory in theories {
            if self.tried.contains(&theory) || self.tried.len() >= MOST_SURVEYED || !self.has_time() {
                continue;
            }
            let study = Study::survey(self.lab, self.model, self.acquaintance, &theory)?;
            let new = Surveyed::of(&study, self.acquaintance, &theory);
            // A veto that leaves the draw unexplained only hides its fault.
            let hides = !theory.options.vetoes.is_empty() && new.loose_ends > self.surveyed[parent].loose_ends;
            if !hides && self.surveyed.iter().all(|known| known.fingerprint != new.fingerprint) {
                self.surveyed.push(new);
            }
            self.tried.push(theory);
        }
        Ok(())
    }

    fn test(&mut self, index: usize) -> Result<Tested, Halt> {
        self.surveyed[index].is_tested = true;
        let theory = &self.surveyed[index].theory;
        let study = Study::survey(self.lab, self.model, self.acquaintance, theory)?;
        Tested::of(study, self.acquaintance, theory, index, self.context)
    }
}
