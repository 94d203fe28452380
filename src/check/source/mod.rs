//! Rules over the syntax tree.

mod constructs;
mod copies;
mod plant;
mod remark;
mod rules;
mod shapes;
mod style;
mod syntax;
mod uses;
mod values;
mod variables;
pub(crate) mod verdict;

pub(crate) use plant::{Planted, plant};
pub(super) use syntax::{File, Node};

pub(crate) use self::verdict::outcome;
pub use self::verdict::{copies, validate};
pub use crate::released::check::judge_source as judge;
