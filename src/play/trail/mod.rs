//! A play followed line by line, to tell a student where to look.

mod search;
mod source;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::halt::Halt;
use crate::model::{Input, Source, Step, printable};
use crate::runtime::trace::{Expected, Lines, Report, Value, Watch};
use crate::runtime::{End, Event, Place, Program, Site};

/// One line as it ran.
#[derive(Clone, Debug)]
pub struct Beat {
    pub place: Place,
    /// How many lines had been typed.
    pub typed: usize,
    pub printed: String,
    /// By `scope:name`.
    pub changes: Vec<(String, Value)>,
}

pub struct Trail {
    beats: Vec<Beat>,
    /// The beats before this one only lead up to what is being looked at.
    start: usize,
    /// The errors that reached the program since the last line was typed, whether or not it handled them.
    pub errors: Vec<String>,
    /// The site and line of each draw.
    draws: Vec<(Site, u32)>,
    sources: Arc<[Source]>,
}

impl Trail {
    /// Plays the draws and inputs of `steps` for as long as they last. It looks at what follows `typed` lines.
    pub(super) fn follow(
        program: &mut Program,
        steps: &[Step],
        typed: usize,
        lines: Lines,
        likely_draws: &[Site],
    ) -> Result<(Self, Option<End>), Halt> {
        let mut shares =
            steps.iter().filter_map(|it| if let Step::Draw { share, .. } = it { Some(*share) } else { None });
        let inputs = steps.iter().filter_map(|it| if let Step::Input { text } = it { Some(text) } else { None });
        let mut inputs = inputs.map(|text| Input::of(text)).peekable();
        let mut trail = Self {
            beats: Vec::new(),
            start: 0,
            errors: Vec::new(),
            draws: Vec::new(),
            sources: program.sources().clone(),
        };
        let (mut printed, mut so_far) =
            (String::new(), usize::from(inputs.next_if(|it| matches!(it, Input::Start(_))).is_some()));
        let expected = likely_draws.iter().zip(shares.clone()).map(|(&site, share)| Expected::Draw(site, share));
        program.begin_traced(Watch { lines, ..Watch::default() }, expected.collect())?;
        let end = loop {
            match program.report(&mut printed)? {
                Report::Variables(Some(place), changes) => {
                    let printed = printable(&std::mem::take(&mut printed));
                    trail.add(Beat { place, typed: so_far, printed, changes });
                }
                Report::Error(error) => trail.errors.push(error),
                Report::Event(Event::Draw(draw)) => {
                    let Some(share) = shares.next() else { break None };
                    trail.draws.push((draw.site, draw.line));
                    if draw.given.is_none() {
                        program.answer_draw(share)?;
                    }
                }
                Report::Event(Event::Read(_)) => {
                    match inputs.next() {
                        Some(Input::Line(line)) => program.answer_read(line)?,
                        Some(Input::End) => program.end_input()?,
                        Some(Input::Start(_)) | None => break None,
                    }
                    trail.errors.clear();
                    so_far += 1;
                }
                Report::Event(Event::End(end)) => break Some(end),
                _ => {}
            }
        };
        trail.start = trail.beats.partition_point(|beat| beat.typed < typed).min(trail.beats.len().saturating_sub(1));
        Ok((trail, end))
    }

    fn add(&mut self, beat: Beat) {
        match self.beats.last_mut().filter(|last| (&last.place, last.typed) == (&beat.place, beat.typed)) {
            Some(last) => {
                last.printed += &beat.printed;
                last.changes.extend(beat.changes);
            }
            None => self.beats.push(beat),
        }
    }

    pub(super) fn draw_sites(&self) -> Vec<Site> {
        self.draws.iter().map(|&(site, _)| site).collect()
    }

    pub fn whole(&self) -> &[Beat] {
        &self.beats
    }

    /// This trail, looked at from its start.
    #[must_use]
    pub fn entire(self) -> Self {
        Self { start: 0, ..self }
    }

    /// The beats that are being looked at.
    pub fn beats(&self) -> &[Beat] {
        &self.beats[self.start..]
    }

    /// Where the program stands.
    pub fn last(&self) -> Option<Place> {
        self.beats.last().map(|beat| beat.place.clone())
    }

    /// The value that each variable was left with, up to and including the beat at `at`.
    pub fn values(&self, at: usize) -> BTreeMap<&str, &Value> {
        let changes = self.beats.iter().take(at.saturating_add(1)).flat_map(|beat| &beat.changes);
        changes.map(|(name, value)| (name.as_str(), value)).collect()
    }
}

impl Beat {
    pub fn sets(&self, variable: &str) -> bool {
        self.changes.iter().any(|(name, _)| name == variable)
    }
}
