//! Moves the map's camera when the user pans or zooms, the selection changes or the map is resized.

use leptos::prelude::*;
use memoria_shared::api::graph::{Arrangement, Node, Point, Rect, Role};
use web_sys::Element;

use super::Map;
use super::camera::Camera;
use crate::ui::matches_media;

/// The smallest zoom at which a note's label is comfortable to read.
const READABLE_ZOOM: f32 = 1.15;

impl Map {
    fn move_camera(self, camera: Camera, smoothly: bool) {
        let smoothly = smoothly && !matches_media("(prefers-reduced-motion: reduce)");
        self.with_cytoscape(|cytoscape| {
            if smoothly {
                cytoscape.glide(camera)
            } else {
                cytoscape.jump(camera)
            }
        });
    }

    /// Moves the camera to a place that the user chose. The map then stops fitting itself to the
    /// screen.
    pub(super) fn visit(self, camera: Camera, smoothly: bool) {
        self.fitted.set_value(false);
        self.move_camera(camera, smoothly);
    }

    pub(super) fn seen(self) -> Rect {
        self.camera.get_untracked().seen(self.size.get_untracked())
    }

    pub(super) fn is_near(self) -> bool {
        let is_outline = self.graph.read_untracked().arrangement == Arrangement::Outline;
        self.camera.get_untracked().zoom > READABLE_ZOOM * if is_outline { 0.5 } else { 0.7 }
    }

    pub(super) fn fit(self, smoothly: bool) {
        self.fitted.set_value(true);
        self.move_camera(
            Camera::fitting(
                self.graph.read_untracked().bounds,
                self.size.get_untracked(),
            ),
            smoothly,
        );
    }

    pub(super) fn zoom_by(self, factor: f32) {
        let zoom = self.camera.get_untracked().zoom * factor;
        self.visit(
            Camera::centred(self.seen().centre(), zoom, self.size.get_untracked()),
            true,
        );
    }

    pub(super) fn pan_by(self, x: f32, y: f32) {
        self.visit(self.camera.get_untracked().shifted(x, y), false);
    }

    /// Zooms in on a note, or fills the screen with a hub and its notes.
    pub(super) fn approach(self, node: &Node) {
        let size = self.size.get_untracked();
        // An outline shows all its hubs at once.
        let is_outline = self.graph.read_untracked().arrangement == Arrangement::Outline;
        if is_outline && !matches!(node.role, Role::Note(_)) {
            return self.fit(true);
        }
        let camera = match node.role {
            Role::Note(_) => {
                let zoom = self.camera.get_untracked().zoom.max(READABLE_ZOOM);
                Camera::showing(
                    node.at,
                    self.graph
                        .read_untracked()
                        .bounds
                        .union(Rect::around(node.at, 1.0)),
                    zoom,
                    size,
                )
            }
            _ => Camera::fitting(Rect::around(node.at, node.reach), size),
        };
        self.visit(camera, true);
    }

    /// Adjusts the camera to the container's new size. A map that was fitted to the screen is
    /// fitted again. Otherwise the nodes stay where they were on the screen.
    pub(super) fn resized(self, container: &Element) {
        let frame = container.get_bounding_client_rect();
        let size = Point {
            x: frame.width() as f32,
            y: frame.height() as f32,
        };
        let (old_size, old_left) = (self.size.get_untracked(), self.left.get_value());
        self.left.set_value(frame.left() as f32);
        if size == old_size {
            return;
        }
        self.size.set(size);
        self.with_cytoscape(|cytoscape| cytoscape.resize());
        self.move_camera(
            self.camera
                .get_untracked()
                .shifted(old_left - frame.left() as f32, 0.0),
            false,
        );
        if self.fitted.get_value() {
            self.fit(old_size != Point::default());
        } else if let Some(node) = untrack(|| self.selected_node())
            && (self.approaching.get_value()
                || !self.seen().contains(Rect::around(node.at, node.size * 2.0)))
        {
            self.approach(&node);
        }
    }
}
