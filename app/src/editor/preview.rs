//! The note as it will read, and the notes that resemble it.

use leptos::prelude::*;
use memoria_shared::api::editor::{Preview, Previewed};

use super::{Field, Form, close};
use crate::server::live;
use crate::ui::memory::{project_and_task, row};
use crate::ui::prose::prose;
use crate::words::t;

pub fn preview(form: Form) -> AnyView {
    let request = Memo::new(move |_| Preview {
        id: form.draft.read().id.clone(),
        project: form.get(Field::Project),
        title: form.get(Field::Title),
        text: form.get(Field::Text),
    });
    let previewed = live(move || Some(request.get()));
    let shown = |Previewed { html, similar }| {
        let text = if html.is_empty() {
            view! { <p class="remark">{t("preview-empty")}</p> }.into_any()
        } else {
            prose(html)
        };
        let rows = similar
            .iter()
            .map(|card| row(card, project_and_task(card).into()))
            .collect_view();
        let similar = (!similar.is_empty()).then(|| {
            // Opening a similar note closes the editor. The draft is kept.
            view! { <div class="similar"><h3 class="section-name">{t("similar")}</h3><ul on:click=|_| close()>{rows}</ul></div> }
        });
        (text, similar)
    };
    view! {
        <section class="preview" tabindex="0" aria-label=t("preview")>
            <h3 class="section-name">{t("preview")}</h3>
            <p class="preview-title" dir="auto">{move || form.get(Field::Title)}</p>
            {move || previewed.get().map(shown)}
        </section>
    }
    .into_any()
}
