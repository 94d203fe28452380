//! The document that Gradescope reads.

use serde_json::{Value, json};

use crate::model::{CheckInfo, CheckResult, Lang, Points, Results, Status, Verdict, printable};
use crate::report::mark;
use crate::report::student::checklist::{conclusion, describe, score};
use crate::report::student::explain::explanation;
use crate::report::student::fixes::{Fix, fixes, loose_notes};
use crate::report::student::layout::Layout;
use crate::report::text::{one_line, status_name, verdict_label};

const WIDTH: usize = 100;
const LONGEST_OUTPUT: usize = 20_000;

/// When the student sees what is kept back.
#[derive(Clone, Copy)]
pub enum Later {
    AfterDueDate,
    AfterPublished,
}

/// `whole` and `open` hold the same one submission: all of it, and what its author may see at once.
pub fn document(whole: &Results, open: &Results, later: Later, reminders: &[String]) -> Value {
    let (Some(submission), Some(shown)) = (whole.submissions.first(), open.submissions.first()) else {
        return not_graded(whole.language, "");
    };
    let (lang, all_fixes, open_fixes) = (whole.language, fixes(whole, submission), fixes(open, shown));
    let mut lines: Vec<String> = score(open, shown).into_iter().collect();
    lines.extend(shown.rejections.iter().map(|rejection| rejection.message.clone()));
    lines.push(conclusion(open, shown, &open_fixes).1);
    if submission.status == Status::Error {
        return not_graded(lang, &lines.join("\n"));
    }
    lines.extend(shown.is_pending().then(|| say!(lang, "ci-gradescope-pending")));
    lines.extend(reminders.iter().cloned());
    lines.extend(loose_notes(shown, &open_fixes).into_iter().map(|note| describe(lang, note)));

    let later = match later {
        Later::AfterDueDate => "after_due_date",
        Later::AfterPublished => "after_published",
    };
    let mut tests = Vec::new();
    for (info, check) in whole.rubric.checks.iter().filter_map(|info| Some((info, submission.check(&info.id)?))) {
        let seen = shown.check(&check.id);
        if let Some(verdict) = seen.filter(|seen| *seen != check) {
            tests.push(test(lang, info, verdict, &verdict_label(lang, verdict.verdict), "visible"));
        }
        let fix: Option<&Fix> = all_fixes.iter().find(|fix| fix.is_for(&check.id));
        let layout = Layout { width: WIDTH, ..Layout::default() };
        let output = fix.map_or_else(|| check.message.clone(), |fix| explanation(lang, submission, fix, layout));
        tests.push(test(lang, info, check, &output, if seen == Some(check) { "visible" } else { later }));
    }
    json!({
        // It replaces the sum of the tests, which knows nothing of deductions and rejections.
        "score": if submission.status == Status::Rejected { Points::ZERO } else { submission.score },
        "output": text(&lines.join("\n")),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
        "extra_data": {
            "status": status_name(submission.status),
            "pending": submission.is_pending(),
            "lowest": submission.score,
            "highest": submission.highest,
            "max": submission.max,
            "bonus": mark::bonus(&whole.rubric.checks, submission),
            "rubric": {"id": whole.rubric.id, "hash": whole.rubric.hash},
        },
    })
}

/// The format needs a score or tests. It gets one test and no score, since the fault is not the student's.
pub(crate) fn not_graded(lang: Lang, reason: &str) -> Value {
    let output = text(&format!("{reason}\n{}", say!(lang, "ci-gradescope-no-mark")));
    json!({
        "output": output,
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [{"name": say!(lang, "ci-gradescope-not-graded"), "status": "failed", "output": output}],
        "extra_data": {"status": status_name(Status::Error), "pending": true},
    })
}

fn test(lang: Lang, info: &CheckInfo, check: &CheckResult, output: &str, visibility: &str) -> Value {
    let title = one_line(&info.title);
    let name = match check.verdict {
        Verdict::Unsure => say!(lang, "check-heading-undecided", title = title),
        _ if info.level > 1 && !info.required => say!(lang, "check-heading-optional", title = title),
        _ => title,
    };
    let mut test = json!({"name": name, "output": text(output), "visibility": visibility, "tags": [check.id]});
    // Gradescope knows only passed and failed. An undecided check is neither, and has no score yet.
    if check.verdict != Verdict::Unsure {
        test["status"] = json!(if check.verdict == Verdict::Pass { "passed" } else { "failed" });
        if !check.max.is_zero() {
            (test["score"], test["max_score"]) = (json!(check.points), json!(check.max));
        }
    }
    test
}

pub(super) fn text(text: &str) -> String {
    printable(text).chars().take(LONGEST_OUTPUT).collect()
}
