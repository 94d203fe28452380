//! Measures a draw by the share at which typing a number hits it, as a right guess does.

use crate::check::script::dealer::Deal;
use crate::check::script::talk::Player;
use crate::check::script::used_range::{HIGHEST_SHARE, UsedRange};
use crate::play::{Halt, Stage};
use crate::rubric::current::FilledScript;
use crate::runtime::{Range, Site};
use crate::screen::wording;

/// The hit is looked for this many values to either side of where it is expected.
const REACH: i64 = 3;
/// Halvings beyond the bits of the range's size, so that its edges give that size exactly.
const SPARE_HALVINGS: u32 = 6;

/// Where the program stands after a line, and what it said.
type Reaction = (Option<Site>, String);

pub struct Target<'a> {
    pub player: Player<'a>,
    pub stage: &'a mut Stage,
    pub case: &'a FilledScript,
    /// Which of its draws is measured.
    pub index: usize,
    pub range: Range,
    /// What is typed before the number.
    pub lines: &'a [&'a str],
}

impl Target<'_> {
    fn reaction(&mut self, share: f64, number: i64) -> Result<Reaction, Halt> {
        let deal = Deal { forced: Some((self.index, share.clamp(0.0, HIGHEST_SHARE))), ..self.player.deal };
        let number = number.to_string();
        let lines = [self.lines, &[&number]].concat();
        let reply = Player { deal, ..self.player }.type_lines(self.stage, self.case, &lines)?.reply;
        Ok((reply.waiting, wording(&reply.screen)))
    }

    /// The true range, if it is close to `near` and a hit can be told from a miss.
    pub fn measure(&mut self, near: UsedRange) -> Result<Option<UsedRange>, Halt> {
        let values = near.values();
        let (number, cell) = (values.start().midpoint(*values.end()), 1.0 / near.size);
        let mut tried = Vec::new();
        for value in (number - REACH..=number + REACH).filter(|value| values.contains(value)) {
            tried.push((near.share_for(value), self.reaction(near.share_for(value), number)?));
        }
        let only = |is_alike: fn(&Reaction, &Reaction) -> bool| {
            let mut alone =
                tried.iter().filter(|(_, it)| tried.iter().filter(|(_, other)| is_alike(it, other)).count() == 1);
            alone.next().filter(|_| alone.next().is_none())
        };
        let Some((share, hit)) = only(|a, b| a.0 == b.0).or(only(|a, b| a == b)).cloned() else { return Ok(None) };
        // A value that is special in itself, such as a six, stays where it is when another number is typed.
        let step = if share + cell < 1.0 { 1 } else { -1 };
        if self.reaction(share, number + step)? == hit
            || self.reaction(share + step as f64 * cell, number + step)? != hit
        {
            return Ok(None);
        }
        if let Range::Integers { count, .. } = self.range {
            let size = count as f64;
            return Ok(Some(UsedRange { start: number as f64 - (share * size).floor(), size }));
        }
        let mut edge = |mut outside: f64| -> Result<f64, Halt> {
            let mut inside = share;
            for _ in 0..(near.size as u64).max(1).ilog2() + SPARE_HALVINGS {
                let middle = inside.midpoint(outside);
                *(if self.reaction(middle, number)? == hit { &mut inside } else { &mut outside }) = middle;
            }
            Ok(inside.midpoint(outside))
        };
        let (from, to) = (edge((share - cell).max(0.0))?, edge((share + cell).min(1.0))?);
        let size = (1.0 / (to - from)).round();
        Ok(Some(UsedRange { start: ((number as f64 - from * size) * 2.0).round() / 2.0, size }))
    }
}
