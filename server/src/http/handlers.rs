//! One function for each of the window's calls.

use std::sync::Arc;

use memoria_core::activity::Recalls;
use memoria_core::atlas::Atlas;
use memoria_core::{Error, Memory, Preferences, Result, limits, rules};
use memoria_shared::api::activity::{Activity, Recent};
use memoria_shared::api::browse::{Complete, Find, Hub, List, Matches, Overview, Page, Subject, Survey};
use memoria_shared::api::drafts::Unsaved;
use memoria_shared::api::graph::{Draw, Graph};
use memoria_shared::api::notes::{
    Delete, History, Open, Opened, Preview, Previewed, Restore, Save, Trial, TryRule, Version,
};
use memoria_shared::api::review::{Group, Inspect, Mend};
use memoria_shared::api::session::{Poll, Prefer, Session, Start, Status};
use memoria_shared::catalogue::Language;
use memoria_shared::fold::part_named;
use memoria_shared::note::Saved;
use memoria_shared::search::{Marked, Search};

use super::{Store, markdown};

const HITS: usize = 12;
const RELATED: usize = 10;

pub struct Asked<'a> {
    pub store: &'a Store,
    pub language: Language,
}

impl Asked<'_> {
    pub fn memory(&self) -> &Memory {
        &self.store.memory
    }

    fn atlas(&self) -> Result<Arc<Atlas>> {
        self.store.atlases.current(self.memory())
    }

    fn recalls(&self) -> Recalls {
        self.memory().activity().recalls()
    }

    /// `text` as HTML, as it reads in the memory `id` under `title`.
    pub fn render(&self, id: Option<&str>, title: &str, text: &str) -> Result<String> {
        Ok(markdown::render(text, title, &self.memory().link_targets(id, text)?))
    }
}

pub fn start(asked: &Asked, _: Start) -> Result<Session> {
    let settings = asked.memory().settings();
    Ok(Session {
        language: settings.language(),
        theme: Preferences::read(settings).theme.unwrap_or_default(),
        sample: asked.store.is_sample,
        home: settings.home.display().to_string(),
        current_project: asked.memory().current_project()?.map(|project| project.name.to_string()),
        status: asked.memory().status()?,
        drafts: asked.memory().drafts(),
    })
}

pub fn status(asked: &Asked, _: Poll) -> Result<Status> {
    asked.memory().status()
}

pub fn prefer(asked: &Asked, Prefer { language, theme }: Prefer) -> Result<()> {
    Preferences::change(asked.memory().settings(), |saved| {
        (saved.language, saved.theme) = (language.or(saved.language), theme.or(saved.theme));
    })
}

pub fn survey(asked: &Asked, Survey { filter }: Survey) -> Result<Overview> {
    Ok(asked.atlas()?.survey(&filter))
}

pub fn list(asked: &Asked, request: List) -> Result<Page> {
    Ok(asked.atlas()?.list(&request, &asked.recalls()))
}

pub fn find(asked: &Asked, Find { text }: Find) -> Result<Matches> {
    let found =
        asked.memory().search(&Search { text: text.clone(), limit: HITS, typing: true, ..Search::default() })?;
    let hub = |(subject, notes): (Subject, usize)| {
        let name = Marked { text: subject.name().to_owned(), marks: Vec::from_iter(part_named(subject.name(), &text)) };
        Hub { subject, name, notes }
    };
    let hubs = asked.atlas()?.hubs_named(&text).into_iter().map(hub).collect();
    Ok(Matches { hubs, memories: found.hits, partial: found.partial, text })
}

pub fn complete(asked: &Asked, request: Complete) -> Result<Vec<String>> {
    Ok(asked.atlas()?.complete(&request))
}

pub fn draw(asked: &Asked, request: Draw) -> Result<Graph> {
    let sharing = match &request.selected {
        Some(Subject::Note(id)) => asked.memory().sharing_files(id)?,
        _ => Vec::new(),
    };
    Ok(asked.atlas()?.draw(&request, &sharing, &asked.recalls()))
}

pub fn open(asked: &Asked, Open { id }: Open) -> Result<Option<Opened>> {
    // A looser match, such as a namesake of a deleted note, is not the note that was asked for.
    let mut note = match asked.memory().note(&id) {
        Ok(note) if note.card.id == id => note,
        Ok(_) | Err(Error::NotFound(_)) => return Ok(None),
        Err(error) => return Err(error),
    };
    note.card.project = asked.atlas()?.spelling(&note.card.project).to_owned();
    let (gone, changed) = asked.memory().drifted(&note)?;
    let html = asked.render(Some(&id), &note.card.title, &note.text)?;
    Ok(Some(Opened {
        html,
        own_epic: asked.memory().own_epic(&id)?,
        related: asked.memory().related(&id, RELATED)?,
        recalls: asked.recalls().of(&id),
        gone,
        changed,
        note,
    }))
}

pub fn preview(asked: &Asked, Preview { id, project, title, text }: Preview) -> Result<Previewed> {
    limits::check_write(text.len())?;
    let similar = asked.memory().similar(&title, &text, &project, id.as_deref().unwrap_or_default())?;
    Ok(Previewed { html: asked.render(id.as_deref(), &title, &text)?, similar })
}

pub fn save(asked: &Asked, Save { id, changes }: Save) -> Result<Saved> {
    match id {
        Some(id) => asked.memory().update(&id, &changes),
        None => asked.memory().add(&changes),
    }
}

pub fn keep_draft(asked: &Asked, draft: Unsaved) -> Result<u64> {
    asked.memory().keep_draft(draft)
}

pub fn delete(asked: &Asked, Delete { id }: Delete) -> Result<()> {
    asked.memory().forget(&id).map(drop)
}

pub fn restore(asked: &Asked, Restore { id, version }: Restore) -> Result<()> {
    asked.memory().restore(&id, version).map(drop)
}

pub fn history(asked: &Asked, History { id }: History) -> Result<Vec<Version>> {
    asked.memory().differences(&id)
}

pub fn try_rule(asked: &Asked, TryRule { commands, paths, sample }: TryRule) -> Result<Trial> {
    Ok(match rules::try_triggers(&commands, &paths, &sample) {
        Ok(trigger) => trigger.map_or(Trial::Silent, |trigger| Trial::Fires(trigger.to_owned())),
        Err(refusal) => Trial::Refused(refusal.message().text(asked.language)),
    })
}

pub fn activity(asked: &Asked, _: Recent) -> Result<Activity> {
    asked.memory().activity().summary(&*asked.atlas()?)
}

pub fn review(asked: &Asked, _: Inspect) -> Result<Vec<Group>> {
    asked.memory().review(&*asked.atlas()?, asked.language)
}

pub fn mend(asked: &Asked, request: Mend) -> Result<()> {
    asked.memory().mend(&request)
}
