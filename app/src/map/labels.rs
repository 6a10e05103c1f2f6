//! Chooses which of the map's labels fit. Labels are HTML text over the canvas, so they keep their
//! size at any zoom.

use std::cell::RefCell;
use std::collections::HashMap;

use leptos::prelude::*;
use memoria_shared::api::graph::{Arrangement, Graph, Node, Point, Rect, Role};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::backdrop::GROUND;
use super::scene::{diameter, tint_class};
use crate::ui::memory::node_name;
use crate::words::number;

const MOST: usize = 160;
/// If at most this many nodes are in view, smaller nodes get labels too.
const SPARSE: usize = 70;
/// A folded hub with fewer notes than this gets no label, because the label would hide the notes.
const FEWEST_COUNTED: usize = 6;
/// The greatest width of a label in pixels, unless its node is hovered or selected.
const WIDEST: f32 = 184.0;
const WIDEST_CHOSEN: f32 = 340.0;
const GAP: f32 = 4.0;
/// A folded hub's name may be this wide, however small the hub is.
const WIDEST_FOLDED: f32 = 110.0;
/// The width of a title in an outline, in map units.
const TITLE_ROOM: f32 = 450.0;
/// Below this zoom, the lines of an outline are too close for the usual type.
const TIGHT_ZOOM: f32 = 0.88;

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

const SMALL_NOTE: LabelStyle = LabelStyle {
    class: "note small",
    font: "400 11px",
    height: 13.0,
};
const GROUP: LabelStyle = LabelStyle {
    class: "group",
    font: "600 12px",
    height: 16.0,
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
fn style(node: &Node, zoom: f32, arrangement: Arrangement) -> (LabelStyle, f32) {
    let is_outline = arrangement == Arrangement::Outline;
    match node.role {
        Role::Project if is_outline => (PROJECT, 0.0),
        Role::Project if (node.folded || zoom < 0.35) && node.reach * zoom < 64.0 => {
            (SMALL_PROJECT, 0.0)
        }
        Role::Project => (PROJECT, 0.0),
        _ if node.folded && node.notes < FEWEST_COUNTED => (TASK, f32::INFINITY),
        _ if node.folded => (TASK, 34.0),
        Role::Epic => (EPIC, 7.0),
        Role::Group(_) => (GROUP, 0.0),
        Role::Task if is_outline => (TASK, 0.0),
        Role::Task => (TASK, 9.5),
        Role::Note(_) if is_outline && zoom < TIGHT_ZOOM => (SMALL_NOTE, 7.0),
        Role::Note(_) if is_outline => (NOTE, 0.0),
        // Until the map is near, a group's name speaks for its notes.
        Role::Note(_) if node.tint.is_some() => (NOTE, 19.0),
        Role::Note(_) => (NOTE, 11.5),
    }
}

/// The possible texts and boxes of a node's label, best first.
fn options(
    node: &Node,
    zoom: f32,
    chosen: bool,
    arrangement: Arrangement,
    screen: Rect,
) -> Vec<(String, Rect)> {
    let (style, _) = style(node, zoom, arrangement);
    let text = node_name(node.role, &node.label);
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
        let counted = format!("\u{2068}{text}\u{2069} · {}", number(node.notes));
        let room = if chosen || node.role == Role::Project {
            WIDEST_CHOSEN
        } else {
            (radius * 2.3).max(WIDEST_FOLDED)
        };
        // The name matters more than the count.
        let text = if width(&counted, style) <= room {
            counted
        } else {
            text
        };
        let width = width(&text, style).min(room);
        return vec![(text, frame(x, y, width))];
    }
    if arrangement == Arrangement::Outline && matches!(node.role, Role::Note(_)) {
        // The title runs outwards, as far as the screen lets it.
        let (side, start) = (x.signum(), radius + if chosen { GAP + 6.0 } else { 2.0 });
        let edge = if side < 0.0 {
            x - screen.left
        } else {
            screen.right - x
        };
        let room = (TITLE_ROOM * zoom).max(WIDEST).min(edge - start - 8.0);
        let width = (width(&text, style) + if chosen { 6.0 } else { 0.0 }).min(room.floor());
        let label = (text, frame(x + side * (start + width / 2.0), y, width));
        return Vec::from_iter((room > 48.0).then_some(label));
    }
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
    let mut offsets = vec![(0.0, away), (0.0, -away), (aside, 0.0), (-aside, 0.0)];
    match (node.role, arrangement) {
        (Role::Group(_), Arrangement::Store) => {
            // A group's name sits on the rim of its ground, unless it has only groups below it.
            let rim = (node.ground + GROUND) * zoom + style.height / 2.0 - 3.0;
            let side = rim + (width - style.height) / 2.0;
            let on_rim = [(0.0, rim), (0.0, -rim), (side, 0.0), (-side, 0.0)];
            offsets.splice(..0, on_rim.into_iter().filter(|_| node.ground > 0.0));
        }
        // In an outline, the stems fan out on a hub's outer side.
        (Role::Group(_), Arrangement::Outline) => offsets.insert(0, (-x.signum() * aside, 0.0)),
        _ => {}
    }
    let labels = offsets.into_iter();
    (labels.map(|(dx, dy)| (text.clone(), frame(x + dx, y + dy, width)))).collect()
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
        let rank = match node.role {
            Role::Project => 0,
            Role::Epic | Role::Group(_) => 1,
            Role::Task | Role::Note(_) => 2,
        };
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
        let ((style, smallest), is_chosen) = (
            style(node, zoom, graph.arrangement),
            chosen.contains(&index),
        );
        let wanted = if is_lit(index) || is_sparse {
            smallest * 0.4
        } else {
            smallest
        };
        let dimmed = lit.is_some() && !is_lit(index);
        // A landmark keeps its label when it is dimmed, or when the label covers nodes.
        let is_landmark = matches!(node.role, Role::Project | Role::Group(_))
            || graph.arrangement == Arrangement::Outline;
        if labels.len() == MOST
            || (!is_chosen && diameter(node) * zoom < wanted)
            || (dimmed && !is_landmark)
        {
            continue;
        }
        let mut free = options(node, zoom, is_chosen, graph.arrangement, screen);
        free.retain(|(_, frame)| {
            labels.iter().all(|label| !label.frame.overlaps(*frame))
                && (is_chosen || !is_cut(frame))
        });

        let covered = |frame: &Rect| {
            discs.iter().filter(|disc| disc.overlaps(*frame)).count()
                + 9 * usize::from(is_cut(frame))
        };
        let insists = is_chosen || node.folded || is_landmark;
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
                class: format!("label {} {state} {}", style.class, tint_class(node)),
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
