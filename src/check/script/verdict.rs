//! Plays a script's cases, and adds them up to a ruling.

use super::case::Trial;
use super::habits::Habits;
use super::mismatch::{Clue, Mismatch};
use super::{mappings, reference};
use crate::check::current::Context;
use crate::check::ruling::Ruling;
use crate::model::Lang;
use crate::play::{Halt, Stage};
use crate::rubric::current::{FilledScript, Script};
use crate::runtime::{End, Fault};

/// `known` keeps what is learnt of the program for its next script.
pub(crate) fn rule(
    script: &Script,
    known: &mut Option<Habits>,
    stage: &mut Stage,
    context: Context,
) -> Result<Ruling, Halt> {
    let (cases, lang) = (reference::cases(script, context)?, context.lang);
    if known.is_none() && script.draws.is_empty() && !script.has_calls() {
        // A program that simply passes has no habits worth learning, and one that hangs would only hang again.
        let trials = play(&cases, &Habits::unlearnt(context), stage, context)?;
        if trials.iter().all(Trial::passes) || trials.iter().any(Trial::hung) {
            return Ok(add_up(script, cases.len(), trials, lang));
        }
    }
    let unlearnt = Habits::unlearnt(context);
    let habits = match known {
        // What is learnt is of the main program, which a call does not run.
        _ if script.has_calls() => &unlearnt,
        Some(habits) => habits,
        None => known.insert(learn(script, stage, context)?),
    };
    let mut trials = play(&cases, habits, stage, context)?;
    let rests_on_draws = |trial: &Trial| {
        let is_about_the_draw =
            matches!(trial.finding, Some((Mismatch { clue: Clue::Draw(_) | Clue::Known(_), .. }, _)));
        trial.fails() && !is_about_the_draw && matches!(trial.play.end, None | Some(End::Exited))
    };
    if let Some(failed) = trials.iter().position(rests_on_draws).filter(|_| !script.draws.is_empty())
        && mappings::has_another(&cases, &cases[failed], habits.player(context), stage)?
    {
        trials.iter_mut().for_each(|trial| trial.doubt(say!(lang, "script-seen-other-mapping")));
    }
    if !script.has_calls()
        && !habits.is_reached
        && trials.iter().all(|trial| trial.is_stuck)
        && stage.has_unmet_question()
    {
        trials.iter_mut().for_each(|trial| trial.doubt(say!(lang, "script-seen-more-questions")));
    }
    Ok(add_up(script, cases.len(), trials, lang))
}

/// On `script` and on the rubric's other scripts.
pub(super) fn learn(script: &Script, stage: &mut Stage, context: Context) -> Result<Habits, Halt> {
    let others = context
        .rubric
        .checks
        .iter()
        .filter_map(|check| check.script.as_ref())
        .filter(|it| *it != script && !it.has_calls());
    let cases: Vec<_> =
        [script].into_iter().chain(others).map(|it| reference::cases(it, context)).collect::<Result<_, _>>()?;
    Habits::learn(&cases.iter().map(|cases| &cases[..]).collect::<Vec<_>>(), stage, context)
}

/// Stops at a hang, which is not paid for again, and where the budget runs out.
pub(super) fn play(
    cases: &[FilledScript],
    habits: &Habits,
    stage: &mut Stage,
    context: Context,
) -> Result<Vec<Trial>, Halt> {
    let mut trials: Vec<Trial> = Vec::new();
    for case in cases {
        match habits.trial(case, stage, context) {
            Err(Halt::OutOfBudget) if !trials.is_empty() => break,
            trial => trials.push(trial?),
        }
        if trials.last().is_some_and(Trial::hung) {
            break;
        }
    }
    Ok(trials)
}

/// Plays the reference solution through every script that takes values from it, so that a rubric that cannot
/// grade is refused before any submission is read.
pub(crate) fn play_reference(context: &Context) -> Result<(), Fault> {
    let scripts = context.rubric.checks.iter().filter_map(|check| check.script.as_ref());
    scripts.filter(|script| script.uses_reference()).try_for_each(|script| reference::cases(script, *context).map(drop))
}

/// `trials` are those of the first cases, and at least one. The others are left to a person.
fn add_up(script: &Script, cases: usize, trials: Vec<Trial>, lang: Lang) -> Ruling {
    // A value that the program never draws is charged to the check that requires the range.
    let unplayable = trials.iter().filter(|trial| trial.is_unplayable).count();
    if unplayable == cases {
        return Ruling::undecided(trials[0].proof(say!(lang, "script-seen-other-draws")));
    }
    let cases = cases - unplayable;
    let count = |which: fn(&Trial) -> bool| trials.iter().filter(|trial| which(trial)).count();
    let (failed, open) = (count(Trial::fails), cases - count(Trial::passes) - count(Trial::fails));
    let failure = shortest(trials.iter().filter(|trial| trial.fails()));
    let is_lost = failed > 0 && (script.all_or_nothing || trials[0].hung());
    let mut ruling = Ruling::in_parts(cases, say!(lang, "script-passes", cases = cases)).already_counted();
    if let Some(trial) = failure {
        let count =
            (cases > 1 && !(is_lost && open > 0)).then(|| say!(lang, "script-fails", failed = failed, cases = cases));
        let message = count.into_iter().chain(sentences(trial)).collect::<Vec<_>>().join(" ");
        ruling.charge(vec![trial.proof(message); if is_lost { cases } else { failed }]);
    }
    if open > 0 && !is_lost {
        let doubtful =
            shortest(trials.iter().filter(|trial| !trial.passes() && !trial.fails() && !trial.is_unplayable));
        let why = doubtful.filter(|_| failure.is_none()).into_iter().flat_map(sentences);
        let message = why.chain([say!(lang, "script-undecided", open = open)]).collect::<Vec<_>>().join(" ");
        let proof = doubtful.or(failure).unwrap_or(&trials[0]).proof(message);
        ruling.doubt(vec![proof; if script.all_or_nothing { cases } else { open }]);
    }
    ruling
}

fn sentences(trial: &Trial) -> Vec<String> {
    trial.finding.iter().flat_map(|(mismatch, _)| [mismatch.expected.clone(), mismatch.seen.clone()]).collect()
}

fn shortest<'a>(trials: impl Iterator<Item = &'a Trial>) -> Option<&'a Trial> {
    trials.min_by_key(|trial| {
        let exchanges = trial.finding.as_ref().map_or(0, |&(_, exchanges)| exchanges);
        let typed = trial.play.exchanges.iter().take(exchanges).filter_map(|exchange| exchange.input.as_ref());
        (exchanges, typed.map(String::len).sum::<usize>())
    })
}
