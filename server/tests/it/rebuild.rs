//! Whatever the order of edits, the index answers as a rebuilt one does.

use std::fs;

use memoria_core::activity::Recalls;
use memoria_core::{Memory, queries};
use memoria_index::Process;
use memoria_shared::api::graph::{Draw, EdgeKind};
use memoria_shared::api::review::Concern;
use memoria_shared::messages::Language;
use memoria_shared::search::Filter;
use memoria_store::{Settings, Viewer};
use memoria_views::catalog::{Catalog, CatalogCache};
use memoria_views::review;
use serde_json::json;

use crate::support::{
    Client, Home, assert_index_equals_a_rebuild, assert_server_equals_a_rebuild, size,
};

const WORDS: [&str; 10] = [
    "cache",
    "caches",
    "retry",
    "migração",
    "que",
    "מטמון",
    "缓存",
    "parseConfig",
    "OPS-1",
    "[[Note 1]]",
];
const QUERIES: [&str; 8] = [
    "cache",
    "retry config",
    "migracao",
    "במטמון 缓存",
    "ops-1",
    "cach",
    "\"cache retry\"",
    "note 2",
];

fn step(home: &Home, client: &mut Client, random: &mut fastrand::Rng) {
    let text = (0..random.usize(1..12))
        .map(|_| random.choice(WORDS).unwrap())
        .collect::<Vec<_>>()
        .join(" ");
    let text = if random.u8(..) < 20 {
        format!("{text}\n\n").repeat(900)
    } else {
        text
    };
    let (title, project) = (
        format!("Note {}", random.u8(..6)),
        random.choice(["api", "web", "ops"]).unwrap(),
    );
    let (task, epic) = (
        format!("OPS-{}", random.u8(..3)),
        random.choice(["", "OPS-8", "OPS-9"]).unwrap(),
    );
    let id = random.choice(
        home.note_files()
            .into_iter()
            .filter(|id| !id.starts_with("_journal/"))
            .collect::<Vec<_>>(),
    );
    match (random.u8(..15), id) {
        (11.., _) => journal_step(home, client, random, &title, &text),
        (0..2, _) | (_, None) => {
            drop(client.save_with(
                json!({ "titulo": title, "texto": text, "projeto": project, "tarefa": task, "epico": epic }),
            ))
        }
        (2, Some(id)) => {
            drop(client.call("memoria_atualizar", json!({ "id_ou_caminho": id, "titulo": title, "acrescentar": text })))
        }
        (3, Some(id)) => {
            drop(client.call(
                "memoria_atualizar",
                json!({ "id_ou_caminho": id, "projeto": project, "retirada": random.bool() }),
            ))
        }
        (4, Some(id)) => {
            drop(client.save_with(json!({ "titulo": title, "texto": text, "substitui": [id], "etiquetas": [project] })))
        }
        (5, Some(id)) => drop(home.run(&["forget", &id])),
        (6, Some(id)) => fs::remove_file(home.notes.join(id)).unwrap(),
        (7, Some(id)) => drop(home.write(&id, format!("# {title}\n\n{text}"))),
        (8, Some(id)) => {
            let folder = id.split('/').next().unwrap();
            fs::rename(home.notes.join(folder), home.notes.join(format!("moved{}", random.u32(..)))).unwrap();
        }
        (9, _) => drop(home.note(
            &format!("{project}/deep/{}.md", random.u8(..3)),
            &title,
            &format!("tarefa: {task}\nficheiros: [a.rs]"),
            &text,
        )),
        _ => drop(client.search(&text[..text.floor_char_boundary(60)])),
    }
}

fn journal_step(
    home: &Home,
    client: &mut Client,
    random: &mut fastrand::Rng,
    title: &str,
    text: &str,
) {
    let path = format!("projects/{}/plan.md", random.u8(..2));
    let exists = home.notes.join("_journal").join(&path).exists();
    let (tool, arguments) = match random.u8(..9) {
        0 => ("log_entry", json!({ "title": title, "content": text })),
        1 => (
            "log_session_summary",
            json!({ "session_type": "work", "highlights": title, "open_items": [title] }),
        ),
        2 => ("update_context", json!({ "field": title, "value": text })),
        3 => ("archive", json!({ "dry_run": false })),
        4 if exists => (
            "archive_project",
            json!({ "path": path.trim_end_matches("/plan.md") }),
        ),
        5 if exists => (
            "archive_generic",
            json!({ "file_path": path, "reason": title }),
        ),
        6 => {
            let old = format!(
                "_journal/logs/2025-0{}-01_session_{}.md",
                random.u8(1..3),
                random.u8(1..3)
            );
            return drop(home.write(&old, format!("---\nentry: 1\n---\n\n# {title}\n\n{text}\n")));
        }
        7 => (
            "append_memory_file",
            json!({ "path": path, "content": text }),
        ),
        _ => (
            "write_memory_file",
            json!({ "path": path, "content": text }),
        ),
    };
    // A replacement starts from what the client last read, and other steps edit files by hand.
    for path in [path.as_str(), "context/context.md"] {
        client.try_call("read_memory_file", json!({ "path": path }));
    }
    client.call(tool, arguments);
}

/// Its cards, the links among them and its dangling links. Places and groups depend on the past,
/// and are meant to.
fn assert_atlas_equals_a_new_one(home: &Home, kept_up: &CatalogCache) {
    let memory = Memory::new(
        Settings::isolated(&home.notes),
        Viewer::Person,
        Process::Command,
    );
    let cards = queries::cards(&memory, &Filter::default(), usize::MAX).unwrap();
    let contents = |catalog: &Catalog| {
        let mut edges =
            memoria_views::map::draw(catalog, &Draw::default(), &[], &Recalls::default()).edges;
        edges.retain(|edge| edge.kind == EdgeKind::Link);
        let mut review =
            review::review(&memory, catalog, Language::default(), |_| usize::MAX).unwrap();
        review.retain(|group| group.concern == Concern::Dangling);
        (
            catalog
                .cards()
                .map(|card| card.to_card())
                .collect::<Vec<_>>(),
            edges,
            review,
        )
    };
    let [kept_up, new] =
        [kept_up, &CatalogCache::default()].map(|cache| contents(&cache.current(&memory).unwrap()));
    assert_eq!(kept_up, new);
    assert_eq!(kept_up.0.len(), cards.len());
    for card in cards {
        let own = kept_up.0.iter().find(|own| own.id == card.id).unwrap();
        assert_eq!(
            (own.superseded, &own.epic),
            (card.superseded, &card.epic),
            "{}",
            card.id
        );
    }
}

#[test]
fn any_sequence_of_edits_leaves_the_index_equal_to_a_rebuild() {
    for seed in 0..size(4, 60) {
        let (home, mut random) = (Home::new(), fastrand::Rng::with_seed(seed));
        let mut client = home.mcp();
        let kept_up = CatalogCache::default();
        println!("seed {seed}");
        for _ in 0..90 {
            step(&home, &mut client, &mut random);
            if random.bool() {
                assert_atlas_equals_a_new_one(&home, &kept_up);
            }
        }
        assert_server_equals_a_rebuild(&home, &mut client, &QUERIES);
        assert_index_equals_a_rebuild(&home, &QUERIES);
    }
}

#[test]
fn the_index_and_the_catalog_filter_alike() {
    let home = Home::new();
    home.typed_note("shop", "licao", "Old", "tarefa: PAY-1\nepico: PAY-9", "a");
    home.typed_note(
        "shop",
        "fazer",
        "New",
        "tarefa: pay-1\nsubstitui: [Old]",
        "b",
    );
    home.typed_note("web", "fazer", "Retired", "retirada: true", "c");
    home.write("_journal/logs/2026-02-01_idea_1.md", "An idea");
    let memory = Memory::new(
        Settings::isolated(&home.notes),
        Viewer::Person,
        Process::Command,
    );
    memory.index().rebuild(&memory.scope().unwrap()).unwrap();
    let catalog = CatalogCache::default().current(&memory).unwrap();
    for (filter, count) in [
        (json!({ "projects": ["SHOP"] }), 2),
        (json!({ "kinds": ["fazer"], "current_only": true }), 1),
        (json!({ "sources": ["journal"] }), 1),
        (json!({ "task": "pay-1", "current_only": true }), 1),
        (json!({ "epic": "PAY-9" }), 2),
        (json!({ "since": 1_769_904_000 }), 1),
        (json!({ "until": 1_769_904_000 }), 3),
    ] {
        let filter: Filter = serde_json::from_value(filter).unwrap();
        let indexed = queries::cards(&memory, &filter, 10).unwrap().len();
        assert_eq!(
            (indexed, catalog.overview(&filter).count),
            (count, count),
            "{filter:?}"
        );
    }
}
