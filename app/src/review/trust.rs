//! Team notes that wait for trust. The window only shows the command: a model that has the key of
//! the server must not be able to trust a repository.

use icondata_lu::LuCopy;
use leptos::prelude::*;
use memoria_shared::api::review::Finding;

use super::FIRST_ROWS;
use crate::ui::memory::row;
use crate::ui::{button, copy, icon_button, when};
use crate::words::{kind_name, t};

const COMMAND: &str = "memoria team trust";

pub fn how_to_trust(finding: &Finding) -> Option<AnyView> {
    if finding.waiting.is_empty() {
        return None;
    }
    let (path, notes) = (finding.path.clone()?, finding.waiting.clone());
    let (total, most_shown) = (notes.len(), RwSignal::new(FIRST_ROWS));
    let listed = move || {
        let shown = notes.iter().take(most_shown.get());
        shown
            .map(|card| row(card, kind_name(card.kind)))
            .collect_view()
    };
    let copyable = |text: String, label| {
        let shown = text.clone();
        view! { <div class="copyable"><code>{shown}</code>{icon_button(LuCopy, label, move || copy(&text))}</div> }
    };
    let body = view! {
        <div class="finding-body trust">
            <div>
                <p class="section-name">{t("trust-read")}</p>
                <ul>{listed}</ul>
                {when(move || most_shown.get() < total, move || button("link", None, "show-more", move || most_shown.set(total)))}
            </div>
            <div>
                <p class="section-name">{t("trust-run")}</p>
                {copyable(path, "copy-path")}
                {copyable(COMMAND.to_owned(), "trust-copy")}
                <p class="remark">{t("trust-covers")}</p>
            </div>
        </div>
    };
    Some(body.into_any())
}
