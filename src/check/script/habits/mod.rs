//! What is learnt of a program once, for all of a rubric's scripts.

mod hit;
mod questions;
mod ranges;
mod samples;

use self::samples::Samples;
use super::case::{Trial, best_trial};
use super::dealer::Deal;
use super::talk::{Player, Questions};
use super::used_range::UsedRanges;
use crate::check::current::Context;
use crate::play::{Halt, Stage};
use crate::rubric::Vocabulary;
use crate::rubric::current::FilledScript;

/// Learning plays the first few cases of the first scripts.
const CASES_OF_A_SCRIPT: usize = 3;
const MOST_CASES: usize = 16;

pub struct Habits {
    vocabulary: Vocabulary,
    /// The best way to tell the script's questions from the others, then the ways that are about as good.
    questions: Vec<Questions>,
    ranges_used: UsedRanges,
    /// Some step got an answer, so the script's lines do reach the exercise.
    pub is_reached: bool,
}

impl Habits {
    pub(super) fn unlearnt(context: Context) -> Self {
        let (vocabulary, questions) = (context.rubric.vocabulary.or_usual(), vec![Questions::new()]);
        Self { vocabulary, questions, ranges_used: UsedRanges::default(), is_reached: false }
    }

    /// `scripts` holds the cases of each.
    pub(super) fn learn(scripts: &[&[FilledScript]], stage: &mut Stage, context: Context) -> Result<Self, Halt> {
        let first_cases = scripts.iter().flat_map(|cases| cases.iter().take(CASES_OF_A_SCRIPT));
        let mut cases: Vec<FilledScript> = first_cases.take(MOST_CASES).cloned().collect();
        // A wrong range must not hide what else a play shows.
        cases.iter_mut().flat_map(|case| &mut case.draws).for_each(|draw| draw.required = false);
        let mut habits = Self::unlearnt(context);
        let mut samples = Samples { cases: &cases, stage, hung: false };
        // Each may hide the other: a draw can come after an extra question, and a wrong value can end a game early.
        habits.ranges_used = ranges::learn(habits.player(context), &mut samples)?;
        (habits.questions, habits.is_reached) = questions::learn(habits.player(context), &mut samples)?;
        if !habits.questions[0].is_empty() {
            habits.ranges_used = ranges::learn(habits.player(context), &mut samples)?;
        }
        Ok(habits)
    }

    pub(super) fn player<'a>(&'a self, context: Context<'a>) -> Player<'a> {
        let Self { vocabulary, questions, ranges_used, .. } = self;
        Player { context, vocabulary, questions: &questions[0], ranges_used, deal: Deal::default() }
    }

    /// A verdict stands only if every way of answering the extra questions gives it.
    pub(super) fn trial(&self, case: &FilledScript, stage: &mut Stage, context: Context) -> Result<Trial, Halt> {
        let player = self.player(context);
        let mut trial = best_trial(case, player, stage)?;
        for questions in self.questions[1..].iter().filter(|_| !trial.hung()).collect::<Vec<_>>() {
            let rival = best_trial(case, Player { questions, ..player }, stage)?;
            if (trial.passes() && rival.fails()) || (trial.fails() && rival.passes()) {
                trial = if trial.fails() { trial } else { rival };
                trial.doubt(say!(context.lang, "script-seen-depends-on-answer"));
                break;
            }
        }
        Ok(trial)
    }
}
