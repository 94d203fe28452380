//! The policy: what is checked, what it is worth, and how to read a program's words.

mod check;
mod delivery;
mod document;
mod games;
mod load;
mod script;
mod source;
mod vocabulary;

pub use check::{Check, Kind, Probe};
pub use delivery::DeliveryRule;
pub use document::Rubric;
pub use games::{Camellos, Luces};
pub use load::{Error, load};
pub use script::Script;
pub use source::{Construct, Pattern, SourceRule, Style, StylePart};
pub use vocabulary::{Vocabulary, Words};
