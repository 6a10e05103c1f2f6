//! A period that a query names: "in May 2023", "ontem", "last week".

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, ToSpan, ZonedDateTime};
use memoria_format::document::dates::MONTHS;

use super::query::folded_words;

/// A note this long after a period still partly fits it, since notes are often written days late.
const LATE_SECONDS: i64 = 7 * 86_400;

#[derive(Clone, Copy)]
enum Length {
    Day,
    Week,
    Month,
    Year,
}

/// Phrases for relative periods, each with the period's length and how many such lengths ago it is.
const RELATIVE: [(&str, Length, i32); 8] = [
    ("today, hoje, आज, היום", Length::Day, 0),
    ("yesterday, ontem, कल, אתמול", Length::Day, 1),
    (
        "last week, semana passada, última semana, पिछले हफ़्ते, पिछले सप्ताह, בשבוע שעבר, שבוע שעבר",
        Length::Week,
        1,
    ),
    (
        "this week, esta semana, nesta semana, इस हफ़्ते, इस सप्ताह, השבוע",
        Length::Week,
        0,
    ),
    (
        "last month, mês passado, último mês, पिछले महीने, בחודש שעבר, חודש שעבר",
        Length::Month,
        1,
    ),
    (
        "this month, este mês, neste mês, इस महीने, החודש",
        Length::Month,
        0,
    ),
    (
        "last year, ano passado, पिछले साल, בשנה שעברה, שנה שעברה",
        Length::Year,
        1,
    ),
    (
        "this year, este ano, neste ano, इस साल, השנה",
        Length::Year,
        0,
    ),
];

#[derive(Debug, PartialEq)]
pub struct Period {
    /// The period's spans in Unix seconds, latest first. A month with no year has several.
    spans: Vec<Range<i64>>,
    /// Whether the query names the period and nothing else.
    pub is_whole_query: bool,
}

impl Period {
    /// The period that `words` name, if any. The words must be folded.
    pub fn named_in(words: &[&str]) -> Option<Self> {
        let today = || ZonedDateTime::now().date();
        let (days, used) = absolute(words, today)
            .or_else(|| counted(words, today))
            .or_else(|| relative(words, today))?;
        let start_of = |date: Date| {
            Some(
                date.to_zoned_datetime(TimeZone::system())
                    .ok()?
                    .timestamp()
                    .as_second(),
            )
        };
        let spans = days.into_iter().map(|(first, length)| {
            Some(start_of(first)?..start_of(first.checked_add(length).ok()?)?)
        });
        let content = words
            .iter()
            .filter(|word| !memoria_format::analyser::is_stop_word(word))
            .count();
        Some(Self {
            spans: spans.collect::<Option<_>>()?,
            is_whole_query: content <= used,
        })
    }

    /// How well `time` fits the period: 1 inside it, less just after it, and otherwise 0.
    pub fn fit(&self, time: i64) -> f32 {
        let fit = |span: &Range<i64>| match time - span.end {
            _ if span.contains(&time) => 1.0,
            late @ 0..LATE_SECONDS => 0.9 - 0.4 * late as f32 / LATE_SECONDS as f32,
            _ => 0.0,
        };
        self.spans.iter().map(fit).fold(0.0, f32::max)
    }

    pub fn latest(&self, with_late_notes: bool) -> Range<i64> {
        self.spans[0].start..self.spans[0].end + if with_late_notes { LATE_SECONDS } else { 0 }
    }
}

/// The first day and length of each span, and how many words named them.
type Days = (Vec<(Date, Span)>, usize);

fn absolute(words: &[&str], today: impl Fn() -> Date) -> Option<Days> {
    static NAMES: LazyLock<Vec<Vec<String>>> =
        LazyLock::new(|| MONTHS.iter().map(|names| folded_words(names)).collect());
    let word = |at: Option<usize>| words.get(at?).copied();
    let year = |at: usize| {
        words
            .get(at)?
            .parse::<i16>()
            .ok()
            .filter(|year| (1990..=2100).contains(year))
    };
    let number = |word: Option<&str>| {
        word?
            .trim_end_matches(char::is_alphabetic)
            .parse::<i8>()
            .ok()
            .filter(|day| (1..=31).contains(day))
    };
    let day = |year, month, day| Some((Date::new(year, month, day).ok()?, 1.day()));
    let month = |year, month| Some((Date::new(year, month, 1).ok()?, 1.month()));

    for at in 0..words.len() {
        if let (Some(year), Some(in_year)) = (
            year(at),
            number(word(Some(at + 1))).filter(|_| words[at + 1].len() == 2),
        ) {
            let named = number(word(Some(at + 2))).map_or(month(year, in_year), |in_month| {
                day(year, in_year, in_month)
            });
            return Some((vec![named?], 3));
        }
        let is_named =
            |name: &String| words[at] == name || words[at].strip_prefix('ב') == Some(name);
        let Some(in_year) = NAMES
            .iter()
            .position(|names| names.iter().any(is_named))
            .map(|index| index as i8 + 1)
        else {
            continue;
        };
        let is_link = |at: Option<usize>| matches!(word(at), Some("of" | "de"));
        let day_before = at.checked_sub(if is_link(at.checked_sub(1)) { 2 } else { 1 });
        let in_month = number(word(day_before)).or(number(word(Some(at + 1))));
        let named = |year| {
            in_month.map_or(month(year, in_year), |in_month| {
                day(year, in_year, in_month)
            })
        };
        if let Some(year) = (at + 1..=at + 2).find_map(year) {
            return Some((vec![named(year)?], 3));
        }
        // A month's name alone is not enough, since "may" and "march" are verbs too.
        let is_introduced = matches!(
            word(at.checked_sub(1)),
            Some("in" | "of" | "during" | "last" | "early" | "late" | "mid" | "em" | "de")
        );
        if is_introduced || in_month.is_some() || !words[at].is_ascii() {
            let today = today();
            let past = (0..8)
                .filter_map(|ago| named(today.year() - ago))
                .filter(|(first, _)| *first <= today);
            return Some((past.collect::<Vec<_>>(), 2)).filter(|(days, _)| !days.is_empty());
        }
    }
    let at = (1..words.len()).find(|&at| {
        year(at).is_some()
            && matches!(
                words[at - 1],
                "in" | "of" | "during" | "em" | "de" | "בשנת" | "ב"
            )
    })?;
    Some((vec![(Date::new(year(at)?, 1, 1).ok()?, 1.year())], 1))
}

fn relative(words: &[&str], today: impl Fn() -> Date) -> Option<Days> {
    static PHRASES: LazyLock<Vec<(Vec<String>, Length, i32)>> = LazyLock::new(|| {
        RELATIVE
            .iter()
            .flat_map(|&(phrases, length, ago)| {
                phrases
                    .split(',')
                    .map(move |phrase| (folded_words(phrase), length, ago))
            })
            .collect()
    });
    let (phrase, length, ago) = PHRASES
        .iter()
        .find(|(phrase, ..)| words.windows(phrase.len()).any(|window| window == phrase))?;
    let today = today();
    let (first, span) = match length {
        Length::Day => (today, 1.day()),
        Length::Week => (
            today
                .checked_sub(i32::from(today.weekday().to_monday_zero_offset()).days())
                .ok()?,
            1.week(),
        ),
        Length::Month => (today.first_of_month(), 1.month()),
        Length::Year => (today.first_of_year(), 1.year()),
    };
    Some((
        vec![(first.checked_sub(span * i64::from(*ago)).ok()?, span)],
        phrase.len(),
    ))
}

/// The words for each length, in the singular and the plural.
const LENGTHS: [(&str, Length); 4] = [
    ("day days dia dias दिन दिनों יום ימים הימים", Length::Day),
    (
        "week weeks semana semanas हफ़्ते हफ़्तों सप्ताह שבוע שבועות השבועות",
        Length::Week,
    ),
    (
        "month months mês meses महीने महीनों חודש חודשים החודשים",
        Length::Month,
    ),
    ("year years ano anos साल सालों שנה שנים השנים", Length::Year),
];
const AGO: &str = "ago há atrás पहले לפני";
const UP_TO_TODAY: &str = "last past últimos últimas पिछले האחרונים האחרונות";
const NUMBERS: [&str; 6] = [
    "a one um uma एक",
    "two dois duas दो",
    "three três तीन",
    "four quatro चार",
    "five cinco पाँच",
    "six seis छह",
];

/// A number of days, weeks, months or years: "3 weeks ago", "há 2 dias", "last 7 days", "past
/// week".
fn counted(words: &[&str], today: impl Fn() -> Date) -> Option<Days> {
    static UNITS: LazyLock<Vec<(Vec<String>, Length)>> = LazyLock::new(|| {
        LENGTHS
            .map(|(names, length)| (folded_words(names), length))
            .into()
    });
    let is_in = |list: &str, word: Option<&&str>| {
        word.is_some_and(|word| folded_words(list).iter().any(|own| own == word))
    };
    (1..words.len()).find_map(|at| {
        let (_, length) = UNITS
            .iter()
            .find(|(names, _)| names.iter().any(|name| name == words[at]))?;
        let in_words = || {
            NUMBERS
                .iter()
                .position(|names| is_in(names, words.get(at - 1)))
                .map(|index| index as i32 + 1)
        };
        let count = words[at - 1]
            .parse()
            .ok()
            .filter(|count| (1..1000).contains(count))
            .or_else(in_words);
        let beside = [
            at.checked_sub(2).and_then(|before| words.get(before)),
            words.get(at + 1),
        ];
        let (one, slack) = match length {
            Length::Day => (1.day(), 0),
            Length::Week => (1.week(), 4),
            Length::Month => (1.month(), 16),
            Length::Year => (1.year(), 183),
        };
        let (today, times) = (today(), i64::from(count.unwrap_or(1)));
        let then = today.checked_sub(one.checked_mul(times).ok()?).ok()?;
        if count.is_some() && beside.into_iter().any(|word| is_in(AGO, word)) {
            // "Three weeks ago" is not meant to the day.
            Some((
                vec![(then.checked_sub(slack.days()).ok()?, (2 * slack + 1).days())],
                3,
            ))
        } else if words[at - 1] == "past"
            || count.is_some() && beside.into_iter().any(|word| is_in(UP_TO_TODAY, word))
        {
            Some((
                vec![(then, then.until(today.tomorrow().ok()?).ok()?)],
                if count.is_some() { 3 } else { 2 },
            ))
        } else {
            None
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_span(query: &str) -> Option<String> {
        let words = folded_words(query);
        let (words, today) = (words.iter().map(String::as_str).collect::<Vec<_>>(), || {
            jiff::civil::date(2026, 3, 11)
        });
        let (days, _) = absolute(&words, today).or_else(|| relative(&words, today))?;
        Some(format!("{} {}", days[0].0, days[0].1))
    }

    #[test]
    fn periods_in_four_languages() {
        for (query, span) in [
            ("deploys in May 2023", "2023-05-01 P1M"),
            ("on October 13th, 2023?", "2023-10-13 P1D"),
            ("a 4 de março de 2025", "2025-03-04 P1D"),
            ("outage 2025-11-02", "2025-11-02 P1D"),
            ("the outage in June", "2025-06-01 P1M"),
            ("תקלה בינואר", "2026-01-01 P1M"),
            ("what broke in 2024", "2024-01-01 P1Y"),
            ("पिछले हफ़्ते", "2026-03-02 P1W"),
            ("o que fiz ontem", "2026-03-10 P1D"),
        ] {
            assert_eq!(first_span(query).as_deref(), Some(span), "{query}");
        }
        assert_eq!(first_span("this may fail on port 2023"), None);
    }
}
