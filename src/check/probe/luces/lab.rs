//! Plays a luces program from chosen dice.

use corrige_reference::luces::{ROOMS, Room, Rules};

use super::memo::Memo;
use crate::check::current::Context;
use crate::model::{Lang, Source};
use crate::play::{Dialect, Dialogue, Dice, HIGH, Halt, LOW, Record, Roll, Roller, Stage, Trail, Turn};
use crate::rubric::{Luces, Vocabulary};
use crate::runtime::trace::Lines;
use crate::runtime::{Forecast, Site};

/// A number that every program should refuse as a room.
pub const NO_ROOM: Room = 77;
/// This many games of an ordinary program take a small part of the time that a rehearsal is given.
pub const REHEARSED: usize = 128;
/// No game is played for longer than this in wait for a hint.
const LATEST_HINT: u32 = 200;

/// How to get a game going.
pub struct Setup {
    pub dialect: Dialect,
    /// A play up to the first move, with the dialect's dice.
    pub opening: Record,
    /// The prompt of the menu of modes, if there is one.
    pub menu: Memo<(), Option<Site>>,
    /// By the dice and the presses.
    played: Memo<(Vec<u64>, Vec<Room>), Record>,
}

impl Setup {
    pub fn learn(stage: &mut Stage, vocabulary: &Vocabulary, rules: &Rules) -> Result<Self, Halt> {
        // Alternating draws light about half the rooms whichever value means lit, and so does any redraw.
        let dice = [Dice::alternating(LOW, HIGH), Dice::alternating(HIGH, LOW), Dice::alternating(0.3, 0.6)];
        let dialect =
            Dialect::learn(stage, vocabulary, &["1", "2", "7", "9"].map(String::from), &dice, hints_due(rules) + 3)?;
        let opening = Dialogue::open(stage, &dialect, vocabulary, dialect.dice.clone(), &Forecast::default())?.finish();
        Ok(Self { dialect, opening, menu: Memo::default(), played: Memo::default() })
    }

    pub fn rolls(&self) -> &[Roll] {
        &self.opening.turns[0].rolls
    }
}

pub struct Lab<'a> {
    stage: &'a mut Stage,
    pub setup: &'a Setup,
    pub words: &'a Vocabulary,
    pub game: &'a Luces,
    pub rules: &'a Rules,
    pub lang: Lang,
}

impl<'a> Lab<'a> {
    pub fn new(stage: &'a mut Stage, setup: &'a Setup, context: Context<'a>, game: &'a Luces) -> Self {
        Self { stage, setup, words: &context.rubric.vocabulary, game, rules: &game.rules, lang: context.lang }
    }

    pub fn open(&mut self, dice: &Dice) -> Result<Dialogue<'_, Dice>, Halt> {
        self.open_expecting(dice, &[])
    }

    /// Sends the board's draws and the likely `moves` ahead.
    pub fn open_expecting(&mut self, dice: &Dice, moves: &[String]) -> Result<Dialogue<'_, Dice>, Halt> {
        let forecast = self.forecast(dice, moves);
        Dialogue::open(self.stage, &self.setup.dialect, self.words, dice.clone(), &forecast)
    }

    fn forecast(&self, dice: &Dice, moves: &[String]) -> Forecast {
        let draws = self.setup.rolls().iter().map(|roll| dice.share(roll)).collect();
        Forecast { draws, lines: self.setup.dialect.likely_lines(moves) }
    }

    /// Readies the first [`REHEARSED`] of these games, so that each is then quicker to [`play`](Self::play).
    pub fn rehearse<'b>(&mut self, games: impl IntoIterator<Item = (&'b Dice, &'b [Room])>) -> Result<(), Halt> {
        let games = games.into_iter().take(REHEARSED);
        let forecasts: Vec<_> = games.map(|(dice, presses)| self.forecast(dice, &typed(presses))).collect();
        Ok(self.stage.program()?.rehearse(&forecasts)?)
    }

    /// Starts a game with other answers to the prompts that are not moves.
    pub fn open_in<'b>(&'b mut self, dialect: &'b Dialect, dice: &Dice) -> Result<Dialogue<'b, Dice>, Halt> {
        Dialogue::open(self.stage, dialect, self.words, dice.clone(), &Forecast::default())
    }

    /// Presses the rooms for as long as the game goes on.
    pub fn play(&mut self, dice: &Dice, presses: &[Room]) -> Result<Record, Halt> {
        let setup = self.setup;
        let lines = typed(presses);
        let mut dialogue = self.open_expecting(dice, &lines)?;
        for line in &lines {
            if !dialogue.turn().asks() || starts_again(setup, dialogue.turn()) {
                break;
            }
            dialogue.send(line)?;
        }
        Ok(dialogue.finish())
    }

    /// For a game that several experiments share.
    pub fn play_once(&mut self, dice: &Dice, presses: &[Room]) -> Result<Record, Halt> {
        self.setup.played.get_or_try((dice.identity(), presses.to_vec()), || self.play(dice, presses))
    }

    /// `record` up to `turn`, followed line by line.
    pub fn trail(&mut self, record: &Record, turn: usize) -> Result<Option<Trail>, Halt> {
        self.trail_of(Lines::All, record, turn)
    }

    pub fn trail_of(&mut self, lines: Lines, record: &Record, turn: usize) -> Result<Option<Trail>, Halt> {
        let turn = turn.min(record.moves());
        self.stage.trail_of(lines, &record.play.steps(record.turns[turn].exchanges), typed_by(record, turn))
    }

    pub fn has_unmet_question(&self) -> bool {
        self.stage.has_unmet_question()
    }

    pub fn sources(&self) -> &[Source] {
        self.stage.sources()
    }

    /// Whether the game stopped at this turn, even if another began with no question.
    pub fn ended(&self, turn: &Turn) -> bool {
        turn.is_over() || starts_again(self.setup, turn)
    }

    /// Whether the program threw its first board away and drew another.
    pub fn redrew(&self, record: &Record) -> bool {
        record.turns[0].rolls.len() > self.setup.rolls().len()
    }
}

/// The moves after which hints begin.
pub fn hints_due(rules: &Rules) -> usize {
    rules.hint_after.min(LATEST_HINT) as usize + 1
}

pub fn typed(presses: &[Room]) -> Vec<String> {
    presses.iter().map(Room::to_string).collect()
}

fn starts_again(setup: &Setup, turn: &Turn) -> bool {
    let board_draws = setup.rolls();
    let again = |roll: &&Roll| roll.turn > 0 && board_draws.iter().any(|first| first.key == roll.key);
    !board_draws.is_empty() && turn.rolls.iter().filter(again).count() >= board_draws.len().min(ROOMS.count())
}

/// The lines that were typed before this turn's own.
pub fn typed_by(record: &Record, turn: usize) -> usize {
    turn.checked_sub(1).map_or(0, |before| record.turns[before].exchanges)
}
