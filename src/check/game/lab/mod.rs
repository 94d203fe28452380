//! Plays a program turn by turn, with each draw and answer decided beforehand, and keeps what happened.

mod manner;
mod plan;
mod player;
mod run;

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

pub use manner::{Action, Conduct, Cut, Manner, Question, Role};
pub use plan::{Dice, HIGHEST, LOWEST, Orders, Plan};
use player::{Cue, Player};
pub use run::{Happening, Roll, Run, Step, digest};

use crate::model::printable;
use crate::play::{Drawn, Halt, Stage};
use crate::rubric::current::Rubric;
use crate::runtime::trace::{Expected, Lines, Loops, Report, Value, Watch};
use crate::runtime::{End, Event, Place};
use crate::screen::Screens;

/// The events sent ahead at one time.
const FORECAST: usize = 80;

pub struct Lab<'a> {
    stage: &'a mut Stage,
    manner: Manner,
    /// The program's variables, as `scope:name`.
    pub variables: Vec<String>,
    numbers_of_variables: HashMap<String, usize>,
    /// What followed each cue the last time: by the cue with its answer, and by the cue alone.
    habits: HashMap<u64, Cue>,
    played: HashMap<u64, Rc<Run>>,
    screens: Screens,
    /// The steps played so far, and the outcomes of the model compared with them. Searches bound their work by these.
    pub steps_played: usize,
    pub work: Rc<Cell<usize>>,
}

impl<'a> Lab<'a> {
    pub fn new(stage: &'a mut Stage, rubric: &Rubric) -> Self {
        let (variables, numbers_of_variables, habits, played, screens, work) = Default::default();
        Self {
            stage,
            manner: Manner::new(rubric),
            variables,
            numbers_of_variables,
            habits,
            played,
            screens,
            steps_played: 0,
            work,
        }
    }

    pub fn manner(&self) -> &Manner {
        &self.manner
    }

    /// The same plan may go differently from now on.
    pub fn manner_mut(&mut self) -> &mut Manner {
        self.played.clear();
        &mut self.manner
    }

    /// Changes what the moves are and when the draws are made. The plays made under another conduct are kept.
    pub fn adopt(&mut self, conduct: Conduct) {
        self.manner.conduct = conduct;
    }

    /// A variable's name as the student wrote it.
    pub fn name(&self, variable: usize) -> String {
        let full = &self.variables[variable];
        printable(full.split_once(':').map_or(full, |(_, name)| name))
    }

    pub fn play(&mut self, plan: &Plan) -> Result<Rc<Run>, Halt> {
        let key = digest(&(plan, &self.manner.conduct));
        if let Some(run) = self.played.get(&key) {
            return Ok(run.clone());
        }
        let run = Rc::new(self.record(plan, Lines::None)?);
        self.steps_played += run.steps.len();
        self.played.insert(key, run.clone());
        Ok(run)
    }

    /// A play that also tells the line of each change.
    pub fn play_by_lines(&mut self, plan: &Plan) -> Result<Run, Halt> {
        self.record(plan, Lines::Changing)
    }

    fn record(&mut self, plan: &Plan, lines: Lines) -> Result<Run, Halt> {
        let Self { stage, manner, variables, numbers_of_variables, habits, screens, .. } = self;
        let loops = match manner.cut {
            Cut::Unknown => Loops::All,
            Cut::Loop { id, .. } => Loops::One(id),
            Cut::Read | Cut::Draw(_) => Loops::None,
        };
        let (mut player, mut run) = (Player::new(plan), run::Recorder::new(plan, screens));
        let program = stage.program()?;
        program.begin_traced(Watch { loops, lines }, forecast(&player, manner, habits))?;
        let mut place: Option<Place> = None;
        let ending = loop {
            let report = program.report(run.output())?;
            let (cue, is_answered) = match &report {
                Report::Variables(at, values) => {
                    place.clone_from(at);
                    for (name, value) in values {
                        let number = numbers_of_variables.get(name).copied().unwrap_or_else(|| {
                            variables.push(name.clone());
                            numbers_of_variables.insert(name.clone(), variables.len() - 1);
                            variables.len() - 1
                        });
                        run.change(number, numeric(value), at.as_ref());
                    }
                    continue;
                }
                Report::Error(_) => continue,
                Report::Loop(id) => {
                    run.note(Happening::Loop(*id));
                    continue;
                }
                Report::Event(Event::FixedSeed(place)) => {
                    run.step().fixed_seed = Some(place.clone());
                    continue;
                }
                Report::Event(Event::End(end)) => break Some(end.clone()),
                Report::Event(Event::Draw(draw)) => (Cue::Draw(draw.site), draw.given.is_some()),
                Report::Event(Event::Read(read)) => {
                    manner.meet(read.site, run.since_last_read(), player.step > 0);
                    (Cue::Read(read.site), read.given.is_some())
                }
                Report::Turn { expected } => (Cue::Turn, *expected),
            };
            habits.extend(player.habit_keys().map(|key| (key, cue)));
            let reply = player.meet(cue, manner);
            if player.step > run.turns() {
                run.start_turn(place.clone());
            }
            let Some(answer) = reply else { break player.ending.clone() };
            match (&answer, report) {
                (&Expected::Draw(_, share), Report::Event(Event::Draw(draw))) => {
                    run.draw(player.key, Drawn { draw, share, at: 0 }, place.clone(), manner);
                }
                (Expected::Read(site, line), _) => run.read(*site, line, player.chosen, manner),
                _ => {}
            }
            if !is_answered {
                program.answer(&answer, forecast(&player, manner, habits))?;
            }
        };
        let mut run = run.finish(ending, manner);
        run.steps.truncate(if player.is_refused { run.turns().max(1) } else { usize::MAX });
        stage.count_output(run.steps.iter().map(|step| step.screen.raw().len()).sum());
        Ok(run)
    }
}

fn numeric(value: &Value) -> f64 {
    match value {
        Value::Number(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
    }
    .filter(|number| number.is_finite())
    .unwrap_or(f64::NAN)
}

/// What the player will answer, if the program goes on as it is in the habit of doing.
fn forecast(player: &Player, manner: &Manner, habits: &HashMap<u64, Cue>) -> Vec<Expected> {
    let mut player = player.clone();
    let next = || {
        let cue = *player.habit_keys().iter().find_map(|key| habits.get(key))?;
        player.meet(cue, manner)
    };
    std::iter::from_fn(next).take(FORECAST).collect()
}

/// Whether a play ended otherwise than by the program's own choice.
pub fn is_broken(end: &End) -> bool {
    *end != End::Exited
}
