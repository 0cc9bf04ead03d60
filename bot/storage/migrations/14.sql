
-- A prompt is the data of a button, with the words that were said. The four things in `memos` each get their place.
ALTER TABLE prompts RENAME TO old_prompts;
CREATE TABLE prompts (
    turn INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    key TEXT NOT NULL,                      -- '' for what the person was last asked
    awaits TEXT NOT NULL,
    button TEXT NOT NULL,
    message INTEGER,
    asked INTEGER NOT NULL,
    UNIQUE (chat, person, key)
);
CREATE TABLE effects (
    turn INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    message INTEGER NOT NULL,
    person INTEGER NOT NULL,
    written INTEGER NOT NULL,
    kind TEXT,
    id INTEGER,
    before TEXT NOT NULL DEFAULT '[]',
    after TEXT NOT NULL DEFAULT '[]',
    was_attempt INTEGER NOT NULL DEFAULT 0,
    awaits TEXT,
    button TEXT,
    added TEXT NOT NULL DEFAULT '',
    UNIQUE (chat, message)
);
CREATE TABLE sent_tasks (
    turn INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    question TEXT NOT NULL,
    sent INTEGER NOT NULL,
    UNIQUE (person, chat)
);
CREATE TEMP TABLE asked AS
    SELECT *, CASE WHEN instr(command, '|') THEN 'time' WHEN command = 'homework' THEN 'puzzles'
        WHEN command NOT NULL THEN 'squares' END AS awaits,
        CASE WHEN instr(command, '|') THEN command
        WHEN command = 'homework'
            THEN '1|hw|' || coalesce((SELECT id FROM drafts WHERE person = old.person ORDER BY turn DESC), 0) || '|main'
        ELSE '1|pick|' || command || '|0|' || coalesce(first_tap || '|', '') || question END AS button
    FROM (
        SELECT NULL AS memo, chat, person, command, question, first_tap, picker, asked FROM old_prompts
        UNION ALL SELECT message, NULL, person, command, question, NULL, NULL, written FROM memos WHERE command NOT NULL
    ) AS old;
INSERT INTO prompts
    SELECT NULL, chat, person, '', awaits, button, picker, asked FROM asked WHERE memo IS NULL ORDER BY asked;
INSERT INTO prompts
    SELECT NULL, CAST(message AS INTEGER), person, substr(message, instr(message, '/aside/') + 7), 'detail',
        '1|unfinished|' || substr(text, 2, instr(text, ' ') - 2) || '|' || json_extract(question, '$.date') || '|'
            || coalesce(json_extract(question, '$.reply_to'), '') || '|' || iif(instr(about, '|'), '', about) || '|'
            || replace(substr(text, instr(text, ' ')), '|', ';'),
        json_extract(question, '$.message_id'), written
    FROM (
        SELECT *, json_extract(question, '$.text') AS text, coalesce(json_extract(question, '$.about'), '') AS about
        FROM memos WHERE message LIKE '%/aside/%'
    );
REPLACE INTO effects
    SELECT NULL, CAST(message AS INTEGER), CAST(substr(message, instr(message, '/') + 1) AS INTEGER), memos.person,
        written, kind, id, before, after, was_attempt, awaits, button, ''
    FROM memos LEFT JOIN asked ON memo = message WHERE message NOT LIKE '%/%/%' ORDER BY written;
INSERT INTO effects (chat, message, person, written, added)
    SELECT person, CAST(substr(message, instr(message, '/added/') + 7) AS INTEGER), person, written, question
    FROM memos WHERE message LIKE '%/added/%' ON CONFLICT (chat, message) DO UPDATE SET added = excluded.added;
INSERT INTO sent_tasks
    SELECT NULL, CAST(message AS INTEGER), person, question, written FROM memos WHERE message LIKE '%/task/%';
DROP TABLE asked;
DROP TABLE old_prompts;
DROP TABLE memos;
CREATE INDEX prompts_by_person ON prompts (person);
CREATE INDEX effects_by_person ON effects (person);
