//! What Memória cost and did in the last days: three small charts, each with its leading memories.

use leptos::prelude::*;
use memoria_shared::api::activity::{CHARACTERS_PER_TOKEN, Day, GetUsage, Usage};
use memoria_shared::messages::Message;
use memoria_shared::note::Card;

use crate::server::live;
use crate::state::app;
use crate::ui::memory::row;
use crate::words::{counted, date, number, say, t, text};

/// A figure of each day, with the id of its name.
type Series = (&'static str, fn(&Day) -> usize);

const HOOKS: Series = ("usage-hooks", |day| day.hook_tokens);
const TOOLS: Series = ("usage-tools", |day| day.tool_tokens);
const HELD: Series = ("usage-holds", |day| day.held);
const OPENED: Series = ("usage-read", |day| day.opened);
const UNOPENED: Series = ("usage-unread", |day| day.pointers - day.opened);

struct Measure {
    /// Its texts are the messages `usage-<name>` and `usage-<name>-…`.
    name: &'static str,
    total: fn(&Day) -> usize,
    /// The parts of a bar, from the bottom.
    series: &'static [Series],
    leaders: fn(&Usage) -> &Vec<(Card, usize)>,
}

static MEASURES: [Measure; 3] = [
    Measure {
        name: "tokens",
        total: |day| day.hook_tokens + day.tool_tokens,
        series: &[HOOKS, TOOLS],
        leaders: |usage| &usage.most_used,
    },
    Measure {
        name: "held",
        total: HELD.1,
        series: &[HELD],
        leaders: |usage| &usage.most_held,
    },
    Measure {
        name: "opened",
        total: OPENED.1,
        series: &[OPENED, UNOPENED],
        leaders: |usage| &usage.most_opened,
    },
];

pub(super) fn usage() -> AnyView {
    let usage = live(|| {
        // A new day starts even if no call comes.
        app().clock.track();
        app().status.track();
        Some(GetUsage {})
    });
    let days = Memo::new(move |_| {
        usage
            .read()
            .as_ref()
            .map(|it| it.days.clone())
            .unwrap_or_default()
    });
    let marked_since = move || {
        Some(say(Message::new("usage-marked-since")
            .with("date", date(usage.read().as_ref()?.marked_since?))))
    };
    view! {
        <section class="usage" hidden=move || days.read().is_empty()>
            <header class="activity-heading">
                <h3>{move || counted("usage-title", days.read().len())}</h3>
                <p class="remark">{marked_since}</p>
            </header>
            <div class="measures">{MEASURES.iter().map(|it| measure(it, usage, days)).collect_view()}</div>
            <details><summary>{t("usage-by-day")}</summary>{move || table(&days.read())}</details>
        </section>
    }
    .into_any()
}

fn measure(
    measure: &'static Measure,
    usage: RwSignal<Option<Usage>>,
    days: Memo<Vec<Day>>,
) -> AnyView {
    let Measure {
        name,
        total,
        series,
        leaders,
    } = *measure;
    let sum = move |of: fn(&Day) -> usize| number(days.read().iter().map(of).sum());
    let leaders = Memo::new(move |_| {
        usage
            .read()
            .as_ref()
            .map(|it| leaders(it).clone())
            .unwrap_or_default()
    });
    let leader = |(card, count): &(Card, usize)| row(card, number(*count).into());
    let key = |&(label, of): &Series| view! { <li class=label>{t(label)}" "<b>{move || sum(of)}</b></li> };
    let how = move || {
        say(Message::new(format!("usage-{name}-how")).count("characters", CHARACTERS_PER_TOKEN))
    };
    view! {
        <section class=format!("card measure {name}")>
            <div class="measure-head">
                <h4>{t(format!("usage-{name}"))}</h4>
                <p class="measure-total">{move || sum(total)}</p>
                <ul class="chart-key">{(series.len() > 1).then(|| series.iter().map(key).collect_view())}</ul>
            </div>
            {move || chart(&days.read(), series)}
            <p class="remark measure-how">{how}</p>
            <div class="leaders">
                <h5 class="section-name">{t(format!("usage-{name}-leaders"))}</h5>
                <ol>{move || leaders.read().iter().map(leader).collect_view()}</ol>
                <p class="remark" hidden=move || !leaders.read().is_empty()>{t("usage-none")}</p>
            </div>
        </section>
    }
    .into_any()
}

/// A bar for each day. Keyboards and screen readers have the same figures in the table.
fn chart(days: &[Day], series: &[Series]) -> AnyView {
    let height = |day: &Day| series.iter().map(|(_, of)| of(day)).sum::<usize>();
    let tallest = days.iter().map(height).max().unwrap_or(0);
    let bar = |day: &Day| {
        let figures: String = series
            .iter()
            .map(|(label, of)| format!("\n{}: {}", text(label), number(of(day))))
            .collect();
        let parts = series.iter().filter(|(_, of)| of(day) > 0).map(|&(label, of)| {
            view! { <i class=label style:height=format!("{}%", 100.0 * of(day) as f64 / tallest as f64)></i> }
        });
        view! { <div title=date(day.start) + &figures>{parts.collect_view()}</div> }
    };
    let end = |day: Option<&Day>| day.map(|day| date(day.start));
    view! {
        <div class="chart" aria-hidden="true">
            <span class="chart-top">{(tallest > 0).then(|| number(tallest))}</span>
            <div class="chart-bars">{days.iter().map(bar).collect_view()}</div>
            <span>{end(days.first())}</span><span>{end(days.last())}</span>
        </div>
    }
    .into_any()
}

fn table(days: &[Day]) -> AnyView {
    let columns: [Series; 4] = [
        ("usage-tokens", MEASURES[0].total),
        ("usage-held", HELD.1),
        ("usage-offered", |day| day.pointers),
        ("usage-opened", OPENED.1),
    ];
    let line = |day: &Day| {
        let cells = columns.map(|(_, of)| view! { <td>{number(of(day))}</td> });
        view! { <tr><th scope="row">{date(day.start)}</th>{cells}</tr> }
    };
    view! {
        <table>
            <thead><tr><th scope="col">{t("date")}</th>{columns.map(|(label, _)| view! { <th scope="col">{t(label)}</th> })}</tr></thead>
            <tbody>{days.iter().rev().map(line).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
