//! A conversation's turns. What was said is shown in full, and the work in between is folded.

use std::collections::HashSet;
use std::ops::Range;

use icondata_lu::{LuChevronRight, LuFilePlus, LuPencil, LuTerminal, LuTriangleAlert};
use leptos::prelude::*;
use memoria_shared::api::conversations::{ShownTurn, Transcript};
use memoria_shared::conversation::{Conversation, Role};
use web_sys::Element;

use super::{client_name, passage};
use crate::ui::prose::prose;
use crate::ui::{button, icon, icon_button, when};
use crate::words::{counted, t};

/// A longer request is a pasted plan or log, and shows only its start at first.
const LONG_REQUEST_BYTES: usize = 1200;

/// The number of the turn that the address names.
type Target = Memo<Option<usize>>;

pub fn turns(
    transcript: Memo<Option<Transcript>>,
    conversation: Memo<Conversation>,
    target: Target,
) -> AnyView {
    let all = move || {
        (transcript.read().as_ref())
            .map(|it| blocks(&it.turns))
            .unwrap_or_default()
    };
    let block = move |numbers: Range<usize>| {
        let transcript = transcript.read_untracked();
        let all = transcript.as_ref().map_or(&[][..], |it| &it.turns);
        match &all[numbers.clone()] {
            [turn] if turn.html.is_some() => {
                let follows_user = numbers
                    .start
                    .checked_sub(1)
                    .is_none_or(|before| all[before].role == Role::User);
                said(
                    numbers.start,
                    turn.clone(),
                    follows_user,
                    conversation,
                    target,
                )
            }
            steps => work(numbers, steps.to_vec(), target),
        }
    };
    // The blocks that are shown stay as they are when the conversation goes on.
    view! { <div class="conversation-turns"><For each=all key=Range::clone children=block /></div> }
        .into_any()
}

/// Each thing said is a block, and so is each run of commands, errors and edits.
fn blocks(turns: &[ShownTurn]) -> Vec<Range<usize>> {
    let mut end = 0;
    let numbers = |block: &[ShownTurn]| {
        end += block.len();
        end - block.len()..end
    };
    turns
        .chunk_by(|a, b| a.html.is_none() && b.html.is_none())
        .map(numbers)
        .collect()
}

fn said(
    number: usize,
    turn: ShownTurn,
    follows_user: bool,
    conversation: Memo<Conversation>,
    target: Target,
) -> AnyView {
    let ShownTurn { role, text, html } = turn;
    let (is_user, is_target) = (role == Role::User, move || target.get() == Some(number));
    let is_whole = RwSignal::new(!is_user || text.len() <= LONG_REQUEST_BYTES);
    let is_cut = move || !is_whole.get() && !is_target();
    let speaker = if is_user {
        Some(t("conversations-you"))
    } else {
        follows_user.then(|| client_name(&conversation.read_untracked()).into())
    };
    let more = move || button("link", None, "show-more", move || is_whole.set(true));
    let begin_note = move || passage::begin_note(&conversation.get_untracked(), number, &text);
    view! {
        <article class="conversation-turn" class:by-user=is_user class:is-cut=is_cut data-turn=number data-target=is_target tabindex="-1">
            {speaker.map(|name| view! { <p class="conversation-speaker">{name}</p> })}
            {prose(html.unwrap_or_default())}
            {is_user.then(|| when(is_cut, more))}
            {icon_button(LuFilePlus, "conversations-note-turn", begin_note)}
        </article>
    }
    .into_any()
}

/// A run of commands, errors and edits. Its rows are built when it is first unfolded.
fn work(numbers: Range<usize>, steps: Vec<ShownTurn>, target: Target) -> AnyView {
    let of = |role| steps.iter().filter(move |step| step.role == role);
    let files: HashSet<&String> = of(Role::Edit).map(|step| &step.text).collect();
    let counts = [
        ("conversations-commands", of(Role::Command).count()),
        ("conversations-edits", files.len()),
        ("conversations-errors", of(Role::Error).count()),
    ];
    let counts = (counts.into_iter().filter(|(_, count)| *count > 0))
        .map(|(id, count)| view! { <span class=id>{move || counted(id, count)}</span> });
    let first = steps.first().and_then(|step| step.text.lines().next());
    let first = first.unwrap_or_default().to_owned();
    let (start, was_unfolded) = (numbers.start, RwSignal::new(false));
    let has_target = Memo::new(move |_| target.get().is_some_and(|turn| numbers.contains(&turn)));
    let rows = move || {
        let rows = (steps.iter().zip(start..)).map(|(turn, number)| step(number, turn, target));
        view! { <ul>{rows.collect_view()}</ul> }.into_any()
    };
    let toggled = move |event| {
        if event_target::<Element>(&event).has_attribute("open") {
            was_unfolded.set(true);
        }
    };
    view! {
        <details class="conversation-work" open=move || has_target.get() on:toggle=toggled>
            <summary>{icon(LuChevronRight)}{counts.collect_view()}<code aria-hidden="true">{first}</code></summary>
            {when(move || was_unfolded.get() || has_target.get(), rows)}
        </details>
    }
    .into_any()
}

fn step(number: usize, ShownTurn { role, text, .. }: &ShownTurn, target: Target) -> AnyView {
    let (symbol, name) = match role {
        Role::Error => (LuTriangleAlert, "conversations-error"),
        Role::Edit => (LuPencil, "conversations-edit"),
        _ => (LuTerminal, "conversations-command"),
    };
    view! {
        <li class=name data-turn=number data-target=move || target.get() == Some(number) tabindex="-1">
            <span role="img" aria-label=t(name)>{icon(symbol)}</span>
            <code>{text.clone()}</code>
        </li>
    }
    .into_any()
}
