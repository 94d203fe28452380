//! The grader's account of the play under way, which turns a host's records into events.

use super::host::Silence;
use super::protocol::{self, DRAW_LIMIT, Record, Spot};
use super::recipe::Recipe;
use super::{Draw, End, Event, Forecast, Read};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Over,
    Running,
    AwaitsDraw,
    AwaitsLine,
}

#[derive(Default)]
pub struct Play {
    pub state: State,
    forecast: Forecast,
    draws_given: usize,
    lines_given: usize,
    /// Every command sent, from which a new host can reach the same point.
    pub journal: String,
    pub events: usize,
    /// The events that a new host repeats before it has any news.
    pub repeats: usize,
    /// Whether the host has left the last play and begun this one.
    pub acknowledged: bool,
    /// Set once the host has been asked to end.
    pub interrupted: Option<Silence>,
    events_since_read: u32,
    pub printed_since_read: usize,
    pub output: Vec<u8>,
}

impl Play {
    pub fn new(forecast: &Forecast) -> Self {
        Self {
            state: State::Running,
            forecast: forecast.clone(),
            journal: protocol::begin(forecast),
            ..Self::default()
        }
    }

    /// The event that `record` stands for, and whether its host can go on serving.
    pub fn interpret(&mut self, record: Record, recipe: &Recipe) -> (Event, bool) {
        let place = |spot: Spot| recipe.place(spot);
        self.events_since_read += 1;
        self.printed_since_read += self.output.len();
        let (end, host_is_sound) = match record {
            Record::Read(site) => {
                let next = self.forecast.lines.get(self.lines_given);
                let given = next.filter(|(expected, _)| *expected == site).map(|(_, line)| line.clone());
                if given.is_some() {
                    self.lines_given += 1;
                } else {
                    self.forecast.lines.clear();
                    self.state = State::AwaitsLine;
                }
                (self.events_since_read, self.printed_since_read) = (0, 0);
                return (Event::Read(Read { site, given }), true);
            }
            // A host counts draws itself, but not seeds, which may come one to a draw.
            Record::Draw(..) | Record::FixedSeed(_) if self.events_since_read > 2 * DRAW_LIMIT + 1 => {
                (End::Looping { place: None }, false)
            }
            Record::Draw(site, line, range) => {
                let given = self.forecast.draws.get(self.draws_given).copied();
                self.draws_given += 1;
                if given.is_none() {
                    self.state = State::AwaitsDraw;
                }
                return (Event::Draw(Draw { site, line, range, given }), true);
            }
            Record::FixedSeed(spot) => match place(spot) {
                Some(place) => return (Event::FixedSeed(place), true),
                None => (End::Tampered, false),
            },
            Record::Exited => (End::Exited, true),
            Record::Crashed(spot, error) => (End::Crashed { error, place: place(spot) }, true),
            Record::Looping(spot) => (End::Looping { place: place(spot) }, true),
            Record::Flooding => (End::Flooding, true),
            Record::OutOfMemory => (End::OutOfMemory, false),
            Record::LastWords(_) if self.interrupted == Some(Silence::Blocked) => (End::Stalled, false),
            Record::LastWords(spot) => (End::Looping { place: place(spot) }, false),
            Record::Ready | Record::CompileError(..) | Record::Class(..) | Record::Began | Record::Malformed => {
                (End::Tampered, false)
            }
        };
        self.state = State::Over;
        (Event::End(end), host_is_sound)
    }
}
