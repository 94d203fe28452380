//! Tells what this computer could not run from what a student got wrong.

mod detail;
mod errors;
mod newer;

pub use errors::in_error;

use self::detail::obstacle;
use crate::model::{Cause, Evidence, Lang, Language, Obstacle, Outcome, Source, Verdict};
use crate::play::{Halt, Stage};
use crate::runtime::{CompileError, End};
use crate::submission::Folder;

/// `version` is that of the runtime, such as `Java 17.0.2`.
pub fn in_build(errors: &[CompileError], sources: &[Source], version: &str) -> Option<Obstacle> {
    newer::syntax(errors, sources, version).or_else(|| match sources.first()?.language {
        Language::Java => errors::in_compiling(errors, sources),
        // A missing package shows only when the program runs.
        Language::Python => None,
    })
}

pub fn in_folder(folder: &Folder) -> Option<Obstacle> {
    let withheld = folder.withheld.as_ref().map(|file| obstacle(Cause::DataFile, file));
    withheld.or_else(|| folder.windows_path.as_ref().map(|path| obstacle(Cause::Windows, path)))
}

/// In any play since the last call.
pub fn in_crashes(stage: &mut Stage) -> Option<Obstacle> {
    stage.take_errors().iter().find_map(|end| if let End::Crashed { error, .. } = end { in_error(error) } else { None })
}

/// One that the program caught just before it showed its fault, as when it says "install colorama" and leaves.
pub fn caught(outcome: &Outcome, stage: &mut Stage) -> Result<Option<Obstacle>, Halt> {
    let can_catch = stage.sources().iter().any(|source| ["except", "catch"].iter().any(|it| source.text.contains(it)));
    let Some(Evidence::Play { steps, .. }) = outcome.evidence.first().filter(|_| can_catch) else { return Ok(None) };
    Ok(stage.trail(steps, 0)?.and_then(|trail| trail.errors.iter().find_map(|error| in_error(error))))
}

/// `outcome` as a person's to decide. What it surely earned stays earned.
pub fn excuse(outcome: Outcome, obstacle: &Obstacle, version: &str, lang: Lang) -> Outcome {
    let (cause, detail) = (obstacle.cause.name(), &obstacle.detail);
    let message = say!(lang, "obstacle", cause = cause, detail = detail, version = version);
    let evidence = outcome.evidence.into_iter().map(|piece| match piece {
        Evidence::Source { file, line, .. } => Evidence::Source { file, line, message: message.clone() },
        play => play,
    });
    Outcome { share: outcome.share, ..Outcome::new(Verdict::Unsure, message.clone()) }.with(evidence.take(2))
}
