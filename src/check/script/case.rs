//! Plays one case, and finds what is wrong with it.

use std::collections::BTreeSet;

use super::call::Call;
use super::dealer::{Deal, MOST_SKIPPED};
use super::ending::{ending, stops_short};
use super::expect::Examiner;
use super::file::in_a_file;
use super::mismatch::{Clue, Mismatch};
use super::required::wrong_draw;
use super::second_look::SecondLook;
use super::talk::{Asked, Player, Reply, Talk};
use super::typed::{lines_of, numbers_in};
use crate::check::proof::Proof;
use crate::play::{Asks, HIGH, Halt, LOW, Play, Stage};
use crate::rubric::Then;
use crate::rubric::current::{FilledScript, ScriptStep};
use crate::runtime::{End, Site};

/// One play of a case.
#[derive(Clone)]
pub struct Trial {
    pub play: Play,
    /// The first sure mismatch, or else the first doubt, with the exchanges that show it.
    pub finding: Option<(Mismatch, usize)>,
    /// What each step looked at, as far as the play got.
    pub replies: Vec<Reply>,
    /// The steps that got an answer, right or wrong, and the questions that took their last lines.
    pub answers: usize,
    pub answered_at: BTreeSet<Site>,
    pub asked: Vec<Asked>,
    /// The script's lines that the program never read.
    pub unsent: usize,
    /// All the lines went to one question, which is still being asked.
    pub is_stuck: bool,
    /// The case wants a value that the program never draws, and does not itself require the range.
    pub is_unplayable: bool,
    spare_draws: usize,
    has_companions: bool,
    lost_track: bool,
}

impl Trial {
    pub fn passes(&self) -> bool {
        self.finding.is_none() && !self.is_unplayable
    }

    pub fn fails(&self) -> bool {
        !self.is_unplayable && self.finding.as_ref().is_some_and(|(mismatch, _)| mismatch.sure)
    }

    pub fn hung(&self) -> bool {
        self.play.end.as_ref().is_some_and(End::is_a_hang)
    }

    pub fn doubt(&mut self, why: String) {
        self.finding = self.finding.take().map(|(mismatch, exchanges)| (mismatch.doubted(why), exchanges));
    }

    pub fn proof(&self, message: String) -> Proof {
        let Some((Mismatch { expected, seen, clue, .. }, exchanges)) = self.finding.clone() else {
            return Proof::of(&self.play, self.play.exchanges.len(), message.clone(), String::new(), message);
        };
        Proof::of(&self.play, exchanges, message, expected, seen).found_by(move |trail| clue.find(trail))
    }
}

/// The play that does the program most credit, of those that differ in which draws are the script's.
pub fn best_trial(case: &FilledScript, player: Player, stage: &mut Stage) -> Result<Trial, Halt> {
    let mut play = |deal| trial(case, Player { deal, ..player }, stage);
    let mut best = play(Deal::default())?;
    for skip in 1..=best.spare_draws.min(MOST_SKIPPED) {
        if best.passes() || best.hung() {
            break;
        }
        let other = play(Deal { skip, skipped_share: LOW, ..Deal::default() })?;
        let is_better = other.passes() || (best.fails() && !other.fails() && !other.lost_track && !other.is_unplayable);
        // A skipped draw that does matter must not pass the case by luck.
        if is_better && !play(Deal { skip, skipped_share: HIGH, ..Deal::default() })?.fails() {
            best = other;
        } else if other.hung() {
            break;
        }
    }
    if best.fails() && best.has_companions && !best.hung() {
        // The failure may rest on a draw that the script does not fix.
        let mut seen = |share| play(Deal { companion_share: Some(share), ..Deal::default() }).map(|it| it.play);
        let outputs = |play: Play| play.exchanges.into_iter().map(|exchange| exchange.output);
        let is_about_a_draw = matches!(best.finding, Some((Mismatch { clue: Clue::Draw(_) | Clue::Known(_), .. }, _)));
        if !is_about_a_draw && !outputs(seen(LOW)?).eq(outputs(seen(HIGH)?)) {
            best.doubt(say!(player.context.lang, "script-seen-other-draws"));
        }
    }
    Ok(best)
}

pub fn trial(case: &FilledScript, player: Player, stage: &mut Stage) -> Result<Trial, Halt> {
    let lang = player.context.lang;
    let mut talk = player.open(stage, case, lines_of(case, usize::MAX).len())?;
    let Steps { mut found, replies, answers, answered_at } = take_steps(case, player, &mut talk)?;
    let (dealer, play) = (&talk.dealer, talk.play().clone());
    let broke = !found.is_empty() && play.end.as_ref().is_some_and(|end| *end != End::Exited);
    // A wrong draw explains a mismatch better than its symptoms do.
    let wrong_draw =
        wrong_draw(&case.draws, dealer, &play, lang).filter(|_| !broke).map(|it| (it, talk.reply.exchanges));
    let mut trial = Trial {
        finding: None,
        is_stuck: talk.questions_answered() == 1 && talk.reply.waiting.is_some() && !talk.reply.new_question,
        is_unplayable: wrong_draw.is_none() && dealer.lacks_a_value(),
        spare_draws: dealer.spare,
        has_companions: dealer.has_companions,
        lost_track: dealer.lost_track(),
        asked: talk.asked.clone(),
        play,
        replies,
        answers,
        answered_at,
        unsent: talk.lines_left,
    };
    if wrong_draw.is_some() || trial.hung() {
        trial.finding = wrong_draw.or(found.into_iter().min_by_key(|(mismatch, _)| !mismatch.sure));
        return Ok(trial);
    }
    if !case.start.calls {
        SecondLook { case, player, stage, replies: &trial.replies }.revise(&mut found)?;
    }
    trial.finding = found.into_iter().min_by_key(|(mismatch, exchanges)| (!mismatch.sure, *exchanges));
    if trial.lost_track && !broke {
        trial.doubt(say!(lang, "script-seen-other-draws"));
    }
    Ok(trial)
}

#[derive(Default)]
struct Steps {
    found: Vec<(Mismatch, usize)>,
    replies: Vec<Reply>,
    answers: usize,
    answered_at: BTreeSet<Site>,
}

fn take_steps(case: &FilledScript, player: Player, talk: &mut Talk) -> Result<Steps, Halt> {
    let (context, has_lines) = (player.context, talk.lines_left > 0);
    let (mut steps, mut typed) = (Steps::default(), Vec::new());
    let mut latest_call = None;
    for step in &case.steps {
        let (mut earlier, mut asked_at) = (String::new(), None);
        if let Some(call) = Call::of(step, talk, context.lang) {
            if let Some(mismatch) = call.make(talk, latest_call.as_ref())? {
                steps.found.push((mismatch, talk.reply.exchanges));
                return Ok(steps);
            }
            latest_call = Some(call);
        }
        for (index, line) in step.send.iter().enumerate() {
            if index > 0 {
                earlier += &format!("{}\n", talk.reply.answer);
            }
            asked_at = talk.reply.waiting;
            if !talk.send(line)? {
                steps.found.push((stops_short(&talk.reply, context.lang), talk.reply.exchanges));
                return Ok(steps);
            }
            typed.extend(numbers_in(line));
        }
        if step.end_input {
            talk.end_input_and_join()?;
        }
        let file = step.file.as_ref().and_then(|name| talk.session.file(name));
        let reply = looked_at(step, &talk.reply, file.as_deref());
        let is_due = has_lines && talk.lines_left == 0 && step.then != Some(Then::Prompt);
        let unfinished = is_due && reply.new_question && player.reading(&reply.screen).asks() != Asks::YesOrNo;
        let (mut mismatches, is_answered) =
            Examiner { context, step, reply: &reply, earlier: &earlier, typed: &typed, unfinished }.mismatches();
        steps.answers += usize::from(is_answered);
        steps.answered_at.extend(asked_at.filter(|_| is_answered));
        if let Some(name) = &step.file {
            mismatches = in_a_file(name, file.as_deref(), &talk.reply, mismatches, context.lang);
        }
        if let Some(call) = &latest_call {
            // How a call ended explains what it printed, or did not.
            let printed = mismatches.into_iter().map(|mismatch| call.explain(mismatch, step, &talk.reply));
            mismatches = call.result(step, &talk.reply).into_iter().chain(printed).collect();
        }
        if !mismatches.iter().any(|mismatch| mismatch.sure) {
            mismatches.extend(ending(step, talk, latest_call.as_ref(), context.lang)?);
        }
        steps.found.extend(mismatches.into_iter().map(|mismatch| (mismatch, reply.exchanges)));
        steps.replies.push(reply);
        if steps.found.iter().any(|(mismatch, _)| mismatch.sure) {
            break;
        }
    }
    Ok(steps)
}

/// The screen with any exception that the step asks for, or else its file as if that were the screen.
fn looked_at(step: &ScriptStep, reply: &Reply, file: Option<&str>) -> Reply {
    let mut reply = reply.clone();
    let texts = [&mut reply.screen, &mut reply.answer, &mut reply.news];
    match (&step.file, &reply.end) {
        (Some(_), _) => texts.into_iter().for_each(|text| *text = file.unwrap_or_default().to_owned()),
        (None, Some(End::Crashed { error, .. })) if step.wants_an_ending() => {
            texts.into_iter().for_each(|text| *text += &format!("\n{error}"));
        }
        _ => {}
    }
    reply
}
