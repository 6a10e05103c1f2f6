//! Dates as people write them.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use memoria_shared::fold::name_key;

use super::header::HeaderEntry;
use super::{Field, header, values};

/// The length of `YYYY-MM-DD`.
pub const DATE_BYTES: usize = 10;

/// The names of each month.
pub const MONTHS: [&str; 12] = [
    "january jan janeiro जनवरी ינואר",
    "february feb fevereiro फ़रवरी פברואר",
    "march mar março मार्च מרץ",
    "april apr abril अप्रैल אפריל",
    "may maio मई מאי",
    "june jun junho जून יוני",
    "july jul julho जुलाई יולי",
    "august aug agosto अगस्त אוגוסט",
    "september sep sept setembro सितंबर ספטמבר",
    "october oct outubro अक्टूबर אוקטובר",
    "november nov novembro नवंबर נובמבר",
    "december dec dezembro दिसंबर דצמבר",
];

#[derive(Debug, PartialEq)]
pub enum BadDate {
    /// The day and the month could be either way round, as in `03/04/2026`.
    Ambiguous,
    Unreadable,
}

/// Reads a date, with or without a time. A time without an offset is local.
pub fn parse(written: &str) -> Result<ZonedDateTime, BadDate> {
    let written = written.trim();
    if let Some(time) = unix_time(written) {
        return Ok(local(time));
    }
    let iso = written
        .replace(" +", "+")
        .replace(" -", "-")
        .replace(" UTC", "Z")
        .replace(" Z", "Z");
    if let Ok(pieces) = Pieces::parse(&iso) {
        let zone = pieces
            .to_numeric_offset()
            .map_or_else(TimeZone::system, TimeZone::fixed);
        return in_zone(
            pieces.date().to_datetime(pieces.time().unwrap_or_default()),
            zone,
        );
    }
    let mut words: Vec<&str> = written
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .collect();
    let (time, zone) = take_time(&mut words).ok_or(BadDate::Unreadable)?;
    in_zone(day(&words.join(" "))?.to_datetime(time), zone)
}

/// Seconds or milliseconds since 1970, as Dendron and Logseq write a time.
pub(super) fn unix_time(written: &str) -> Option<Timestamp> {
    match written.parse().ok()? {
        // `2022070112` is a day and an hour.
        seconds @ 1_000_000_000..2_000_000_000 => Timestamp::from_second(seconds).ok(),
        milliseconds @ 1_000_000_000_000..10_000_000_000_000 => {
            Timestamp::from_millisecond(milliseconds).ok()
        }
        _ => None,
    }
}

/// The date that a header states: as it is written, and as it reads.
pub fn date_in_header(entries: &[HeaderEntry]) -> Option<(String, Result<ZonedDateTime, BadDate>)> {
    let written = values::code(header::find(entries, Field::Date.keys())?.value)?;
    let date = parse(&written);
    Some((written, date))
}

/// The time of day that a journal file's header states beside its date.
pub fn time_in_header(entries: &[HeaderEntry]) -> Option<Time> {
    values::code(header::find(entries, &["time"])?.value)?
        .parse()
        .ok()
}

/// The `YYYY-MM-DD` that a text starts with.
pub fn leading_date(text: &str) -> Option<Date> {
    text.get(..DATE_BYTES)
        .filter(|date| date.as_bytes()[4] == b'-' && date.as_bytes()[7] == b'-')?
        .parse()
        .ok()
}

/// The `YYYY-MM-DD` that a file's name starts with, and the rest of the name.
pub fn split_date(stem: &str) -> (Option<Date>, &str) {
    match leading_date(stem) {
        Some(date) => (
            Some(date),
            stem[DATE_BYTES..].trim_start_matches(['-', '_', ' ']),
        ),
        None => (None, stem),
    }
}

/// A file's stem without the date that it starts with, unless that is all of it.
pub fn undated(stem: &str) -> &str {
    Some(split_date(stem).1)
        .filter(|name| !name.is_empty())
        .unwrap_or(stem)
}

/// The first date in a file's name, year first: `2021_03_15`, `daily.2022.07.01`, `20220701`, or
/// `202207011230` with its time of day.
pub fn date_in_name(stem: &str) -> Option<Date> {
    let date_at = |at: usize| {
        let rest = &stem[at..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let date = match (digits, rest.as_bytes().get(4)?) {
            (4, &separator @ (b'-' | b'_' | b'.' | b' ')) => {
                let is_whole = !rest
                    .get(DATE_BYTES..)?
                    .starts_with(|c: char| c.is_ascii_digit());
                let dashed = rest[..DATE_BYTES].replace(char::from(separator), "-");
                leading_date(&dashed).filter(|_| is_whole)?
            }
            // Digits that follow a letter are part of a code.
            (8 | 12 | 14, _) if !stem[..at].ends_with(|c: char| c.is_ascii_alphabetic()) => {
                rest[..8].parse().ok()?
            }
            _ => return None,
        };
        (1900..2100).contains(&date.year()).then_some(date)
    };
    let numbers = stem.match_indices(['1', '2']).map(|(at, _)| at);
    leading_date(stem).or_else(|| {
        numbers
            .filter(|&at| !stem[..at].ends_with(|c: char| c.is_ascii_digit()))
            .find_map(date_at)
    })
}

/// The dates in a line of prose, with their places. A date has a day, a month and a year of four
/// digits, and only one reading.
pub fn dates_in(line: &str) -> impl Iterator<Item = (Range<usize>, Date)> {
    let mut next = 0;
    line.split_inclusive(|c: char| !c.is_ascii_digit())
        .filter_map(move |piece| {
            let at = next;
            next += piece.len();
            let year = at..at + 4;
            (piece.bytes().take_while(u8::is_ascii_digit).count() == year.len())
                .then(|| in_numbers(line, &year).or_else(|| in_words(line, &year)))?
        })
}

/// `2027-1-7`, `2027/01/07` or `16.10.2027`, around its year.
fn in_numbers(line: &str, year: &Range<usize>) -> Option<(Range<usize>, Date)> {
    /// The length of two short numbers, each after the same separator.
    fn two_numbers(bytes: impl Iterator<Item = u8>) -> Option<usize> {
        let mut bytes = bytes.peekable();
        let (separator, mut length) = (*bytes.peek().filter(|byte| b"-/.".contains(byte))?, 0);
        for _ in 0..2 {
            bytes.next_if_eq(&separator)?;
            let digits = std::iter::from_fn(|| bytes.next_if(u8::is_ascii_digit))
                .take(3)
                .count();
            // `2027.1.7` is a version.
            let fewest = if separator == b'.' { 2 } else { 1 };
            length += (fewest..=2).contains(&digits).then_some(digits + 1)?;
        }
        Some(length)
    }
    let after = two_numbers(line[year.end..].bytes()).map(|length| year.start..year.end + length);
    let place = after.or_else(|| {
        two_numbers(line[..year.start].bytes().rev()).map(|length| year.start - length..year.end)
    })?;
    Some((place.clone(), day(&line[place]).ok()?))
}

/// `January 7, 2027`, `7th Jan 2027` or `7 de janeiro de 2027`, before its year.
fn in_words(line: &str, year: &Range<usize>) -> Option<(Range<usize>, Date)> {
    const LONGEST: usize = 48;
    let from = line.ceil_char_boundary(year.start.saturating_sub(LONGEST));
    let before = line[from..year.start]
        .strip_suffix([' ', ',', '-'])?
        .trim_end_matches([' ', ',']);
    let mut start = from + before.len() + 1;
    let mut words = before.rsplit([' ', '-']).filter_map(|word| {
        start -= word.len() + 1;
        (!["", "de", "of"].contains(&word)).then_some((start, word))
    });
    let ((_, second), (at, written)) = (words.next()?, words.next()?);
    // In `PR 12, March 2027` the number is no day.
    let first = written
        .rsplit(['(', '[', '*', '_', '|', ':', '~', ','])
        .next()?;
    let date = day_in_words(&format!("{first} {second} {}", &line[year.clone()]))?;
    Some((at + written.len() - first.len()..year.end, date))
}

pub fn local(time: Timestamp) -> ZonedDateTime {
    time.to_zoned_datetime(TimeZone::system())
}

/// Formats a time as `2026-10-16T13:25:33+01:00`.
pub fn iso(time: &ZonedDateTime) -> String {
    time.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
}

fn in_zone(time: DateTime, zone: TimeZone) -> Result<ZonedDateTime, BadDate> {
    time.to_zoned_datetime(zone)
        .map_err(|_| BadDate::Unreadable)
}

/// Takes a time such as `1:25 pm` or `13:25:33 +0100` out of `words`. Returns `None` if there is a
/// time that cannot be read.
fn take_time(words: &mut Vec<&str>) -> Option<(Time, TimeZone)> {
    let Some(at) = words.iter().position(|word| word.contains(':')) else {
        return Some((Time::MIN, TimeZone::system()));
    };
    let clock = words.remove(at);
    let mut take_if = |fits: fn(&str) -> bool| {
        Some(words.remove(at + words[at..].iter().position(|word| fits(word))?))
    };
    let half = take_if(|word| {
        ["am", "pm"]
            .iter()
            .any(|half| word.eq_ignore_ascii_case(half))
    });
    let clock = format!("{clock} {}", half.unwrap_or_default());
    let formats = ["%H:%M:%S", "%H:%M", "%I:%M %p", "%I:%M:%S %p"];
    let time = formats
        .iter()
        .find_map(|format| Time::strptime(format, clock.trim_end()).ok())?;
    // An abbreviation such as `IST` stands for several zones, and is refused.
    let is_zone = |word: &str| {
        word.starts_with(['+', '-']) || word.bytes().take(3).all(|byte| byte.is_ascii_uppercase())
    };
    let Some(zone) = take_if(is_zone) else {
        return Some((time, TimeZone::system()));
    };
    let offset = match zone.trim_start_matches("UTC").trim_start_matches("GMT") {
        "" | "Z" => "+00",
        offset => offset,
    };
    Some((
        time,
        TimeZone::fixed(
            Pieces::parse(&format!("2000-01-01T00:00{offset}"))
                .ok()?
                .to_numeric_offset()?,
        ),
    ))
}

fn day(written: &str) -> Result<Date, BadDate> {
    let numbers: Vec<Option<i16>> = written
        .split(['/', '-', '.'])
        .map(|part| part.trim().parse().ok())
        .collect();
    let date = |year, month: i16, day: i16| {
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    let found = match numbers[..] {
        [Some(year @ 1000..), Some(month), Some(day)] => date(year, month, day),
        [Some(first), Some(second), Some(year @ 1000..)] => {
            match (date(year, second, first), date(year, first, second)) {
                (Some(one), Some(other)) if one != other => return Err(BadDate::Ambiguous),
                (one, other) => one.or(other),
            }
        }
        _ => day_in_words(written),
    };
    found.ok_or(BadDate::Unreadable)
}

/// A month's name, a day and a year, in any order. Other words, such as a weekday or `de`, are
/// passed over.
fn day_in_words(written: &str) -> Option<Date> {
    static NAMES: LazyLock<foldhash::HashMap<String, i8>> = LazyLock::new(|| {
        MONTHS
            .iter()
            .zip(1..)
            .flat_map(|(names, month)| names.split(' ').map(move |name| (name_key(name), month)))
            .collect()
    });
    let (mut months, mut numbers) = (Vec::new(), Vec::<i16>::new());
    for word in written.split([' ', '-', '/', '.']) {
        if word.contains(|c: char| c.is_ascii_digit()) {
            numbers.push(word.trim_end_matches(char::is_alphabetic).parse().ok()?);
        } else {
            months.extend(NAMES.get(name_key(word).trim_start_matches('ב')).copied());
        }
    }
    numbers.sort_unstable();
    let (&[month], &[day, year @ 1000..=9999]) = (&months[..], &numbers[..]) else {
        return None;
    };
    Date::new(year, month, day.try_into().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_found_in_prose() {
        for written in [
            "2027-01-17",
            "2027/01/17",
            "2027-1-17",
            "2027.01.17",
            "17/01/2027",
            "January 17, 2027",
            "Jan. 17th 2027",
            "17 January 2027",
            "17-Jan-2027",
            "17 de janeiro de 2027",
            "17 जनवरी 2027",
            "17 בינואר 2027",
        ] {
            let line = format!("É **{written}**, 12 people");
            let found = Vec::from_iter(dates_in(&line).map(|(place, day)| (&line[place], day)));
            assert_eq!(found, [(written, jiff::civil::date(2027, 1, 17))]);
        }
        for line in [
            "03/04/2027",
            "v 2027.1.7",
            "PR 12, March 2027",
            "in May 2027",
            "2027-01-177",
        ] {
            assert_eq!(dates_in(line).count(), 0, "{line}");
        }
    }

    #[test]
    fn spellings_of_one_day() {
        for written in [
            "2026-10-16",
            "2026/10/16",
            "16/10/2026",
            "10/16/2026",
            "16.10.2026",
            "16 October 2026",
            "Oct 16, 2026",
        ] {
            assert_eq!(
                parse(written).unwrap().date().to_string(),
                "2026-10-16",
                "{written}"
            );
        }
        for written in [
            "2026-10-16 13:25",
            "2026-10-16T13:25:00.5",
            "16/10/2026 13:25",
            "Oct 16, 2026 1:25 PM",
        ] {
            assert!(
                iso(&parse(written).unwrap()).starts_with("2026-10-16T13:25:00"),
                "{written}"
            );
        }
        assert_eq!(
            iso(&parse("2026-10-16 13:25:33 +0100").unwrap()),
            "2026-10-16T13:25:33+01:00"
        );
        assert_eq!(parse("03/04/2026"), Err(BadDate::Ambiguous));
        assert_eq!(parse("2026-02-30"), Err(BadDate::Unreadable));
    }
}
