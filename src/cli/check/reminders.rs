//! What could still spoil the delivery. It depends on the moment, so it is no part of the results.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::model::Lang;
use crate::submission::current::Submission;

/// In minutes.
const HOUR: i64 = 60;
const DAY: i64 = 24 * HOUR;

pub fn for_now(submission: &Submission, deadline: Option<Timestamp>, now: Timestamp, lang: Lang) -> Vec<String> {
    let uncommitted = submission.times.uncommitted.then(|| say!(lang, "check-uncommitted"));
    let clock = deadline.map(|deadline| {
        let time = deadline.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M %Z").to_string();
        if now > deadline {
            return say!(lang, "check-time-over", time = time);
        }
        let left = match (deadline.as_second() - now.as_second()) / 60 {
            minutes if minutes < 2 * HOUR => say!(lang, "check-minutes", count = minutes),
            minutes if minutes < 2 * DAY => say!(lang, "delivery-hours", count = minutes / HOUR),
            minutes => say!(lang, "delivery-days", count = minutes / DAY),
        };
        say!(lang, "check-time-left", time = time, left = left)
    });
    uncommitted.into_iter().chain(clock).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_told_in_the_unit_that_suits_it() {
        let deadline = Timestamp::from_second(1_000_000).unwrap();
        for (left, words) in [
            (30, "less than a minute."),
            (2100, "35 minutes."),
            (9000, "2 hours."),
            (300_000, "3 days."),
            (-1, "rejected."),
        ] {
            let now = Timestamp::from_second(1_000_000 - left).unwrap();
            let said = for_now(&Submission::default(), Some(deadline), now, Lang::En).concat();
            assert!(said.ends_with(words), "{said}");
        }
    }
}
