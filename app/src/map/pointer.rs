//! Starts Cytoscape, and handles hovering, tapping and dragging on the map.

use std::time::Duration;

use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{Node, Point, Rect};
use web_sys::Element;

use super::camera::Camera;
use super::cytoscape::Cytoscape;
use super::labels::Label;
use super::{Map, scene};
use crate::state::app;
use crate::ui::on_resize;

/// The camera counts as at rest after this long.
const REST: Duration = Duration::from_millis(90);
/// The pointer must stay on a node for this long to light it, so that crossing the map does not
/// flicker.
const LINGER: Duration = Duration::from_millis(70);
/// Pixels by which the pointer may miss a node.
const SLACK: f32 = 4.0;

impl Map {
    pub(super) fn mount(self, container: Element, labels: Memo<Vec<Label>>) {
        let cytoscape = Cytoscape::new(&container);
        let rest = debounce(REST, move |()| {
            self.approaching.set_value(false);
            self.rested.set(self.camera.get_untracked());
            self.remember_spot();
        });
        cytoscape.on("viewport", move |_| {
            self.with_cytoscape(|cytoscape| self.camera.set(cytoscape.camera()));
            rest(());
        });
        cytoscape.on("dragpan scrollzoom pinchzoom", move |_| {
            self.fitted.set_value(false)
        });
        let hover = debounce(LINGER, move |pointer: Option<Point>| {
            let id = pointer
                .and_then(|pointer| self.node_at(pointer, &labels.read_untracked()))
                .map(|node| node.id);
            if *self.hovered.read_untracked() != id
                && self.rested.get_untracked() == self.camera.get_untracked()
            {
                self.hovered.set(id);
            }
        });
        cytoscape.on("mousemove", hover);
        cytoscape.on("tap", move |pointer| {
            self.tapped(pointer.and_then(|pointer| self.node_at(pointer, &labels.read_untracked())))
        });
        self.cytoscape.set_value(Some(cytoscape));
        self.resized(&container);
        on_resize(&container.clone(), move || self.resized(&container));
    }

    /// The smallest node under the pointer, by its shape or its label.
    fn node_at(self, pointer: Point, labels: &[Label]) -> Option<Node> {
        let (graph, Camera { zoom, pan }) =
            (self.graph.read_untracked(), self.camera.get_untracked());
        let pixel = Point {
            x: pointer.x - pan.x,
            y: pointer.y - pan.y,
        };
        let at = Point {
            x: pixel.x / zoom,
            y: pixel.y / zoom,
        };
        let labelled = labels
            .iter()
            .find(|label| label.frame.overlaps(Rect::around(pixel, 0.5)))
            .map(|label| &graph.nodes[label.node]);
        let touched = graph
            .nodes
            .iter()
            .filter(|node| node.at.distance(at) < scene::diameter(node) / 2.0 + SLACK / zoom);
        labelled
            .or_else(|| touched.min_by_key(|node| scene::diameter(node) as u32))
            .cloned()
    }

    fn tapped(self, node: Option<Node>) {
        self.hovered.set(None);
        let subject = node.as_ref().and_then(Node::subject);
        // If the map is zoomed in enough to read a tapped note, the camera stays still. It moves to
        // any other tapped node.
        if matches!(subject, Some(Subject::Note(_))) && self.is_near() {
            self.fitted.set_value(false);
            self.visited.set_value(subject.clone());
        }
        match node {
            Some(node) if node.folded => self.approach(&node),
            // A tap on empty space does not end focus mode, which has a button for that.
            None if app().address.read_untracked().focus.is_some() => {}
            _ => app().select(subject),
        }
    }
}

/// Calls `act` once the calls have paused for `delay`, with the last value.
fn debounce<T: 'static>(delay: Duration, act: impl Fn(T) + Copy + 'static) -> impl Fn(T) {
    let pending = std::cell::Cell::new(None::<TimeoutHandle>);
    move |value| {
        if let Some(earlier) =
            pending.replace(set_timeout_with_handle(move || act(value), delay).ok())
        {
            earlier.clear();
        }
    }
}
