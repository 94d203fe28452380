//! What a program must do once it has answered: ask again, end, exit with a status, or raise.

use super::call::Call;
use super::mismatch::{Clue, Mismatch};
use super::talk::{Reply, Talk};
use crate::model::{Lang, Source};
use crate::play::{Halt, describe_end};
use crate::rubric::current::ScriptStep;
use crate::rubric::{ANY_EXCEPTION, NONZERO, Then};
use crate::runtime::{End, Place, Told};

/// The status with which both languages end on an uncaught exception.
const STATUS_OF_A_CRASH: u8 = 1;

pub fn ending(step: &ScriptStep, talk: &mut Talk, call: Option<&Call>, lang: Lang) -> Result<Option<Mismatch>, Halt> {
    if step.then == Some(Then::Prompt) {
        return Ok(talk.reply.end.is_some().then(|| stops_short(&talk.reply, lang)));
    }
    let expected = match (&step.exit, call) {
        (Some(status), _) => say!(lang, "script-expect-status", status = status),
        _ if !step.raises.is_empty() => wants_exception(&step.raises, call, lang),
        _ if step.then == Some(Then::End) || step.end_input => say!(lang, "script-expect-end"),
        _ => return Ok(None),
    };
    let mismatch = |sure, seen, clue| Ok(Some(Mismatch { sure, expected: expected.clone(), seen, clue }));
    let end = match talk.reply.end.clone() {
        Some(end) => end,
        None if !talk.reply.new_question => return mismatch(true, say!(lang, "script-seen-asks-again"), Clue::Loop),
        None if talk.leave()? => End::Exited,
        None => return mismatch(false, say!(lang, "script-seen-more-questions"), Clue::Loop),
    };
    let told = talk.session.told();
    let status = match &end {
        End::Exited => Some(Told::status(told)),
        End::Crashed { place: Some(place), .. } if raises_itself(place, talk.session.stage().sources()) => {
            Some(STATUS_OF_A_CRASH)
        }
        _ => None,
    };
    let is_right = match (step.exit.as_deref(), told) {
        (Some(NONZERO), _) => status.is_some_and(|status| status != 0),
        (Some(wanted), _) => status == wanted.parse().ok(),
        (None, _) if step.raises.is_empty() => end == End::Exited,
        (None, Some(Told::Raised { classes, .. })) => {
            step.raises.iter().any(|wanted| wanted == ANY_EXCEPTION || classes.contains(wanted))
        }
        (None, _) => false,
    };
    match (&end, call, told) {
        _ if is_right => Ok(None),
        (_, Some(call), Some(Told::Returned(datum))) => mismatch(true, call.returns(datum), call.clue()),
        (End::Crashed { .. }, Some(call), _) => mismatch(true, call.breaks(&end), Clue::of_an_end(&end)),
        (End::Exited, ..) if step.exit.is_some() => {
            mismatch(true, say!(lang, "script-seen-status", status = status.unwrap_or_default()), Clue::Ending)
        }
        _ => mismatch(true, describe_end(&end, lang), if step.wants_an_ending() { Clue::Ending } else { Clue::Loop }),
    }
}

pub fn stops_short(reply: &Reply, lang: Lang) -> Mismatch {
    let seen = match (&reply.told, &reply.end) {
        (Some(Told::Returned(_)), _) => say!(lang, "script-seen-returns-early"),
        (_, end) => describe_end(end.as_ref().unwrap_or(&End::Exited), lang),
    };
    Mismatch { sure: true, expected: say!(lang, "script-expect-prompt"), seen, clue: Clue::Test }
}

fn wants_exception(names: &[String], call: Option<&Call>, lang: Lang) -> String {
    let exception = match names.iter().any(|name| name == ANY_EXCEPTION) {
        true => say!(lang, "script-any-exception"),
        false => names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" / "),
    };
    match call {
        Some(call) => say!(lang, "script-expect-raises", call = call.shown(), exception = exception),
        None => say!(lang, "script-expect-uncaught", exception = exception),
    }
}

/// Only an exception that the student meant is a way to exit. Any other is a crash, whatever its status.
fn raises_itself(place: &Place, sources: &[Source]) -> bool {
    let source = sources.iter().find(|source| source.path == place.file);
    let line = source.and_then(|source| source.text.lines().nth((place.line as usize).saturating_sub(1)));
    line.is_some_and(|line| line.split_whitespace().any(|word| ["raise", "throw"].contains(&word)))
}
