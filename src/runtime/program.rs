//! The plays of one built program.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::event::{End, Event, Forecast, Site};
use super::failure::{CompileError, Fault};
use super::host::{self, Allowance, Host, Silence};
use super::progress::{Progress, State};
use super::protocol::{self, Record, Told};
use super::recipe::{Loaded, Recipe};
use super::rehearsal::{self, Rehearsed};
use super::trace::{Expected, Report, Watch};
use crate::model::{Attachment, Source, Start};

/// How long a program may wait for something other than its input, between two reads.
const STALL: Duration = Duration::from_secs(3);
/// A program that has hung once gets this fraction of the time on later turns, so that it pays in full only once.
const HASTE: u32 = 8;
/// The wall time for all of a program's plays, as a multiple of its CPU time. Only a program that keeps waiting a
/// little can use it up, or a hopelessly busy computer, so passing it is a fault and not an ending.
const WALL_FACTOR: u32 = 30;
/// What a host gets to reach the point where its play can be abandoned.
const SETTLING: Duration = Duration::from_millis(250);
/// What a host gets to hand over its output, while the program may go on using the processor.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// A host stops a flood itself. The grader does when it gets this much more, which leaves room for a record.
const FLOOD_MARGIN: usize = 64 * 1024;
const FLOOD_SAMPLE: usize = 16 * 1024;
/// Stands for the scratch folder in what a program prints, since the real name is new each time.
const SCRATCH_NAME: &str = "/scratch";
/// The error of a program that is stopped for what it keeps in its scratch folder.
pub const SCRATCH_IS_FULL: &str = "No space left in the scratch folder";
/// More kinds of error than this are one error with a changing number in it.
const MOST_ERRORS: usize = 50;
/// A lower limit of CPU time does not lower the wall time.
const LEAST_WALL_BASE: Duration = Duration::from_secs(20);

/// A built program with its host: one process that serves all its plays and is restarted when it must be.
pub struct Program {
    recipe: Recipe,
    host: Option<Host>,
    /// Whether the host has been given a play before this one.
    host_is_used: bool,
    /// Set once a host has died holding output: later ones send it as it is printed.
    unbuffered: bool,
    cpu_of_past_hosts: Duration,
    waited: Duration,
    /// Set once a play has hung: the next ones are given up sooner.
    has_hung: bool,
    play: Progress,
    /// The different errors that plays have ended with.
    errors: Vec<End>,
    /// The real name of the latest host's scratch folder.
    scratch: Option<String>,
    /// The command that goes before the next play.
    next_start: String,
    /// The plays that the present host has made ahead, and that have not been begun.
    rehearsed: VecDeque<Progress>,
    /// Set once a rehearsal has failed, which costs a host.
    cannot_rehearse: bool,
}

#[allow(clippy::large_enum_variant, reason = "one is made for each submission, and taken apart at once")]
pub enum Build {
    Ready(Program),
    /// The compiler's errors, in order.
    Broken(Vec<CompileError>),
}

impl Program {
    /// Gives the program to a host that has just been started.
    pub(super) fn build(recipe: Recipe, host: Host) -> Result<Build, Fault> {
        Ok(match recipe.load(host)? {
            Loaded::Ready(host) => {
                Build::Ready(Self { scratch: scratch_of(&host), host: Some(host), ..Self::unstarted(recipe) })
            }
            Loaded::Broken(errors) => Build::Broken(errors),
        })
    }

    fn unstarted(recipe: Recipe) -> Self {
        let (cpu_of_past_hosts, waited, has_hung, play, errors) = Default::default();
        Self {
            recipe,
            host: None,
            host_is_used: false,
            unbuffered: false,
            cpu_of_past_hosts,
            waited,
            has_hung,
            play,
            errors,
            scratch: None,
            next_start: String::new(),
            rehearsed: VecDeque::new(),
            cannot_rehearse: false,
        }
    }

    /// A copy that can be followed line by line, so that the cost of that never falls on a play that is judged.
    pub(crate) fn followed_copy(&self) -> Option<Self> {
        let Recipe { payload, followed_payload, traced, .. } = &self.recipe;
        let payload = followed_payload.as_ref().or(traced.then_some(payload))?.clone();
        Some(Self::unstarted(Recipe { payload, traced: true, ..self.recipe.clone() }))
    }

    /// Gives up its host, if that can serve `copy` as it is, which spares starting another.
    pub(crate) fn pass_host_to(&mut self, copy: &mut Self) -> Result<(), Fault> {
        if self.recipe.payload == copy.recipe.payload {
            self.let_host_settle()?;
            self.play = Progress::default();
            if let Some(mut host) = self.retire_host() {
                host.change_hands();
                (copy.scratch, copy.host, copy.host_is_used) = (scratch_of(&host), Some(host), true);
            }
        }
        Ok(())
    }

    pub(crate) fn sources(&self) -> &Arc<[Source]> {
        &self.recipe.sources
    }

    /// The crashes since the last call.
    pub(crate) fn take_errors(&mut self) -> Vec<End> {
        std::mem::take(&mut self.errors)
    }

    /// For the next play alone.
    pub(crate) fn start_with(&mut self, start: &Start, attachments: &[Attachment]) -> Result<(), Fault> {
        let missing = |name| Fault(format!("this play needs the rubric's file {name}; name the rubric with --rubric"));
        self.next_start = protocol::start(start, attachments).map_err(missing)?;
        Ok(())
    }

    /// What the host has told since the last call.
    pub(crate) fn take_told(&mut self) -> Option<Told> {
        self.play.told.take()
    }

    /// An exception that a call raised, as if it had ended the program.
    pub(crate) fn crash(&self, told: &Told) -> Option<End> {
        let Told::Raised { spot, error, .. } = told else { return None };
        Some(End::Crashed { error: self.renamed(error), place: self.recipe.place(*spot) })
    }

    /// A file in the folder that the program was started in.
    pub(crate) fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.host.as_ref()?.read_file(&Path::new(&self.recipe.folder.working).join(name))
    }

    fn renamed(&self, text: &str) -> String {
        self.scratch.as_ref().map_or_else(|| text.into(), |it| text.replace(it, SCRATCH_NAME))
    }

    fn note_error(&mut self, crash: &End) {
        if self.errors.len() < MOST_ERRORS && !self.errors.contains(crash) {
            self.errors.push(crash.clone());
        }
    }

    /// Starts a play, abandoning the one under way.
    pub fn begin(&mut self, forecast: &Forecast) -> Result<(), Fault> {
        let rehearsed = self.rehearsed.iter().position(|play| play.is_of(forecast) && self.next_start.is_empty());
        let play = rehearsed.and_then(|at| self.rehearsed.remove(at));
        self.start(play.unwrap_or_else(|| Progress::new(forecast)))
    }

    /// Makes these plays ahead, so that beginning each is quick. It abandons the play under way.
    pub(crate) fn rehearse(&mut self, forecasts: &[Forecast]) -> Result<(), Fault> {
        if forecasts.is_empty() || self.cannot_rehearse || self.has_hung {
            return Ok(());
        }
        let plays: Vec<Progress> = forecasts.iter().map(Progress::new).collect();
        let mut closing = Progress::new(&Forecast::default());
        closing.journal.insert_str(0, &plays.iter().map(|play| &*play.journal).collect::<String>());
        self.start(closing)?;
        let heard = self.host.as_mut().map_or(Ok(None), |host| rehearsal::listen(host, plays.len()));
        match heard.inspect_err(|_| self.refresh())? {
            Some(heard) => self.rehearsed = plays.into_iter().zip(heard).map(|(play, it)| play.with(it)).collect(),
            None => {
                self.cannot_rehearse = true;
                self.refresh();
            }
        }
        Ok(())
    }

    /// Starts a play that also reports variables and loops, if the program was built for that.
    pub(crate) fn begin_traced(&mut self, watch: Watch, expected: Vec<Expected>) -> Result<(), Fault> {
        if self.recipe.traced {
            self.start(Progress::traced(protocol::begin_traced(watch, &expected), expected))
        } else {
            self.begin(&Forecast::default())
        }
    }

    fn start(&mut self, play: Progress) -> Result<(), Fault> {
        self.host_is_used |= !self.play.journal.is_empty();
        self.let_host_settle()?;
        self.play = play;
        self.play.journal.insert_str(0, &std::mem::take(&mut self.next_start));
        if self.play.rehearsed.is_some() { Ok(()) } else { self.send_journal().inspect_err(|_| self.refresh()) }
    }

    /// Appends to `output` what the program prints up to its next event.
    pub fn advance(&mut self, output: &mut String) -> Result<Event, Fault> {
        loop {
            if let Report::Event(event) = self.report(output)? {
                return Ok(event);
            }
        }
    }

    /// Appends to `output` what the program prints up to its next report.
    pub(crate) fn report(&mut self, output: &mut String) -> Result<Report, Fault> {
        self.expect(State::Running)?;
        if self.waited > self.recipe.build_allowance().cpu.max(LEAST_WALL_BASE) * WALL_FACTOR {
            return Err(Fault(format!("gave up after waiting {} s for the program's plays", self.waited.as_secs())));
        }
        let asked_at = self.play.rehearsed.is_none().then(Instant::now);
        let mut event = self.next_event().inspect_err(|_| self.refresh())?;
        // The folder of a rehearsed play has been emptied since.
        let is_ending_now = matches!(event, Report::Event(Event::End(_))) && self.play.rehearsed.is_none();
        if is_ending_now && self.host.as_ref().is_some_and(Host::has_overfull_scratch) {
            self.retire_host();
            event = Report::Event(Event::End(scratch_is_full()));
        }
        // Capped, since the grader may have been suspended meanwhile.
        self.waited += asked_at.map_or(Duration::ZERO, |asked_at| asked_at.elapsed().min(2 * STALL));
        if event == Report::Event(Event::End(End::Flooding)) {
            self.play.output.truncate(FLOOD_SAMPLE);
        }
        // The strict check is several times quicker.
        let bytes = &self.play.output;
        let printed = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
        output.push_str(&if printed.contains('/') { self.renamed(&printed).into() } else { printed });
        if let Report::Error(error) | Report::Event(Event::End(End::Crashed { error, .. })) = &mut event {
            *error = self.renamed(error);
        }
        if let Report::Event(Event::End(crash @ End::Crashed { .. })) = &event {
            self.note_error(crash);
        }
        let play = &mut self.play;
        play.output.clear();
        play.events += 1;
        if matches!(event, Report::Event(Event::End(_))) {
            play.state = State::Over;
            self.has_hung |= play.interrupted.is_some();
        }
        Ok(event)
    }

    /// Answers a [`Draw`](super::Draw) that the forecast did not, with a share of its range from 0 to just under 1.
    pub fn answer_draw(&mut self, share: f64) -> Result<(), Fault> {
        self.answer(&Expected::Draw(Site(0), share), Vec::new())
    }

    /// Answers a [`Read`](super::Read) that the forecast did not.
    pub fn answer_read(&mut self, line: &str) -> Result<(), Fault> {
        self.answer(&Expected::Read(Site(0), line.to_owned()), Vec::new())
    }

    /// Answers a [`Read`](super::Read) with the end of the input, as it does every later one.
    pub(crate) fn end_input(&mut self) -> Result<(), Fault> {
        self.expect(State::AwaitsLine)?;
        self.go_on(protocol::END_OF_INPUT);
        Ok(())
    }

    /// Ends the host, so that the next play starts in a fresh process.
    pub fn refresh(&mut self) {
        self.retire_host();
        self.play = Progress::default();
    }

    /// The CPU time of all the plays so far.
    pub fn cpu_used(&self) -> Duration {
        self.cpu_of_past_hosts + self.host.as_ref().map_or(Duration::ZERO, Host::cpu_used)
    }

    /// The process that serves the plays, if one is running.
    pub fn host_id(&self) -> Option<u32> {
        self.host.as_ref().map(Host::id)
    }

    fn expect(&self, state: State) -> Result<(), Fault> {
        let actual = self.play.state;
        if actual == state { Ok(()) } else { Err(Fault(format!("the play is in state {actual:?}, not {state:?}"))) }
    }

    /// Answers the event that the program waits at, and says which are likely to follow.
    pub(crate) fn answer(&mut self, answer: &Expected, mut next: Vec<Expected>) -> Result<(), Fault> {
        self.expect(match answer {
            Expected::Draw(..) => State::AwaitsDraw,
            Expected::Read(..) => State::AwaitsLine,
            Expected::Turn => State::AwaitsTurn,
        })?;
        if !self.recipe.traced {
            next.clear();
        }
        self.go_on(&protocol::answer(answer, &next));
        self.play.expected = next.into();
        Ok(())
    }

    fn go_on(&mut self, command: &str) {
        self.play.state = State::Running;
        self.play.journal.push_str(command);
        match (&mut self.play.rehearsed, &mut self.host) {
            // A rehearsal never had this answer.
            (Some(rehearsed), _) => rehearsed.clear(),
            (None, Some(host)) => host.send(command),
            (None, None) => {}
        }
    }

    fn retire_host(&mut self) -> Option<Host> {
        self.cpu_of_past_hosts = self.cpu_used();
        self.rehearsed.clear();
        self.host.take()
    }

    /// Gives the play so far to the host, starting one if there is none.
    fn send_journal(&mut self) -> Result<(), Fault> {
        let host = match &mut self.host {
            Some(host) => host,
            None => {
                let Loaded::Ready(host) = self.recipe.load(self.recipe.start(self.unbuffered)?)? else {
                    return Err(Fault("a program that had been built no longer loads".into()));
                };
                self.host_is_used = false;
                self.scratch = scratch_of(&host);
                self.host.insert(host)
            }
        };
        host.start_turn();
        host.send(&self.play.journal);
        self.play.rehearsed = None;
        self.play.repeats = self.play.events;
        self.play.acknowledged = false;
        self.play.interrupted = None;
        self.play.output.clear();
        Ok(())
    }

    /// A host hears of a new play only when it waits, and one that is ahead on a forecast may not be there yet.
    fn let_host_settle(&mut self) -> Result<(), Fault> {
        while self.play.state == State::Running && self.play.rehearsed.is_none() {
            let allowance = self.allowance(Some(SETTLING));
            let Some(host) = &mut self.host else { break };
            self.play.output.clear();
            match host.next(&mut self.play.output, allowance)? {
                Ok(Record::Began | Record::Told(_)) => {}
                Ok(record) if record.is_mid_play() => drop(self.interpret(record)),
                Ok(Record::Exited | Record::Crashed(..) | Record::Looping(_) | Record::Flooding) => break,
                _ => self.refresh(),
            }
        }
        if self.play.interrupted.is_some() {
            self.retire_host();
        }
        Ok(())
    }

    fn allowance(&self, grace: Option<Duration>) -> Allowance {
        let bytes = (self.recipe.output_limit() + FLOOD_MARGIN).saturating_sub(self.play.printed_since_read);
        let haste = if self.has_hung { HASTE } else { 1 };
        let (cpu, blocked) = (grace.unwrap_or(self.recipe.turn_cpu() / haste), grace.unwrap_or(STALL / haste));
        Allowance { cpu, blocked, bytes }
    }

    fn next_event(&mut self) -> Result<Report, Fault> {
        loop {
            let allowance = self.allowance(self.play.interrupted.map(|_| LAST_WORDS));
            let Some(host) = &mut self.host else {
                self.send_journal()?;
                continue;
            };
            let play = &mut self.play;
            let heard = match play.rehearsed.as_mut().map(Rehearsed::pop_front) {
                None => host.next(&mut play.output, allowance)?,
                Some(Some((output, record))) => {
                    play.output.extend(output);
                    Ok(record)
                }
                // The play goes on past its forecast, so the host must make it again.
                Some(None) => {
                    self.send_journal()?;
                    continue;
                }
            };
            match heard {
                Err(silence @ (Silence::Busy | Silence::Blocked)) if play.interrupted.is_none() => {
                    play.interrupted = Some(silence);
                    host.ask_to_end(silence);
                }
                Err(silence) => {
                    if let Some(end) = self.lose_host(silence)? {
                        return Ok(Report::Event(Event::End(end)));
                    }
                }
                Ok(Record::LastWords(_)) if play.interrupted.is_none() => return Err(host::killed(self.recipe.name())),
                Ok(Record::Began) if !play.acknowledged => {
                    play.acknowledged = true;
                    play.output.clear();
                }
                Ok(Record::Told(_)) if !play.acknowledged || play.repeats > 0 => {}
                Ok(Record::Told(told)) => {
                    self.crash(&told).iter().for_each(|crash| self.note_error(crash));
                    self.play.told = Some(told);
                }
                // The last play would not end.
                Ok(_) if !play.acknowledged && self.host_is_used => drop(self.retire_host()),
                Ok(record) if record.is_mid_play() && play.repeats > 0 => {
                    play.repeats -= 1;
                    play.output.clear();
                    if matches!(record, Record::Read(_) | Record::Turn) {
                        host.start_turn();
                    }
                }
                Ok(record) => {
                    let event = self.interpret(record);
                    // A question that crossed with the request to end comes too late.
                    if self.play.interrupted.is_none() || matches!(self.play.state, State::Running | State::Over) {
                        return Ok(event);
                    }
                    self.play.state = State::Running;
                }
            }
        }
    }

    /// Gives up a host that went without a word. Unless a new one should repeat the play, tells how it ended.
    fn lose_host(&mut self, silence: Silence) -> Result<Option<End>, Fault> {
        let interrupted = self.play.interrupted;
        let crash = match self.retire_host() {
            Some(host) if silence == Silence::Gone && interrupted.is_none() => host.cause_of_death()?,
            _ => None,
        };
        if !self.play.acknowledged && self.host_is_used {
            return Ok(None);
        }
        if !matches!(silence, Silence::Flood | Silence::Hoard) && !std::mem::replace(&mut self.unbuffered, true) {
            return Ok(None);
        }
        Ok(Some(match (interrupted.unwrap_or(silence), crash) {
            (Silence::Busy, _) => End::Looping { place: None },
            (Silence::Blocked, _) => End::Stalled,
            (Silence::Flood, _) => End::Flooding,
            (Silence::Hoard, _) => scratch_is_full(),
            (Silence::Swarm, _) => End::OutOfMemory,
            (Silence::Gone, Some(signal)) => End::Crashed { error: signal.to_string(), place: None },
            (Silence::Gone, None) => End::Tampered,
        }))
    }

    fn interpret(&mut self, record: Record) -> Report {
        let (event, host_is_sound) = self.play.interpret(record, &self.recipe);
        if !host_is_sound {
            self.retire_host();
        }
        if let (Report::Event(Event::Read(_)) | Report::Turn { .. }, Some(host)) = (&event, &mut self.host) {
            host.start_turn();
        }
        event
    }
}

fn scratch_of(host: &Host) -> Option<String> {
    host.scratch().map(|path| path.to_string_lossy().into_owned())
}

fn scratch_is_full() -> End {
    End::Crashed { error: SCRATCH_IS_FULL.into(), place: None }
}
