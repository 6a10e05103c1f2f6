//! Finding the indexed files whose names go on from another file's.

use memoria_store::Result;
use rusqlite::{Connection, params};

/// The paths of a root that continue the stem of `path` with a space, a dash or the like.
pub(crate) fn paths_extending(
    connection: &Connection,
    root: i64,
    path: &str,
) -> Result<Vec<String>> {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let sql = "SELECT path FROM docs WHERE root = ?1 AND path >= ?2 || ' ' AND path < ?2 || '.'";
    let mut statement = connection.prepare_cached(sql)?;
    let paths = statement.query_map(params![root, stem], |row| row.get(0))?;
    Ok(paths.collect::<rusqlite::Result<_>>()?)
}
