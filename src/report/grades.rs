//! The class as plain CSV.

use super::mark;
use super::text::{one_line, status_name};
use crate::model::{Points, Results, Verdict};

pub fn of_class(results: &Results) -> String {
    let checks = mark::checks(results);
    let mut header = vec!["id", "name", "status", "late", "score", "max", "mark", "bonus", "lowest", "highest"];
    header.extend(checks.iter().map(|info| info.id.as_str()));
    header.extend(["deductions", "comment"]);
    let mut out = csv::Writer::from_writer(Vec::new());
    let _ = out.write_record(header);
    let text = |text: &str| {
        let text = one_line(text);
        if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
    };
    let blank_or = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    for submission in &results.submissions {
        let mut row = vec![
            text(&submission.id),
            text(submission.student.names.first().map_or("", String::as_str)),
            status_name(submission.status).to_owned(),
            submission.late.to_string(),
            blank_or(mark::points(submission)),
            submission.max.to_string(),
            mark::on_scale(results.rubric.scale, submission).unwrap_or_default(),
            blank_or(mark::bonus(&checks, submission)),
            submission.score.to_string(),
            submission.highest.max(submission.score).to_string(),
        ];
        row.extend(checks.iter().map(|info| {
            let check = submission.check(&info.id).filter(|check| check.verdict != Verdict::Unsure || check.overridden);
            blank_or(check.map(|check| check.points + check.bonus))
        }));
        row.push(submission.deductions.iter().map(|deduction| deduction.points).sum::<Points>().to_string());
        row.push(text(&mark::remarks(results.language, submission).join(" ")));
        let _ = out.write_record(row);
    }
    String::from_utf8_lossy(&out.into_inner().unwrap_or_default()).into_owned()
}
