//! Choosing which auto-memory to read when the current project has none.

use memoria_store::Result;
use memoria_store::sources::auto_memory::alternatives;

use crate::Memory;

/// The auto-memory that a request can read.
pub struct AutoMemoryView {
    pub memory: Memory,
    /// The projects that have memories, if the current one has none and there are several to
    /// choose from.
    pub candidates: Vec<String>,
}

impl AutoMemoryView {
    /// If neither the current project nor the home folder has memories and just one other folder
    /// does, that one is read.
    pub fn of(memory: &Memory) -> Result<Self> {
        let scope = memory.scope()?;
        let others = alternatives(&scope.request(memory.settings()), &scope.roots);
        if let [only] = &others[..] {
            return Ok(Self {
                memory: memory.naming(only.id_of("")),
                candidates: Vec::new(),
            });
        }
        let mut candidates: Vec<String> =
            others.into_iter().filter_map(|root| root.project).collect();
        candidates.sort_unstable();
        candidates.dedup();
        Ok(Self {
            memory: memory.clone(),
            candidates,
        })
    }
}
