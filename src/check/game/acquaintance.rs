//! The first experiments on a program: how to talk to it, and which of its variables may be the state.

use std::rc::Rc;

use super::bind::{self, Binding, Bindings, Exploration, RatedLinks};
use super::lab::{Conduct, Lab, Orders, Plan, Run};
use super::luck;
use super::talk::{self, WayIn};
use crate::check::game::rules::Valid;
use crate::play::Halt;
use crate::rubric::game::Model;

/// What is learnt of a program once, whatever theory is then tried.
pub struct Acquaintance {
    pub talk: WayIn,
    pub conduct: Conduct,
    pub numbers: Vec<Valid>,
    pub plain: Orders,
    pub glimpse: Rc<Run>,
    /// `None` for a program that cannot be played.
    pub explored: Option<(Exploration, RatedLinks)>,
    /// Some variable changes only with a very small chance.
    pub has_rare_luck: bool,
}

impl Acquaintance {
    pub fn make(lab: &mut Lab, model: &Model) -> Result<Self, Halt> {
        let numbers = bind::typed_numbers(model);
        let talk = talk::learn(lab, model, &numbers)?;
        let plain = Orders { action: 0, numbers: numbers.iter().map(|it| it.usual).collect(), dice: talk.dice.clone() };
        let glimpse = lab.play(&Plan::new(talk.dice.clone(), [plain.clone(), plain.clone()]))?;
        let (mut explored, mut has_rare_luck) = (None, false);
        let breaks_at_once = glimpse.turns() == 0 && glimpse.ending().is_some_and(super::lab::is_broken);
        if !talk.is_stuck && !breaks_at_once {
            let mut exploration = bind::explore(lab, &talk.dice, &numbers)?;
            let mut candidates = bind::candidates(lab, model, &exploration, &numbers);
            let hangs = exploration.all().any(|run| luck::hangs(run));
            if candidates.leave_a_gap(model)
                && !hangs
                && bind::explore_rare_luck(lab, &mut exploration, &talk.dice, &plain)?
            {
                (candidates, has_rare_luck) = (bind::candidates(lab, model, &exploration, &numbers), true);
            }
            explored = Some((exploration, candidates));
        }
        Ok(Self { talk, conduct: lab.manner().conduct.clone(), numbers, plain, glimpse, explored, has_rare_luck })
    }

    pub fn likeliest(&self, model: &Model) -> Vec<Binding> {
        self.explored.as_ref().map_or_else(|| Bindings::none(model).each, |(_, it)| it.likeliest.clone())
    }

    pub fn instead(&self, current: &[Binding], state: usize, may_be_missing: bool) -> Vec<(Vec<Binding>, f64)> {
        self.explored
            .as_ref()
            .map_or_else(Vec::new, |(_, candidates)| candidates.instead(current, state, may_be_missing))
    }
}
