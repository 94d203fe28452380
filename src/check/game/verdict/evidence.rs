//! Turns a play into evidence: all its draws and inputs, the screens that matter, and a line of source.

use crate::check::game::lab::{Happening, Run, Step as Turn};
pub use crate::check::proof::Proof;
use crate::model::{Step, printable};
use crate::play::{KEPT_DRAWS, OMITTED};
use crate::runtime::Place;
use crate::screen::clip;

/// The last screens are shown, after the opening. Those between are left out.
const SHOWN_TURNS: usize = 4;
const KEPT_BYTES: usize = 4000;

impl Proof {
    /// Shown by `run` up to the end of step `at`.
    pub(super) fn new(run: &Run, at: usize, message: String, expected: String, seen: String) -> Self {
        let at = at.min(run.turns());
        let mut steps = Vec::new();
        for (index, turn) in run.steps[..=at].iter().enumerate() {
            write_turn(turn, index == 0 || index + SHOWN_TURNS > at, &mut steps);
        }
        if run.steps[at].ending.is_none() {
            omit(&mut steps);
        }
        Self::of_steps(steps, run.steps[at].ending.as_ref(), message, expected, seen)
    }
}

fn omit(steps: &mut Vec<Step>) {
    let last_output =
        steps.iter().rev().find_map(|step| if let Step::Output { text } = step { Some(text) } else { None });
    if last_output.is_none_or(|text| text != OMITTED) {
        steps.push(Step::Output { text: OMITTED.into() });
    }
}

fn write_turn(turn: &Turn, is_shown: bool, steps: &mut Vec<Step>) {
    let raw = turn.screen.raw();
    let kept = clip(raw, if is_shown { KEPT_BYTES } else { 0 });
    let (mut from, mut draws) = (0, 0);
    let print = |from: usize, to: usize, steps: &mut Vec<Step>| {
        let text = printable(kept.get(from..to.min(kept.len())).unwrap_or_default());
        steps.extend((!text.is_empty()).then_some(Step::Output { text }));
        if to > kept.len().max(from) {
            omit(steps);
        }
    };
    for (at, happening) in &turn.happenings {
        let step = match happening {
            Happening::Draw(drawn, _) if draws < KEPT_DRAWS => drawn.step(),
            Happening::Read(_, line, _) => Step::Input { text: line.clone() },
            _ => continue,
        };
        draws += 1;
        print(from, *at, steps);
        // The screen has a line break after each answer, which the program did not print.
        from = at + usize::from(matches!(step, Step::Input { .. }));
        steps.push(step);
    }
    print(from, raw.len(), steps);
}

/// The line that last changed one of these variables in a step of a play by lines.
pub fn last_change<'a>(turn: &'a Turn, variables: &[usize]) -> Option<&'a Place> {
    turn.happenings.iter().rev().find_map(|(_, happening)| match happening {
        Happening::Change(variable, place) if variables.contains(variable) => Some(place),
        _ => None,
    })
}

/// The line of the latest draw at one of these sites, up to step `at` of a play by lines.
pub fn last_draw<'a>(run: &'a Run, at: usize, is_it: &dyn Fn(crate::runtime::Site) -> bool) -> Option<&'a Place> {
    run.steps.iter().take(at + 1).flat_map(|step| &step.happenings).rev().find_map(|(_, happening)| match happening {
        Happening::Draw(drawn, place) if is_it(drawn.draw.site) => place.as_ref(),
        _ => None,
    })
}
