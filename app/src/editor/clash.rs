//! Shown when the user and the file have changed the same thing: both versions, with the words that
//! differ marked, and the choice between them.

use leptos::html::Div;
use leptos::prelude::*;
use memoria_shared::api::notes::Change;
use memoria_shared::kind::Kind;

use super::Field;
use crate::ui::{alert, button};
use crate::words::{kind_name, t};

#[derive(Clone)]
pub struct Clash {
    pub field: Field,
    /// The changes from the file's version to the user's.
    pub difference: Vec<(Change, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    SaveTheirs,
    SaveMine,
    KeepEditing,
}

impl Choice {
    pub fn pick<T>(self, mine: T, theirs: T) -> T {
        if self == Self::SaveTheirs {
            theirs
        } else {
            mine
        }
    }
}

pub fn clash(clashes: Vec<Clash>, choose: impl Fn(Choice) + Clone + 'static) -> AnyView {
    let rows = clashes.iter().map(|clash| {
        view! {
            <tr>
                <th scope="row">{t(clash.field.label())}</th>
                <td dir="auto">{side(clash, Change::Removed)}</td>
                <td dir="auto">{side(clash, Change::Added)}</td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let choice = |class, label, choice| {
        let choose = choose.clone();
        button(class, None, label, move || choose(choice))
    };
    // The field that had the focus is hidden now.
    let element = NodeRef::<Div>::new();
    element.on_load(|element| drop(element.focus()));
    view! {
        <div class="conflict" tabindex="0" node_ref=element>
            {alert(t("conflict"))}
            <table>
                <thead><tr><td></td><th scope="col">{t("conflict-theirs")}</th><th scope="col">{t("conflict-mine")}</th></tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <footer class="dialog-foot">
            {choice("quiet", "conflict-resume", Choice::KeepEditing)}
            {choice("", "conflict-give-way", Choice::SaveTheirs)}
            {choice("primary", "conflict-overwrite", Choice::SaveMine)}
        </footer>
    }
    .into_any()
}

/// One version: what both have, and marked, what only it has.
fn side(clash: &Clash, own: Change) -> Vec<AnyView> {
    let piece = |(change, words): &(Change, String)| {
        let kind = Kind::parse(words).filter(|_| clash.field == Field::Kind);
        let words = kind.map_or_else(
            || words.clone().into_any(),
            |kind| kind_name(kind).into_any(),
        );
        match *change {
            Change::Kept => Some(words),
            Change::Gap => Some(view! { <hr /> }.into_any()),
            change => (change == own).then(|| view! { <mark>{words}</mark> }.into_any()),
        }
    };
    clash.difference.iter().filter_map(piece).collect()
}
