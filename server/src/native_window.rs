//! A window of Memória's own: the system's web view, showing the local server and nothing else.

use std::io::Cursor;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use memoria_shared::api::notes::is_outside_link;
use memoria_store::Settings;
use tao::dpi::LogicalSize;
use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoop, EventLoopBuilder, EventLoopProxy};
use tao::platform::run_return::EventLoopExtRunReturn;
use tao::window::{Icon, Window, WindowBuilder};
use wry::{NewWindowResponse, WebContext, WebView, WebViewBuilder};

use crate::http::Server;

const TITLE: &str = "Memória";
const LOOK_INTERVAL: Duration = Duration::from_millis(200);

/// What another thread can ask of the window.
pub enum Request {
    Close,
    Announce(String),
}

pub struct NativeWindow {
    // Fields are dropped in this order, which the web view needs.
    view: WebView,
    _context: WebContext,
    window: Window,
    events: EventLoop<Request>,
    #[cfg(target_os = "macos")]
    _menu: muda::Menu,
}

impl NativeWindow {
    /// Opens the window, or fails where there is no display or no web view. Only the main thread
    /// may call this.
    pub fn open(server: &Server, settings: &Settings) -> anyhow::Result<Self> {
        // GTK is started here, because tao would panic if starting it failed.
        #[cfg(target_os = "linux")]
        gtk::init()?;
        let events = EventLoopBuilder::with_user_event().build();
        let window = WindowBuilder::new()
            .with_title(TITLE)
            .with_window_icon(Some(icon()?))
            .with_inner_size(LogicalSize::new(1280, 820))
            .with_min_inner_size(LogicalSize::new(380, 480))
            .build(&events)?;
        // WebView2 would otherwise keep its files beside the program.
        let mut context = WebContext::new(
            settings
                .path_variable("LOCALAPPDATA")
                .map(|data| data.join("memoria")),
        );
        let (own, own_too) = (server.origin(), server.origin());
        let view = WebViewBuilder::new_with_web_context(&mut context)
            .with_url(server.url())
            .with_incognito(true)
            .with_clipboard(true)
            .with_navigation_handler(move |url| follow(&url, &own))
            .with_new_window_req_handler(move |url, _| {
                follow(&url, &own_too);
                NewWindowResponse::Deny
            });
        Ok(Self {
            view: attach(view, &window)?,
            _context: context,
            window,
            events,
            #[cfg(target_os = "macos")]
            _menu: mac_menu()?,
        })
    }

    pub fn remote(&self) -> EventLoopProxy<Request> {
        self.events.create_proxy()
    }

    /// Runs the window until it is closed.
    pub fn run(mut self) {
        self.events.run_return(|event, _, flow| {
            *flow = ControlFlow::Wait;
            match event {
                Event::UserEvent(Request::Announce(news)) => {
                    self.window.set_title(&format!("{TITLE} · {news}"))
                }
                Event::UserEvent(Request::Close)
                | Event::WindowEvent {
                    event: WindowEvent::CloseRequested,
                    ..
                } => {
                    *flow = ControlFlow::Exit;
                }
                _ => {}
            }
        });
    }

    /// Whether the page comes to show `text` within `patience`.
    pub fn shows(mut self, text: &str, patience: Duration) -> bool {
        let script = format!(
            "document.body.innerText.includes({})",
            serde_json::Value::from(text)
        );
        let (started, (answer, answers)) = (Instant::now(), mpsc::channel());
        let (mut next_look, mut is_shown) = (started, false);
        self.events.run_return(|_, _, flow| {
            if next_look <= Instant::now() {
                next_look = Instant::now() + LOOK_INTERVAL;
                let answer = answer.clone();
                // The script fails while the page is loading, and the next try makes up for that.
                let _ = self
                    .view
                    .evaluate_script_with_callback(&script, move |result| {
                        drop(answer.send(result))
                    });
            }
            is_shown |= answers.try_iter().any(|result| result == "true");
            let is_over = is_shown || started.elapsed() > patience;
            *flow = if is_over {
                ControlFlow::Exit
            } else {
                ControlFlow::WaitUntil(next_look)
            };
        });
        is_shown
    }
}

#[derive(Debug, PartialEq)]
enum Destination {
    Here,
    Browser,
    Nowhere,
}

fn destination(url: &str, origin: &str) -> Destination {
    if url
        .strip_prefix(origin)
        .is_some_and(|path| path.starts_with('/'))
    {
        Destination::Here
    } else if is_outside_link(url) {
        Destination::Browser
    } else {
        Destination::Nowhere
    }
}

/// Hands an outside link to the browser. Returns whether the window itself may go there.
fn follow(url: &str, origin: &str) -> bool {
    let destination = destination(url, origin);
    if destination == Destination::Browser {
        let _ = open::that_detached(url);
    }
    destination == Destination::Here
}

fn icon() -> anyhow::Result<Icon> {
    let mut reader =
        png::Decoder::new(Cursor::new(include_bytes!("../../packaging/icon.png"))).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels)?;
    Ok(Icon::from_rgba(pixels, frame.width, frame.height)?)
}

/// Attaches the web view through GTK, which works on Wayland as well as X11.
#[cfg(target_os = "linux")]
fn attach(view: WebViewBuilder, window: &Window) -> anyhow::Result<WebView> {
    use anyhow::Context;
    use tao::platform::unix::WindowExtUnix;
    use wry::WebViewBuilderExtUnix;
    Ok(view.build_gtk(
        window
            .default_vbox()
            .context("the window has no container")?,
    )?)
}

#[cfg(not(target_os = "linux"))]
fn attach(view: WebViewBuilder, window: &Window) -> anyhow::Result<WebView> {
    Ok(view.build(window)?)
}

/// On macOS the keys for copying, pasting and quitting work only through a menu.
#[cfg(target_os = "macos")]
fn mac_menu() -> muda::Result<muda::Menu> {
    use muda::{Menu, PredefinedMenuItem as Item, Submenu};
    let program = Submenu::with_items(
        TITLE,
        true,
        &[
            &Item::hide(None),
            &Item::close_window(None),
            &Item::quit(None),
        ],
    )?;
    let edit = Submenu::with_items(
        "Edit",
        true,
        &[&Item::undo(None), &Item::redo(None), &Item::separator()],
    )?;
    edit.append_items(&[
        &Item::cut(None),
        &Item::copy(None),
        &Item::paste(None),
        &Item::select_all(None),
    ])?;
    let menu = Menu::with_items(&[&program, &edit])?;
    menu.init_for_nsapp();
    Ok(menu)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_server_s_own_pages_stay_in_the_window() {
        let goes = |url| destination(url, "http://127.0.0.1:80");
        assert_eq!(goes("http://127.0.0.1:80/#note"), Destination::Here);
        assert_eq!(goes("http://127.0.0.1:8080/"), Destination::Browser);
        assert_eq!(goes("https://example.com/"), Destination::Browser);
        assert_eq!(goes("file:///notes/a.md"), Destination::Nowhere);
    }
}
