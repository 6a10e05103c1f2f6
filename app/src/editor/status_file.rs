//! The form that edits the journal's context file or state file in place.

use leptos::ev::KeyboardEvent;
use leptos::html::Textarea;
use leptos::prelude::*;
use leptos::task::spawn_local;
use memoria_shared::api::Failure;
use memoria_shared::api::editor::{
    Edited, GetStatusText, Merge, Merged, Rewrite, Shape, StatusText,
};
use memoria_shared::api::today::StatusFileView;
use memoria_shared::draft::{Topic, Unsaved};
use memoria_shared::note::Masked;
use memoria_shared::status_file::StatusFile;

use super::Field;
use super::clash::{Choice, Clash, clash};
use super::form::is_save_key;
use super::save::{self, Saving, TRIES};
use crate::drafts;
use crate::http::call;
use crate::server::change;
use crate::ui::{button, toast, when};
use crate::words::{t, text};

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
    saving: RwSignal<Saving>,
    /// The clash that stopped the last save, with the version of the file that it was with.
    unsettled: RwSignal<Option<(Merged, StatusText)>>,
    input: NodeRef<Textarea>,
}

enum Written {
    Saved {
        masked: Vec<Masked>,
        is_merged: bool,
    },
    Clashing(Merged, StatusText),
}

impl StatusFileEditor {
    pub fn new(name: StatusFile, file: Memo<StatusFileView>) -> Self {
        let edit = RwSignal::new(None);
        let editor = Self {
            name,
            file,
            edit,
            saving: RwSignal::default(),
            unsettled: RwSignal::default(),
            input: NodeRef::new(),
        };
        edit.set(drafts::kept(&editor.topic()));
        let changed = move |kept| {
            editor.unsettled.set(None);
            edit.set(kept);
        };
        drafts::follow(move || editor.topic(), move || edit.get(), changed);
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
        self.start_from(
            StatusText {
                text: text.clone(),
                revision,
            },
            text,
        );
    }

    fn start_from(self, file: StatusText, typed: String) {
        let draft = Unsaved {
            topic: self.topic(),
            revision: file.revision,
            start: vec![file.text],
            values: vec![typed],
        };
        drafts::keep(draft.clone());
        self.edit.set(Some(draft));
        self.unsettled.set(None);
        // The input is not in the page until the next frame.
        request_animation_frame(move || {
            if let Some(input) = self.input.try_get_untracked().flatten() {
                let _ = input.focus();
            }
        });
    }

    /// The form, which shows only while the editor is open.
    pub fn form(self) -> AnyView {
        when(move || self.is_open(), move || self.open_form())
    }

    fn open_form(self) -> AnyView {
        let typed = move |event| {
            if let Some(draft) = self.edit.write().as_mut() {
                draft.values = vec![event_target_value(&event)];
                drafts::keep(draft.clone());
            }
        };
        let shortcut = move |event: KeyboardEvent| {
            if is_save_key(&event) {
                event.prevent_default();
                self.save();
            }
        };
        let discard = move || {
            drafts::discard(self.topic());
            self.edit.set(None);
        };
        let shown_clash = move |(merged, file): (Merged, StatusText)| {
            let only = Clash {
                field: Field::Text,
                difference: merged.clash.clone(),
            };
            clash(vec![only], move |choice| {
                self.start_from(
                    file.clone(),
                    choice.pick(&merged.mine, &merged.theirs).clone(),
                );
                if choice != Choice::KeepEditing {
                    self.save();
                }
            })
        };
        let value = move || self.edit.read().as_ref().map(|draft| draft.values.concat());
        view! {
            {move || self.unsettled.get().map(shown_clash)}
            <div hidden=move || self.unsettled.read().is_some()>
                <textarea node_ref=self.input dir="auto" aria-label=t(title(self.name)) prop:value=value on:input=typed on:keydown=shortcut></textarea>
                {drafts::warning(move || self.topic())}
                <div class="actions">
                    {button("quiet", None, "discard", discard)}
                    {button("primary", None, "save", move || self.save())}
                </div>
            </div>
        }
        .into_any()
    }

    fn save(self) {
        let Some(sent) = self
            .edit
            .get_untracked()
            .filter(|_| save::begin(self.saving))
        else {
            return;
        };
        spawn_local(async move {
            let written = write(self.name, &sent).await;
            let is_repeated = save::end(self.saving);
            // The user may have left the view, or discarded the draft, during the save.
            let open = self.edit.try_get_untracked().flatten();
            let is_open = open.is_some();
            let more = open
                .or_else(|| drafts::kept(&sent.topic))
                .filter(|latest| latest.values != sent.values);
            match written {
                Ok(Written::Saved { masked, is_merged }) => {
                    let rest = more.map(|latest| Unsaved {
                        start: sent.values,
                        ..latest
                    });
                    drafts::keep(rest.clone().unwrap_or_else(|| Unsaved::nothing(sent.topic)));
                    let has_more = rest.is_some();
                    self.edit.try_set(rest);
                    match (has_more, is_merged && masked.is_empty()) {
                        (true, _) if is_repeated => self.save(),
                        (true, _) => toast::success(text("form-typed-since")),
                        (false, true) => toast::success(text("saved-merged")),
                        (false, false) => toast::saved(&masked),
                    }
                }
                Ok(Written::Clashing(..)) if !is_open => toast::fail(text("conflict-unseen")),
                Ok(Written::Clashing(..)) if more.is_some() => self.save(),
                Ok(Written::Clashing(merged, file)) => self.unsettled.set(Some((merged, file))),
                Err(failure) => toast::fail(failure.message),
            }
        });
    }
}

async fn write(which: StatusFile, draft: &Unsaved) -> Result<Written, Failure> {
    let (base, mine) = (draft.start.concat(), draft.values.concat());
    let mut tries = 1;
    loop {
        // A file that does not exist has no change to keep.
        let file = call(&GetStatusText { which })
            .await?
            .unwrap_or_else(|| StatusText {
                text: base.clone(),
                revision: String::new(),
            });
        let fields = vec![Edited {
            shape: Shape::Text,
            base: base.clone(),
            mine: mine.clone(),
            theirs: file.text.clone(),
        }];
        let merged = call(&Merge { fields }).await?.remove(0);
        if !merged.clash.is_empty() {
            return Ok(Written::Clashing(merged, file));
        }
        let is_merged = merged.mine != mine;
        match change(&Rewrite {
            which,
            text: merged.mine,
            revision: file.revision,
        })
        .await
        {
            Err(failure) if failure.conflict && tries < TRIES => tries += 1,
            saved => return saved.map(|masked| Written::Saved { masked, is_merged }),
        }
    }
}
