//! The three things that a model is told of past conversations without asking.

use memoria_shared::search::Search;
use memoria_store::{Result, Scope};

use super::fixes::{Fix, error_key, error_of, gist};
use super::latest;
use super::turns::quoted;
use super::view::{self, card};
use crate::Memory;
use crate::phrases::Phrases;
use crate::recalled_note::headline;

/// Words by which a prompt asks about earlier work. The list is model-written.
const EARLIER_WORK: Phrases = Phrases(
    "last time, last session, last conversation, last chat, previous session, \
    previous conversation, previous chat, earlier session, earlier conversation, another session, \
    other session, another conversation, the other day, we discussed, we talked about, we decided, \
    how did we, why did we, what did we, when did we, where did we, what were we, where were we, \
    did we ever, did we already, didn't we, have we ever, have we already, do you remember, \
    remember when, remember how, we left off, yesterday we, last week we, \
    última vez, última sessão, última conversa, sessão anterior, conversa anterior, outra conversa, \
    no outro dia, lembras-te, você lembra, onde ficámos, onde paramos, já falámos, já falamos, \
    पिछली बार, पिछली बातचीत, पिछले सत्र, याद है, \
    בפעם הקודמת, בפעם שעברה, בשיחה הקודמת, אתה זוכר, דיברנו על",
);
/// A longer prompt is a plan or a log, in which such words ask nothing.
const QUESTION_BYTES: usize = 1000;
const LEAST_CONFIDENCE: f32 = 0.4;

/// A few lines for a model.
pub struct Hint {
    pub text: String,
    /// The turn that the text points to.
    pub id: String,
}

/// What the last conversation on this branch was doing, unless it left a summary.
pub fn where_work_stood(memory: &Memory, scope: &Scope) -> Result<Option<Hint>> {
    let last = latest::on_this_branch(memory, scope)?;
    let Some((conversation, ending)) = last.filter(|(it, _)| !it.has_summary) else {
        return Ok(None);
    };
    let card = card(&conversation, Some(conversation.turns.saturating_sub(1)));
    let lines = labelled([
        ("Last request", ending.request),
        ("Last answer", ending.answer),
    ]);
    let text = format!("- {} (id: {}){lines}", headline(&card), card.id);
    Ok(Some(Hint { text, id: card.id }))
}

/// A pointer to the conversation that a prompt asks about, if it asks about earlier work.
pub fn for_prompt(memory: &Memory, scope: &Scope, prompt: &str) -> Result<Option<Hint>> {
    if prompt.len() > QUESTION_BYTES {
        return Ok(None);
    }
    let Some(subject) = EARLIER_WORK.taken_from(prompt) else {
        return Ok(None);
    };
    view::with(memory, scope, |view| {
        let card = if names_a_subject(&subject) {
            let search = Search {
                text: subject,
                limit: 2,
                ..Search::default()
            };
            let best = view
                .quick_matches(&search)?
                .into_iter()
                .find(|it| it.hit.confidence >= LEAST_CONFIDENCE);
            best.map(|it| it.into_hit().card)
        } else {
            let last = view
                .newest_on_branch()?
                .find(|it| !view.is_own(it))
                .map(|it| it.conversation);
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
    let Some(key) = error_key(command, &error) else {
        return Ok(None);
    };
    view::with(memory, scope, |view| {
        for (transcript, fix) in view.index.fixes(key)? {
            let stored = (view.shown(view.index.with_key(transcript)?)).find(|it| !view.is_own(it));
            if let Some((stored, fix)) = stored.zip(serde_json::from_str::<Fix>(&fix).ok()) {
                let card = card(&stored.conversation, Some(fix.turn));
                let steps = labelled([
                    ("This failed", fix.failed),
                    ("The agent said", fix.said),
                    ("Ran", quoted(&fix.ran.join(" ; "))),
                    ("Then this passed", fix.passed),
                ]);
                let text = format!(
                    "- {} on {} (id: {}){steps}",
                    gist(&error),
                    card.day(),
                    card.id
                );
                return Ok(Some(Hint { text, id: card.id }));
            }
        }
        Ok(None)
    })
}

/// An indented line for each text that is not empty.
fn labelled(texts: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let filled = texts.into_iter().filter(|(_, text)| !text.is_empty());
    filled
        .map(|(label, text)| format!("\n  {label}: {text}"))
        .collect()
}
