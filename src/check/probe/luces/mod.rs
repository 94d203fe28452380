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
mod modes;
mod random_start;
mod starts;
mod statistics;
mod study;
mod validation;
mod victory;
mod wiring;

use lab::{Lab, Setup};
use study::Study;

use super::tally::Flaw;
use crate::check::current::Context;
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Stage};
use crate::rubric::{Luces, Probe};

/// What has been learnt of one program.
pub struct Knowledge {
    setup: Setup,
    /// `None` if the program never asks for a room.
    study: Option<Study>,
}

impl Knowledge {
    pub fn learn(stage: &mut Stage, context: Context, game: &Luces) -> Result<Self, Halt> {
        let setup = Setup::learn(stage, &context.rubric.vocabulary, &game.rules)?;
        let study = if setup.opening.last().asks() {
            Some(Study::make(&mut Lab::new(stage, &setup, context, game))?)
        } else {
            None
        };
        Ok(Self { setup, study })
    }

    pub fn judge(&self, probe: Probe, stage: &mut Stage, context: Context, game: &Luces) -> Result<Outcome, Halt> {
        let lab = &mut Lab::new(stage, &self.setup, context, game);
        let Some(study) = &self.study else { return unplayable(probe, lab) };
        match probe {
            Probe::RandomStart => random_start::judge(lab, study),
            Probe::Adjacency => adjacency::judge(lab, study),
            Probe::Validation => validation::judge(lab, study),
            Probe::Counts => counts::judge(lab, study),
            Probe::HiddenBoard => Ok(hidden_board::judge(lab, study)),
            Probe::Victory => victory::judge(lab, study),
            Probe::Attempts => attempts::judge(lab, study),
            Probe::Statistics => statistics::judge(lab, study),
            Probe::Modes => modes::judge(lab, study),
            Probe::Hints => hints::judge(lab, study),
            _ => demo::judge(lab, study),
        }
    }
}

/// With no move to make, only the opening can earn anything.
fn unplayable(probe: Probe, lab: &mut Lab) -> Result<Outcome, Halt> {
    let (lang, opening) = (lab.lang, &lab.setup.opening);
    let flaw = Flaw::in_state(opening, 0, say!(lang, "luces-no-moves"), say!(lang, "luces-expect-room-prompt"), lang);
    Ok(match probe {
        Probe::Statistics | Probe::Modes | Probe::Hints | Probe::Demo => Outcome::new(Verdict::Absent, flaw.message),
        // It is waiting for something, and none of our answers led on to the game.
        _ if opening.play.waiting().is_some() => {
            Flaw { message: say!(lang, "probe-cannot-start"), ..flaw }.verdict(Verdict::Unsure)
        }
        Probe::RandomStart if !opening.last().rolls.is_empty() => {
            let survey = starts::Survey::make(lab)?;
            random_start::judge_draws(lab, &survey)?
        }
        _ => flaw.fail(),
    })
}
