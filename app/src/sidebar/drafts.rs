//! The sidebar's list of unsaved drafts. Each can be reopened, even if its note is gone.

use icondata_lu::LuPencilLine;
use leptos::prelude::*;
use memoria_shared::draft::{Topic, Unsaved};

use crate::address::View;
use crate::editor;
use crate::state::app;
use crate::ui::{icon, when};
use crate::words::{t, text};

pub fn drafts() -> AnyView {
    let rows = Memo::new(|_| {
        app()
            .drafts
            .read()
            .iter()
            .map(|draft| (draft.topic.clone(), name(draft)))
            .collect::<Vec<_>>()
    });
    when(
        move || !rows.read().is_empty(),
        move || {
            view! {
                <section class="drafts" aria-label=t("drafts")>
                    <div class="section-head"><h2>{t("drafts")}</h2></div>
                    {move || rows.get().into_iter().map(row).collect_view()}
                </section>
            }
            .into_any()
        },
    )
}

fn name(draft: &Unsaved) -> String {
    match draft.topic {
        Topic::StatusFile(sheet, _) => text(editor::status_file_title(sheet)),
        _ => editor::title_of(draft).unwrap_or_else(|| text("new-note")),
    }
}

fn row((topic, name): (Topic, String)) -> AnyView {
    let resume = move |_| match &topic {
        Topic::StatusFile(..) => app().show(View::Today),
        topic => editor::resume(topic),
    };
    view! { <button type="button" class="nav-item" on:click=resume>{icon(LuPencilLine)}<bdi>{name}</bdi></button> }
        .into_any()
}
