//! Turning a passage of a conversation into a note.

use icondata_lu::LuFilePlus;
use leptos::prelude::*;
use memoria_shared::conversation::Conversation;
use memoria_shared::messages::Message;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, Node};

use crate::editor::{self, NewNote};
use crate::ui::{button, when};
use crate::words::say;

const TITLE_CHARACTERS: usize = 80;

/// Opens the editor on a passage, followed by the id of its turn.
pub fn begin_note(conversation: &Conversation, turn: usize, passage: &str) {
    let source =
        Message::new("conversations-source").with("id", format!("`{}#{turn}`", conversation.id));
    editor::begin_with(NewNote {
        project: Some(conversation.project.clone()).filter(|name| !name.is_empty()),
        title: Some(title_of(passage)),
        text: Some(format!("{}\n\n{}", passage.trim(), say(source))),
    });
}

/// The first sentence without its Markdown, or as many of its words as fit.
fn title_of(passage: &str) -> String {
    let line = passage
        .lines()
        .find(|line| line.contains(char::is_alphanumeric));
    let line = line.unwrap_or_default().replace("**", "").replace('`', "");
    let sentence = line.split(". ").find(|it| it.contains(char::is_alphabetic));
    let sentence = sentence
        .unwrap_or(&line)
        .trim_start_matches(['#', '>', '-', '*', ' ']);
    let title = match sentence.char_indices().nth(TITLE_CHARACTERS) {
        Some((end, _)) => &sentence[..sentence[..end].rfind(' ').unwrap_or(end)],
        None => sentence,
    };
    title.trim_end_matches(['.', ':', ',', ' ']).to_owned()
}

/// The text that is selected in the conversation, and the turn that the selection starts in.
fn selected() -> Option<(usize, String)> {
    let selection = window().get_selection().ok()??;
    let turn_at = |node: Node| {
        let element = node
            .dyn_ref::<Element>()
            .cloned()
            .or_else(|| node.parent_element())?;
        element
            .closest("[data-turn]")
            .ok()??
            .get_attribute("data-turn")?
            .parse::<usize>()
            .ok()
    };
    let ends = [selection.anchor_node(), selection.focus_node()];
    let turn = ends.into_iter().flatten().filter_map(turn_at).min()?;
    let text = String::from(selection.to_string());
    (!text.trim().is_empty()).then_some((turn, text))
}

/// A button that shows while a passage is selected.
pub fn selection_button(conversation: Memo<Conversation>) -> AnyView {
    const EVENT: &str = "selectionchange";
    let passage = RwSignal::new(None);
    let changed = Closure::<dyn Fn()>::new(move || passage.set(selected())).into_js_value();
    let _ = document().add_event_listener_with_callback(EVENT, changed.unchecked_ref());
    let changed = StoredValue::new_local(changed);
    on_cleanup(move || {
        changed.try_with_value(|it| {
            document().remove_event_listener_with_callback(EVENT, it.unchecked_ref())
        });
    });
    let begin = move || {
        if let Some((turn, text)) = passage.get_untracked() {
            begin_note(&conversation.get_untracked(), turn, &text);
        }
    };
    let shown = move || {
        // A press would otherwise end the selection before it became a click.
        view! {
            <div class="conversation-selected" on:mousedown=|event| event.prevent_default()>
                {button("primary", Some(LuFilePlus), "conversations-note-selection", begin)}
            </div>
        }
        .into_any()
    };
    when(move || passage.read().is_some(), shown)
}
