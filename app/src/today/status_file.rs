//! Shows the journal's context file or state file.

use icondata_lu::{LuCrosshair, LuLayers, LuPencil};
use leptos::prelude::*;
use memoria_shared::api::today::StatusFileView;
use memoria_shared::status_file::StatusFile;

use crate::editor::{StatusFileEditor, status_file_title as title};
use crate::ui::memory::prose;
use crate::ui::{button, icon, when};
use crate::words::t;

pub fn status_file(name: StatusFile, sheet: Memo<StatusFileView>) -> AnyView {
    let editor = StatusFileEditor::new(name, sheet);
    view! {
        <section class="card sheet" aria-label=t(title(name))>
            <header class="card-head">
                {icon(if name == StatusFile::Context { LuLayers } else { LuCrosshair })}
                <h3>{t(title(name))}</h3>
                {when(move || !editor.is_open(), move || button("small quiet", Some(LuPencil), "edit", move || editor.begin()))}
            </header>
            {editor.form()}
            {move || (!editor.is_open()).then(|| shown(name, sheet.get()))}
        </section>
    }
    .into_any()
}

fn shown(name: StatusFile, StatusFileView { html, .. }: StatusFileView) -> AnyView {
    if html.is_empty() {
        view! { <p class="none">{t(format!("{}-none", title(name)))}</p> }.into_any()
    } else {
        prose(html)
    }
}
