//! Finds each student's own files in whatever the instructor has, and the programs among them.

mod archive;
pub(crate) mod candidate;
mod checkout;
mod class;
pub(crate) mod current;
mod data;
mod decode;
pub(crate) mod error;
mod folder;
mod forks;
pub mod git;
mod intake;
mod layout;
mod names;
mod nesting;
mod output;
mod own;
pub(crate) mod place;
mod platform;
mod programs;
mod pulls;
pub(crate) mod request;
mod selection;
mod server;
mod store;
mod students;
mod time;
mod unread;
mod work;

pub use self::candidate::{Candidate, File, Repair, RepairKind, Unit};
pub(crate) use self::data::Folder;
pub use self::decode::{Encoding, Text};
pub use self::error::Error;
pub(crate) use self::names::language as language_of;
pub use self::place::{Place, folder_of};
#[cfg(any(fuzzing, test))]
pub(crate) use self::platform::feed_upload_names;
pub use self::request::Request;
pub(crate) use self::selection::Selection;
pub use self::time::parse_time;
pub use crate::model::times::{Commit, Times};
pub use crate::released::submission::{Class, Submission, collect, own_work, pull_request, work_at};
