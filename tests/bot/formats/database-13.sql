PRAGMA application_id = 1265527143;
PRAGMA user_version = 13;
BEGIN TRANSACTION;
CREATE TABLE askers (
    turn INTEGER PRIMARY KEY,               -- a person's lowest is the first to go
    person INTEGER NOT NULL,                -- 0 for those who have been forgotten
    key TEXT NOT NULL REFERENCES questions ON DELETE CASCADE,
    UNIQUE (key, person)
);
CREATE TABLE boards (
    turn INTEGER PRIMARY KEY,               -- a person's highest is in front
    person INTEGER NOT NULL,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    state TEXT NOT NULL,
    since INTEGER NOT NULL,
    UNIQUE (person, kind, id)
);
CREATE TABLE chats (id INTEGER PRIMARY KEY, language TEXT, theme TEXT, zone TEXT, greeted INTEGER NOT NULL DEFAULT 0, title TEXT NOT NULL DEFAULT '', topic INTEGER, key TEXT, games INTEGER NOT NULL DEFAULT 1);
INSERT INTO "chats" VALUES(-1,NULL,NULL,NULL,0,'',NULL,NULL,1);
CREATE TABLE coaches (
    person INTEGER NOT NULL,
    chat INTEGER NOT NULL,
    used INTEGER NOT NULL,
    PRIMARY KEY (person, chat)
) WITHOUT ROWID;
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,           -- ids are on buttons, so none is ever used again
    turn INTEGER NOT NULL,                          -- a person's highest is the one that they work on
    used INTEGER NOT NULL,
    person INTEGER NOT NULL,
    chat INTEGER NOT NULL,
    language TEXT NOT NULL,
    count INTEGER NOT NULL,
    selection TEXT NOT NULL,                        -- the kind and level, as in a start link
    tasks TEXT NOT NULL,                            -- JSON: the position, kind and level of each
    minutes INTEGER NOT NULL,                       -- of a contest, or 0
    due TEXT,                                       -- the deadline by the group's clock, as 2027-03-26T18:00:00
    posted INTEGER,                                 -- the first puzzle of the set that it became
    message INTEGER                                 -- on which Post was tapped
);
CREATE TABLE duels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- never used again, since buttons carry it
    chat INTEGER NOT NULL,
    topic INTEGER,
    language TEXT NOT NULL,
    position TEXT NOT NULL,                 -- the board and the route
    first INTEGER NOT NULL,                 -- who moves first; 0 for the bot, or for a seat that anybody may take
    first_name TEXT NOT NULL,
    second INTEGER NOT NULL,
    second_name TEXT NOT NULL,
    stage TEXT NOT NULL,
    level TEXT,                             -- the bot's
    challenger INTEGER NOT NULL,            -- a seat: 0 is the first mover's
    is_start_named INTEGER NOT NULL,
    loser INTEGER,                          -- a seat
    message INTEGER,
    used INTEGER NOT NULL,
    due INTEGER                             -- when it ends by itself; NULL once it is over
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, person INTEGER NOT NULL, position TEXT NOT NULL, used INTEGER NOT NULL
, former_route TEXT NOT NULL DEFAULT '[]');
CREATE TABLE groups (turn INTEGER PRIMARY KEY, chat INTEGER NOT NULL UNIQUE);
CREATE TABLE host (
    person INTEGER,                         -- NULL until someone follows the link
    language TEXT,
    online INTEGER,                         -- when the bot last had all its updates; NULL while there is no host
    invitation TEXT                         -- the hash of the secret in the link that has yet to be followed
);
INSERT INTO "host" VALUES(NULL,NULL,NULL,NULL);
CREATE TABLE inbox (
    place INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    received INTEGER NOT NULL,
    event TEXT,                             -- NULL once it is answered or set aside
    message TEXT,                           -- hashes, by which an edit is told from a repeat
    fingerprint TEXT,
    crashes INTEGER NOT NULL DEFAULT 0,
    sent INTEGER NOT NULL DEFAULT 0         -- how many of its new messages have gone
, replies TEXT, bucket TEXT);
INSERT INTO "inbox" VALUES(1,'forgotten',1805716800,NULL,NULL,NULL,0,0,NULL,NULL);
CREATE TABLE kept_hints (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    person INTEGER NOT NULL,
    hint_kinds TEXT NOT NULL,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
INSERT INTO "kept_hints" VALUES(1,13,'aim move');
CREATE TABLE lessons (
    turn INTEGER PRIMARY KEY,               -- a person's highest is where they stopped
    person INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    route TEXT NOT NULL,
    hint_kinds TEXT NOT NULL,
    mistake INTEGER,
    is_solved INTEGER NOT NULL,             -- this time
    stars INTEGER NOT NULL,                 -- the best of all times
    used INTEGER NOT NULL, former_route TEXT NOT NULL DEFAULT '[]',
    UNIQUE (person, lesson)
);
CREATE TABLE members (
    number INTEGER PRIMARY KEY AUTOINCREMENT,               -- a coach names a pupil by it
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    name TEXT,                                              -- given by the coach
    is_admin INTEGER NOT NULL DEFAULT 0,
    is_told INTEGER NOT NULL DEFAULT 0, is_listed INTEGER NOT NULL DEFAULT 1, is_guest INTEGER NOT NULL DEFAULT 0,                     -- that the group's admins see their progress
    UNIQUE (chat, person)
);
INSERT INTO "members" VALUES(1,-1,11,NULL,0,0,1,0);
INSERT INTO "members" VALUES(2,-1,12,NULL,0,0,1,1);
CREATE TABLE memos (
    message TEXT PRIMARY KEY,
    person INTEGER NOT NULL,
    written INTEGER NOT NULL,
    kind TEXT,
    id INTEGER,
    before TEXT NOT NULL DEFAULT '[]',
    after TEXT NOT NULL DEFAULT '[]',
    was_attempt INTEGER NOT NULL DEFAULT 0,
    command TEXT,
    question TEXT
) WITHOUT ROWID;
CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL, solved_earlier INTEGER NOT NULL DEFAULT 0, language TEXT);
INSERT INTO "people" VALUES(11,'Pupil',0,'en');
INSERT INTO "people" VALUES(12,'Guest',0,'en');
CREATE TABLE pictures (
    turn INTEGER PRIMARY KEY,               -- the lowest is the first to go
    key TEXT NOT NULL UNIQUE,               -- a hash of the scene
    file_id TEXT NOT NULL,
    edition TEXT NOT NULL,                  -- a hash of the drawing code and the token
    used INTEGER NOT NULL
);
CREATE TABLE prompts (
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    command TEXT NOT NULL,
    question TEXT NOT NULL,
    first_tap INTEGER,
    picker INTEGER,
    asked INTEGER NOT NULL,
    name TEXT NOT NULL,                         -- shown with a first tap in a group
    PRIMARY KEY (chat, person)
) WITHOUT ROWID;
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- ids are on buttons, so none is ever used again
    key TEXT NOT NULL UNIQUE,
    chat INTEGER NOT NULL,
    topic INTEGER,
    language TEXT NOT NULL,
    position TEXT NOT NULL,
    level TEXT,
    post INTEGER,
    created INTEGER NOT NULL,
    revealed INTEGER NOT NULL DEFAULT 0
, first INTEGER, deadline INTEGER, is_contest INTEGER NOT NULL DEFAULT 0, is_uncounted INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL DEFAULT 'target', is_withdrawn INTEGER NOT NULL DEFAULT 0, copy_of INTEGER);
INSERT INTO "puzzles" VALUES(1,'131313131313131313131313',-1,NULL,'en','8x8;0,27;;;;',NULL,1,1805716800,0,1,1805717700,1,0,'target',0,NULL);
CREATE TABLE questions (key TEXT PRIMARY KEY, position TEXT NOT NULL, used INTEGER NOT NULL, has_askers INTEGER NOT NULL DEFAULT 0);
CREATE TABLE racers (
    race INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    person INTEGER NOT NULL,
    route TEXT NOT NULL,                            -- JSON: its squares, from the start
    PRIMARY KEY (race, person)
) WITHOUT ROWID;
CREATE TABLE races (
    id INTEGER PRIMARY KEY AUTOINCREMENT,           -- ids are on buttons, so none is ever used again
    chat INTEGER NOT NULL,
    topic INTEGER,
    language TEXT NOT NULL,
    position TEXT NOT NULL,                         -- this and the next two are as in `puzzles`
    kind TEXT NOT NULL,
    level TEXT,
    first INTEGER,                                  -- the round that began its tally, or NULL if this one does
    deadline INTEGER NOT NULL,
    post INTEGER DEFAULT 0,                         -- its message: 0 while on its way, NULL if unknown
    has_pointer INTEGER NOT NULL DEFAULT 0,         -- a second /race has been answered with a message
    ended INTEGER,
    winner INTEGER,
    winner_name TEXT
);
CREATE TABLE reminders (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,   -- the first of its set
    person INTEGER NOT NULL,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
CREATE TABLE results (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    person INTEGER NOT NULL,
    chat INTEGER NOT NULL,                  -- the puzzle's, repeated so that one index answers /top
    route TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    solved INTEGER, mistake INTEGER, hint_kinds TEXT NOT NULL DEFAULT '', faults TEXT NOT NULL DEFAULT '', was_ranked INTEGER NOT NULL DEFAULT 0, played INTEGER, former_route TEXT NOT NULL DEFAULT '[]', is_aided INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,11,-1,'[0]',0,NULL,NULL,'','',0,NULL,'[]',0);
INSERT INTO "results" VALUES(1,12,-1,'[0]',0,NULL,NULL,'','',0,NULL,'[]',0);
CREATE TABLE schedules (
    chat INTEGER PRIMARY KEY,
    topic INTEGER,
    language TEXT NOT NULL,
    time TEXT NOT NULL,
    level TEXT NOT NULL,
    due INTEGER,                            -- NULL while paused or waiting for a time zone
    puzzle INTEGER,
    untried INTEGER NOT NULL
, trouble TEXT NOT NULL DEFAULT '', count INTEGER NOT NULL DEFAULT 1, days TEXT NOT NULL DEFAULT '0123456', kind TEXT NOT NULL DEFAULT 'route');
CREATE INDEX inbox_by_message ON inbox (message);
CREATE INDEX puzzles_by_chat ON puzzles (chat, revealed);
CREATE INDEX results_by_person ON results (person);
CREATE INDEX results_ranked_early ON results (puzzle) WHERE was_ranked;
CREATE INDEX puzzles_by_set ON puzzles (first);
CREATE INDEX puzzles_by_deadline ON puzzles (deadline) WHERE NOT revealed AND deadline NOT NULL;
CREATE INDEX askers_by_person ON askers (person);
CREATE INDEX inbox_by_bucket ON inbox (bucket);
CREATE INDEX games_by_person ON games (person, used);
CREATE INDEX memos_by_person ON memos (person, written);
CREATE INDEX prompts_by_person ON prompts (person, asked);
CREATE INDEX members_by_person ON members (person);
CREATE UNIQUE INDEX chats_by_key ON chats (key);
CREATE INDEX drafts_by_person ON drafts (person, turn);
CREATE INDEX drafts_by_set ON drafts (posted);
CREATE INDEX reminders_by_person ON reminders (person);
CREATE INDEX results_by_chat ON results (chat, person, solved, is_aided);
CREATE INDEX races_by_chat ON races (chat);
CREATE INDEX races_by_deadline ON races (deadline) WHERE ended IS NULL;
CREATE INDEX duels_by_chat ON duels (chat, used);
CREATE INDEX duels_by_due ON duels (due) WHERE due IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('members',3);
INSERT INTO "sqlite_sequence" VALUES('puzzles',1);
COMMIT;
