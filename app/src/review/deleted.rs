//! The deleted notes, each with a button that restores it.

use icondata_lu::{LuChevronDown, LuTrash2};
use leptos::prelude::*;
use memoria_shared::api::changes::GetDeleted;
use memoria_shared::api::notes::Restore;
use memoria_shared::note::Card;

use super::{FIRST_ROWS, MORE_ROWS};
use crate::server::{live, send};
use crate::state::app;
use crate::ui::memory::{glyph, project_and_task};
use crate::ui::{button, icon, when};
use crate::words::{date, number, t, time};

pub fn deleted() -> AnyView {
    let limit = RwSignal::new(FIRST_ROWS);
    let deleted = live(move || Some(GetDeleted { limit: limit.get() }));
    let total = move || deleted.read().as_ref().map_or(0, |deleted| deleted.total);
    let notes = move || deleted.get().map(|it| it.notes).unwrap_or_default();
    let has_more = move || total() > limit.get();
    let card = move || {
        view! {
            <section class="card deleted-notes" aria-label=t("deleted-notes")>
                <header class="card-head">
                    {icon(LuTrash2)}
                    <h3>{t("deleted-notes")}</h3>
                    <span class="badge">{move || number(total())}</span>
                    <p>{t("deleted-notes-why")}</p>
                </header>
                <ul><For each=notes key=|(card, when)| (card.id.clone(), *when) children=row /></ul>
                {when(has_more, move || button("quiet more", Some(LuChevronDown), "show-more", move || *limit.write() += MORE_ROWS))}
            </section>
        }
        .into_any()
    };
    when(move || total() > 0, card)
}

fn row((card, deleted_at): (Card, i64)) -> AnyView {
    let request = Restore {
        id: card.id.clone(),
        version: None,
    };
    let restore = move || send(request.clone(), |id| app().open(&id));
    let project = project_and_task(&card);
    view! {
        <li class="entry">
            {glyph(card.kind)}
            <span class="entry-text"><bdi>{card.title}</bdi></span>
            <bdi class="remark">{project}</bdi>
            <time>{move || format!("{} · {}", date(deleted_at), time(deleted_at))}</time>
            {button("small", None, "deleted-restore", restore)}
        </li>
    }
    .into_any()
}
