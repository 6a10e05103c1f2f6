//! The form that edits the journal's context file or state file in place.

use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::editor::Rewrite;
use memoria_shared::api::today::{GetToday, StatusFileView};
use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::status_file::StatusFile;

use crate::drafts;
use crate::http::call;
use crate::server::change;
use crate::ui::memory::prose;
use crate::ui::{alert, button, toast, when};
use crate::words::t;

/// The id of a status file's title in the language catalogue.
pub fn title(name: StatusFile) -> &'static str {
    match name {
        StatusFile::Context => "sheet-context",
        StatusFile::State => "sheet-state",
    }
}

/// The editing of one status file. It starts open if the file has an unsaved draft.
#[derive(Clone, Copy)]
pub struct StatusFileEditor {
    name: StatusFile,
    file: Memo<StatusFileView>,
    edit: RwSignal<Option<Unsaved>>,
}

impl StatusFileEditor {
    pub fn new(name: StatusFile, file: Memo<StatusFileView>) -> Self {
        let edit = RwSignal::new(None);
        let editor = Self { name, file, edit };
        edit.set(drafts::kept(&editor.topic()));
        drafts::follow(
            editor.topic(),
            move || edit.get(),
            move |kept| edit.set(kept),
        );
        editor
    }

    fn topic(self) -> Topic {
        Topic::StatusFile(self.name, self.file.read_untracked().id.clone())
    }

    pub fn is_open(self) -> bool {
        self.edit.read().is_some()
    }

    pub fn begin(self) {
        let StatusFileView { text, revision, .. } = self.file.get_untracked();
        self.edit.set(Some(Unsaved {
            topic: self.topic(),
            revision,
            start: vec![text.clone()],
            values: vec![text],
        }));
    }

    /// The form, which shows only while the editor is open.
    pub fn form(self) -> AnyView {
        when(
            move || self.is_open(),
            move || form(self.name, self.topic(), self.edit),
        )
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
        {move || newer.get().map(|newer| prose(newer.html))}
    }
    .into_any()
}
