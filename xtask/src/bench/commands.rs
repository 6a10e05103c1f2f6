//! The everyday commands, each timed as a whole process.

use anyhow::{Result, ensure};

use super::Bench;
use super::store::CONVERSATION;

pub fn measure(bench: &mut Bench) -> Result<()> {
    bench.once("`reindex`, with no index", |trial| {
        trial.run(&["reindex"], "")
    })?;
    bench.time("`procurar`", |trial, sample| {
        ensure!(
            trial
                .run(&["procurar", &sample.sentence], "")?
                .contains(&sample.id),
            "{} was not found",
            sample.id
        );
        Ok(())
    })?;
    bench.time("`explain`, a prompt", |trial, sample| {
        trial.run(&["explain", &sample.sentence], "")
    })?;
    for command in ["show", "related"] {
        bench.time(&format!("`{command}`"), |trial, sample| {
            trial.run(&[command, &sample.id], "")
        })?;
    }
    for command in [
        &["brief"][..],
        &["project"],
        &["folders", "list"],
        &["lingua"],
        &["team"],
        &["conversations", "list"],
        &["show", CONVERSATION],
        &["explain", "--command", "git push --force"],
        &["setup", "claude-desktop", "--dry-run"],
        &["completions", "bash"],
    ] {
        bench.time(&format!("`{}`", command.join(" ")), |trial, _| {
            trial.run(command, "")
        })?;
    }
    bench.time("`add`", |trial, sample| {
        trial.run(
            &[
                "add",
                "--tipo=licao",
                "--titulo",
                &sample.rare_words,
                "--texto=-",
            ],
            &sample.text,
        )
    })?;
    bench.time("`forget`, then `restore`", |trial, sample| {
        trial.run(&["forget", &sample.id], "")?;
        trial.run(&["restore", &sample.id], "")
    })?;

    Ok(())
}
