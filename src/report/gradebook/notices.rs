//! What the instructor is told beside an export.

use crate::model::{Lang, Results, Status, SubmissionResult};
use crate::report::mark;
use crate::report::text::one_line;

/// The marks that are blank or zero for a reason other than the checks.
pub(super) fn withheld(results: &Results) -> Vec<String> {
    let checks = mark::checks(results);
    let those = |wanted: &dyn Fn(&SubmissionResult) -> bool| -> Vec<String> {
        let wanted = results.submissions.iter().filter(|submission| wanted(submission));
        wanted
            .map(|submission| format!("{}: {}", submission.id, mark::remarks(Lang::En, submission).join(" ")))
            .collect()
    };
    let notices = [
        listing("Pending, so no mark is written; decide them in report.html", those(&SubmissionResult::is_pending)),
        listing("Only the bonus is pending", those(&|s| !s.is_pending() && mark::bonus(&checks, s).is_none())),
        listing(
            "Rejected or without a program, so the lowest mark is written",
            those(&|s| {
                mark::points(s).is_some_and(|points| points.is_zero())
                    && matches!(s.status, Status::Rejected | Status::NoProgram)
            }),
        ),
        results.shard.as_ref().map(|shard| {
            format!(
                "This is only part {} of {} of the class; join the parts with `corrige merge`.",
                shard.index, shard.count
            )
        }),
    ];
    notices.into_iter().flatten().collect()
}

pub(super) fn ids(submissions: &[&SubmissionResult]) -> String {
    submissions.iter().map(|submission| submission.id.as_str()).collect::<Vec<_>>().join(", ")
}

pub(super) fn listing(heading: &str, items: impl IntoIterator<Item = String>) -> Option<String> {
    let lines: Vec<String> = items.into_iter().map(|item| format!("\n  {}", one_line(&item))).collect();
    (!lines.is_empty()).then(|| format!("{heading} ({}):{}", lines.len(), lines.concat()))
}
