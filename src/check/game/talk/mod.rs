//! Learns a program's manner by experiment: the answers that lead into its game, its menus, and where its turns begin.

mod entrance;
mod labels;
mod menus;
mod timing;
mod turns;

pub use menus::Offer;
pub use timing::find_early_draws;

use super::lab::{Dice, Lab};
use crate::check::game::rules::Valid;
use crate::play::Halt;
use crate::rubric::game::Model;

pub struct WayIn {
    /// What each of the manner's actions is, in their order.
    pub offers: Vec<Offer>,
    /// Dice with which the game goes on for a few turns.
    pub dice: Dice,
    /// It waits at a question that none of our answers gets past.
    pub is_stuck: bool,
}

pub fn learn(lab: &mut Lab, model: &Model, numbers: &[Valid]) -> Result<WayIn, Halt> {
    let entrance = entrance::find(lab, model, numbers)?;
    let offers = menus::explore(lab, model, &entrance, numbers)?;
    turns::find(lab, &entrance, numbers)?;
    Ok(WayIn { offers, is_stuck: entrance.is_stuck, dice: entrance.dice })
}
