//! The four kinds of check, and whether the program builds.

pub mod builds;
pub mod delivery;
pub mod probe;
pub mod script;
pub mod source;

use crate::model::Lang;
use crate::rubric::Rubric;
use crate::runtime::Runtimes;

/// What every check that plays a program may use.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub rubric: &'a Rubric,
    pub lang: Lang,
    pub runtimes: &'a Runtimes,
}
