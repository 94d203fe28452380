//! Scheduling, cache and scoring.

mod batch;
mod cache;
mod choice;
mod digest;
mod error;
mod examine;
mod grader;
mod marking;
mod overrides;
mod reference;
mod rescore;
mod score;
mod shard;

pub(crate) use batch::STACK_BYTES;
pub use overrides::Overrides;
pub(crate) use overrides::{Entry, OverridesText};
pub(crate) use rescore::{notices_again, rescore};
pub use shard::{ShardSpec, merge};

pub use self::error::Error;
pub use self::grader::{Grader, Settings};
