//! Who a request is for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A person at the window or the command line, who sees everything.
    Person,
    /// A model, through MCP or a hook. It sees a private project only from inside that project.
    Model,
}
