//! The successor of the released type with this name.

use crate::model::Lang;
use crate::rubric::current::Rubric;
use crate::runtime::Runtimes;

/// What every check that plays a program may use.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub rubric: &'a Rubric,
    pub lang: Lang,
    pub runtimes: &'a Runtimes,
}
