//! Work is late when the server's time or its last commit is past the deadline.

use jiff::Timestamp;

use crate::model::{Lang, Rejection, RejectionRule};
use crate::submission::Times;

/// As git shortens a commit.
const SHORT_ID: usize = 7;

pub fn rejection_if_late(times: &Times, deadline: Timestamp, lang: Lang) -> Option<Rejection> {
    let opened_late = times.server.filter(|&opened| opened > deadline);
    let mut sentences = Vec::new();
    if times.marked_late {
        sentences.push(say!(lang, "delivery-late-canvas"));
    }
    if let Some(opened) = opened_late {
        let delay = delay(lang, opened, deadline);
        sentences.push(say!(
            lang,
            "delivery-late-server",
            time = clock(opened),
            delay = delay,
            deadline = clock(deadline)
        ));
    }
    if let Some(last) = times.last_commit().filter(|last| last.time > deadline) {
        let (commit, time, delay) = (short(&last.id), clock(last.time), delay(lang, last.time, deadline));
        sentences.push(say!(
            lang,
            "delivery-late-commit",
            commit = commit,
            time = time,
            delay = delay,
            deadline = clock(deadline)
        ));
        sentences.push(say!(lang, "delivery-commit-date"));
        // An earlier commit is no help if the pull request itself came late.
        let earlier = times.commits.iter().take_while(|commit| commit.time <= deadline).last();
        if let Some(earlier) = earlier.filter(|earlier| earlier.has_code && opened_late.is_none()) {
            sentences.push(say!(
                lang,
                "delivery-earlier-commit",
                commit = short(&earlier.id),
                time = clock(earlier.time)
            ));
        }
    }
    (!sentences.is_empty()).then(|| Rejection { rule: RejectionRule::Late, message: sentences.join(" ") })
}

fn short(id: &str) -> &str {
    id.get(..SHORT_ID).unwrap_or(id)
}

/// In UTC, so that the text is the same on every computer.
fn clock(time: Timestamp) -> String {
    time.strftime("%Y-%m-%d %H:%M:%S UTC").to_string()
}

fn delay(lang: Lang, time: Timestamp, deadline: Timestamp) -> String {
    const MINUTE: i64 = 60;
    const HOUR: i64 = 60 * MINUTE;
    const DAY: i64 = 24 * HOUR;
    match (time.as_second() - deadline.as_second()).max(1) {
        seconds if seconds < 2 * MINUTE => say!(lang, "delivery-seconds", count = seconds),
        seconds if seconds < 2 * HOUR => say!(lang, "delivery-minutes", count = seconds / MINUTE),
        seconds if seconds < 2 * DAY => say!(lang, "delivery-hours", count = seconds / HOUR),
        seconds => say!(lang, "delivery-days", count = seconds / DAY),
    }
}
