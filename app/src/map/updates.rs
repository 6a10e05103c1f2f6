//! Requests the graph from the server, and moves the camera when a reply calls for it.

use std::collections::HashMap;

use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{Arrangement, Draw, Graph, Point, Shown};

use super::Map;
use super::place::Spot;
use crate::address::View;
use crate::server::follow;
use crate::state::app;

impl Map {
    /// Keeps the graph up to date. Returns a count of the times that it has been redrawn.
    pub(super) fn follow_server(self, recalled: RwSignal<Vec<String>>) -> RwSignal<u32> {
        // A new filter, focus depth or focused note gives a different graph, which is then fitted
        // to the screen.
        let subject = Memo::new(|_| {
            let focus = app().address.read().focus;
            (
                app().filter.get(),
                focus,
                focus.and_then(|_| app().selected.get()),
            )
        });
        let fitted_to = StoredValue::new(None);
        let viewport = Memo::new(move |_| {
            let (rested, size) = (self.rested.get(), self.size.get());
            let moved = self.graph.read().partial && !self.fitted.get_value();
            (moved && fitted_to.read_value().as_ref() == Some(&*subject.read()))
                .then(|| rested.seen(size))
        });
        // Where each node of the current picture has been drawn, if it has a layout of its own.
        let places = StoredValue::new(HashMap::<String, Point>::new());
        let request = move || {
            self.returned.track();
            let (filter, focus, _) = subject.get();
            let graph = self.graph.read_untracked();
            let is_shown = fitted_to.read_value().as_ref() == Some(&*subject.read());
            let draw = Draw {
                filter,
                viewport: viewport.get(),
                selected: app().selected.get(),
                focus,
                recalled: recalled.get(),
                playhead: app().playhead.get(),
                shown: is_shown.then(|| Shown {
                    arrangement: graph.arrangement,
                    places: places.get_value().into_iter().collect(),
                }),
            };
            (app().view.get() == View::Map).then_some(draw)
        };
        let drawn = RwSignal::new(0);
        follow(request, move |request, graph: Graph| {
            let answered = (
                request.filter,
                request.focus,
                request.focus.and(request.selected.clone()),
            );
            // The user has gone on, and the request for the next picture is about to be sent.
            if answered != subject.get_untracked() {
                return;
            }
            let first = fitted_to.read_value().is_none();
            let (old_arrangement, had_outsider) =
                (self.graph).with_untracked(|old| (old.arrangement, old.has_outsider));
            let new_picture = fitted_to.read_value().as_ref() != Some(&answered)
                || old_arrangement != graph.arrangement;
            fitted_to.set_value(Some(answered));
            if new_picture {
                places.write_value().clear();
            }
            if graph.arrangement != Arrangement::Store {
                let nodes = graph.nodes.iter();
                (places.write_value()).extend(nodes.map(|node| (node.id.clone(), node.at)));
            }
            let outgrown = self.fitted.get_value() && !self.seen().contains(graph.bounds);
            // The camera went to a note outside the filter, and would now show empty space.
            let stranded = had_outsider && request.selected.is_none();
            let can_fit = !graph.nodes.is_empty();
            let glides = !first && !graph.partial && old_arrangement == graph.arrangement;
            if *self.graph.read_untracked() != graph {
                self.graph.set(graph);
                drawn.update(|drawn| *drawn += 1);
            }
            if request.selected != app().selected.get_untracked() {
                if new_picture && can_fit {
                    self.fit(glides);
                }
                return;
            }
            let returning = self.returning.write_value().take();
            if let Some(Spot::At { centre, zoom }) = returning {
                self.visited.set_value(request.selected);
                return self.return_to(centre, zoom);
            }
            if (new_picture || outgrown || stranded || returning.is_some()) && can_fit {
                self.fit(glides);
            }
            let is_back = first || returning.is_some();
            self.go_to_selection(request.selected, request.focus.is_none(), is_back);
        });
        drawn
    }

    /// Moves the camera to the selected node, if the selection is new and `travels` is set.
    fn go_to_selection(self, selected: Option<Subject>, travels: bool, is_back: bool) {
        let is_new = *self.visited.read_value() != selected;
        self.visited.set_value(selected);
        // If the page opens or returns with a selection, the whole map stays in view, unless the
        // graph is too large to draw in full.
        let travels = travels && is_new && (!is_back || self.graph.read_untracked().partial);
        if let Some(node) = untrack(|| self.selected_node()).filter(|_| travels) {
            self.approaching.set_value(true);
            self.approach(&node);
        }
    }
}
