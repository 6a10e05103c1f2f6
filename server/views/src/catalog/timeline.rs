//! The timeline's bars.

use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use memoria_shared::api::browse::{Bar, colour_of};

use crate::compact_card::CompactCard;

const MOST_BARS: i64 = 90;
const FEWEST_BARS: i64 = 30;
const DAY: i64 = 86_400;
/// A few cards that lie this far before or after all the others are taken to be misdated.
const LONGEST_SILENCE: i64 = 5 * 365 * DAY;
const FEW_STRAYS: usize = 3;

/// The cards, oldest first, without the few whose dates would squeeze the others into one bar.
pub(super) fn without_strays<'a, 'b>(
    cards: &'a [&'b CompactCard],
    now: Timestamp,
) -> &'a [&'b CompactCard] {
    let from_now = |at: &usize| cards[*at].timestamp.abs_diff(now.as_second());
    let Some(present) = (0..cards.len()).min_by_key(from_now) else {
        return cards;
    };
    let most = FEW_STRAYS.max(cards.len() / 20);
    let follows_silence =
        |at: &usize| cards[*at].timestamp - cards[at - 1].timestamp > LONGEST_SILENCE;
    // However many cards are dated before 1970 or far ahead, no one wrote them then.
    let first_real = cards.partition_point(|card| card.timestamp < DAY);
    let start = (1..=present.min(most.max(first_real))).rfind(follows_silence);
    let end = (present + 1..cards.len()).find(follows_silence);
    &cards[start.unwrap_or(0)..end.unwrap_or(cards.len())]
}

/// The timeline's bars, of whole local days, ending with the newest card's day. `cards` come oldest
/// first.
pub(super) fn timeline(cards: &[&CompactCard], zone: &TimeZone) -> Option<Vec<Bar>> {
    let (first, last) = (cards.first()?.timestamp, cards.last()?.timestamp);
    let end = Timestamp::from_second(last)
        .ok()?
        .to_zoned_datetime(zone.clone())
        .date()
        .tomorrow()
        .ok()?;
    let days = ((last - first) / DAY + 3).max(FEWEST_BARS);
    let width = (days + MOST_BARS - 1) / MOST_BARS;
    let edge = |bars: i64| {
        Some(
            end.checked_sub((bars * width).days())
                .ok()?
                .to_zoned_datetime(zone.clone())
                .ok()?
                .timestamp()
                .as_second(),
        )
    };
    let edges: Vec<_> = (0..=(days + width - 1) / width)
        .rev()
        .filter_map(edge)
        .collect();
    let mut bars: Vec<_> = edges
        .windows(2)
        .map(|pair| Bar {
            since: pair[0],
            until: pair[1],
            ..Bar::default()
        })
        .collect();
    for card in cards {
        let bar = bars.partition_point(|bar| bar.until <= card.timestamp);
        bars.get_mut(bar)?.counts[colour_of(card.kind)] += 1;
    }
    Some(bars)
}
