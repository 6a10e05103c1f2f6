-- What the index of conversations has beside the usual tables, whose documents are its stretches.
CREATE TABLE IF NOT EXISTS places (root INTEGER PRIMARY KEY, place TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS transcripts (
    key          INTEGER PRIMARY KEY, -- hash of the path
    path         TEXT NOT NULL,
    stamp        INTEGER NOT NULL,    -- 0 if the file has not been read to its end
    id           TEXT NOT NULL,       -- empty until the transcript says which conversation it is
    forgotten    INTEGER NOT NULL,
    root         INTEGER,             -- null if there is nothing to show
    time         INTEGER NOT NULL,
    conversation TEXT                 -- JSON
);
CREATE INDEX IF NOT EXISTS transcripts_by_id ON transcripts (id);
CREATE INDEX IF NOT EXISTS transcripts_by_root ON transcripts (root, time);
CREATE INDEX IF NOT EXISTS transcripts_by_branch ON transcripts (root, conversation ->> 'branch', time);

-- Where reading stopped, and what is needed to go on from there.
CREATE TABLE IF NOT EXISTS bookmarks (transcript INTEGER PRIMARY KEY, bookmark TEXT NOT NULL);

-- The failures that a conversation got past, by a hash of the program and its error.
CREATE TABLE IF NOT EXISTS fixes (
    error INTEGER NOT NULL, transcript INTEGER NOT NULL, fix TEXT NOT NULL, PRIMARY KEY (error, transcript)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS fixes_by_transcript ON fixes (transcript);
