//! One play: its transcript, and what was expected beside what was seen.

use std::collections::BTreeMap;

use askama::Template;

use super::catalogue::Catalogue;
use crate::model::{Picture, Step};
use crate::report::transcript::{self, Line};

/// A fault is at the end of its play, so the start of a longer one is folded.
const FOLD_OVER: usize = 22;
const SHOWN_WHEN_FOLDED: usize = 14;
/// In percent: a piece that is off the track is drawn just past its end.
const TRACK_ENDS: (f64, f64) = (-3.0, 104.0);

#[derive(Template)]
#[template(path = "play.html")]
pub struct ShownPlay<'a> {
    t: Catalogue,
    folded: Vec<Line>,
    shown: Vec<Line>,
    expected: &'a str,
    seen: &'a str,
    /// The picture's parts: the state before, the one expected and the one seen.
    drawings: [Option<Drawing>; 3],
    replay: Option<String>,
    /// The anchor of each line that drew.
    pub lines: BTreeMap<u32, String>,
}

enum Drawing {
    Board {
        rooms: Vec<Room>,
        caption: String,
    },
    Track {
        goal: u32,
        square: i64,
        percent: f64,
        caption: String,
    },
    /// The program's board could not be told, only the count that it gave.
    Count(String),
}

struct Room {
    number: u8,
    lit: bool,
    /// The room that was pressed, or one that differs from the expected board.
    marked: bool,
}

impl<'a> ShownPlay<'a> {
    pub fn new(
        t: Catalogue,
        steps: &[Step],
        (expected, seen): (&'a str, &'a str),
        picture: Option<&Picture>,
        replay: Option<String>,
    ) -> Self {
        let mut folded = transcript::lines(t.0, steps);
        let shown = folded.split_off(if folded.len() > FOLD_OVER { folded.len() - SHOWN_WHEN_FOLDED } else { 0 });
        let drawings = picture.map(|picture| draw(t, picture)).unwrap_or_default();
        Self { t, folded, shown, expected, seen, drawings, replay, lines: BTreeMap::new() }
    }

    pub fn drawing_lines(&self) -> Vec<u32> {
        let draws = self.folded.iter().chain(&self.shown).flat_map(|line| &line.draws).flat_map(|(_, run)| run);
        draws.map(|drawn| drawn.line).collect()
    }

    fn fold_label(&self) -> String {
        say!(self.t.0, "report-earlier-lines", count = self.folded.len())
    }
}

fn draw(Catalogue(lang): Catalogue, picture: &Picture) -> [Option<Drawing>; 3] {
    match picture {
        Picture::Board { before, press, expected, seen, seen_lit } => {
            let board = |lit: &[u8], marked: &dyn Fn(u8) -> bool, caption| Drawing::Board {
                rooms: (1..=9)
                    .map(|number| Room { number, lit: lit.contains(&number), marked: marked(number) })
                    .collect(),
                caption,
            };
            let count = |count: i64| say!(lang, "report-lit", count = count);
            let wrong = |seen: &[u8], room| seen.contains(&room) != expected.contains(&room);
            [
                press.map(|press| board(before, &|room| room == press, say!(lang, "report-pressed", room = press))),
                Some(board(expected, &|_| false, count(expected.len() as i64))),
                match seen {
                    Some(seen) => {
                        Some(board(seen, &|room| wrong(seen, room), count(seen_lit.unwrap_or(seen.len() as i64))))
                    }
                    None => seen_lit.map(|lit| Drawing::Count(count(lit))),
                },
            ]
        }
        &Picture::Track { goal, expected, seen } => {
            let track = |square: i64| Drawing::Track {
                goal,
                square,
                percent: (100.0 * square as f64 / f64::from(goal.max(1))).clamp(TRACK_ENDS.0, TRACK_ENDS.1).round(),
                caption: say!(lang, "report-square", square = square, goal = goal),
            };
            [None, Some(track(expected)), seen.map(track)]
        }
    }
}
