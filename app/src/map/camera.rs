//! The map's camera, which converts between map units and pixels.

use memoria_shared::api::graph::{Point, Rect};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Camera {
    pub zoom: f32,
    /// Where the map's origin is, in pixels.
    pub pan: Point,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            pan: Point::default(),
        }
    }
}

impl Camera {
    pub const FURTHEST: f32 = 0.002;
    pub const NEAREST: f32 = 4.0;
    /// The largest zoom that fitting uses, so that a few notes are not enlarged to fill the screen.
    const NEAREST_FIT: f32 = 1.5;

    /// A camera that puts `centre` in the middle of a screen of `size`.
    pub fn centred(centre: Point, zoom: f32, size: Point) -> Self {
        let zoom = zoom.clamp(Self::FURTHEST, Self::NEAREST);
        Self {
            zoom,
            pan: Point {
                x: size.x / 2.0 - centre.x * zoom,
                y: size.y / 2.0 - centre.y * zoom,
            },
        }
    }

    /// A camera that puts `point` as near the middle as it can without showing much empty space
    /// beyond `bounds`.
    pub fn showing(point: Point, bounds: Rect, zoom: f32, size: Point) -> Self {
        let within = |at: f32, from: f32, to: f32, screen: f32| {
            let inset = (screen * 0.28 / zoom).min((to - from) / 2.0);
            at.max(from + inset).min(to - inset)
        };
        let centre = Point {
            x: within(point.x, bounds.left, bounds.right, size.x),
            y: within(point.y, bounds.top, bounds.bottom, size.y),
        };
        Self::centred(centre, zoom, size)
    }

    pub fn fitting(bounds: Rect, size: Point) -> Self {
        let margin = (size.x.min(size.y) * 0.12).min(110.0);
        let zoom = ((size.x - margin) / bounds.width().max(1.0))
            .min((size.y - margin) / bounds.height().max(1.0));
        Self::centred(bounds.centre(), zoom.min(Self::NEAREST_FIT), size)
    }

    /// The part of the map that a screen of `size` shows.
    pub fn seen(self, size: Point) -> Rect {
        let (left, top) = (-self.pan.x / self.zoom, -self.pan.y / self.zoom);
        Rect {
            left,
            top,
            right: left + size.x / self.zoom,
            bottom: top + size.y / self.zoom,
        }
    }

    #[must_use]
    pub fn shifted(self, x: f32, y: f32) -> Self {
        Self {
            pan: Point {
                x: self.pan.x + x,
                y: self.pan.y + y,
            },
            ..self
        }
    }
}
