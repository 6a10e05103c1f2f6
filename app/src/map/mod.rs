//! The map. The server places and folds; Cytoscape draws nodes and edges, over a backdrop and under the labels.

mod backdrop;
mod camera;
mod controls;
mod cytoscape;
mod labels;
mod marks;
mod pilot;
mod scene;
mod style;

use std::time::Duration;

use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{Draw, Graph, Node, Point, Rect};
use memoria_shared::search::Filter;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::Element;

use self::camera::Camera;
pub use self::controls::toggle_focus;
use self::cytoscape::Cytoscape;
use self::labels::Label;
use self::scene::Scene;
use crate::address::View;
use crate::server::follow;
use crate::state::app;
use crate::ui::{on_resize, selection};
use crate::words::t;

/// The camera counts as at rest after this long.
const REST: Duration = Duration::from_millis(90);
/// The pointer must stay on a node for this long to light it, so that crossing the map does not flicker.
const LINGER: Duration = Duration::from_millis(70);
/// Pixels by which the pointer may miss a node.
const SLACK: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Map {
    cytoscape: StoredValue<Option<Cytoscape>, LocalStorage>,
    graph: RwSignal<Graph>,
    camera: RwSignal<Camera>,
    zoom: Memo<f32>,
    /// The camera, as it was when it last came to rest.
    rested: RwSignal<Camera>,
    size: RwSignal<Point>,
    /// Where the container starts on the screen.
    left: StoredValue<f32>,
    /// The whole selection is in view, and the user has not moved since.
    fitted: StoredValue<bool>,
    /// The camera is on its way to the selection.
    approaching: StoredValue<bool>,
    /// The selection that the camera has already answered.
    visited: StoredValue<Option<Subject>>,
    hovered: RwSignal<Option<String>>,
}

pub fn map() -> AnyView {
    let camera = RwSignal::new(Camera::default());
    let map = Map {
        cytoscape: StoredValue::new_local(None),
        graph: RwSignal::default(),
        camera,
        zoom: Memo::new(move |_| camera.get().zoom),
        rested: RwSignal::default(),
        size: RwSignal::default(),
        left: StoredValue::default(),
        fitted: StoredValue::new(true),
        approaching: StoredValue::default(),
        visited: StoredValue::default(),
        hovered: RwSignal::default(),
    };
    let recalled = marks::just_recalled();
    let drawn = map.follow_server(recalled);
    let chosen = Memo::new(move |_| map.chosen());
    let lit = Memo::new(move |_| map.lit(&chosen.read()));
    let labels = map.keep_labels(chosen, lit);
    let (container, canvas) = (NodeRef::<Div>::new(), NodeRef::<Canvas>::new());
    let painted = map.keep_backdrop(canvas);
    container.on_load(move |container| map.mount(container.into(), labels));
    map.keep_scene(container, lit);

    let panned =
        move || camera.with(|camera| format!("translate({}px, {}px)", camera.pan.x.round(), camera.pan.y.round()));
    view! {
        <div class="map" class:pointing=move || map.hovered.read().is_some() class:lighting=move || lit.read().is_some()
            data-drawn=drawn>
            <div class="map-world" dir="ltr">
                <div class="map-backdrop" style:transform=move || backdrop::transform(painted.get(), camera.get())>
                    <canvas node_ref=canvas></canvas>
                </div>
                <div class="map-canvas" node_ref=container tabindex="0" role="img" aria-label=t("map-description")
                    on:keydown=move |event| controls::pan_with_arrows(map, &event)
                    on:mouseleave=move |_| map.hovered.set(None)></div>
                <div class="map-labels" aria-hidden="true" style:transform=panned>
                    {marks::marks(map, recalled)}
                    {move || labels.read().iter().map(labels::label).collect_view()}
                </div>
            </div>
            <div class="map-head" hidden=|| app().address.read().focus.is_some()>{selection::summary()}</div>
            {controls::controls(map)}
            {selection::nothing_selected()}
        </div>
    }
    .into_any()
}

impl Map {
    fn with_cytoscape(self, act: impl FnOnce(&Cytoscape)) {
        self.cytoscape.get_value().as_ref().map(act);
    }

    fn selected_node(self) -> Option<Node> {
        let selected = app().selected.get()?;
        self.graph.read().nodes.iter().find(|node| node.subject().as_ref() == Some(&selected)).cloned()
    }

    /// The node under the pointer, then those selected. An epic or a task has a hub in each of its projects.
    fn chosen(self) -> Vec<usize> {
        let (graph, hovered, selected) = (self.graph.read(), self.hovered.read(), app().selected.read());
        let pointed = graph.nodes.iter().position(|node| hovered.as_ref() == Some(&node.id));
        let is_selected = |index: &usize| selected.is_some() && graph.nodes[*index].subject() == *selected;
        pointed.into_iter().chain((0..graph.nodes.len()).filter(is_selected)).collect()
    }

    fn lit(self, chosen: &[usize]) -> Option<Vec<bool>> {
        let graph = self.graph.read();
        let first = &graph.nodes[*chosen.first()?];
        if self.hovered.read().as_ref() == Some(&first.id) && !first.folded {
            return Some(scene::company(&graph, &chosen[..1]));
        }
        let selected: Vec<_> =
            chosen.iter().copied().filter(|index| graph.nodes[*index].subject() == app().selected.get()).collect();
        let lights = app().selected.read().is_some() && !selected.is_empty() && app().address.read().focus.is_none();
        lights.then(|| scene::company(&graph, &selected))
    }

    /// Keeps the graph current. Returns how many times it has been drawn anew.
    fn follow_server(self, recalled: RwSignal<Vec<String>>) -> RwSignal<u32> {
        // A change in any of these shows another picture, which is then fitted to the screen.
        let subject = Memo::new(|_| {
            let focus = app().address.read().focus;
            (app().filter.get(), focus, focus.and_then(|_| app().selected.get()))
        });
        let fitted_to = StoredValue::new(None);
        let viewport = Memo::new(move |_| {
            let (rested, size) = (self.rested.get(), self.size.get());
            let moved = self.graph.read().partial && !self.fitted.get_value();
            (moved && fitted_to.read_value().as_ref() == Some(&*subject.read())).then(|| rested.seen(size))
        });
        let request = move || {
            let (filter, focus, _) = subject.get();
            let filter = Filter { until: app().playhead.get().or(filter.until), ..filter };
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
            let (first, playing) = (fitted_to.read_value().is_none(), app().playhead.get_untracked().is_some());
            let answered = (request.filter, request.focus, request.focus.and(request.selected.clone()));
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
                self.answer_selection(request.selected, request.focus.is_none(), first);
            }
        });
        drawn
    }

    /// Goes to a new selection.
    fn answer_selection(self, selected: Option<Subject>, travels: bool, first: bool) {
        let is_new = *self.visited.read_value() != selected;
        self.visited.set_value(selected);
        // A page that opens on a selection keeps the whole map, if the selection can be made out on it.
        let travels = travels && is_new && (!first || self.graph.read_untracked().partial);
        if let Some(node) = untrack(|| self.selected_node()).filter(|_| travels) {
            self.approaching.set_value(true);
            self.approach(&node);
        }
    }

    fn keep_scene(self, container: NodeRef<Div>, lit: Memo<Option<Vec<bool>>>) {
        let scene = StoredValue::new_local(Scene::default());
        let draw = move |dark: Option<bool>| {
            let (graph, cytoscape) = (self.graph.read(), self.cytoscape.get_value()?);
            if dark != Some(app().dark.get()) {
                cytoscape.set_style(&style::sheet());
            }
            scene.write_value().draw(&cytoscape, &graph);
            scene.write_value().light(&cytoscape, &graph, lit.read().as_deref());
            Some(app().dark.get())
        };
        Effect::new(move |dark: Option<Option<bool>>| {
            container.track();
            self.size.track();
            draw(dark.flatten())
        });
    }

    fn keep_labels(self, chosen: Memo<Vec<usize>>, lit: Memo<Option<Vec<bool>>>) -> Memo<Vec<Label>> {
        let font_arrived = Trigger::new();
        let remeasure = Closure::<dyn Fn()>::new(move || {
            labels::forget_widths();
            font_arrived.notify();
        });
        document().fonts().set_onloadingdone(Some(remeasure.into_js_value().unchecked_ref()));
        Memo::new(move |_| {
            font_arrived.track();
            self.rested.track();
            self.size.track();
            labels::choose(&self.graph.read(), self.zoom.get(), self.seen(), &chosen.read(), lit.read().as_deref())
        })
    }

    /// Paints the backdrop whenever the camera rests. Returns the camera that it was painted for.
    fn keep_backdrop(self, canvas: NodeRef<Canvas>) -> RwSignal<Camera> {
        let painted = RwSignal::new(Camera::default());
        Effect::new(move |_| {
            self.rested.track();
            app().dark.track();
            painted.set(self.camera.get_untracked());
            backdrop::paint(&canvas.get()?, &self.graph.read(), painted.get_untracked(), self.size.get())
        });
        painted
    }

    fn mount(self, container: Element, labels: Memo<Vec<Label>>) {
        let cytoscape = Cytoscape::new(&container);
        let rest = after(REST, move |()| {
            self.approaching.set_value(false);
            self.rested.set(self.camera.get_untracked());
        });
        cytoscape.on("viewport", move |_| {
            self.with_cytoscape(|cytoscape| self.camera.set(cytoscape.camera()));
            rest(());
        });
        cytoscape.on("dragpan scrollzoom pinchzoom", move |_| self.fitted.set_value(false));
        let hover = after(LINGER, move |pointer: Option<Point>| {
            let id = pointer.and_then(|pointer| self.node_at(pointer, &labels.read_untracked())).map(|node| node.id);
            if *self.hovered.read_untracked() != id && self.rested.get_untracked() == self.camera.get_untracked() {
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
        let (graph, Camera { zoom, pan }) = (self.graph.read_untracked(), self.camera.get_untracked());
        let pixel = Point { x: pointer.x - pan.x, y: pointer.y - pan.y };
        let at = Point { x: pixel.x / zoom, y: pixel.y / zoom };
        let labelled = labels
            .iter()
            .find(|label| label.frame.overlaps(Rect::around(pixel, 0.5)))
            .map(|label| &graph.nodes[label.node]);
        let touched =
            graph.nodes.iter().filter(|node| node.at.distance(at) < scene::diameter(node) / 2.0 + SLACK / zoom);
        labelled.or_else(|| touched.min_by_key(|node| scene::diameter(node) as u32)).cloned()
    }

    fn tapped(self, node: Option<Node>) {
        self.hovered.set(None);
        let subject = node.as_ref().and_then(Node::subject);
        // A note that is near enough to read about stays under the pointer; the camera goes to anything else.
        if matches!(subject, Some(Subject::Note(_))) && self.is_near() {
            self.fitted.set_value(false);
            self.visited.set_value(subject.clone());
        }
        match node {
            Some(node) if node.folded => self.approach(&node),
            // Focus mode has its own way out.
            None if app().address.read_untracked().focus.is_some() => {}
            _ => app().select(subject),
        }
    }
}

/// Calls `act` once the calls have paused for `delay`, with the last value.
fn after<T: 'static>(delay: Duration, act: impl Fn(T) + Copy + 'static) -> impl Fn(T) {
    let pending = std::cell::Cell::new(None::<TimeoutHandle>);
    move |value| {
        if let Some(earlier) = pending.replace(set_timeout_with_handle(move || act(value), delay).ok()) {
            earlier.clear();
        }
    }
}
