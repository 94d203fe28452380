//! Plays one case, in each way that the program may reasonably have been written.

use super::dealer::{Deal, Dealer};
use super::expect::{Examiner, Mismatch};
use super::talk::{Reply, Talk};
use crate::check::current::Context;
use crate::model::{Evidence, Lang};
use crate::play::{HIGH, Halt, LOW, Play, Stage, describe_end};
use crate::rubric::{DrawOutcome, FilledScript, ScriptStep, Then, WantedDraw};
use crate::runtime::{End, Range};

const MOST_SKIPPED_DRAWS: usize = 2;

/// One play of a case.
pub struct Trial {
    pub play: Play,
    /// The first sure mismatch, or else the first doubt, with the exchanges that show it.
    pub finding: Option<(Mismatch, usize)>,
    /// What each step looked at, as far as the play got.
    pub replies: Vec<Reply>,
    /// Whether the play would have gone otherwise with another [`Deal`], or without courtesy.
    spare_draws: usize,
    ambiguous_draws: bool,
    used_courtesy: bool,
    lost_track: bool,
}

impl Trial {
    pub fn fails(&self) -> bool {
        self.finding.as_ref().is_some_and(|(mismatch, _)| mismatch.sure)
    }

    /// It had to be stopped, which takes seconds.
    pub fn hung(&self) -> bool {
        matches!(self.play.end, Some(End::Looping { .. } | End::Stalled | End::OutOfMemory))
    }

    pub fn evidence(&self) -> Vec<Evidence> {
        let Some((Mismatch { expected, seen, .. }, exchanges)) = self.finding.clone() else { return Vec::new() };
        self.play.evidence(exchanges, expected, seen)
    }

    fn merit(&self) -> impl Ord + use<> {
        (self.finding.is_none(), !self.fails(), self.replies.len(), matches!(self.play.end, None | Some(End::Exited)))
    }
}

/// The play that does the program most credit.
pub fn best_trial(script: &FilledScript, stage: &mut Stage, context: Context) -> Result<Trial, Halt> {
    let courteous = best_deal(script, stage, context, true)?;
    if courteous.finding.is_none() || !courteous.used_courtesy {
        return Ok(courteous);
    }
    // What looked like a pause or a greeting may be a question that the script itself answers.
    let plain = best_deal(script, stage, context, false)?;
    Ok(if plain.merit() > courteous.merit() { plain } else { courteous })
}

fn best_deal(script: &FilledScript, stage: &mut Stage, context: Context, courteous: bool) -> Result<Trial, Halt> {
    let mut play =
        |deal| trial(script, Talk::open(stage, context.rubric, Dealer::new(&script.draws, deal), courteous)?, context);
    let mut best = play(Deal::default())?;
    let (spare, ambiguous) = (best.spare_draws.min(MOST_SKIPPED_DRAWS), best.ambiguous_draws);
    let deals = (0..=spare).flat_map(|skip| [false, true].map(|literal| Deal { literal, skip, skipped_share: LOW }));
    for deal in deals.skip(1).filter(|deal| ambiguous || !deal.literal) {
        if best.finding.is_none() || best.hung() {
            break;
        }
        let other = play(deal)?;
        if other.hung() {
            break;
        }
        let is_better = other.finding.is_none() || (best.fails() && !other.fails() && !other.lost_track);
        // A skipped draw that does matter must not pass the case by luck.
        if is_better && (deal.skip == 0 || !play(Deal { skipped_share: HIGH, ..deal })?.fails()) {
            best = other;
        }
    }
    Ok(best)
}

fn trial(script: &FilledScript, mut talk: Talk, context: Context) -> Result<Trial, Halt> {
    let (mut found, mut replies, mut typed) = (Vec::new(), Vec::new(), Vec::new());
    let mut unsent: usize = script.steps.iter().map(|step| step.send.len()).sum();
    let (mut started, mut has_answered) = (false, false);
    'steps: for step in &script.steps {
        let mut earlier = String::new();
        for (index, line) in step.send.iter().enumerate() {
            if index > 0 {
                earlier += &format!("{}\n", talk.reply.answer);
            }
            if !talk.send(line)? {
                found.push((stops_short(&talk.reply, context.lang), talk.reply.exchanges));
                break 'steps;
            }
            typed.extend(line.split_whitespace().filter_map(|word| word.parse::<f64>().ok()));
            (unsent, started) = (unsent - 1, true);
            has_answered |= !talk.reply.screen.trim().is_empty();
        }
        let reply = talk.reply.clone();
        let asks_for_more = started && unsent == 0 && reply.new_question && !reply.asks_yes_or_no();
        let unfinished = asks_for_more && step.then != Some(Then::Prompt);
        let mut mismatches =
            Examiner { context, step, reply: &reply, earlier: &earlier, typed: &typed, unfinished }.mismatches();
        if !mismatches.iter().any(|mismatch| mismatch.sure) {
            mismatches.extend(next_move(step, &mut talk, context.lang)?);
        }
        // It may be reading to the end of its input, which a script never sends.
        if started && !has_answered && reply.end.is_none() && step.then != Some(Then::Prompt) {
            for mismatch in &mut mismatches {
                (mismatch.sure, mismatch.seen) = (false, say!(context.lang, "script-seen-still-reading"));
            }
        }
        found.extend(mismatches.into_iter().map(|mismatch| (mismatch, reply.exchanges)));
        replies.push(reply);
        if found.iter().any(|(mismatch, _)| mismatch.sure) {
            break;
        }
    }
    let finding = found.into_iter().min_by_key(|(mismatch, _)| !mismatch.sure);
    Ok(Trial {
        finding: with_draws(finding, script, &talk, context.lang),
        play: talk.play().clone(),
        replies,
        spare_draws: talk.dealer.spare,
        ambiguous_draws: talk.dealer.ambiguous,
        used_courtesy: talk.used_courtesy,
        lost_track: talk.dealer.lost_track(),
    })
}

fn stops_short(reply: &Reply, lang: Lang) -> Mismatch {
    let seen = describe_end(reply.end.as_ref().unwrap_or(&End::Exited), lang);
    Mismatch { sure: true, expected: say!(lang, "script-expect-prompt"), seen }
}

fn next_move(step: &ScriptStep, talk: &mut Talk, lang: Lang) -> Result<Option<Mismatch>, Halt> {
    let goes_on = |sure, seen| Some(Mismatch { sure, expected: say!(lang, "script-expect-end"), seen });
    Ok(match (step.then, talk.reply.end.clone()) {
        (None, _) | (Some(Then::Prompt), None) | (Some(Then::End), Some(End::Exited)) => None,
        (Some(Then::Prompt), Some(_)) => Some(stops_short(&talk.reply, lang)),
        (Some(Then::End), Some(end)) => goes_on(true, describe_end(&end, lang)),
        (Some(Then::End), None) if !talk.reply.new_question => goes_on(true, say!(lang, "script-seen-asks-again")),
        (Some(Then::End), None) if talk.leave()? => None,
        (Some(Then::End), None) => goes_on(false, say!(lang, "script-seen-more-questions")),
    })
}

/// A draw that was never made explains a mismatch better than its symptoms do, or casts doubt on it.
fn with_draws(
    finding: Option<(Mismatch, usize)>,
    script: &FilledScript,
    talk: &Talk,
    lang: Lang,
) -> Option<(Mismatch, usize)> {
    let (dealer, play) = (&talk.dealer, talk.play());
    if finding.is_some() && play.end.as_ref().is_some_and(|end| *end != End::Exited) {
        return finding;
    }
    let is_seeded = play.exchanges.iter().any(|exchange| exchange.fixed_seed.is_some());
    let owed = dealer.owed().or(script.draws.iter().find(|wanted| wanted.required && is_seeded));
    if let Some(wanted) = owed {
        let (sure, seen) = match dealer.strangers[..] {
            _ if is_seeded => (true, say!(lang, "script-seen-seed")),
            [] => (true, say!(lang, "script-seen-no-draw")),
            [Range::Integers { count, .. }] => {
                (!could_make(wanted, count), say!(lang, "script-seen-draw", count = count))
            }
            _ => (false, say!(lang, "script-seen-other-draws")),
        };
        let expected = match &wanted.outcome {
            DrawOutcome::Value { range, .. } => {
                say!(lang, "script-expect-draw-from", from = *range.start(), to = *range.end())
            }
            DrawOutcome::Share(_) => say!(lang, "script-expect-draw"),
        };
        return Some((Mismatch { sure, expected, seen }, talk.reply.exchanges));
    }
    finding.map(|(mismatch, exchanges)| match dealer.lost_track() {
        true => (Mismatch { sure: false, seen: say!(lang, "script-seen-other-draws"), ..mismatch }, exchanges),
        false => (mismatch, exchanges),
    })
}

/// A much wider draw can be cut down to the wanted range, as `% 100` does.
fn could_make(wanted: &WantedDraw, count: u64) -> bool {
    matches!(&wanted.outcome, DrawOutcome::Value { range, .. } if count / 2 > range.end().abs_diff(*range.start()))
}
