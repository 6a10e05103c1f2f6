//! Requests the graph from the server, and moves the camera when a reply calls for it.

use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{Draw, Graph};
use memoria_shared::search::Filter;

use super::Map;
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
        let request = move || {
            let (filter, focus, _) = subject.get();
            let filter = Filter {
                until: app().playhead.get().or(filter.until),
                ..filter
            };
            let draw = Draw {
                filter,
                viewport: viewport.get(),
                selected: app().selected.get(),
                focus,
                recalled: recalled.get(),
            };
            (app().view.get() == View::Map).then_some(draw)
        };
        let drawn = RwSignal::new(0);
        follow(request, move |request, graph: Graph| {
            let (first, playing) = (
                fitted_to.read_value().is_none(),
                app().playhead.get_untracked().is_some(),
            );
            let answered = (
                request.filter,
                request.focus,
                request.focus.and(request.selected.clone()),
            );
            let new_picture = (first || !playing)
                && answered == subject.get_untracked()
                && fitted_to.get_value().as_ref() != Some(&answered);
            let outgrown = self.fitted.get_value() && !self.seen().contains(graph.bounds);
            let (large, empty) = (graph.partial, graph.nodes.is_empty());
            if *self.graph.read_untracked() != graph {
                self.graph.set(graph);
                drawn.update(|drawn| *drawn += 1);
            }
            if new_picture {
                fitted_to.set_value(Some(answered));
            }
            if (new_picture || outgrown) && !empty {
                self.fit(!first && !large);
            }
            if request.selected == app().selected.get_untracked() {
                self.go_to_selection(request.selected, request.focus.is_none(), first);
            }
        });
        drawn
    }

    /// Moves the camera to the selected node, if the selection is new and `travels` is set.
    fn go_to_selection(self, selected: Option<Subject>, travels: bool, first: bool) {
        let is_new = *self.visited.read_value() != selected;
        self.visited.set_value(selected);
        // If the page opens with a selection, the whole map stays in view, unless the graph is too
        // large to draw in full.
        let travels = travels && is_new && (!first || self.graph.read_untracked().partial);
        if let Some(node) = untrack(|| self.selected_node()).filter(|_| travels) {
            self.approaching.set_value(true);
            self.approach(&node);
        }
    }
}
