//! Plays a camel race throw by throw, with dice of its own for each throw.

use std::collections::{BTreeMap, BTreeSet};

use corrige_reference::camellos::Rules;

use crate::check::current::Context;
use crate::model::Lang;
use crate::play::{Answers, Asks, Dialect, Dialogue, Dice, DrawKey, Halt, MIDDLE, Record, Roll, Roller, Stage};
use crate::rubric::{Camellos, Vocabulary};
use crate::runtime::{Forecast, Site};

/// How to get a race going.
pub struct Setup {
    pub dialect: Dialect,
    /// A play up to the first throw, with the dialect's dice.
    pub opening: Record,
}

impl Setup {
    pub fn learn(stage: &mut Stage, vocabulary: &Vocabulary, rules: &Rules) -> Result<Self, Halt> {
        // The middle of a range is a hit on the easiest hole and no stumble, whichever end a program favours.
        let dice = [MIDDLE, 0.42, 0.97, 0.03].map(Dice::all);
        let holes: Vec<String> = (1..=rules.holes.len().max(1)).map(|hole| hole.to_string()).collect();
        let dialect = Dialect::learn(stage, vocabulary, &holes, &dice, 14)?;
        let opening = Dialogue::open(stage, &dialect, vocabulary, dialect.dice.clone(), &Forecast::default())?.finish();
        Ok(Self { dialect, opening })
    }

    /// It waits at a prompt that is no plain pause or yes-or-no question, and that we could not get past.
    pub fn is_stuck(&self, vocabulary: &Vocabulary) -> bool {
        let asks = Answers::to(self.opening.play.last_output(), vocabulary).asks();
        self.opening.play.waiting().is_some() && !matches!(asks, Asks::YesOrNo | Asks::Pause)
    }
}

/// One throw of a plan. Holes are counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Throw {
    pub hole: usize,
    pub dice: Dice,
}

impl Throw {
    #[must_use]
    pub fn with(&self, key: DrawKey, share: f64) -> Self {
        Self { hole: self.hole, dice: self.dice.with(key, share) }
    }

    pub fn times(&self, count: usize) -> Vec<Self> {
        vec![self.clone(); count]
    }
}

/// Gives each draw the dice of the throw that it decides.
struct Plan<'a> {
    throws: &'a [Throw],
    /// The draws made before the prompt of their throw.
    early: &'a BTreeSet<Site>,
    spare: &'a Dice,
}

impl Roller for Plan<'_> {
    fn share(&self, roll: &Roll) -> f64 {
        let nth = if self.early.contains(&roll.key.site) { roll.turn } else { roll.turn.saturating_sub(1) };
        self.throws.get(nth).or(self.throws.last()).map_or(self.spare, |throw| &throw.dice).share(roll)
    }
}

pub struct Lab<'a> {
    stage: &'a mut Stage,
    pub setup: &'a Setup,
    pub words: &'a Vocabulary,
    pub game: &'a Camellos,
    pub rules: &'a Rules,
    pub lang: Lang,
    /// The draws of the latest turn on each hole, which the next is likely to repeat.
    habits: BTreeMap<usize, Vec<Roll>>,
}

impl<'a> Lab<'a> {
    pub fn new(stage: &'a mut Stage, setup: &'a Setup, context: Context<'a>, game: &'a Camellos) -> Self {
        Self {
            stage,
            setup,
            words: &context.rubric.vocabulary,
            game,
            rules: &game.rules,
            lang: context.lang,
            habits: BTreeMap::new(),
        }
    }

    pub fn holes(&self) -> std::ops::Range<usize> {
        0..self.rules.holes.len()
    }

    /// The squares that the rules give a hole.
    pub fn advance(&self, hole: usize) -> f64 {
        self.rules.holes[hole].advance.into()
    }

    pub fn goal(&self) -> f64 {
        self.rules.goal.into()
    }

    pub fn turn_limit(&self) -> usize {
        self.rules.turn_limit.min(1000) as usize
    }

    /// Makes the throws for as long as the race goes on.
    pub fn play(&mut self, throws: &[Throw], early: &BTreeSet<Site>) -> Result<Record, Halt> {
        let dialect = &self.setup.dialect;
        let holes: Vec<String> = throws.iter().map(|throw| (throw.hole + 1).to_string()).collect();
        let plan = Plan { throws, early, spare: &dialect.dice };
        let turns = throws.iter().map_while(|throw| self.habits.get(&throw.hole));
        let turns = std::iter::once(&self.setup.opening.turns[0].rolls).chain(turns).enumerate();
        let rolls = turns.flat_map(|(turn, rolls)| rolls.iter().map(move |roll| Roll { turn, ..*roll }));
        let forecast =
            Forecast { draws: rolls.map(|roll| plan.share(&roll)).collect(), lines: dialect.likely_lines(&holes) };
        let mut dialogue = Dialogue::open(self.stage, dialect, self.words, plan, &forecast)?;
        dialogue.make_moves(&holes)?;
        let record = dialogue.finish();
        let played = throws.iter().zip(&record.turns[1..]).filter(|(_, turn)| turn.asks());
        self.habits.extend(played.map(|(throw, turn)| (throw.hole, turn.rolls.clone())));
        Ok(record)
    }

    /// What a finished race prints once the player declines another.
    pub fn farewell(&mut self, throws: &[Throw], early: &BTreeSet<Site>) -> Result<Record, Halt> {
        let dialect = &self.setup.dialect;
        let plan = Plan { throws, early, spare: &dialect.dice };
        let mut dialogue = Dialogue::open(self.stage, dialect, self.words, plan, &Forecast::default())?;
        dialogue.make_moves(throws.iter().map(|throw| throw.hole + 1))?;
        dialogue.leave()?;
        Ok(dialogue.finish())
    }
}

/// The draws of a play, each once, in the order in which they first came.
pub fn draws_of(record: &Record) -> Vec<Roll> {
    let mut seen = BTreeSet::new();
    record.turns.iter().flat_map(|turn| &turn.rolls).filter(|roll| seen.insert(roll.key)).copied().collect()
}
