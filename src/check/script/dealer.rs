//! Gives a script's draws to a program, however it draws.

use super::used_range::{Belief, Ground, HIGHEST_SHARE, UsedRange, UsedRanges};
use crate::rubric::{DrawOutcome, WantedDraw};
use crate::runtime::{Draw, Range, Site};

/// So many draws are a shuffle, or a loop that draws until it likes the value.
const CROWD: usize = 20;
pub const MOST_SKIPPED: usize = 2;

/// One way to hand out the draws.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Deal {
    /// This many draws that could be the script's come first and serve something else, such as a greeting.
    pub skip: usize,
    /// What those get.
    pub skipped_share: f64,
    /// What the companions get, where an experiment needs to say.
    pub companion_share: Option<f64>,
    /// The script's draw at this index gets this share instead of its own.
    pub forced: Option<(usize, f64)>,
}

/// Where the program took one of the script's draws.
#[derive(Clone, Copy)]
pub struct Dealt {
    pub site: Site,
    pub range: Range,
    /// The exchanges that were complete by then.
    pub exchange: usize,
    /// `None` for a share.
    pub belief: Option<Belief>,
}

pub struct Dealer<'a> {
    wanted: &'a [WantedDraw],
    ranges_used: &'a UsedRanges,
    deal: Deal,
    filler: fastrand::Rng,
    /// The site and line of each skipped draw, and the exchanges before it.
    pub skipped: Vec<(Site, u32, usize)>,
    pub dealt: Vec<Dealt>,
    /// The ranges of the draws that the script has no value for.
    pub strangers: Vec<Range>,
    /// How many of those could have been the script's, from a site of their own.
    pub spare: usize,
    /// Some could have been the script's, and were made along with one of them.
    pub has_companions: bool,
}

impl<'a> Dealer<'a> {
    pub fn new(wanted: &'a [WantedDraw], ranges_used: &'a UsedRanges, deal: Deal) -> Self {
        let (filler, (skipped, dealt, strangers)) = (fastrand::Rng::with_seed(1), Default::default());
        Self { wanted, ranges_used, deal, filler, skipped, dealt, strangers, spare: 0, has_companions: false }
    }

    pub fn share(&mut self, draw: &Draw, exchange: usize) -> f64 {
        // A line that was skipped on an earlier turn serves something else on this one too.
        let was_skipped = self.skipped.iter().any(|&(_, line, earlier)| line == draw.line && earlier < exchange);
        if was_skipped || self.ranges_used.idle.contains(&draw.site) {
            return self.filler.f64();
        }
        let next = self.wanted.get(self.dealt.len());
        let is_proven = |belief: Option<Belief>| belief.is_some_and(|belief| belief.ground == Ground::Proven);
        match next.or(self.wanted.last()).and_then(|wanted| self.fit(wanted, draw)) {
            Some((_, belief)) if self.skipped.len() < self.deal.skip && !is_proven(belief) => {
                self.skipped.push((draw.site, draw.line, exchange));
                self.deal.skipped_share
            }
            Some((share, belief)) if next.is_some() => {
                let forced = self.deal.forced.filter(|(index, _)| *index == self.dealt.len());
                self.dealt.push(Dealt { site: draw.site, range: draw.range, exchange, belief });
                forced.map_or(share, |(_, share)| share)
            }
            Some((share, _)) => {
                // Drawing again in the same place is the same draw made twice, not a draw for something else.
                self.spare += usize::from(self.dealt.iter().all(|dealt| dealt.site != draw.site));
                self.strangers.push(draw.range);
                let is_a_companion = self.dealt.iter().any(|dealt| dealt.exchange == exchange);
                self.has_companions |= is_a_companion;
                match self.deal.companion_share.filter(|_| is_a_companion) {
                    _ if self.strangers.len() >= CROWD => self.filler.f64(),
                    Some(share) => share,
                    // Far from the script's value, so that a program that draws again does not get it by luck.
                    None => (share + 0.25 + self.filler.f64() / 2.0).fract(),
                }
            }
            None => {
                self.strangers.push(draw.range);
                self.filler.f64()
            }
        }
    }

    /// The script's draws that the program has taken.
    pub fn taken(&self) -> impl Iterator<Item = (&'a WantedDraw, &Dealt)> {
        self.wanted.iter().zip(&self.dealt)
    }

    /// The first draw that the program must make and has not.
    pub fn owed(&self) -> Option<&'a WantedDraw> {
        self.wanted[self.dealt.len()..].iter().find(|wanted| wanted.required)
    }

    /// Whether the script wants a value that the program's range lacks.
    pub fn lacks_a_value(&self) -> bool {
        self.taken().any(|(wanted, dealt)| match (&wanted.outcome, dealt.belief) {
            (DrawOutcome::Value { value, .. }, Some(belief)) => !belief.used.values().contains(value),
            _ => false,
        })
    }

    /// Whether the program may have drawn something other than what the script meant it to.
    pub fn lost_track(&self) -> bool {
        let by_order_alone = self.wanted.iter().any(|wanted| matches!(wanted.outcome, DrawOutcome::Share(_)));
        let is_a_guess = self.dealt.iter().filter_map(|dealt| dealt.belief).any(|it| it.ground == Ground::Likely);
        !self.wanted.is_empty()
            && (self.dealt.is_empty()
                || self.strangers.len() >= CROWD
                || (by_order_alone && self.spare > 0)
                || is_a_guess)
    }

    /// The share that gives this draw the wanted outcome, if it can be the draw that the script means.
    fn fit(&self, wanted: &WantedDraw, draw: &Draw) -> Option<(f64, Option<Belief>)> {
        match &wanted.outcome {
            DrawOutcome::Share(share) => Some((share.min(HIGHEST_SHARE), None)),
            DrawOutcome::Value { value, range } => {
                let assumed =
                    || UsedRange::assumed(draw.range, range).map(|used| Belief { used, ground: Ground::Assumed });
                let belief = self.ranges_used.get(draw.site, range).or_else(assumed)?;
                Some((belief.used.share_for(*value), Some(belief)))
            }
        }
    }
}
