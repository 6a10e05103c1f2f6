//! Conditions on documents. Users' text enters them only as parameters.

use std::rc::Rc;

use memoria_shared::search::{Archive, Filter};
use memoria_shared::ticket::TicketKey;
use rusqlite::ToSql;
use rusqlite::types::{Assign, Value};

use super::{Facet, Snapshot};
use crate::plumbing::hash;
use crate::project::project_key;

/// A condition on the row `d` of `docs`.
#[derive(Clone)]
pub(crate) struct Clause {
    pub(super) sql: String,
    parameters: Vec<Rc<dyn ToSql>>,
}

impl Clause {
    #[must_use]
    pub(super) fn and<T: ToSql + 'static>(mut self, sql: &str, parameters: impl IntoIterator<Item = T>) -> Self {
        self.sql = format!("{} AND {sql}", self.sql);
        self.parameters.extend(parameters.into_iter().map(|parameter| Rc::new(parameter) as Rc<dyn ToSql>));
        self
    }

    #[must_use]
    pub(super) fn and_plain(self, sql: &str) -> Self {
        self.and::<i64>(sql, [])
    }

    #[must_use]
    pub fn among(self, docs: impl IntoIterator<Item = i64>) -> Self {
        self.and("d.id IN rarray(?)", [array(docs)])
    }

    #[must_use]
    pub fn of_task(self, task: &TicketKey) -> Self {
        self.and("d.task = ?", [task.to_string()])
    }

    /// Has one of these facets.
    #[must_use]
    pub fn having<'a>(self, facets: impl IntoIterator<Item = Facet<'a>>) -> Self {
        self.and("d.id IN (SELECT doc FROM facets WHERE key IN rarray(?))", [array(facets.into_iter().map(Facet::key))])
    }

    /// Has a command or a path that sets it off.
    #[must_use]
    pub fn with_triggers(self) -> Self {
        self.and_plain("coalesce(d.details ->> '$.commands[0]', d.details ->> '$.paths[0]') NOT NULL")
    }

    #[must_use]
    pub fn at(self, root: i64, relative: &str) -> Self {
        self.and("d.root = ? AND d.path = ?", [Value::from(root), Value::from(relative.to_owned())])
    }

    pub(super) fn parameters(&self) -> impl rusqlite::Params {
        rusqlite::params_from_iter(&self.parameters)
    }
}

/// The parameter of `rarray`, in a form that can be bound more than once.
pub(super) struct Numbers(rusqlite::vtab::array::Array);

impl ToSql for Numbers {
    fn to_sql(&self, place: Assign) -> rusqlite::Result<()> {
        Rc::clone(&self.0).into_sql(place)
    }
}

pub(super) fn array(numbers: impl IntoIterator<Item = i64>) -> Numbers {
    Numbers(Rc::new(numbers.into_iter().map(Value::from).collect()))
}

fn list(numbers: impl Iterator<Item = i64>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

impl Snapshot<'_> {
    /// Every query starts from this: the roots and projects that the viewer may see. A `+` keeps SQLite from
    /// choosing an index by a column that most rows share.
    pub(super) fn visible_as(&self, row: &str) -> String {
        let roots = list(self.root_keys.iter().copied());
        let hidden = list(self.scope.hidden_projects.iter().map(|key| hash(key.as_bytes())));
        let is_open = format!("+{row}.project_key NOT IN ({hidden}) AND {row}.folder_key NOT IN ({hidden})");
        format!("{row}.served AND +{row}.root IN ({roots}) AND {is_open}")
    }

    /// The epic of `d`: its own, or the newest that another note gives its task.
    pub(super) fn epic(&self) -> String {
        let visible = self.visible_as("e");
        let inherited = format!(
            "SELECT e.epic FROM docs e WHERE e.task = d.task AND +e.epic NOT NULL AND {visible} ORDER BY +e.time DESC, e.path"
        );
        format!("coalesce(d.epic, iif(d.task NOT NULL, ({inherited}), NULL))")
    }

    pub fn visible(&self) -> Clause {
        Clause { sql: self.visible_as("d"), parameters: Vec::new() }
    }

    /// Of `current_only` it applies the half that one row can tell: [`super::Row`]s say if they are superseded.
    pub fn matching(&self, filter: &Filter) -> Clause {
        let mut clause = self.visible();
        if !filter.projects.is_empty() {
            let keys = list(filter.projects.iter().map(|project| hash(project_key(project).as_bytes())));
            clause = clause.and_plain(&format!("d.project_key IN ({keys})"));
        }
        if !filter.sources.is_empty() {
            let roots =
                self.scope.roots.iter().zip(&self.root_keys).filter(|(root, _)| filter.sources.contains(&root.source));
            let unindexed = if filter.sources.contains(&self.scope.notes().source) { "+" } else { "" };
            clause = clause.and_plain(&format!("{unindexed}d.root IN ({})", list(roots.map(|(_, key)| *key))));
        }
        if !filter.kinds.is_empty() {
            let places = vec!["?"; filter.kinds.len()].join(",");
            clause = clause.and(&format!("d.kind IN ({places})"), filter.kinds.iter().map(|kind| kind.as_str()));
        }
        if let Some(task) = filter.task.as_deref().and_then(TicketKey::new) {
            clause = clause.of_task(&task);
        }
        if let Some(epic) = filter.epic.as_deref().and_then(TicketKey::new) {
            let near = "SELECT id FROM docs WHERE epic = ? UNION SELECT id FROM docs WHERE task IN (SELECT task FROM docs WHERE epic = ?)";
            clause = clause.and(&format!("d.id IN ({near}) AND {} = ?", self.epic()), vec![epic.to_string(); 3]);
        }
        for (sql, bound) in [("d.time >= ?", filter.since), ("d.time < ?", filter.until)] {
            clause = if bound.is_some() { clause.and(sql, bound) } else { clause };
        }
        clause = if filter.current_only { clause.and_plain("NOT d.retired") } else { clause };
        match filter.archive {
            Archive::Without => clause.and_plain("NOT d.archived"),
            Archive::With => clause,
            Archive::Only => clause.and_plain("d.archived"),
        }
    }
}
