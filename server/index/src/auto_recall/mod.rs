//! Finding the memories that nobody asked for: those that bear on a prompt, and those that quote an
//! error. Both look only at what may be offered in the current project, and cost the same in any
//! store.

mod evidence;
mod prompt;
mod quoted_error;
mod words;

use foldhash::HashMap;
use memoria_shared::search::Filter;
use memoria_store::Result;
pub use prompt::{LIKELY, Strength, for_prompt};
pub use quoted_error::quoting;

use crate::db::{Row, Snapshot};
use crate::lookup;

/// A memory that was weighed against a text.
#[derive(Clone, Debug)]
pub struct Weighed {
    pub row: Row,
    pub score: f32,
    /// The words of the text that it has, the weightiest first.
    pub words: Vec<String>,
    /// The heading of the section that matched, if that fits better than the whole memory.
    pub section: Option<String>,
    /// The memory's text from the place that matched onwards.
    pub passage: String,
}

/// What is known of a match before its row is read.
struct Found {
    doc: i64,
    score: f32,
    words: Vec<String>,
    section: Option<String>,
    passage: String,
}

/// The best match in each current memory that passes the filter, best first.
fn best_first(snapshot: &Snapshot, mut found: Vec<Found>, filter: &Filter) -> Result<Vec<Weighed>> {
    if found.is_empty() {
        return Ok(Vec::new());
    }
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    let rows = lookup::among(
        snapshot,
        filter,
        found.iter().map(|found| found.doc),
        usize::MAX,
    )?;
    let mut rows: HashMap<i64, Row> = rows.into_iter().map(|row| (row.doc, row)).collect();
    let with_row = |Found {
                        doc,
                        score,
                        words,
                        section,
                        passage,
                    }| {
        Some(Weighed {
            row: rows.remove(&doc)?,
            score,
            words,
            section,
            passage,
        })
    };
    let mut weighed: Vec<Weighed> = found.into_iter().filter_map(with_row).collect();
    // Ties go to the newest, so that the order never depends on when files were indexed.
    let age = |weighed: &Weighed| (-weighed.row.card.timestamp, weighed.row.card.id.clone());
    weighed.sort_by(|a, b| {
        b.score
            .total_cmp(&a.score)
            .then_with(|| age(a).cmp(&age(b)))
    });
    Ok(weighed)
}
