//! A folder for each student, which may be a fork that also holds the upstream's files and classmates' work.

pub mod clones;
mod copies;
mod trunk;
mod upstream;

pub use self::copies::{StudentFolder, gather, without_shared_code};
pub use self::upstream::Upstream;
