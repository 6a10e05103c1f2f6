//! The index is only a cache: one that was kept up answers as one built afresh does.

use std::fs;
use std::time::{Duration, Instant};

use memoria_core::activity::Recalls;
use memoria_core::{Memory, queries};
use memoria_index::Process;
use memoria_shared::api::graph::Draw;
use memoria_shared::search::{Filter, Search};
use memoria_store::{Settings, Viewer};
use memoria_views::catalog::CatalogCache;
use serde_json::json;

use super::{Client, Home, write};

/// Compares the listing, the searches, the relations, the graph and the problems before and after
/// the index is built afresh.
#[track_caller]
pub fn assert_index_equals_a_rebuild(home: &Home, queries: &[&str]) {
    let open = || {
        Memory::new(
            Settings::isolated(&home.notes),
            Viewer::Person,
            Process::Command,
        )
    };
    let answers = |memory: Memory| {
        let cards = queries::cards(&memory, &Filter::default(), usize::MAX).unwrap();
        let found: Vec<_> = queries
            .iter()
            .map(|&text| {
                queries::search(
                    &memory,
                    &Search {
                        text: text.to_owned(),
                        ..Search::default()
                    },
                )
                .unwrap()
            })
            .collect();
        let related: Vec<_> = cards
            .iter()
            .take(40)
            .map(|card| queries::related(&memory, &card.id, 10).unwrap())
            .collect();
        let graph = memoria_views::map::draw(
            &CatalogCache::default().current(&memory).unwrap(),
            &Draw::default(),
            &[],
            &Recalls::default(),
        );
        (
            cards,
            found,
            related,
            graph,
            queries::problems(&memory).unwrap(),
        )
    };
    let (cards, found, related, graph, problems) = answers(open());
    assert!(found.iter().any(|found| !found.hits.is_empty()) && !graph.nodes.is_empty());
    open().index().rebuild(&open().scope().unwrap()).unwrap();
    let rebuilt = answers(open());
    assert_eq!(cards, rebuilt.0);
    assert_eq!(found, rebuilt.1);
    assert_eq!(related, rebuilt.2);
    assert_eq!(graph, rebuilt.3);
    assert_eq!(problems, rebuilt.4);
}

/// Compares a running server with one on a copy of the files, so that no other process mends its
/// index for it.
#[track_caller]
pub fn assert_server_equals_a_rebuild(home: &Home, running: &mut Client, queries: &[&str]) {
    let mut copy = Home::new();
    copy.variables.clone_from(&home.variables);
    let files = home.note_files();
    for relative in &files {
        let original = home.notes.join(relative);
        let path = write(&copy.notes.join(relative), fs::read(&original).unwrap());
        let modified = original.metadata().unwrap().modified().unwrap();
        fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(modified)
            .unwrap();
    }
    let searches = queries
        .iter()
        .map(|query| ("search_memory", json!({ "query": query })));
    let notes = files
        .iter()
        .filter(|id| !id.starts_with("_journal/"))
        .take(10);
    let relations = notes.map(|id| ("memoria_relacionadas", json!({ "id_ou_caminho": id })));
    let listing = ("memoria_procurar", json!({ "limite": 100 }));
    let (mut fresh, started) = (copy.mcp(), Instant::now());
    for (tool, arguments) in searches.chain(relations).chain([listing]) {
        let ask = |home: &Home, client: &mut Client| {
            let (Ok(reply) | Err(reply)) = client.try_call(tool, arguments.clone()).unwrap();
            reply.replace(home.notes.to_str().unwrap(), "")
        };
        // File events reach a server a moment after the edit.
        loop {
            let (kept_up, rebuilt) = (ask(home, running), ask(&copy, &mut fresh));
            if kept_up == rebuilt || started.elapsed() > Duration::from_secs(60) {
                assert_eq!(kept_up, rebuilt, "{tool} {arguments}");
                break;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}
