//! The grader's account of the play under way, which turns a host's records into events.

use std::collections::VecDeque;

use super::event::{Draw, End, Event, Forecast, Read};
use super::host::Silence;
use super::protocol::{self, DRAW_LIMIT, Record, Spot, Told};
use super::recipe::Recipe;
use super::rehearsal::Rehearsed;
use super::trace::{Expected, Report};

/// More records of variables and loops than a host sends between two turns.
const MOST_TRACE_RECORDS: u32 = 50_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Over,
    Running,
    AwaitsDraw,
    AwaitsLine,
    AwaitsTurn,
}

#[derive(Default)]
pub struct Progress {
    pub state: State,
    forecast: Forecast,
    pub expected: VecDeque<Expected>,
    trace_records: u32,
    draws_given: usize,
    lines_given: usize,
    /// Every command sent, from which a new host can reach the same point.
    pub journal: String,
    /// What is left of its rehearsal. Until that runs out, no host is making this play.
    pub rehearsed: Option<Rehearsed>,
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
    /// The latest, until it is taken.
    pub told: Option<Told>,
}

impl Progress {
    pub fn new(forecast: &Forecast) -> Self {
        Self {
            state: State::Running,
            forecast: forecast.clone(),
            journal: protocol::begin(forecast),
            ..Self::default()
        }
    }

    pub fn traced(command: String, expected: Vec<Expected>) -> Self {
        Self { state: State::Running, journal: command, expected: expected.into(), ..Self::default() }
    }

    pub fn with(self, rehearsed: Rehearsed) -> Self {
        Self { rehearsed: Some(rehearsed), ..self }
    }

    pub fn is_of(&self, forecast: &Forecast) -> bool {
        self.forecast == *forecast
    }

    /// The answer that the host already had for this event. If it had none, it now waits in the state `awaiting`.
    fn take_expected(&mut self, is_it: impl Fn(&Expected) -> bool, awaiting: State) -> Option<Expected> {
        let answer = self.expected.pop_front().filter(is_it);
        if answer.is_none() {
            self.expected.clear();
            self.state = awaiting;
        }
        answer
    }

    fn start_turn(&mut self) {
        (self.events_since_read, self.printed_since_read, self.trace_records) = (0, 0, 0);
    }

    /// What `record` stands for, and whether its host can go on serving.
    pub fn interpret(&mut self, record: Record, recipe: &Recipe) -> (Report, bool) {
        let place = |spot: Spot| recipe.place(spot);
        match record {
            Record::Variables(..) | Record::Error(_) | Record::Loop(_) => self.trace_records += 1,
            _ => self.events_since_read += 1,
        }
        self.printed_since_read += self.output.len();
        let (end, host_is_sound) = match record {
            _ if self.trace_records > MOST_TRACE_RECORDS => (End::Tampered, false),
            Record::Variables(spot, values) => return (Report::Variables(place(spot), values), true),
            Record::Error(error) => return (Report::Error(error), true),
            Record::Loop(id) => return (Report::Loop(id), true),
            Record::Turn => {
                self.start_turn();
                let answer = self.take_expected(|it| *it == Expected::Turn, State::AwaitsTurn);
                return (Report::Turn { expected: answer.is_some() }, true);
            }
            Record::Read(site) => {
                let next = self.forecast.lines.get(self.lines_given);
                let mut given = next.filter(|(expected, _)| *expected == site).map(|(_, line)| line.clone());
                if given.is_some() {
                    self.lines_given += 1;
                } else {
                    self.forecast.lines.clear();
                    let is_it = |it: &Expected| matches!(it, Expected::Read(at, _) if *at == site);
                    if let Some(Expected::Read(_, line)) = self.take_expected(is_it, State::AwaitsLine) {
                        given = Some(line);
                    }
                }
                self.start_turn();
                return (Report::Event(Event::Read(Read { site, given })), true);
            }
            // A host counts draws itself, but not seeds, which may come one to a draw.
            Record::Draw(..) | Record::FixedSeed(_) if self.events_since_read > 2 * DRAW_LIMIT + 1 => {
                (End::Looping { place: None }, false)
            }
            Record::Draw(site, line, range) => {
                let mut given = self.forecast.draws.get(self.draws_given).copied();
                self.draws_given += 1;
                let is_it = |it: &Expected| matches!(it, Expected::Draw(at, _) if *at == site);
                if given.is_none()
                    && let Some(Expected::Draw(_, share)) = self.take_expected(is_it, State::AwaitsDraw)
                {
                    given = Some(share);
                }
                return (Report::Event(Event::Draw(Draw { site, line, range, given })), true);
            }
            Record::FixedSeed(spot) => match place(spot) {
                Some(place) => return (Report::Event(Event::FixedSeed(place)), true),
                None => (End::Tampered, false),
            },
            Record::Exited => (End::Exited, true),
            Record::Crashed(spot, error) => (End::Crashed { error, place: place(spot) }, true),
            Record::Looping(spot) => (End::Looping { place: place(spot) }, true),
            Record::Flooding => (End::Flooding, true),
            Record::OutOfMemory => (End::OutOfMemory, false),
            Record::LastWords(_) if self.interrupted == Some(Silence::Blocked) => (End::Stalled, false),
            Record::LastWords(spot) => (End::Looping { place: place(spot) }, false),
            Record::Ready
            | Record::CompileError(..)
            | Record::Class(..)
            | Record::Began
            | Record::Told(_)
            | Record::Malformed => (End::Tampered, false),
        };
        self.state = State::Over;
        (Report::Event(Event::End(end)), host_is_sound)
    }
}
