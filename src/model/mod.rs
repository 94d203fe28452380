//! The data that every other module shares. No I/O.

mod datum;
mod digest;
pub(crate) mod encoding;
mod evidence;
mod exact;
mod file;
mod found;
mod limits;
mod outcome;
mod points;
mod results;
mod scale;
mod source;
mod start;
mod text;
pub(crate) mod times;
mod waiting;
mod words;

pub(crate) use datum::Datum;
pub(crate) use digest::hex_digest;
pub use evidence::{Evidence, Picture, Step};
pub(crate) use exact::{Exact, exact};
pub(crate) use file::{Basis, Dismissed, ResultsFile};
pub(crate) use found::{CheckKind, Findings, Pick, Presence, Subject, Worth};
pub use limits::Limits;
pub use outcome::{Deduction, Note, NoteKind, Outcome, Rejection, RejectionRule, Verdict};
pub use points::Points;
pub use results::{
    AppliedOverride, CheckInfo, CheckResult, Identity, Match, MatchSide, RESULTS_FORMAT, Results, RubricInfo, Shard,
    Status, SubmissionResult,
};
pub use scale::Scale;
pub use source::{Language, Source};
pub(crate) use start::{Attachment, Content, END_OF_INPUT, Input, Start};
pub use text::{Lang, Text, fold, printable};
pub(crate) use waiting::{Cause, Obstacle};
pub(crate) use words::{Spacing, phrase_places, spaced_words};
