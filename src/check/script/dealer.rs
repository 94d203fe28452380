//! Gives a script's draws to a program, however it draws.

use crate::rubric::{DrawOutcome, WantedDraw};
use crate::runtime::{Draw, Range, Site};

/// A share of 1 would fall outside the range.
const HIGHEST_SHARE: f64 = 1.0 - 1e-9;
/// So many draws are a shuffle, or a loop that draws until it likes the value.
const CROWD: usize = 20;

/// One guess at how the program uses its draws.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Deal {
    /// A range that starts elsewhere than the assignment's gets the value itself, and not its place in the range.
    pub literal: bool,
    /// This many draws that could be the script's come first and serve something else, such as a greeting.
    pub skip: usize,
    /// What those get.
    pub skipped_share: f64,
}

pub struct Dealer<'a> {
    wanted: &'a [WantedDraw],
    deal: Deal,
    filler: fastrand::Rng,
    /// The line of each skipped draw, and the reads before it.
    skipped: Vec<(u32, usize)>,
    /// Where the program has taken each of the script's draws.
    dealt: Vec<Site>,
    /// The ranges of the draws that the script has no value for.
    pub strangers: Vec<Range>,
    /// How many of those could have been the script's.
    pub spare: usize,
    /// `literal` would have made a difference.
    pub ambiguous: bool,
}

impl<'a> Dealer<'a> {
    pub fn new(wanted: &'a [WantedDraw], deal: Deal) -> Self {
        Self {
            wanted,
            deal,
            filler: fastrand::Rng::with_seed(1),
            skipped: Vec::new(),
            dealt: Vec::new(),
            strangers: Vec::new(),
            spare: 0,
            ambiguous: false,
        }
    }

    pub fn share(&mut self, draw: &Draw, reads: usize) -> f64 {
        // A line that was skipped on an earlier turn serves something else on this one too.
        if self.skipped.iter().any(|&(line, earlier)| line == draw.line && earlier < reads) {
            return self.filler.f64();
        }
        let next = self.wanted.get(self.dealt.len());
        match next.or(self.wanted.last()).and_then(|wanted| self.fit(wanted, draw.range)) {
            Some(_) if self.skipped.len() < self.deal.skip => {
                self.skipped.push((draw.line, reads));
                self.deal.skipped_share
            }
            Some(share) if next.is_some() => {
                self.dealt.push(draw.site);
                share
            }
            fitting => {
                // Drawing again in the same place is the same draw made twice, not a draw for something else.
                self.spare += usize::from(fitting.is_some() && !self.dealt.contains(&draw.site));
                self.strangers.push(draw.range);
                match fitting.filter(|_| self.strangers.len() < CROWD) {
                    // Far from the script's value, so that a program that draws again does not get it by luck.
                    Some(share) => (share + 0.25 + self.filler.f64() / 2.0).fract(),
                    None => self.filler.f64(),
                }
            }
        }
    }

    /// The first draw that the program must make and has not.
    pub fn owed(&self) -> Option<&'a WantedDraw> {
        self.wanted[self.dealt.len()..].iter().find(|wanted| wanted.required)
    }

    /// Whether the program may have drawn something other than what the script meant it to.
    pub fn lost_track(&self) -> bool {
        let by_order_alone = self.wanted.iter().any(|wanted| matches!(wanted.outcome, DrawOutcome::Share(_)));
        !self.wanted.is_empty()
            && (self.dealt.is_empty() || self.strangers.len() >= CROWD || (by_order_alone && self.spare > 0))
    }

    /// The share that gives this draw the wanted outcome, if it can be the draw that the script means.
    fn fit(&mut self, wanted: &WantedDraw, drawn: Range) -> Option<f64> {
        let (value, range) = match &wanted.outcome {
            DrawOutcome::Share(share) => return Some(share.min(HIGHEST_SHARE)),
            DrawOutcome::Value { value, range } => (*value, range),
        };
        let (place, size) = (value - range.start(), range.end() - range.start() + 1);
        let middle = |place: i64, count: i64| (place as f64 + 0.5) / count as f64;
        let Range::Integers { low, count } = drawn else { return Some(middle(place, size)) };
        let count = i64::try_from(count).ok()?;
        if wanted.required {
            return (count == size).then(|| middle(place, size));
        }
        // A range that is a little off is one fault, for the check that requires the draw.
        if count <= size / 2 || count > size * 2 {
            return None;
        }
        let inside = |place: &i64| (0..count).contains(place);
        let (by_place, literal) = (Some(place).filter(inside), value.checked_sub(low).filter(inside));
        self.ambiguous |= by_place != literal;
        let chosen = if self.deal.literal { literal.or(by_place) } else { by_place.or(literal) };
        chosen.map(|place| middle(place, count))
    }
}
