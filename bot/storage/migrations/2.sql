ALTER TABLE inbox ADD replies TEXT;         -- stored with the event's effect, and sent in place of a second one
ALTER TABLE results ADD mistake INTEGER;
ALTER TABLE results ADD hint_kinds TEXT NOT NULL DEFAULT '';
UPDATE results SET hint_kinds = CASE hints WHEN 1 THEN 'colour' WHEN 2 THEN 'colour moves' ELSE 'colour moves first-move' END
    WHERE hints > 0;
ALTER TABLE results DROP hints;
ALTER TABLE results ADD faults TEXT NOT NULL DEFAULT '';    -- the kind of each failed attempt
ALTER TABLE results ADD was_ranked INTEGER NOT NULL DEFAULT 0; -- version 1 showed it in /top while its puzzle was open
UPDATE results SET was_ranked = 1 WHERE solved AND puzzle IN (SELECT id FROM puzzles WHERE NOT revealed);
CREATE INDEX results_ranked_early ON results (puzzle) WHERE was_ranked;
ALTER TABLE results ADD played INTEGER;                     -- when a move was last made
UPDATE results SET played = coalesce(solved, (SELECT created FROM puzzles WHERE id = puzzle))
    WHERE solved OR attempts OR route LIKE '%,%';

ALTER TABLE puzzles ADD first INTEGER;                      -- the first puzzle of its set, which may be itself
ALTER TABLE puzzles ADD deadline INTEGER;
ALTER TABLE puzzles ADD is_contest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzles ADD is_withdrawn INTEGER NOT NULL DEFAULT 0;
UPDATE puzzles SET first = id;
CREATE INDEX puzzles_by_set ON puzzles (first);
CREATE INDEX puzzles_by_deadline ON puzzles (deadline) WHERE NOT revealed AND deadline NOT NULL;

CREATE TABLE members (
    number INTEGER PRIMARY KEY AUTOINCREMENT,               -- a coach names a pupil by it
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    name TEXT,                                              -- given by the coach
    is_admin INTEGER NOT NULL DEFAULT 0,
    is_told INTEGER NOT NULL DEFAULT 0,                     -- that the group's admins see their progress
    UNIQUE (chat, person)
);
INSERT INTO members (chat, person) SELECT DISTINCT chat, person FROM results WHERE chat < 0;

ALTER TABLE chats ADD greeted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE schedules ADD trouble TEXT NOT NULL DEFAULT '';
ALTER TABLE schedules ADD count INTEGER NOT NULL DEFAULT 1;
ALTER TABLE schedules ADD days TEXT NOT NULL DEFAULT '0123456';
UPDATE schedules SET days = weekday WHERE weekday NOT NULL;
ALTER TABLE schedules DROP weekday;

-- Version 1 kept no replies. What a waiting event did unseen is undone, so that it can be handled afresh.
CREATE TEMP TABLE undone AS
    SELECT key, CASE WHEN key LIKE 'puzzle/%' THEN value ELSE json_extract(value, '$[1]') END AS made,
        CASE WHEN key LIKE 'reveal/%' THEN value ELSE json_extract(value, '$[0]') END AS revealed,
        json_extract(event, '$.chat.id') AS chat, json_extract(event, '$.time') AS due
    FROM (SELECT id, iif(json_valid(event), event, NULL) AS event FROM inbox) AS inbox JOIN memos ON key IN (
        inbox.id,
        'puzzle/message/' || json_extract(event, '$.chat.id') || '/' || json_extract(event, '$.message_id'),
        'reveal/message/' || json_extract(event, '$.chat.id') || '/' || json_extract(event, '$.message_id')
    ) WHERE event IS NOT NULL;
DELETE FROM undone WHERE made IN (SELECT id FROM puzzles WHERE post IS NOT NULL UNION SELECT puzzle FROM results);
UPDATE schedules SET due = undone.due, puzzle = undone.revealed, untried = max(untried - 1, 0)
    FROM undone WHERE undone.chat = schedules.chat AND undone.due IS NOT NULL;
UPDATE puzzles SET revealed = 0 WHERE id IN (SELECT revealed FROM undone);
DELETE FROM puzzles WHERE id IN (SELECT made FROM undone);
DELETE FROM memos WHERE key IN (SELECT key FROM undone);
DROP TABLE undone;

CREATE TABLE boards (
    turn INTEGER PRIMARY KEY,               -- a person's highest is in front
    person INTEGER NOT NULL,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    state TEXT NOT NULL,
    since INTEGER NOT NULL,
    UNIQUE (person, kind, id)
);
INSERT INTO boards SELECT NULL, person, 'puzzle', puzzle, 'left', 0
    FROM results JOIN puzzles ON id = puzzle WHERE solved IS NULL AND NOT revealed ORDER BY puzzle;
REPLACE INTO boards SELECT NULL, person, kind, id, 'open', 0 FROM focus;
DROP TABLE focus;

ALTER TABLE memos RENAME TO old;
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
INSERT INTO prompts
    SELECT CAST(substr(key, 8) AS INTEGER), person, json_extract(value, '$[0]'), json_extract(value, '$[1]'),
        NULL, NULL, written, ''
    FROM old WHERE key LIKE 'prompt/%' AND value != 'null';
REPLACE INTO prompts
    SELECT chat, tap.person, coalesce(command, 'path'), coalesce(question, '8x8;;;;;'), json_extract(value, '$[0]'),
        CAST(substr(key, 6 + length(chat)) AS INTEGER), written, ''
    FROM (SELECT *, CAST(substr(key, 5) AS INTEGER) AS chat FROM old) AS tap LEFT JOIN prompts USING (chat, person)
    WHERE key LIKE 'tap/%' AND value != 'null' AND written >= coalesce(asked, 0);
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
REPLACE INTO memos (message, person, written, kind, id)
    SELECT substr(key, 16), person, written, 'puzzle', value FROM old
    WHERE key LIKE 'puzzle/message/-%' OR key LIKE 'reveal/message/-%';
REPLACE INTO memos (message, person, written, command, question)
    SELECT substr(key, 19), person, written, json_extract(value, '$[0]'), json_extract(value, '$[1]')
    FROM old WHERE key LIKE 'completes/message/%';
REPLACE INTO memos
    SELECT substr(key, 16), person, written, json_extract(value, '$[0][0]'), json_extract(value, '$[0][1]'),
        json_extract(value, '$[1]'), json_extract(value, '$[2]'),
        'attempt/' || substr(key, 8) IN (SELECT key FROM old), NULL, NULL
    FROM old WHERE key LIKE 'played/message/%';
DROP TABLE old;

CREATE TABLE lessons (
    turn INTEGER PRIMARY KEY,               -- a person's highest is where they stopped
    person INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    route TEXT NOT NULL,
    hint_kinds TEXT NOT NULL,
    mistake INTEGER,
    is_solved INTEGER NOT NULL,             -- this time
    stars INTEGER NOT NULL,                 -- the best of all times
    used INTEGER NOT NULL,
    UNIQUE (person, lesson)
);
