//! A student's page while it is put together: each remark is also pinned on its line of the source.

use std::collections::BTreeMap;

use crate::model::{Deduction, Note, Points, SubmissionResult};
use crate::report::html::anchors::anchor;
use crate::report::html::catalogue::Catalogue;
use crate::report::html::source::{Listing, MOST_LINES, PinnedRemark};
use crate::report::html::view::View;

pub struct Draft<'a> {
    pub t: Catalogue,
    pub view: &'a View<'a>,
    pub submission: &'a SubmissionResult,
    pub anchor: String,
    /// The student's own page, if the reader is the instructor.
    pub feedback_file: Option<&'a str>,
    pub listings: Vec<Listing<'a>>,
}

impl<'a> Draft<'a> {
    pub fn new(view: &'a View, submission: &'a SubmissionResult, feedback_file: Option<&'a str>) -> Self {
        let (t, anchor) = (view.t, anchor(&submission.id));
        let listings = submission.sources.iter().enumerate().map(|(index, source)| Listing {
            t,
            anchor: format!("{anchor}-f{index}"),
            path: &source.path,
            text: &source.text,
            findings: BTreeMap::new(),
        });
        Self { t, view, submission, feedback_file, listings: listings.collect(), anchor }
    }

    /// The deductions and notes of the checks that are `wanted`.
    pub fn remarks_on(&mut self, wanted: &dyn Fn(&str) -> bool) -> Vec<PinnedRemark<'a>> {
        let mut findings = Vec::new();
        for Deduction { points, file, line, message, .. } in
            self.submission.deductions.iter().filter(|d| wanted(&d.check))
        {
            findings.push(self.pin("fail", Some(file), Some(*line), message, Some(*points)));
        }
        for Note { file, line, message, .. } in self.submission.notes.iter().filter(|note| wanted(&note.check)) {
            findings.push(self.pin("note", file.as_deref(), *line, message, None));
        }
        findings
    }

    /// A finding, also put on its line of the source.
    pub fn pin(
        &mut self,
        kind: &'static str,
        file: Option<&'a str>,
        line: Option<u32>,
        message: &'a str,
        cost: Option<Points>,
    ) -> PinnedRemark<'a> {
        let cost = cost.map(|points| format!("−{}", self.t.number(points)));
        let mut finding = PinnedRemark { kind, file, line, message, cost, target: None, code: None };
        let exact = self.listings.iter().position(|listing| Some(listing.path) == file);
        let by_name = || self.listings.iter().position(|listing| listing.path.rsplit('/').next() == file);
        if let (Some(index), Some(line @ 1..=MOST_LINES)) = (exact.or_else(by_name), line) {
            let listing = &mut self.listings[index];
            finding.target = Some(format!("{}-l{line}", listing.anchor));
            finding.code = listing.line(line).filter(|_| kind == "fail");
            // One cause may stop many checks. A deduction is shown each time, as each costs.
            let on_line = listing.findings.entry(line).or_default();
            if finding.cost.is_some() || on_line.iter().all(|earlier| earlier.message != finding.message) {
                on_line.push(finding.clone());
            }
        }
        finding
    }

    /// The anchor of a line that drew. A draw has no file, so of several it is the first whose line looks like one.
    pub fn anchor_of_draw(&mut self, line: u32) -> Option<String> {
        let is_only = self.listings.len() == 1;
        let draws =
            |code: &str| is_only || ["rand", "next", "choice"].iter().any(|sign| code.to_lowercase().contains(sign));
        let listing = self.listings.iter_mut().find(|listing| listing.line(line).is_some_and(draws))?;
        listing.findings.entry(line).or_default();
        Some(format!("{}-l{line}", listing.anchor))
    }
}
