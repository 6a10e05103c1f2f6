//! Past conversations, read in place from the clients' transcripts. Notes are the memory, and these
//! are the record behind it.

pub mod browse;
mod exchange;
mod fixes;
pub(crate) mod hints;
mod latest;
mod places;
mod reader;
mod sweep;
mod transcript;
mod turns;
mod view;

use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use memoria_format::util::OrLog;
use memoria_index::Process;
use memoria_shared::conversation::{Conversation, Turn, split_id};
use memoria_shared::kind::{Kind, Source};
use memoria_shared::messages::Message;
use memoria_shared::note::Note;
use memoria_shared::search::{Archive, Filter, Found, Search};
use memoria_store::config::Config;
use memoria_store::conversations::{Client, Forgotten, addresses};
use memoria_store::{Error, Result, Viewer};
use sweep::{Effort, sweep};
use view::Match;
pub use view::card;

use crate::Memory;

/// How long a server waits for transcripts when nothing else can answer.
const LONGEST_WAIT: Duration = Duration::from_secs(4);
/// How often a server looks for what was appended, for the hooks of other conversations.
const PAUSE: Duration = Duration::from_secs(30);
/// A conversation that had no place among the hits is mentioned from this confidence.
const WORTH_MENTIONING: f32 = 0.5;

/// Keeps the index up with the transcripts, and never returns.
pub fn follow(memory: &Memory) {
    loop {
        sweep(memory.settings(), Effort::Background).or_log("read the transcripts");
        thread::sleep(PAUSE);
    }
}

/// Reads what is new in the transcripts, and returns `false` if some is known to be left. Unless
/// it has `patience`, it takes no time to speak of. A server waits no longer than that, and goes on
/// reading in the background.
fn catch_up(memory: &Memory, patience: Option<Duration>) -> bool {
    let settings = memory.settings().clone();
    let run = move |effort| sweep(&settings, effort).or_log("read the transcripts") != Some(false);
    match (memory.process(), patience) {
        (Process::Server, Some(patience)) => {
            let (sender, done) = mpsc::channel();
            thread::spawn(move || sender.send(run(Effort::Whole)));
            done.recv_timeout(patience).unwrap_or(false)
        }
        // The server's own thread follows the transcripts.
        (Process::Server, None) => true,
        (_, Some(_)) => run(Effort::Whole),
        (_, None) => run(Effort::Glance),
    }
}

fn is_wanted(Search { text, filter, .. }: &Search) -> bool {
    let Filter { kinds, sources, .. } = filter;
    let is_named = kinds.contains(&Kind::Conversation) || sources.contains(&Source::Conversation);
    let is_open = kinds.is_empty() && sources.is_empty() && !text.trim().is_empty();
    (is_named || is_open)
        && filter.task.is_none()
        && filter.epic.is_none()
        && filter.archive != Archive::Only
}

/// Adds the conversations that answer a search. They take only the places that the memories leave,
/// and a failure to read them leaves the memories' answer as it is.
pub(crate) fn add_hits(memory: &Memory, search: &Search, found: &mut Found) {
    if !is_wanted(search) {
        return;
    }
    let is_whole = catch_up(memory, found.hits.is_empty().then_some(LONGEST_WAIT));
    let room = search.limit.saturating_sub(found.hits.len());
    let search = Search {
        limit: room.max(1),
        ..search.clone()
    };
    let hits = memory.scope().and_then(|scope| {
        view::with(memory, &scope, |view| {
            let matches = view.within(&search.filter.projects).matches(&search)?;
            Ok(Vec::from_iter(matches.into_iter().map(Match::into_hit)))
        })
    });
    let hits = hits.or_log("search the conversations").unwrap_or_default();
    if found.hits.is_empty() && !hits.is_empty() {
        // Such as that the project has no memories.
        found.remarks.clear();
    }
    if room > 0 {
        found.hits.extend(hits);
    } else if let Some(best) = hits
        .first()
        .filter(|hit| hit.confidence >= WORTH_MENTIONING)
    {
        (found.remarks).push(Message::new("conversations-match-too").with("id", &best.card.id));
    }
    (found.remarks).extend((!is_whole).then(|| Message::new("conversations-partial")));
}

/// The conversations that the index has now. No transcript is read, so nothing is waited for.
pub fn indexed(memory: &Memory) -> Result<Vec<Conversation>> {
    view::with(memory, &memory.scope()?, |view| {
        Ok(view.newest(usize::MAX)?.map(|it| it.conversation).collect())
    })
}

/// The conversations of these projects, or of all, newest first.
pub fn list(memory: &Memory, projects: &[String], limit: usize) -> Result<Vec<Conversation>> {
    catch_up(memory, Some(LONGEST_WAIT));
    view::with(memory, &memory.scope()?, |view| {
        let view = view.within(projects);
        Ok(view.newest(limit)?.map(|it| it.conversation).collect())
    })
}

/// The conversation that an id names, with all its turns.
pub fn open(memory: &Memory, reference: &str) -> Result<(Conversation, Vec<Turn>)> {
    catch_up(memory, Some(LONGEST_WAIT));
    as_indexed(memory, reference)?.ok_or_else(|| Error::no_memory(reference))
}

fn as_indexed(memory: &Memory, reference: &str) -> Result<Option<(Conversation, Vec<Turn>)>> {
    let Some((id, _)) = split_id(reference) else {
        return Ok(None);
    };
    view::with(memory, &memory.scope()?, |view| {
        let stored = view.shown(view.index.with_id(id)?).next();
        stored
            .map(|it| Ok((it.conversation.clone(), view.turns(&it)?)))
            .transpose()
    })
}

/// The exchange round the turn that an id names. With no turn, a person gets the whole
/// conversation, and a model its first exchange.
pub(crate) fn read(memory: &Memory, reference: &str) -> Result<Note> {
    let (conversation, turns) = open(memory, reference)?;
    let turn = split_id(reference).and_then(|(_, turn)| turn);
    let text = match turn {
        None if memory.scope()?.viewer == Viewer::Person => exchange::whole(&turns),
        _ => exchange::around(&conversation.id, &turns, turn.unwrap_or(0)),
    };
    Ok(Note {
        card: card(&conversation, turn),
        text,
        path: conversation.path,
        ..Note::default()
    })
}

/// The command that resumes a conversation, when it is run in the conversation's folder.
pub fn resume_command(conversation: &Conversation) -> Option<String> {
    let client = Client::ALL
        .into_iter()
        .find(|it| it.as_str() == conversation.client)?;
    let program = ["claude --resume", "codex resume", "gemini --resume"][client as usize];
    Some(format!("{program} {}", conversation.id.rsplit('/').next()?))
}

/// Hides a conversation for good, and returns its id. Its transcript stays as it is.
pub fn forget(memory: &Memory, reference: &str) -> Result<String> {
    let (conversation, _) = open(memory, reference)?;
    Forgotten::add(memory.settings(), &conversation.id)?;
    rebuild(memory)?;
    Ok(conversation.id)
}

/// Builds the index again in new files.
pub fn rebuild(memory: &Memory) -> Result<()> {
    sweep::erase(memory.settings())?;
    sweep(memory.settings(), Effort::Whole).map(drop)
}

/// Turns the source on, or turns it off and erases its index.
pub fn set_on(memory: &Memory, is_on: bool) -> Result<()> {
    Config::lock_and_change(memory.settings(), |config| {
        config.conversations.off = !is_on;
        Ok(())
    })?;
    sweep(memory.settings(), Effort::Whole).map(drop)
}

/// Opens the current project's conversations to every client, or closes them again. Returns the
/// project's name.
pub fn set_shared(memory: &Memory, is_shared: bool) -> Result<String> {
    let none = || Error::Refused(Message::new("conversations-no-project"));
    let project = memory.scope()?.project.ok_or_else(none)?;
    Config::lock_and_change(memory.settings(), |config| {
        let (own, shared) = (
            addresses(&project, config),
            &mut config.conversations.shared,
        );
        shared.retain(|address| !own.contains(address));
        // Only a remote is known to every clone, and so can be taken back from any.
        let (paths, remotes): (Vec<_>, Vec<_>) = own
            .into_iter()
            .partition(|address| Path::new(address).is_absolute());
        let chosen = if remotes.is_empty() { paths } else { remotes };
        shared.extend(chosen.into_iter().filter(|_| is_shared));
        Ok(project.name.to_string())
    })
}
