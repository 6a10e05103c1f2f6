//! The notes that a merge would make, shown before it is made.

use icondata_lu::LuTriangleAlert;
use leptos::html::Div;
use leptos::prelude::*;
use memoria_shared::api::review::{Finding, Fix, MergePreview, PreviewMerge};

use super::fixes::apply;
use super::rows::Rows;
use crate::server::live;
use crate::ui::memory::glyph;
use crate::ui::prose::prose;
use crate::ui::{button, icon, when};
use crate::words::t;

pub fn preview(rows: Rows, pairs: Signal<Vec<Finding>>, previewing: RwSignal<bool>) -> AnyView {
    let shown = move || {
        let notes = live(move || {
            Some(PreviewMerge {
                findings: pairs.get(),
            })
        });
        let merge = move || {
            apply(rows, pairs.get_untracked(), Fix::Merge);
            previewing.set(false);
        };
        // The button that opened the preview has gone, and the focus with it.
        let frame = NodeRef::<Div>::new();
        frame.on_load(|frame| drop(frame.focus()));
        view! {
            <div class="finding-body merge-preview" node_ref=frame tabindex="-1" role="group" aria-label=t("merge-result")>
                <p class="section-name">{t("merge-result")}</p>
                {move || notes.get().into_iter().flatten().map(merged).collect_view()}
                <fieldset class="actions" disabled=move || notes.read().is_none()>
                    {button("small primary", None, "fix-merge", merge)}
                </fieldset>
                {button("small quiet", None, "merge-cancel", move || previewing.set(false))}
            </div>
        }
        .into_any()
    };
    when(move || previewing.get(), shown)
}

fn merged(note: MergePreview) -> AnyView {
    let codes = |items: Vec<String>| {
        let codes = items.into_iter().map(|item| view! { <code>{item}</code> });
        codes.collect_view()
    };
    let gains = (!note.gains.is_empty())
        .then(|| view! { <p class="remark gains">{t("merge-gains")}{codes(note.gains)}</p> });
    let warning = (!note.outdated.is_empty()).then(|| {
        view! { <div class="callout">{icon(LuTriangleAlert)}<p class="gains">{t("merge-outdated")}{codes(note.outdated)}</p></div> }
    });
    view! {
        <article>
            <h4>{glyph(note.kind)}<bdi>{note.title}</bdi></h4>
            {prose(note.html)}
            {gains}
            {warning}
        </article>
    }
    .into_any()
}
