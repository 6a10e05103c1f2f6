//! Paints the canvas under the nodes: a glow for each project and note, a tint for each group, faint
//! links, and a speck for each folded note.

use std::f64::consts::TAU;

use memoria_shared::api::browse::colour_of;
use memoria_shared::api::graph::{Arrangement, EdgeKind, Graph, Point, Rect, Role};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::camera::Camera;
use super::scene::{BOW, tint_class};
use super::style::token;
use crate::ui::memory::COLOUR_NAMES;

/// The canvas extends past each edge by this share of the screen, so that a drag uncovers no blank
/// area. The value must match `style/map.css`.
const OVERHANG: f32 = 0.25;
/// How far a group's ground reaches beyond the middle of its furthest note.
pub const GROUND: f32 = 17.0;

pub fn paint(canvas: &HtmlCanvasElement, graph: &Graph, camera: Camera, size: Point) -> Option<()> {
    let density = leptos::prelude::window().device_pixel_ratio();
    let pixels = |length: f32| (f64::from(length * (1.0 + 2.0 * OVERHANG)) * density) as u32;
    canvas.set_width(pixels(size.x));
    canvas.set_height(pixels(size.y));
    let brush: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let Camera { zoom, pan } = camera.shifted(size.x * OVERHANG, size.y * OVERHANG);
    let scale = f64::from(zoom) * density;
    brush
        .set_transform(
            scale,
            0.0,
            0.0,
            scale,
            f64::from(pan.x) * density,
            f64::from(pan.y) * density,
        )
        .ok()?;

    let colours = COLOUR_NAMES.map(|name| token(&format!("--{name}")));
    let (haze, halo) = (token("--map-haze"), token("--map-halo"));
    if graph.arrangement == Arrangement::Store {
        tint_groups(&brush, graph);
    }
    draw_links(&brush, graph);
    let near = camera.seen(size).grown(size.x * OVERHANG / zoom);
    for node in graph
        .nodes
        .iter()
        .filter(|node| !node.faded && near.overlaps(Rect::around(node.at, node.reach)))
    {
        match node.role {
            Role::Project => glow(
                &brush,
                node.at,
                (node.reach * 1.2).max(node.size * 4.0),
                &haze,
            ),
            Role::Note(_) if node.tint.is_some() => None,
            Role::Note(kind) => glow(
                &brush,
                node.at,
                node.size * 1.9,
                &format!("{}{halo}", colours[colour_of(kind)]),
            ),
            _ => None,
        };
    }

    // Specks are drawn larger when there are fewer of them.
    let specks: usize = graph.dust.iter().map(Vec::len).sum();
    let radius = f64::from(((85.0 / (specks as f32).sqrt()).clamp(0.8, 2.5) / zoom).max(6.0));
    // At this size a square looks like a disc, and is far quicker to draw.
    let square = radius * f64::from(zoom) < 1.3;
    for (specks, colour) in graph.dust.iter().zip(&colours) {
        brush.set_fill_style_str(colour);
        for [x, y] in specks.iter().map(|speck| speck.map(f64::from)) {
            if square {
                brush.fill_rect(x - radius, y - radius, 2.0 * radius, 2.0 * radius);
            } else {
                brush.begin_path();
                brush.arc(x, y, radius, 0.0, TAU).ok()?;
                brush.fill();
            }
        }
    }
    Some(())
}

/// Paints the ground of each open group: a disc under its notes.
fn tint_groups(brush: &CanvasRenderingContext2d, graph: &Graph) {
    let (wash, rim) = (token("--map-wash"), token("--map-rim"));
    for hub in graph
        .nodes
        .iter()
        .filter(|hub| hub.ground > 0.0 && !hub.folded)
    {
        let colour = token(&format!("--{}", tint_class(hub)));
        brush.begin_path();
        let (x, y) = (hub.at.x.into(), hub.at.y.into());
        if brush
            .arc(x, y, (hub.ground + GROUND).into(), 0.0, TAU)
            .is_ok()
        {
            brush.set_fill_style_str(&format!("{colour}{wash}"));
            brush.set_stroke_style_str(&format!("{colour}{rim}"));
            brush.set_line_width(1.4);
            brush.fill();
            brush.stroke();
        }
    }
}

/// Draws every link, the fainter the more there are.
fn draw_links(brush: &CanvasRenderingContext2d, graph: &Graph) {
    let links = || {
        graph
            .edges
            .iter()
            .filter(|edge| edge.kind == EdgeKind::Link)
    };
    let strongest = if graph.arrangement == Arrangement::Outline {
        0.09
    } else {
        0.3
    };
    brush.set_global_alpha((7.0 / links().count() as f64).clamp(0.035, strongest));
    brush.set_stroke_style_str(&token("--map-hub"));
    brush.set_line_width(1.5);
    brush.begin_path();
    for edge in links() {
        let (from, to) = (graph.nodes[edge.from].at, graph.nodes[edge.to].at);
        let x = from.x.midpoint(to.x) - (to.y - from.y) * BOW;
        let y = from.y.midpoint(to.y) + (to.x - from.x) * BOW;
        brush.move_to(from.x.into(), from.y.into());
        brush.quadratic_curve_to(x.into(), y.into(), to.x.into(), to.y.into());
    }
    brush.stroke();
    brush.set_global_alpha(1.0);
}

/// Paints a radial glow. `colour` is written `#rrggbbaa`.
fn glow(brush: &CanvasRenderingContext2d, at: Point, radius: f32, colour: &str) -> Option<()> {
    let (x, y, radius) = (f64::from(at.x), f64::from(at.y), f64::from(radius));
    let (hue, alpha) = (
        colour.get(..7)?,
        u32::from_str_radix(colour.get(7..)?, 16).ok()?,
    );
    let gradient = brush.create_radial_gradient(x, y, 0.0, x, y, radius).ok()?;
    for (stop, percent) in [(0.0, 100), (0.3, 70), (0.6, 26), (0.8, 8), (1.0, 0)] {
        gradient
            .add_color_stop(stop, &format!("{hue}{:02x}", alpha * percent / 100))
            .ok()?;
    }
    brush.set_fill_style_canvas_gradient(&gradient);
    brush.fill_rect(x - radius, y - radius, 2.0 * radius, 2.0 * radius);
    Some(())
}

/// The CSS transform that makes a canvas painted for one camera line up with another.
pub fn transform(painted: Camera, now: Camera) -> String {
    let scale = now.zoom / painted.zoom;
    let (x, y) = (
        now.pan.x - painted.pan.x * scale,
        now.pan.y - painted.pan.y * scale,
    );
    format!("translate({x}px, {y}px) scale({scale})")
}
