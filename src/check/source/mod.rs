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
mod verdict;

pub(crate) use plant::{Planted, plant};
pub(super) use syntax::{File, Node};

use self::remark::{Remark, excerpt, undecided};
pub(crate) use self::verdict::outcome;
pub use self::verdict::{copies, validate};
pub use crate::released::check::judge_source as judge;
