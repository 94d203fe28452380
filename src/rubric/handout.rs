//! What a built-in game's handout tells the style checks.

use corrige_reference::luces::ROOMS;

use super::document::Rubric;

/// The numbers of a game's rules, each of which should have a name in a program.
pub struct RuleNumbers {
    pub limits: Vec<u32>,
    /// In percent.
    pub chances: Vec<f64>,
    /// What is added or taken in one go.
    pub steps: Vec<u32>,
    /// How many times in a row something must happen.
    pub streak: u32,
}

impl Rubric {
    /// How many numbered names the handout itself uses, as `s1` to `s9` are nine.
    pub fn numbered_names(&self) -> Option<usize> {
        self.luces.as_ref().map(|_| ROOMS.len())
    }

    pub fn rule_numbers(&self) -> Option<RuleNumbers> {
        let rules = &self.camellos.as_ref()?.rules;
        Some(RuleNumbers {
            limits: vec![rules.goal, rules.turn_limit],
            chances: rules.holes.iter().map(|hole| hole.chance).chain([rules.stumble.chance]).collect(),
            steps: rules.holes.iter().map(|hole| hole.advance).chain([rules.stumble.turns_lost]).collect(),
            streak: rules.misses_to_restart,
        })
    }
}
