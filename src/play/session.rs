//! Plays a program one read at a time.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::halt::Halt;
use super::reads;
use super::trail::Trail;
use super::transcript::{Drawn, Exchange, Play};
use crate::model::encoding::{decode, with_line_feeds};
use crate::model::{Attachment, Datum, END_OF_INPUT, Input, Language, Source, Start, Step};
use crate::runtime::trace::Lines;
use crate::runtime::{Draw, End, Event, Fault, Forecast, Program, Site, Told};
use crate::screen::{Screen, Screens};

/// The probes keep what they read, so the output of all of a program's plays is bounded like its CPU time.
const MOST_OUTPUT: usize = 64 << 20;

const LINES_OF_A_FILE: usize = 100;
/// Where a host waits for the next call. No line of a student's is running there.
pub const BETWEEN_CALLS: Site = Site(0);

/// A program and the CPU time that its plays may take.
pub struct Stage {
    program: Program,
    budget: Duration,
    printed: usize,
    /// The copy that is followed line by line, once one is needed. It has a budget of its own.
    followed: Option<Program>,
    may_follow: bool,
    /// Where the last trail drew, which the next is likely to.
    likely_draws: Vec<Site>,
    questions_met: BTreeSet<Site>,
    attachments: Vec<Attachment>,
    screens: Screens,
}

impl Stage {
    pub fn new(program: Program, cpu_seconds: f64) -> Self {
        let budget = Duration::try_from_secs_f64(cpu_seconds).unwrap_or(Duration::MAX);
        let (printed, followed, likely_draws, questions_met, attachments, screens) = Default::default();
        Self { program, budget, printed, followed, may_follow: true, likely_draws, questions_met, attachments, screens }
    }

    /// With the rubric's files, which its plays may be given.
    pub(crate) fn with(self, attachments: &[Attachment]) -> Self {
        Self { attachments: attachments.to_vec(), ..self }
    }

    pub(crate) fn language(&self) -> Language {
        self.sources().first().map_or(Language::Python, |source| source.language)
    }

    /// Starts a play whose first exchange tells how, unless that is as usual.
    pub(crate) fn open_with(&mut self, start: &Start) -> Result<Session<'_>, Halt> {
        let Some(input) = start.as_input() else { return self.open(&Forecast::default()) };
        self.program()?;
        self.program.start_with(start, &self.attachments)?;
        let mut session = self.open(&Forecast::default())?;
        session.play.exchanges.push(Exchange { input: Some(input), ..Exchange::default() });
        session.start = start.clone();
        Ok(session)
    }

    /// Starts a play. A wrong forecast costs time, never a result.
    pub fn open(&mut self, forecast: &Forecast) -> Result<Session<'_>, Halt> {
        self.program()?.begin(forecast)?;
        Ok(Session { stage: self, play: Play::default(), given: None, start: Start::default(), told: None, printed: 0 })
    }

    /// The program, for one more play.
    pub(crate) fn program(&mut self) -> Result<&mut Program, Halt> {
        if self.program.cpu_used() > self.budget || self.printed > MOST_OUTPUT {
            return Err(Halt::OutOfBudget);
        }
        Ok(&mut self.program)
    }

    pub(crate) fn count_output(&mut self, bytes: usize) {
        self.printed += bytes;
    }

    pub(crate) fn sources(&self) -> &Arc<[Source]> {
        self.program.sources()
    }

    /// The crashes since the last call.
    pub(crate) fn take_errors(&mut self) -> Vec<End> {
        self.program.take_errors()
    }

    /// Whether the source may hold a question that no play has reached.
    pub(crate) fn has_unmet_question(&self) -> bool {
        reads::count(self.sources()).is_none_or(|count| count > self.questions_met.len())
    }

    /// Follows `steps` line by line, looking at what comes after `typed` lines. `None` if that cannot be done.
    pub(crate) fn trail(&mut self, steps: &[Step], typed: usize) -> Result<Option<Trail>, Halt> {
        self.trail_of(Lines::All, steps, typed)
    }

    pub(crate) fn trail_of(&mut self, lines: Lines, steps: &[Step], typed: usize) -> Result<Option<Trail>, Halt> {
        if self.followed.is_none() && self.may_follow {
            self.followed = self.program.followed_copy();
        }
        let Some(followed) = self.followed.as_mut().filter(|_| self.may_follow) else { return Ok(None) };
        if let Some(start) = start_of(steps) {
            followed.start_with(&start, &self.attachments)?;
        }
        self.program.pass_host_to(followed)?;
        let (trail, end) = Trail::follow(followed, steps, typed, lines, &self.likely_draws)?;
        followed.pass_host_to(&mut self.program)?;
        self.likely_draws = trail.draw_sites();
        // Waiting for a program to be stopped takes seconds each time.
        self.may_follow = followed.cpu_used() < self.budget && !matches!(end, Some(End::Stalled | End::OutOfMemory));
        Ok(Some(trail))
    }

    /// Plays the draws and inputs of `steps` again, in their order and in a fresh process.
    pub fn replay(&mut self, steps: &[Step]) -> Result<Play, Halt> {
        self.program.refresh();
        let mut shares = steps.iter().filter_map(|step| match step {
            Step::Draw { share, .. } => Some(*share),
            _ => None,
        });
        let mut spare = 0;
        let mut roll = |_: &Draw| {
            shares.next().unwrap_or_else(|| {
                spare += 1;
                super::dice::scattered(spare)
            })
        };
        let start = start_of(steps);
        let rest = &steps[usize::from(start.is_some())..];
        let mut session = self.open_with(&start.unwrap_or_default())?;
        session.wait(&mut roll)?;
        for step in rest {
            if let (Step::Input { text }, Some(_)) = (step, session.play.waiting()) {
                session.send(text)?;
                session.wait(&mut roll)?;
            }
        }
        Ok(session.play)
    }
}

fn start_of(steps: &[Step]) -> Option<Start> {
    let Step::Input { text } = steps.first()? else { return None };
    if let Input::Start(start) = Input::of(text) { Some(start) } else { None }
}

pub struct Session<'a> {
    stage: &'a mut Stage,
    play: Play,
    /// The line that the forecast gave to the pending read.
    given: Option<String>,
    start: Start,
    /// What the host told in the latest exchange.
    told: Option<Told>,
    /// How much of that exchange's output is the program's own.
    printed: usize,
}

impl Session<'_> {
    /// Runs the program until it reads or ends. Gives the site of the read.
    pub fn wait(&mut self, roll: &mut dyn FnMut(&Draw) -> f64) -> Result<Option<Site>, Halt> {
        if self.play.end.is_some() || self.play.waiting().is_some() {
            return Ok(self.play.waiting());
        }
        let mut exchange = Exchange::default();
        loop {
            match self.stage.program.advance(&mut exchange.output)? {
                Event::Draw(draw) => {
                    let share = roll(&draw);
                    let given = draw.given;
                    exchange.draws.push(Drawn { draw, share, at: exchange.output.len() });
                    match given {
                        None => self.stage.program.answer_draw(share)?,
                        Some(given) if given == share => {}
                        Some(_) => self.catch_up(&exchange.draws)?,
                    }
                }
                Event::FixedSeed(place) => exchange.fixed_seed = Some(place),
                Event::Read(read) => {
                    exchange.read = Some(read.site);
                    self.stage.questions_met.insert(read.site);
                    self.given = read.given;
                    break;
                }
                Event::End(end) => {
                    self.play.end = Some(end);
                    break;
                }
            }
        }
        (self.told, self.printed) = (self.stage.program.take_told(), exchange.output.len());
        if exchange.read.is_none_or(|site| self.start.calls && site == BETWEEN_CALLS) {
            self.show_what_is_judged(&mut exchange.output);
        }
        self.stage.printed += exchange.output.len();
        self.play.exchanges.push(exchange);
        Ok(self.play.waiting())
    }

    /// Types a line, if the program is waiting for one.
    pub fn send(&mut self, line: &str) -> Result<(), Halt> {
        let pending = self.play.exchanges.last_mut().filter(|last| last.read.is_some() && last.input.is_none());
        let Some(pending) = pending else { return Ok(()) };
        pending.input = Some(line.to_owned());
        match self.given.take() {
            None if line == END_OF_INPUT => Ok(self.stage.program.end_input()?),
            None => Ok(self.stage.program.answer_read(line)?),
            Some(given) if given == line => Ok(()),
            Some(_) => self.catch_up(&[]),
        }
    }

    /// Adds to the end of a call or of the program what the screen does not show, so that evidence has it and a replay
    /// compares it. Calls read as in an interactive interpreter.
    fn show_what_is_judged(&self, output: &mut String) {
        let mut lines = Vec::new();
        match (&self.told, &self.play.end, self.crash()) {
            (Some(Told::Returned(Datum::Nothing)), ..) => {}
            (Some(Told::Returned(datum)), ..) => lines.push(format!("→ {}", datum.written(self.stage.language()))),
            (_, None, Some(End::Crashed { error, .. })) => lines.push(error),
            (told, Some(End::Exited), _) if self.start.shows_status => {
                lines.push(format!("[exit {}]", Told::status(told.as_ref())));
            }
            _ => {}
        }
        for (name, text) in self.start.shown_files.iter().filter_map(|name| Some((name, self.file(name)?))) {
            lines.push(format!("[{name}]"));
            if !text.contains('\0') {
                lines.extend(text.lines().take(LINES_OF_A_FILE).map(|line| format!("│ {line}")));
            }
        }
        let mut added: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        added += if self.play.end.is_none() { ">>> " } else { "" };
        if !added.is_empty() && !output.is_empty() && !output.ends_with('\n') {
            output.push('\n');
        }
        *output += &added;
    }

    /// What the program itself printed in the latest exchange.
    pub(crate) fn printed(&self) -> &str {
        self.play.last_output().get(..self.printed).unwrap_or_default()
    }

    pub(crate) fn told(&self) -> Option<&Told> {
        self.told.as_ref()
    }

    /// The exception of the latest exchange, whether it ended a call or the program.
    pub(crate) fn crash(&self) -> Option<End> {
        self.stage.program.crash(self.told.as_ref()?)
    }

    pub(crate) fn is_between_calls(&self) -> bool {
        self.start.calls && self.play.waiting() == Some(BETWEEN_CALLS)
    }

    /// A file that the program wrote, in whatever encoding and line ends it chose.
    pub(crate) fn file(&self, name: &str) -> Option<String> {
        Some(with_line_feeds(&decode(&self.stage.program.file(name)?).0))
    }

    pub(crate) fn stage(&self) -> &Stage {
        self.stage
    }

    pub(super) fn screen(&mut self, text: String) -> Screen {
        self.stage.screens.get(text)
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn finish(self) -> Play {
        self.play
    }

    /// The forecast was wrong: starts again with the answers really given, and skips to where the play was.
    fn catch_up(&mut self, latest: &[Drawn]) -> Result<(), Halt> {
        let exchanges = &self.play.exchanges;
        let draws = exchanges.iter().flat_map(|exchange| &exchange.draws).chain(latest);
        let forecast = Forecast {
            draws: draws.map(|drawn| drawn.share).collect(),
            lines: exchanges.iter().filter_map(|exchange| exchange.read.zip(exchange.input.clone())).collect(),
        };
        self.stage.program.begin(&forecast)?;
        let mut behind = forecast.draws.len() + forecast.lines.len();
        while behind > 0 {
            match self.stage.program.advance(&mut String::new())? {
                Event::Draw(Draw { given: Some(_), .. }) => behind -= 1,
                Event::Read(read) if read.given.is_some() => behind -= 1,
                Event::FixedSeed(_) => {}
                _ => return Err(Fault("the program took another path with the same draws and inputs".into()).into()),
            }
        }
        Ok(())
    }
}
