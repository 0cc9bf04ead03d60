-- Times are Unix seconds. A `position` or `question` is a line of `bot.domain.codes`.
CREATE TABLE inbox (
    place INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    received INTEGER NOT NULL,
    event TEXT,                             -- NULL once it is answered or set aside
    message TEXT,                           -- hashes, by which an edit is told from a repeat
    fingerprint TEXT,
    crashes INTEGER NOT NULL DEFAULT 0,
    sent INTEGER NOT NULL DEFAULT 0         -- how many of its new messages have gone
);
CREATE INDEX inbox_by_message ON inbox (message);

CREATE TABLE questions (key TEXT PRIMARY KEY, position TEXT NOT NULL, used INTEGER NOT NULL);

CREATE TABLE memos (
    key TEXT PRIMARY KEY, person INTEGER NOT NULL, value TEXT NOT NULL, written INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE chats (id INTEGER PRIMARY KEY, language TEXT, theme TEXT, zone TEXT);

CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL);

CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- ids are on buttons, so none is ever used again
    key TEXT NOT NULL UNIQUE,
    chat INTEGER NOT NULL,
    topic INTEGER,
    language TEXT NOT NULL,
    position TEXT NOT NULL,
    has_stars INTEGER NOT NULL,
    level TEXT,
    post INTEGER,
    created INTEGER NOT NULL,
    revealed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX puzzles_by_chat ON puzzles (chat, revealed);

CREATE TABLE results (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    person INTEGER NOT NULL,
    chat INTEGER NOT NULL,                  -- the puzzle's, repeated so that one index answers /top
    route TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    hints INTEGER NOT NULL DEFAULT 0,
    solved INTEGER,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
CREATE INDEX results_by_chat ON results (chat, person, solved);
CREATE INDEX results_by_person ON results (person);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, person INTEGER NOT NULL, position TEXT NOT NULL, used INTEGER NOT NULL
);

CREATE TABLE focus (person INTEGER PRIMARY KEY, kind TEXT NOT NULL, id INTEGER NOT NULL);

CREATE TABLE schedules (
    chat INTEGER PRIMARY KEY,
    topic INTEGER,
    language TEXT NOT NULL,
    weekday INTEGER,
    time TEXT NOT NULL,
    level TEXT NOT NULL,
    due INTEGER,                            -- NULL while paused or waiting for a time zone
    puzzle INTEGER,
    untried INTEGER NOT NULL
);
