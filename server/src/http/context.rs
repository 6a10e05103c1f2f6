//! What a handler of the window's calls is given.

use std::sync::Arc;

use memoria_core::Memory;
use memoria_core::activity::Recalls;
use memoria_shared::api::session::Status;
use memoria_shared::messages::Language;
use memoria_shared::search::Filter;
use memoria_store::Result;
use memoria_views::catalog::{self, Catalog, asks_for_conversations};
use memoria_views::note_view;

use super::{Store, markdown};

pub struct RequestContext<'a> {
    pub store: &'a Store,
    pub language: Language,
}

impl RequestContext<'_> {
    pub fn memory(&self) -> &Memory {
        &self.store.memory
    }

    pub fn catalog(&self) -> Result<Arc<Catalog>> {
        self.store.catalogs.current(self.memory())
    }

    pub fn status(&self) -> Result<Status> {
        let mut status = catalog::status(self.memory())?;
        status.activity ^= self.store.clients.revision();
        Ok(status)
    }

    pub fn catalog_with_links(&self) -> Result<Arc<Catalog>> {
        self.store.catalogs.with_links(self.memory())
    }

    /// The catalog that a filter selects from: that of the memories, or of the conversations.
    pub fn catalog_for(&self, filter: &Filter) -> Result<Arc<Catalog>> {
        if asks_for_conversations(filter) {
            self.store.catalogs.of_conversations(self.memory())
        } else {
            self.catalog()
        }
    }

    pub fn recalls(&self) -> Recalls {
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
