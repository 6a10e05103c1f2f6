//! The view, the filters and the selection, kept in the page's address so that Back and reload
//! work.

use leptos::prelude::window;
use memoria_shared::api::browse::{Column, Subject};
use memoria_shared::conversation::split_id;
use memoria_shared::kind::{Kind, Source};
use memoria_shared::search::Filter;
use web_sys::UrlSearchParams;

use crate::place::{self, Place};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Map,
    List,
    Today,
    Review,
    Activity,
    Conversations,
}

impl View {
    pub const ALL: [Self; 6] = [
        Self::Map,
        Self::List,
        Self::Today,
        Self::Review,
        Self::Activity,
        Self::Conversations,
    ];

    pub fn name(self) -> &'static str {
        [
            "map",
            "list",
            "today",
            "review",
            "activity",
            "conversations",
        ][self as usize]
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Period {
    #[default]
    Always,
    /// The given number of days, ending with today.
    LastDays(i32),
    /// A range in Unix seconds, which excludes its end.
    Between(i64, i64),
}

impl Period {
    pub fn parse(text: &str) -> Option<Self> {
        match text.split_once('_') {
            Some((since, until)) => Some(Self::Between(since.parse().ok()?, until.parse().ok()?)),
            None => text
                .parse::<u16>()
                .ok()
                .map(|days| Self::LastDays(days.into())),
        }
    }

    pub fn written(self) -> Option<String> {
        match self {
            Self::Always => None,
            Self::LastDays(days) => Some(days.to_string()),
            Self::Between(since, until) => Some(format!("{since}_{until}")),
        }
    }

    fn limits(self) -> (Option<i64>, Option<i64>) {
        match self {
            Self::Always => (None, None),
            Self::LastDays(days) => {
                let now = js_sys::Date::new_0();
                let (month, day) = (now.get_month() as i32, now.get_date() as i32);
                let midnight = |day| {
                    let start =
                        js_sys::Date::new_with_year_month_day(now.get_full_year(), month, day);
                    Some(start.get_time() as i64 / 1000)
                };
                (midnight(day - days + 1), midnight(day + 1))
            }
            Self::Between(since, until) => (Some(since), Some(until)),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Filters {
    pub project: Option<String>,
    pub epic: Option<String>,
    pub task: Option<String>,
    pub period: Period,
    pub source: Option<Source>,
    pub kinds: Vec<Kind>,
}

impl Filters {
    /// Selects the notes of a project, an epic or a task.
    pub fn of(subject: &Subject) -> Self {
        let name = Some(subject.name().to_owned());
        match subject {
            Subject::Project(_) => Self {
                project: name,
                ..Self::default()
            },
            Subject::Epic(_) => Self {
                epic: name,
                ..Self::default()
            },
            Subject::Task(_) => Self {
                task: name,
                ..Self::default()
            },
            Subject::Note(_) | Subject::Topic(_) => Self::default(),
        }
    }

    pub fn to_filter(&self) -> Filter {
        let (since, until) = self.period.limits();
        Filter {
            projects: self.project.iter().cloned().collect(),
            kinds: self.kinds.clone(),
            sources: self.source.into_iter().collect(),
            task: self.task.clone(),
            epic: self.epic.clone(),
            since,
            until,
            ..Filter::default()
        }
    }
}

/// How the list is sorted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Order {
    pub column: Column,
    pub descending: bool,
}

impl Default for Order {
    fn default() -> Self {
        Self {
            column: Column::Date,
            descending: true,
        }
    }
}

impl Order {
    /// Reads a column's name, which has a minus before it if the order is descending.
    fn parse(text: &str) -> Option<Self> {
        Some(Self {
            column: serde_json::from_value(text.trim_start_matches('-').into()).ok()?,
            descending: text.starts_with('-'),
        })
    }

    fn written(self) -> Option<String> {
        let column = serde_json::to_value(self.column).ok()?;
        let sign = if self.descending { "-" } else { "" };
        Some(format!("{sign}{}", column.as_str()?)).filter(|_| self != Self::default())
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Address {
    pub view: View,
    pub filters: Filters,
    pub order: Order,
    pub selected: Option<Subject>,
    /// The heading or block of the selected note that a link led to.
    pub anchor: Option<String>,
    /// The depth of focus mode, if it is on.
    pub focus: Option<u8>,
    /// The id of the conversation being read, perhaps with a turn. A note may be open beside it.
    pub conversation: Option<String>,
}

pub const DEEPEST_FOCUS: u8 = 3;

pub fn parameters() -> UrlSearchParams {
    UrlSearchParams::new_with_str(&window().location().search().unwrap_or_default())
        .expect("any text is a query")
}

fn fragment() -> Option<String> {
    let hash = window().location().hash().ok()?;
    Some(
        js_sys::decode_uri_component(hash.strip_prefix('#')?)
            .ok()?
            .into(),
    )
}

impl Address {
    pub fn read() -> Self {
        let parameters = parameters();
        let get = |name| parameters.get(name);
        let selected = (get("note").map(Subject::Note))
            .or_else(|| get("open-project").map(Subject::Project))
            .or_else(|| get("open-epic").map(Subject::Epic))
            .or_else(|| get("open-task").map(Subject::Task))
            .or_else(|| get("open-topic").map(Subject::Topic));
        Self {
            view: View::ALL
                .into_iter()
                .find(|view| get("view").as_deref() == Some(view.name()))
                .unwrap_or_default(),
            filters: Filters {
                project: get("project"),
                epic: get("epic"),
                task: get("task"),
                period: get("period")
                    .and_then(|period| Period::parse(&period))
                    .unwrap_or_default(),
                source: get("source").and_then(|source| Source::parse(&source)),
                kinds: get("type")
                    .unwrap_or_default()
                    .split('.')
                    .filter_map(Kind::parse)
                    .collect(),
            },
            focus: get("focus")
                .and_then(|depth| depth.parse().ok())
                .filter(|depth| (1..=DEEPEST_FOCUS).contains(depth)),
            order: get("sort")
                .and_then(|order| Order::parse(&order))
                .unwrap_or_default(),
            selected,
            anchor: fragment(),
            conversation: get("conversation"),
        }
        .with_conversation_in_its_view()
    }

    /// A selected conversation opens in its own view, since the panel is too small for one.
    pub fn with_conversation_in_its_view(mut self) -> Self {
        let is_conversation =
            |subject: &mut Subject| matches!(subject, Subject::Note(id) if split_id(id).is_some());
        if let Some(subject) = self.selected.take_if(is_conversation) {
            (self.view, self.conversation) = (View::Conversations, Some(subject.name().to_owned()));
        }
        self.conversation
            .take_if(|_| self.view != View::Conversations);
        self
    }

    fn url(&self) -> String {
        let filters = &self.filters;
        let kinds: Vec<_> = filters.kinds.iter().map(|kind| kind.as_str()).collect();
        let selection = match self.selected {
            Some(Subject::Project(_)) => "open-project",
            Some(Subject::Epic(_)) => "open-epic",
            Some(Subject::Task(_)) => "open-task",
            Some(Subject::Topic(_)) => "open-topic",
            Some(Subject::Note(_)) | None => "note",
        };
        let parameters = UrlSearchParams::new().expect("an empty query");
        for (name, value) in [
            (
                "view",
                (self.view != View::Map).then(|| self.view.name().to_owned()),
            ),
            ("project", filters.project.clone()),
            ("epic", filters.epic.clone()),
            ("task", filters.task.clone()),
            ("period", filters.period.written()),
            (
                "source",
                filters.source.map(|source| source.as_str().to_owned()),
            ),
            ("type", (!kinds.is_empty()).then(|| kinds.join("."))),
            ("sort", self.order.written()),
            (
                selection,
                self.selected
                    .as_ref()
                    .map(|subject| subject.name().to_owned()),
            ),
            ("focus", self.focus.map(|depth| depth.to_string())),
            ("conversation", self.conversation.clone()),
        ] {
            if let Some(value) = value {
                parameters.append(name, &value);
            }
        }
        let url = format!("/?{}", String::from(parameters.to_string()));
        match &self.anchor {
            Some(anchor) => format!("{url}#{}", js_sys::encode_uri_component(anchor)),
            None => url.trim_end_matches('?').to_owned(),
        }
    }

    /// Adds a history entry for this address. It inherits each place whose view still shows what
    /// it showed at `previous`.
    pub fn push(&self, previous: &Self) {
        let same_filters = self.filters == previous.filters;
        let places = [
            (Place::List, same_filters && self.order == previous.order),
            (Place::Map, same_filters && self.focus == previous.focus),
            (
                Place::Panel,
                self.selected == previous.selected && self.anchor == previous.anchor,
            ),
            (Place::Related, self.selected == previous.selected),
        ];
        let entry = place::new_entry(
            places
                .into_iter()
                .filter_map(|(place, holds)| holds.then_some(place)),
        );
        let _ = window()
            .history()
            .and_then(|history| history.push_state_with_url(&entry, "", Some(&self.url())));
    }

    /// Rewrites the page's URL without adding a history entry. Parameters that are not part of an
    /// `Address` are dropped.
    pub fn replace(&self) {
        let entry = Some(place::entry()).filter(|entry| !entry.is_null());
        let entry = entry.unwrap_or_else(|| place::new_entry([]));
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&entry, "", Some(&self.url())));
    }
}
