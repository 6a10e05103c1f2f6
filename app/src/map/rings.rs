//! Rings over the map: a steady one on the selection, a pulse on what an agent has just recalled.

use std::time::Duration;

use leptos::prelude::*;
use memoria_shared::api::activity::Recalled;
use memoria_shared::api::graph::Node;

use super::Map;
use super::scene::diameter;
use crate::state::app;

/// How long a recalled note pulses: three beats of the animation in `style/map.css`.
const PULSE: Duration = Duration::from_millis(4800);

/// The ids of the notes recalled in the last few seconds.
pub fn just_recalled() -> RwSignal<Vec<String>> {
    let ids = RwSignal::new(Vec::new());
    Effect::new(move |seen: Option<Option<i64>>| {
        let activity = app().activity.read();
        let recalls = &activity.as_ref()?.recalls;
        let fresh = recalls
            .iter()
            .take_while(|recall| seen.flatten().is_some_and(|seen| recall.call > seen));
        let fresh: Vec<_> = fresh
            .filter_map(|recall| {
                if let Recalled::Memory(card) = &recall.outcome {
                    Some(card.id.clone())
                } else {
                    None
                }
            })
            .collect();
        if !fresh.is_empty() {
            let count = fresh.len();
            ids.write().extend(fresh);
            set_timeout(move || drop(ids.write().drain(..count)), PULSE);
        }
        Some(recalls.first().map_or(0, |recall| recall.call))
    });
    ids
}

pub fn rings(map: Map, recalled: RwSignal<Vec<String>>) -> AnyView {
    let ring = move |class: &'static str, node: &Node| {
        let (at, across) = (node.at, diameter(node));
        view! {
            <i
                class=class
                data-note=node.id.clone()
                style:left=move || format!("{}px", at.x * map.zoom.get())
                style:top=move || format!("{}px", at.y * map.zoom.get())
                style:width=move || format!("{}px", across * map.zoom.get() + 12.0)
            ></i>
        }
    };
    let pulses = move || {
        let (graph, recalled) = (map.graph.read(), recalled.read());
        graph
            .nodes
            .iter()
            .filter(|node| recalled.contains(&node.id))
            .map(|node| ring("ring pulse", node))
            .collect_view()
    };
    (
        move || map.selected_node().map(|node| ring("ring", &node)),
        pulses,
    )
        .into_any()
}
