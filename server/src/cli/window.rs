//! `memoria --browser` and `memoria demo`.

use std::io;

use memoria_core::{Error, Freshness, Memory, Settings, Viewer, demo};
use memoria_shared::catalogue::Message;

use super::terminal::Terminal;
use crate::http::{Server, new_key};

#[derive(clap::Args)]
pub struct Window {
    /// Use the browser, not a window of Memória's own
    #[arg(long)]
    browser: bool,
    /// Print the address, and open nothing
    #[arg(long)]
    no_open: bool,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Window {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        self.serve(terminal, terminal.settings.clone(), false)
    }

    pub fn run_demo(self, terminal: &Terminal) -> anyhow::Result<()> {
        let folder = tempfile::Builder::new().prefix("memoria-demo-").tempdir()?;
        terminal.tell(&Message::new("window-sample"));
        self.serve(terminal, demo::create(folder.path(), &terminal.settings)?, true)
    }

    fn serve(self, terminal: &Terminal, settings: Settings, is_sample: bool) -> anyhow::Result<()> {
        let (memory, port) = (Memory::new(settings, Viewer::Person, Freshness::Watched), self.port.unwrap_or_default());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = runtime.block_on(async {
            let stopped = stop_signal()?;
            let taken =
                |reason| Error::Refused(Message::new("window-port-taken").with("port", port).with("reason", reason));
            let server = Server::bind(memory, port, new_key()?, is_sample).await.map_err(taken)?;
            terminal.print(&server.url())?;
            terminal.tell(&Message::new("window-running"));
            if !self.no_open && open::that_detached(server.url()).is_err() {
                terminal.tell(&Message::new("window-no-browser"));
            }
            tokio::select! {
                failed = server.run() => Ok(failed?),
                () = stopped => Ok(()),
            }
        });
        // Writes are atomic, so nothing that is still running needs to finish.
        runtime.shutdown_background();
        served
    }
}

/// Resolves when the process is asked to stop. Returning, rather than dying, lets the demo delete its folder.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
