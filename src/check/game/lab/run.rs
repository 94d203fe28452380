//! What happened in one play, step by step.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::manner::{Cut, Manner, Role};
use super::plan::Plan;
use crate::play::{DrawKey, Drawn};
use crate::runtime::{End, Place, Range, Site};
use crate::screen::{Screen, Screens, wording};

/// A last round that only counts changes one variable.
const FEWEST_CHANGES: usize = 2;

pub fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Debug)]
pub enum Happening {
    /// With its place, in a play by lines.
    Draw(Drawn, Option<Place>),
    /// With whether a variable had changed since the last read.
    Read(Site, String, bool),
    Loop(u32),
    /// Only in a play by lines.
    Change(usize, Place),
}

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub key: DrawKey,
    pub range: Range,
    pub share: f64,
}

/// The opening, or one turn.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub screen: Screen,
    /// Each with how much of the screen came before it.
    pub happenings: Vec<(usize, Happening)>,
    /// The draws that it uses, some of which may have been made earlier.
    pub rolls: Vec<Roll>,
    /// The action taken. `None` if no move was asked for.
    pub chosen: Option<usize>,
    /// The variables at its end. One that is unknown is NaN, or missing.
    after: Vec<f64>,
    /// The variables when it asked for the move.
    at_question: Vec<f64>,
    pub ending: Option<End>,
    /// Whether a question was declined blindly, which may be why the game ended.
    pub declined: bool,
    pub fixed_seed: Option<Place>,
    /// Where it begins, in a play by lines.
    pub place: Option<Place>,
    wording: OnceCell<Vec<u64>>,
}

impl Step {
    pub fn after(&self, variable: usize) -> f64 {
        self.after.get(variable).copied().unwrap_or(f64::NAN)
    }

    /// Whether a variable is known at the end of both steps, with two values.
    pub fn differs_from(&self, other: &Self, variable: usize) -> bool {
        (self.after(variable) - other.after(variable)).abs() > 0.0
    }

    /// How many variables the program was known to have.
    pub fn variables(&self) -> usize {
        self.after.len()
    }

    pub fn at_question(&self, variable: usize) -> f64 {
        self.at_question.get(variable).copied().unwrap_or(f64::NAN)
    }

    pub fn share(&self, key: DrawKey) -> Option<f64> {
        self.rolls.iter().find(|roll| roll.key == key).map(|roll| roll.share)
    }

    /// A digest of each line, without its numbers and spaces.
    pub fn wording(&self) -> &[u64] {
        self.wording.get_or_init(|| {
            self.screen.raw().lines().map(wording).filter(|line| !line.is_empty()).map(|line| digest(&line)).collect()
        })
    }

    pub fn reads(&self) -> impl Iterator<Item = Site> {
        self.happenings.iter().filter_map(|(_, it)| if let Happening::Read(site, ..) = it { Some(*site) } else { None })
    }

    pub fn draws(&self) -> impl Iterator<Item = Site> {
        self.happenings
            .iter()
            .filter_map(|(_, it)| if let Happening::Draw(it, _) = it { Some(it.draw.site) } else { None })
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    pub plan: Plan,
    /// The opening, and then each turn.
    pub steps: Vec<Step>,
}

impl Run {
    pub fn turns(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn ending(&self) -> Option<&End> {
        self.steps[self.turns()].ending.as_ref()
    }

    /// The step that the plan ended on, if the game got there.
    pub fn planned_last(&self) -> Option<&Step> {
        self.steps.get(self.plan.turns())
    }
}

pub(super) struct Recorder<'a> {
    plan: &'a Plan,
    screens: &'a mut Screens,
    done: Vec<Step>,
    step: Step,
    output: String,
    /// What was printed since the last read, in earlier steps.
    unanswered: String,
    read_at: usize,
    variables: Vec<f64>,
    has_news: bool,
    /// The variables when an unforeseen question came: the game may be over, and about to be set up again.
    frozen: Option<Vec<f64>>,
    for_next_turn: Vec<Roll>,
    for_every_turn: Vec<Roll>,
}

impl<'a> Recorder<'a> {
    pub fn new(plan: &'a Plan, screens: &'a mut Screens) -> Self {
        let (done, step, output, unanswered, variables, for_next_turn, for_every_turn) = Default::default();
        let (read_at, has_news, frozen) = (0, false, None);
        Self {
            plan,
            screens,
            done,
            step,
            output,
            unanswered,
            read_at,
            variables,
            has_news,
            frozen,
            for_next_turn,
            for_every_turn,
        }
    }

    pub fn turns(&self) -> usize {
        self.done.len()
    }

    pub fn step(&mut self) -> &mut Step {
        &mut self.step
    }

    pub fn output(&mut self) -> &mut String {
        &mut self.output
    }

    pub fn since_last_read(&self) -> &str {
        Some(&self.output[self.read_at..]).filter(|text| !text.trim().is_empty()).unwrap_or(&self.unanswered)
    }

    pub fn note(&mut self, happening: Happening) {
        self.step.happenings.push((self.output.len(), happening));
    }

    pub fn change(&mut self, variable: usize, value: f64, place: Option<&Place>) {
        if self.variables.len() <= variable {
            self.variables.resize(variable + 1, f64::NAN);
        }
        self.variables[variable] = value;
        self.has_news = true;
        if let Some(place) = place {
            self.note(Happening::Change(variable, place.clone()));
        }
    }

    pub fn draw(&mut self, key: DrawKey, drawn: Drawn, place: Option<Place>, manner: &Manner) {
        let roll = Roll { key, range: drawn.draw.range, share: drawn.share };
        match () {
            () if self.done.is_empty() && manner.conduct.stale.contains(&key) => self.for_every_turn.push(roll),
            () if manner.conduct.early.contains(&key.site) => self.for_next_turn.push(roll),
            () => self.step.rolls.push(roll),
        }
        self.note(Happening::Draw(drawn, place));
    }

    pub fn read(&mut self, site: Site, line: &str, chosen: Option<usize>, manner: &Manner) {
        if self.step.chosen.is_none() && chosen.is_some() {
            self.step.at_question.clone_from(&self.variables);
        }
        self.step.chosen = chosen;
        if manner.questions.get(&site).is_some_and(|question| question.role == Role::Unforeseen) {
            self.frozen.get_or_insert_with(|| self.variables.clone());
        }
        let has_news = std::mem::take(&mut self.has_news);
        self.note(Happening::Read(site, line.to_owned(), has_news));
        // The terminal would echo the line's ending. Evidence leaves this out again.
        self.output.push('\n');
        self.read_at = self.output.len();
        self.unanswered.clear();
    }

    fn close_step(&mut self) {
        self.unanswered = self.since_last_read().to_owned();
        self.read_at = 0;
        self.step.screen = self.screens.get(std::mem::take(&mut self.output));
        self.step.after.clone_from(&self.variables);
        self.done.push(std::mem::take(&mut self.step));
    }

    pub fn start_turn(&mut self, place: Option<Place>) {
        self.close_step();
        self.frozen = None;
        self.step.place = place;
        self.step.rolls = [&self.for_every_turn[..], &std::mem::take(&mut self.for_next_turn)].concat();
    }

    pub fn finish(mut self, ending: Option<End>, manner: &Manner) -> Run {
        self.step.declined = self.frozen.is_some();
        let declined = self.frozen.take().filter(|_| ending.is_some() && manner.cut != Cut::Unknown);
        // A program may break on an answer that was only our guess.
        self.step.ending = if declined.is_some() { Some(End::Exited) } else { ending };
        self.variables = declined.unwrap_or(self.variables);
        self.close_step();
        let mut steps = self.done;
        if matches!(manner.cut, Cut::Loop { .. }) {
            absorb_last_head(&mut steps, self.plan.turns(), manner.asks_for_moves());
        }
        Run { plan: self.plan.clone(), steps }
    }
}

/// The last time that a loop comes round may be no turn: it only tests that the game is over, or it is past the plan.
fn absorb_last_head(steps: &mut Vec<Step>, planned: usize, asks_for_moves: bool) {
    let is_unplanned = steps.len() > planned + 1;
    // A turn may draw nothing, as on a day of rest. It still changes some of what the turn before it changed.
    let is_a_turn = steps.last_chunk::<3>().is_some_and(|last| {
        let moving =
            (0..last[2].variables()).filter(|&it| last.windows(2).all(|pair| pair[0].differs_from(&pair[1], it)));
        !asks_for_moves && moving.count() >= FEWEST_CHANGES
    });
    let [.., previous, last] = &mut steps[..] else { return };
    let is_idle = |step: &Step| step.chosen.is_none() && step.draws().next().is_none();
    let changes_nothing = previous.after.iter().zip(&last.after).all(|(was, is)| was.is_nan() || was == is);
    if is_unplanned && (last.ending.is_none() || is_a_turn) {
        steps.pop();
    } else if last.ending.is_some() && !is_a_turn && is_idle(last) && (changes_nothing || !is_idle(previous)) {
        let printed = previous.screen.raw().len();
        previous.happenings.extend(last.happenings.drain(..).map(|(at, happening)| (printed + at, happening)));
        previous.screen = Screen::new([previous.screen.raw(), last.screen.raw()].concat());
        (previous.ending, previous.declined) = (last.ending.take(), last.declined);
        steps.pop();
    }
}
