//! Finds which bindings the program's endings, rules and screens bear out.

use std::rc::Rc;

use super::Study;
use crate::check::game::bind::{self, Binding};
use crate::check::game::diagnose::{Workload, state_read_by};
use crate::check::game::endings;
use crate::check::game::follow::Seen;
use crate::check::game::lab::Run;
use crate::check::game::luck::Contrast;
use crate::check::game::rules::has;
use crate::play::Halt;

impl Study<'_, '_> {
    pub(super) fn confirm(&mut self) -> Result<(), Halt> {
        let plays = self.plays.clone();
        let endings = endings::examine(self.follower(&self.diagnosis.variant).simulator, &plays, &|_| false);
        let is_followed = |fate: &endings::Fate| fate.is_honoured || fate.late.is_some() || fate.early.len() > 1;
        let followed = endings.fates.iter().enumerate().filter(|(_, fate)| is_followed(fate));
        let mut is_followed = followed.fold(0, |set, (ending, _)| set | state_read_by(self.model, ending));
        // State is also borne out if it decides what a sound rule does to other state.
        for (index, entry) in
            self.model.entries.iter().enumerate().filter(|(_, it)| !self.diagnosis.variant.changes(it.rule, self.model))
        {
            let changes = |seen: &Seen, other: usize| {
                !seen.is_wrong()
                    && seen.outcome().writes.iter().any(|it| {
                        it.entry == index && it.changed && it.slot != other && self.bindings.link(it.slot).is_some()
                    })
            };
            for state in entry.conditions().flat_map(|it| it.slots()).filter(|&slot| slot < self.model.state.len()) {
                is_followed |=
                    u64::from(plays.iter().flat_map(|(_, steps)| steps).any(|seen| changes(seen, state))) << state;
            }
        }
        let least = bind::least_numbers(self.model);
        // A draw that was unknown when it was first varied may have been told since.
        let is_outdated = |it: &Contrast| it.concerns == u64::MAX && self.surveyor.levers.on(it.key).next().is_some();
        let contrasts: Vec<Contrast> = self.surveyor.contrasts.iter().filter(|it| !is_outdated(it)).cloned().collect();
        bind::confirm(self.lab, &mut self.bindings, &self.runs, &contrasts, is_followed, &least)?;
        // A count that nothing follows is confirmed if it is right on every turn. If not, the model's own is used.
        let is_open = |&state: &usize| self.model.is_a_count(state) && self.bindings.warrant([state]).is_err();
        let (mut idle, lacks) = (Vec::new(), self.missing_rules());
        for state in self.bindings.bound().filter(is_open).collect::<Vec<_>>() {
            let is_ever_wrong = |run: &Rc<Run>| self.follower(&lacks).follow(run).iter().any(|it| has(it.wrong, state));
            let link = self.bindings.link(state).filter(|_| !self.runs.iter().any(is_ever_wrong));
            idle.extend(link.is_none().then_some(state));
            self.bindings.each[state] = link.map_or(Binding::Absent, Binding::Confirmed);
        }
        self.grounds.take_if(|_| !idle.is_empty());
        if idle.is_empty() { Ok(()) } else { self.diagnose(Workload::Full) }
    }
}
