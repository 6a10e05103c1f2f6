//! The map view. The server positions the nodes and folds crowded hubs into one node each.
//! Cytoscape draws the nodes and edges, between a backdrop canvas and a layer of labels.

mod backdrop;
mod camera;
mod controls;
mod cytoscape;
mod labels;
mod navigation;
mod place;
mod pointer;
mod rings;
mod scene;
mod style;
mod updates;

use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use memoria_shared::api::browse::Subject;
use memoria_shared::api::graph::{Graph, Node, Point};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;

use self::camera::Camera;
pub use self::controls::toggle_focus;
use self::cytoscape::Cytoscape;
use self::labels::Label;
use self::place::Spot;
use self::scene::Scene;
use crate::state::app;
use crate::ui::selection;
use crate::words::t;

#[derive(Clone, Copy)]
pub struct Map {
    cytoscape: StoredValue<Option<Cytoscape>, LocalStorage>,
    graph: RwSignal<Graph>,
    camera: RwSignal<Camera>,
    zoom: Memo<f32>,
    /// The camera, as it was when it last came to rest.
    rested: RwSignal<Camera>,
    size: RwSignal<Point>,
    /// The container's left edge on the screen, in pixels.
    left: StoredValue<f32>,
    /// Whether the camera was fitted to the whole graph, and the user has not moved it since.
    fitted: StoredValue<bool>,
    /// Whether the camera is moving towards the selected node.
    approaching: StoredValue<bool>,
    /// The last selection that the camera was moved for, so that it moves only once for each.
    visited: StoredValue<Option<Subject>>,
    /// Where Back or a reload wants the camera, until the graph for that address has come.
    returning: StoredValue<Option<Spot>>,
    returned: Trigger,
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
        returning: StoredValue::default(),
        returned: Trigger::new(),
        hovered: RwSignal::default(),
    };
    map.keep_place();
    let recalled = rings::just_recalled();
    let drawn = map.follow_server(recalled);
    let chosen = Memo::new(move |_| map.chosen());
    let lit = Memo::new(move |_| map.lit(&chosen.read()));
    let labels = map.keep_labels(chosen, lit);
    let (container, canvas) = (NodeRef::<Div>::new(), NodeRef::<Canvas>::new());
    let painted = map.keep_backdrop(canvas);
    container.on_load(move |container| map.mount(container.into(), labels));
    map.keep_scene(container, chosen, lit);

    let panned = move || {
        camera.with(|camera| {
            format!(
                "translate({}px, {}px)",
                camera.pan.x.round(),
                camera.pan.y.round()
            )
        })
    };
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
                    {rings::rings(map, recalled)}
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
        self.graph
            .read()
            .nodes
            .iter()
            .find(|node| node.subject().as_ref() == Some(&selected))
            .cloned()
    }

    /// The indices of the node under the pointer and then of the selected nodes. Several can be
    /// selected, because an epic or a task has a hub in each of its projects.
    fn chosen(self) -> Vec<usize> {
        let (graph, hovered, selected) = (
            self.graph.read(),
            self.hovered.read(),
            app().selected.read(),
        );
        let pointed = graph
            .nodes
            .iter()
            .position(|node| hovered.as_ref() == Some(&node.id));
        let is_selected =
            |index: &usize| selected.is_some() && graph.nodes[*index].subject() == *selected;
        pointed
            .into_iter()
            .chain((0..graph.nodes.len()).filter(is_selected))
            .collect()
    }

    fn lit(self, chosen: &[usize]) -> Option<Vec<bool>> {
        let graph = self.graph.read();
        let first = &graph.nodes[*chosen.first()?];
        if self.hovered.read().as_ref() == Some(&first.id) && !first.folded {
            return Some(scene::related_nodes(&graph, &chosen[..1]));
        }
        let selected: Vec<_> = chosen
            .iter()
            .copied()
            .filter(|index| graph.nodes[*index].subject() == app().selected.get())
            .collect();
        let lights = app().selected.read().is_some()
            && !selected.is_empty()
            && app().address.read().focus.is_none();
        lights.then(|| scene::related_nodes(&graph, &selected))
    }

    fn keep_scene(
        self,
        container: NodeRef<Div>,
        chosen: Memo<Vec<usize>>,
        lit: Memo<Option<Vec<bool>>>,
    ) {
        let scene = StoredValue::new_local(Scene::default());
        let draw = move |dark: Option<bool>| {
            let (graph, cytoscape) = (self.graph.read(), self.cytoscape.get_value()?);
            if dark != Some(app().dark.get()) {
                cytoscape.set_style(&style::sheet());
            }
            scene.write_value().draw(&cytoscape, &graph, &chosen.read());
            scene
                .write_value()
                .light(&cytoscape, &graph, lit.read().as_deref());
            Some(app().dark.get())
        };
        Effect::new(move |dark: Option<Option<bool>>| {
            container.track();
            self.size.track();
            draw(dark.flatten())
        });
    }

    fn keep_labels(
        self,
        chosen: Memo<Vec<usize>>,
        lit: Memo<Option<Vec<bool>>>,
    ) -> Memo<Vec<Label>> {
        let font_arrived = Trigger::new();
        let remeasure = Closure::<dyn Fn()>::new(move || {
            labels::forget_widths();
            font_arrived.notify();
        });
        document()
            .fonts()
            .set_onloadingdone(Some(remeasure.into_js_value().unchecked_ref()));
        Memo::new(move |_| {
            font_arrived.track();
            self.rested.track();
            self.size.track();
            labels::choose(
                &self.graph.read(),
                self.zoom.get(),
                self.seen(),
                &chosen.read(),
                lit.read().as_deref(),
            )
        })
    }

    /// Paints the backdrop whenever the camera rests. Returns the camera that it was painted for.
    fn keep_backdrop(self, canvas: NodeRef<Canvas>) -> RwSignal<Camera> {
        let painted = RwSignal::new(Camera::default());
        Effect::new(move |_| {
            self.rested.track();
            app().dark.track();
            painted.set(self.camera.get_untracked());
            backdrop::paint(
                &canvas.get()?,
                &self.graph.read(),
                painted.get_untracked(),
                self.size.get(),
            )
        });
        painted
    }
}
