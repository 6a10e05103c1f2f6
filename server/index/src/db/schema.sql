-- A row depends on one file. Epics, links and supersession are resolved when they are asked for.
CREATE TABLE docs (
    id          INTEGER PRIMARY KEY, -- ids are never reused: a file that changes gets a new id
    root        INTEGER NOT NULL,
    path        TEXT NOT NULL,
    stamp       INTEGER NOT NULL, -- hash of the file's times, size and inode; 0 if too fresh
    digest      INTEGER NOT NULL, -- hash of the file's bytes and date
    served      INTEGER NOT NULL, -- 0 for a file that is only reported
    project_key INTEGER NOT NULL,
    folder_key  INTEGER NOT NULL, -- project of the file's folder; its header may name another
    other_keys  TEXT,             -- JSON: other projects that its header may name; 0 for any
    time        INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    pinned      INTEGER NOT NULL,
    retired     INTEGER NOT NULL,
    archived    INTEGER NOT NULL,
    task        TEXT,             -- the tickets' identities, which all their spellings share
    epic        TEXT,
    task_name   TEXT,             -- the tickets as the file spells them
    epic_name   TEXT,
    title_key   INTEGER NOT NULL, -- the facets that a note superseding this one would have
    stem_key    INTEGER NOT NULL,
    cost        REAL,
    date        TEXT NOT NULL,
    project     TEXT NOT NULL,
    title       TEXT NOT NULL,
    description TEXT,
    names       TEXT NOT NULL,    -- the document's name and aliases, one a line
    links       TEXT NOT NULL,    -- link targets as written, one a line
    supersedes  TEXT NOT NULL,    -- superseded notes as written, one a line
    details     TEXT NOT NULL,    -- JSON
    problems    TEXT,             -- JSON
    facets      BLOB NOT NULL     -- the document's keys in facets, to delete them by
);
CREATE INDEX docs_by_path ON docs (root, path, stamp);
CREATE INDEX docs_by_time ON docs (time);
CREATE INDEX docs_by_project ON docs (project_key, time);
CREATE INDEX docs_by_task ON docs (task) WHERE task IS NOT NULL;
CREATE INDEX docs_by_epic ON docs (epic) WHERE epic IS NOT NULL;
CREATE INDEX docs_with_problems ON docs (root) WHERE problems IS NOT NULL;

CREATE TABLE facets (key INTEGER NOT NULL, doc INTEGER NOT NULL, PRIMARY KEY (key, doc)) WITHOUT ROWID;

-- The phrases that set rules off, by the project in which each rule holds.
CREATE TABLE phrases (
    project INTEGER NOT NULL, doc INTEGER NOT NULL, phrase TEXT NOT NULL, PRIMARY KEY (project, doc, phrase)
) WITHOUT ROWID;
CREATE INDEX phrases_by_doc ON phrases (doc);

-- A document's text, in stretches short enough to rank. The id is a PartId.
CREATE TABLE parts (
    id           INTEGER PRIMARY KEY,
    recall_group INTEGER, -- its root and project, if it may be offered unasked
    title        TEXT NOT NULL,
    labels       TEXT NOT NULL,
    text         TEXT NOT NULL
);

-- Which parts have a term. The table is given a code for each of our analyser's terms.
CREATE VIRTUAL TABLE postings USING fts5(terms, content='', detail=none, columnsize=0, tokenize=ascii);
INSERT INTO postings (postings, rank) VALUES ('hashsize', 8388608);

-- How many parts have a term. FTS5 would have to count them on each query.
CREATE TABLE terms (term TEXT PRIMARY KEY, parts INTEGER NOT NULL) WITHOUT ROWID;

-- The roots that have been swept in full.
CREATE TABLE roots (key INTEGER PRIMARY KEY, swept_on INTEGER NOT NULL);

CREATE TABLE totals (
    parts    INTEGER NOT NULL,
    words    INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    next_doc INTEGER NOT NULL,
    identity INTEGER NOT NULL -- tells this index's ids from another generation's
);
INSERT INTO totals VALUES (0, 0, random() & 0xffffffffffff, 1, random());
