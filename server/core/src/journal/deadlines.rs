//! Deadlines: the dates on the unfinished lines of the context file.

use std::collections::HashSet;
use std::ops::Range;

use jiff::civil::Date;
use memoria_format::document::dates;
use memoria_format::document::header::lines_at;
use memoria_format::limits::shorten;
use memoria_shared::status_file::Line;
use memoria_store::Result;

use super::list::{Item, is_finished};
use super::outline::{headings, prose};
use super::wording::{text_after, text_before};
use super::{Journal, StatusFile, days_between, one_line, wording};

const TEXT_CHARACTERS: usize = 300;
const HEADER_KEYS: [&str; 6] = [
    "updated:",
    "last updated:",
    "created:",
    "source:",
    "type:",
    "next_update:",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Deadline {
    pub day: Date,
    /// Calendar days to the deadline, in the local zone; negative once it has passed.
    pub days_left: i32,
    /// The deadline's line, without the markup.
    pub text: String,
    pub line: Line,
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
    /// The deadline's line as inline Markdown, without the date that it may start with.
    pub fn markdown(&self) -> String {
        let (line, day) = (content(&prose(&self.line.text)), self.day.to_string());
        let undated = [format!("**{day}**"), format!("**{day}:**"), day]
            .iter()
            .find_map(|date| line.strip_prefix(date))
            .map(|rest| rest.trim_start_matches([' ', ':', '-', '–', '—', '·']));
        (undated.filter(|rest| !rest.is_empty()).unwrap_or(&line)).to_owned()
    }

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
    /// The deadlines, soonest first. A missed deadline stays until its line is marked done.
    pub fn deadlines(&self) -> Result<Vec<Deadline>> {
        Ok(self
            .dates()?
            .into_iter()
            .filter_map(|(date, is_deadline)| is_deadline.then_some(date))
            .collect())
    }

    /// The unfinished lines that may be out of date: missed deadlines, and other dates of the last
    /// two weeks.
    pub fn passed_dates(&self) -> Result<Vec<Deadline>> {
        let has_passed = |(date, is_deadline): &(Deadline, bool)| {
            date.days_left < 0 && (*is_deadline || date.days_left >= -14)
        };
        Ok(self
            .dates()?
            .into_iter()
            .filter(has_passed)
            .map(|(date, _)| date)
            .collect())
    }

    fn dates(&self) -> Result<Vec<(Deadline, bool)>> {
        Ok(self
            .status_file(StatusFile::Context)?
            .map(|which| dates(&which.text, self.today()))
            .unwrap_or_default())
    }
}

/// Each date on an unfinished line, with whether it is a deadline.
fn dates(text: &str, today: Date) -> Vec<(Deadline, bool)> {
    let (prose, mut found) = (prose(text), Vec::new());
    // The headings above a line: level, whether it names deadlines, whether it names finished
    // things.
    let mut above: Vec<(usize, bool, bool)> = Vec::new();
    let mut headings = headings(&prose).peekable();
    let written = Line::each(text.split_inclusive('\n'));
    for ((start, line), written) in lines_at(&prose, 0..prose.len()).zip(written) {
        if let Some(heading) = headings.next_if(|heading| heading.lines.start == start) {
            let (level, title) = (heading.level, &prose[heading.title]);
            above.retain(|(outer, ..)| *outer < level);
            above.push((
                level,
                wording::names_deadlines(title),
                wording::is_marker(title),
            ));
        }
        let standing = unstruck(line);
        let dates: Vec<(Range<usize>, Date)> = dates_in(&standing).collect();
        let Some(latest) = dates.iter().map(|(_, day)| *day).max() else {
            continue;
        };
        let text = description(line);
        let is_header_line = HEADER_KEYS
            .iter()
            .any(|key| text.trim_start_matches('_').to_lowercase().starts_with(key));
        if is_header_line
            || above.iter().any(|(.., is_finished)| *is_finished)
            || is_finished(line, today)
        {
            continue;
        }
        let is_listed = above.iter().any(|(_, names_deadlines, _)| *names_deadlines);
        let mut seen = HashSet::new();
        for (at, day) in dates.into_iter().filter(|(_, day)| seen.insert(*day)) {
            let is_deadline = day >= today
                || wording::is_due_date(&standing, &at)
                || is_listed && day == latest && !wording::is_start_date(&standing, at.start);
            found.push((
                Deadline {
                    day,
                    days_left: days_between(today, day),
                    text: text.clone(),
                    line: written.clone(),
                },
                is_deadline,
            ));
        }
    }
    found.sort_by_key(|(date, _)| date.day);
    found
}

/// The line without the parts that are struck through.
fn unstruck(line: &str) -> String {
    let pieces: Vec<&str> = line.split("~~").collect();
    // The last piece is always kept: it follows either a closing `~~` or one that nothing closes.
    let kept = pieces
        .iter()
        .enumerate()
        .filter(|(number, _)| number % 2 == 0 || number + 1 == pieces.len());
    kept.flat_map(|(_, piece)| [*piece, " "]).collect()
}

/// The dates in a line, except those that are part of an address or a file's name.
fn dates_in(line: &str) -> impl Iterator<Item = (Range<usize>, Date)> {
    dates::dates_in(line).filter_map(|(at, day)| {
        let lead = text_before(line, at.start).rsplit([' ', '|']).next()?;
        let tail = text_after(line, at.end)
            .split(|c: char| !(c.is_alphanumeric() || "-_./".contains(c)))
            .next()?;
        let is_joined = lead.ends_with(|c: char| c.is_ascii_alphanumeric())
            || lead
                .strip_suffix(['_', '/'])
                .is_some_and(|name| name.ends_with(char::is_alphabetic));
        let is_in_name =
            is_joined || lead.contains("://") || tail.split('.').skip(1).any(is_extension);
        (!is_in_name && !tail.starts_with(|c: char| c.is_ascii_digit())).then_some((at, day))
    })
}

/// Whether the text after a dot is a file extension. A capitalised word is not: it is the next
/// sentence, typed without a space.
fn is_extension(text: &str) -> bool {
    let has = |is_such: fn(&u8) -> bool| text.as_bytes().iter().any(is_such);
    text.len() <= 7 && text.is_ascii() && has(u8::is_ascii_lowercase) != has(u8::is_ascii_uppercase)
}

fn description(line: &str) -> String {
    shorten(&content(&line.replace("**", "")), TEXT_CHARACTERS)
}

/// A line without its list marker, its heading marks or its table's bars.
fn content(line: &str) -> String {
    let line = Item::of(line.trim_start_matches(['#', ' '])).text;
    let cells: Vec<&str> = match line.strip_prefix('|') {
        Some(row) => row
            .split('|')
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
            .collect(),
        None => vec![line],
    };
    one_line(&cells.join(" · "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days_left(text: &str) -> Vec<i32> {
        let deadlines = dates(text, jiff::civil::date(2026, 5, 10))
            .into_iter()
            .filter(|(_, is_deadline)| *is_deadline);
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
            "2026-05-12 Pay invoice for the work done in December",
            "2026-05-12 Pay for the work done",
            "2026-05-12 Renew cert for the app deployed on AWS",
            "2026-05-12 Renew cert (deployed on AWS)",
            "2026-05-12 Review PRs submitted by the team",
            "2026-05-12 Feedback on the paper submitted yesterday",
            "2026-05-12 Get v2 out, released by Friday",
            "2026-05-12 Get the big quarterly sales report done",
            "2026-05-12 Deploy to live",
            "2026-05-12 Webinar (live)",
            "2026-05-12 Tests ✅ but docs missing",
            "2026-05-12 report done?",
            "2026-05-12 TODO: staging done",
            "Draft done, final due 2026-05-12",
            "Abstract submitted. Full paper due 2026-05-12",
            "Phase 1 completed - phase 2 due 2026-05-12",
            "Slides done; present on 2026-05-12",
            "Site live: 2026-05-12",
            "Published: 2026-05-12",
            "Published: 2026-05-12 (planned)",
            "| Paper published | 2026-05-12 |",
            "~~2026-05-11~~ 2026-05-12",
            "2026-05-12 Relatório tem de ficar concluído",
            "2026-05-12 काम पूरा करना है",
            "2026-05-12 काम पूरा नहीं हुआ",
            "2026-05-12 המשימה לא הושלמה",
            "Visa interview 2026-05-12 (form submitted)",
            "Visa interview 2026-05-12 (form: submitted)",
            "Flight 2026-05-12, booking completed",
            "Trial ends 2026-05-12 unless cancelled",
            "2026-05-12 Slides for the talk are done",
            "2026-05-12 report NOT DONE",
            "2026-05-12 staging: done, prod: next",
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
            "2026-05-12 report [cancelled]",
            "2026-05-12 report, status: done",
            "| 2026-05-12 | report | **Done** |",
            "2026-05-12 beadandó KÉSZ",
            "2026-05-12 relatório (concluído)",
            "2026-05-12 דוח - הושלם",
            "2026-05-12 काम (पूरा हो गया)",
            "1. [x] 2026-05-12 report",
            "| Report | Done | 2026-05-12 |",
            "| 2026-05-12 | report | ✅ | Ana |",
            "## Done\n- 2026-05-12 report",
        ] {
            assert_eq!(days_left(finished), [0; 0], "{finished}");
        }
    }

    #[test]
    fn a_marker_is_believed_more_readily_once_the_date_has_passed() {
        let overdue = |text| days_left(&format!("## Deadlines\n- 2026-05-08 {text}"));
        for finished in [
            "Report ✅ sent to Ana",
            "Report - done in PR #12",
            "Deployed to production",
            "Paper submitted to ICML",
            "relatório concluído",
            "काम पूरा हो गया",
            "המשימה הושלמה",
            "The site is live",
        ] {
            assert_eq!(overdue(finished), [0; 0], "{finished}");
        }
        for open in [
            "Review PRs submitted by the team",
            "Paper not submitted to ICML",
            "Pay for the work done in May",
            "काम पूरा नहीं हुआ",
            "Trial ends unless cancelled",
            "Visa interview (form submitted)",
            "Flight, booking completed",
        ] {
            assert_eq!(overdue(open), [-2], "{open}");
        }
    }

    #[test]
    fn a_comment_may_open_within_a_line_and_close_within_its_paragraph() {
        assert_eq!(
            days_left("text <!-- note\n2026-05-11\n--> 2026-05-12\nstray <!--\n\n2026-05-13 -->"),
            [2, 3]
        );
    }

    #[test]
    fn a_past_date_needs_a_heading_or_a_word() {
        assert_eq!(
            days_left(
                "Joined 2026-05-01\nInvoice due on 2026-05-02\nPay by **2026-05-03**\n2026-05-04-ig"
            ),
            [-8, -7, -6]
        );
        assert_eq!(
            days_left("## ⏰ HATÁRIDŐK\n### Work\n- 2026-05-01 x\n## Other\n- 2026-05-02 y"),
            [-9]
        );
        assert_eq!(
            days_left(
                "## Deadlines\n- Audit, started 2026-04-01, ends 2026-05-20\n- Waiting since 2026-04-02"
            ),
            [10]
        );
    }

    #[test]
    fn a_missed_deadline_is_known_in_each_language() {
        for text in [
            "## דדליין\n- 2026-05-08 דוח",
            "## דדליינים\n- 2026-05-08 דוח",
            "## समय-सीमा\n- 2026-05-08 रिपोर्ट",
            "## Datas-limite\n- 2026-05-08 IVA",
            "לשלם עד ה-2026-05-08",
            "2026-05-08 तक किराया",
            "Pagar IVA até dia 2026-05-08",
            "Pagar IVA até ao dia 2026-05-08",
            "Fatura vence a 2026-05-08",
            "Overdue: 2026-05-08 rent",
            "Rent, overdue since 2026-05-08",
        ] {
            assert_eq!(days_left(text), [-2], "{text}");
        }
    }

    #[test]
    fn names_addresses_and_impossible_dates_are_no_deadlines() {
        assert_eq!(
            days_left(
                "logs/2026-06-01_x_1.md https://a.example/2026-06-01 2026-02-30 12026-06-01\nnext_update: 2026-06-01"
            ),
            [0; 0]
        );
        assert_eq!(
            days_left(
                "backup-2026-06-01.tar.gz report_2026-06-01.pdf 2026-06-01.PDF dumps/2026-06-01/"
            ),
            [0; 0]
        );
        assert_eq!(
            days_left(
                "By 2026-05-11.\nBy 2026-05-12.Then rest\n_2026-05-13_\n2026-05-14:deploy.sh"
            ),
            [1, 2, 3, 4]
        );
    }
}
