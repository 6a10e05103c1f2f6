//! Writers killed at random lose nothing that they acknowledged.

mod transport;

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use transport::{Action, Transport};

use crate::support::{
    Home, assert_index_equals_a_rebuild, assert_server_equals_a_rebuild, files_below, size,
};

const WRITERS: u64 = 16;
const QUERIES: [&str; 3] = ["filler", "w0s0", "shared lines"];

/// A text in which a cut or a mixture would show.
fn whole(mark: &str) -> String {
    format!("{}end of {mark}", format!("{mark} filler. ").repeat(300))
}

/// The mark of the text in a file, which has to be whole; `None` if there is no file.
fn mark_in(path: &std::path::Path) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    let mark = text.split_whitespace().last().unwrap_or_default();
    assert!(
        text.starts_with("---\n") && text.ends_with(&format!("\n\n{}\n", whole(mark))),
        "{path:?} is torn"
    );
    Some(mark.to_owned())
}

struct Note {
    id: String,
    mark: String,
    is_deleted: bool,
}

/// What one writer was told is on disk. No other changes its notes.
#[derive(Default)]
struct Ledger {
    notes: Vec<Note>,
    acknowledged: Vec<(Action, String)>,
    steps: usize,
}

impl Ledger {
    /// Takes the transport's next action. Returns whether it was answered.
    fn step(
        &mut self,
        home: &Home,
        transport: &mut Transport,
        writer: u64,
        shared: &str,
        random: &mut fastrand::Rng,
    ) -> bool {
        let (action, mark) = (
            transport.actions()[self.steps % transport.actions().len()],
            format!("w{writer}s{}", self.steps),
        );
        self.steps += 1;
        let fitting: Vec<_> = self
            .notes
            .iter_mut()
            .filter(|it| it.is_deleted == (action == Action::Restore))
            .collect();
        let note = random
            .choice(fitting)
            .filter(|_| matches!(action, Action::Edit | Action::Delete | Action::Restore));
        let text = if matches!(action, Action::Save | Action::Edit) {
            whole(&mark)
        } else {
            mark.clone()
        };
        let id = match (&note, action) {
            (Some(note), _) => &note.id,
            (None, Action::Edit | Action::Delete | Action::Restore) => return true,
            _ => shared,
        };
        // Those that never delete compete for file names. A deleted note's name has to stay free
        // for its return.
        let title = if transport.actions().contains(&Action::Delete) {
            &mark
        } else {
            "Step"
        };
        let answer = transport.perform(home, action, id, title, &text);
        if let Some(note) = note {
            let before = (!note.is_deleted).then(|| note.mark.clone());
            let after = (action != Action::Delete).then(|| {
                if action == Action::Edit {
                    &mark
                } else {
                    &note.mark
                }
                .clone()
            });
            let now = mark_in(&home.notes.join(&note.id));
            assert!(
                now == after || answer.is_none() && now == before,
                "{action:?} left {now:?} in {}",
                note.id
            );
            note.is_deleted = now.is_none();
            note.mark = now.unwrap_or(note.mark.clone());
        }
        let Some(id) = answer else { return false };
        if action == Action::Save {
            self.notes.push(Note {
                id,
                mark: mark.clone(),
                is_deleted: false,
            });
        }
        self.acknowledged.push((action, mark));
        true
    }
}

fn write_and_be_killed(home: &Home, shared: &str, writer: u64, kills: u64) -> Ledger {
    let (mut ledger, mut random) = (Ledger::default(), fastrand::Rng::with_seed(writer));
    for life in 0..kills {
        let mut transport = Transport::open(home, writer);
        // However slow the machine, every action is answered at least once.
        for _ in 0..if life == 0 {
            transport.actions().len()
        } else {
            random.usize(..4)
        } {
            assert!(
                ledger.step(home, &mut transport, writer, shared, &mut random),
                "it died by itself"
            );
        }
        let killer = transport.kill_after(home, Duration::from_micros(random.u64(..400_000)));
        while ledger.step(home, &mut transport, writer, shared, &mut random) {}
        killer.into_iter().for_each(|killer| killer.join().unwrap());
    }
    ledger
}

#[test]
fn writers_killed_at_random_lose_no_acknowledged_write() {
    let mut home = Home::new();
    home.set("MEMORIA_RETENTION_DAYS", "0");
    let (home, kills) = (&home, size(3, 63));
    let mut survivor = home.mcp();
    let shared =
        &survivor.save_with(json!({ "projeto": "all", "titulo": "Shared", "texto": "Lines:" }));
    let ledgers: Vec<Ledger> = thread::scope(|threads| {
        let start =
            |writer| threads.spawn(move || write_and_be_killed(home, shared, writer, kills));
        (0..WRITERS)
            .map(start)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|writer| writer.join().unwrap())
            .collect()
    });
    survivor.call("archive", json!({ "dry_run": false }));

    for note in ledgers.iter().flat_map(|ledger| &ledger.notes) {
        assert_eq!(
            mark_in(&home.notes.join(&note.id)),
            (!note.is_deleted).then(|| note.mark.clone()),
            "{}",
            note.id
        );
    }
    let markdown = |folder: &str| {
        files_below(&home.notes.join(folder))
            .into_iter()
            .filter(|path| path.extension().is_some_and(|it| it == "md"))
    };
    let kept: HashSet<_> = markdown("acme")
        .chain(markdown(".historico/notes/acme"))
        .filter_map(|path| mark_in(&path))
        .collect();
    let journal: String = markdown("_journal/archive")
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let (appended, times) = (home.read(shared), |text: &str, mark| {
        text.lines().filter(|line| *line == mark).count()
    });
    let acknowledged: Vec<_> = ledgers
        .iter()
        .flat_map(|ledger| &ledger.acknowledged)
        .collect();
    for (action, mark) in &acknowledged {
        match action {
            Action::Save | Action::Edit => {
                assert!(kept.contains(mark), "{mark} is in no note and no history")
            }
            Action::Append => assert_eq!(times(&appended, mark), 1, "{mark}"),
            // In its own file, and in the month's digest.
            Action::Log => assert_eq!(times(&journal, mark), 2, "{mark}"),
            Action::Delete | Action::Restore | Action::Archive => {}
        }
    }
    assert_eq!(
        acknowledged
            .iter()
            .map(|(action, _)| action)
            .collect::<BTreeSet<_>>()
            .len(),
        7
    );
    assert_server_equals_a_rebuild(home, &mut survivor, &QUERIES);
    assert_index_equals_a_rebuild(home, &QUERIES);
    println!(
        "{} kills, {} acknowledged writes",
        WRITERS * kills,
        acknowledged.len()
    );
}
