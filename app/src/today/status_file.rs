//! Shows the journal's context file or state file, with boxes that can be ticked.

use icondata_lu::{LuCrosshair, LuLayers, LuPencil};
use leptos::html::Div;
use leptos::prelude::*;
use memoria_shared::api::today::{StatusFileView, TickLine};
use memoria_shared::status_file::{Line, StatusFile};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use super::entries::tick;
use crate::editor::{StatusFileEditor, status_file_title as title};
use crate::ui::prose::prose;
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
            {when(move || !editor.is_open(), move || shown(name, sheet))}
        </section>
    }
    .into_any()
}

fn shown(which: StatusFile, sheet: Memo<StatusFileView>) -> AnyView {
    let html = Memo::new(move |_| sheet.read().html.clone());
    let text = move || match html.get() {
        html if html.is_empty() => {
            view! { <p class="none">{t(format!("{}-none", title(which)))}</p> }.into_any()
        }
        html => prose(html),
    };
    // A tick replaces the whole text, so the focus is handed to the box that has the same place.
    let (frame, last_ticked) = (NodeRef::<Div>::new(), StoredValue::new(None));
    let boxes = move || {
        frame
            .get_untracked()
            .map(|frame| frame.get_elements_by_tag_name("input"))
    };
    Effect::new(move || {
        html.track();
        if let Some(place) = last_ticked.write_value().take() {
            let ticked = boxes();
            request_animation_frame(move || {
                let ticked = ticked.and_then(|boxes| boxes.item(place));
                drop(ticked.map(|it| it.unchecked_into::<HtmlElement>().focus()));
            });
        }
    });
    let click = move |click: MouseEvent| {
        let target = event_target::<Element>(&click);
        let Some((line, boxes)) = line_of(&target).zip(boxes()) else {
            return;
        };
        last_ticked
            .set_value((0..boxes.length()).find(|at| boxes.item(*at).as_ref() == Some(&target)));
        let request = TickLine {
            which,
            line,
            is_done: event_target_checked(&click),
        };
        tick(
            &click,
            request,
            &target.get_attribute("aria-label").unwrap_or_default(),
        );
    };
    view! { <div node_ref=frame on:click=click>{text}</div> }.into_any()
}

fn line_of(checkbox: &Element) -> Option<Line> {
    Some(Line {
        text: checkbox.get_attribute("data-text")?,
        repeats: checkbox.get_attribute("data-repeats")?.parse().ok()?,
    })
}
