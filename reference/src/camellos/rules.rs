use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::InvalidRules;

/// Bounds every distance and count of turns, so that a track can be drawn and a race played out.
const MOST: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CamellosRules")]
pub struct Rules {
    /// The square that ends the race when a camel reaches or passes it.
    pub goal: u32,
    /// The holes, which the player names 1, 2, 3...
    pub holes: Vec<Hole>,
    /// This many misses in a row send the player back to square 0.
    pub misses_to_restart: u32,
    pub stumble: Stumble,
    /// The race ends after this many turns.
    pub turn_limit: u32,
    /// The squares that the computer's camel may move in a turn.
    pub computer_steps: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hole {
    /// The chance of a hit, in percent.
    pub chance: f64,
    /// The squares that a hit moves.
    pub advance: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stumble {
    /// The chance of a stumble on each turn, in percent.
    pub chance: f64,
    /// The turns lost besides the one of the stumble.
    pub turns_lost: u32,
}

impl Default for Rules {
    fn default() -> Self {
        let holes = [(60.0, 1), (40.0, 2), (30.0, 4), (10.0, 6)];
        Self {
            goal: 60,
            holes: holes.map(|(chance, advance)| Hole { chance, advance }).to_vec(),
            misses_to_restart: 3,
            stumble: Stumble { chance: 10.0, turns_lost: 2 },
            turn_limit: 50,
            computer_steps: vec![1, 2, 3],
        }
    }
}

/// How one throw came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throw {
    Hit { advance: u32 },
    Miss,
    Stumble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Player,
    Computer,
    /// The turns ran out.
    Nobody,
}

/// The state of a race between two throws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Race {
    pub player: u32,
    pub computer: u32,
    pub turns: u32,
    pub misses_in_a_row: u32,
}

impl Rules {
    pub fn validate(&self) -> Result<(), InvalidRules> {
        InvalidRules::unless_within(1..=MOST, self.goal, "goal")?;
        InvalidRules::unless((1..=20).contains(&self.holes.len()), "holes", "must list from 1 to 20 holes")?;
        for (index, hole) in self.holes.iter().enumerate() {
            InvalidRules::unless_within(0.0..=100.0, hole.chance, format_args!("holes.{index}.chance"))?;
            InvalidRules::unless_within(1..=MOST, hole.advance, format_args!("holes.{index}.advance"))?;
        }
        InvalidRules::unless_within(1..=MOST, self.misses_to_restart, "misses_to_restart")?;
        InvalidRules::unless_within(0.0..=100.0, self.stumble.chance, "stumble.chance")?;
        InvalidRules::unless_within(0..=MOST, self.stumble.turns_lost, "stumble.turns_lost")?;
        InvalidRules::unless_within(1..=MOST, self.turn_limit, "turn_limit")?;
        let steps = &self.computer_steps;
        InvalidRules::unless((1..=20).contains(&steps.len()), "computer_steps", "must list from 1 to 20 steps")?;
        (0..).zip(steps).try_for_each(|(index, &step)| {
            InvalidRules::unless_within(0..=MOST, step, format_args!("computer_steps.{index}"))
        })
    }

    /// The race after one turn, in which the computer moves `computer_step` squares.
    pub fn turn(&self, mut race: Race, throw: Throw, computer_step: u32) -> Race {
        race.turns = race.turns.saturating_add(1);
        race.computer = race.computer.saturating_add(computer_step);
        match throw {
            Throw::Hit { advance } => {
                race.player = race.player.saturating_add(advance);
                race.misses_in_a_row = 0;
            }
            Throw::Miss => {
                race.misses_in_a_row += 1;
                if race.misses_in_a_row >= self.misses_to_restart {
                    race.player = 0;
                    race.misses_in_a_row = 0;
                }
            }
            Throw::Stumble => race.turns = race.turns.saturating_add(self.stumble.turns_lost),
        }
        race
    }

    /// `None` while the race goes on.
    pub fn winner(&self, race: Race) -> Option<Winner> {
        if race.player >= self.goal {
            Some(Winner::Player)
        } else if race.computer >= self.goal {
            Some(Winner::Computer)
        } else {
            (race.turns >= self.turn_limit).then_some(Winner::Nobody)
        }
    }
}
