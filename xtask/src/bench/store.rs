//! A made-up store whose words are as unevenly common as real ones.

use anyhow::Result;
use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::trial::Trial;

const VOCABULARY: usize = 50_000;
/// The commonest words, which the analyser treats as stop words.
const GRAMMAR: [&str; 12] = [
    "the", "a", "to", "of", "and", "in", "is", "it", "for", "that", "on", "with",
];
const KINDS: [&str; 10] = [
    "licao",
    "licao",
    "licao",
    "licao",
    "historico",
    "historico",
    "historico",
    "historico",
    "fazer",
    "nao_fazer",
];
const PROJECTS: usize = 40;
const SAMPLES: usize = super::MOST_ROUNDS;
/// The project that holds the most notes, and that the benchmark runs in.
pub const PROJECT: &str = "project1";

/// The id of the first past conversation.
pub const CONVERSATION: &str = "conversation:claude-code/0";

/// A note of [`PROJECT`], with queries that should find it.
pub struct Sample {
    pub id: String,
    pub file: std::path::PathBuf,
    pub title: String,
    pub rare_words: String,
    pub sentence: String,
    pub common_words: String,
    pub text: String,
}

/// The word of this rank.
fn word(rank: usize) -> String {
    let (mut word, mut rest) = (String::new(), rank * 7919 % 999_983);
    while rest > 0 {
        word.extend([
            char::from(b"bdfgjklmnprstvz"[rest % 15]),
            char::from(b"aeiou"[rest / 15 % 5]),
        ]);
        rest /= 75;
    }
    GRAMMAR
        .get(rank.wrapping_sub(1))
        .map_or(word + "k", |&common| common.to_owned())
}

/// From 1 up to `most`, each about as likely as its inverse.
fn skewed(random: &mut fastrand::Rng, most: usize) -> usize {
    (most as f64).powf(random.f64()) as usize
}

fn words(ranks: &[usize]) -> String {
    ranks
        .iter()
        .map(|&rank| word(rank))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Writes `count` notes, a journal with a file for every twenty, and a past conversation for every
/// hundred. Each project is bound to a repository.
pub fn write(trial: &Trial, count: usize, seed: u64) -> Result<Vec<Sample>> {
    let (mut random, mut samples, now) = (
        fastrand::Rng::with_seed(seed),
        Vec::<Sample>::new(),
        Timestamp::now(),
    );
    let mut last_title = String::new();
    for number in 0..count {
        let length = 30 + skewed(&mut random, 600);
        let mut ranks: Vec<usize> = (0..length)
            .map(|_| skewed(&mut random, VOCABULARY))
            .collect();
        let title = format!(
            "{} {}",
            words(&ranks[..4]),
            word(random.usize(5000..VOCABULARY))
        );
        let sentences: Vec<String> = ranks
            .chunks(15)
            .map(|sentence| words(sentence) + ".")
            .collect();
        let text = sentences.join(" ")
            + &if random.bool() {
                format!("\n\nSee [[{last_title}]].")
            } else {
                String::new()
            };
        let (project, kind) = (
            format!("project{}", skewed(&mut random, PROJECTS)),
            KINDS[random.usize(..KINDS.len())],
        );
        let date = now - (((count - number) * 17_000 / count) as i64).hours();
        let mut header =
            format!("tipo: {kind}\ntitulo: {title}\nprojeto: {project}\ndata: '{date:.0}'\n");
        let file = format!("src/{}.rs", word(random.usize(100..2000)));
        header += &format!(
            "etiquetas: [{}]\nficheiros: [{file}]\n",
            word(random.usize(20..80))
        );
        if random.bool() {
            header += &format!(
                "tarefa: WORK-{}\nepico: WORK-{}\n",
                10_000 + number / 8,
                number / 100
            );
        }
        if kind.ends_with("fazer") && random.bool() {
            header += &format!(
                "comandos: [{} --{}]\n",
                word(random.usize(20..400)),
                word(random.usize(20..4000))
            );
        }
        let id = format!("{project}/{}-{number}.md", date.strftime("%F"));
        trial.write(&id, &format!("---\n{header}---\n\n{text}\n"))?;
        if project == PROJECT && samples.len() < SAMPLES {
            let opening = words(&ranks[4..12]);
            ranks.sort_unstable();
            let rare_words = words(&ranks[length - 2..]);
            let common_words = words(&[(); 3].map(|()| random.usize(30..100)));
            let file = trial.folder.join(file);
            samples.push(Sample {
                id,
                file,
                title: title.clone(),
                sentence: format!("{opening} {rare_words}"),
                rare_words,
                common_words,
                text: text.clone(),
            });
        }
        if number % 20 == 0 {
            let day = date.strftime("%F");
            let summary = format!(
                "---\ndate: {day}\nsession_type: work\nhighlights: {title}\n---\n\n{text}\n\n## Open items\n- {title}\n"
            );
            trial.write(
                &format!("_journal/sessions/{day}_work_{number}.md"),
                &summary,
            )?;
        }
        last_title = title;
    }
    for number in 2..PROJECTS {
        let binding = json!({ "remotes": [format!("example.com/team/project{number}")] });
        trial.write(
            &format!("project{number}/.project/remote.json"),
            &binding.to_string(),
        )?;
    }
    trial.git(&["init", "--initial-branch=main"])?;
    for number in 0..count.div_ceil(100) {
        let sample = &samples[number % samples.len()];
        let path = format!(".claude/projects/{PROJECT}/{number}.jsonl");
        trial.write_for_user(&path, &transcript(trial, sample, &mut random))?;
    }
    Ok(samples)
}

/// A conversation of Claude Code's that starts from a sample's sentence. As in real ones, most of
/// its bytes are tool output.
fn transcript(trial: &Trial, sample: &Sample, random: &mut fastrand::Rng) -> String {
    let mut text = |length| {
        words(&Vec::from_iter(
            (0..length).map(|_| skewed(random, VOCABULARY)),
        ))
    };
    let mut turns = vec![("user", json!(sample.sentence))];
    for _ in 0..12 {
        let call = json!({ "type": "tool_use", "id": "t", "name": "Bash", "input": { "command": text(4) } });
        turns.extend([
            (
                "assistant",
                json!([{ "type": "text", "text": text(60) }, call]),
            ),
            (
                "user",
                json!([{ "type": "tool_result", "tool_use_id": "t", "content": text(600) }]),
            ),
            ("user", json!(text(20))),
        ]);
    }
    let line = |(kind, content): (&str, Value)| {
        let record = json!({
            "type": kind, "cwd": trial.folder, "gitBranch": "main", "timestamp": Timestamp::now().to_string(),
            "message": { "content": content },
        });
        format!("{record}\n")
    };
    turns.into_iter().map(line).collect()
}
