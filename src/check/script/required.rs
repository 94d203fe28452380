//! Whether a program makes the draws that a script requires.

use super::dealer::{Dealer, Dealt};
use super::mismatch::{Clue, Mismatch};
use super::used_range::{Belief, Ground};
use crate::model::Lang;
use crate::play::Play;
use crate::rubric::{DrawOutcome, WantedDraw};
use crate::runtime::Range;

pub fn wrong_draw(draws: &[WantedDraw], dealer: &Dealer, play: &Play, lang: Lang) -> Option<Mismatch> {
    let mismatch = |wanted: &WantedDraw, sure, seen, clue| {
        let expected = match &wanted.outcome {
            DrawOutcome::Value { range, .. } => {
                say!(lang, "script-expect-draw-from", from = *range.start(), to = *range.end())
            }
            DrawOutcome::Share(_) => say!(lang, "script-expect-draw"),
        };
        Some(Mismatch { sure, expected, seen, clue })
    };
    let first_required = draws.iter().find(|wanted| wanted.required)?;
    if let Some(seed) = play.exchanges.iter().find_map(|exchange| exchange.fixed_seed.clone()) {
        return mismatch(first_required, true, say!(lang, "script-seen-seed"), Clue::Known(seed));
    }
    for (wanted, Dealt { site, belief, .. }) in dealer.taken().filter(|(wanted, _)| wanted.required) {
        if let (DrawOutcome::Value { range, .. }, Some(Belief { used, ground })) = (&wanted.outcome, belief)
            && used.values() != *range
        {
            let (from, to) = used.values().into_inner();
            let seen = match ground {
                Ground::Assumed => say!(lang, "script-seen-draw", count = used.size),
                Ground::Likely => say!(lang, "script-seen-likely-range", from = from, to = to),
                Ground::Proven => say!(lang, "script-seen-range", from = from, to = to),
            };
            return mismatch(wanted, *ground != Ground::Likely, seen, Clue::Draw(*site));
        }
    }
    let wanted = dealer.owed()?;
    let last_draw = play.exchanges.iter().flat_map(|exchange| &exchange.draws).next_back();
    let clue = last_draw.map_or(Clue::Beginning, |drawn| Clue::Draw(drawn.draw.site));
    match dealer.strangers[..] {
        [] if dealer.dealt.is_empty() && last_draw.is_some() => {
            mismatch(wanted, true, say!(lang, "script-seen-unused-draw"), clue)
        }
        [] => mismatch(wanted, true, say!(lang, "script-seen-no-draw"), clue),
        [Range::Integers { count, .. }, ..] if dealer.strangers.iter().all(|it| *it == dealer.strangers[0]) => {
            let is_sure = !could_make(wanted, count, dealer.strangers.len());
            mismatch(wanted, is_sure, say!(lang, "script-seen-draw", count = count), clue)
        }
        _ => mismatch(wanted, false, say!(lang, "script-seen-other-draws"), clue),
    }
}

/// A much wider draw can be cut down to the wanted range, as `% 100` does, and narrow ones can be combined.
fn could_make(wanted: &WantedDraw, count: u64, times: usize) -> bool {
    let DrawOutcome::Value { range, .. } = &wanted.outcome else { return false };
    count.saturating_pow(times.try_into().unwrap_or(u32::MAX)) > range.end().abs_diff(*range.start())
}
