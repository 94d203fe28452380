//! Finds the draws that decide the starting board, and which of their values light a room.

use std::collections::BTreeSet;

use corrige_reference::luces::Room;

use super::gauge::{Gauge, LitGauge};
use super::lab::Lab;
use crate::play::{Dice, HIGH, Halt, LOW, Record, Roll, coarse_shares};
use crate::screen::{Screen, timeless};

/// A draw with this many values can pick any board.
pub const BOARDS: u64 = 512;
const MOST_DRAWS: usize = 30;
/// With fewer draws than this, one may decide a whole count.
const FEW_DRAWS: usize = 6;

/// A draw that changes the starting board.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub roll: Roll,
    pub dark: f64,
    pub lit: f64,
    /// By how many rooms it moves the count.
    pub rooms: i64,
}

#[derive(Clone, Debug)]
pub struct Survey {
    /// The counts of the opening screen.
    pub gauges: Vec<Gauge>,
    pub lit_gauge: Option<LitGauge>,
    /// In the order drawn. With no count to go by, these are all the draws, and high is taken for lit.
    pub switches: Vec<Switch>,
}

impl Survey {
    /// Changes one draw at a time and watches the opening screen.
    pub fn make(lab: &mut Lab) -> Result<Self, Halt> {
        let setup = lab.setup;
        let rolls = &setup.rolls()[..setup.rolls().len().min(MOST_DRAWS)];
        let mut tried: Vec<(Roll, f64, Record)> = Vec::new();
        let changes =
            rolls.iter().flat_map(|&roll| coarse_shares(roll.range).into_iter().map(move |share| (roll, share)));
        let changes: Vec<_> =
            changes.map(|(roll, share)| (roll, share, setup.dialect.dice.with(roll.key, share))).collect();
        lab.rehearse(changes.iter().map(|(.., dice)| (dice, &[][..])))?;
        for (roll, share, dice) in changes {
            let record = lab.play_once(&dice, &[])?;
            let hung = record.last().broken().is_some() && record.last().screen.lines().is_empty();
            if !hung {
                tried.push((roll, share, record));
            }
        }
        let base = &setup.opening.turns[0].screen;
        let screens: Vec<&Screen> =
            std::iter::once(base).chain(tried.iter().map(|(.., record)| &record.turns[0].screen)).collect();
        // A count answers to most of the draws; a room printed on its own, to one.
        let draws_behind = |values: &[Option<i64>]| {
            let changed = tried.iter().zip(&values[1..]).filter(|(_, value)| value.is_some() && **value != values[0]);
            changed.map(|((roll, ..), _)| roll.key).collect::<BTreeSet<_>>().len()
        };
        let passes_one = |values: &[Option<i64>]| values.iter().flatten().any(|&value| value > 1);
        let is_count = |values: &[Option<i64>]| match draws_behind(values) {
            0 => false,
            1 => rolls.len() < FEW_DRAWS && passes_one(values),
            _ => true,
        };
        let gauges = Gauge::discover(&screens, lab.words, is_count);
        let lit_gauge = LitGauge::candidates(&gauges).into_iter().next();

        let switch = |&roll: &Roll| {
            let Some(lit_gauge) = &lit_gauge else { return Some(Switch { roll, dark: LOW, lit: HIGH, rooms: 1 }) };
            let counts = tried.iter().filter(|(other, ..)| other.key == roll.key).filter_map(|(_, share, record)| {
                // A board that is thrown away or won at once shows no count of its own.
                let unshown =
                    lab.redrew(record) || (record.last().is_over() && lit_gauge.lit(&record.last().screen).is_none());
                Some((if unshown { 0 } else { lit_gauge.lit(&record.last().screen)? }, *share))
            });
            let (least, most) = (counts.clone().min_by_key(|count| count.0)?, counts.max_by_key(|count| count.0)?);
            (most.0 > least.0).then_some(Switch { roll, dark: least.1, lit: most.1, rooms: most.0 - least.0 })
        };
        let switches = rolls.iter().filter_map(switch).collect();
        Ok(Self { gauges, lit_gauge, switches })
    }

    /// With no count on the opening screen, the counts after `presses` tell which draws decide nothing.
    pub fn drop_idle_switches(&mut self, lab: &mut Lab, presses: &[Room]) -> Result<(), Halt> {
        let base = &lab.setup.dialect.dice;
        let mut screens = |dice: &Dice| -> Result<Vec<String>, Halt> {
            Ok(lab.play(dice, presses)?.turns.iter().map(|turn| timeless(turn.screen.raw()).into_owned()).collect())
        };
        let usual = screens(base)?;
        for switch in std::mem::take(&mut self.switches) {
            for share in coarse_shares(switch.roll.range) {
                if screens(&base.with(switch.roll.key, share))? != usual {
                    self.switches.push(switch);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether each room has a draw of its own, so that any board can be asked for.
    pub fn is_one_draw_a_room(&self) -> bool {
        self.switches.len() == 9 && self.switches.iter().all(|switch| switch.rooms == 1)
    }

    /// The same program, with lit and unlit understood the other way round.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let switches = self.switches.iter().map(|switch| Switch { dark: switch.lit, lit: switch.dark, ..*switch });
        let lit_gauge =
            self.lit_gauge.clone().map(|lit_gauge| LitGauge { counts: lit_gauge.counts.opposite(), ..lit_gauge });
        Self { gauges: self.gauges.clone(), lit_gauge, switches: switches.collect() }
    }

    /// `base` with each switch lit or dark, by its place in `switches`.
    pub fn dice(&self, base: &Dice, lit: impl Fn(usize) -> bool) -> Dice {
        let setting =
            |(at, switch): (usize, &Switch)| (switch.roll.key, if lit(at) { switch.lit } else { switch.dark });
        base.with_all(self.switches.iter().enumerate().map(setting))
    }
}
