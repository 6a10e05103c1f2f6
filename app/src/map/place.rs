//! Brings the camera back to where it was, after Back, Forward or a reload.

use leptos::prelude::*;
use memoria_shared::api::graph::Point;
use serde::{Deserialize, Serialize};

use super::Map;
use super::camera::Camera;
use crate::place::Place;

/// Where the camera is, in terms that hold for any size of screen.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Spot {
    Fitted,
    At { centre: Point, zoom: f32 },
}

impl Map {
    /// Asks for the graph again whenever the user returns to a history entry. The reply moves the
    /// camera.
    pub(super) fn keep_place(self) {
        Effect::new(move || {
            let spot = Place::Map.kept().unwrap_or(Spot::Fitted);
            self.returning.set_value(Some(spot));
            self.returned.notify();
        });
    }

    /// Records the camera's spot in the current history entry.
    pub(super) fn remember_spot(self) {
        if self.returning.read_value().is_none() {
            Place::Map.keep(&match self.fitted.get_value() {
                true => Spot::Fitted,
                false => Spot::At {
                    centre: self.seen().centre(),
                    zoom: self.camera.get_untracked().zoom,
                },
            });
        }
    }

    pub(super) fn return_to(self, centre: Point, zoom: f32) {
        self.visit(
            Camera::centred(centre, zoom, self.size.get_untracked()),
            false,
        );
    }
}
