use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::InvalidRules;
use crate::solver::{Equation, System, fewest};

/// A room's number, 1 to 9 in reading order.
pub type Room = u8;

pub const ROOMS: std::ops::RangeInclusive<Room> = 1..=9;

/// A set of rooms: those that are lit, or those that a press inverts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(u16);

impl Board {
    pub const DARK: Self = Self(0);
    pub const ALL_LIT: Self = Self(0x1ff);

    /// Bit 0 is room 1. Bits beyond the ninth are dropped.
    pub fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL_LIT.0)
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    /// Numbers that are not rooms are ignored.
    pub fn of(rooms: impl IntoIterator<Item = Room>) -> Self {
        let rooms = rooms.into_iter().filter(|room| ROOMS.contains(room));
        Self(rooms.fold(0, |bits, room| bits | 1 << (room - 1)))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=Self::ALL_LIT.0).map(Self)
    }

    #[inline]
    pub fn has(self, room: Room) -> bool {
        ROOMS.contains(&room) && self.0 >> (room - 1) & 1 == 1
    }

    pub fn rooms(self) -> impl Iterator<Item = Room> + Clone {
        ROOMS.filter(move |&room| self.has(room))
    }

    pub fn lit(self) -> u32 {
        self.0.count_ones()
    }

    #[must_use]
    pub fn inverting(self, rooms: Self) -> Self {
        Self(self.0 ^ rooms.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "LucesRules")]
pub struct Rules {
    /// For rooms 1 to 9, the other rooms that a press inverts.
    pub neighbours: [Vec<Room>; 9],
    /// A hint is offered once the player has made more than this many moves.
    pub hint_after: u32,
    /// The demonstration gives up after this many presses.
    pub demo_limit: u32,
}

impl Default for Rules {
    fn default() -> Self {
        let neighbours: [&[Room]; 9] =
            [&[2, 4], &[1, 3, 5], &[2, 6], &[1, 5, 7], &[2, 4, 6, 8], &[3, 5, 9], &[4, 8], &[5, 7, 9], &[6, 8]];
        Self { neighbours: neighbours.map(<[Room]>::to_vec), hint_after: 10, demo_limit: 50 }
    }
}

impl Rules {
    pub fn validate(&self) -> Result<(), InvalidRules> {
        for (room, neighbours) in ROOMS.zip(&self.neighbours) {
            for (index, neighbour) in neighbours.iter().enumerate() {
                let key = format!("neighbours.{}.{index}", room - 1);
                InvalidRules::unless_within(ROOMS, *neighbour, &key)?;
                InvalidRules::unless(*neighbour != room, &key, "is the room itself, which a press always inverts")?;
                InvalidRules::unless(!neighbours[..index].contains(neighbour), &key, "repeats a room")?;
            }
        }
        InvalidRules::unless_within(0..=1000, self.hint_after, "hint_after")?;
        InvalidRules::unless_within(1..=1000, self.demo_limit, "demo_limit")
    }

    /// The rooms that pressing `room` inverts, itself included.
    pub fn inverted_by(&self, room: Room) -> Board {
        let neighbours = self.neighbours.get(usize::from(room).wrapping_sub(1));
        Board::of(neighbours.into_iter().flatten().copied().chain([room]))
    }

    pub fn press(&self, board: Board, room: Room) -> Board {
        board.inverting(self.inverted_by(room))
    }

    /// The fewest presses that darken `board`, in rising order.
    pub fn solve(&self, board: Board) -> Option<Vec<Room>> {
        let inverted: [Board; 9] = std::array::from_fn(|index| self.inverted_by(index as Room + 1));
        let equation = |room| Equation {
            unknowns: (0..inverted.len()).filter(|&press| inverted[press].has(room)).collect(),
            total: board.has(room).into(),
        };
        let (presses, _) = fewest(&System::new(2, ROOMS.map(|_| true), ROOMS.map(equation)))?;
        Some(ROOMS.zip(presses).filter(|&(_, times)| times == 1).map(|(room, _)| room).collect())
    }
}
