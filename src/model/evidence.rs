//! Why a point was lost: a play that shows it, or a line of source.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Evidence {
    Play {
        steps: Vec<Step>,
        expected: String,
        seen: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        picture: Option<Picture>,
    },
    Source {
        file: String,
        /// Counted from 1.
        line: u32,
        message: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Step {
    /// What the program printed, without escape sequences.
    Output { text: String },
    /// A line that the grader typed.
    Input { text: String },
    /// A random draw that the grader decided.
    Draw {
        /// Where the value lies in the draw's range, from 0 to just under 1.
        share: f64,
        /// How many values the draw has; none for a real number.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        outcomes: Option<u64>,
        /// The value as the program got it, such as `randint(0, 1) = 1`.
        text: String,
        /// The student's line that drew.
        line: u32,
    },
}

/// The game's state at the moment of a fault, for drawing expected beside seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Picture {
    /// Boards are lists of the lit rooms, 1 to 9.
    Board {
        before: Vec<u8>,
        press: Option<u8>,
        expected: Vec<u8>,
        /// The program's own board, where experiment could tell it.
        seen: Option<Vec<u8>>,
        seen_lit: Option<i64>,
    },
    /// Squares on a track that ends at `goal`.
    Track { goal: u32, expected: i64, seen: Option<i64> },
}
