//! Shows the journal's context file or state file, and edits it in place.

use icondata_lu::{LuCrosshair, LuLayers, LuPencil};
use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::today::{GetToday, Rewrite, StatusFileView};
use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::status_file::StatusFile;

use crate::drafts;
use crate::http::call;
use crate::server::change;
use crate::ui::memory::prose;
use crate::ui::{alert, button, icon, toast, when};
use crate::words::t;

/// The id of a status file's title in the language catalogue.
pub fn title(name: StatusFile) -> &'static str {
    match name {
        StatusFile::Context => "sheet-context",
        StatusFile::State => "sheet-state",
    }
}

pub fn status_file(name: StatusFile, sheet: Memo<StatusFileView>) -> AnyView {
    let topic = Topic::StatusFile(name, sheet.get_untracked().id);
    let edit = RwSignal::new(drafts::kept(&topic));
    drafts::follow(
        topic.clone(),
        move || edit.get(),
        move |kept| edit.set(kept),
    );
    let begin = move || {
        let StatusFileView {
            id, text, revision, ..
        } = sheet.get_untracked();
        edit.set(Some(Unsaved {
            topic: Topic::StatusFile(name, id),
            revision,
            start: vec![text.clone()],
            values: vec![text],
        }));
    };
    view! {
        <section class="card sheet" aria-label=t(title(name))>
            <header class="card-head">
                {icon(if name == StatusFile::Context { LuLayers } else { LuCrosshair })}
                <h3>{t(title(name))}</h3>
                {when(move || edit.read().is_none(), move || button("small quiet", Some(LuPencil), "edit", begin))}
            </header>
            {when(move || edit.read().is_some(), move || form(name, topic.clone(), edit))}
            {move || edit.read().is_none().then(|| shown(name, sheet.get()))}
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

fn form(name: StatusFile, topic: Topic, edit: RwSignal<Option<Unsaved>>) -> AnyView {
    // The file as it was when a save was last refused. Saving again replaces that version, and no
    // later one.
    let newer = RwSignal::new(None::<StatusFileView>);
    let saving = StoredValue::new(false);
    let end = move |draft: Unsaved| {
        drafts::discard(draft.topic);
        edit.try_set(None);
    };
    let save = move || {
        let Some(draft) = edit.get_untracked().filter(|_| !saving.get_value()) else {
            return;
        };
        saving.set_value(true);
        let revision = newer
            .get_untracked()
            .map_or_else(|| draft.revision.clone(), |newer| newer.revision);
        spawn_local(async move {
            match change(&Rewrite {
                which: name,
                text: draft.values.concat(),
                revision,
            })
            .await
            {
                Ok(secrets_masked) => {
                    end(draft);
                    toast::saved(&secrets_masked);
                }
                Err(failure) if failure.conflict => match call(&GetToday {}).await {
                    Ok(today) => drop(newer.try_set(Some(today.status_file(name).clone()))),
                    Err(failure) => toast::fail(failure.message),
                },
                Err(failure) => toast::fail(failure.message),
            }
            saving.try_set_value(false);
        });
    };
    let typed = move |event| {
        if let Some(draft) = edit.write().as_mut() {
            draft.values = vec![event_target_value(&event)];
            drafts::keep(draft.clone());
        }
    };
    let text = move || edit.read().as_ref().map(|draft| draft.values.concat());
    view! {
        <textarea dir="auto" aria-label=t(title(name)) prop:value=text on:input=typed></textarea>
        {drafts::warning(topic)}
        {move || newer.read().is_some().then(|| alert(t("sheet-conflict")))}
        <div class="actions">
            {button("quiet", None, "discard", move || edit.get_untracked().into_iter().for_each(end))}
            {button("primary", None, "save", save)}
        </div>
        {move || newer.get().map(|newer| shown(name, newer))}
    }
    .into_any()
}
