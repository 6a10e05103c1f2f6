//! Conditions on documents. Users' text enters them only as parameters.

use std::rc::Rc;

use memoria_format::filter::{Condition, conditions};
use memoria_format::project_name::project_key;
use memoria_format::util::hash;
use memoria_shared::search::Filter;
use memoria_shared::ticket::TicketKey;
use rusqlite::ToSql;
use rusqlite::types::{Assign, Value};

use super::{Facet, Snapshot};

/// A condition on the row `d` of `docs`.
#[derive(Clone)]
pub struct Clause {
    pub(super) sql: String,
    parameters: Vec<Rc<dyn ToSql>>,
}

impl Clause {
    #[must_use]
    pub(super) fn and<T: ToSql + 'static>(
        mut self,
        sql: &str,
        parameters: impl IntoIterator<Item = T>,
    ) -> Self {
        self.sql = format!("{} AND {sql}", self.sql);
        self.parameters.extend(
            parameters
                .into_iter()
                .map(|parameter| Rc::new(parameter) as Rc<dyn ToSql>),
        );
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

    /// Keeps the documents of a task. A bare number such as `#12` selects it in every project.
    #[must_use]
    pub fn of_task(self, task: &TicketKey) -> Self {
        match task.is_local() {
            true => self.and("d.task NOT NULL AND d.task_name = ?", [task.to_string()]),
            false => self.and("d.task = ?", [task.identity()]),
        }
    }

    /// Narrows the clause to documents that have one of these facets.
    #[must_use]
    pub fn having<'a>(self, facets: impl IntoIterator<Item = Facet<'a>>) -> Self {
        self.and(
            "d.id IN (SELECT doc FROM facets WHERE key IN rarray(?))",
            [array(facets.into_iter().map(Facet::key))],
        )
    }

    #[must_use]
    pub fn at(self, root: i64, relative: &str) -> Self {
        self.and(
            "d.root = ? AND d.path = ?",
            [Value::from(root), Value::from(relative.to_owned())],
        )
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
    numbers
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(",")
}

impl Snapshot<'_> {
    /// The condition that every query starts from: the roots and projects that the viewer may see.
    /// A `+` keeps SQLite from choosing an index by a column that most rows share.
    pub(super) fn visible_as(&self, row: &str) -> String {
        let roots = list(self.root_keys.iter().copied());
        let hidden = list(
            self.scope
                .hidden_projects
                .iter()
                .map(|key| hash(key.as_bytes())),
        );
        let is_open =
            format!("+{row}.project_key NOT IN ({hidden}) AND {row}.folder_key NOT IN ({hidden})");
        let is_in_doubt = format!(
            "{row}.other_keys NOT NULL AND EXISTS (SELECT 1 FROM json_each({row}.other_keys) WHERE value IN (0, {hidden}))"
        );
        let is_open = if hidden.is_empty() {
            is_open
        } else {
            format!("{is_open} AND NOT ({is_in_doubt})")
        };
        format!("{row}.served AND +{row}.root IN ({roots}) AND {is_open}")
    }

    /// The epic of `d`: its own, or the newest that another note gives its task.
    pub(super) fn epic(&self, column: &str) -> String {
        let visible = self.visible_as("e");
        let inherited = format!(
            "SELECT e.{column} FROM docs e WHERE e.task = d.task AND +e.epic NOT NULL AND {visible} ORDER BY +e.time DESC, e.path"
        );
        format!("coalesce(d.{column}, iif(d.task NOT NULL, ({inherited}), NULL))")
    }

    pub fn visible(&self) -> Clause {
        Clause {
            sql: self.visible_as("d"),
            parameters: Vec::new(),
        }
    }

    /// The visible documents that pass a filter. Superseded ones are left out only by
    /// [`crate::lookup`].
    pub fn matching(&self, filter: &Filter) -> Clause {
        conditions(filter, |name| name)
            .iter()
            .fold(self.visible(), |clause, condition| {
                self.with(clause, condition)
            })
    }

    fn with(&self, clause: Clause, condition: &Condition) -> Clause {
        match condition {
            Condition::Project(names) => {
                let keys = list(names.iter().map(|name| hash(project_key(name).as_bytes())));
                clause.and_plain(&format!("d.project_key IN ({keys})"))
            }
            Condition::Source(sources) => {
                let roots = self
                    .scope
                    .roots
                    .iter()
                    .zip(&self.root_keys)
                    .filter(|(root, _)| sources.contains(&root.policy.source));
                let unindexed = if sources.contains(&self.scope.notes().policy.source) {
                    "+"
                } else {
                    ""
                };
                clause.and_plain(&format!(
                    "{unindexed}d.root IN ({})",
                    list(roots.map(|(_, key)| *key))
                ))
            }
            Condition::Kind(kinds) => {
                let places = vec!["?"; kinds.len()].join(",");
                clause.and(
                    &format!("d.kind IN ({places})"),
                    kinds.iter().map(|kind| kind.as_str()),
                )
            }
            Condition::Task(task) => clause.of_task(task),
            Condition::Epic(epic) if epic.is_local() => clause.and(
                &format!("{} = ?", self.epic("epic_name")),
                [epic.to_string()],
            ),
            Condition::Epic(epic) => {
                let near = "SELECT id FROM docs WHERE epic = ? UNION SELECT id FROM docs WHERE task IN (SELECT task FROM docs WHERE epic = ?)";
                clause.and(
                    &format!("d.id IN ({near}) AND {} = ?", self.epic("epic")),
                    vec![epic.identity(); 3],
                )
            }
            Condition::Since(second) => clause.and("d.time >= ?", [*second]),
            Condition::Until(second) => clause.and("d.time < ?", [*second]),
            Condition::Current => clause.and_plain("NOT d.retired"),
            Condition::Archived(true) => clause.and_plain("d.archived"),
            Condition::Archived(false) => clause.and_plain("NOT d.archived"),
        }
    }
}
