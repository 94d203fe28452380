//! Results as JUnit XML: a suite for each submission and a case for each check.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::error::Error;
use super::text::{one_line, status_name, verdict_label};
use super::{mark, transcript};
use crate::model::{
    CheckInfo, CheckResult, Evidence, Lang, Points, Results, Status, SubmissionResult, Verdict, printable,
};

/// Only required work can be a failure, as with the exit code of `check` and `ci`. Optional work that was not
/// earned and checks that wait for a person are skipped, and a fault of the grader is an error.
pub fn junit(results: &Results) -> Result<String, Error> {
    let checks = mark::checks(results);
    let mut report = Report::new(one_line(&results.rubric.id));
    report.add_test_suites(results.submissions.iter().map(|submission| suite(results, &checks, submission)));
    report.to_string().map_err(|error| Error(format!("cannot write JUnit XML: {error}")))
}

fn suite(results: &Results, checks: &[CheckInfo], submission: &SubmissionResult) -> TestSuite {
    let lang = results.language;
    let id = one_line(&submission.id);
    let mut suite = TestSuite::new(&id);
    let or_blank = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    for (name, value) in [
        ("status", status_name(submission.status).to_owned()),
        ("score", or_blank(mark::points(submission))),
        ("max", submission.max.to_string()),
        ("mark", mark::on_scale(results.rubric.scale, submission).unwrap_or_default()),
        ("bonus", or_blank(mark::bonus(checks, submission))),
        ("lowest", submission.score.to_string()),
        ("highest", submission.highest.max(submission.score).to_string()),
    ] {
        suite.add_property((name, value.as_str()));
    }
    let cases = submission.checks.iter().map(|check| {
        let required = checks.iter().any(|info| info.id == check.id && info.required);
        case(lang, submission, check, required)
    });
    for mut case in whole_submission(lang, submission).into_iter().chain(cases) {
        case.set_classname(&id);
        suite.add_test_case(case);
    }
    suite
}

/// What befell the submission as a whole, which no check would show.
fn whole_submission(lang: Lang, submission: &SubmissionResult) -> Option<TestCase> {
    let mut status = match submission.status {
        Status::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        Status::Rejected | Status::NoProgram => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Graded if submission.overrides.iter().any(|applied| applied.stale) => TestCaseStatus::skipped(),
        Status::Graded => return None,
    };
    status.set_type(status_name(submission.status)).set_message(one_line(&mark::remarks(lang, submission).join(" ")));
    Some(TestCase::new("submission", status))
}

fn case(lang: Lang, submission: &SubmissionResult, check: &CheckResult, required: bool) -> TestCase {
    let deductions: Vec<_> = submission.deductions.iter().filter(|deduction| deduction.check == check.id).collect();
    let mut status = match check.verdict {
        _ if !deductions.is_empty() => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Pass => TestCaseStatus::success(),
        Verdict::Fail | Verdict::Partial | Verdict::Absent if required => {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        }
        _ => TestCaseStatus::skipped(),
    };
    let mut details: Vec<String> = check.evidence.iter().map(|evidence| describe(lang, evidence)).collect();
    details.extend(deductions.iter().map(|d| format!("{}:{}: {} (-{})", d.file, d.line, d.message, d.points)));
    details.extend(check.advice.clone());
    status.set_type(check.verdict.name());
    status.set_message(one_line(&format!("{}: {}", verdict_label(lang, check.verdict), check.message)));
    // The XML writer would drop tabs.
    status.set_description(printable(&details.join("\n")).replace('\t', "    "));

    let mut case = TestCase::new(one_line(&check.id), status);
    case.add_property(("points", check.points.to_string().as_str()));
    case.add_property(("max", check.max.to_string().as_str()));
    if check.overridden {
        case.add_property(("overridden", "true"));
    }
    let in_evidence = check.evidence.iter().filter_map(|evidence| match evidence {
        Evidence::Source { file, line, .. } => Some((file, *line)),
        Evidence::Play { .. } => None,
    });
    if let Some((file, line)) = deductions.iter().map(|d| (&d.file, d.line)).chain(in_evidence).next() {
        case.extra.extend([("file".into(), one_line(file).into()), ("line".into(), line.to_string().into())]);
    }
    case
}

fn describe(lang: Lang, evidence: &Evidence) -> String {
    match evidence {
        Evidence::Source { file, line, message } => format!("{file}:{line}: {message}"),
        Evidence::Play { steps, expected, seen, .. } => format!(
            "{}{}: {expected}\n{}: {seen}\n",
            transcript::plain(lang, steps),
            say!(lang, "report-expected"),
            say!(lang, "report-seen")
        ),
    }
}
