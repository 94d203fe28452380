//! What is called what in the output folder.

use std::path::Path;

pub(crate) const RESULTS_FILE: &str = "results.json";
pub(crate) const GRADES_FILE: &str = "grades.csv";
pub(super) const REPORT_FILE: &str = "report.html";
pub(crate) const OVERRIDES_FILE: &str = "overrides.yaml";
pub(super) const FEEDBACK_FOLDER: &str = "feedback";
pub(super) const EARLIER_FOLDER: &str = "earlier";

/// Whether `path` is where the results in `folder`, or the decisions on them, are kept.
pub(crate) fn is_own_file(folder: &Path, path: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(folder) else { return false };
    [RESULTS_FILE, GRADES_FILE, REPORT_FILE, OVERRIDES_FILE]
        .iter()
        .any(|name| inside.as_os_str().eq_ignore_ascii_case(name))
        || [FEEDBACK_FOLDER, EARLIER_FOLDER].iter().any(|name| inside.starts_with(name))
}
