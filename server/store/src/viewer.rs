//! Who a request is for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// At the window or the command line: sees everything.
    Person,
    /// Through MCP or a hook: sees nothing private from outside it.
    Model,
}
