//! A sentence about a program, with the play that shows it and a way to find its line.

use std::sync::Arc;

use crate::model::{Evidence, Picture, Step, printable};
use crate::play::{Halt, LONGEST_ERROR, Play, Stage, Trail};
use crate::runtime::{End, Place};
use crate::screen::clip;

/// Finds the line in the play, once that is followed line by line.
type Finder = Arc<dyn Fn(&Trail) -> Option<Place> + Send + Sync>;

/// It cannot be made without a play.
#[derive(Clone)]
pub struct Proof {
    message: String,
    steps: Vec<Step>,
    expected: String,
    seen: String,
    picture: Option<Picture>,
    /// A second play, where the fault is a difference between the two.
    contrast: Option<Evidence>,
    /// How the play broke, if it did.
    broken: Option<End>,
    place: Option<Place>,
    /// The lines typed before the part of the play that matters.
    typed: usize,
    finder: Option<Finder>,
}

impl Proof {
    /// Shown by the first `exchanges` exchanges of `play`.
    pub fn of(play: &Play, exchanges: usize, message: String, expected: String, seen: String) -> Self {
        let end = play.end.as_ref().filter(|_| exchanges >= play.exchanges.len());
        Self::of_steps(play.steps(exchanges), end, message, expected, seen)
    }

    pub fn of_steps(steps: Vec<Step>, end: Option<&End>, message: String, expected: String, seen: String) -> Self {
        let place = match end {
            Some(End::Crashed { place, .. } | End::Looping { place }) => place.clone(),
            _ => None,
        };
        let typed = steps.iter().filter(|step| matches!(step, Step::Input { .. })).count();
        let broken = end.filter(|end| **end != End::Exited).cloned();
        Self { message, steps, expected, seen, picture: None, contrast: None, broken, place, typed, finder: None }
    }

    /// A program that broke has already named its line.
    #[must_use]
    pub fn at(self, place: Option<&Place>) -> Self {
        Self { place: self.place.or(place.cloned()), ..self }
    }

    /// Where it finds nothing, the line is the last that ran.
    #[must_use]
    pub fn found_by(self, finder: impl Fn(&Trail) -> Option<Place> + Send + Sync + 'static) -> Self {
        Self { finder: Some(Arc::new(finder)), ..self }
    }

    /// What matters began after this many typed lines, and not only after the last.
    #[must_use]
    pub fn since(self, typed: usize) -> Self {
        Self { typed, ..self }
    }

    #[must_use]
    pub fn pictured(self, picture: Picture) -> Self {
        Self { picture: Some(picture), ..self }
    }

    #[must_use]
    pub fn against(self, other: &Self) -> Self {
        Self { contrast: Some(other.play()), ..self }
    }

    /// With the reason why it is only a doubt: after its own sentence, or instead of it.
    #[must_use]
    pub fn explained(self, why: String, instead: bool) -> Self {
        Self { message: if instead { why } else { format!("{} {why}", self.message) }, ..self }
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    fn play(&self) -> Evidence {
        let Self { steps, expected, seen, picture, .. } = self.clone();
        Evidence::Play { steps, expected, seen, picture }
    }

    /// Its plays, and its line if that is already known.
    pub fn evidence(&self) -> Vec<Evidence> {
        self.with_line(self.place.clone())
    }

    /// Its plays and its line, for which the play may be made again.
    pub fn located(&self, stage: &mut Stage) -> Result<Vec<Evidence>, Halt> {
        if self.place.is_some() {
            return Ok(self.evidence());
        }
        let find = |trail: Trail| {
            let found = match self.broken {
                Some(End::Flooding | End::Looping { .. }) => trail.last().and_then(|last| trail.loop_round(&last)),
                _ => self.finder.as_ref().and_then(|finder| finder(&trail)),
            };
            found.or_else(|| trail.last())
        };
        Ok(self.with_line(stage.trail(&self.steps, self.typed)?.and_then(find)))
    }

    fn with_line(&self, place: Option<Place>) -> Vec<Evidence> {
        let message = match &self.broken {
            Some(End::Crashed { error, .. }) => printable(clip(error, LONGEST_ERROR)),
            _ => self.message.clone(),
        };
        let source = place.map(|Place { file, line }| Evidence::Source { file, line, message });
        [self.play()].into_iter().chain(self.contrast.clone()).chain(source).collect()
    }
}
