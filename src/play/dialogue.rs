//! Plays a game move by move.

use std::collections::BTreeMap;

use super::answers::{Answers, Asks};
use super::dialect::{Dialect, Role};
use super::dice::{DrawKey, Roll, Roller};
use super::halt::Halt;
use super::session::{Session, Stage};
use super::transcript::{Play, describe_end};
use crate::model::{Evidence, Lang};
use crate::rubric::Vocabulary;
use crate::runtime::{Draw, End, Forecast, Site};
use crate::screen::Screen;

/// More questions than this between two moves are a loop that our answers cannot leave.
const MOST_ASIDES: usize = 120;
/// The answers that are typed in the attempt to leave.
const MOST_REFUSALS: usize = 12;

/// Where a turn left the program.
#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// It asks for a move.
    Asking,
    /// It asks something else, such as whether to play again.
    Question(Site),
    Ended(End),
}

/// What followed one move; the first turn is the opening.
#[derive(Clone, Debug)]
pub struct Turn {
    pub screen: Screen,
    pub rolls: Vec<Roll>,
    pub state: State,
    /// The exchanges of the play up to here.
    pub exchanges: usize,
}

impl Turn {
    pub fn asks(&self) -> bool {
        self.state == State::Asking
    }

    /// The game stopped by itself, and not by a crash or a limit.
    pub fn is_over(&self) -> bool {
        matches!(self.state, State::Question(_) | State::Ended(End::Exited))
    }

    pub fn broken(&self) -> Option<&End> {
        match &self.state {
            State::Ended(end) if *end != End::Exited => Some(end),
            _ => None,
        }
    }

    /// What the program does at the end of this turn, as a sentence.
    pub fn describe(&self, lang: Lang) -> String {
        match &self.state {
            State::Asking => say!(lang, "state-asking"),
            State::Question(_) => say!(lang, "state-over"),
            State::Ended(end) => describe_end(end, lang),
        }
    }
}

/// A finished dialogue. It has at least the opening turn.
#[derive(Clone, Debug)]
pub struct Record {
    pub play: Play,
    pub turns: Vec<Turn>,
}

impl Record {
    pub fn last(&self) -> &Turn {
        &self.turns[self.moves()]
    }

    pub fn moves(&self) -> usize {
        self.turns.len() - 1
    }

    /// The play up to and including `turn`.
    pub fn evidence(&self, turn: usize, expected: String, seen: String) -> Vec<Evidence> {
        self.play.evidence(self.turns[turn.min(self.moves())].exchanges, expected, seen)
    }
}

/// Numbers the draws of one turn.
#[derive(Default)]
pub(super) struct Tracker {
    occurrences: BTreeMap<Site, u32>,
    rolls: Vec<Roll>,
}

impl Tracker {
    pub(super) fn roll(&mut self, draw: &Draw, turn: usize, roller: &dyn Roller) -> f64 {
        let occurrence = self.occurrences.entry(draw.site).or_default();
        let key = DrawKey { site: draw.site, occurrence: *occurrence };
        *occurrence += 1;
        let roll = Roll { key, range: draw.range, turn, index: self.rolls.len() };
        self.rolls.push(roll);
        roller.share(&roll)
    }
}

pub struct Dialogue<'a, R> {
    session: Session<'a>,
    vocabulary: &'a Vocabulary,
    pub dialect: &'a Dialect,
    pub roller: R,
    turns: Vec<Turn>,
}

impl<'a, R: Roller> Dialogue<'a, R> {
    /// Starts the program and goes through its opening.
    pub fn open(
        stage: &'a mut Stage,
        dialect: &'a Dialect,
        vocabulary: &'a Vocabulary,
        roller: R,
        forecast: &Forecast,
    ) -> Result<Self, Halt> {
        let mut dialogue = Self { session: stage.open(forecast)?, vocabulary, dialect, roller, turns: Vec::new() };
        dialogue.run(true)?;
        Ok(dialogue)
    }

    pub fn turn(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    /// The number of the latest turn.
    pub fn moves(&self) -> usize {
        self.turns.len() - 1
    }

    /// The prompt that the program is waiting at.
    pub fn answers(&self) -> Answers<'a> {
        Answers::to(self.session.play().last_output(), self.vocabulary)
    }

    pub fn waiting(&self) -> Option<Site> {
        self.session.play().waiting()
    }

    /// Types a line and runs up to the next move, or up to a question that ends the game.
    pub fn send(&mut self, line: &str) -> Result<&Turn, Halt> {
        self.reply(line, false)
    }

    /// Types a line and goes through the opening of a new game.
    pub fn restart(&mut self, line: &str) -> Result<&Turn, Halt> {
        self.reply(line, true)
    }

    /// Makes the moves for as long as the game asks for them.
    pub fn make_moves(&mut self, moves: impl IntoIterator<Item = impl ToString>) -> Result<&Turn, Halt> {
        for line in moves {
            if !self.turn().asks() {
                break;
            }
            self.send(&line.to_string())?;
        }
        Ok(self.turn())
    }

    /// Says no, or picks the way out of a menu, until the program ends or starts another game.
    pub fn leave(&mut self) -> Result<(), Halt> {
        let mut refusals: BTreeMap<Site, usize> = BTreeMap::new();
        for _ in 0..MOST_REFUSALS {
            let State::Question(site) = self.turn().state else { break };
            let tried = refusals.entry(site).or_default();
            let answers = self.answers();
            let ways_out = if answers.confirms_leaving() { answers.yes() } else { answers.no() };
            let Some(answer) = ways_out.into_iter().nth(*tried) else { break };
            *tried += 1;
            self.send(&answer)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Record {
        Record { play: self.session.finish(), turns: self.turns }
    }

    fn reply(&mut self, line: &str, opening: bool) -> Result<&Turn, Halt> {
        if self.waiting().is_some() {
            self.session.send(line)?;
            self.run(opening)?;
        }
        Ok(self.turn())
    }

    fn run(&mut self, opening: bool) -> Result<(), Halt> {
        let (number, mut tracker, mut text) = (self.turns.len(), Tracker::default(), String::new());
        let mut opened = Vec::new();
        let mut asides = 0;
        let state = loop {
            let site = self.session.wait(&mut |draw| tracker.roll(draw, number, &self.roller))?;
            text.push_str(self.session.play().last_output());
            let Some(site) = site else { break State::Ended(self.session.play().end.clone().unwrap_or(End::Exited)) };
            let answer = match self.dialect.role(site) {
                Some(Role::Move) => break State::Asking,
                Some(Role::Aside(answer)) => answer.as_str(),
                Some(Role::Opening(answer)) if opening && !opened.contains(&site) => {
                    opened.push(site);
                    answer.as_str()
                }
                Some(Role::Opening(_)) => break State::Question(site),
                None if self.answers().asks() == Asks::Pause => "",
                None if self.dialect.sounds_like_a_move(&self.answers()) => break State::Asking,
                None => break State::Question(site),
            };
            asides += 1;
            if asides > MOST_ASIDES {
                break State::Ended(End::Looping { place: None });
            }
            text.push('\n');
            self.session.send(answer)?;
        };
        let exchanges = self.session.play().exchanges.len();
        self.turns.push(Turn { screen: self.session.screen(text), rolls: tracker.rolls, state, exchanges });
        Ok(())
    }
}
