//! Where a submission or a check is in a page, and what it is called there.

use crate::model::CheckInfo;
use crate::report::text::digest;

/// A submission's place in the page, which stays the same when the class is regraded.
pub(super) fn anchor(id: &str) -> String {
    format!("s-{}", digest(id))
}

/// A check's place in a student's part of the page, or that part's if the rubric has no such check.
pub(super) fn check_anchor(anchor: &str, checks: &[CheckInfo], check: &str) -> String {
    match checks.iter().position(|info| info.id == check) {
        Some(index) => format!("{anchor}-c{index}"),
        None => anchor.to_owned(),
    }
}

pub(super) fn check_title<'a>(checks: &'a [CheckInfo], id: &'a str) -> &'a str {
    checks.iter().find(|info| info.id == id && !info.title.is_empty()).map_or(id, |info| &info.title)
}
