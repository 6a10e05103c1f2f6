//! `cargo xtask bench`: times every tool, hook, command and HTTP route on stores of several sizes.

mod commands;
mod hooks;
mod routes;
mod store;
mod tools;
mod transfers;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use store::Sample;

use crate::trial::Trial;

const MOST_ROUNDS: usize = 60;
const LEAST_ROUNDS: usize = 3;
const TIME_FOR_EACH: Duration = Duration::from_millis(600);

/// What to send for a sample.
type Request = fn(&Sample) -> serde_json::Value;

/// The figures for one store, in the order taken.
struct Bench {
    trial: Trial,
    samples: Vec<Sample>,
    figures: Vec<(String, Figure)>,
}

struct Figure {
    median: f64,
    /// The 95th percentile, where there were enough rounds for one.
    slow: Option<f64>,
}

impl Bench {
    /// Times `action` with another sample each round.
    fn time<T>(
        &mut self,
        name: &str,
        mut action: impl FnMut(&Trial, &Sample) -> Result<T>,
    ) -> Result<()> {
        let (began, mut times) = (Instant::now(), Vec::new());
        for sample in &self.samples {
            let started = Instant::now();
            let outcome = action(&self.trial, sample).with_context(|| name.to_owned())?;
            times.push(started.elapsed().as_secs_f64() * 1000.0);
            drop(outcome);
            if began.elapsed() > TIME_FOR_EACH && times.len() >= LEAST_ROUNDS {
                break;
            }
        }
        times.sort_by(f64::total_cmp);
        let slow = (times.len() >= 20).then(|| times[(times.len() * 95).div_ceil(100) - 1]);
        self.figures.push((
            name.to_owned(),
            Figure {
                median: times[times.len() / 2],
                slow,
            },
        ));
        Ok(())
    }

    fn once<T>(&mut self, name: &str, action: impl FnOnce(&Trial) -> Result<T>) -> Result<T> {
        let started = Instant::now();
        let outcome = action(&self.trial).with_context(|| name.to_owned())?;
        self.record(name, started.elapsed().as_secs_f64() * 1000.0);
        Ok(outcome)
    }

    /// Only Linux tells it.
    fn peak_memory(&mut self, name: &str, process: u32) -> Result<()> {
        if cfg!(target_os = "linux") {
            let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
            let peak = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .split_whitespace()
                    .next()?
                    .parse::<f64>()
                    .ok()
            });
            self.record(name, peak.context("no VmHWM")? / 1024.0);
        }
        Ok(())
    }

    fn record(&mut self, name: &str, value: f64) {
        self.figures.push((
            name.to_owned(),
            Figure {
                median: value,
                slow: None,
            },
        ));
    }
}

pub fn run(binary: &Path, sizes: &[usize], seed: u64) -> Result<()> {
    let mut columns = Vec::new();
    for &size in sizes {
        eprintln!("{size} notes");
        let trial = Trial::new(binary, store::PROJECT)?;
        let mut bench = Bench {
            samples: store::write(&trial, size, seed)?,
            trial,
            figures: Vec::new(),
        };
        // Memória reads a file again until its times are two seconds old.
        std::thread::sleep(Duration::from_millis(2100));
        commands::measure(&mut bench)?;
        hooks::measure(&mut bench)?;
        tools::measure(&mut bench)?;
        routes::measure(&mut bench)?;
        transfers::measure(&mut bench, size)?;
        columns.push(bench.figures);
    }
    let heads: String = sizes.iter().map(|size| format!(" {size} |")).collect();
    println!(
        "| Median ms (95th percentile) |{heads} Growth |\n|---|{}",
        "--:|".repeat(sizes.len() + 1)
    );
    for (row, (name, smallest)) in columns.first().into_iter().flatten().enumerate() {
        let figures: Vec<&Figure> = columns.iter().map(|column| &column[row].1).collect();
        let cell = |figure: &&Figure| {
            format!(
                " {:.1}{} |",
                figure.median,
                figure
                    .slow
                    .map(|slow| format!(" ({slow:.1})"))
                    .unwrap_or_default()
            )
        };
        let growth = figures
            .last()
            .filter(|_| smallest.median > 0.0)
            .map(|largest| format!("{:.1}×", largest.median / smallest.median));
        println!(
            "| {name} |{} {} |",
            figures.iter().map(cell).collect::<String>(),
            growth.unwrap_or_default()
        );
    }
    Ok(())
}
