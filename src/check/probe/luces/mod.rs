//! The probes of Luces del Laboratorio.
//!
//! The board is never shown, so it is worked out: `starts` finds which draw lights which room, `fit` finds what
//! each press does from the counts alone, and `study` walks every board. Each check then reads the [`Study`].

mod adjacency;
mod attempts;
mod counts;
mod demo;
mod fit;
mod games;
mod gauge;
mod hidden_board;
mod hint_offer;
mod hints;
mod infer;
mod lab;
mod lines;
mod memo;
mod modes;
mod optional;
mod plans;
mod random_start;
mod starts;
mod statistics;
mod study;
mod unplayed;
mod validation;
mod victory;
mod wiring;

use fit::Grounds;
use lab::{Lab, Setup};
use study::Study;

use crate::check::current::Context;
use crate::check::ruling::Ruling;
use crate::play::{Answers, Asks, Halt, Stage};
use crate::rubric::{Luces, Probe};
use crate::runtime::Fault;

/// What has been learnt of one program.
pub struct Learnt {
    setup: Setup,
    /// `None` if the program never asks for a room.
    study: Option<Study>,
}

impl Learnt {
    pub fn learn(stage: &mut Stage, context: Context, game: &Luces) -> Result<Self, Halt> {
        let setup = Setup::learn(stage, &context.rubric.vocabulary, &game.rules)?;
        let study = if setup.opening.last().asks() {
            Some(Study::make(&mut Lab::new(stage, &setup, context, game))?)
        } else {
            None
        };
        Ok(Self { setup, study })
    }

    pub fn judge(&self, probe: Probe, stage: &mut Stage, context: Context, game: &Luces) -> Result<Ruling, Halt> {
        let lab = &mut Lab::new(stage, &self.setup, context, game);
        let Some(study) = &self.study else { return unplayed::judge(probe, lab) };
        // What was taken for the question of a move is not worded as one, and no answer to it shows anything.
        let is_worded_as_a_move = Answers::to(self.setup.opening.play.last_output(), lab.words).asks() == Asks::Move;
        if matches!(study.fit.grounds, Grounds::Nothing) && !is_worded_as_a_move && lab.has_unmet_question() {
            return Ok(unplayed::behind_a_question(lab));
        }
        match probe {
            Probe::RandomStart => random_start::judge(lab, study),
            Probe::Adjacency => adjacency::judge(lab, study),
            Probe::Validation => validation::judge(lab, study),
            Probe::Counts => Ok(counts::judge(lab, study)),
            Probe::HiddenBoard => Ok(hidden_board::judge(lab, study)),
            Probe::Victory => victory::judge(lab, study),
            Probe::Attempts => attempts::judge(lab, study),
            Probe::Statistics => statistics::judge(lab, study),
            Probe::Modes => modes::judge(lab, study),
            Probe::Hints => hints::judge(lab, study),
            Probe::Demo => demo::judge(lab, study),
            other => Err(Fault(format!("{other:?} is not a probe of luces")).into()),
        }
    }
}
