//! Learns a dialect by experiment: the prompt for moves is the one in the game's loop whose answer matters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Dialect, Role};
use crate::play::dialogue::Tracker;
use crate::play::{Answers, Asks, Dice, Halt, MIDDLE, Play, Stage};
use crate::rubric::Vocabulary;
use crate::runtime::{Forecast, Site};

/// Reads in a trial play, and the visits that make a prompt part of the game's loop.
const TRIAL_READS: usize = 16;
const RECURRING: usize = 3;
const MOST_TRIALS: usize = 32;
const MOST_LATE_PROMPTS: usize = 4;
/// At most, with its pauses and offers.
const READS_OF_A_MOVE: usize = 5;

impl Dialect {
    /// `moves` are valid moves that differ in effect. Each of `dice` is tried until one lets the player move.
    /// A game of `long_game` moves must meet the prompts that only come late, such as the offer of a hint.
    pub fn learn(
        stage: &mut Stage,
        vocabulary: &Vocabulary,
        moves: &[String],
        dice: &[Dice],
        long_game: usize,
    ) -> Result<Self, Halt> {
        let mut best: Option<(Confidence, Self)> = None;
        // Unlucky dice look like a wrong answer, so all the dice get a chance before any answer is changed.
        for (trials, dice) in
            [1, MOST_TRIALS].into_iter().flat_map(|trials| dice.iter().map(move |dice| (trials, dice)))
        {
            let enough = if trials == 1 { MovePrompt::Named } else { MovePrompt::Loop };
            if best.as_ref().is_some_and(|((found, _), _)| *found >= enough) {
                break;
            }
            let mut learner = Learner { stage, vocabulary, moves, dice, long_game, answers: BTreeMap::new() };
            let (confidence, dialect) = learner.learn(trials)?;
            if best.as_ref().is_none_or(|(most, _)| confidence > *most) {
                best = Some((confidence, dialect));
            }
        }
        Ok(best.map_or_else(|| Self::silent(Dice::all(MIDDLE)), |(_, dialect)| dialect))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MovePrompt {
    Nothing,
    /// A prompt that is asked once, or whose answer changes nothing.
    OneMove,
    Loop,
    /// A loop whose prompt also has the words for a move.
    Named,
}

/// Of two loops, the game's is the one with fewer prompts: the other also goes through the menu.
type Confidence = (MovePrompt, Reverse<usize>);

struct Learner<'a> {
    stage: &'a mut Stage,
    vocabulary: &'a Vocabulary,
    moves: &'a [String],
    dice: &'a Dice,
    long_game: usize,
    /// For each prompt, the answers not yet ruled out. The first is in use.
    answers: BTreeMap<Site, Vec<String>>,
}

impl Learner<'_> {
    /// Changes one answer at a time, starting from where the play got stuck, until a loop of moves appears.
    fn learn(&mut self, trials: usize) -> Result<(Confidence, Dialect), Halt> {
        let first = self.trial(None)?;
        let first_answers = self.answers.clone();
        let mut play = first.clone();
        for left in (0..trials).rev() {
            if let Some(site) = self.move_prompt(&play)? {
                let found =
                    if self.prompt(&play, site).asks() == Asks::Move { MovePrompt::Named } else { MovePrompt::Loop };
                return Ok(((found, Reverse(recurring(&play).len())), self.settle(&play, site)?));
            }
            let open = |site: &Site| self.prompt(&play, *site).asks() != Asks::Move && self.answers[site].len() > 1;
            let Some(stuck) = route(&play).into_iter().rev().find(open).filter(|_| left > 0) else { break };
            self.answers.entry(stuck).and_modify(|answers| drop(answers.remove(0)));
            play = self.trial(None)?;
        }
        // No loop of moves: a game of one move, or one whose moves change nothing.
        self.answers = first_answers;
        let of_kind = |kind| route(&first).into_iter().rev().find(|&site| self.prompt(&first, site).asks() == kind);
        // A question that comes back before anything is drawn is one that we have not got past.
        let draws = first.exchanges.iter().any(|exchange| !exchange.draws.is_empty());
        let unknown = of_kind(Asks::Unknown).filter(|site| draws || !recurring(&first).contains(site));
        // A game that only waits for Enter on each turn still has turns.
        let pause = of_kind(Asks::Pause).filter(|site| draws && recurring(&first).contains(site));
        match of_kind(Asks::Move).or(unknown).or(pause) {
            Some(site) => Ok(((MovePrompt::OneMove, Reverse(0)), self.settle(&first, site)?)),
            None => Ok(((MovePrompt::Nothing, Reverse(0)), Dialect::silent(self.dice.clone()))),
        }
    }

    /// A short play with the answers in use, but for one prompt.
    fn trial(&mut self, instead: Option<(Site, &str)>) -> Result<Play, Halt> {
        let mut session = self.stage.open(&Forecast::default())?;
        let mut visits: BTreeMap<Site, usize> = BTreeMap::new();
        for _ in 0..TRIAL_READS {
            let mut tracker = Tracker::default();
            let Some(site) = session.wait(&mut |draw| tracker.roll(draw, 0, self.dice))? else { break };
            let visited = visits.entry(site).or_default();
            *visited += 1;
            if *visited > RECURRING {
                break;
            }
            let guess = || Answers::to(session.play().last_output(), self.vocabulary).onward(&self.moves[0]);
            let usual = &self.answers.entry(site).or_insert_with(guess)[0];
            session.send(instead.filter(|(other, _)| *other == site).map_or(usual, |(_, line)| line))?;
        }
        Ok(session.finish())
    }

    fn prompt(&self, play: &Play, site: Site) -> Answers<'_> {
        let asking = play.exchanges.iter().find(|exchange| exchange.read == Some(site));
        Answers::to(asking.map_or("", |exchange| &exchange.output), self.vocabulary)
    }

    /// The prompt of the loop that accepts the different moves and answers them differently.
    fn move_prompt(&mut self, play: &Play) -> Result<Option<Site>, Halt> {
        let mut recurring = recurring(play);
        recurring.retain(|site| self.answers[site][0] == self.moves[0]);
        recurring.sort_by_key(|&site| self.prompt(play, site).asks() != Asks::Move);
        let named = recurring.first().copied().filter(|&site| self.prompt(play, site).asks() == Asks::Move);
        if named.is_some() && recurring.len() == 1 {
            return Ok(named);
        }
        for site in recurring {
            let (mut accepted, mut matters) = (0, false);
            for other in &self.moves[1..] {
                let tried = self.trial(Some((site, other)))?;
                if rhythm(&tried, site) == rhythm(play, site) {
                    accepted += 1;
                    matters |=
                        !tried.exchanges.iter().map(|it| &it.output).eq(play.exchanges.iter().map(|it| &it.output));
                }
            }
            if matters && accepted * 2 > self.moves.len() - 1 {
                return Ok(Some(site));
            }
        }
        Ok(named)
    }

    /// Gives every prompt of `play` its role, given the one that asks for moves.
    fn settle(&mut self, play: &Play, move_site: Site) -> Result<Dialect, Halt> {
        let (sites, looping) = (route(play), recurring(play));
        let move_wording = self.prompt(play, move_site).prompt.wording();
        let mut dialect = Dialect { move_wording, ..Dialect::silent(self.dice.clone()) };
        let first_move = sites.iter().position(|&site| site == move_site).unwrap_or(0);
        for (at, &site) in sites.iter().enumerate() {
            if dialect.roles.contains_key(&site) {
                continue;
            }
            let prompt = self.prompt(play, site);
            // A first turn written out before the loop asks from a place of its own.
            let first_turn = !looping.contains(&site) && self.opens_the_moves(play, site, &dialect);
            let pauses = prompt.asks() == Asks::Pause;
            if site == move_site || first_turn {
                dialect.roles.insert(site, Role::Move);
            } else if looping.contains(&site) || at < first_move {
                let enter_works = pauses && route(&self.trial(Some((site, "")))?) == sites;
                let answer = if enter_works { String::new() } else { self.answers[&site][0].clone() };
                let mid_game = looping.contains(&site) || dialect.asks_for_moves();
                dialect.roles.insert(site, if mid_game { Role::Aside(answer) } else { Role::Opening(answer) });
            }
        }
        self.meet_late_prompts(dialect)
    }

    fn opens_the_moves(&self, play: &Play, site: Site, dialect: &Dialect) -> bool {
        let prompt = self.prompt(play, site);
        let is_menu = prompt.option(&self.vocabulary.modes).is_some() || prompt.option(&self.vocabulary.quit).is_some();
        self.answers.get(&site).is_some_and(|answers| answers[0] == self.moves[0])
            && !is_menu
            && (dialect.is_worded_as_a_move(&prompt) || prompt.asks() == Asks::Move)
    }

    /// Plays a long game. A new prompt that some refusal turns back into the usual one is an aside.
    fn meet_late_prompts(&mut self, mut dialect: Dialect) -> Result<Dialect, Halt> {
        for _ in 0..MOST_LATE_PROMPTS {
            let play = self.follow(&dialect)?;
            dialect.route = route(&play);
            let Some(site) = play.waiting().filter(|&site| dialect.role(site).is_none()) else { break };
            let prompt = Answers::to(play.last_output(), self.vocabulary);
            let pause = (prompt.asks() == Asks::Pause).then(String::new);
            let go_on = prompt.option(&self.vocabulary.hint).map(|_| self.moves[0].clone());
            let mut role = None;
            for answer in pause.into_iter().chain(prompt.no()).chain(go_on) {
                let candidate = Role::Aside(answer);
                let next =
                    route(&self.follow(&dialect.with(site, candidate.clone()))?).get(dialect.route.len()).copied();
                if next.is_some_and(|next| matches!(dialect.role(next), Some(Role::Move | Role::Aside(_)))) {
                    role = Some(candidate);
                    break;
                }
            }
            match role.or_else(|| dialect.sounds_like_a_move(&prompt).then_some(Role::Move)) {
                Some(role) => dialect = dialect.with(site, role),
                None => break,
            }
        }
        Ok(dialect)
    }

    /// Makes the first move over and over, up to a prompt that has no role.
    fn follow(&mut self, dialect: &Dialect) -> Result<Play, Halt> {
        let mut session = self.stage.open(&Forecast::default())?;
        let mut moves = 0;
        for _ in 0..self.long_game * READS_OF_A_MOVE {
            let mut tracker = Tracker::default();
            let site = session.wait(&mut |draw| tracker.roll(draw, 0, self.dice))?;
            let Some(role) = site.and_then(|site| dialect.role(site)) else { break };
            moves += usize::from(*role == Role::Move);
            if moves > self.long_game {
                break;
            }
            session.send(role.answer().unwrap_or(&self.moves[0]))?;
        }
        Ok(session.finish())
    }
}

fn route(play: &Play) -> Vec<Site> {
    play.exchanges.iter().filter_map(|exchange| exchange.read).collect()
}

/// The prompts of the game's loop, in the order in which they first came.
fn recurring(play: &Play) -> Vec<Site> {
    let sites = route(play);
    let mut seen = BTreeSet::new();
    let often = |site: &Site| sites.iter().filter(|other| *other == site).count() >= RECURRING;
    sites.iter().copied().filter(|site| often(site) && seen.insert(*site)).collect()
}

/// At which reads a prompt came, the first few times.
fn rhythm(play: &Play, site: Site) -> Vec<usize> {
    route(play).iter().enumerate().filter(|(_, other)| **other == site).map(|(at, _)| at).take(RECURRING).collect()
}
