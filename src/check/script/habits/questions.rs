//! Finds the extra questions of a program: once they get answers of their own, the script's lines get their replies.

use std::collections::{BTreeMap, BTreeSet};

use super::samples::Samples;
use crate::check::script::case::{Trial, trial};
use crate::check::script::talk::{Asked, Player, Questions};
use crate::check::script::typed::lines_of;
use crate::model::exact;
use crate::play::{Asks, Halt};
use crate::runtime::{End, Site};
use crate::screen::Prompt;

/// Bounds of the search: questions changed at once, questions tried in each round, and guesses kept for the next.
const MOST_CHANGED: usize = 3;
const MOST_TRIED: usize = 5;
const KEPT_GUESSES: usize = 4;
/// The answers that are typed at a question, and how many of those that it accepts are compared.
const TRIED_ANSWERS: usize = 14;
const KEPT_ANSWERS: usize = 3;

struct Guess {
    questions: Questions,
    trials: Vec<Trial>,
}

impl Guess {
    /// An answer counts even if it is wrong, so that a faulty program is understood too.
    fn answers(&self) -> usize {
        self.trials.iter().map(|trial| trial.answers).sum()
    }

    fn passes(&self) -> usize {
        self.trials.iter().filter(|trial| trial.passes()).count()
    }

    fn merit(&self) -> (usize, usize) {
        (self.answers(), self.passes())
    }

    /// Whether no more of the script's lines are left over than with `other`.
    fn reads_as_much_as(&self, other: &Self) -> bool {
        let left_over = |trial: &Trial| if trial.play.end == Some(End::Exited) { trial.unsent } else { 0 };
        self.trials.iter().zip(&other.trials).all(|(own, other)| left_over(own) <= left_over(other))
    }

    /// The questions that may have been misread. One that led to an answer is the script's, as is its like.
    fn open_questions(&self) -> Vec<(usize, Asked)> {
        let asked =
            || self.trials.iter().enumerate().flat_map(|(case, trial)| trial.asked.iter().map(move |it| (case, it)));
        let is_answered = |site: &Site| self.trials.iter().any(|trial| trial.answered_at.contains(site));
        let wording = |asked: &Asked| Prompt::new(&asked.output).wording();
        let known: BTreeSet<String> =
            asked().filter(|(_, it)| is_answered(&it.site)).map(|(_, it)| wording(it)).collect();
        let mut seen = BTreeSet::new();
        let is_open = |it: &Asked| !is_answered(&it.site) && (wording(it).is_empty() || !known.contains(&wording(it)));
        let open = asked().filter(|(_, it)| is_open(it) && seen.insert(it.site));
        open.take(MOST_TRIED).map(|(case, it)| (case, it.clone())).collect()
    }
}

/// The best reading and its rivals, and whether it gets any answer.
pub fn learn(player: Player, samples: &mut Samples) -> Result<(Vec<Questions>, bool), Halt> {
    let mut search = Search { player, samples, accepted: BTreeMap::new() };
    let plain = search.play(Questions::new())?;
    let Some(best) = search.better_than(&plain)? else { return Ok((vec![Questions::new()], plain.answers() > 0)) };
    let mut readings = vec![best.questions.clone()];
    // Passing more cases is no proof: one more number may only make up for a fault.
    let wants_a_number = |site| search.accepted.get(site).is_some_and(|all| all.iter().all(|it| exact(it).is_some()));
    if best.answers() == plain.answers() && best.questions.keys().any(wants_a_number) {
        readings.push(Questions::new());
    }
    for nth in 1..KEPT_ANSWERS {
        for (site, answers) in search.accepted.clone().into_iter().filter(|(site, _)| best.questions.contains_key(site))
        {
            let mut questions = best.questions.clone();
            questions.extend(answers.get(nth).map(|answer| (site, Some(answer.clone()))));
            if questions != best.questions && search.play(questions.clone())?.answers() >= best.answers().max(1) {
                readings.push(questions);
            }
        }
    }
    Ok((readings, best.answers() > 0))
}

struct Search<'a, 'b, 'c> {
    player: Player<'a>,
    samples: &'b mut Samples<'c>,
    accepted: BTreeMap<Site, Vec<String>>,
}

impl Search<'_, '_, '_> {
    fn play(&mut self, questions: Questions) -> Result<Guess, Halt> {
        let trials = self.samples.trials(Player { questions: &questions, ..self.player })?;
        Ok(Guess { questions, trials })
    }

    /// Changes one more question in each round. A tie goes to the earlier guess, which has fewer changes.
    fn better_than(&mut self, plain: &Guess) -> Result<Option<Guess>, Halt> {
        let (mut guesses, mut best, mut from): (Vec<Guess>, Option<usize>, Vec<Option<usize>>) =
            (vec![], None, vec![None]);
        let is_perfect = |guess: &Guess| guess.trials.iter().all(|trial| trial.finding.is_none());
        for _ in 0..MOST_CHANGED {
            if self.samples.hung || is_perfect(best.map_or(plain, |best| &guesses[best])) {
                break;
            }
            let first_new = guesses.len();
            for earlier in from {
                let earlier = earlier.map_or(plain, |at| &guesses[at]);
                let known = earlier.questions.clone();
                for (case, asked) in earlier.open_questions() {
                    for answer in self.changes(&known, case, &asked)? {
                        let mut questions = known.clone();
                        questions.insert(asked.site, answer);
                        if guesses.iter().all(|guess| guess.questions != questions) {
                            guesses.push(self.play(questions)?);
                        }
                    }
                }
            }
            let mut new: Vec<usize> =
                (first_new..guesses.len()).filter(|&at| guesses[at].reads_as_much_as(plain)).collect();
            new.sort_by_key(|&at| std::cmp::Reverse(guesses[at].merit()));
            let to_beat = best.map_or(plain, |best| &guesses[best]).merit();
            best = new.first().copied().filter(|&at| guesses[at].merit() > to_beat).or(best);
            from = new.into_iter().take(KEPT_GUESSES).map(Some).collect();
        }
        Ok(best.map(|best| guesses.swap_remove(best)))
    }

    /// The other ways to treat a question: as the script's, or as an extra one with an answer that it accepts.
    fn changes(&mut self, known: &Questions, case: usize, asked: &Asked) -> Result<Vec<Option<String>>, Halt> {
        if asked.is_by_words {
            return Ok(vec![None]);
        }
        if !self.accepted.contains_key(&asked.site) {
            let accepted = self.accepted_answers(known, case, asked)?;
            self.accepted.insert(asked.site, accepted);
        }
        Ok(self.accepted[&asked.site].iter().take(1).cloned().map(Some).collect())
    }

    /// Those after which the program neither breaks, nor asks again, nor leaves before the script's lines.
    fn accepted_answers(&mut self, known: &Questions, case: usize, asked: &Asked) -> Result<Vec<String>, Halt> {
        let (question, case) = (self.player.reading(&asked.output), &self.samples.cases[case]);
        let options = question.prompt.options().into_iter().map(|(digit, _)| digit);
        let mut answers: Vec<String> = match question.asks() {
            Asks::YesOrNo => question.onward("1"),
            _ => options.take(KEPT_ANSWERS).chain(question.offered_words()).chain(question.onward("1")).collect(),
        };
        let mut seen = BTreeSet::new();
        answers.retain(|answer| seen.insert(answer.clone()));
        let mut accepted = Vec::new();
        for answer in answers.into_iter().take(TRIED_ANSWERS) {
            if accepted.len() == KEPT_ANSWERS || self.samples.hung {
                break;
            }
            let mut questions = known.clone();
            questions.insert(asked.site, Some(answer.clone()));
            let tried = trial(case, Player { questions: &questions, ..self.player }, self.samples.stage)?;
            self.samples.hung |= tried.hung();
            let exchanges = &tried.play.exchanges;
            let Some(at) = exchanges.iter().position(|exchange| exchange.read == Some(asked.site)) else { continue };
            let goes_on = match exchanges.get(at + 1).and_then(|next| next.read) {
                Some(next) => next != asked.site && tried.unsent < lines_of(case, usize::MAX).len().max(1),
                None => tried.unsent == 0 && tried.play.end == Some(End::Exited),
            };
            accepted.extend(goes_on.then_some(answer));
        }
        Ok(accepted)
    }
}
