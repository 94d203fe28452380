//! Times as an instructor types them.

use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::Disambiguation;

use super::error::Error;

/// Reads `2030-03-01T14:15:00+01:00` or `2030-03-01T14:15[Europe/Madrid]`.
pub fn parse_time(text: &str) -> Result<Timestamp, Error> {
    const FORMS: &str = "write it as 2030-03-01T14:15:00+01:00 or 2030-03-01T14:15[Europe/Madrid]";
    let text = text.trim().replace(" [", "[").replace(" +", "+").replace(" -", "-");
    let (clock, zone) = text.split_once('[').map_or((&*text, None), |(clock, zone)| (clock, Some(zone)));
    if clock.parse::<jiff::civil::Date>().is_ok() && !clock.contains(['T', 't', ' ']) {
        return Err(Error::new(format!("`{text}` has no time of day; {FORMS}")));
    }
    if zone.is_some() {
        // The hour that a change of clocks skips or repeats names no single moment.
        let zoned = DateTimeParser::new().disambiguation(Disambiguation::Reject).parse_zoned_datetime(&text);
        return zoned.map(|zoned| zoned.timestamp()).map_err(|cause| Error::new(format!("{cause}; {FORMS}")));
    }
    text.parse().map_err(|_| match text.parse::<jiff::civil::DateTime>() {
        Ok(time) => Error::new(format!(
            "`{text}` has no time zone; add an offset, as in {time}+01:00, or a zone, as in {time}[Europe/Madrid]"
        )),
        Err(_) => Error::new(format!("`{text}` is not a time; {FORMS}")),
    })
}
