//! Deadlines: the dates on the unfinished lines of the context file.

use std::collections::HashSet;

use jiff::civil::Date;

use super::outline::{heading, is_in_word, prose, words};
use super::{Journal, Sheet, days_between, one_line};
use crate::Result;
use crate::limits::shorten;

const DATE_BYTES: usize = 10;
/// How much of a line is read on each side of a date or a marker.
const NEARBY_BYTES: usize = 120;
const TEXT_CHARACTERS: usize = 300;

// The lists are in the form that `words` gives: English, Hungarian, Portuguese, Hindi, Hebrew.
const FINISHED: &str = "done completed finished submitted resolved cancelled canceled live deployed released published \
    implemented leadva kesz teljesitve befejezve elkeszult megoldva tesztelve letrehozva implementalva megirva aktivalva \
    feito feita concluido concluida entregue resolvido resolvida पूरा पूर्ण בוצע הושלם";
/// Before a marker, these say that it has not happened yet.
const HEDGES: &str = "not t never be get gets getting go goes going have make until till when once if after before \
    almost nearly half partly partially mostly must should needs need nem nincs majdnem nao ser estar quase नहीं לא טרם";
/// After a marker, these show that it is a statement and does not describe the next word, as in "live demo".
const LINKS: &str = "the a an it and on in at to by with since early late today yesterday last already em हुआ";
/// Anywhere on a line, these outweigh a marker: "make sure it is done", "staging done, prod pending".
const STILL_OPEN: &str = "sure ensure pending todo pendente garantir";
const DUE: &str = "due by deadline until till before expires hatarido prazo ate עד";
const DUE_AFTER: &str = "ig तक";
const STARTED: &str = "started start since from began created added updated desde";
const DEADLINE_HEADINGS: [&str; 8] =
    [" deadline", " due ", " hatarid", " prazo", " समय सीमा", " डेडलाइन", " דדליינ", " מועד"];
const HEADER_KEYS: [&str; 6] = ["updated:", "last updated:", "created:", "source:", "type:", "next_update:"];

#[derive(Clone, Debug, PartialEq)]
pub struct Deadline {
    pub day: Date,
    /// Calendar days in the local zone; negative once it has passed.
    pub days_left: i32,
    /// Its line, without the markup.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    Overdue,
    Critical,
    Urgent,
    Upcoming,
    Distant,
}

impl Deadline {
    pub fn urgency(&self) -> Urgency {
        match self.days_left {
            ..0 => Urgency::Overdue,
            0..=3 => Urgency::Critical,
            4..=7 => Urgency::Urgent,
            8..=14 => Urgency::Upcoming,
            _ => Urgency::Distant,
        }
    }
}

impl Journal<'_> {
    /// Soonest first. A missed one stays until its line is marked done.
    pub fn deadlines(&self) -> Result<Vec<Deadline>> {
        Ok(self.dates()?.into_iter().filter_map(|(date, is_deadline)| is_deadline.then_some(date)).collect())
    }

    /// The unfinished lines that may be out of date: missed deadlines, and other dates of the last two weeks.
    pub fn passed_dates(&self) -> Result<Vec<Deadline>> {
        let has_passed =
            |(date, is_deadline): &(Deadline, bool)| date.days_left < 0 && (*is_deadline || date.days_left >= -14);
        Ok(self.dates()?.into_iter().filter(has_passed).map(|(date, _)| date).collect())
    }

    fn dates(&self) -> Result<Vec<(Deadline, bool)>> {
        Ok(self.sheet(Sheet::Context)?.map(|sheet| dates(&sheet.text, self.today())).unwrap_or_default())
    }
}

/// Each date on an unfinished line, with whether it is a deadline.
fn dates(text: &str, today: Date) -> Vec<(Deadline, bool)> {
    let (prose, mut found) = (prose(text), Vec::new());
    // The headings above a line: level, whether it names deadlines, whether it names finished things.
    let mut above: Vec<(usize, bool, bool)> = Vec::new();
    for line in prose.lines() {
        if let Some((level, title)) = heading(line) {
            let title = format!(" {} ", words(title).collect::<Vec<_>>().join(" "));
            above.retain(|(outer, ..)| *outer < level);
            let names_deadlines = DEADLINE_HEADINGS.iter().any(|name| title.contains(name));
            above.push((level, names_deadlines, title != " live " && is_among(title.trim(), FINISHED)));
        }
        let dates: Vec<(usize, Date)> = dates_in(line).collect();
        let Some(latest) = dates.iter().map(|(_, day)| *day).max() else { continue };
        let text = description(line);
        let is_header_line = HEADER_KEYS.iter().any(|key| text.trim_start_matches('_').to_lowercase().starts_with(key));
        if is_header_line || above.iter().any(|(.., is_finished)| *is_finished) || is_finished(line, today) {
            continue;
        }
        let is_listed = above.iter().any(|(_, names_deadlines, _)| *names_deadlines);
        let mut seen = HashSet::new();
        for (at, day) in dates.into_iter().filter(|(_, day)| seen.insert(*day)) {
            let before: Vec<String> = words(text_before(line, at)).collect();
            let follows = |list| {
                before
                    .iter()
                    .rev()
                    .find(|word| !is_among(word, "on is was date a"))
                    .is_some_and(|word| is_among(word, list))
            };
            let is_due = follows(DUE)
                || words(text_after(line, at + DATE_BYTES)).next().is_some_and(|word| is_among(&word, DUE_AFTER));
            let is_deadline = day >= today || is_due || is_listed && day == latest && !follows(STARTED);
            found.push((Deadline { day, days_left: days_between(today, day), text: text.clone() }, is_deadline));
        }
    }
    found.sort_by_key(|(date, _)| date.day);
    found
}

/// Leaves out dates that are part of an address or a file's name.
fn dates_in(line: &str) -> impl Iterator<Item = (usize, Date)> {
    line.match_indices('-').filter_map(|(dash, _)| {
        let at = dash.checked_sub(4)?;
        let day = leading_date(line.get(at..)?)?;
        let lead = text_before(line, at).rsplit([' ', '|']).next()?;
        let tail = text_after(line, at + DATE_BYTES).split([' ', '|', ']']).next()?;
        let is_in_name =
            lead.contains("://") || lead.ends_with(|c: char| c.is_ascii_alphanumeric()) || tail.contains(".md");
        (!is_in_name && !tail.starts_with(|c: char| c.is_ascii_digit())).then_some((at, day))
    })
}

fn leading_date(text: &str) -> Option<Date> {
    text.get(..DATE_BYTES).filter(|date| date.as_bytes()[4] == b'-' && date.as_bytes()[7] == b'-')?.parse().ok()
}

/// When in doubt a line is unfinished: a deadline shown too long costs less than one that is hidden.
pub(super) fn is_finished(line: &str, today: Date) -> bool {
    let item = line.trim_start_matches(|c: char| "-*+•>.) \t".contains(c) || c.is_ascii_digit());
    if item.starts_with("[ ]") {
        return false;
    }
    // `~~2026-05-01~~ 2026-06-01` was moved, not met.
    let is_struck = line.contains("~~") && line.split("~~").step_by(2).all(|kept| dates_in(kept).next().is_none());
    if is_struck || line.contains(['✅', '✔', '☑', '✓']) || item.starts_with("[x]") || item.starts_with("[X]") {
        return true;
    }
    if words(line).any(|word| is_among(&word, STILL_OPEN)) {
        return false;
    }
    let mut next = 0;
    line.split_inclusive(|c| !is_in_word(c)).any(|piece| {
        let (start, word) = (next, piece.trim_end_matches(|c| !is_in_word(c)));
        next += piece.len();
        words(word).any(|word| is_among(&word, FINISHED))
            && states_a_fact(text_before(line, start), text_after(line, start + word.len()), today)
            || word == "DONE" && states_a_fact(text_before(line, start), "", today)
    })
}

/// Whether a marker with this text around it says that something has happened.
fn states_a_fact(before: &str, after: &str, today: Date) -> bool {
    let clause =
        before.rsplit([',', ';', ':', '(', '|', '—', '–']).next().and_then(|clause| clause.rsplit(" - ").next());
    let before: Vec<String> = words(clause.unwrap_or_default()).collect();
    if before.iter().rev().take(4).any(|word| is_among(word, HEDGES))
        || clause.is_some_and(|clause| clause.trim_end().ends_with('%'))
    {
        return false;
    }
    let is_joined = after.strip_prefix('-').is_some_and(|rest| rest.starts_with(is_in_word));
    let after = after.trim_start_matches([' ', '*', '_']);
    let (word, rest) = after.split_once(' ').unwrap_or((after, ""));
    let word = words(word).next().unwrap_or_default();
    match (leading_date(after), leading_date(rest.trim_start_matches('*'))) {
        (Some(day), _) => day <= today,
        _ if !after.starts_with(is_in_word) => !(is_joined || after.starts_with('?')),
        (_, Some(day)) => day <= today && !is_among(&word, DUE) && is_among(&word, LINKS),
        _ => is_among(&word, LINKS),
    }
}

fn description(line: &str) -> String {
    let line = line.replace("**", "");
    let line = line.trim_start_matches(['-', '•', '*', '#', '>', ' ', '\t']).trim_start_matches("[ ]");
    let cells: Vec<&str> = match line.strip_prefix('|') {
        Some(row) => row.split('|').map(str::trim).filter(|cell| !cell.is_empty()).collect(),
        None => vec![line],
    };
    shorten(&one_line(&cells.join(" · ")), TEXT_CHARACTERS)
}

fn text_before(line: &str, at: usize) -> &str {
    &line[line.floor_char_boundary(at.saturating_sub(NEARBY_BYTES))..at]
}

fn text_after(line: &str, at: usize) -> &str {
    &line[at..line.floor_char_boundary(at + NEARBY_BYTES)]
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days_left(text: &str) -> Vec<i32> {
        let deadlines = dates(text, jiff::civil::date(2026, 5, 10)).into_iter().filter(|(_, is_deadline)| *is_deadline);
        deadlines.map(|(deadline, _)| deadline.days_left).collect()
    }

    #[test]
    fn a_marker_counts_only_where_it_states_a_fact() {
        for open in [
            "Deliver report 2026-05-12",
            "2026-05-12 tax return, not done yet",
            "2026-05-12 Make sure the migration is done",
            "2026-05-12 Renew cert (staging done, prod pending)",
            "2026-05-12 isn't finished",
            "Get the slides done by 2026-05-12",
            "Thesis must be submitted 2026-05-12",
            "Go-live: 2026-05-12",
            "2026-05-12 live demo",
            "2026-05-12 live-stream",
            "v2 released on 2026-05-12",
            "2026-05-12 review published papers",
            "2026-05-12 migration 80% done",
            "- [ ] 2026-05-12 mark the ticket resolved",
            "~~2026-05-01~~ 2026-05-12 moved",
            "2026-05-12 még nem kész",
            "2026-05-12 não está feito",
        ] {
            assert_eq!(days_left(open), [2], "{open}");
        }
        for finished in [
            "2026-05-12 report ✅",
            "- [x] 2026-05-12 report",
            "~~2026-05-12 report~~",
            "2026-05-12 report (done)",
            "2026-05-12 get the visa - done",
            "DONE report 2026-05-12",
            "Report due 2026-05-12, submitted on 2026-05-09",
            "| 2026-05-12 | report | **Done** |",
            "2026-05-12 beadandó KÉSZ",
            "2026-05-12 relatório concluído",
            "2026-05-12 דוח הושלם",
            "## Done\n- 2026-05-12 report",
        ] {
            assert_eq!(days_left(finished), [0; 0], "{finished}");
        }
    }

    #[test]
    fn a_past_date_needs_a_heading_or_a_word() {
        assert_eq!(
            days_left("Joined 2026-05-01\nInvoice due on 2026-05-02\nPay by **2026-05-03**\n2026-05-04-ig"),
            [-8, -7, -6]
        );
        assert_eq!(days_left("## ⏰ HATÁRIDŐK\n### Work\n- 2026-05-01 x\n## Other\n- 2026-05-02 y"), [-9]);
        assert_eq!(
            days_left("## Deadlines\n- Audit, started 2026-04-01, ends 2026-05-20\n- Waiting since 2026-04-02"),
            [10]
        );
    }

    #[test]
    fn names_addresses_and_impossible_dates_are_no_deadlines() {
        assert_eq!(
            days_left(
                "logs/2026-06-01_x_1.md https://a.example/2026-06-01 2026-02-30 12026-06-01\nnext_update: 2026-06-01"
            ),
            [0; 0]
        );
    }
}
