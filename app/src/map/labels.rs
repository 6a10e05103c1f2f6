//! Chooses which of the map's labels fit. Labels are HTML text over the canvas, so they keep their
//! size at any zoom.

use std::cell::RefCell;
use std::collections::HashMap;

use leptos::prelude::*;
use memoria_shared::api::graph::{Graph, Node, Point, Rect, Role};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::scene::diameter;
use crate::words::{month, number, project_name, short_date};

const MOST: usize = 140;
/// If at most this many nodes are in view, smaller nodes get labels too.
const SPARSE: usize = 70;
/// A folded hub with fewer notes than this gets no label, because the label would hide the notes.
const FEWEST_COUNTED: usize = 6;
/// The greatest width of a label in pixels, unless its node is hovered or selected.
const WIDEST: f32 = 184.0;
const WIDEST_CHOSEN: f32 = 340.0;
const GAP: f32 = 4.0;

#[derive(Clone, PartialEq)]
pub struct Label {
    pub node: usize,
    /// The label's box, in pixels from the map's origin, so that panning does not change it.
    pub frame: Rect,
    text: String,
    class: String,
}

/// A label's class, font and height. The values must match `style/map.css`.
#[derive(Clone, Copy)]
struct LabelStyle {
    class: &'static str,
    font: &'static str,
    height: f32,
}

const PROJECT: LabelStyle = LabelStyle {
    class: "project",
    font: "650 15px",
    height: 22.0,
};
const SMALL_PROJECT: LabelStyle = LabelStyle {
    class: "project small",
    font: "600 11.5px",
    height: 17.0,
};
const EPIC: LabelStyle = LabelStyle {
    class: "epic",
    font: "600 12px",
    height: 17.0,
};
const TASK: LabelStyle = LabelStyle {
    class: "task",
    font: "500 11px",
    height: 16.0,
};
const NOTE: LabelStyle = LabelStyle {
    class: "note",
    font: "400 12px",
    height: 17.0,
};

thread_local! {
    static WIDTHS: RefCell<HashMap<(&'static str, String), f32>> = RefCell::default();
    static RULER: Option<CanvasRenderingContext2d> = {
        let canvas = document().create_element("canvas").ok().map(JsCast::unchecked_into::<HtmlCanvasElement>);
        canvas.and_then(|canvas| canvas.get_context("2d").ok()?).map(JsCast::unchecked_into)
    };
}

/// Clears the measured text widths, which are wrong once a new font has loaded.
pub fn forget_widths() {
    WIDTHS.take();
}

fn width(text: &str, style: LabelStyle) -> f32 {
    let measure = |ruler: &Option<CanvasRenderingContext2d>| {
        let ruler = ruler.as_ref()?;
        ruler.set_font(&format!("{} Memoria, sans-serif", style.font));
        Some(ruler.measure_text(text).ok()?.width().ceil() as f32 + 8.0)
    };
    WIDTHS.with_borrow_mut(|widths| {
        *widths
            .entry((style.class, text.to_owned()))
            .or_insert_with(|| RULER.with(measure).unwrap_or(WIDEST))
    })
}

/// The style of a node's label, and the diameter in pixels that the node needs to get a label.
fn style(node: &Node, zoom: f32) -> (LabelStyle, f32) {
    match node.role {
        Role::Project if (node.folded || zoom < 0.35) && node.reach * zoom < 64.0 => {
            (SMALL_PROJECT, 0.0)
        }
        Role::Project => (PROJECT, 0.0),
        _ if node.folded && node.notes < FEWEST_COUNTED => (TASK, f32::INFINITY),
        _ if node.folded => (TASK, 34.0),
        Role::Epic => (EPIC, 7.0),
        Role::Task | Role::Month | Role::Day => (TASK, 9.5),
        Role::Note(_) => (NOTE, 11.5),
    }
}

fn name(node: &Node) -> String {
    match node.role {
        Role::Project => project_name(&node.label),
        Role::Month => month(node.since),
        Role::Day => short_date(node.since),
        _ => node.label.clone(),
    }
}

/// The possible texts and boxes of a node's label, best first.
fn options(node: &Node, zoom: f32, chosen: bool) -> Vec<(String, Rect)> {
    let (style, _) = style(node, zoom);
    let (x, y, radius) = (
        node.at.x * zoom,
        node.at.y * zoom,
        diameter(node) * zoom / 2.0,
    );
    let frame = |x: f32, y: f32, width: f32| {
        let (left, top) = ((x - width / 2.0).round(), (y - style.height / 2.0).round());
        Rect {
            left,
            top,
            right: left + width,
            bottom: top + style.height,
        }
    };
    if node.folded {
        let texts = [
            format!("\u{2068}{}\u{2069} · {}", name(node), number(node.notes)),
            number(node.notes),
        ];
        let sized = texts.into_iter().map(|text| (width(&text, style), text));
        let fits = |(width, _): &(f32, String)| {
            chosen || node.role == Role::Project || *width < radius * 2.3
        };
        return sized
            .filter(fits)
            .take(1)
            .map(|(width, text)| (text, frame(x, y, width)))
            .collect();
    }
    let text = name(node);
    let width = if chosen {
        (width(&text, style) + 10.0).min(WIDEST_CHOSEN)
    } else {
        width(&text, style).min(WIDEST)
    };
    let gap = if chosen { GAP + 8.0 } else { GAP };
    let (aside, away) = (
        radius + gap + width / 2.0 - 2.0,
        radius + gap + style.height / 2.0 - 1.0,
    );
    [(0.0, away), (0.0, -away), (aside, 0.0), (-aside, 0.0)]
        .map(|(dx, dy)| (text.clone(), frame(x + dx, y + dy, width)))
        .into()
}

/// Places labels in order of importance; one that would cover another, or a node, is left out.
pub fn choose(
    graph: &Graph,
    zoom: f32,
    seen: Rect,
    chosen: &[usize],
    lit: Option<&[bool]>,
) -> Vec<Label> {
    let near = seen.grown(WIDEST / zoom);
    let is_lit = |index: usize| lit.is_some_and(|lit| lit[index]);
    let mut visible: Vec<_> = graph
        .nodes
        .iter()
        .enumerate()
        .filter(|(_, node)| near.overlaps(Rect::around(node.at, 1.0)))
        .collect();
    let disc = |node: &Node| {
        Rect::around(
            Point {
                x: node.at.x * zoom,
                y: node.at.y * zoom,
            },
            node.size * zoom * 0.45,
        )
    };
    let solid = visible
        .iter()
        .filter(|(index, node)| !node.folded && (lit.is_none() || is_lit(*index)));
    let discs: Vec<_> = solid.map(|(_, node)| disc(node)).collect();
    visible.sort_by_key(|(index, node)| {
        let rank = [Role::Project, Role::Epic]
            .iter()
            .position(|role| *role == node.role)
            .unwrap_or(2);
        (
            !chosen.contains(index),
            !is_lit(*index),
            rank,
            -(diameter(node) * 10.0) as i32,
        )
    });

    let is_sparse = visible.len() <= SPARSE;
    let screen = Rect {
        left: seen.left * zoom,
        top: seen.top * zoom,
        right: seen.right * zoom,
        bottom: seen.bottom * zoom,
    };
    let is_cut = |frame: &Rect| screen.overlaps(*frame) && !screen.contains(*frame);
    let mut labels: Vec<Label> = Vec::new();
    for (index, node) in visible {
        let ((style, smallest), is_chosen) = (style(node, zoom), chosen.contains(&index));
        let wanted = if is_lit(index) || is_sparse {
            smallest * 0.4
        } else {
            smallest
        };
        let dimmed = lit.is_some() && !is_lit(index);
        if labels.len() == MOST
            || (!is_chosen && diameter(node) * zoom < wanted)
            || (dimmed && node.role != Role::Project)
        {
            continue;
        }
        let mut free = options(node, zoom, is_chosen);
        free.retain(|(_, frame)| {
            labels.iter().all(|label| !label.frame.overlaps(*frame))
                && (is_chosen || !is_cut(frame))
        });

        let covered = |frame: &Rect| {
            discs.iter().filter(|disc| disc.overlaps(*frame)).count()
                + 9 * usize::from(is_cut(frame))
        };
        let insists = is_chosen || node.folded || node.role == Role::Project;
        let best = free
            .into_iter()
            .map(|option| (covered(&option.1), option))
            .min_by_key(|(covered, _)| *covered);
        if let Some((_, (text, frame))) =
            best.filter(|(covered, _)| insists || *covered <= usize::from(node.role == Role::Epic))
        {
            let state = if is_chosen {
                "chosen"
            } else if dimmed {
                "dimmed"
            } else if node.folded {
                "counted"
            } else {
                ""
            };
            labels.push(Label {
                node: index,
                frame,
                text,
                class: format!("label {} {state}", style.class),
            });
        }
    }
    labels
}

pub fn label(label: &Label) -> impl IntoView + use<> {
    view! {
        <span
            dir="auto"
            class=label.class.clone()
            style:left=format!("{}px", label.frame.left)
            style:top=format!("{}px", label.frame.top)
            style:width=format!("{}px", label.frame.width())
        >
            {label.text.clone()}
        </span>
    }
}
