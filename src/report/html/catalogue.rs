//! The templates' way to the messages.

use std::fmt;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::model::{Lang, SubmissionResult, Verdict, printable};
use crate::report::mark;
use crate::report::text::{self};

#[derive(Clone, Copy)]
pub(super) struct Catalogue(pub Lang);

impl Catalogue {
    pub(super) fn say(&self, id: &str) -> String {
        text::label(self.0, id)
    }

    /// The title of one kind of thing to review, or with `suffix` another of its messages.
    pub(super) fn queue(&self, kind: &str, suffix: &str) -> String {
        self.say(&format!("report-queue-{kind}{suffix}"))
    }

    pub(super) fn action(&self, action: &str) -> String {
        self.say(&format!("review-{action}"))
    }

    pub(super) fn code(&self) -> &'static str {
        self.0.code()
    }

    pub(super) fn number(&self, value: impl fmt::Display) -> String {
        text::number(self.0, value)
    }

    pub(super) fn verdict(&self, verdict: &Verdict) -> String {
        text::verdict_label(self.0, *verdict)
    }

    pub(super) fn symbol(&self, verdict: &Verdict) -> &'static str {
        text::verdict_symbol(*verdict)
    }

    pub(super) fn standing(&self, submission: &SubmissionResult) -> String {
        mark::standing_label(self.0, submission)
    }

    pub(super) fn time(&self, time: &Timestamp) -> String {
        time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S %Z").to_string()
    }

    /// A message as markup, with what it has between backticks as code.
    pub(super) fn prose(&self, message: impl AsRef<str>) -> String {
        let text = printable(message.as_ref()).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let pieces: Vec<&str> = text.split('`').collect();
        let marked = |(at, piece): (usize, &&str)| match at % 2 {
            0 => (*piece).to_owned(),
            _ if at + 1 == pieces.len() => format!("`{piece}"),
            _ => format!("<code>{piece}</code>"),
        };
        pieces.iter().enumerate().map(marked).collect()
    }
}
