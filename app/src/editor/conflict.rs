//! Shown when a note's file changed while the editor was open: both versions, and the choice
//! between them.

use leptos::prelude::*;
use memoria_shared::note::Note;

use super::{Draft, Field, Form, close};
use crate::ui::{alert, button};
use crate::words::t;

/// A field's value, with a tick for a checkbox that is ticked.
fn shown(draft: &Draft, field: Field) -> String {
    let is_checkbox = matches!(field, Field::Confirm | Field::Pinned | Field::Retired);
    match draft.get(field) {
        value if is_checkbox && !value.is_empty() => "✓",
        value => value,
    }
    .to_owned()
}

pub fn conflict(form: Form, newer: Note) -> AnyView {
    let mine = form.draft.get_untracked();
    let theirs = mine.reopened(&newer);
    let differing = Field::ALL
        .into_iter()
        .filter(|field| mine.get(*field) != theirs.get(*field));
    let rows = differing.map(|field| {
        // The side that a save would keep is marked: the user's for an edited field, and the file's
        // for any other.
        let edited = mine.is_changed(field);
        view! {
            <tr>
                <th scope="row">{t(field.label())}</th>
                <td dir="auto" class:kept=!edited>{shown(&theirs, field)}</td>
                <td dir="auto" class:kept=edited>{shown(&mine, field)}</td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let rebased = StoredValue::new(mine.rebased(&newer));
    let resume = move || {
        form.draft.set(rebased.get_value());
        form.draft.read_untracked().keep();
        form.newer.set(None);
    };
    let overwrite = move || {
        resume();
        form.save();
    };
    let give_way = move || {
        mine.discard();
        close();
    };
    view! {
        <div class="conflict" tabindex="0">
            {alert(t("conflict"))}
            <table>
                <thead><tr><td></td><th scope="col">{t("conflict-theirs")}</th><th scope="col">{t("conflict-mine")}</th></tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <footer class="dialog-foot">
            {button("quiet", None, "conflict-give-way", give_way)}
            {button("", None, "conflict-resume", resume)}
            {button("primary", None, "conflict-overwrite", overwrite)}
        </footer>
    }
    .into_any()
}
