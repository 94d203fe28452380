//! Where a program's games end, beside where the rules end them.

use std::rc::Rc;

use super::diagnose::evaded_ending;
use super::follow::Seen;
use super::lab::{Run, is_broken};
use super::rules::{Fix, Simulator, has};

/// A rare event comes in less than one step of this many.
const SELDOM: usize = 3;

/// One step of one play.
#[derive(Clone, Copy)]
pub struct StepOf<'a> {
    pub run: &'a Rc<Run>,
    pub seen: &'a Seen,
}

/// What became of one ending.
#[derive(Clone, Default)]
pub struct Fate<'a> {
    pub is_honoured: bool,
    /// The game went on, or broke.
    pub missed: Vec<StepOf<'a>>,
    /// It ended some turns later.
    pub late: Option<StepOf<'a>>,
    /// It ended at another limit, short of the rule's.
    pub early: Vec<StepOf<'a>>,
}

#[derive(Default)]
pub struct Endings<'a> {
    pub fates: Vec<Fate<'a>>,
    /// The limits that the program has in place of the rules'.
    pub borders: Vec<Fix>,
    /// The game ends whenever an entry acts, which it should not.
    pub fatal: Vec<(usize, StepOf<'a>)>,
    pub unexplained: Vec<StepOf<'a>>,
}

impl Fate<'_> {
    /// No play came to it.
    pub fn is_untried(&self) -> bool {
        !self.is_honoured && self.missed.is_empty() && self.early.is_empty()
    }
}

impl StepOf<'_> {
    pub fn is_broken(self) -> bool {
        self.seen.ended && self.run.ending().is_some_and(is_broken)
    }
}

/// `is_at_fault` says whether a rule is already known to be broken.
pub fn examine<'a>(
    simulator: Simulator,
    plays: &'a [(Rc<Run>, Vec<Seen>)],
    is_at_fault: &dyn Fn(usize) -> bool,
) -> Endings<'a> {
    let model = simulator.model;
    let mut endings = Endings { fates: vec![Fate::default(); model.endings.len()], ..Endings::default() };
    let mut undue: Vec<StepOf> = Vec::new();
    for (run, steps) in plays {
        let mut overdue = 0u64;
        for seen in steps.iter().filter(|seen| seen.at > 0) {
            let moment = StepOf { run, seen };
            let evaded = evaded_ending(model, seen).filter(|_| !seen.ended && seen.may_end == 0);
            for (index, fate) in endings.fates.iter_mut().enumerate() {
                let is_the_only_one = seen.may_end.count_ones() == 1;
                match (has(seen.may_end, index), has(overdue, index)) {
                    (true, true) if seen.ended && is_the_only_one => drop(fate.late.get_or_insert(moment)),
                    (_, true) => {}
                    (true, false) if moment.is_broken() && overdue == 0 => fate.missed.push(moment),
                    (true, false) if seen.ended => fate.is_honoured |= !moment.is_broken(),
                    _ if has(seen.must_end, index) || evaded == Some(index) => {
                        fate.missed.push(moment);
                        overdue |= 1 << index;
                    }
                    _ => {}
                }
            }
            let is_unknown = model
                .endings
                .iter()
                .flat_map(|it| &it.readings)
                .flat_map(|it| it.slots())
                .any(|slot| seen.after[slot].is_nan());
            if seen.ended && seen.may_end == 0 && overdue == 0 && !is_unknown && !run.steps[run.turns()].declined {
                undue.push(moment);
            }
        }
    }
    let going_on: Vec<&Seen> =
        plays.iter().flat_map(|(_, steps)| steps).filter(|seen| seen.at > 0 && !seen.ended).collect();
    let conditional = |seen: &'a Seen| {
        (0..model.entries.len()).filter(move |&it| has(seen.outcome().held, it) && model.entries[it].is_conditional())
    };
    // An ending that comes with a rare event of a broken rule is that rule's fault, and costs nothing more.
    let is_seldom =
        |entry: usize| going_on.iter().filter(|seen| has(seen.outcome().held, entry)).count() * SELDOM < going_on.len();
    let takes_it = |entry: usize| {
        let about = &model.entries[entry];
        let is_an_event = about.chance.is_some() || about.skips || about.statements().any(|it| it.slot < model.carried);
        is_at_fault(model.entries[entry].rule) && is_an_event && is_seldom(entry)
    };
    undue.retain(|it| !conditional(it.seen).any(takes_it));
    while let Some((ending, fix, explained)) = nearer_limit(simulator, &undue, &going_on) {
        endings.borders.push(fix);
        endings.fates[ending].early.extend(explained.iter().map(|&it| undue[it]));
        undue = undue.into_iter().enumerate().filter(|(it, _)| !explained.contains(it)).map(|(_, it)| it).collect();
    }
    for moment in undue {
        let is_fatal =
            |&entry: &usize| !going_on.is_empty() && !going_on.iter().any(|seen| has(seen.outcome().held, entry));
        match conditional(moment.seen).rfind(is_fatal) {
            Some(entry) => endings.fatal.push((entry, moment)),
            None => endings.unexplained.push(moment),
        }
    }
    endings
}

/// The change to one ending's limit that explains the most of these endings, and that no game which went on refutes.
fn nearer_limit(simulator: Simulator, undue: &[StepOf], going_on: &[&Seen]) -> Option<(usize, Fix, Vec<usize>)> {
    let model = simulator.model;
    let mut found = Vec::new();
    for moment in undue.iter().filter(|it| !it.is_broken() && !going_on.is_empty()) {
        let (mut gaps, mut first_gaps) = (Vec::new(), Vec::new());
        simulator.endings(&moment.seen.after, Some(&mut gaps));
        simulator.endings(&model.initial, Some(&mut first_gaps));
        for (border, gap) in gaps.into_iter().filter(|(_, gap)| !gap.is_nan()) {
            let whole_way = first_gaps.iter().find(|it| it.0 == border).map_or(1.0, |it| it.1.abs().max(1.0));
            for by in [gap, gap + gap.signum(), -1.0] {
                let (fix, variant) = (Fix::Border { border, by }, simulator.variant.with(Fix::Border { border, by }));
                let moved = Simulator { variant: &variant, ..simulator };
                let newly = |seen: &Seen| moved.endings(&seen.after, None).0 & !simulator.endings(&seen.after, None).0;
                let ending = newly(moment.seen);
                if ending != 0
                    && !found.iter().any(|(_, _, known, _)| *known == fix)
                    && going_on.iter().all(|seen| newly(seen) == 0)
                {
                    let explained: Vec<usize> =
                        (0..undue.len()).filter(|&it| !undue[it].is_broken() && newly(undue[it].seen) != 0).collect();
                    found.push((by.abs() / whole_way, ending.trailing_zeros() as usize, fix, explained));
                }
            }
        }
    }
    let best = found.into_iter().min_by(|a, b| b.3.len().cmp(&a.3.len()).then(a.0.total_cmp(&b.0)));
    best.map(|(_, ending, fix, explained)| (ending, fix, explained))
}
