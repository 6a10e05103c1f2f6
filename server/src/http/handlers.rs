//! One function for each of the window's calls.

use std::sync::Arc;

use memoria_core::activity::Recalls;
use memoria_core::{Memory, drafts, duplicates, hooks, notes, projects, queries};
use memoria_format::limits;
use memoria_shared::api::activity::{Activity, Recent};
use memoria_shared::api::browse::{
    Complete, Find, GetOverview, Hub, List, Matches, Overview, Page, Subject,
};
use memoria_shared::api::graph::{Draw, Graph};
use memoria_shared::api::notes::{
    Delete, History, Open, Opened, Preview, Previewed, Restore, Save, Trial, TryRule, Version,
};
use memoria_shared::api::review::{ApplyFix, GetReview, Group};
use memoria_shared::api::session::{Poll, Prefer, Session, Start, Status};
use memoria_shared::draft::Unsaved;
use memoria_shared::fold::part_named;
use memoria_shared::messages::Language;
use memoria_shared::note::{Details, Saved};
use memoria_shared::search::{Marked, Search};
use memoria_store::preferences::Preferences;
use memoria_store::{Error, Result, preferences};
use memoria_views::catalog::Catalog;
use memoria_views::{catalog, note_view, review};

use super::{Store, markdown};

const HITS: usize = 12;
const RELATED: usize = 10;

pub struct RequestContext<'a> {
    pub store: &'a Store,
    pub language: Language,
}

impl RequestContext<'_> {
    pub fn memory(&self) -> &Memory {
        &self.store.memory
    }

    fn catalog(&self) -> Result<Arc<Catalog>> {
        self.store.catalogs.current(self.memory())
    }

    fn recalls(&self) -> Recalls {
        self.memory().activity().recalls()
    }

    /// `text` as HTML, as it reads in the memory `id` under `title`.
    pub fn render(&self, id: Option<&str>, title: &str, text: &str) -> Result<String> {
        Ok(markdown::render(
            text,
            title,
            &note_view::link_targets(self.memory(), id, text)?,
        ))
    }
}

pub fn start(context: &RequestContext, _: Start) -> Result<Session> {
    let settings = context.memory().settings();
    Ok(Session {
        language: preferences::language(settings),
        theme: Preferences::read(settings).theme.unwrap_or_default(),
        sample: context.store.is_sample,
        home: settings.home.display().to_string(),
        current_project: projects::current_project(context.memory())?
            .map(|project| project.name.to_string()),
        status: catalog::status(context.memory())?,
        drafts: drafts::list(context.memory()),
    })
}

pub fn status(context: &RequestContext, _: Poll) -> Result<Status> {
    catalog::status(context.memory())
}

pub fn prefer(context: &RequestContext, Prefer { language, theme }: Prefer) -> Result<()> {
    Preferences::change(context.memory().settings(), |saved| {
        (saved.language, saved.theme) = (language.or(saved.language), theme.or(saved.theme));
    })
}

pub fn overview(context: &RequestContext, GetOverview { filter }: GetOverview) -> Result<Overview> {
    Ok(context.catalog()?.overview(&filter))
}

pub fn list(context: &RequestContext, request: List) -> Result<Page> {
    Ok(context.catalog()?.list(&request, &context.recalls()))
}

pub fn find(context: &RequestContext, Find { text }: Find) -> Result<Matches> {
    let found = queries::search(
        context.memory(),
        &Search {
            text: text.clone(),
            limit: HITS,
            typing: true,
            ..Search::default()
        },
    )?;
    let hub = |(subject, notes): (Subject, usize)| {
        let name = Marked {
            text: subject.name().to_owned(),
            marks: Vec::from_iter(part_named(subject.name(), &text)),
        };
        Hub {
            subject,
            name,
            notes,
        }
    };
    let hubs = context
        .catalog()?
        .hubs_named(&text)
        .into_iter()
        .map(hub)
        .collect();
    Ok(Matches {
        hubs,
        memories: found.hits,
        partial: found.partial,
        text,
    })
}

pub fn complete(context: &RequestContext, request: Complete) -> Result<Vec<String>> {
    Ok(context.catalog()?.complete(&request))
}

pub fn draw(context: &RequestContext, request: Draw) -> Result<Graph> {
    let sharing = match &request.selected {
        Some(Subject::Note(id)) => note_view::sharing_files(context.memory(), id)?,
        _ => Vec::new(),
    };
    Ok(memoria_views::map::draw(
        &*context.catalog()?,
        &request,
        &sharing,
        &context.recalls(),
    ))
}

pub fn open(context: &RequestContext, Open { id }: Open) -> Result<Option<Opened>> {
    // A looser match, such as a namesake of a deleted note, is not the note that was asked for.
    let mut note = match notes::read(context.memory(), &id) {
        Ok(note) if note.card.id == id => note,
        Ok(_) | Err(Error::NotFound(_)) => return Ok(None),
        Err(error) => return Err(error),
    };
    note.card.project = context.catalog()?.spelling(&note.card.project).to_owned();
    let (gone, changed) = note_view::drifted(context.memory(), &note)?;
    let html = context.render(Some(&id), &note.card.title, &note.text)?;
    Ok(Some(Opened {
        html,
        own_epic: note_view::own_epic(context.memory(), &id)?,
        annotation_project: notes::annotation_project(context.memory(), &id)?,
        related: queries::related(context.memory(), &id, RELATED)?,
        recalls: context.recalls().of(&id),
        gone,
        changed,
        note,
    }))
}

pub fn preview(
    context: &RequestContext,
    Preview {
        id,
        project,
        title,
        text,
    }: Preview,
) -> Result<Previewed> {
    limits::check_write(text.len())?;
    let similar = duplicates::similar(
        context.memory(),
        &title,
        &text,
        &project,
        id.as_deref().unwrap_or_default(),
    )?;
    Ok(Previewed {
        html: context.render(id.as_deref(), &title, &text)?,
        similar,
    })
}

pub fn save(context: &RequestContext, Save { id, changes }: Save) -> Result<Saved> {
    match id {
        Some(id) => notes::update(context.memory(), &id, &changes),
        None => notes::add(context.memory(), &changes),
    }
}

pub fn keep_draft(context: &RequestContext, draft: Unsaved) -> Result<u64> {
    drafts::keep(context.memory(), draft)
}

pub fn delete(context: &RequestContext, Delete { id }: Delete) -> Result<()> {
    notes::forget(context.memory(), &id).map(drop)
}

pub fn share(
    context: &RequestContext,
    request: memoria_shared::api::notes::Share,
) -> Result<Saved> {
    notes::share(context.memory(), &request.id)
}

pub fn restore(context: &RequestContext, Restore { id, version }: Restore) -> Result<String> {
    notes::restore(context.memory(), &id, version)
}

pub fn history(context: &RequestContext, History { id }: History) -> Result<Vec<Version>> {
    note_view::differences(context.memory(), &id)
}

pub fn try_rule(context: &RequestContext, request: TryRule) -> Result<Trial> {
    let TryRule {
        commands,
        paths,
        patterns,
        project,
        sample,
        file,
    } = request;
    let rule = Details {
        commands,
        paths,
        patterns,
        ..Details::default()
    };
    match hooks::try_rule(context.memory(), &project, &rule, &sample, file.as_deref()) {
        Ok(trigger) => Ok(trigger.map_or(Trial::Silent, Trial::Fires)),
        Err(Error::Refused(reason)) => Ok(Trial::Refused(reason.text(context.language))),
        Err(error) => Err(error),
    }
}

pub fn activity(context: &RequestContext, _: Recent) -> Result<Activity> {
    memoria_views::activity::summary(context.memory().activity(), &*context.catalog()?)
}

pub fn review(context: &RequestContext, _: GetReview) -> Result<Vec<Group>> {
    review::review(context.memory(), &*context.catalog()?, context.language)
}

pub fn apply_fix(context: &RequestContext, request: ApplyFix) -> Result<()> {
    review::apply_fix(context.memory(), &request)
}
