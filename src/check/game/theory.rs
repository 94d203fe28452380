//! Tries more than one way of matching a program to the model, and keeps the one under which it has the fewest faults.
//!
//! Binding and surveying choose from a few plays, and one wrong choice makes a sound program look broken in many rules.
//! So where the first theory finds much amiss, its doubtful choices are changed one at a time and the program is judged
//! again. Costs are counted in broken rules.

use std::collections::{BTreeSet, VecDeque};

use super::bind::Binding;
use super::lab::Lab;
use super::luck::{Footing, Hints};
use super::rules::Variant;
use super::study::{Acquaintance, Study};
use super::verdict::{self, Finding};
use crate::check::current::Context;
use crate::play::Halt;
use crate::rubric::game::Model;

const MOST_THEORIES: usize = 14;
/// No further theory is tried once this many steps have been played, or this many outcomes of the model compared.
const MOST_STEPS: usize = 12_000;
const MOST_WORK: usize = 900_000;
/// A theory must be better by this much to replace a likelier one. Within it, the two are rivals.
const MARGIN: f64 = 0.3;
/// A theory is dropped if the survey alone leaves it this far behind.
const HOPELESS: f64 = 1.1;
/// A theory must not win by deciding less.
const UNDECIDED: f64 = 1.3;
/// For each unit of likeness that its links lack, beside the likeliest.
const UNLIKE: f64 = 3.0;
/// A rule that is partly right costs up to this much less.
const PARTLY_RIGHT: f64 = 0.3;
const FIX: f64 = 0.1;
/// Without a variable nothing is ever seen to be wrong, which must not pass for being right.
const UNBOUND_STATE: f64 = 1.5;
const STRAY_DRAW: f64 = 0.7;
/// What it costs that some step, and that every step, is left unexplained.
const UNEXPLAINED: (f64, f64) = (0.4, 4.0);
/// What it costs that every step is explained only by leaving something open.
const VAGUE: f64 = 2.0;

/// The choices that the experiments on a program rest on.
#[derive(Clone, PartialEq)]
pub struct Theory {
    pub each: Vec<Binding>,
    pub hints: Hints,
    /// What it costs for its links alone.
    oddness: f64,
}

struct Tested {
    findings: Vec<Finding>,
    faults: f64,
    /// What it leaves unexplained, and its oddness.
    misfit: f64,
    /// What it cost after the survey alone.
    first_cost: f64,
    strays: usize,
    /// The theories that differ from it in one doubtful choice, the most promising first.
    neighbours: Vec<Theory>,
}

impl Tested {
    fn cost(&self) -> f64 {
        self.faults + self.misfit
    }
}

/// One finding for each rule.
pub fn judge(lab: &mut Lab, model: &Model, context: Context) -> Result<Vec<Finding>, Halt> {
    let acquaintance = Acquaintance::make(lab, model)?;
    let first = Theory { each: acquaintance.likeliest(model), hints: Hints::default(), oddness: 0.0 };
    let study = Study::survey(lab, model, &acquaintance, &first)?;
    let mut surveys = vec![study.fingerprint()];
    let mut best = test(study, &acquaintance, &first, context)?;
    let (mut tried, mut others) = (vec![first], Vec::new());
    let mut waiting = VecDeque::from(best.neighbours.clone());
    while let Some(theory) = waiting.pop_front() {
        if tried.len() >= MOST_THEORIES || lab.steps_played > MOST_STEPS || lab.work.get() > MOST_WORK {
            break;
        } else if tried.contains(&theory) {
            continue;
        }
        let tested = Study::survey(lab, model, &acquaintance, &theory).and_then(|study| {
            let is_promising = !surveys.contains(&study.fingerprint())
                && first_cost(&study) + theory.oddness < best.first_cost + HOPELESS
                && (theory.hints.vetoes.is_empty() || study.surveyor.strays().len() <= best.strays);
            surveys.push(study.fingerprint());
            is_promising.then(|| test(study, &acquaintance, &theory, context)).transpose()
        });
        tried.push(theory);
        match tested {
            Ok(Some(tested)) if tested.cost() < best.cost() - MARGIN => {
                if tested.neighbours.is_empty() {
                    waiting.clear();
                }
                waiting.extend(tested.neighbours.clone());
                others.push(std::mem::replace(&mut best, tested));
            }
            Ok(tested) => others.extend(tested),
            Err(Halt::OutOfBudget) => break,
            Err(halt) => return Err(halt),
        }
    }
    let (cost, misfit) = (best.cost(), best.misfit);
    for rival in others.iter().filter(|it| it.cost() < cost + MARGIN && it.misfit <= misfit) {
        best.findings.iter_mut().zip(&rival.findings).for_each(|(own, other)| own.contest(other, context.lang));
    }
    Ok(best.findings)
}

fn first_cost(study: &Study) -> f64 {
    let (model, fixes) = (study.model, &study.diagnosis.variant.0);
    let fixed = fixes.iter().filter(|it| !(it.is_a_lack() && model.rules[it.rule(model)].optional));
    let broken: BTreeSet<usize> = fixed.map(|fix| fix.rule(model)).chain(study.wrongly_drawn.iter().copied()).collect();
    broken.len() as f64 + misfit(study)
}

fn test(mut study: Study, acquaintance: &Acquaintance, theory: &Theory, context: Context) -> Result<Tested, Halt> {
    let (model, first_cost) = (study.model, first_cost(&study));
    study.complete()?;
    let findings = verdict::judge(&mut study, context)?;
    let of_rule = |finding: &Finding| match () {
        () if finding.holds() => 0.0,
        () if finding.is_in_doubt() => UNDECIDED,
        () => 1.0 - PARTLY_RIGHT * finding.share(),
    };
    let faults: f64 = findings.iter().map(of_rule).sum();
    let misfit = misfit(&study);
    let is_amiss = |rule: usize| !findings[rule].holds();
    let is_plainly_missing = |rule: usize| model.rules[rule].optional && findings[rule].is_absent();
    let amiss: Vec<usize> = (0..findings.len()).filter(|&rule| is_amiss(rule) && !is_plainly_missing(rule)).collect();
    let is_doubtful = amiss.len() > 1 || misfit >= UNEXPLAINED.0 || findings.iter().any(Finding::is_in_doubt);
    let neighbours =
        if is_doubtful && !study.hangs() { neighbours(&study, acquaintance, theory, &amiss) } else { Vec::new() };
    let (misfit, strays) = (misfit + theory.oddness, study.surveyor.strays().len());
    Ok(Tested { findings, faults, misfit, first_cost: first_cost + theory.oddness, strays, neighbours })
}

/// What a theory leaves unexplained, or explains only with effort.
fn misfit(study: &Study) -> f64 {
    let (model, fixes) = (study.model, &study.diagnosis.variant);
    let steps = || study.plays.iter().flat_map(|(_, steps)| steps);
    let share = |count: usize| count as f64 / steps().count().max(1) as f64;
    let wrong = steps().filter(|seen| seen.is_wrong()).count();
    let vague = steps().filter(|seen| seen.outcome().liberties + seen.outcome().lapses > 0).count();
    let is_unbound = |&state: &usize| study.bindings.link(state).is_none() && study.bindings.is_needed(model, state);
    UNEXPLAINED.0 * f64::from(wrong > 0)
        + UNEXPLAINED.1 * share(wrong)
        + VAGUE * share(vague)
        + FIX * fixes.0.iter().filter(|fix| !fix.is_a_lack()).count() as f64
        + UNBOUND_STATE * (0..model.state.len()).filter(is_unbound).count() as f64
        + STRAY_DRAW * study.surveyor.strays().len() as f64
}

fn neighbours(study: &Study, acquaintance: &Acquaintance, theory: &Theory, amiss: &[usize]) -> Vec<Theory> {
    let model = study.model;
    let rebound = |state: usize| {
        let others = acquaintance.instead(model, &theory.each, state).into_iter();
        let theory = |(each, lack): (_, f64)| Theory { each, hints: Hints::default(), oddness: UNLIKE * lack };
        others.map(theory).collect::<Vec<_>>()
    };
    let is_concerned = |state: &usize| amiss.iter().any(|&rule| model.state_touched_by(rule).contains(state));
    let mut kinds: Vec<Vec<Theory>> = (0..model.state.len()).filter(is_concerned).map(rebound).collect();
    let doubtful = study.surveyor.levers.all.iter().filter(|lever| lever.is_doubtful);
    let mut vetoes: Vec<_> = Vec::new();
    for veto in doubtful.filter_map(|lever| Some((lever.key?.site, lever.draw))) {
        vetoes.extend(Some(veto).filter(|it| !vetoes.contains(it)));
    }
    let with = |hints: Hints| Theory { hints, ..theory.clone() };
    let mut surveys = Vec::new();
    // A draw is easier to tell once the faults around it are known.
    let assumed = Variant(study.diagnosis.variant.0.iter().copied().filter(|fix| !fix.is_vague()).collect());
    if !vetoes.is_empty() && !assumed.0.is_empty() {
        surveys.push(with(Hints { assumed, ..Hints::default() }));
    }
    if !vetoes.is_empty() || amiss.iter().any(|&rule| study.has_a_stuck_draw(rule)) {
        surveys.extend([Footing::Low, Footing::High].map(|footing| with(Hints { footing, ..Hints::default() })));
    }
    let vetoed = |veto| with(Hints { vetoes: [&theory.hints.vetoes[..], &[veto]].concat(), ..theory.hints.clone() });
    kinds.splice(..0, [surveys, vetoes.into_iter().map(vetoed).collect()]);
    let longest = kinds.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest).flat_map(|nth| kinds.iter().filter_map(move |kind| kind.get(nth).cloned())).collect()
}
