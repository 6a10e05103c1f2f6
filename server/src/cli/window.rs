//! The commands that run the web server: `memoria`, `memoria demo` and `memoria serve`.

use std::{io, thread};

use memoria_shared::messages::Message;
use memoria_store::{Error, Settings};
use memoria_views::demo;

use crate::http::{Server, new_key, steady_key};
use crate::install;
use crate::terminal::Terminal;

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

#[derive(clap::Args)]
pub struct Serve {
    /// The port on 127.0.0.1
    #[arg(long, value_name = "N", default_value_t = 7643)]
    port: u16,
}

impl Window {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        self.show(
            terminal,
            terminal.settings.clone(),
            false,
            stop_signal(false)?,
        )
    }

    pub fn run_demo(self, terminal: &Terminal) -> anyhow::Result<()> {
        let wait_for_stop = stop_signal(true)?;
        let folder = tempfile::Builder::new().prefix("memoria-demo-").tempdir()?;
        terminal.tell(&Message::new("window-sample"));
        self.show(
            terminal,
            demo::create(folder.path(), &terminal.settings)?,
            true,
            wait_for_stop,
        )
    }

    fn show(
        self,
        terminal: &Terminal,
        settings: Settings,
        is_sample: bool,
        wait_for_stop: impl FnOnce() + Send + 'static,
    ) -> anyhow::Result<()> {
        let server = start(
            settings,
            self.port.unwrap_or_default(),
            new_key()?,
            is_sample,
        )?;
        server.expect_window();
        #[cfg(feature = "window")]
        if !self.browser && !self.no_open {
            use crate::native_window::{NativeWindow, Request};
            match NativeWindow::open(&server, &terminal.settings) {
                Ok(window) => {
                    let (closer, announcer) = (window.remote(), window.remote());
                    thread::spawn(move || {
                        wait_for_stop();
                        let _ = closer.send_event(Request::Close);
                    });
                    if !is_sample {
                        look_for_news(terminal, move |news| {
                            drop(announcer.send_event(Request::Announce(news)))
                        });
                    }
                    window.run();
                    return Ok(());
                }
                Err(cause) => {
                    terminal.tell(&Message::new("native-unavailable").with("cause", cause))
                }
            }
        }
        terminal.print(&server.url())?;
        terminal.tell(&Message::new("window-running"));
        if !self.no_open && open::that_detached(server.invitation()).is_err() {
            terminal.tell(&Message::new("window-no-browser"));
        }
        if !is_sample {
            look_for_news(terminal, drop);
        }
        wait_for_stop();
        Ok(())
    }
}

impl Serve {
    pub fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let (settings, wait_for_stop) = (&terminal.settings, stop_signal(false)?);
        let server = start(
            settings.clone(),
            self.port,
            steady_key::read(settings)?,
            false,
        )?;
        terminal.print(&server.url())?;
        let key_file = steady_key::path(settings);
        terminal.tell(
            &Message::new("serve-running")
                .with("url", server.mcp_url())
                .with("path", key_file.display()),
        );
        terminal.tell(&Message::new("window-running"));
        wait_for_stop();
        Ok(())
    }
}

fn start(settings: Settings, port: u16, key: String, is_sample: bool) -> Result<Server, Error> {
    let taken = |reason| {
        Error::Refused(
            Message::new("window-port-taken")
                .with("port", port)
                .with("reason", reason),
        )
    };
    Server::start(settings, port, key, is_sample).map_err(taken)
}

/// Tells of a newer version, if the daily check finds one, and passes the news on.
fn look_for_news(terminal: &Terminal, pass_on: impl FnOnce(String) + Send + 'static) {
    let terminal = Terminal::new(terminal.settings.clone());
    thread::spawn(move || {
        if let Some(news) = install::news(&terminal.settings) {
            terminal.tell(&news);
            pass_on(terminal.text(&news));
        }
    });
}

/// Returns a function that waits until the process is asked to stop. Returning, not dying, lets the
/// demo delete its folder. The other commands leave a closed terminal to the system, so that
/// `nohup` works.
fn stop_signal(heeds_hangup: bool) -> io::Result<impl FnOnce() + Send> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()?;
    let stopped = runtime.block_on(async { listen_for_stop(heeds_hangup) })?;
    Ok(move || runtime.block_on(stopped))
}

#[cfg(unix)]
fn listen_for_stop(heeds_hangup: bool) -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
    let hangup = heeds_hangup
        .then(|| signal(SignalKind::hangup()))
        .transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup?.recv().await } => {}
        }
    })
}

#[cfg(windows)]
fn listen_for_stop(heeds_hangup: bool) -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    let hangup = heeds_hangup
        .then(tokio::signal::windows::ctrl_close)
        .transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            Some(()) = async { hangup?.recv().await } => {}
        }
    })
}
