//! The context file or the state file, to read and to edit in place.

use icondata_lu::{LuCrosshair, LuLayers, LuPencil, LuTriangleAlert};
use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::today::{Rewrite, Sheet, SheetName};

use crate::server::call;
use crate::state::app;
use crate::ui::memory::prose;
use crate::ui::{button, icon, toast, when};
use crate::words::{t, text};

pub fn sheet(name: SheetName, sheet: Memo<Option<Sheet>>) -> AnyView {
    let (symbol, title) = match name {
        SheetName::Context => (LuLayers, "sheet-context"),
        SheetName::State => (LuCrosshair, "sheet-state"),
    };
    // The edit lives outside the view, so that a visit to another one does not lose it.
    let edit = app().rewrites[name as usize];
    let in_conflict = RwSignal::new(false);
    let begin = move || {
        edit.set(sheet.get_untracked().map(|Sheet { text, revision, .. }| Rewrite { sheet: name, text, revision }))
    };
    let end = move || {
        edit.set(None);
        in_conflict.try_set(false);
    };
    let save = move || {
        let Some(mut rewrite) = edit.get_untracked() else { return };
        // Once both versions have been shown, a second save is meant.
        if let Some(shown) = sheet.get_untracked().filter(|_| in_conflict.get_untracked()) {
            rewrite.revision = shown.revision;
        }
        spawn_local(async move {
            match call(&rewrite).await {
                Ok(()) => {
                    end();
                    toast::tell(text("saved"));
                }
                Err(failure) if failure.conflict => drop(in_conflict.try_set(true)),
                Err(failure) => toast::fail(failure.message),
            }
            app().refresh();
        });
    };
    let form = move || {
        let typed =
            move |event| edit.update(|edit| edit.iter_mut().for_each(|edit| edit.text = event_target_value(&event)));
        view! {
            <textarea dir="auto" aria-label=t(title) prop:value=edit.get().map(|edit| edit.text) on:input=typed></textarea>
            {when(move || in_conflict.get(), || {
                view! { <div class="callout" role="alert">{icon(LuTriangleAlert)}<p>{t("sheet-conflict")}</p></div> }.into_any()
            })}
            <div class="actions">{button("quiet", None, "discard", end)}{button("primary", None, "save", save)}</div>
        }
        .into_any()
    };
    let editing = Memo::new(move |_| edit.read().is_some());
    let reading = move || {
        let Sheet { html, .. } = sheet.get().filter(|_| !editing.get() || in_conflict.get())?;
        Some(if html.is_empty() {
            view! { <p class="none">{t(format!("{title}-none"))}</p> }.into_any()
        } else {
            prose(html)
        })
    };
    view! {
        <section class="card sheet" aria-label=t(title)>
            <header class="card-head">
                {icon(symbol)}
                <h3>{t(title)}</h3>
                {when(move || !editing.get(), move || button("small quiet", Some(LuPencil), "edit", begin))}
            </header>
            {when(move || editing.get(), form)}
            {reading}
        </section>
    }
    .into_any()
}
