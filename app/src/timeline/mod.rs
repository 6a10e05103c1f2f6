//! The histogram under the map: drag to choose a period, or play to watch the store grow.

use std::time::Duration;

use icondata_lu::{LuPause, LuPlay};
use leptos::prelude::*;
use memoria_shared::api::browse::Bar;
use web_sys::{Element, PointerEvent};

use crate::address::{Period, View};
use crate::state::app;
use crate::ui::icon;
use crate::ui::memory::COLOUR_NAMES;
use crate::words::{counted, date, month, t, text};

const FRAME: Duration = Duration::from_millis(90);
const TICKS: usize = 5;
const YEAR: i64 = 365 * 86_400;

pub fn timeline() -> AnyView {
    let bars = Memo::new(|_| {
        app()
            .overview
            .read()
            .as_ref()
            .map(|overview| overview.timeline.clone())
            .unwrap_or_default()
    });
    // The bar where a drag began, and the one under the pointer.
    let (anchor, pointed) = (RwSignal::new(None::<usize>), RwSignal::new(None::<usize>));
    let dragged = move || {
        let (one, other, bars) = (anchor.get()?, pointed.get()?, bars.read());
        Some((
            bars.get(one.min(other))?.since,
            bars.get(one.max(other))?.until,
        ))
    };
    let lit = Memo::new(move |_| {
        let filter = app().filter.read();
        dragged().unwrap_or((
            filter.since.unwrap_or(i64::MIN),
            app().playhead.get().or(filter.until).unwrap_or(i64::MAX),
        ))
    });

    let point = move |event: &PointerEvent| {
        let track: Element = event_target(event);
        let frame = track.get_bounding_client_rect();
        let along = (f64::from(event.client_x()) - frame.left()) / frame.width();
        let along = if app().language.get_untracked().is_right_to_left() {
            1.0 - along
        } else {
            along
        };
        let count = bars.read_untracked().len();
        pointed.set(
            count
                .checked_sub(1)
                .map(|last| ((along * count as f64) as usize).min(last)),
        );
    };
    let press = move |event: PointerEvent| {
        let _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
        point(&event);
        anchor.set(pointed.get_untracked());
    };
    let release = move |_| {
        let Some((since, until)) = untrack(dragged) else {
            return;
        };
        let clicked = anchor.get_untracked() == pointed.get_untracked();
        anchor.set(None);
        app().go(|address| {
            let period = &mut address.filters.period;
            *period = if clicked && *period != Period::Always {
                Period::Always
            } else {
                Period::Between(since, until)
            };
        });
    };

    let caption = move || {
        if let Some(moment) = app().playhead.get() {
            return date(moment - 1);
        }
        if let Some((since, until)) = dragged() {
            return format!("{} – {}", date(since), date(until - 1));
        }
        match pointed
            .get()
            .and_then(|index| bars.read().get(index).cloned())
        {
            Some(bar) => format!(
                "{} · {}",
                date(bar.since),
                counted("memories", bar.counts.iter().sum())
            ),
            None => text("timeline-hint"),
        }
    };
    let histogram = move || {
        let bars = bars.read();
        let tallest = bars
            .iter()
            .map(|bar| bar.counts.iter().sum::<usize>())
            .max()
            .unwrap_or(0)
            .max(1);
        bars.iter()
            .map(|bar| column(bar, tallest, lit))
            .collect_view()
    };
    let ticks = move || {
        let bars = bars.read();
        let (Some(first), Some(last)) = (bars.first(), bars.last()) else {
            return Vec::new();
        };
        let moment = |tick: usize| {
            first.since + (last.until - 1 - first.since) * tick as i64 / (TICKS as i64 - 1)
        };
        let between = if last.until - first.since > YEAR {
            month
        } else {
            date
        };
        let label = |tick| {
            if tick % (TICKS - 1) == 0 {
                date(moment(tick))
            } else {
                between(moment(tick))
            }
        };
        (0..TICKS)
            .map(|tick| view! { <span>{label(tick)}</span> })
            .collect()
    };
    view! {
        <section class="timeline" aria-label=t("timeline")>
            {player(bars)}
            <p class="timeline-caption">{caption}</p>
            <div
                class="track"
                on:pointerdown=press
                on:pointermove=move |event| point(&event)
                on:pointerup=release
                on:pointercancel=move |_| anchor.set(None)
                on:pointerleave=move |_| pointed.set(None)
            >
                {histogram}
            </div>
            <div class="ticks">{ticks}</div>
        </section>
    }
    .into_any()
}

fn column(bar: &Bar, tallest: usize, lit: Memo<(i64, i64)>) -> AnyView {
    let Bar {
        since,
        until,
        counts,
    } = *bar;
    let parts = counts
        .into_iter()
        .zip(COLOUR_NAMES)
        .filter(|(count, _)| *count > 0)
        .map(|(count, colour)| {
            view! { <i class=colour style:height=format!("{}%", count * 100 / tallest)></i> }
        });
    let outside = move || lit.with(|(from, to)| until <= *from || since >= *to);
    view! { <div class:outside=outside>{parts.collect_view()}</div> }.into_any()
}

fn player(bars: Memo<Vec<Bar>>) -> AnyView {
    let playing = Memo::new(|_| app().playhead.read().is_some());
    let advance = move || {
        let filter = app().filter.read_untracked();
        let reached = app()
            .playhead
            .get_untracked()
            .or(filter.since)
            .unwrap_or(i64::MIN);
        let bars = bars.read_untracked();
        let next = bars
            .iter()
            .find(|bar| bar.until > reached)
            .filter(|bar| filter.until.is_none_or(|end| bar.since < end));
        app().playhead.set(next.map(|bar| bar.until));
    };
    Effect::new(move || {
        if playing.get() {
            crate::ui::every(FRAME, advance);
        }
    });
    on_cleanup(|| app().playhead.set(None));
    let toggle = move |_| {
        if playing.get_untracked() {
            return app().playhead.set(None);
        }
        app().go(|address| (address.view, address.focus) = (View::Map, None));
        advance();
    };
    let label = move || {
        text(if playing.get() {
            "timeline-stop"
        } else {
            "timeline-play"
        })
    };
    view! {
        <button type="button" class="play" aria-label=label title=label on:click=toggle>
            {move || icon(if playing.get() { LuPause } else { LuPlay })}
        </button>
    }
    .into_any()
}
