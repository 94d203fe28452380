//! Fixed dialogues with any console program, and calls to its functions.

mod call;
mod case;
mod dealer;
mod ending;
mod expect;
mod file;
mod habits;
mod labels;
mod mappings;
mod mismatch;
mod numbers;
mod reference;
mod required;
mod returned;
mod second_look;
mod talk;
mod typed;
mod used_range;
pub(crate) mod verdict;
mod words;

pub(crate) use habits::Habits;

pub(crate) use self::verdict::{play_reference, rule};
pub use crate::released::check::{judge_script as judge, prepare, submission_of};
