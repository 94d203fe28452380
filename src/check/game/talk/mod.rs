//! Learns a program's manner by experiment: the answers that lead into its game, its menus, and where its turns begin.

mod entrance;
mod labels;
mod menus;
mod timing;
mod turns;

pub use menus::Offer;
pub use timing::find_early_draws;

use super::lab::{Dice, Lab, Orders, Plan};
use crate::play::Halt;
use crate::rubric::game::Model;

pub struct Talk {
    /// What each of the manner's actions is, in their order.
    pub offers: Vec<Offer>,
    /// Dice with which the game goes on for a few turns.
    pub dice: Dice,
    /// It waits at a question that none of our answers gets past.
    pub is_stuck: bool,
}

/// `numbers` are the least, a usual and the greatest valid value of each typed number.
pub fn learn(lab: &mut Lab, model: &Model, numbers: &[[f64; 3]]) -> Result<Talk, Halt> {
    let entrance = entrance::find(lab, model, numbers)?;
    let offers = menus::explore(lab, model, &entrance, numbers)?;
    turns::find(lab, &entrance, numbers)?;
    Ok(Talk { offers, is_stuck: entrance.is_stuck, dice: entrance.dice })
}

/// A play that is not yet cut into turns.
fn uncut(dice: &Dice, numbers: Vec<f64>) -> Plan {
    Plan { orders: vec![Orders { action: 0, numbers, dice: dice.clone() }] }
}

fn nth_of_each(numbers: &[[f64; 3]], nth: usize) -> Vec<f64> {
    numbers.iter().map(|it| it[nth]).collect()
}
