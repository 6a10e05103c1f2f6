//! Shows the journal's context file or state file, and edits it in place.

use icondata_lu::{LuCrosshair, LuLayers, LuPencil};
use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::drafts::{Topic, Unsaved};
use memoria_shared::api::today::{Plan, Rewrite, Sheet, SheetName};

use crate::drafts;
use crate::http::call;
use crate::server::change;
use crate::ui::memory::prose;
use crate::ui::{alert, button, icon, toast, when};
use crate::words::t;

/// The id of a status file's title in the language catalogue.
pub fn title(name: SheetName) -> &'static str {
    match name {
        SheetName::Context => "sheet-context",
        SheetName::State => "sheet-state",
    }
}

pub fn status_file(name: SheetName, sheet: Memo<Sheet>) -> AnyView {
    let topic = Topic::Sheet(name, sheet.get_untracked().id);
    let edit = RwSignal::new(drafts::kept(&topic));
    drafts::follow(topic.clone(), move || edit.get(), move |kept| edit.set(kept));
    let begin = move || {
        let Sheet { id, text, revision, .. } = sheet.get_untracked();
        edit.set(Some(Unsaved {
            topic: Topic::Sheet(name, id),
            revision,
            start: vec![text.clone()],
            values: vec![text],
        }));
    };
    view! {
        <section class="card sheet" aria-label=t(title(name))>
            <header class="card-head">
                {icon(if name == SheetName::Context { LuLayers } else { LuCrosshair })}
                <h3>{t(title(name))}</h3>
                {when(move || edit.read().is_none(), move || button("small quiet", Some(LuPencil), "edit", begin))}
            </header>
            {when(move || edit.read().is_some(), move || form(name, topic.clone(), edit))}
            {move || edit.read().is_none().then(|| shown(name, sheet.get()))}
        </section>
    }
    .into_any()
}

fn shown(name: SheetName, Sheet { html, .. }: Sheet) -> AnyView {
    if html.is_empty() {
        view! { <p class="none">{t(format!("{}-none", title(name)))}</p> }.into_any()
    } else {
        prose(html)
    }
}

fn form(name: SheetName, topic: Topic, edit: RwSignal<Option<Unsaved>>) -> AnyView {
    // The file as it was when a save was last refused. Saving again replaces that version, and no
    // later one.
    let newer = RwSignal::new(None::<Sheet>);
    let saving = StoredValue::new(false);
    let end = move |draft: Unsaved| {
        drafts::discard(draft.topic);
        edit.try_set(None);
    };
    let save = move || {
        let Some(draft) = edit.get_untracked().filter(|_| !saving.get_value()) else { return };
        saving.set_value(true);
        let revision = newer.get_untracked().map_or_else(|| draft.revision.clone(), |newer| newer.revision);
        spawn_local(async move {
            match change(&Rewrite { sheet: name, text: draft.values.concat(), revision }).await {
                Ok(secrets_masked) => {
                    end(draft);
                    toast::saved(secrets_masked);
                }
                Err(failure) if failure.conflict => match call(&Plan {}).await {
                    Ok(today) => drop(newer.try_set(Some(today.sheet(name).clone()))),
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
