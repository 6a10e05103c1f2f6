//! The names under which a model can reach the core's features.

/// Texts for models say what to call next. The adapter that offers the tools gives their names.
#[derive(Clone, Copy, Debug, Default)]
pub struct ToolNames {
    pub search: &'static str,
    pub read: &'static str,
    pub save: &'static str,
    pub update: &'static str,
    pub archive: &'static str,
    pub read_file: &'static str,
    pub list_files: &'static str,
    pub read_state: &'static str,
    pub update_context: &'static str,
    pub list_open_items: &'static str,
    pub list_summaries: &'static str,
}
