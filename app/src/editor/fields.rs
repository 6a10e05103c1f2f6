//! Lays out the editor's fields.

use icondata_lu::{LuGlobe, LuMapPin, LuUsers};
use leptos::prelude::*;
use memoria_shared::api::notes::is_outside_link;
use memoria_shared::kind::Kind;
use memoria_shared::project::GLOBAL;

use super::form::focus;
use super::inputs::{checkbox, line, lines};
use super::{Field, Form, triggers};
use crate::ui::memory::glyph;
use crate::ui::{button, icon, when};
use crate::words::{kind_name, t, text};

const FOLDED_LINES: [Field; 3] = [Field::Synonyms, Field::Url, Field::Cost];
const FOLDED_LISTS: [Field; 2] = [Field::Links, Field::Supersedes];

pub fn fields(form: Form) -> AnyView {
    let team_file = Memo::new(move |_| form.team_file());
    view! {
        <div class="fields">
            {move || team_file.get().map(team_notice)}
            {kinds(form, Signal::stored(None))}
            {line(form, Field::Title)}
            {lines(form, Field::Text, "text-placeholder")}
            <div class="field-row">{[Field::Project, Field::Task, Field::Epic].map(|field| line(form, field))}</div>
            {when(move || form.draft.read().applies_nowhere(), move || where_it_applies(form))}
            <div class="field-row">{line(form, Field::Tags)}{lines(form, Field::Files, "files-placeholder")}</div>
            {when(move || form.draft.read().has_triggers(), move || triggers::triggers(form))}
            {checkbox(form, Field::Pinned)}
            {folded(form)}
        </div>
    }
    .into_any()
}

fn team_notice(path: String) -> AnyView {
    view! { <div class="callout calm">{icon(LuUsers)}<div><p>{t("form-team")}</p><code>{path}</code></div></div> }.into_any()
}

fn where_it_applies(form: Form) -> AnyView {
    let everywhere = move || {
        form.set(Field::Project, GLOBAL.to_owned());
        focus(Field::Project);
    };
    view! {
        <div class="callout">
            {icon(LuMapPin)}
            <div><p>{t("form-where")}</p>{button("small", Some(LuGlobe), "form-everywhere", everywhere)}</div>
        </div>
    }
    .into_any()
}

/// The fields that few notes have. Their heading names those that are filled in.
fn folded(form: Form) -> AnyView {
    let filled = move || {
        let all = FOLDED_LINES.into_iter().chain(FOLDED_LISTS);
        let filled = all.filter(|field| !form.get(*field).is_empty());
        Vec::from_iter(filled.map(|field| text(field.label()))).join(" · ")
    };
    let is_inert = move || {
        let url = form.get(Field::Url);
        !url.trim().is_empty() && !is_outside_link(url.trim())
    };
    view! {
        <details>
            <summary><span>{t("more-fields")}</span><span class="filled">{filled}</span></summary>
            <div class="field-row">{FOLDED_LINES.map(|field| line(form, field))}</div>
            {when(is_inert, move || inert_url(form))}
            <div class="field-row">{FOLDED_LISTS.map(|field| lines(form, field, "form-notes-placeholder"))}</div>
        </details>
    }
    .into_any()
}

fn inert_url(form: Form) -> AnyView {
    let complete = move || {
        let url = untrack(|| form.get(Field::Url));
        form.set(
            Field::Url,
            format!("https://{}", url.trim().trim_start_matches('/')),
        );
        focus(Field::Url);
    };
    let lacks_scheme = move || !form.get(Field::Url).contains("://");
    view! { <p class="remark">{t("form-url-inert")}" "{when(lacks_scheme, move || button("link", None, "form-url-complete", complete))}</p> }.into_any()
}

/// The types to choose from. A read-only memory may also have its `original` type, which no note
/// need have.
pub fn kinds(form: Form, original: Signal<Option<Kind>>) -> AnyView {
    let own = move || {
        let own = original.get().filter(|kind| !Kind::OF_NOTES.contains(kind));
        own.map(|kind| kind_choice(form, kind))
    };
    let choices = Kind::OF_NOTES.map(|kind| kind_choice(form, kind));
    view! { <div class="segments" role="radiogroup" aria-label=t("type")>{own}{choices}</div> }
        .into_any()
}

fn kind_choice(form: Form, kind: Kind) -> AnyView {
    view! {
        <label>
            <input
                type="radio"
                name="kind"
                prop:checked=move || form.get(Field::Kind) == kind.as_str()
                on:change=move |_| form.set(Field::Kind, kind.as_str().to_owned())
            />
            {glyph(kind)}
            {kind_name(kind)}
        </label>
    }
    .into_any()
}
