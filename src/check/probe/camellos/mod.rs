//! The probes of Carrera de camellos.
//!
//! `survey` plays short races with steady dice, `witness` finds what on the screen follows the camel, and `learn`
//! turns that into dice that force a hit or a miss on each hole. Each check then plans races with them.

mod computer;
mod counter;
mod finish;
mod hole_advance;
mod hole_odds;
mod lab;
mod learn;
mod rival;
mod self_play;
mod study;
mod stumble;
mod stumble_cost;
mod survey;
mod three_misses;
mod track;
mod turn_count;
mod turn_limit;
mod witness;

use lab::{Lab, Setup};
use rival::Rival;
use study::Study;

use super::tally::Flaw;
use crate::check::current::Context;
use crate::model::{Outcome, Verdict};
use crate::play::{Halt, Stage};
use crate::rubric::{Camellos, Probe};

/// What has been learnt of one program.
pub struct Knowledge {
    setup: Setup,
    /// `None` if the player never gets to throw.
    study: Option<(Study, Rival)>,
}

impl Knowledge {
    pub fn learn(stage: &mut Stage, context: Context, game: &Camellos) -> Result<Self, Halt> {
        let setup = Setup::learn(stage, &context.rubric.vocabulary, &game.rules)?;
        let mut study = None;
        if setup.opening.last().asks() {
            let lab = &mut Lab::new(stage, &setup, context, game);
            let learnt = Study::make(lab)?;
            let rival = Rival::find(lab, &learnt)?;
            study = Some((learnt, rival));
        }
        Ok(Self { setup, study })
    }

    pub fn judge(&self, probe: Probe, stage: &mut Stage, context: Context, game: &Camellos) -> Result<Outcome, Halt> {
        let lab = &mut Lab::new(stage, &self.setup, context, game);
        let Some((study, rival)) = &self.study else { return Ok(unplayable(probe, lab)) };
        match probe {
            Probe::HoleOdds => hole_odds::judge(lab, study),
            Probe::HoleAdvance => hole_advance::judge(lab, study),
            Probe::Finish => finish::judge(lab, study, rival),
            Probe::TurnCount => turn_count::judge(lab, study, rival),
            Probe::Track => track::judge(lab, study),
            Probe::ThreeMisses => three_misses::judge(lab, study),
            Probe::Stumble => stumble::judge(lab, study, rival),
            Probe::TurnLimit => turn_limit::judge(lab, study, rival),
            _ => computer::judge(lab, study, rival),
        }
    }
}

fn unplayable(probe: Probe, lab: &Lab) -> Outcome {
    let (lang, opening) = (lab.lang, &lab.setup.opening);
    let flaw =
        Flaw::in_state(opening, 0, say!(lang, "camellos-no-throws"), say!(lang, "camellos-expect-hole-prompt"), lang);
    match probe {
        // It is waiting for something, and none of our answers led on to the game.
        _ if lab.setup.is_stuck(lab.words) => {
            Flaw { message: say!(lang, "probe-cannot-start"), ..flaw }.verdict(Verdict::Unsure)
        }
        Probe::TurnCount if self_play::counts_turns(lab) => Outcome::new(Verdict::Pass, say!(lang, "count-pass")),
        Probe::Track if self_play::draws_the_camel(lab) => Outcome::new(Verdict::Pass, say!(lang, "track-pass")),
        Probe::HoleOdds | Probe::HoleAdvance | Probe::Finish | Probe::TurnCount | Probe::Track => flaw.fail(),
        _ => Outcome::new(Verdict::Absent, flaw.message),
    }
}
