//! The commands that bring notes in or send them out. They run last, since they grow the store.

use anyhow::{Result, ensure};
use serde_json::json;

use super::Bench;

/// Imports and added folders have a memory for every ten of the store's `size`.
pub fn measure(bench: &mut Bench, size: usize) -> Result<()> {
    let mut graph = String::new();
    for (number, sample) in bench.samples.iter().cycle().take(size / 10).enumerate() {
        let name = format!("{} {number}", sample.title);
        let entity = json!({ "type": "entity", "name": name, "entityType": "note", "observations": [sample.text] });
        graph += &format!("{entity}\n");
        bench
            .trial
            .write_for_user(&format!("vault/{name}.md"), &sample.text)?;
    }
    bench.trial.write_for_user("memory.jsonl", &graph)?;

    bench.time("`share`", |trial, sample| {
        trial.run(&["share", &sample.id], "")
    })?;
    let commands: [(&str, &[&str]); 7] = [
        ("`team trust`", &["team", "trust"]),
        (
            "`folders add`, a tenth more",
            &["folders", "add", "../vault"],
        ),
        ("`folders remove`", &["folders", "remove", "../vault"]),
        ("`import`, a tenth more", &["import", "../memory.jsonl"]),
        ("`import`, the same again", &["import", "../memory.jsonl"]),
        (
            "`project --rename`",
            &["project", "project9", "--rename", "renamed"],
        ),
        ("`selftest`", &["selftest"]),
    ];
    for (name, command) in commands {
        bench.once(name, |trial| trial.run(command, ""))?;
    }

    let remote = bench
        .trial
        .folder
        .with_file_name("remote.git")
        .display()
        .to_string();
    bench.trial.git(&["init", "--bare", &remote])?;
    bench.once("`sync init`", |trial| {
        trial.run(&["sync", "init", &remote], "")
    })?;
    bench.once("`sync`, the first", |trial| trial.run(&["sync"], ""))?;
    bench.time("`sync`, one new note", |trial, sample| {
        trial.write(&format!("inbox/{}.md", sample.title), &sample.text)?;
        let report = trial.run(&["sync"], "")?;
        ensure!(report.contains("sent: 1"), "nothing was sent: {report}");
        Ok(())
    })
}
