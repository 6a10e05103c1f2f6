//! Dates as people write them.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

#[derive(Debug, PartialEq)]
pub enum BadDate {
    /// `03/04/2026`.
    Ambiguous,
    Unreadable,
}

/// A time without an offset is local.
pub fn parse(written: &str) -> Result<ZonedDateTime, BadDate> {
    let written = written.trim();
    let iso = written.replace(" +", "+").replace(" -", "-").replace(" UTC", "Z").replace(" Z", "Z");
    if let Ok(pieces) = Pieces::parse(&iso) {
        let zone = pieces.to_numeric_offset().map_or_else(TimeZone::system, TimeZone::fixed);
        return in_zone(pieces.date().to_datetime(pieces.time().unwrap_or_default()), zone);
    }
    let (date, time) = split_time(written);
    in_zone(day(date)?.to_datetime(time), TimeZone::system())
}

/// The `YYYY-MM-DD` that a file's name starts with, and the rest of the name.
pub fn split_date(stem: &str) -> (Option<Date>, &str) {
    match stem.get(..10).filter(|start| start.as_bytes()[4] == b'-').and_then(|start| start.parse().ok()) {
        Some(date) => (Some(date), stem[10..].trim_start_matches(['-', '_', ' '])),
        None => (None, stem),
    }
}

pub fn local(time: Timestamp) -> ZonedDateTime {
    time.to_zoned_datetime(TimeZone::system())
}

/// `2026-10-16T13:25:33+01:00`.
pub fn iso(time: &ZonedDateTime) -> String {
    time.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
}

fn in_zone(time: DateTime, zone: TimeZone) -> Result<ZonedDateTime, BadDate> {
    time.to_zoned_datetime(zone).map_err(|_| BadDate::Unreadable)
}

fn split_time(written: &str) -> (&str, Time) {
    let Some(space) = written.find(':').and_then(|colon| written[..colon].rfind(' ')) else {
        return (written, Time::MIN);
    };
    let formats = ["%H:%M:%S", "%H:%M", "%I:%M %p", "%I:%M:%S %p"];
    let time = formats.iter().find_map(|format| Time::strptime(format, written[space..].trim()).ok());
    time.map_or((written, Time::MIN), |time| (written[..space].trim_end_matches(','), time))
}

fn day(written: &str) -> Result<Date, BadDate> {
    let numbers: Vec<Option<i16>> = written.split(['/', '-', '.']).map(|part| part.trim().parse().ok()).collect();
    let date = |year, month: i16, day: i16| Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
    let found = match numbers[..] {
        [Some(year @ 1000..), Some(month), Some(day)] => date(year, month, day),
        [Some(first), Some(second), Some(year @ 1000..)] => {
            match (date(year, second, first), date(year, first, second)) {
                (Some(one), Some(other)) if one != other => return Err(BadDate::Ambiguous),
                (one, other) => one.or(other),
            }
        }
        _ => {
            let spaced = written.replace([',', '-'], " ").split_whitespace().collect::<Vec<_>>().join(" ");
            let formats = ["%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];
            formats.iter().find_map(|format| Date::strptime(format, &spaced).ok()).filter(|date| date.year() >= 1000)
        }
    };
    found.ok_or(BadDate::Unreadable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_day() {
        for written in
            ["2026-10-16", "2026/10/16", "16/10/2026", "10/16/2026", "16.10.2026", "16 October 2026", "Oct 16, 2026"]
        {
            assert_eq!(parse(written).unwrap().date().to_string(), "2026-10-16", "{written}");
        }
        for written in ["2026-10-16 13:25", "2026-10-16T13:25:00.5", "16/10/2026 13:25", "Oct 16, 2026 1:25 PM"] {
            assert!(iso(&parse(written).unwrap()).starts_with("2026-10-16T13:25:00"), "{written}");
        }
        assert_eq!(iso(&parse("2026-10-16 13:25:33 +0100").unwrap()), "2026-10-16T13:25:33+01:00");
        assert_eq!(parse("03/04/2026"), Err(BadDate::Ambiguous));
        assert_eq!(parse("2026-02-30"), Err(BadDate::Unreadable));
    }
}
