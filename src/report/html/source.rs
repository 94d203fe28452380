//! A source file with findings on their lines.

use std::borrow::Cow;
use std::collections::BTreeMap;

use askama::Template;

use super::catalogue::Catalogue;

/// No first-semester program is longer, and a page must stay quick whatever was handed in.
pub const MOST_LINES: u32 = 3000;
const WIDEST_LINE: usize = 1000;

#[derive(Clone)]
pub struct PinnedRemark<'a> {
    /// `fail` where it cost points, `partial` for a suggestion, `note` where it costs nothing.
    pub kind: &'static str,
    pub file: Option<&'a str>,
    pub line: Option<u32>,
    pub message: &'a str,
    /// The points that it takes, ready to show.
    pub cost: Option<String>,
    /// The line's anchor, if the page shows that line.
    pub target: Option<String>,
    /// The line itself, for a screen too narrow to have the source beside it.
    pub code: Option<&'a str>,
}

impl PinnedRemark<'_> {
    /// Such as `Carrera.java:12`.
    pub fn place(&self) -> Option<String> {
        let name = self.file?.rsplit('/').next()?;
        Some(self.line.filter(|&line| line > 0).map_or_else(|| name.to_owned(), |line| format!("{name}:{line}")))
    }
}

#[derive(Template)]
#[template(path = "source.html")]
pub struct Listing<'a> {
    pub t: Catalogue,
    pub anchor: String,
    pub path: &'a str,
    pub text: &'a str,
    pub findings: BTreeMap<u32, Vec<PinnedRemark<'a>>>,
}

impl<'a> Listing<'a> {
    fn lines(&self) -> impl Iterator<Item = (u32, Cow<'a, str>, &[PinnedRemark<'a>])> {
        (1..=MOST_LINES).zip(self.text.lines()).map(|(number, line)| {
            let line = match line.len() {
                0..=WIDEST_LINE => Cow::Borrowed(line),
                _ => Cow::Owned(crate::report::text::shorten(line, WIDEST_LINE)),
            };
            (number, line, self.findings.get(&number).map_or(&[][..], Vec::as_slice))
        })
    }

    /// Without its margin, if it is shown whole.
    pub fn line(&self, number: u32) -> Option<&'a str> {
        let line = self.text.lines().nth((number as usize).checked_sub(1)?)?;
        (number <= MOST_LINES && line.len() <= WIDEST_LINE).then(|| line.trim())
    }

    /// A fault outranks a remark on the same line.
    fn kind(findings: &[PinnedRemark]) -> Option<&'static str> {
        ["fail", "note", "partial"].into_iter().find(|kind| findings.iter().any(|finding| finding.kind == *kind))
    }

    fn left_out(&self) -> Option<String> {
        let count = self.text.lines().count().saturating_sub(MOST_LINES as usize);
        (count > 0).then(|| say!(self.t.0, "report-lines-left-out", count = count))
    }
}
