//! The three things that a model is told of past conversations without asking.

use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use memoria_format::inert::one_line;
use memoria_format::limits::shorten;
use memoria_format::util::OrLog;
use memoria_index::db::conversations::StoredConversation;
use memoria_shared::conversation::Role;
use memoria_shared::search::Search;
use memoria_store::conversations::is_on;
use memoria_store::files::real_path;
use memoria_store::{Result, Scope};

use super::fixes::{Fix, error_of, telling_lines};
use super::sweep::{Effort, sweep};
use super::view::{self, View, card};
use crate::Memory;
use crate::recalled_note::headline;

/// Words by which a prompt asks about earlier work. The list is model-written.
const EARLIER_WORK: &str = "last time, last session, last conversation, last chat, previous session, \
    previous conversation, previous chat, earlier session, earlier conversation, another session, \
    other session, another conversation, the other day, we discussed, we talked about, we decided, \
    how did we, why did we, what did we, when did we, where did we, what were we, where were we, \
    did we ever, did we already, didn't we, have we ever, have we already, do you remember, \
    remember when, remember how, we left off, yesterday we, last week we, \
    última vez, última sessão, última conversa, sessão anterior, conversa anterior, outra conversa, \
    no outro dia, lembras-te, você lembra, onde ficámos, onde paramos, já falámos, já falamos, \
    पिछली बार, पिछली बातचीत, पिछले सत्र, याद है, \
    בפעם הקודמת, בפעם שעברה, בשיחה הקודמת, אתה זוכר, דיברנו על";
/// A longer prompt is a plan or a log, in which such words ask nothing.
const QUESTION_BYTES: usize = 1000;
const LEAST_CONFIDENCE: f32 = 0.4;
/// How many of the newest conversations are looked through for this branch's last.
const RECENT: usize = 200;
const QUOTED_CHARACTERS: usize = 200;

/// A few lines for a model.
pub struct Hint {
    pub text: String,
    /// The turn that the text points to.
    pub id: String,
}

/// Reads the end of the latest transcripts, which no server may have seen, but gives up in time.
pub fn glance(memory: &Memory, scope: &Scope, patience: Duration) {
    if is_on(scope) {
        let (settings, (sender, done)) = (memory.settings().clone(), mpsc::channel());
        thread::spawn(move || {
            sender.send(sweep(&settings, Effort::Glance).or_log("read the latest transcripts"))
        });
        done.recv_timeout(patience)
            .or_log("read the latest transcripts in time");
    }
}

fn quoted(text: &str) -> String {
    shorten(&one_line(text), QUOTED_CHARACTERS)
}

/// The newest conversation on the current branch that `counts`. One with no branch on record has
/// to be of the same work tree.
fn last_here(
    view: &View,
    scope: &Scope,
    counts: impl Fn(&StoredConversation) -> bool,
) -> Result<Option<StoredConversation>> {
    let Some(project) = &scope.project else {
        return Ok(None);
    };
    let branch = project.repository.as_ref().and_then(|it| it.branch());
    let is_here = |stored: &StoredConversation| match &stored.conversation.branch {
        None => real_path(Path::new(&stored.conversation.folder)).starts_with(project.work_tree()),
        own => *own == branch,
    };
    Ok(view.newest(RECENT)?.find(|it| is_here(it) && counts(it)))
}

/// What the last conversation on this branch was doing, unless it left a summary.
pub fn where_work_stood(memory: &Memory, scope: &Scope) -> Result<Option<Hint>> {
    view::with(memory, scope, |view| {
        let last = last_here(&view, scope, |_| true)?;
        let Some(last) =
            last.filter(|it| it.stamp != 0 && !it.conversation.has_summary && !view.is_own(it))
        else {
            return Ok(None);
        };
        let turns = view.turns(&last)?;
        let request = turns
            .iter()
            .rposition(|turn| turn.role == Role::User)
            .unwrap_or(0);
        let answer = turns[request..]
            .iter()
            .rfind(|turn| turn.role == Role::Agent);
        let card = card(&last.conversation, Some(turns.len().saturating_sub(1)));
        let mut text = format!("- {} (id: {})", headline(&card), card.id);
        let request = turns.get(request).filter(|_| request > 0);
        for (label, turn) in [("Last request", request), ("Last answer", answer)] {
            text.extend(turn.map(|turn| format!("\n  {label}: {}", quoted(&turn.text))));
        }
        Ok(Some(Hint { text, id: card.id }))
    })
}

/// A pointer to the conversation that a prompt asks about, if it asks about earlier work.
pub fn for_prompt(memory: &Memory, scope: &Scope, prompt: &str) -> Result<Option<Hint>> {
    if prompt.len() > QUESTION_BYTES {
        return Ok(None);
    }
    let is_gap =
        |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !"'-".contains(c) || c == '।';
    let lower = prompt.to_lowercase().replace('’', "'");
    let words = format!(
        " {} ",
        Vec::from_iter(lower.split(is_gap).filter(|it| !it.is_empty())).join(" ")
    );
    let phrases = EARLIER_WORK.split(", ").map(|phrase| format!(" {phrase} "));
    let subject = phrases.fold(words.clone(), |rest, phrase| rest.replace(&phrase, " "));
    if subject == words {
        return Ok(None);
    }
    view::with(memory, scope, |view| {
        let card = if names_a_subject(&subject) {
            let search = Search {
                text: subject,
                limit: 2,
                ..Search::default()
            };
            let best = view
                .search(&search)?
                .into_iter()
                .find(|hit| hit.confidence >= LEAST_CONFIDENCE);
            best.map(|hit| hit.card)
        } else {
            let last = last_here(&view, scope, |it| !view.is_own(it))?.map(|it| it.conversation);
            last.map(|last| card(&last, Some(last.turns.saturating_sub(1))))
        };
        Ok(card.map(|card| Hint {
            text: format!("- {} (id: {})", headline(&card), card.id),
            id: card.id,
        }))
    })
}

/// Whether a question says more than "what were we doing?".
fn names_a_subject(words: &str) -> bool {
    use memoria_format::analyser::{Rarity, is_stop_word, rarity, tokens};
    const OF_WORK: [&str; 9] = [
        "doing",
        "working",
        "leave",
        "off",
        "up",
        "pick",
        "continue",
        "stop",
        "yesterday",
    ];
    let mut is_named = false;
    tokens(words, |token| {
        is_named |= !(is_stop_word(token.text)
            || OF_WORK.contains(&token.text)
            || rarity(token.text) == Rarity::Talk);
    });
    is_named
}

/// What an earlier conversation did about the error in a command's output.
pub fn for_failure(
    memory: &Memory,
    scope: &Scope,
    command: &str,
    output: &str,
    has_failed: bool,
) -> Result<Option<Hint>> {
    let error = error_of(command, output, has_failed).unwrap_or_default();
    let lines = telling_lines(&error);
    if lines.is_empty() {
        return Ok(None);
    }
    view::with(memory, scope, |view| {
        for (key, line) in lines {
            for (transcript, fix) in view.index.fixes(key)? {
                let stored = view
                    .shown(view.index.with_key(transcript)?)
                    .find(|it| !view.is_own(it));
                if let Some((stored, fix)) = stored.zip(serde_json::from_str::<Fix>(&fix).ok()) {
                    let card = card(&stored.conversation, Some(fix.turn));
                    let text = format!(
                        "- {} on {} (id: {}){}",
                        quoted(line),
                        card.day(),
                        card.id,
                        steps(&fix)
                    );
                    return Ok(Some(Hint { text, id: card.id }));
                }
            }
        }
        Ok(None)
    })
}

fn steps(fix: &Fix) -> String {
    let steps = [
        ("The agent said", fix.said.clone()),
        ("Edited", fix.edited.join(", ")),
        ("Ran", fix.ran.join(" ; ")),
        ("Then this passed", fix.passed.clone()),
    ];
    let steps = steps.iter().filter(|(_, text)| !text.is_empty());
    steps
        .map(|(label, text)| format!("\n  {label}: {}", quoted(text)))
        .collect()
}
