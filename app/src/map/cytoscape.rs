//! Bindings to Cytoscape, the JavaScript graph library. No other module calls it directly. Values
//! are passed as JSON, serialised from Rust types.

use js_sys::{JSON, Reflect};
use memoria_shared::api::graph::Point;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::camera::Camera;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Cytoscape;
    pub type Collection;
    type Event;
    type Position;

    fn cytoscape(options: &JsValue) -> Cytoscape;

    #[wasm_bindgen(method, js_name = on)]
    fn listen(this: &Cytoscape, events: &str, handler: &JsValue);
    #[wasm_bindgen(method, js_name = add)]
    fn add_json(this: &Cytoscape, elements: &JsValue);
    #[wasm_bindgen(method, js_name = style)]
    fn style_json(this: &Cytoscape, sheet: &JsValue);
    #[wasm_bindgen(method)]
    fn viewport(this: &Cytoscape, camera: &JsValue);
    #[wasm_bindgen(method)]
    fn animate(this: &Cytoscape, camera: &JsValue, timing: &JsValue);
    #[wasm_bindgen(method)]
    fn stop(this: &Cytoscape, clear_queue: bool);
    #[wasm_bindgen(method)]
    fn zoom(this: &Cytoscape) -> f32;
    #[wasm_bindgen(method)]
    fn pan(this: &Cytoscape) -> Position;
    #[wasm_bindgen(method, js_name = startBatch)]
    fn start_batch(this: &Cytoscape);
    #[wasm_bindgen(method, js_name = endBatch)]
    fn end_batch(this: &Cytoscape);
    #[wasm_bindgen(method, js_name = getElementById)]
    pub fn element(this: &Cytoscape, id: &str) -> Collection;
    #[wasm_bindgen(method, js_name = collection)]
    fn empty_collection(this: &Cytoscape) -> Collection;
    #[wasm_bindgen(method)]
    pub fn resize(this: &Cytoscape);

    #[wasm_bindgen(method)]
    fn merge(this: &Collection, other: &Collection);
    #[wasm_bindgen(method, js_name = remove)]
    fn remove_all(this: &Collection);
    #[wasm_bindgen(method)]
    fn json(this: &Collection, element: &JsValue);
    #[wasm_bindgen(method, js_name = classes)]
    pub fn set_classes(this: &Collection, classes: &str);

    #[wasm_bindgen(method, getter, js_name = renderedPosition)]
    fn rendered_position(this: &Event) -> Option<Position>;
    #[wasm_bindgen(method, getter)]
    fn x(this: &Position) -> f32;
    #[wasm_bindgen(method, getter)]
    fn y(this: &Position) -> f32;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    min_zoom: f32,
    max_zoom: f32,
    box_selection_enabled: bool,
    autoungrabify: bool,
    autounselectify: bool,
}

#[derive(Serialize)]
struct Timing {
    duration: u32,
    easing: &'static str,
}

fn parse(json: &str) -> JsValue {
    JSON::parse(json).expect("valid JSON")
}

fn to_js(value: &impl Serialize) -> JsValue {
    parse(&serde_json::to_string(value).expect("plain data"))
}

impl Position {
    fn point(&self) -> Point {
        Point {
            x: self.x(),
            y: self.y(),
        }
    }
}

impl Cytoscape {
    pub fn new(container: &Element) -> Self {
        let options = to_js(&Options {
            min_zoom: Camera::FURTHEST,
            max_zoom: Camera::NEAREST,
            box_selection_enabled: false,
            autoungrabify: true,
            autounselectify: true,
        });
        let _ = Reflect::set(&options, &"container".into(), container);
        cytoscape(&options)
    }

    /// Listens to Cytoscape's `events`. The handler gets the pointer's position in the container,
    /// if the event has one.
    pub fn on(&self, events: &str, handler: impl Fn(Option<Point>) + 'static) {
        let handler =
            move |event: Event| handler(event.rendered_position().map(|position| position.point()));
        self.listen(
            events,
            &Closure::<dyn Fn(Event)>::new(handler).into_js_value(),
        );
    }

    /// Runs `changes`, and has Cytoscape restyle and redraw only once, at the end.
    pub fn batch(&self, changes: impl FnOnce()) {
        self.start_batch();
        changes();
        self.end_batch();
    }

    pub fn add(&self, elements: &impl Serialize) {
        self.add_json(&to_js(elements));
    }

    pub fn update(&self, id: &str, element: &impl Serialize) {
        self.element(id).json(&to_js(element));
    }

    pub fn remove<'a>(&self, ids: impl Iterator<Item = &'a String>) {
        let doomed = self.empty_collection();
        ids.for_each(|id| doomed.merge(&self.element(id)));
        doomed.remove_all();
    }

    pub fn set_style(&self, sheet: &str) {
        self.style_json(&parse(sheet));
    }

    pub fn camera(&self) -> Camera {
        Camera {
            zoom: self.zoom(),
            pan: self.pan().point(),
        }
    }

    pub fn jump(&self, camera: Camera) {
        self.stop(true);
        self.viewport(&to_js(&camera));
    }

    pub fn glide(&self, camera: Camera) {
        self.stop(true);
        self.animate(
            &to_js(&camera),
            &to_js(&Timing {
                duration: 320,
                easing: "ease-out-cubic",
            }),
        );
    }
}
