//! YAML as a tree in which every value knows where it was written, so that an error found after several files
//! have been merged still points into the right one.

mod de;
mod near_miss;
mod parse;
mod tree;

pub use de::KEEPING_QUOTES;
pub use parse::{parse, parse_if_any};

pub use self::near_miss::near_miss;
pub use self::tree::{Mistake, Node, Spot, Value};
