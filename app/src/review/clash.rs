//! The two versions of a sync clash side by side, each with the lines that only it has marked.

use leptos::prelude::*;
use memoria_shared::api::notes::Change;
use memoria_shared::api::review::{Finding, Fix, Side};

use super::fixes::apply;
use super::rows::Rows;
use crate::ui::button;
use crate::words::t;

pub fn sides(rows: Rows, finding: &Finding) -> Option<AnyView> {
    let sides = finding.sides.as_ref()?;
    let keep = |class, label, side| {
        let finding = finding.clone();
        button(class, None, label, move || {
            apply(rows, vec![finding.clone()], Fix::Keep(side))
        })
    };
    let version = |name: &'static str, side, own: Change| {
        let lines = sides.difference.iter().cloned();
        let lines = lines.filter_map(|(change, line)| match change {
            Change::Gap => Some(view! { <hr /> }.into_any()),
            Change::Kept => Some(view! { <span dir="auto">{line}</span> }.into_any()),
            _ => (change == own).then(|| view! { <mark dir="auto">{line}</mark> }.into_any()),
        });
        let lines = lines.collect_view();
        view! {
            <div class="side" role="group" aria-label=t(name)>
                <header><span>{t(name)}</span>{keep("small", "keep-side", side)}</header>
                <div class="side-text" tabindex="0">{lines}</div>
            </div>
        }
    };
    let [first, second] = if sides.is_copy {
        ["side-original", "side-copy"]
    } else {
        ["side-first", "side-second"]
    };
    let remark = match (sides.difference.is_empty(), sides.can_keep_both) {
        (true, _) => "sides-same",
        (false, true) => "sides-both",
        (false, false) => "sides-header",
    };
    let both = (sides.can_keep_both).then(|| keep("small primary", "keep-both", Side::Both));
    let body = view! {
        <div class="finding-body sides">
            {version(first, Side::First, Change::Removed)}
            {version(second, Side::Second, Change::Added)}
            <footer>{both}<p class="remark">{t(remark)}</p></footer>
        </div>
    };
    Some(body.into_any())
}
