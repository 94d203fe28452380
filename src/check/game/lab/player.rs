//! Answers a program's draws and questions as a plan says. It does no I/O, so a copy of it can play ahead.

use super::manner::{Cut, Manner, Role};
use super::plan::Plan;
use super::run::digest;
use crate::play::DrawKey;
use crate::runtime::trace::Expected;
use crate::runtime::{End, Site};

/// More questions than this in one turn are a loop that our answers cannot leave.
const MOST_READS: usize = 40;
/// A play that is not yet cut into turns stops at either of these.
const UNCUT_READS: usize = 18;
const UNCUT_DRAWS: usize = 90;
/// What follows a draw is remembered for each of this many bands of its share.
const SHARE_BANDS: f64 = 40.0;
/// A question that is no move, and comes this often in one turn, wants an answer that we lack.
const MOST_REPEATS: usize = 20;

/// Something that the program waits at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Draw(Site),
    Read(Site),
    Turn,
}

#[derive(Clone)]
pub struct Player<'a> {
    plan: &'a Plan,
    /// The opening is step 0.
    pub step: usize,
    /// The action of this step, once it has been asked for.
    pub chosen: Option<usize>,
    /// The latest draw.
    pub key: DrawKey,
    /// Set when the player stops because the game is over.
    pub ending: Option<End>,
    /// Set when it stops because the program does not take its answer. That turn then proves nothing.
    pub is_refused: bool,
    draws: Vec<Site>,
    reads: Vec<Site>,
    heads: usize,
    last: Option<(Cue, u64)>,
}

impl<'a> Player<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let (key, (draws, reads)) = (DrawKey { site: Site(0), occurrence: 0 }, Default::default());
        Self { plan, step: 0, chosen: None, key, ending: None, is_refused: false, draws, reads, heads: 0, last: None }
    }

    /// What the next cue is likely to depend on, the more exact first.
    pub fn habit_keys(&self) -> [u64; 2] {
        let repeats = self.key.occurrence;
        [digest(&(self.last, repeats, self.plan.at(self.step).action)), digest(&(self.last.map(|it| it.0), repeats))]
    }

    /// `None` if the play stops here.
    pub fn meet(&mut self, cue: Cue, manner: &Manner) -> Option<Expected> {
        if self.begins_a_turn(cue, manner) {
            // After its last turn a loop may still test its condition and end, so the next turn is begun.
            if self.step > self.plan.turns() || (self.step == self.plan.turns() && cue != Cue::Turn) {
                return None;
            }
            self.step += 1;
            self.chosen = None;
            self.draws.clear();
            self.reads.clear();
        }
        let (answer, mark) = match cue {
            Cue::Turn => (Expected::Turn, 0),
            Cue::Draw(site) => {
                self.draw(site, manner).map(|share| (Expected::Draw(site, share), (share * SHARE_BANDS) as u64))?
            }
            Cue::Read(site) => self.read(site, manner).map(|line| (Expected::Read(site, line), 0))?,
        };
        self.last = Some((cue, mark));
        Some(answer)
    }

    fn begins_a_turn(&mut self, cue: Cue, manner: &Manner) -> bool {
        match (manner.cut, cue) {
            (Cut::Loop { every, .. }, Cue::Turn) => {
                self.heads += 1;
                (self.heads - 1).is_multiple_of(every)
            }
            (Cut::Read, Cue::Read(site)) => {
                manner.questions.get(&site).is_some_and(|it| Some(it.original) == manner.first_question)
            }
            (Cut::Draw(first), Cue::Draw(site)) => first == site,
            _ => false,
        }
    }

    fn is_past_the_plan(&self) -> bool {
        self.step > self.plan.turns()
    }

    fn draw(&mut self, site: Site, manner: &Manner) -> Option<f64> {
        let is_done = self.is_past_the_plan() && !manner.asks_for_moves();
        if is_done || (manner.cut == Cut::Unknown && self.draws.len() >= UNCUT_DRAWS) {
            return None;
        }
        self.key = DrawKey { site, occurrence: self.draws.iter().filter(|&&other| other == site).count() as u32 };
        let is_for_later =
            manner.conduct.early.contains(&site) || (self.step == 0 && manner.conduct.stale.contains(&self.key));
        let share = self.plan.at(self.step + usize::from(is_for_later)).dice.share(self.key, self.draws.len());
        self.draws.push(site);
        Some(share)
    }

    fn read(&mut self, site: Site, manner: &Manner) -> Option<String> {
        let question = manner.questions.get(&site)?;
        let is_uncut = manner.cut == Cut::Unknown;
        if (is_uncut && self.reads.len() >= UNCUT_READS) || (self.is_past_the_plan() && question.is_for_a_move()) {
            return None;
        }
        let repeats = self.reads.iter().filter(|&&other| other == question.original).count();
        let is_not_understood = match question.role {
            Role::Number(_) => repeats > 0,
            Role::Aside => repeats >= MOST_REPEATS,
            Role::Opening | Role::Choice | Role::Unforeseen => false,
        };
        if is_not_understood && !is_uncut {
            self.is_refused = true;
            return None;
        }
        let is_over = match question.role {
            Role::Opening => self.step > 0,
            Role::Unforeseen => repeats >= question.answers.len(),
            _ => false,
        };
        if is_over || self.reads.len() >= MOST_READS {
            self.ending = Some(if is_over { End::Exited } else { End::Looping { place: None } });
            return None;
        }
        self.reads.push(question.original);
        let orders = self.plan.at(self.step);
        // A menu that comes back in the same turn has refused the move.
        let is_refused = question.role == Role::Choice && repeats > 0 && !is_uncut;
        let action = if is_refused { (repeats - 1) % manner.conduct.actions.len() } else { orders.action };
        if question.is_for_a_move() && (is_refused || self.chosen.is_none()) {
            self.chosen = Some(action);
        }
        let usual = question.answers.first();
        Some(match (&question.role, manner.conduct.actions.get(action).and_then(|it| it.get(&question.original))) {
            (_, Some(line)) => line.clone(),
            (&Role::Number(nth), None) => {
                orders.numbers.get(nth).map_or_else(|| usual.cloned(), |it| Some(it.to_string()))?
            }
            (Role::Unforeseen, None) => question.answers.get(repeats)?.clone(),
            (_, None) => usual?.clone(),
        })
    }
}
