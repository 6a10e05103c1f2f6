//! Deadlines. The wordings have tables of their own, in the core.

use super::{CONTEXT, Diary};
use crate::support::assert_has;

#[test]
fn deadlines_count_calendar_days_and_a_missed_one_stays() {
    let diary = Diary::new();
    let labels = [
        (-400, "OVERDUE"),
        (-1, "OVERDUE"),
        (0, "[!!!] CRITICAL"),
        (3, "[!!!] CRITICAL"),
        (4, "[!!] URGENT"),
        (7, "[!!] URGENT"),
        (8, "[!] UPCOMING"),
        (14, "[!] UPCOMING"),
        (15, "DISTANT"),
    ];
    let lines: String = labels
        .iter()
        .rev()
        .map(|(ahead, _)| format!("- **{}** task\n", diary.day(*ahead)))
        .collect();
    diary.put(CONTEXT, format!("## ⏰ DEADLINES\n{lines}"));
    let expected = labels
        .map(|(ahead, label)| format!("{label} | {0} ({ahead}d) | {0} task", diary.day(ahead)));
    assert_eq!(
        diary.mcp().ask("get_deadlines"),
        format!("# Deadlines\n{}", expected.join("\n"))
    );
}

#[test]
fn today_is_the_day_of_the_local_zone() {
    let mut diary = Diary::new();
    let hour = jiff::Timestamp::now()
        .to_zoned_datetime(jiff::tz::TimeZone::UTC)
        .hour();
    let (zone, ahead) = if hour >= 12 {
        (hour - 36 + 1, 1)
    } else {
        (hour + 12 - 1, -1)
    };
    diary.set("TZ", format!("FAR{zone}"));
    diary.put(CONTEXT, format!("Due {}", diary.day(ahead)));
    assert_has(&diary.mcp().ask("get_deadlines"), &["(0d)"], &[]);
}

#[test]
fn look_alike_markers_shared_dates_and_tables_hide_no_deadline() {
    let diary = Diary::new();
    let day = diary.day(5);
    diary.put(CONTEXT, format!("- Deliver report {day}\n- {day} taxes, not done yet\n- {day} visa (done)\n\n| When | What |\n|---|---|\n| {day} | Audit |\n"));
    assert_has(
        &diary.mcp().ask("get_deadlines"),
        &["Deliver report", "taxes", &format!("{day} · Audit")],
        &["visa"],
    );
}

#[test]
fn comments_and_start_dates_are_no_deadlines() {
    let diary = Diary::new();
    let mut client = diary.mcp();
    client.summarise("Makes the starter files", &[]);
    assert_has(
        &(diary.text(CONTEXT) + &client.ask("get_deadlines")),
        &["DEADLINES", "No deadlines"],
        &[],
    );
    diary.put(
        CONTEXT,
        format!(
            "## Deadlines\n<!-- e.g.\n- {} report\n-->\n## Work\nNew job, started {}\n",
            diary.day(2),
            diary.day(-2)
        ),
    );
    assert_has(&client.ask("get_deadlines"), &["No deadlines"], &[]);
}

#[test]
fn a_line_is_read_by_what_it_says_in_each_language() {
    let diary = Diary::new();
    let (soon, past) = (diary.day(5), diary.day(-2));
    let listed = [
        format!("{soon} Pay invoice for the work done in December"),
        format!("{soon} Deploy to live"),
        format!("Published: {soon} (planned)"),
        format!("{soon} Relatório tem de ficar concluído"),
        format!("לשלם עד ה-{past}"),
        format!("Fatura vence a {past}"),
    ];
    let unlisted = [
        format!("{soon} काम (पूरा हो गया)"),
        format!("{soon} המשימה - הושלמה"),
        format!("backup-{soon}.tar.gz"),
    ];
    diary.put(
        CONTEXT,
        format!("- {}\n- {}\n", listed.join("\n- "), unlisted.join("\n- ")),
    );
    let deadlines = diary.mcp().ask("get_deadlines");
    assert_has(
        &deadlines,
        &listed.each_ref().map(String::as_str),
        &unlisted.each_ref().map(String::as_str),
    );
}
