//! Which of a program's prompts ask for a move, and what to answer to the others.

mod learn;

use std::collections::{BTreeMap, BTreeSet};

use super::answers::{Answers, Asks};
use super::dice::Dice;
use crate::runtime::Site;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Move,
    /// Asked before the first move, such as a name or a menu. To meet it again means that the game is over.
    Opening(String),
    /// Asked between moves, such as "press Enter".
    Aside(String),
}

impl Role {
    fn answer(&self) -> Option<&str> {
        match self {
            Self::Move => None,
            Self::Opening(answer) | Self::Aside(answer) => Some(answer),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Dialect {
    roles: BTreeMap<Site, Role>,
    /// The reads of a long game, in order.
    route: Vec<Site>,
    move_wording: String,
    /// Dice with which the game goes on.
    pub dice: Dice,
}

impl Dialect {
    fn silent(dice: Dice) -> Self {
        Self { roles: BTreeMap::new(), route: Vec::new(), move_wording: String::new(), dice }
    }

    pub fn asks_for_moves(&self) -> bool {
        self.roles.values().any(|role| *role == Role::Move)
    }

    pub fn role(&self, site: Site) -> Option<&Role> {
        self.roles.get(&site)
    }

    /// The prompts before the first move, in order.
    pub fn opening(&self) -> Vec<Site> {
        let mut seen = BTreeSet::new();
        let opens = |site: &Site| matches!(self.role(*site), Some(Role::Opening(_))) && seen.insert(*site);
        self.route.iter().copied().filter(opens).collect()
    }

    /// This dialect with another role for one prompt.
    #[must_use]
    pub fn with(&self, site: Site, role: Role) -> Self {
        let mut dialect = self.clone();
        dialect.roles.insert(site, role);
        dialect
    }

    /// Whether a prompt that learning never met asks for a move.
    pub(super) fn sounds_like_a_move(&self, answers: &Answers) -> bool {
        self.asks_for_moves() && (self.is_worded_as_a_move(answers) || answers.asks() == Asks::Move)
    }

    /// Whether a prompt is the one for moves, or a copy of it elsewhere in the program.
    pub fn is_move_prompt(&self, site: Site, answers: &Answers) -> bool {
        self.role(site).map_or_else(|| self.is_worded_as_a_move(answers), |role| *role == Role::Move)
    }

    fn is_worded_as_a_move(&self, answers: &Answers) -> bool {
        !self.move_wording.is_empty() && answers.prompt.wording() == self.move_wording
    }

    /// The lines that a game with these moves is likely to read.
    pub fn likely_lines(&self, moves: &[String]) -> Vec<(Site, String)> {
        let mut moves = moves.iter();
        let line = |&site: &Site| {
            Some((site, self.role(site)?.answer().map(str::to_owned).or_else(|| moves.next().cloned())?))
        };
        self.route.iter().map_while(line).collect()
    }
}
