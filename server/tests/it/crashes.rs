//! Writers killed at random lose nothing that they acknowledged.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::support::{Client, Home, assert_index_equals_a_rebuild};

const WRITERS: u64 = 4;
const KILLS_EACH: u64 = 6;

/// A text whose last line shows that it is whole.
fn whole(mark: &str) -> String {
    format!("{}\nend of {mark}", format!("{mark} filler. ").repeat(300).trim_end())
}

/// Saves and appends until the server is killed. Returns each acknowledged text with the id of its note.
fn write_until_killed(home: &Home, shared: &str, name: &str, lifetime: Duration) -> Vec<(String, String)> {
    let (mut client, mut acknowledged) = (home.mcp(), Vec::new());
    let mut kill = home.program("sh");
    kill.args(["-c", "kill -KILL $0", &client.process.id().to_string()]);
    let killer = thread::spawn(move || {
        thread::sleep(lifetime);
        assert!(kill.status().unwrap().success());
    });
    for step in 0.. {
        let mark = format!("{name}s{step}");
        let (tool, text, arguments) = match step % 2 {
            0 => (
                "memoria_adicionar",
                whole(&mark),
                json!({ "tipo": "licao", "titulo": format!("Step {step}"), "texto": whole(&mark), "projeto": "acme" }),
            ),
            _ => ("memoria_atualizar", format!("\n{mark}\n"), json!({ "id_ou_caminho": shared, "acrescentar": mark })),
        };
        let Some(reply) = client.try_call(tool, arguments) else { break };
        acknowledged.push((Client::ids(&reply.unwrap()).remove(0), text));
    }
    killer.join().unwrap();
    acknowledged
}

#[test]
fn writers_killed_at_random_lose_no_acknowledged_write() {
    let home = Home::new();
    let shared = home.mcp().save_with(json!({ "projeto": "all", "titulo": "Shared", "texto": "Lines:" }));
    let acknowledged: Vec<(String, String)> = thread::scope(|threads| {
        let writer = |number: u64| {
            let (home, shared, mut random) = (&home, &shared, fastrand::Rng::with_seed(number));
            let life = move |life| {
                write_until_killed(
                    home,
                    shared,
                    &format!("w{number}l{life}"),
                    Duration::from_millis(random.u64(20..400)),
                )
            };
            threads.spawn(move || (0..KILLS_EACH).flat_map(life).collect::<Vec<_>>())
        };
        (0..WRITERS).map(writer).collect::<Vec<_>>().into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    });
    assert!(!acknowledged.is_empty());
    for (id, text) in &acknowledged {
        assert!(home.read(id).contains(text), "{id} lost a write");
    }
    for id in home.note_files().iter().filter(|id| **id != shared) {
        assert!(home.read(id).lines().last().unwrap().starts_with("end of "), "{id} is torn");
    }
    assert_index_equals_a_rebuild(&home, &["filler", "w0l0s0", "shared lines"]);
}
